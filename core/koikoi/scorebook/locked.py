"""A match that cannot be settled here, since a plugin of its rules has changed or gone."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any


@dataclass(frozen=True)
class Locked:
    """`document` is the match as its file has it, and is written back the same.

    `problem` may name the host's files. `can_rescore` if today's plugins take every entry.
    """

    document: Mapping[str, Any]
    problem: str
    starting_points: int = 0
    can_rescore: bool = False

    @property
    def players(self) -> tuple[str, ...]:
        return tuple(self.document["players"])

    @property
    def date(self) -> str:
        return str(self.document.get("date", ""))

    def deals(self) -> Iterator[tuple[list[int], list[int]]]:
        """Each seat's points and total, for each deal that counted when it was saved."""
        totals = [self.starting_points] * len(self.players)
        for deal in self.document["deals"]:
            if len(points := list(map(int, deal.get("points") or ()))) == len(totals):
                totals = [total + change for total, change in zip(totals, points, strict=True)]
                yield points, totals
