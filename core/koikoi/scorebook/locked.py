"""A read-only match, known only from its file, since its rules have not been or cannot be run."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any


@dataclass(frozen=True)
class Locked:
    """`document` is the match as its file has it, and is saved back unchanged.

    `problem` is why it cannot be settled, and may name the host's files. It is empty until settling
    has been tried.
    """

    document: Mapping[str, Any]
    problem: str
    starting_points: int = 0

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

    def deals(self) -> Iterator[tuple[list[int], list[int]]]:
        """Each seat's points and total, for each deal that counted when it was saved."""
        totals = [self.starting_points] * len(self.players)
        for deal in self.document["deals"]:
            if len(points := list(map(int, deal.get("points") or ()))) == len(totals):
                totals = [total + change for total, change in zip(totals, points, strict=True)]
                yield points, totals
