"""Runs the examples in a variant's file."""

from koikoi.lint.played_examples import is_played, play_example
from koikoi.loader.loading import Loaded
from koikoi.loader.nodes import Node
from koikoi.loader.report import Report
from koikoi.rules.cards import card_hint, single_card
from koikoi.rules.result import Scoresheet
from koikoi.rules.variant import Variant, rulebook
from koikoi.util.errors import NotationError, PluginError, RuleError
from koikoi.util.text import fold, quote, suggest

_PILES = ("captured", "opponent_captured", "field", "dealt_to_field", "stock")
_EXPECTATIONS = ("yaku", "score")


def run_examples(loaded: Loaded, report: Report) -> None:
    """Score or play each example, and report those that come out otherwise than they say."""
    for number, example in enumerate(loaded.examples, 1):
        if not _has_real_cards(example, report):
            continue
        if is_played(example):
            play_example(number, example, loaded.variant, report)
            continue
        if not _is_sound(example, loaded.variant, report):
            continue
        position = {
            key: value for key, value in example.plain().items() if key not in _EXPECTATIONS
        }
        try:
            sheet = loaded.variant.score(**position)
        except (NotationError, RuleError, PluginError) as error:
            code = "bad-example" if isinstance(error, NotationError) else "example-failed"
            message = f"example {number} cannot be scored: {error}"
            report.error(code, example.place, message, "Mend the example or the rule.")
        else:
            _compare(number, example, sheet, report)


def _has_real_cards(example: Node, report: Report) -> bool:
    errors, entries = report.errors, example.children
    piles = [entries[key] for key in _PILES if key in entries]
    piles += [pile for key in ("hands", "piles") if key in entries for pile in entries[key].items]
    for card in (card for pile in piles for card in pile.items):
        if not single_card(card.value):
            message = f"{quote(card.value)} is not a card"
            report.error("unknown-card", card.place, message, card_hint(card.value))
    return report.errors == errors


def _is_sound(example: Node, variant: Variant, report: Report) -> bool:
    errors = report.errors
    entries = example.children
    for node in entries["yaku"].children.values() if "yaku" in entries else ():
        if fold(node.key) not in rulebook(variant).yaku_rows:
            message = f"there is no yaku {quote(node.key)}"
            report.error("unknown-id", node.at_key, message, suggest(node.key, variant.yaku))
    if not any(key in entries for key in _EXPECTATIONS):
        hint = "Add score, or yaku, or both."
        report.error("bad-example", example.place, "this example expects nothing", hint)
    return report.errors == errors


def _compare(number: int, example: Node, sheet: Scoresheet, report: Report) -> None:
    entries = example.children
    actual = {fold(name): (name, value) for name, value in sheet.yaku.items()}
    # Each line: what it is, the value expected (None if the example does not say), the actual one
    lines: list[tuple[str, int | None, int]] = []
    for slot, node in entries["yaku"].children.items() if "yaku" in entries else ():
        lines.append((node.key, node.value, actual.pop(slot, ("", 0))[1]))
    lines += [(name, 0 if "yaku" in entries else None, value) for name, value in actual.values()]
    yaku_differ = any(expected not in (None, value) for _, expected, value in lines)
    lines += [(f"{name} (add)", None, amount) for name, amount in sheet.added.items()]
    lines += [("doubling (times)", None, 2)] * sheet.doubled
    lines += [(f"{name} (times)", None, amount) for name, amount in sheet.multiplied.items()]
    lines.append(("score", entries["score"].value if "score" in entries else None, sheet.score))
    wrong = [line for line in lines if line[1] not in (None, line[2])]
    if not wrong:
        return
    name, expected, value = wrong[0]
    message = f"example {number} fails: expected {name} {expected}, and the rules give {value}"
    table = ["expected  actual"] + [
        f"{'' if expected is None else expected:>8}  {value:>6}  {name}"
        + ("  <- differs" if expected not in (None, value) else "")
        for name, expected, value in lines
    ]
    hint = "\n".join(["Mend the example or the rule.", *table])
    report.error(
        "example-failed", entries["yaku" if yaku_differ else "score"].at_key, message, hint
    )
