"""A score, line by line."""

from collections.abc import Sequence
from dataclasses import replace

from koikoi.presentation.scene.names import card_name
from koikoi.presentation.scene.parts import Scene, Score, ScoreLine
from koikoi.presentation.scene.payments import gain_of, merged, payment_line
from koikoi.rules.cards import find_card
from koikoi.rules.ledger import LedgerEntry
from koikoi.rules.result import Scoresheet
from koikoi.rules.rows import Modifier, Yaku, title_of
from koikoi.rules.variant import Variant
from koikoi.rules.variant_queries import values_cards

_REMARKS = {"lucky": "lucky deal", "exhausted": "nobody stopped", "plugin": "by a house rule"}


def score_of(sheet: Scoresheet, variant: Variant, side: int, sides: Sequence[str]) -> Score:
    """Each yaku, then each step from their points to the score. `sides` are their names."""
    lines = _yaku_lines(sheet, variant)
    if values_cards(variant):
        lines.append(ScoreLine("Card points", "", f"{sheet.card_points:+}"))
    shares = [_share(sheet, variant, sides, payer) for payer in sheet.payers]
    return Score(sides[side], tuple(lines), sheet.score, tuple(shares))


def statement_of(
    sheet: Scoresheet,
    variant: Variant,
    ledger: Sequence[LedgerEntry],
    side: int,
    sides: Sequence[str],
) -> Score:
    """A side's yaku, and then each payment that it makes or gets. It ends on its total's gain."""
    lines, worth = _yaku_lines(sheet, variant), sheet.score - sheet.card_points
    own = [entry for entry in merged(ledger) if side in (entry.payer, entry.receiver)]
    for_yaku = [entry for entry in ledger if entry.reason == "yaku" and entry.scorer == side]
    is_paid_in_one = len(for_yaku) == 1 and for_yaku[0].receiver == side
    if is_paid_in_one and for_yaku[0].amount == worth:
        own.remove(for_yaku[0])  # the lines have come to that payment already
    elif sheet.yaku:
        # The payments follow, so the yaku are only the working, and must not be added to them.
        if len(lines) > 1:
            lines.append(ScoreLine("Score", "", str(worth)))
        lines = [replace(line, amount=line.amount and f"({line.amount})") for line in lines]
        lines += [
            ScoreLine(f"These take {one.amount} off {sides[one.payer]}", "", "")
            for one in for_yaku
            if one.receiver is None and one.payer is not None
        ]
    if sheet.card_points and all(entry.reason != "card-points" for entry in own):
        lines.append(ScoreLine("Card points", "", f"({sheet.card_points})"))  # left unpaid
    own.sort(key=lambda entry: (entry.scorer != side, entry.on_behalf_of is not None))
    lines += [payment_line(variant, sides, entry, side) for entry in own]
    excused = [_share(sheet, variant, sides, n) for n in sheet.payers if not sheet.payers[n].score]
    return Score(sides[side], tuple(lines), gain_of(side, ledger), tuple(excused))


def _yaku_lines(sheet: Scoresheet, variant: Variant) -> list[ScoreLine]:
    lines = [_line(variant.yaku[yaku], str(value)) for yaku, value in sheet.yaku.items()]
    steps = [_line(variant.modifiers[m], f"{n:+}") for m, n in sheet.added.items() if n]
    if sheet.doubled:
        steps.append(
            ScoreLine(f"Doubled, for {variant.doubling_threshold} points or more", "", "x2")
        )
    steps += [_line(variant.modifiers[m], f"x{n}") for m, n in sheet.multiplied.items() if n != 1]
    if sheet.capped:
        steps.append(ScoreLine("Held to the cap", "", str(variant.score_cap)))
    if steps and len(lines) > 1:
        lines.append(ScoreLine("Points", "", str(sheet.points)))
    for yaku, value in sheet.unpaid.items():
        lines.append(ScoreLine(f"{title_of(variant.yaku[yaku])} ({value}): not the best", "", "-"))
    for card, kind in sheet.counted_as.items():
        lines.append(ScoreLine(f"The {card_name(find_card(card))} counts as {kind}", "", ""))
    if not sheet.yaku:
        lines.append(ScoreLine("No yaku", "", ""))
    return lines + steps


def _share(common: Scoresheet, variant: Variant, sides: Sequence[str], payer: int) -> ScoreLine:
    """What one side owes, where its own modifiers make that differ. Another may pay it."""
    own = common.payers[payer]
    steps = [(m, f"{n:+}") for m, n in own.added.items() if n != common.added.get(m, 0)]
    steps += [(m, f"x{n}") for m, n in own.multiplied.items() if n != common.multiplied.get(m, 1)]
    reasons = ", ".join(f"{title_of(variant.modifiers[m])} {step}" for m, step in steps)
    cap = ", up to the cap" if own.capped else ""
    return ScoreLine(f"Share for {sides[payer]}: {reasons}{cap}", "", str(own.score))


def _line(row: Yaku | Modifier, amount: str) -> ScoreLine:
    return ScoreLine(title_of(row), row.japanese, amount)


def scoreboard_of(scene: Scene) -> list[list[str]]:
    """A heading, what each round paid each side, and the totals. The last column has remarks."""
    sides = range(len(scene.sides))
    rows = [["Round", *(side_view.name for side_view in scene.sides), ""]]
    if scene.starting_points:
        rows.append(["Start", *(str(scene.starting_points) for _ in sides), ""])
    for result in scene.results:
        if not result.void or any(result.payments):
            paid = (
                f"{result.payments[side]:+}" if result.payments[side] else "-" for side in sides
            )
            note = "dealt again" if result.void else _REMARKS.get(result.ending, "")
            if result.ending == "exhausted" and not scene.call:
                note = ""
            rows.append([str(result.round), *paid, note])
    return [*rows, ["Total", *(str(side_view.total) for side_view in scene.sides), ""]]
