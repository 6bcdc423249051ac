"""Words yaku, modifiers, deal checks and counters, for rule sheets and `diff`."""

from typing import cast

from koikoi.lint.idle_rows import beyond_yaku, why_idle
from koikoi.presentation.words.card_sets import cards_asked
from koikoi.presentation.words.formulas import FormulaWords, both, plugins_test
from koikoi.presentation.words.phrases import in_points, sentence, with_full_stop
from koikoi.rules.counters import Counter
from koikoi.rules.plugin_code import PluginCode
from koikoi.rules.rows import DealCheck, Modifier, Value, Yaku, conditions_of, title_of
from koikoi.rules.sets import Need
from koikoi.rules.variant import Variant, rulebook
from koikoi.rules.variant_queries import handicaps_wins
from koikoi.util.messages import all_of, any_of, capitalised, code, msg, paragraph

DEAL_AGAIN, DRAWN = msg("deal again"), msg("the round is drawn")
_SIDE = msg("side", context="each one has its own")
_DEALER = msg("the dealer", context="in a rule")


class RowWords:
    """Words one variant's yaku, modifiers and deal checks."""

    def __init__(self, variant: Variant) -> None:
        self.variant = variant
        self.formulas = FormulaWords(variant)

    def cards_for(self, row: Yaku | DealCheck) -> str:
        """The cards that a row asks for, by its `months` and its `needs`."""
        return cards_asked(row.months, row.needs, rulebook(self.variant).sets)

    def aim(self, yaku: Yaku) -> str:
        """What to play for, as a sentence: the cards, or the whole rule if it asks for none."""
        if yaku.needs or yaku.months:
            return with_full_stop(self.cards_for(yaku))
        return yaku.description or self.yaku(yaku)

    def conditions(self, row: Yaku | Modifier) -> str:
        """A row's `when`, to follow "if". Empty if it has none."""
        return self._formulas_of(row).condition(*(one for one in conditions_of(row) if one != 1))

    def is_per_payer(self, row: Yaku | Modifier) -> bool:
        """Whether a row applies to each payer separately, which needs three sides or more."""
        has_rivals = rulebook(self.variant).config.sides > 2
        return isinstance(row, Modifier) and row.per_payer and has_rivals

    def _formulas_of(self, row: Yaku | Modifier) -> FormulaWords:
        return FormulaWords(self.variant, of_payer=self.is_per_payer(row))

    def rule(self, row: Yaku | Modifier | DealCheck) -> str:
        """Word any row from its rules, ignoring its description. There is no final full stop."""
        if isinstance(row, Yaku):
            *first, last = self._statements(row)
            return paragraph(*map(sentence, first), capitalised(last))
        return self.modifier(row) if isinstance(row, Modifier) else self.deal_check(row)

    def yaku_points(self, yaku: Yaku) -> str:
        """A yaku's value in brief: `5`, `1+`, or `varies`."""
        if not isinstance(yaku.points, int):
            return msg("varies", context="a yaku's points")
        return f"{yaku.points}{'+' if _grows(yaku) else ''}"

    def worth(self, yaku: Yaku) -> str:
        """The same, with a unit in the languages where a bare number would not do."""
        if not isinstance(yaku.points, int):
            return self.yaku_points(yaku)
        if _grows(yaku):
            return msg("{n}+", context="a yaku's points", n=yaku.points)
        return msg("{n}", context="a yaku's points", n=yaku.points)

    def yaku(self, yaku: Yaku) -> str:
        """Everything about a yaku but its name, and its points if they are a plain number."""
        return with_full_stop(self.rule(yaku))

    def _statements(self, yaku: Yaku) -> list[str]:
        told = [self.cards_for(yaku)]
        if yaku.for_each and yaku.months:
            told.append(msg("paid again for each further such set"))
        if not isinstance(yaku.points, int):
            told.append(msg("worth {amount}", amount=self.formulas.amount(yaku.points)))
        if 0 in conditions_of(yaku):
            told.append(msg("never counts"))
        elif condition := self.conditions(yaku):
            told.append(msg("only if {condition}", context="a yaku counts", condition=condition))
        if replaced := self.replaced(yaku):
            told.append(msg("replaces {yaku}", yaku=replaced))
        if not yaku.alone:
            told.append(msg("counts only beside a yaku that may stand alone"))
        if not yaku.prompts:
            told.append(msg("never by itself lets you stop or call"))
        return told

    def replaced(self, yaku: Yaku) -> str:
        table = self.variant.yaku
        return all_of(title_of(table[other]) for other in yaku.replaces if other in table)

    def modifier(self, modifier: Modifier) -> str:
        if 0 in conditions_of(modifier):
            return msg("never applies")
        rule = self._effect(modifier)
        if condition := self.conditions(modifier):
            rule = if_then(condition, rule)
        if self.is_per_payer(modifier):
            return msg("for each opponent's share separately, {rule}", rule=rule)
        if modifier.applies_to == "everything":
            others = beyond_yaku(modifier, self.variant) or [msg("any other kind of win")]
            return msg("{rule}; this applies to {payments} too", rule=rule, payments=others)
        return rule

    def _effect(self, modifier: Modifier) -> str:
        formulas, add = self._formulas_of(modifier), modifier.add or 0
        if modifier.times is not None:
            return formulas.multiplying(modifier.times)
        if not isinstance(add, int):
            return msg("add {amount}", context="to the score", amount=formulas.term(add))
        return msg("take away {n}", n=-add) if add < 0 else msg("add {n}", n=add)

    def deal_check(self, check: DealCheck) -> str:
        test = self.dealt(check)
        return if_then(test, self._outcome(check)) if test else self._outcome(check)

    def dealt(self, check: DealCheck) -> str:
        """That a deal meets a check, to follow "if". Empty if every deal does."""
        is_hand = check.in_ == "hand"
        pile = (
            msg("a hand", context="as dealt") if is_hand else msg("the field", context="as dealt")
        )
        tests = []
        if check.months or check.needs:
            cards = self.cards_for(check)
            tests.append(msg("{pile} has {cards}", context="condition", pile=pile, cards=cards))
        if check.when:
            test = plugins_test(cast(PluginCode, check.when))
            tests.append(msg("{pile} meets {test}", context="condition", pile=pile, test=test))
        return both(tests)

    def _outcome(self, check: DealCheck) -> str:
        holder = msg("its holder") if check.in_ == "hand" else _DEALER
        prize = self._prize(check.points or 0)
        if check.then == "pay":
            paid = msg(
                "{holder} shows it, play goes on, and it pays {prize} at the round's end",
                holder=holder,
                prize=prize,
            )
            if not check.group:
                return paid
            group = code(check.group)
            return msg("{rule}, if it is the best of the group '{group}'", rule=paid, group=group)
        if check.then == "win" and (rules := changes_fixed_wins(self.variant)):
            return msg(
                "{winner} wins {prize} at once, which only {rules} can change",
                winner=holder,
                prize=prize,
                rules=rules,
            )
        if check.then == "win" and isinstance(check.points, str):  # a formula may itself double
            return msg("{winner} wins exactly {prize} at once", winner=holder, prize=prize)
        return {
            "win": msg(
                "{winner} wins {prize} at once, with no doubling", winner=holder, prize=prize
            ),
            "redeal": DEAL_AGAIN,
            "draw": DRAWN,
            "capture": msg(
                "the dealer captures those cards, replaces them from the stock, and looks again"
            ),
        }[check.then]

    def prize(self, check: DealCheck) -> str:
        """What a deal check is worth, under a heading that says "Points"."""
        return self.formulas.amount(check.points or 0)

    def _prize(self, points: Value) -> str:
        if isinstance(points, int):
            return in_points(points)
        amount = self.formulas.amount(points)
        return msg("{amount}", context="a sum, as a number of points", amount=amount)


def _grows(yaku: Yaku) -> bool:
    has_extra = any(Need.read(clause).extra for clause in yaku.needs)
    return has_extra or (yaku.for_each and bool(yaku.months))


def changes_fixed_wins(variant: Variant) -> str:
    """The rules that can change a win for a fixed score, by name. Empty if there are none."""
    names = [
        msg("the rule '{name}'", name=title_of(row))
        for row in variant.modifiers.values()
        if row.applies_to == "everything" and not why_idle(row, variant)
    ]
    return any_of([*names, msg("a handicap")] if handicaps_wins(variant) else names)


def if_then(condition: str, outcome: str) -> str:
    return msg("if {condition}, {outcome}", condition=condition, outcome=outcome)


def counter_in_words(counter: Counter, side: str = _SIDE) -> str:
    """Say whose a counter is, and how long it lasts. `side` is "player" or "team"."""
    whose = msg("the whole table") if counter.per == "table" else msg("each {side}", side=side)
    if counter.holds == "cards":
        if counter.lasts == "deal":
            return msg("a set of cards for {whose}, which starts each deal empty", whose=whose)
        return msg("a set of cards for {whose}, which starts each match empty", whose=whose)
    n = counter.start
    if counter.lasts == "deal":
        return msg("a count for {whose}, which starts each deal at {n}", whose=whose, n=n)
    return msg("a count for {whose}, which starts at {n} and lasts the match", whose=whose, n=n)
