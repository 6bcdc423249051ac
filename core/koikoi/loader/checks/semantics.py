"""Checks that merged rules make sense: the errors that no schema can find."""

import re
from dataclasses import dataclass
from graphlib import CycleError, TopologicalSorter
from itertools import pairwise

from koikoi.loader.checks.match_length import warn_of_short_match
from koikoi.loader.checks.row_parts import formulas_in, set_names_in
from koikoi.loader.checks.seats import check_table
from koikoi.loader.layers.merge import Merged
from koikoi.loader.layers.merged_row import TABLES, Row, keys_in_words, missing_keys, row_in_words
from koikoi.loader.layers.row_ids import names_of
from koikoi.loader.layers.sources import ROW_LIMITS, refuse_too_many
from koikoi.loader.nodes import Node, Place
from koikoi.loader.report import Report
from koikoi.loader.schema.hints import for_list_as_text
from koikoi.rules import formula
from koikoi.rules.cards import card_hint, single_card
from koikoi.rules.formula_analysis import can_all_hold
from koikoi.rules.sets import ROUND_MONTH, SetNames
from koikoi.rules.variant import FORMULA_KEYS
from koikoi.util.messages import as_text, code, joined, msg
from koikoi.util.text import fold, quote

# Translators: An arrow will do.
_REPLACES = msg(" replaces ", context="between the yaku of a cycle")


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
            self._check_fields_agree(table, row)
        for table, row in live + merged.unmatched:
            self._check_names(table, row)
        for key in FORMULA_KEYS:
            self._check_formula(merged.settings.get(key), inside_yaku=False)
        self._check_replacements()
        self._check_either_or_card()
        self._check_deck()
        check_table(merged, self.sets, self.report)
        warn_of_short_match(merged, self.report)
        if not merged.live_rows("yaku") and not any(t == "yaku" for t, _ in merged.unmatched):
            place, hint = top, msg("Start from the usual ones with the line: extends: standard")
            switches = [row.switched_off_by for row in merged.tables["yaku"].values()]
            if off := [node.at_key for node in switches if node]:
                place, hint = merged.latest(*off), msg("Leave one on.")
            message = msg("this variant has no yaku, so nobody could ever score")
            self.report.error("no-yaku", place, message, hint)

    def _check_complete(self, table: str, row: Row) -> None:
        lacks = missing_keys(table, row.fields)
        if row.plugin:  # a plugin's function may stand in for the cards
            lacks = [
                k for k in lacks if "needs" not in k or (table != "yaku" and not row.get("when"))
            ]
        place = self.merged.latest_in(row)
        if lacks:
            keys = keys_in_words(lacks)
            message = msg("{row} lacks {keys}", row=row_in_words(table, row.id), keys=keys)
            hint = msg(
                "Give it {keys}, or switch the row off with {id}: off", keys=keys, id=code(row.id)
            )
            self.report.error("incomplete-row", place, message, hint)

    def _check_fields_agree(self, table: str, row: Row) -> None:
        place = self.merged.latest_in(row)
        if row.get("add") and row.get("times"):
            hint = msg("Keep one. To do both, make two modifiers.")
            message = msg("{row} has both add and times", row=row_in_words(table, row.id))
            self.report.error("bad-value", place, message, hint)
        then, pile = row.get("then"), row.get("in")
        if then and pile and (then.value, pile.value) == ("capture", "hand"):
            message = msg(
                "{row} looks in a hand, and only cards on the field can be captured",
                row=row_in_words(table, row.id),
            )
            self.report.error(
                "bad-value",
                place,
                message,
                msg("Set {where}, or change {then}.", where=code("in: field"), then=code("then")),
            )
        if then and then.value != "pay" and (group := row.get("group")) and group.value:
            message = msg(
                "{row} has a group, and only checks that pay can be in one",
                row=row_in_words(table, row.id),
            )
            hint = msg(
                "Set {first}, or {second}.", first=code("then: pay"), second=code("group: off")
            )
            place = self.merged.latest(group.at_key, then.at_key)
            self.report.error("bad-value", place, message, hint)
        per_payer, scope = row.get("per_payer"), row.get("applies_to")
        if per_payer and scope and scope.value == "everything":
            message = msg(
                "{row} goes by each payer, which only a score for yaku can",
                row=row_in_words(table, row.id),
            )
            hint = msg(
                "Set {first}, or {second}.",
                first=code("applies_to: yaku"),
                second=code("per_payer: off"),
            )
            place = self.merged.latest(scope.at_key, per_payer.at_key)
            self.report.error("bad-value", place, message, hint)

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
            message = msg("{name} is not a card, a flower or a tag", name=quote(name))
            hint = for_list_as_text(name) or self.sets.hint(name)
            is_typo = self.report.lacks_a_layer and bool(self.sets.closest(name))
            self.report.error("unknown-set", place, message, hint, is_typo)

    def _check_yaku(self, name: str, place: Place, switching_off: bool = False) -> None:
        rows = self.merged.tables["yaku"]
        if fold(name) in rows or any(
            fold(row.id) == fold(name) for _, row in self.merged.unmatched
        ):
            return
        if place.source in self.merged.orphaned_sources:
            rows[fold(name)] = Row(name, place, switched_off_by=Node(False, place))
        elif not (switching_off and place.source in self.merged.mod_sources):
            message = msg("there is no yaku {id}", id=quote(name))
            if hint := for_list_as_text(name):
                self.report.error("unknown-id", place, message, hint)
            else:
                names = names_of("yaku", rows)
                is_typo = bool(names.guess(name))
                self.report.error("unknown-id", place, message, names.hint(name), is_typo)

    def _check_counter(self, name: str, place: Place) -> None:
        known = [counter.id for counter in self.merged.counters.values()]
        if fold(name) not in self.merged.counters:
            advice = msg(
                "Switch on the plugin that keeps it, or switch off the rule that reads it."
            )
            message = msg("no plugin keeps a counter {id}", id=quote(name))
            self.report.unknown_id(place, message, name, known, advice)

    def _check_formula(self, node: Node | None, inside_yaku: bool) -> None:
        if node is None or not isinstance(node.value, str):
            return
        try:
            program = formula.parse(node.value)
        except formula.FormulaError as error:
            place = node.place.within(node.value, error.offset, error.width)
            self.report.error(error.code, place, as_text(error), error.hint)
            return
        for step in program:
            word = step.name or re.split(r"\W", node.value[step.offset :])[0]
            place = node.place.within(node.value, step.offset, len(word))
            if inside_yaku and step.op in formula.NOT_INSIDE_YAKU:
                message = msg("points, opponent_points and yaku() are not available inside a yaku")
                hint = msg(
                    'Test the cards, as in captured("bright") >= 3, or make this a modifier.'
                )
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
            chain = joined((code(rows[slot].id) for slot in circle), _REPLACES)
            hint = msg(
                "Met together, they would all be dropped. Let only the better yaku replace the "
                "lesser one, or give them opposite conditions, such as is_dealer and not is_dealer."
            )
            message = msg("replaces makes a cycle: {cycle}", cycle=chain)
            self.report.error("replacement-cycle", place, message, hint)

    def _check_deck(self) -> None:
        merged = self.merged
        values = merged.settings["card_values"].children if "card_values" in merged.settings else {}
        named = [(node.value, node.place) for node in merged.names("leave_out")]
        for name, place in named + [(node.key, node.at_key) for node in values.values()]:
            self._check_set(name, place)
            if self.sets.find(name) == ROUND_MONTH:
                message = msg("the deck and its values are the same in every round")
                self.report.error("bad-value", place, message, msg("Name a flower instead."))
        if merged.value("capture") == "after-flip" and merged.value("draw") != "always":
            message = msg(
                "{capture} needs a flip in every turn", capture=code("capture: after-flip")
            )
            place = merged.latest_setting("capture", "draw")
            self.report.error(
                "bad-value",
                place,
                message,
                msg(
                    "Set {draw}, or {capture}.",
                    draw=code("draw: always"),
                    capture=code("capture: at-once"),
                ),
            )

    def _check_either_or_card(self) -> None:
        node = self.merged.settings.get("either_or_card")
        if node and isinstance(node.value, str) and not single_card(node.value):
            message = msg("{name} is not a card", name=quote(node.value))
            self.report.error("unknown-card", node.place, message, card_hint(node.value))


def _can_meet(row: Row, other: Row) -> bool:
    """Whether two yaku might both be met at once. If not, they cannot make a cycle."""
    own, theirs = ([node.value for node in one.entries("when")] for one in (row, other))
    return row is other or not (own and theirs) or can_all_hold([*own, *theirs])
