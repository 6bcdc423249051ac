"""Draws a score's breakdown and the match's scoreboard in the terminal."""

from rich.text import Text

from koikoi.presentation.scene.parts import Scene, Score
from koikoi.presentation.scene.scores import SCORE, scoreboard_of
from koikoi.presentation.terminal.screen import Screen


def score_lines(score: Score, screen: Screen, total: str = SCORE) -> list[Text]:
    cells: list[list[str | Text]] = [
        ["", screen.beside(line.label, line.japanese), line.amount] for line in score.lines
    ]
    cells.append(["", screen.text(total, "bold"), Text(str(score.score), "bold")])
    cells += [["", share.label, share.amount] for share in score.shares]
    return screen.lines(screen.grid(cells, right=[2]))


def scoreboard(scene: Scene, screen: Screen) -> list[Text]:
    """What each round paid each side, and the totals."""
    titles, *rows, totals = scoreboard_of(scene)
    cells: list[list[str | Text]] = [[screen.text(title, "bold") for title in titles]]
    cells += [list(row) for row in rows]
    cells.append([screen.text(total, "bold") for total in totals])
    return screen.lines(screen.grid(cells, right=range(len(scene.sides) + 1)))
