"""What a group's matches add up to, and the same for a spreadsheet."""

import csv
import io
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import astuple, dataclass, fields, replace

from koikoi.scorebook.tallying import Tally
from koikoi.text import as_cell, fold

_ROUND_COLUMNS = ("match", "date", "round", "player", "dealt", "won", "points", "total", "how")


@dataclass
class Standing:
    """One player's results. `matches` are those that are over; rounds and points count at once."""

    player: str
    matches: int = 0
    won: int = 0
    drawn: int = 0
    rounds_won: int = 0
    points: int = 0


def standings(matches: Iterable[Tally]) -> list[Standing]:
    """Each player, by matches won and then by points. Partners each have their team's results."""
    by_name: dict[str, Standing] = {}
    for match in matches:
        results = [line.outcome.result for line in match.lines if line.outcome]
        for seat, name in enumerate(match.players):
            standing = by_name.setdefault(fold(name), Standing(name))
            standing.matches += match.is_over
            standing.won += seat in match.winners
            standing.drawn += match.is_over and not match.winners
            standing.rounds_won += sum(seat in result.winners for result in results)
            standing.points += sum(result.payments[seat] for result in results)
    return sorted(by_name.values(), key=lambda standing: (-standing.won, -standing.points))


def standings_csv(matches: Iterable[Tally]) -> str:
    """A row for each player."""
    rows = (astuple(replace(one, player=as_cell(one.player))) for one in standings(matches))
    return _csv([spec.name for spec in fields(Standing)], rows)


def rounds_csv(matches: Iterable[Tally]) -> str:
    """A row for each player in each deal that counts."""
    return _csv(_ROUND_COLUMNS, _round_rows(matches))


def _round_rows(matches: Iterable[Tally]) -> Iterator[Sequence[object]]:
    for number, match in enumerate(matches, 1):
        for outcome in (line.outcome for line in match.lines if line.outcome):
            result = outcome.result
            for seat, name in enumerate(match.players):
                yield (
                    *(number, as_cell(match.date), result.round, as_cell(name)),
                    *(int(seat == result.dealer), int(seat in result.winners)),
                    *(result.payments[seat], result.totals[seat], as_cell(outcome.headline)),
                )


def _csv(columns: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    out = io.StringIO()
    csv.writer(out, lineterminator="\n").writerows([columns, *rows])
    return out.getvalue()
