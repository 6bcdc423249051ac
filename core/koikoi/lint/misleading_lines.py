"""Warns of lines that are valid, and cannot mean what they seem to say."""

import ast
import re
from itertools import takewhile

from koikoi.lint.bounds import bounds_of
from koikoi.lint.idle_rows import is_cut_short, why_idle, with_limits
from koikoi.lint.reach import always_meets
from koikoi.loader.checks.row_parts import formulas_in
from koikoi.loader.layers.merged_row import TABLES, Row
from koikoi.loader.loading import Loaded
from koikoi.loader.nodes import Node
from koikoi.loader.report import Report
from koikoi.rules import formula
from koikoi.rules.cards import BIT_OF
from koikoi.rules.formula_analysis import YES_OR_NO, can_all_hold, constant, span
from koikoi.rules.row_names import RowNames
from koikoi.rules.rows import Yaku, named
from koikoi.rules.sets import Need
from koikoi.rules.variant import FORMULA_KEYS, rulebook
from koikoi.util.messages import code, msg
from koikoi.util.text import fold, quote


def warn_of_misreadings(loaded: Loaded, report: Report) -> None:
    """Look at every row, and at `may_stop` and `may_call`."""
    merged = loaded.merged
    rows = [row for table in TABLES for row in merged.live_rows(table)]
    for row in rows:
        _warn_of_repeated_sets(row, loaded, report)
    formulas = [node for row in rows for node in formulas_in(row)]
    tests = [node for key, node in merged.settings.items() if key in ("may_stop", "may_call")]
    for node in formulas + tests:
        _warn_of_or_number(node, report)
    for node in (node for row in rows for node in row.entries("when")):
        # One that is always false gets the warning that its row can never count.
        if node.value != 1 and constant(node.value):
            _warn_of_fixed_test(node, True, report)
    for node in (node for node in tests if isinstance(node.value, str)):
        if not can_all_hold([node.value]):
            _warn_of_fixed_test(node, False, report)
        elif constant(node.value):
            _warn_of_fixed_test(node, True, report)
    # A row that is idle as a whole has a warning of its own.
    for table in ("yaku", "modifiers"):
        for row in merged.live_rows(table):
            if not why_idle(getattr(loaded.variant, table)[row.id], loaded.variant):
                for node in formulas_in(row):
                    _warn_of_unreachable(node, loaded, report)
    for node in (node for key, node in merged.settings.items() if key in FORMULA_KEYS):
        if can_all_hold([node.value]):
            _warn_of_unreachable(node, loaded, report)
    by_stem: dict[str, Yaku] = {}
    for yaku in loaded.variant.yaku.values():
        earlier = by_stem.setdefault(re.sub(r"s(?=-|$)", "", fold(yaku.id)), yaku)
        if earlier is not yaku:
            _warn_of_twins(earlier, yaku, loaded, report)
        elif not yaku.id.isascii():
            _warn_of_name_as_id(yaku, loaded, report)


def _warn_of_repeated_sets(row: Row, loaded: Loaded, report: Report) -> None:
    items = [item for item in row.needs if isinstance(item.value, str)]
    ids = [rulebook(loaded.variant).sets.find(item.value) for item in items]
    for item, set_id in zip(items[::-1], ids[::-1], strict=True):
        if (times := ids.count(set_id)) > 1:
            name = code(set_id)
            message = msg(
                "naming {set} again has no effect: once already asks for every card of it", set=name
            )
            hint = msg("For {n} of a set, write {{count: {n}, of: {set}}}.", n=times, set=name)
            hint = msg("The deck has one: name it once.") if set_id in BIT_OF else hint
            report.warn("no-effect", item.place, message, hint)
            return


def _warn_of_fixed_test(node: Node, is_true: bool, report: Report) -> None:
    test = quote(str(node.value))
    if is_true:
        message = msg("the test {test} is always true, whatever happens in play", test=test)
    else:
        message = msg("the test {test} is always false, whatever happens in play", test=test)
    hint = msg("Test something that changes, as in calls < 2 or month == 12. Or write on or off.")
    report.warn("no-effect", node.place, message, hint)


def _warn_of_unreachable(node: Node, loaded: Loaded, report: Report) -> None:
    """Warn of a comparison that is never true, such as `round == 12` with six rounds."""
    source = node.place.source
    if not isinstance(node.value, str) or source.is_bundled or source.is_plugin or loaded.is_built:
        return
    for part in ast.walk(formula.syntax_tree(node.value)):
        is_test = isinstance(part, ast.Compare) or getattr(part, "id", "").lower() in YES_OR_NO
        test = ast.unparse(part) if is_test else ""
        # A rule that asks how long the match is was written for matches of other lengths too.
        if not test or re.search(r"(?i)\brounds\b", test) or is_cut_short([test], loaded.variant):
            continue
        if span(test, bounds_of(loaded.variant)) == (0, 0):
            claim = msg("the test {test} is never true", test=quote(test))
            hint = msg("Mend the number, or take the test out.")
            hint = hint if isinstance(part, ast.Compare) else msg("Take it out.")
            report.warn("no-effect", node.place, with_limits(claim, [test], loaded.variant), hint)


def _warn_of_or_number(node: Node, report: Report) -> None:
    for part in ast.walk(formula.syntax_tree(node.value)) if isinstance(node.value, str) else ():
        match part:
            case ast.BoolOp(op=ast.Or(), values=[*_, ast.Compare(), ast.Constant(value=number)]):
                if number and number is not True:
                    message = msg(
                        "the test before {text} has no effect: that is always true",
                        text=quote(f"or {number!r}"),
                    )
                    hint = msg("Repeat the comparison, as in: month == 1 or month == 12")
                    report.warn("no-effect", node.place, message, hint)


def _warn_of_twins(earlier: Yaku, later: Yaku, loaded: Loaded, report: Report) -> None:
    if earlier.id in later.replaces or later.id in earlier.replaces or later.when is not None:
        return
    pairs = ((earlier, later), (later, earlier))
    counts = [[Need.read(clause).count for clause in yaku.needs] for yaku in (earlier, later)]
    is_alike = counts[0] == counts[1] and sorted(earlier.months) == sorted(later.months)
    if is_alike and any(always_meets(yaku, other, loaded.variant) for yaku, other in pairs):
        message = msg(
            "{later} is a second yaku beside {earlier}, and much like it",
            later=quote(later.id),
            earlier=quote(earlier.id),
        )
        hint = msg(
            "To change that one, spell its id {id}. To have both, choose another id.",
            id=code(earlier.id),
        )
        report.warn("twin-yaku", loaded.place_of(f"yaku.{later.id}"), message, hint)


def _warn_of_name_as_id(yaku: Yaku, loaded: Loaded, report: Report) -> None:
    """A whole row is a new one, though its key would have changed another if it had fewer keys."""
    others = takewhile(lambda other: other is not yaku, loaded.variant.yaku.values())
    apart = [one for one in others if one.id not in yaku.replaces and yaku.id not in one.replaces]
    if meant := RowNames(map(named, apart)).matches(yaku.id):
        message = msg(
            "{later} is a whole row, so it is a second yaku beside {earlier}, which has that name",
            later=quote(yaku.id),
            earlier=quote(meant[0]),
        )
        hint = msg(
            "To change that one, spell its id {id}. To have both, choose another id.",
            id=code(meant[0]),
        )
        report.warn("twin-yaku", loaded.place_of(f"yaku.{yaku.id}"), message, hint)
