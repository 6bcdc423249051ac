"""Divides a search's playouts among the moves, dropping any move that is clearly behind."""

from collections.abc import Callable
from math import fsum, sqrt

from koikoi.kernel.playouts.search import Candidate, Search

# Playouts are noisy, so the heuristic's favourite move starts this many spreads ahead in total. A
# spread is the standard deviation of a round's result.
_HEAD_START = 7
# The budget is spent in at least _BATCHES batches. A batch samples at most _MOST_WORLDS deals,
# because compiled code does not notice Ctrl-C.
_BATCHES, _MOST_WORLDS = 32, 1000
# After _FEWEST_BATCHES batches, a move drops out if even _STANDARD_ERRORS standard errors would not
# put it ahead by _NEGLIGIBLE spreads.
_FEWEST_BATCHES, _STANDARD_ERRORS, _NEGLIGIBLE = 4, 2.0, 0.005
# No move drops out after fewer playouts than this, since so few may all be alike by chance.
_FEWEST_PLAYOUTS = 40


class PlayoutAllocator:
    """Spends playouts on the moves that may still be the best."""

    def __init__(
        self,
        search: Search,
        candidates: list[Candidate],
        merit: Callable[[Candidate], float],
        spread: float,
    ) -> None:
        self._search = search
        self._running = candidates
        self._merit = merit
        self._spread = spread
        # For each move, its mean result in each batch
        self._means: dict[int, list[float]] = {one.move: [] for one in candidates}

    def run(self, budget: int, favourite: int) -> list[Candidate]:
        """Spend `budget` playouts, at least one on each candidate, and return them best first."""

        def standing(one: Candidate) -> float:
            head_start = _HEAD_START * self._spread if one.move == favourite else 0
            return self._merit(one) + head_start / one.playouts

        worlds = min(max(budget // (_BATCHES * len(self._running)), 1), _MOST_WORLDS)
        dropped: list[Candidate] = []
        while True:
            self._run_batch(worlds)
            budget -= worlds * len(self._running)
            leader, *others = sorted(self._running, key=self._merit, reverse=True)
            lagging = [one for one in others if self._is_beaten(one, leader)]
            self._running = [leader, *(one for one in others if one not in lagging)]
            dropped = lagging + dropped
            if len(self._running) == 1 or budget < worlds * len(self._running):
                return sorted(self._running, key=standing, reverse=True) + dropped

    def _run_batch(self, worlds: int) -> None:
        before = [one.playouts and one.playouts * self._merit(one) for one in self._running]
        self._search.weigh(self._running, worlds)
        for one, earlier in zip(self._running, before, strict=True):
            self._means[one.move].append((one.playouts * self._merit(one) - earlier) / worlds)

    def _is_beaten(self, one: Candidate, leader: Candidate) -> bool:
        gaps = [a - b for a, b in zip(self._means[leader.move], self._means[one.move], strict=True)]
        if len(gaps) < _FEWEST_BATCHES or one.playouts < _FEWEST_PLAYOUTS:
            return False
        mean = fsum(gaps) / len(gaps)
        variance = fsum((gap - mean) * (gap - mean) for gap in gaps) / (len(gaps) - 1)
        error = sqrt(variance / len(gaps))
        # Widen the margin while there are few batches, since they may understate the error.
        margin = _STANDARD_ERRORS * error * (1 + _FEWEST_BATCHES / len(gaps))
        return margin - mean <= _NEGLIGIBLE * self._spread
