"""Scores and the scoreboard, at the terminal."""

from rich.text import Text

from koikoi.render.terminal.screen import Screen
from koikoi.scene.parts import Scene, Score

_NOTES = {"lucky": "lucky deal", "exhausted": "nobody stopped", "plugin": "by a house rule"}


def score_lines(score: Score, screen: Screen, total: str = "Score") -> list[Text]:
    cells: list[list[str | Text]] = [
        ["", f"{line.label} {screen.either(line.japanese)}".strip(), line.amount]
        for line in score.lines
    ]
    cells.append(["", screen.text(total, "bold"), Text(str(score.score), "bold")])
    cells += [["", share.label, share.amount] for share in score.shares]
    return screen.lines(screen.grid(cells, right=[2]))


def scoreboard(scene: Scene, screen: Screen) -> list[Text]:
    """What each round paid each side, and the totals."""
    sides = range(len(scene.sides))
    titles = ("Round", *(camp.name for camp in scene.sides), "")
    rows: list[list[str | Text]] = [[screen.text(title, "bold") for title in titles]]
    if scene.starting_points:
        rows.append(["Start", *(str(scene.starting_points) for _ in sides), ""])
    for result in scene.results:
        if not result.void or any(result.payments):
            paid = (
                f"{result.payments[side]:+}" if result.payments[side] else "-" for side in sides
            )
            note = "dealt again" if result.void else _NOTES.get(result.ending, "")
            rows.append([str(result.round), *paid, note])
    totals = (camp.total for camp in scene.sides)
    rows.append([Text(str(cell), "bold") for cell in ("Total", *totals, "")])
    return screen.lines(screen.grid(rows, right=range(len(sides) + 1)))
