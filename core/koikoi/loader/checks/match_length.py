"""Warns of a test of the round or the month that the match is too short for.

This is part of loading, and not of `validate` alone, since `--set rounds=6` or a mod can silence
"the last round doubles" in a file that is sound by itself.
"""

from collections.abc import Iterator

from koikoi.loader.checks.row_parts import formulas_in
from koikoi.loader.layers.merge import Merged
from koikoi.loader.layers.merged_row import TABLES, Row, row_in_words
from koikoi.loader.nodes import Node
from koikoi.loader.report import Report
from koikoi.rules.formula_analysis import can_all_hold, cut_short, match_bounds
from koikoi.rules.variant import FORMULA_KEYS
from koikoi.util.messages import code, msg, paragraph, verbatim
from koikoi.util.text import quote

# A rule for a round that only more ties than this would bring was meant for a longer match.
_LIKELY_TIES = 2


def warn_of_short_match(merged: Merged, report: Report) -> None:
    """Inherited formulas count too. Values that the schema has refused are skipped."""
    rounds, extra = merged.value("rounds"), merged.value("extra_rounds")
    if type(rounds) is not int or type(extra) is not int or rounds < 1:
        return
    plays_on = merged.value("tie") == "extra-round" and merged.value("after_last_round") != "draw"
    last = rounds + extra * plays_on
    likely = min(last, rounds + _LIKELY_TIES)
    for rule, node, yaku in _formulas(merged):
        for test, name, holds in cut_short(node.value, likely):
            conditions = [one.value for one in yaku.entries("when")] if yaku else []
            is_dead = not can_all_hold(conditions, match_bounds(last))
            message = _problem(test, holds, rule, _limit(name, rounds, last))
            hint: str = msg(
                "For the last round, write {is_last_round}, which fits a match of any length. "
                "Otherwise mend the number, or play more rounds.",
                is_last_round=code("is_last_round"),
            )
            # If the user's line shortens the match of another file, that line is pointed at.
            place = merged.latest(node.place, merged.settings.get("rounds", node).place)
            if place.source is node.place.source or (place.source.is_bundled and node.place.line):
                place = node.place
            elif node.place.line:
                hint = paragraph(hint, msg("The test is at {place}.", place=verbatim(node.place)))
            report.warn("impossible-yaku" if is_dead else "no-effect", place, message, hint)


def _formulas(merged: Merged) -> Iterator[tuple[str, Node, Row | None]]:
    """Each formula, after the name of its rule, and with its row if that is a yaku."""
    for key in FORMULA_KEYS:
        if key in merged.settings:
            yield code(key), merged.settings[key], None
    for table in TABLES:
        for row in merged.live_rows(table):
            for node in formulas_in(row):
                yield row_in_words(table, row.id), node, row if table == "yaku" else None


def _problem(test: str, holds: bool, rule: str, limit: str) -> str:
    if holds:
        claim = msg("in {rule}, the test {test} is always true", rule=rule, test=quote(test))
    else:
        claim = msg("in {rule}, the test {test} is never true", rule=rule, test=quote(test))
    return msg("{claim}, since under these rules {limits}", claim=claim, limits=limit)


def _limit(name: str, rounds: int, last: int) -> str:
    if last > rounds + _LIKELY_TIES:
        return msg("{term} is at most {n:,}, unless ties add rounds", term=code(name), n=rounds)
    return msg("{term} is at most {n:,}", term=code(name), n=last)
