"""The players' standings over all of a scorebook's matches, and the CSV exports."""

import csv
import io
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from decimal import Decimal

from koikoi.scorebook.locked import Locked
from koikoi.scorebook.money import Price
from koikoi.scorebook.settling_up import share_a_unit
from koikoi.scorebook.tally import Tally
from koikoi.util.languages import ENGLISH
from koikoi.util.messages import joined, msg, paragraph, render
from koikoi.util.text import as_cell, fold

_ROUND_COLUMNS = (
    *("match", "date", "round", "player", "dealt", "won"),
    *("points", "total", "yaku", "how"),
)
_STANDING_COLUMNS = ("player", "matches", "won", "drawn", "rounds_won", "points")
# These follow the others, in a scorebook that has a use for them.
_PEOPLE_COLUMNS, _MONEY_COLUMNS = ("played", "other_payments"), ("money", "unit")
Row = dict[str, object]


@dataclass
class Standing:
    """One player's results. `matches` counts finished ones; rounds and points count all.

    `money` is what the points of the matches that have a price come to.
    """

    player: str
    matches: int = 0
    won: int = 0
    drawn: int = 0
    rounds_won: int = 0
    points: int = 0
    money: Decimal = Decimal(0)


def standings(matches: Iterable[Tally | Locked]) -> list[Standing]:
    """Each player, by matches won and then by points. Partners each have their team's results.

    Of a locked match, only the points and any saved winners are known.
    """
    by_name: dict[str, Standing] = {}
    for match in matches:
        winners = (
            match.winners if isinstance(match, Tally) and match.is_over else match.saved_winners
        )
        price = match.terms.price
        for seat, name in enumerate(match.players):
            standing = by_name.setdefault(fold(name), Standing(name))
            if winners is not None:
                standing.matches += 1
                standing.won += seat in winners
                standing.drawn += not winners
            if isinstance(match, Locked):
                gain = sum(points[seat] for points, _ in match.deals())
            else:
                results = [line.outcome.result for line in match.lines if line.outcome]
                standing.rounds_won += sum(seat in result.winners for result in results)
                gain = sum(result.payments[seat] for result in results)
            standing.points += gain
            standing.money += gain * price.amount if price else 0
    return sorted(by_name.values(), key=lambda standing: (-standing.won, -standing.points))


def common_price(matches: Iterable[Tally | Locked]) -> Price | None:
    """The latest price, if all that were set are in one unit, so that money can be added up."""
    priced = [match for match in matches if match.terms.price]
    return priced[-1].terms.price if priced and share_a_unit(priced) else None


def standings_csv(matches: Sequence[Tally | Locked], lang: str = ENGLISH) -> str:
    """A row for each player."""
    price = common_price(matches)
    rows = [vars(standing) | {"unit": price and price.unit} for standing in standings(matches)]
    return _csv([*_STANDING_COLUMNS, *_MONEY_COLUMNS * bool(price)], rows, lang)


def rounds_csv(matches: Sequence[Tally | Locked], lang: str = ENGLISH) -> str:
    """A row for each player in each deal that counts. Only its sentences follow the language."""
    rows = list(_round_rows(matches))
    has_people = any(row.get("played") == 0 or row.get("other_payments") for row in rows)
    has_money = any(match.terms.price for match in matches)
    columns = [*_ROUND_COLUMNS, *_PEOPLE_COLUMNS * has_people, *_MONEY_COLUMNS * has_money]
    return _csv(columns, rows, lang)


def _round_rows(matches: Iterable[Tally | Locked]) -> Iterator[Row]:
    for number, match in enumerate(matches, 1):
        price = match.terms.price
        for points, row in (
            _locked_rows(match) if isinstance(match, Locked) else _settled_rows(match)
        ):
            money = {"money": points * price.amount, "unit": price.unit} if price else {}
            yield {"match": number, "date": match.date, "points": points, **row, **money}


def _settled_rows(match: Tally) -> Iterator[tuple[int, Row]]:
    for line in match.lines:
        if not line.outcome:
            continue
        result = line.outcome.result
        for player, name in enumerate(match.players):
            row: Row = {
                "round": result.round,
                "player": name,
                "dealt": int(player == result.dealer),
                "won": int(player in result.winners),
                "total": result.totals[player],
                "yaku": joined(line.yaku[player], "; "),
                "how": line.outcome.headline,
                "played": int(player in line.playing or not line.playing),
                "other_payments": paragraph(*line.extras),
            }
            yield result.payments[player], row


def _locked_rows(match: Locked) -> Iterator[tuple[int, Row]]:
    how = msg("As saved: the match is locked.")
    for points, totals in match.deals():
        for name, change, total in zip(match.players, points, totals, strict=True):
            yield change, {"player": name, "total": total, "how": how}


def _csv(columns: Sequence[str], rows: Iterable[Row], lang: str) -> str:
    def cell(value: object) -> object:
        if isinstance(value, Decimal):
            return f"{value:f}"
        return as_cell(render(value, lang)) if isinstance(value, str) else value

    out = io.StringIO()
    cells = ([cell(row.get(column)) for column in columns] for row in rows)
    csv.writer(out, lineterminator="\n").writerows([columns, *cells])
    return out.getvalue()
