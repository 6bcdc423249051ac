"""Words yaku, modifiers, deal checks, counters and tags, for rule sheets and `diff`."""

import collections
from collections.abc import Mapping, Sequence
from typing import cast

from koikoi.presentation.words.formulas import FormulaWords
from koikoi.rules.cards import BIT_OF, DECK, FLOWER_MASKS, KINDS, TAG_MASKS
from koikoi.rules.counters import Counter
from koikoi.rules.rows import DealCheck, Modifier, Needs, Value, Yaku, conditions_of, title_of
from koikoi.rules.sets import ROUND_MONTH, Need
from koikoi.rules.variant import Variant, rulebook
from koikoi.util.text import capitalised, counted, join_words

_NUMBERS = ("no", "one", "two", "three", "four", "five", "six", "seven", "eight")
_GROUPS = {1: "single card", 2: "pair", 3: "three of a month", 4: "four of a month"}


class RowWords:
    """Words one variant's yaku, modifiers and deal checks."""

    def __init__(self, variant: Variant) -> None:
        self.variant = variant
        self.formulas = FormulaWords(variant)

    def needs(self, needs: Needs) -> str:
        """The cards that clauses ask for."""
        clauses = [Need.read(clause) for clause in needs]
        # Leave out a count that the named cards already meet: such a clause is there only for
        # `extra`.
        sets = rulebook(self.variant).sets
        named = {card for need in clauses if need.count is None for card in sets.weights(need, 0)}
        monthly = any(len(need.months) > 1 for need in clauses)
        asked, notes = [], []
        for need in clauses:
            already = (
                0 if monthly else sum(w for c, w in sets.weights(need, 0).items() if c in named)
            )
            if need.count is None or already < need.count:
                asked.append(self._clause(need, already))
            if need.extra:
                such = "such card" if need.excluded else _noun(need.of, 1)
                notes.append(f"{counted(need.extra, 'more point')} for each further {such}")
        return "; ".join([join_words(asked) or "no particular cards", *notes])

    def cards_for(self, row: Yaku | DealCheck) -> str:
        """The cards that a row asks for, by its `months` and its `needs`."""
        if not row.months:
            return self.needs(row.needs)
        groups = _months(row.months)
        return f"{groups} and {self.needs(row.needs)}" if row.needs else groups

    def aim(self, yaku: Yaku) -> str:
        """What to play for, as a sentence: the cards, or the whole rule if it asks for none."""
        if yaku.needs or yaku.months:
            return f"{self.cards_for(yaku)}."
        return yaku.description or self.yaku(yaku)

    def _clause(self, need: Need, already: int) -> str:
        """Word one clause. `already` is how much of its count the other clauses' cards supply."""
        if need.count is not None:
            but = (
                f", not counting {join_words(map(whole_set, need.excluded))}"
                if need.excluded
                else ""
            )
            wanted = need.count - already
            return f"{wanted}{' more' if already else ''} {_noun(need.of, wanted)}{but}"
        return (
            whole_set(need.of[0])
            if need.of[0] in BIT_OF
            else f"all {whole_set(need.of[0])}".replace("all the four", "all four")
        )

    def conditions(self, row: Yaku | Modifier | DealCheck) -> str:
        """A row's `when`, to follow "if". Empty if it has none."""
        if isinstance(row, DealCheck):
            return self.formulas.condition(cast(Value, row.when)) if row.when else ""
        formulas = self._formulas_of(row)
        return join_words(formulas.condition(part) for part in conditions_of(row) if part != 1)

    def is_per_payer(self, row: Yaku | Modifier) -> bool:
        """Whether a row applies to each payer separately, which needs three sides or more."""
        has_rivals = rulebook(self.variant).config.sides > 2
        return isinstance(row, Modifier) and row.per_payer and has_rivals

    def _formulas_of(self, row: Yaku | Modifier) -> FormulaWords:
        return FormulaWords(self.variant, of_payer=self.is_per_payer(row))

    def rule(self, row: Yaku | Modifier | DealCheck) -> str:
        """Word any row from its rules, ignoring its description. There is no final full stop."""
        if isinstance(row, Yaku):
            return self.yaku(row).removesuffix(".")
        return self.modifier(row) if isinstance(row, Modifier) else self.deal_check(row)

    def yaku_points(self, yaku: Yaku) -> str:
        """A yaku's value in brief: `5`, `1+`, or `varies`."""
        grows = any(Need.read(clause).extra for clause in yaku.needs)
        grows = grows or (yaku.for_each and bool(yaku.months))
        return f"{yaku.points}{'+' if grows else ''}" if isinstance(yaku.points, int) else "varies"

    def yaku(self, yaku: Yaku) -> str:
        """Everything about a yaku but its name, and its points if they are a plain number."""
        sentences = [self.cards_for(yaku)]
        if yaku.for_each and yaku.months:
            sentences.append("paid again for each further such set")
        if not isinstance(yaku.points, int):
            sentences.append(f"worth {self.formulas.amount(yaku.points)}")
        if 0 in conditions_of(yaku):
            sentences.append("never counts")
        elif conditions := self.conditions(yaku):
            sentences.append(f"only if {conditions}")
        if replaced := self.replaced(yaku):
            sentences.append(f"replaces {replaced}")
        if not yaku.alone:
            sentences.append("counts only beside a yaku that may stand alone")
        if not yaku.prompts:
            sentences.append("never by itself lets you stop or call")
        return " ".join(map(sentence, sentences))

    def replaced(self, yaku: Yaku) -> str:
        table = self.variant.yaku
        return join_words(title_of(table[other]) for other in yaku.replaces if other in table)

    def modifier(self, modifier: Modifier) -> str:
        if 0 in conditions_of(modifier):
            return "never applies"
        formulas = self._formulas_of(modifier)
        if modifier.times is not None:
            effect = f"multiply by {formulas.amount(modifier.times)}"
        elif isinstance(modifier.add, int) and modifier.add < 0:
            effect = f"take away {-modifier.add}"
        else:
            effect = f"add {formulas.amount(modifier.add or 0)}"
        conditions = self.conditions(modifier)
        rule = f"if {conditions}, {effect}" if conditions else effect
        return f"for each opponent's share apart, {rule}" if self.is_per_payer(modifier) else rule

    def deal_check(self, check: DealCheck) -> str:
        wanted = [_months(check.months)] if check.months else []
        if check.needs:
            wanted.append(self.needs(check.needs))
        pile = "a hand" if check.in_ == "hand" else "the field"
        tests = [f"{pile} has {join_words(wanted)}"] if wanted else [f"{pile} is dealt"]
        if check.when:
            tests.append(self.conditions(check))
        winner = "its holder" if check.in_ == "hand" else "the dealer"
        prize = self.formulas.amount(check.points or 0)
        if not isinstance(check.points, str):
            prize = counted(check.points or 0, "point")
        outcome = {
            "win": f"{winner} wins {prize} at once, with no doubling",
            "redeal": "deal again",
            "draw": "the round is drawn",
            "capture": "the dealer captures those cards, replaces them from the stock, "
            "and looks again",
        }[check.then]
        return f"if {' and '.join(tests)}, {outcome}"


def sentence(words: str) -> str:
    return f"{capitalised(words)}."


def counter_in_words(counter: Counter, side: str) -> str:
    """Say whose a counter is, and how long it lasts. `side` is "player" or "team"."""
    whose = "the whole table" if counter.per == "table" else f"each {side}"
    if counter.holds == "cards":
        return f"a set of cards for {whose}, which starts each {counter.lasts} empty"
    if counter.lasts == "deal":
        return f"a count for {whose}, which starts each deal at {counter.start}"
    return f"a count for {whose}, which starts at {counter.start} and lasts the match"


def tags_in_words(tags: Mapping[str, int]) -> str:
    """What a card counts as."""
    return (
        join_words(tag if weight == 1 else f"{weight} {tag}" for tag, weight in tags.items())
        or "nothing"
    )


def _months(sizes: Sequence[int]) -> str:
    groups = []
    for size, times in sorted(collections.Counter(sizes).items(), reverse=True):
        many = _NUMBERS[times] if times < len(_NUMBERS) else str(times)
        if size > 2:
            groups.append(
                _GROUPS[size] if len(sizes) == 1 else f"{many} {_NUMBERS[size]}{'s' * (times > 1)}"
            )
        else:
            groups.append(f"{many} {_GROUPS[size]}{'s' * (times > 1)}")
    return join_words(groups) + (" of different months" if len(sizes) > 1 else "")


def _noun(names: Sequence[str], count: int) -> str:
    for kind in KINDS:
        if set(names) == {card.id for card in DECK if card.kind == kind}:
            return f"{'card' if count == 1 else 'cards'} printed as {kind}"
    if any(name in BIT_OF for name in names):
        return f"of {join_words(map(whole_set, names), 'or')}"
    return join_words((_set_noun(name, "" if count == 1 else "s") for name in names), "or")


def _set_noun(name: str, plural: str) -> str:
    if name in KINDS:
        return name if name == "chaff" else name + plural
    if name in TAG_MASKS:
        return f"{name} ribbon{plural}"
    if name == ROUND_MONTH:
        return f"card{plural} of the round's month"
    return f"card{plural}" if name == "any" else f"{name} card{plural}"


def whole_set(name: str) -> str:
    """A card or a set, as in `the crane` or `the four pine cards`."""
    if name in BIT_OF:
        return f"the {name.replace('-', ' ')}"
    return f"the {'four ' * (name in FLOWER_MASKS or name == ROUND_MONTH)}{_set_noun(name, 's')}"


def setting_in_words(value: object) -> str:
    return "off" if value is None or value is False else "on" if value is True else str(value)
