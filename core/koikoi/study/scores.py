"""Counts wins by what they paid, in memory that does not grow with the study."""

import sys
from collections import Counter
from collections.abc import Mapping

MOST_EXACT = 10_000
_DIGITS_KEPT = 3


class ScoreCounts:
    """Exact, until there are more than MOST_EXACT different scores. Then all are rounded up.

    The result does not depend on the order of adding, and so not on the number of jobs.
    """

    def __init__(self) -> None:
        self._counts: Counter[int] = Counter()
        self._highest = -sys.maxsize
        self._is_rounded = False

    def add(self, scores: Mapping[int, int]) -> None:
        self._highest = max([self._highest, *scores])
        self._counts.update(_rounded_up(scores) if self._is_rounded else scores)
        if not self._is_rounded and len(self._counts) > MOST_EXACT:
            self._counts, self._is_rounded = _rounded_up(self._counts), True

    def in_order(self) -> dict[int, int]:
        """Wins by score. The highest score is always exact."""
        return {min(score, self._highest): wins for score, wins in sorted(self._counts.items())}


def _rounded_up(scores: Mapping[int, int]) -> Counter[int]:
    rounded: Counter[int] = Counter()
    for score, wins in scores.items():
        step = 10 ** max(len(str(abs(score))) - _DIGITS_KEPT, 0)
        rounded[score + -score % step] += wins
    return rounded
