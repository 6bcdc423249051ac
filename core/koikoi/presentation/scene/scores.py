"""A score, line by line."""

from collections.abc import Sequence
from dataclasses import replace

from koikoi.presentation.scene.names import named, remarked
from koikoi.presentation.scene.parts import Scene, Score, ScoreLine, figure_of
from koikoi.presentation.scene.payments import gain_of, merged, payment_line
from koikoi.presentation.words.second_names import second_name
from koikoi.rules.card_names import group_name
from koikoi.rules.cards import find_card
from koikoi.rules.ledger import LedgerEntry, modifier_step, times
from koikoi.rules.plugin_code import rule_name
from koikoi.rules.result import Result, Scoresheet
from koikoi.rules.rows import DealCheck, Modifier, Yaku, title_of
from koikoi.rules.variant import Variant, rulebook
from koikoi.rules.variant_queries import values_cards
from koikoi.util.messages import capitalised, joined, listed, msg

CARD_POINTS = msg("Card points")
SCORE = msg("Score", context="the last line of a score")
HANDICAP = msg("Handicap")
_REMARKS = {
    "lucky": msg("lucky deal"),
    "exhausted": msg("nobody stopped"),
    "plugin": msg("by a house rule"),
}


def score_of(sheet: Scoresheet, variant: Variant, side: int, sides: Sequence[str]) -> Score:
    """Each yaku, then each step from their points to the score. `sides` are their names."""
    lines = _yaku_lines(sheet, variant)
    if sheet.card_points or (values_cards(variant) and variant.card_points_paid == "always"):
        working = figure_of(str(sheet.card_points), times(sheet.card_factor))
        label = remarked(CARD_POINTS, working if sheet.card_factor != 1 else "")
        lines.append(ScoreLine(label, "", f"{_for_cards(sheet):+}"))
    shares = [_share(sheet, variant, sides, payer) for payer in sheet.payers]
    return Score(capitalised(sides[side]), tuple(lines), sheet.score, tuple(shares))


def fixed_score_of(sheet: Scoresheet, variant: Variant, result: Result, name: str) -> Score:
    """A fixed win's points, then each step from those to the score. `name` is the winner's."""
    if result.won_by == "deal-check":
        first = row_line(variant.deal_checks[result.deal_check or ""], str(sheet.points))
    elif result.won_by == "dealer":
        first = ScoreLine(msg("Dealer's privilege"), "", str(sheet.points))
    else:
        first = ScoreLine(capitalised(result.why) or rule_name(result.rule), "", str(sheet.points))
    return Score(capitalised(name), (first, *steps_of(sheet, variant)), sheet.score)


def card_score_of(
    sheet: Scoresheet, variant: Variant, paid: Sequence[LedgerEntry], side: int, name: str
) -> Score:
    """A side's card points against par. `paid` has the entries for those, and for nothing else."""
    own = [entry for entry in paid if entry.scorer == side]
    lines = [ScoreLine(CARD_POINTS, "", str(sheet.card_points))]
    if par := rulebook(variant).config.par:
        lines.append(ScoreLine(msg("Par", context="a line of a score"), "", f"{-par:+}"))
    factors = own[0].modifiers if own else ()
    lines += [row_line(variant.modifiers[m], times(n), n) for m, n in factors]
    return Score(capitalised(name), tuple(lines), gain_of(side, own))


def statement_of(
    sheet: Scoresheet,
    variant: Variant,
    ledger: Sequence[LedgerEntry],
    side: int,
    sides: Sequence[str],
) -> Score:
    """A side's yaku, and then each payment that it makes or gets. It ends on its total's gain."""
    lines, worth = _yaku_lines(sheet, variant), sheet.score - _for_cards(sheet)
    own = [entry for entry in merged(ledger) if side in (entry.payer, entry.receiver)]
    for_yaku = [one for one in ledger if one.reason in ("yaku", "handicap") and one.scorer == side]
    is_paid_in_one = len({(entry.payer, entry.on_behalf_of) for entry in for_yaku}) == 1
    if is_paid_in_one and gain_of(side, for_yaku) == worth:
        own = [entry for entry in own if entry not in for_yaku]  # the lines have come to that
    elif sheet.yaku or for_yaku:
        # The payments follow, so the yaku are only the working, and must not be added to them.
        if len(lines) > 1:
            lines.append(ScoreLine(SCORE, "", str(worth)))
        lines = list(map(_as_working, lines))
        deducted = [entry for entry in for_yaku if entry.receiver is None]
        lines += [
            ScoreLine(msg("These take {n} off {who}", n=loss, who=name), "", "")
            for other, name in enumerate(sides)
            if (loss := -gain_of(other, deducted))
        ]
    if sheet.card_points and all(entry.reason != "card-points" for entry in own):
        lines.append(ScoreLine(CARD_POINTS, "", f"({sheet.card_points})"))  # left unpaid
    own.sort(key=lambda entry: (entry.scorer != side, entry.on_behalf_of is not None))
    bases = {"card-points": sheet.card_points, "par": rulebook(variant).config.par}
    lines += [payment_line(variant, sides, one, side, bases.get(one.reason)) for one in own]
    excused = [_share(sheet, variant, sides, n) for n in sheet.payers if not sheet.payers[n].score]
    return Score(capitalised(sides[side]), tuple(lines), gain_of(side, ledger), tuple(excused))


def _for_cards(sheet: Scoresheet) -> int:
    """The part of a score that is for card points."""
    return sheet.card_points * sheet.card_factor


def _as_working(line: ScoreLine) -> ScoreLine:
    amount = joined(("(", line.amount, ")")) if line.amount else ""
    return replace(line, amount=amount, times=None)


def _yaku_lines(sheet: Scoresheet, variant: Variant) -> list[ScoreLine]:
    lines = [row_line(variant.yaku[yaku], str(value)) for yaku, value in sheet.yaku.items()]
    steps = steps_of(sheet, variant)
    if steps and len(lines) > 1:
        lines.append(ScoreLine(msg("Points", context="the sum of the yaku"), "", str(sheet.points)))
    for yaku, value in sheet.unpaid.items():
        label = msg("{yaku} ({n}): not the best", yaku=title_of(variant.yaku[yaku]), n=value)
        lines.append(ScoreLine(label, "", "-"))
    for card, kind in sheet.counted_as.items():
        label = msg(
            "the {card} counts as {kind}", card=named(find_card(card)), kind=group_name(kind)
        )
        lines.append(ScoreLine(capitalised(label), "", ""))
    # Where card points are paid in place of yaku, those are not looked at.
    is_by_cards = variant.card_points_paid == "when-exhausted" and sheet.card_points
    if not sheet.yaku and (variant.who_scores == "everyone" or not is_by_cards):
        lines.append(ScoreLine(msg("No yaku"), "", ""))
    return lines + steps


def steps_of(sheet: Scoresheet, variant: Variant) -> list[ScoreLine]:
    """What turns points into a score, in the order in which it is applied."""
    steps = [row_line(variant.modifiers[m], f"{n:+}") for m, n in sheet.added.items() if n]
    if sheet.doubled:
        doubled = msg("Doubled, for {n} points or more", n=variant.doubling_threshold)
        steps.append(ScoreLine(doubled, "", times(2), 2))
    steps += [
        row_line(variant.modifiers[m], times(n), n) for m, n in sheet.multiplied.items() if n != 1
    ]
    if handicap := sheet.handicap:
        if handicap.add:
            steps.append(ScoreLine(HANDICAP, "", f"{handicap.add:+}"))
        if handicap.times != 1 and (sheet.points or handicap.add):
            steps.append(ScoreLine(HANDICAP, "", times(handicap.times), handicap.times))
    if sheet.capped:
        held_to = sheet.score - _for_cards(sheet)
        steps.append(ScoreLine(msg("Held to the cap"), "", str(held_to)))
    return steps


def _share(common: Scoresheet, variant: Variant, sides: Sequence[str], payer: int) -> ScoreLine:
    """What one side owes, where its own modifiers make that differ. Another may pay it."""
    own = common.payers[payer]
    steps = [(m, n, False) for m, n in own.added.items() if n != common.added.get(m, 0)]
    steps += [(m, n, True) for m, n in own.multiplied.items() if n != common.multiplied.get(m, 1)]
    reasons = [modifier_step(title_of(variant.modifiers[m]), n, by) for m, n, by in steps]
    if own.capped:
        reasons.append(msg("up to the cap"))
    label = msg("Share for {who}: {modifiers}", who=sides[payer], modifiers=listed(reasons))
    return ScoreLine(label, "", str(own.score))


def row_line(row: Yaku | Modifier | DealCheck, amount: str, factor: int | None = None) -> ScoreLine:
    return ScoreLine(title_of(row), second_name(title_of(row), row.japanese), amount, factor)


def scoreboard_of(scene: Scene) -> list[list[str]]:
    """A heading, what each round paid each side, and the totals. The last column has remarks."""
    sides = range(len(scene.sides))
    rows = [
        [
            msg("Round", context="a column of round numbers"),
            *(side_view.name for side_view in scene.sides),
            "",
        ]
    ]
    if any(side_view.start for side_view in scene.sides):
        rows.append(
            [
                msg("Start", context="the totals before round 1"),
                *(str(side_view.start) for side_view in scene.sides),
                "",
            ]
        )
    for result in scene.results:
        if not result.void or any(result.payments):
            paid = (
                f"{result.payments[side]:+}" if result.payments[side] else "-" for side in sides
            )
            note = msg("dealt again") if result.void else _REMARKS.get(result.ending, "")
            if result.ending == "exhausted" and not scene.call:
                note = ""
            rows.append([str(result.round), *paid, note])
    return [
        *rows,
        [
            msg("Total", context="a scoreboard"),
            *(str(side_view.total) for side_view in scene.sides),
            "",
        ],
    ]
