"""The players' standings over all of a scorebook's matches, and the CSV exports."""

import csv
import io
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import astuple, dataclass, fields

from koikoi.scorebook.locked import Locked
from koikoi.scorebook.tally import Tally
from koikoi.util.languages import ENGLISH
from koikoi.util.messages import joined, msg, render
from koikoi.util.text import as_cell, fold

_ROUND_COLUMNS = (
    *("match", "date", "round", "player", "dealt", "won"),
    *("points", "total", "yaku", "how"),
)


@dataclass
class Standing:
    """One player's results. `matches` counts finished ones; rounds and points count all."""

    player: str
    matches: int = 0
    won: int = 0
    drawn: int = 0
    rounds_won: int = 0
    points: int = 0


def standings(matches: Iterable[Tally | Locked]) -> list[Standing]:
    """Each player, by matches won and then by points. Partners each have their team's results.

    Of a locked match, only the points and any saved winners are known.
    """
    by_name: dict[str, Standing] = {}
    for match in matches:
        winners = (
            match.winners if isinstance(match, Tally) and match.is_over else match.saved_winners
        )
        for seat, name in enumerate(match.players):
            standing = by_name.setdefault(fold(name), Standing(name))
            if winners is not None:
                standing.matches += 1
                standing.won += seat in winners
                standing.drawn += not winners
            if isinstance(match, Locked):
                standing.points += sum(points[seat] for points, _ in match.deals())
                continue
            results = [line.outcome.result for line in match.lines if line.outcome]
            standing.rounds_won += sum(seat in result.winners for result in results)
            standing.points += sum(result.payments[seat] for result in results)
    return sorted(by_name.values(), key=lambda standing: (-standing.won, -standing.points))


def standings_csv(matches: Iterable[Tally | Locked], lang: str = ENGLISH) -> str:
    """A row for each player."""
    return _csv([spec.name for spec in fields(Standing)], map(astuple, standings(matches)), lang)


def rounds_csv(matches: Iterable[Tally | Locked], lang: str = ENGLISH) -> str:
    """A row for each player in each deal that counts. Only `yaku` and `how` follow the language."""
    return _csv(_ROUND_COLUMNS, _round_rows(matches), lang)


def _round_rows(matches: Iterable[Tally | Locked]) -> Iterator[Sequence[object]]:
    for number, match in enumerate(matches, 1):
        rows = _locked_rows(match) if isinstance(match, Locked) else _settled_rows(match)
        yield from ((number, match.date, *row) for row in rows)


def _settled_rows(match: Tally) -> Iterator[Sequence[object]]:
    for line in match.lines:
        if not line.outcome:
            continue
        result = line.outcome.result
        for seat, name in enumerate(match.players):
            yield (
                *(result.round, name),
                *(int(seat == result.dealer), int(seat in result.winners)),
                *(result.payments[seat], result.totals[seat]),
                *(joined(line.yaku[seat], "; "), line.outcome.headline),
            )


def _locked_rows(match: Locked) -> Iterator[Sequence[object]]:
    for points, totals in match.deals():
        for name, change, total in zip(match.players, points, totals, strict=True):
            yield "", name, "", "", change, total, "", msg("As saved: the match is locked.")


def _csv(columns: Sequence[str], rows: Iterable[Sequence[object]], lang: str) -> str:
    def cell(value: object) -> object:
        return as_cell(render(value, lang)) if isinstance(value, str) else value

    out = io.StringIO()
    csv.writer(out, lineterminator="\n").writerows([columns, *(map(cell, row) for row in rows)])
    return out.getvalue()
