"""What a rule sheet needs to know of a variant, to leave out whatever cannot happen under it."""

from koikoi.hooks.rule_text import Passage, sheet_parts
from koikoi.kernel import codes
from koikoi.lint.bounds import bounds_of
from koikoi.lint.idle_keys import idle_keys
from koikoi.lint.idle_plugins import PluginUse
from koikoi.lint.idle_rows import why_idle
from koikoi.lint.stacks import can_deal_a_stack
from koikoi.presentation.words.phrases import labelled, sentence, with_full_stop
from koikoi.presentation.words.scoring import RowWords
from koikoi.presentation.words.settings import SettingWords
from koikoi.rules import formula
from koikoi.rules.card_names import WILLOW, month_number
from koikoi.rules.rows import DealCheck, Modifier, Yaku, conditions_of, title_of
from koikoi.rules.sets import ROUND_MONTH, Need
from koikoi.rules.variant import FORMULA_KEYS, Variant, rulebook
from koikoi.rules.variant_queries import has_stops, is_played_out
from koikoi.util.languages import languages
from koikoi.util.messages import by_reader, msg, paragraph
from koikoi.util.text import fold


class InForce:
    """A variant's rules that can have an effect, and the words for them, for making one sheet."""

    def __init__(self, variant: Variant) -> None:
        self.variant, self.config = variant, rulebook(variant).config
        self.rows, self.words = RowWords(variant), SettingWords(variant)
        self.yaku = [row for row in variant.yaku.values() if not why_idle(row, variant)]
        self.modifiers = [row for row in variant.modifiers.values() if not why_idle(row, variant)]
        self.checks = [row for row in variant.deal_checks.values() if not why_idle(row, variant)]
        self.verdicts = [check.then for check in self.checks]
        self.has_lucky_hands = any(row.then == "win" and row.in_ == "hand" for row in self.checks)
        self.has_stacks = can_deal_a_stack(variant)
        self.plugins = {name: PluginUse(variant, name) for name in variant.plugins}
        self.idle_plugins = [name for name, use in self.plugins.items() if use.is_idle]
        self.idle_keys = {key for key, _, _ in idle_keys(variant)}
        self.plugin_parts = {
            name: [] if use.has_stale_summary else sheet_parts(use.plugin, variant)
            for name, use in self.plugins.items()
            if name not in self.idle_plugins
        }
        parts = (part for parts in self.plugin_parts.values() for part in parts)
        self._passages = [part for part in parts if isinstance(part, Passage)]
        # The plugins' passages that `told` has put in the place of a built-in sentence
        self.placed: set[Passage] = set()
        self.has_stops = has_stops(variant)
        self.has_calls = self.has_stops and bounds_of(variant)("calls", "") != (0, 0)
        self.cuts_by_month = variant.first_dealer.endswith("month")
        self.plays_to_the_end = self.config.values_cards and is_played_out(variant)

    def told(self, words: str, *keys: str) -> str:
        """The built-in `words` about some keys, unless a plugin's passage replaces one of those.

        A passage is given only once, so call this in the sheet's order, and use what it returns.
        """
        passages = [one for one in self._passages if not one.replaces.isdisjoint(map(fold, keys))]
        if not passages:
            return words
        fresh = [one.text for one in passages if one not in self.placed]
        self.placed.update(passages)
        return paragraph(*fresh)

    def both_lucky_brings(self, outcome: str) -> bool:
        return self.has_lucky_hands and self.variant.both_lucky == outcome

    def uses_round_month(self) -> bool:
        """Whether any `needs` or formula depends on the round's month."""
        patterns: list[Yaku | DealCheck] = [*self.yaku, *self.checks]
        conditional: list[Yaku | Modifier] = [*self.yaku, *self.modifiers]
        needs = [Need.read(clause) for row in patterns for clause in row.needs]
        values: list[object] = [getattr(self.variant, key) for key in FORMULA_KEYS]
        values += [row.points for row in patterns]
        values += [value for row in self.modifiers for value in (row.add, row.times)]
        values += [part for row in conditional for part in conditions_of(row)]
        steps = [step for text in values if isinstance(text, str) for step in formula.parse(text)]
        sets = rulebook(self.variant).sets
        return any(len(need.months) > 1 for need in needs) or any(
            step.op == codes.OP_MONTH or sets.find(step.name) == ROUND_MONTH for step in steps
        )

    def row(self, row: Modifier | DealCheck) -> str:
        """A row's line on the sheet."""
        line = labelled(title_of(row), row.description or with_full_stop(self.rows.rule(row)))
        table = "modifiers" if isinstance(row, Modifier) else "deal_checks"
        return self.told(line, table, f"{table}.{row.id}")

    def with_month_order(self, line: str) -> str:
        """A rule about the order of months, with a warning for readers who are shown another."""
        warning = msg(
            "Wherever the order of the months matters, the willow counts as month 11 and the "
            "paulownia as month 12."
        )
        eleventh, warned = self.variant.eleventh_month, paragraph(line, warning)
        is_same = {lang: month_number(WILLOW, eleventh, lang) == WILLOW for lang in languages()}
        return by_reader({lang: line if same else warned for lang, same in is_same.items()})


def unless(hook: object, rule: str) -> str:
    """A rule as a sentence, which gives way to a plugin if one has that hook."""
    if hook is None:
        return sentence(rule)
    return msg("Unless a house rule below says otherwise, {rule}.", rule=rule)
