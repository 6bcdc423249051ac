"""A score, line by line."""

from collections.abc import Sequence
from dataclasses import replace

from koikoi.kernel.state import State
from koikoi.presentation.scene.names import card_name, side_name
from koikoi.presentation.scene.parts import Scene, Score, ScoreLine
from koikoi.rules.cards import find_card
from koikoi.rules.result import Scoresheet
from koikoi.rules.rows import Modifier, Yaku, title_of
from koikoi.rules.variant import Variant
from koikoi.rules.variant_queries import values_cards

_NOTES = {"lucky": "lucky deal", "exhausted": "nobody stopped", "plugin": "by a house rule"}


def score_of(
    sheet: Scoresheet, variant: Variant, name: str = "", names: Sequence[str] = ()
) -> Score:
    """Each yaku, then each step from their points to the score. `names` are the seats'."""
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
    names = names or [f"Seat {seat}" for seat in range(variant.players)]
    shares = [
        _share(side_name(variant, names, side), own, sheet, variant)
        for side, own in sheet.payers.items()
    ]
    if values_cards(variant):
        steps.append(ScoreLine("Card points", "", f"{sheet.card_points:+}"))
    return Score(name, (*lines, *steps), sheet.score, tuple(shares))


def settled_score(
    sheet: Scoresheet, variant: Variant, ended: State, side: int, name: str, names: Sequence[str]
) -> Score:
    """`score_of` for a round that is paid. With card values, it goes on to the change in total."""
    score, par = score_of(sheet, variant, name, names), ended.config.par
    if not ended.config.values_cards:
        return score
    *lines, cards = score.lines
    worth, gain = sheet.score - sheet.card_points, ended.yaku_gains[side]
    cost = ended.yaku_costs[side]
    if worth and not gain:
        lines = [replace(line, amount=line.amount and f"({line.amount})") for line in lines]
        lines.append(ScoreLine(f"These cost each opponent {worth}", "", ""))
    elif gain != worth:
        lines.append(ScoreLine("From all the opponents together", "", f"= {gain}"))
    lines.append(cards)
    lines += [ScoreLine("Par", "", str(-par))] * bool(par)
    lines += [ScoreLine("For the opponents' yaku", "", str(-cost))] * bool(cost)
    return replace(score, lines=tuple(lines), score=gain + sheet.card_points - par - cost)


def _share(payer: str, own: Scoresheet, common: Scoresheet, variant: Variant) -> ScoreLine:
    steps = [(m, f"{n:+}") for m, n in own.added.items() if n != common.added.get(m, 0)]
    steps += [(m, f"x{n}") for m, n in own.multiplied.items() if n != common.multiplied.get(m, 1)]
    reasons = ", ".join(f"{title_of(variant.modifiers[m])} {step}" for m, step in steps)
    return ScoreLine(f"From {payer}: {reasons}", "", str(own.score))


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
            note = "dealt again" if result.void else _NOTES.get(result.ending, "")
            if result.ending == "exhausted" and not scene.call:
                note = ""
            rows.append([str(result.round), *paid, note])
    return [*rows, ["Total", *(str(side_view.total) for side_view in scene.sides), ""]]
