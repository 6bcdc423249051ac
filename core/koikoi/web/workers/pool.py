"""Runs jobs in worker processes, each within a time limit."""

import asyncio
import contextlib
import os
import pickle
import signal
import sys
import time
from collections import deque
from collections.abc import Callable
from typing import Any, TypeVar, TypeVarTuple, cast

from koikoi.util.messages import msg
from koikoi.web import limits
from koikoi.web.refusals import RefusedError
from koikoi.web.workers.frames import LENGTH, Setup, framed

T = TypeVar("T")
Arguments = TypeVarTuple("Arguments")
# -P keeps the user's folder, whose files are not plugins, from shadowing any module.
_COMMAND = ("-P", "-c", "from koikoi.web.workers.worker import main; main()")
# A job that has run for so long is slow, and others do not wait behind it.
_SLOW_SECONDS = 0.3
_POLL_SECONDS = 0.1
_KILL = signal.SIGTERM if sys.platform == "win32" else signal.SIGKILL


class _Worker:
    def __init__(self, process: asyncio.subprocess.Process) -> None:
        self.process = process
        # When it last became busy or idle
        self.since = time.monotonic()

    def send(self, value: object) -> None:
        assert self.process.stdin is not None
        self.process.stdin.write(framed(value))

    async def answer(self, on_progress: Callable[[Any], None]) -> tuple[str, Any]:
        pipe = self.process.stdout
        assert pipe is not None
        while True:
            [size] = LENGTH.unpack(await pipe.readexactly(LENGTH.size))
            kind, value = pickle.loads(await pipe.readexactly(size))
            if kind != "progress":
                return kind, value
            on_progress(value)

    def kill(self) -> None:
        # `Process.kill` would reap one that has just died, and asyncio then prints a warning.
        if self.process.returncode is None:
            with contextlib.suppress(OSError):
                os.kill(self.process.pid, _KILL)


class Pool:
    """`kept` workers always run. More are started, up to `most`, while all have slow jobs.

    `warm_up` is the first job of each, to import what the others will need.
    """

    def __init__(
        self,
        setup: Setup,
        seconds: float,
        kept: int,
        most: int,
        warm_up: Callable[[], object],
    ) -> None:
        self._setup = setup
        self._seconds = seconds
        self._kept = kept
        self._most = most
        self._warm_up = warm_up
        self._idle: list[_Worker] = []
        self._busy: set[_Worker] = set()
        self._starting: set[asyncio.Task[None]] = set()
        self._waiting: deque[asyncio.Future[_Worker]] = deque()

    async def run(
        self,
        job: Callable[[*Arguments], T],
        *arguments: *Arguments,
        on_progress: Callable[[Any], None] = lambda news: None,
    ) -> T:
        """The job's answer, or its KoikoiError. Cancelling this kills the worker."""
        worker = await self._take()
        try:
            worker.send((job, arguments))
            async with asyncio.timeout(self._seconds):
                kind, value = await worker.answer(on_progress)
        except BaseException as error:
            self._retire(worker)
            if isinstance(error, TimeoutError):
                words = msg(
                    "That took over {n:g} seconds, and was stopped. "
                    "A plugin may be stuck in a loop.",
                    n=self._seconds,
                )
                raise RefusedError(words, 504) from None
            if isinstance(error, asyncio.IncompleteReadError):
                words = msg("The process that did this died. A plugin may have ended it.")
                raise RefusedError(words, 500) from None
            raise
        self._release(worker)
        if kind == "failed":
            raise value
        return cast("T", value)

    def maintain(self) -> None:
        """Start the workers that are kept, and stop any others that have long been idle."""
        for worker in self._idle[:]:
            has_rested = time.monotonic() - worker.since > self._setup.idle_seconds
            if worker.process.returncode is not None or (has_rested and self._size > self._kept):
                self._retire(worker)
        while self._size < self._kept:
            self._spawn()

    async def close(self) -> None:
        self._kept = self._most = 0
        workers = [*self._idle, *self._busy]
        for task in self._starting:
            task.cancel()
        for worker in workers:
            self._retire(worker)
        endings = [worker.process.communicate() for worker in workers]
        await asyncio.gather(*endings, *self._starting, return_exceptions=True)

    @property
    def _size(self) -> int:
        return len(self._idle) + len(self._busy) + len(self._starting)

    async def _take(self) -> _Worker:
        self.maintain()
        if self._idle:
            self._busy.add(worker := self._idle.pop())  # the last used has the warmest cache
            worker.since = time.monotonic()
            return worker
        if len(self._waiting) >= limits.WAITING_JOBS:
            raise RefusedError(msg("The server is too busy. Try again in a moment."), 503)
        turn: asyncio.Future[_Worker] = asyncio.get_running_loop().create_future()
        self._waiting.append(turn)
        try:
            while not turn.done():
                now = time.monotonic()
                are_all_slow = all(now - worker.since > _SLOW_SECONDS for worker in self._busy)
                if are_all_slow and not self._starting and self._size < self._most:
                    self._spawn()
                await asyncio.wait([turn], timeout=_POLL_SECONDS)
        except asyncio.CancelledError:
            if not turn.done():
                self._waiting.remove(turn)
            elif not turn.exception():
                self._release(turn.result())
            raise
        return turn.result()

    def _release(self, worker: _Worker) -> None:
        worker.since = time.monotonic()
        if self._waiting:
            self._busy.add(worker)
            self._waiting.popleft().set_result(worker)
        else:
            self._busy.discard(worker)
            self._idle.append(worker)

    def _retire(self, worker: _Worker) -> None:
        worker.kill()
        self._busy.discard(worker)
        if worker in self._idle:
            self._idle.remove(worker)

    def _spawn(self) -> None:
        task = asyncio.create_task(self._start_worker())
        self._starting.add(task)
        task.add_done_callback(self._starting.discard)

    async def _start_worker(self) -> None:
        pipe = asyncio.subprocess.PIPE
        try:
            # In a session of its own, it does not receive the terminal's Ctrl-C.
            process = await asyncio.create_subprocess_exec(
                sys.executable, *_COMMAND, stdin=pipe, stdout=pipe, start_new_session=True
            )
            worker = _Worker(process)
            worker.send(self._setup)
            worker.send((self._warm_up, ()))
            try:
                await worker.answer(lambda news: None)
            except asyncio.CancelledError:
                worker.kill()
                await process.communicate()
                raise
        except (OSError, asyncio.IncompleteReadError):
            if self._waiting:
                words = msg("The server cannot start a process. Its terminal may say why.")
                self._waiting.popleft().set_exception(RefusedError(words, 500))
        else:
            self._release(worker)
