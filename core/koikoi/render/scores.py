"""A score line by line, and a match's scoreboard."""

from collections.abc import Sequence

from rich.text import Text

from koikoi.render.screen import Screen
from koikoi.rules.result import Result, Scoresheet
from koikoi.rules.rows import DealCheck, Modifier, Yaku, title_of
from koikoi.rules.variant import Variant


def row_name(row: Yaku | Modifier | DealCheck, screen: Screen) -> str:
    """A row's name, with its Japanese one where that can be shown."""
    return f"{title_of(row)} {screen.either(row.japanese)}".strip()


def score_lines(
    sheet: Scoresheet, variant: Variant, screen: Screen, total: str = "Score"
) -> list[Text]:
    """Each yaku, then each step from their points to the score."""
    rows = [
        (row_name(variant.yaku[yaku], screen), str(value)) for yaku, value in sheet.yaku.items()
    ]
    steps = [
        (row_name(variant.modifiers[m], screen), f"{n:+}") for m, n in sheet.added.items() if n
    ]
    if sheet.doubled:
        steps.append((f"Doubled, for {variant.doubling_threshold} points or more", "x2"))
    steps += [
        (row_name(variant.modifiers[m], screen), f"x{n}")
        for m, n in sheet.multiplied.items()
        if n != 1
    ]
    if sheet.capped:
        steps.append(("Held to the cap", str(variant.score_cap)))
    if steps and len(rows) > 1:
        rows.append(("Points", str(sheet.points)))
    cells: list[list[str | Text]] = [["", *row] for row in (rows or [("No yaku", "")]) + steps]
    cells.append(["", screen.text(total, "bold"), Text(str(sheet.score), "bold")])
    return screen.lines(screen.grid(cells, right=[2]))


def totals_line(totals: Sequence[int], names: Sequence[str]) -> str:
    return ", ".join(f"{name}: {total}" for name, total in zip(names, totals, strict=True))


def scoreboard(
    results: Sequence[Result], variant: Variant, names: Sequence[str], screen: Screen
) -> list[Text]:
    """What each round paid each player, and the totals."""
    rows: list[list[str | Text]] = [[screen.text(title, "bold") for title in ("Round", *names, "")]]
    if variant.starting_points:
        rows.append(["Start", *[str(variant.starting_points)] * len(names), ""])
    for result in results:
        if not result.void:
            note = {"lucky": "lucky deal", "exhausted": "hands ran out"}.get(result.ending, "")
            rows.append(
                [
                    str(result.round),
                    *(f"{paid:+}" if paid else "-" for paid in result.payments),
                    note,
                ]
            )
    rows.append([Text(str(cell), "bold") for cell in ("Total", *results[-1].totals, "")])
    return screen.lines(screen.grid(rows, right=range(len(names) + 1)))
