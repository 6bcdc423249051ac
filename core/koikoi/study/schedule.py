"""Cuts a study into pieces, hands them out, and adds up what comes back."""

from collections import Counter, deque
from collections.abc import Callable
from concurrent.futures import FIRST_COMPLETED, BrokenExecutor, CancelledError, Future, wait

from koikoi.errors import KoikoiError
from koikoi.study.executors import Workers
from koikoi.study.worker import Counts, Piece, Plan, play_piece

# Match n belongs to batch n % BATCHES, however the work is cut up. So the figures do not
# depend on the number of jobs, and memory does not grow with the number of matches.
BATCHES = 100
# Short enough for Ctrl-C and the progress bar, long enough to hide the cost of sending
_SECONDS_A_PIECE = 0.2
_MOST_GROWTH = 8
_SECONDS_BETWEEN_CHECKS = 2


class Schedule:
    """`batches[b][v]` has the counts so far of batch b under variant v."""

    def __init__(self, plan: Plan) -> None:
        self.plan = plan
        count = min(plan.numbers, BATCHES)
        self.batches: list[list[Counts]] = [[Counter() for _ in plan.recipes] for _ in range(count)]
        self.seconds = [0.0] * len(plan.recipes)
        self._waiting = deque(range(batch, plan.numbers, count) for batch in range(count))
        self._piece_size = 1

    def run(self, workers: Workers, progress: Callable[[int], None]) -> None:
        """Play every match, telling `progress` how many are done."""
        running: dict[Future[Piece], range] = {}
        done = 0
        while self._waiting or running:
            try:
                while self._waiting and len(running) < workers.backlog:
                    numbers = self._next_piece()
                    running[workers.executor.submit(play_piece, self.plan, numbers)] = numbers
                finished, _ = wait(running, _SECONDS_BETWEEN_CHECKS, FIRST_COMPLETED)
                for future in finished:
                    done += self._add(future.result(), running.pop(future))
            except (BrokenExecutor, CancelledError) as error:
                advice = "It may have been killed, run out of memory, or been ended by a plugin."
                raise KoikoiError(f"a worker died before its work was done. {advice}") from error
            if not finished:
                workers.check_alive()
            progress(done)

    def _next_piece(self) -> range:
        numbers = self._waiting.popleft()
        if rest := numbers[self._piece_size :]:
            self._waiting.append(rest)
        return numbers[: self._piece_size]

    def _add(self, piece: Piece, numbers: range) -> int:
        batch = numbers.start % len(self.batches)
        sums = [counts.copy() for counts in self.batches[batch]]
        for total, counts in zip(sums, piece.counts, strict=True):
            total.update(counts)
        self.batches[batch] = sums  # in one step, so that Ctrl-C cannot leave half a piece
        self.seconds = [a + b for a, b in zip(self.seconds, piece.seconds, strict=True)]
        growth = min(_SECONDS_A_PIECE / max(sum(piece.seconds), 1e-9), _MOST_GROWTH)
        self._piece_size = max(int(len(numbers) * growth), 1)
        return piece.counts[0]["matches"]
