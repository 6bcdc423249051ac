"""Runs the examples in a variant's file."""

from itertools import starmap

from koikoi.lint.played_examples import (
    EXPECTS_NOTHING,
    HINT,
    failed,
    is_played,
    mismatch,
    play_example,
)
from koikoi.loader.layers.row_ids import report_ambiguous, report_twice
from koikoi.loader.loading import Loaded
from koikoi.loader.nodes import Node
from koikoi.loader.report import Report
from koikoi.rules.cards import card_hint, double_chaff, single_card
from koikoi.rules.result import Scoresheet
from koikoi.rules.sets import SetNames
from koikoi.rules.variant import Variant, rulebook
from koikoi.util.errors import NotationError, PluginError, RuleError
from koikoi.util.messages import code, joined, msg, verbatim
from koikoi.util.text import fold, quote

_PILES = ("captured", "opponent_captured", "field", "dealt_to_field", "stock")
_PILES_BY_SEAT = ("hands", "piles", "dealt_hands")
_EXPECTATIONS = ("yaku", "score")


def run_examples(loaded: Loaded, report: Report) -> None:
    """Score or play each example, and report those that come out otherwise than they say."""
    for number, example in enumerate(loaded.examples, 1):
        if _has_real_cards(example, rulebook(loaded.variant).sets, report):
            run = play_example if is_played(example) else _score_example
            run(number, example, loaded.variant, report)


def _has_real_cards(example: Node, sets: SetNames, report: Report) -> bool:
    errors = report.errors
    piles = [*map(example.child, _PILES)]
    piles += [pile for key in _PILES_BY_SEAT for pile in example.child(key).items]
    for card in (card for pile in piles for card in pile.items):
        if not (single_card(card.value) or sets.find(card.value)):
            message = msg("{name} is not a card", name=quote(card.value))
            close = sets.closest(card.value)
            is_like_set = close and not single_card(close) and not double_chaff(card.value)
            hint = sets.hint(card.value) if is_like_set else card_hint(card.value)
            report.error("unknown-card", card.place, message, hint)
    return report.errors == errors


def _score_example(number: int, example: Node, variant: Variant, report: Report) -> None:
    errors = report.errors
    expected = _expected_yaku(example, variant, report)
    if example.children.keys().isdisjoint(_EXPECTATIONS):
        hint = msg("Add score, or yaku, or both.")
        report.error("bad-example", example.place, EXPECTS_NOTHING, hint)
    if report.errors > errors:
        return
    position = {key: value for key, value in example.plain().items() if key not in _EXPECTATIONS}
    try:
        _compare(number, example, expected, variant.score(**position), report)
    except (NotationError, RuleError, PluginError) as error:
        kind = "bad-example" if isinstance(error, NotationError) else "example-failed"
        message = msg("example {number} cannot be scored: {problem}", number=number, problem=error)
        report.error(kind, example.place, message, HINT)


def _expected_yaku(example: Node, variant: Variant, report: Report) -> dict[str, Node]:
    """An example's entries under `yaku`, by folded id."""
    names = rulebook(variant).yaku_names
    expected: dict[str, Node] = {}
    for node in example.child("yaku").children.values():
        ids = names.matches(node.key)
        if not ids:
            message = msg("there is no yaku {id}", id=quote(node.key))
            report.error("unknown-id", node.at_key, message, names.hint(node.key))
        elif len(ids) > 1:
            report_ambiguous(node.key, ids, node.at_key, report)
        elif (first := expected.setdefault(fold(ids[0]), node)) is not node:
            report_twice("yaku", ids[0], first, node, report)
    return expected


def _compare(
    number: int, example: Node, yaku: dict[str, Node], sheet: Scoresheet, report: Report
) -> None:
    entries = example.children
    actual = {fold(name): (name, value) for name, value in sheet.yaku.items()}
    # Each line: what it is, the value expected (None if the example does not say), the actual one
    lines: list[tuple[str, int | None, int]] = []
    for slot, node in yaku.items():
        lines.append((node.key, node.value, actual.pop(slot, ("", 0))[1]))
    lines += [(name, 0 if "yaku" in entries else None, value) for name, value in actual.values()]
    yaku_differ = any(expected not in (None, value) for _, expected, value in lines)
    lines += [(msg("{id} (add)", id=code(row)), None, n) for row, n in sheet.added.items()]
    lines += [(msg("doubling (times)"), None, 2)] * sheet.doubled
    lines += [(msg("{id} (times)", id=code(row)), None, n) for row, n in sheet.multiplied.items()]
    if handicap := sheet.handicap:
        lines.append((msg("{id} (add)", id=code("handicaps")), None, handicap.add))
        lines.append((msg("{id} (times)", id=code("handicaps")), None, handicap.times))
    lines.append(("score", entries["score"].value if "score" in entries else None, sheet.score))
    if wrong := [line for line in lines if line[1] not in (None, line[2])]:
        # Translators: The headings of two columns of numbers. Pad them to 8 and to 6 terminal
        # cells, with 2 between.
        headings = msg("expected  actual")
        hint = joined([HINT, headings, *starmap(_table_line, lines)], "\n")
        place = entries["yaku" if yaku_differ else "score"].at_key
        report.error("example-failed", place, failed(number, mismatch(*wrong[0])), hint)


def _table_line(name: str, expected: int | None, actual: int) -> str:
    cells = [f"{'' if expected is None else expected:>8}", f"{actual:>6}", verbatim(name)]
    return joined(cells if expected in (None, actual) else [*cells, msg("<- differs")], "  ")
