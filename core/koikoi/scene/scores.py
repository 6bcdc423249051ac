"""A score, line by line."""

from koikoi.rules.result import Scoresheet
from koikoi.rules.rows import Modifier, Yaku, title_of
from koikoi.rules.variant import Variant
from koikoi.scene.parts import Score, ScoreLine


def score_of(sheet: Scoresheet, variant: Variant, name: str = "") -> Score:
    """Each yaku, then each step from their points to the score."""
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
        lines.append(ScoreLine(f"The {card} counts as {kind}", "", ""))
    if not sheet.yaku:
        lines.append(ScoreLine("No yaku", "", ""))
    return Score(name, (*lines, *steps), sheet.score)


def _line(row: Yaku | Modifier, amount: str) -> ScoreLine:
    return ScoreLine(title_of(row), row.japanese, amount)
