"""Cuts a study into pieces, hands them out, and adds up what comes back."""

from collections import Counter, deque
from collections.abc import Callable
from typing import Protocol

from koikoi.study.figures import drop_surplus_moves
from koikoi.study.interrupts import uninterrupted
from koikoi.study.scores import MOST_EXACT, ScoreCounts
from koikoi.study.worker import Counts, Piece, Plan

# Match n belongs to batch n % BATCHES, however the work is cut up. So the figures do not
# depend on the number of jobs, and memory does not grow with the number of matches.
BATCHES = 100
# A piece is short enough for Ctrl-C and the progress bar, and long enough to be worth sending.
_SECONDS_A_PIECE = 0.2
_MOST_GROWTH = 8


class Workers(Protocol):
    """Where pieces are played. `backlog` is how many pieces to have started at any time."""

    backlog: int

    def start(self, numbers: range) -> None: ...

    def finished(self) -> list[Piece]:
        """Wait a while, and give the pieces that are done, if any."""


class Schedule:
    """`batches[b][v]` has the counts so far of batch b under variant v."""

    def __init__(self, plan: Plan) -> None:
        count = min(plan.numbers, BATCHES)
        self.batches: list[list[Counts]] = [[Counter() for _ in plan.recipes] for _ in range(count)]
        self.scores = [ScoreCounts() for _ in plan.recipes]
        self.seconds = [0.0] * len(plan.recipes)
        self.matches = 0
        self._waiting = deque(range(batch, plan.numbers, count) for batch in range(count))
        self._piece_size = 1

    def run(self, workers: Workers, progress: Callable[[int], None]) -> None:
        """Play every match, telling `progress` how many are done."""
        running = 0
        while self._waiting or running:
            while self._waiting and running < workers.backlog:
                workers.start(self._next_piece())
                running += 1
            for piece in workers.finished():
                with uninterrupted():
                    self._add(piece)
                running -= 1
            progress(self.matches)

    def _next_piece(self) -> range:
        numbers = self._waiting.popleft()
        if rest := numbers[self._piece_size :]:
            self._waiting.append(rest)
        return numbers[: self._piece_size]

    def _add(self, piece: Piece) -> None:
        for place, total in enumerate(self.batches[piece.numbers.start % len(self.batches)]):
            total.update(piece.counts[place])
            if total["decisions_with_offers"]:
                drop_surplus_moves(total)
            self.scores[place].add(piece.scores[place])
            self.seconds[place] += piece.seconds[place]
        self.matches += piece.counts[0]["matches"]
        growth = min(
            _MOST_GROWTH,
            _SECONDS_A_PIECE / max(sum(piece.seconds), 1e-9),
            MOST_EXACT / max(1, *map(len, piece.scores)),  # which bounds a piece's memory
        )
        self._piece_size = max(int(len(piece.numbers) * growth), 1)
