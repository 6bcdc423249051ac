"""Checks that merged rules make sense: the errors that no schema can find."""

import re
from dataclasses import dataclass
from graphlib import CycleError, TopologicalSorter
from itertools import pairwise

from koikoi.loader.checks.seats import check_table
from koikoi.loader.layers.merge import Merged
from koikoi.loader.layers.merged_row import TABLES, Row, missing_keys
from koikoi.loader.layers.sources import ROW_LIMITS, refuse_too_many
from koikoi.loader.nodes import BROKEN, Node, Place
from koikoi.loader.report import Report
from koikoi.loader.schema.hints import for_list_as_text
from koikoi.rules import formula
from koikoi.rules.cards import card_hint, single_card
from koikoi.rules.formula_analysis import can_all_hold
from koikoi.rules.sets import ROUND_MONTH, SetNames
from koikoi.rules.variant import FORMULA_KEYS
from koikoi.util.text import fold, join_words, quote, suggest


@dataclass
class SemanticCheck:
    """Reports incomplete rows, unknown names, bad formulas and settings that conflict."""

    merged: Merged
    sets: SetNames
    report: Report

    def run(self, top: Place) -> None:
        merged = self.merged
        for table, limit in ROW_LIMITS.items():
            if len(rows := merged.live_rows(table)) > limit:
                refuse_too_many(table, rows[limit].place, self.report)
        live = [(table, row) for table in TABLES for row in merged.live_rows(table)]
        for table, row in live:
            self._check_complete(table, row)
        for table, row in live + merged.unmatched:
            self._check_names(table, row)
        for key in FORMULA_KEYS:
            self._check_formula(merged.settings.get(key), inside_yaku=False)
        self._check_replacements()
        self._check_either_or_card()
        self._check_deck()
        check_table(merged, self.sets, self.report)
        if not merged.live_rows("yaku") and not any(t == "yaku" for t, _ in merged.unmatched):
            place, hint = top, "Start from the usual ones with the line: extends: standard"
            switches = [row.switched_off_by for row in merged.tables["yaku"].values()]
            if off := [node.at_key for node in switches if node]:
                place, hint = merged.latest(*off), "Leave one on."
            message = "this variant has no yaku, so nobody could ever score"
            self.report.error("no-yaku", place, message, hint)

    def _check_complete(self, table: str, row: Row) -> None:
        lacks = missing_keys(table, row.fields)
        if row.plugin:  # a plugin's function may stand in for the cards
            lacks = [
                k for k in lacks if "needs" not in k or (table != "yaku" and not row.get("when"))
            ]
        place = self.merged.latest_in(row)
        name = f"the {TABLES[table]} {quote(row.id)}"
        if lacks:
            hint = f"Give it {join_words(lacks)}, or switch the row off with {row.id}: off"
            self.report.error("incomplete-row", place, f"{name} lacks {join_words(lacks)}", hint)
        if row.get("add") and row.get("times"):
            hint = "Keep one. To do both, make two modifiers."
            self.report.error("bad-value", place, f"{name} has both add and times", hint)
        then, pile = row.get("then"), row.get("in")
        if then and pile and (then.value, pile.value) == ("capture", "hand"):
            message = f"{name} looks in a hand, and only cards on the field can be captured"
            self.report.error("bad-value", place, message, "Set in: field, or change then.")

    def _check_names(self, table: str, row: Row) -> None:
        for name in set_names_in(row):
            self._check_set(name.value, name.place)
        for node in formulas_in(row):
            self._check_formula(node, inside_yaku=table == "yaku")
        for replaced in row.entries("replaces"):
            self._check_yaku(replaced.key, replaced.at_key)
        if "replaces" in row.fields and not row.plugin:
            for node in row.fields["replaces"].children.values():
                if node.value is False and node.key_place:
                    self._check_yaku(node.key, node.at_key, switching_off=True)

    def _check_set(self, name: str, place: Place) -> None:
        if self.sets.find(name) is None:
            message = f"{quote(name)} is not a card, a flower or a tag"
            hint = for_list_as_text(name) or self.sets.hint(name)
            self.report.error("unknown-set", place, message, hint)

    def _check_yaku(self, name: str, place: Place, switching_off: bool = False) -> None:
        rows = self.merged.tables["yaku"]
        if fold(name) in rows or any(
            fold(row.id) == fold(name) for _, row in self.merged.unmatched
        ):
            return
        if place.source in self.merged.orphaned_sources:
            rows[fold(name)] = Row(name, place, switched_off_by=Node(False, place))
        elif not (switching_off and place.source in self.merged.mod_sources):
            hint = suggest(name, [row.id for row in rows.values()])
            hint = for_list_as_text(name) or hint
            self.report.error("unknown-id", place, f"there is no yaku {quote(name)}", hint)

    def _check_counter(self, name: str, place: Place) -> None:
        known = [counter.id for counter in self.merged.counters.values()]
        if fold(name) not in self.merged.counters:
            advice = "Switch on the plugin that keeps it, or switch off the rule that reads it."
            hint = suggest(name, known, advice)
            self.report.error("unknown-id", place, f"no plugin keeps a counter {quote(name)}", hint)

    def _check_formula(self, node: Node | None, inside_yaku: bool) -> None:
        if node is None or not isinstance(node.value, str):
            return
        try:
            program = formula.parse(node.value)
        except formula.FormulaError as error:
            place = node.place.within(node.value, error.offset, error.width)
            self.report.error(error.code, place, str(error), error.hint)
            return
        for step in program:
            word = step.name or re.split(r"\W", node.value[step.offset :])[0]
            place = node.place.within(node.value, step.offset, len(word))
            if inside_yaku and step.op in formula.NOT_INSIDE_YAKU:
                message = "points, opponent_points and yaku() are not available inside a yaku"
                hint = 'Test the cards, as in captured("bright") >= 3, or make this a modifier.'
                self.report.error("unknown-name", place, message, hint)
            elif step.op in formula.OF_COUNTERS:
                self._check_counter(step.name, place)
            elif step.op in formula.LOOKUPS.values():
                check = self._check_yaku if step.reads == "yaku" else self._check_set
                check(step.name, place)

    def _check_replacements(self) -> None:
        rows = {fold(row.id): row for row in self.merged.live_rows("yaku")}
        edges = {
            slot: {
                fold(node.key): node
                for node in row.entries("replaces")
                if fold(node.key) in rows and _can_meet(row, rows[fold(node.key)])
            }
            for slot, row in rows.items()
        }
        while True:
            try:
                TopologicalSorter(edges).prepare()
                return
            except CycleError as error:
                circle = error.args[1][::-1]
            place = self.merged.latest(*(edges[a].pop(b).at_key for a, b in pairwise(circle)))
            chain = " replaces ".join(rows[slot].id for slot in circle)
            hint = (
                "Met together, they would all be dropped. Let only the better yaku replace the "
                "lesser one, or give them opposite conditions, such as is_dealer and not is_dealer."
            )
            self.report.error("replacement-cycle", place, f"replaces makes a cycle: {chain}", hint)

    def _check_deck(self) -> None:
        merged = self.merged
        values = merged.settings["card_values"].children if "card_values" in merged.settings else {}
        named = [(node.value, node.place) for node in merged.names("leave_out")]
        for name, place in named + [(node.key, node.at_key) for node in values.values()]:
            self._check_set(name, place)
            if self.sets.find(name) == ROUND_MONTH:
                message = "the deck and its values are the same in every round"
                self.report.error("bad-value", place, message, "Name a flower instead.")
        if merged.value("capture") == "after-flip" and merged.value("draw") != "always":
            message = "capture: after-flip needs a flip in every turn"
            place = merged.latest_setting("capture", "draw")
            self.report.error("bad-value", place, message, "Set draw: always, or capture: at-once.")

    def _check_either_or_card(self) -> None:
        node = self.merged.settings.get("either_or_card")
        if node and isinstance(node.value, str) and not single_card(node.value):
            message = f"{quote(node.value)} is not a card"
            self.report.error("unknown-card", node.place, message, card_hint(node.value))


def _can_meet(row: Row, other: Row) -> bool:
    """Whether two yaku might both be met at once. If not, they cannot make a cycle."""
    own, theirs = ([node.value for node in one.entries("when")] for one in (row, other))
    return row is other or not (own and theirs) or can_all_hold([*own, *theirs])


def set_names_in(row: Row) -> list[Node]:
    """Each set name in a row's `needs`."""
    inner = [c.child(key) for c in row.needs for key in ("of", "except")]
    names = row.needs + [name for node in inner for name in node.items]
    return [name for name in names if isinstance(name.value, str)]


def formulas_in(row: Row) -> list[Node]:
    """Each number, formula or function in a row."""
    amounts = [node for key in ("points", "add", "times") if (node := row.get(key))]
    return [node for node in amounts + row.entries("when") if node.value is not BROKEN]
