"""A read-only match, known only from its file, since its rules have not been or cannot be run."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from koikoi.rules.settings import SEAT_NAMES
from koikoi.scorebook.terms import NO_TERMS, Terms, read_terms
from koikoi.util.errors import NotationError


@dataclass(frozen=True)
class Locked:
    """`document` is the match as its file has it, and is saved back unchanged.

    `problem` is why it cannot be settled, and may name the host's files. It is empty until settling
    has been tried. `variant` is its rules' document, which nothing has checked.
    """

    document: Mapping[str, Any]
    problem: str
    variant: Mapping[str, Any]

    @property
    def players(self) -> tuple[str, ...]:
        return tuple(self.document["players"])

    @property
    def date(self) -> str:
        return str(self.document.get("date", ""))

    @property
    def saved_winners(self) -> tuple[int, ...] | None:
        """None unless the match was saved as over."""
        winners = self.document.get("winners")
        return None if winners is None else tuple(map(int, winners))

    @property
    def terms(self) -> Terms:
        try:
            return read_terms(self.document, self.players)
        except NotationError:  # settling it reports that
            return NO_TERMS

    @property
    def sides(self) -> int:
        """How many totals there are. Partners sit opposite."""
        return len(self.players) // 2 if self.variant.get("teams") is True else len(self.players)

    @property
    def starting_points(self) -> int:
        return _number_at(self.variant, "starting_points")

    @property
    def starting_totals(self) -> list[int]:
        starts = {
            n: _number_at(self.variant, "handicaps", seat, "start")
            for n, seat in enumerate(SEAT_NAMES)
        }
        starts |= {player: handicap.start for player, handicap in self.terms.handicaps}
        return [self.starting_points + starts.get(n, 0) for n in range(len(self.players))]

    @property
    def counted(self) -> list[Mapping[str, Any]]:
        """The documents of the deals that counted when they were saved."""
        deals = self.document["deals"]
        return [deal for deal in deals if len(deal.get("points") or ()) == len(self.players)]

    def deals(self) -> Iterator[tuple[list[int], list[int]]]:
        """Each player's points and total, for each deal that counted."""
        totals = self.starting_totals
        for deal in self.counted:
            points, bought = list(map(int, deal["points"])), [0] * self.sides
            for one in deal.get("buy_ins", ()):
                bought[int(one["player"]) % self.sides] += int(one["points"])
            totals = [n + points[at] + bought[at % self.sides] for at, n in enumerate(totals)]
            yield points, totals


def _number_at(value: object, *keys: str) -> int:
    """The number under some keys of a document, or 0 if there is none."""
    for key in keys:
        value = value.get(key) if isinstance(value, Mapping) else None
    return value if isinstance(value, int) else 0
