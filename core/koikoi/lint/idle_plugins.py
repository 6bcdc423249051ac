"""Finds the parts of a plugin that a variant switches off or overrides, for its rule sheet."""

from dataclasses import replace
from typing import Any

from koikoi.hooks.loading import Plugin, plugin_of
from koikoi.kernel.playouts.tallies import Tally, play_deals
from koikoi.kernel.state import State
from koikoi.loader.layers.merged_row import LABELS, TABLES
from koikoi.loader.loading import load
from koikoi.loader.plugins.row_nodes import declared_rows
from koikoi.rules import formula
from koikoi.rules.counters import Counter
from koikoi.rules.plugin_code import PluginCode
from koikoi.rules.variant import Variant, rulebook
from koikoi.util.errors import KoikoiError, PluginError
from koikoi.util.text import fold

TRIAL_DEALS = 300
# A plugin with only these hooks has no rule besides its rows.
_DECLARING = {
    f"koikoi_{name}"
    for name in (*TABLES, "options_schema", "rule_text", "validate", "bots", "variants")
}
Rows = dict[tuple[str, str], dict[str, Any]]


def plays_alike(first: Variant, second: Variant) -> bool:
    """Whether seeded trial deals pay the same under both, with random and with greedy play."""
    try:
        return all(_trial(first, greedy) == _trial(second, greedy) for greedy in (True, False))
    except KoikoiError:
        return False


def _trial(variant: Variant, is_greedy: bool) -> object:
    config = rulebook(variant).config
    tally, state = Tally(config), State(config)
    return play_deals(tally, state, is_greedy, TRIAL_DEALS), tally.matches, list(state.totals)


class PluginUse:
    """One of a variant's plugins, and what the variant's layers have done to its rows."""

    def __init__(self, variant: Variant, name: str) -> None:
        self._variant, self._name = variant, name
        self._document = variant.to_document()
        self.plugin = plugin_of(variant, name)
        self._rows = _rows_of(self.plugin)
        # The document has a plugin's row only as a patch, or as False if it is off.
        self._off = {key for key in self._rows if self._document[key[0]].get(key[1]) is False}
        self._overridden = {
            (table, row): set(fields)
            if (table, row) in self._off
            else self._document[table].get(row, {}).keys() - set(LABELS)
            for (table, row), fields in self._rows.items()
        }

    @property
    def is_idle(self) -> bool:
        """Whether all its rows are off, and the game goes the same without it."""
        if not self._rows or self._off != self._rows.keys():
            return False
        if self.plugin.hooks.keys() <= _DECLARING:
            return True
        plugins = {name: on for name, on in self._document["plugins"].items() if name != self._name}
        paths = rulebook(self._variant).plugin_path
        try:
            without = load(self._document | {"plugins": plugins}, plugin_path=paths).variant
        except KoikoiError:  # another rule reads one of its counters
            return False
        return plays_alike(self._variant, without)

    @property
    def has_stale_summary(self) -> bool:
        """Whether it has only rows, and the variant has changed one that its text may describe."""
        return self.plugin.hooks.keys() <= _DECLARING and any(self._overridden.values())

    def counters(self) -> list[str]:
        """The ids of the plugin's counters."""
        return [row.id for row in self.plugin.items("koikoi_counters", Counter) or ()]

    def stale_counters(self) -> set[str]:
        """The folded ids of the counters whose use in a row is off or overridden."""
        values = [
            self._rows[key].get(field)
            for key, own in self._overridden.items()
            for field in own - set(LABELS)
        ]
        values += [part for value in values if isinstance(value, dict) for part in value.values()]
        texts = [value for value in values if isinstance(value, str)]
        try:
            steps = [step for text in texts for step in formula.parse(text)]
        except formula.FormulaError:  # a deal check's plain words, such as `then: win`
            return set()
        return {fold(step.name) for step in steps if step.op in formula.OF_COUNTERS}

    def stale_options(self) -> set[str]:
        """The numeric options that only fill in fields of rows that are off or overridden."""
        if not any(self._overridden.values()):
            return set()
        stale = set()
        for option, value in self.plugin.options.items():
            moved = self._moved_by({option: value + 1}) if type(value) is int else []
            if moved and all(field in self._overridden[key] for key, field in moved):
                stale.add(option)
        return stale

    def _moved_by(self, options: dict[str, Any]) -> list[tuple[tuple[str, str], str]]:
        """The fields that differ under other options. Functions cannot be compared."""
        try:
            others = _rows_of(replace(self.plugin, options=self.plugin.options | options))
        except PluginError:
            return []
        return [
            (key, field)
            for key, fields in self._rows.items()
            for field, value in fields.items()
            if not isinstance(value, PluginCode) and others.get(key, {}).get(field) != value
        ]


def _rows_of(plugin: Plugin) -> Rows:
    return {(t, row): fields for t in TABLES for row, fields in declared_rows(plugin, t).items()}
