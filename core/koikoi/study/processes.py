"""Plays a study's pieces on this machine: in this process, or in several of its own.

Each worker has a pipe to itself and shares no lock, so it can be killed at any moment. A
ProcessPoolExecutor waits for ever on a result that a killed worker had half written.
"""

import multiprocessing
import os
import pickle
import signal
import sys
import threading
import traceback
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from multiprocessing import resource_tracker
from multiprocessing.connection import Connection, wait
from multiprocessing.process import BaseProcess
from typing import Any

from koikoi.study.arguments import UNSENDABLE, pickle_plan
from koikoi.study.interrupts import uninterrupted
from koikoi.study.schedule import Workers
from koikoi.study.worker import Piece, Plan, play_piece
from koikoi.util.errors import ArgumentError, KoikoiError
from koikoi.util.messages import code, msg

_DIED = msg(
    "a worker died before its work was done. "
    "It may have been killed, run out of memory, or been ended by a plugin."
)


class _ThisProcess:
    backlog = 1

    def __init__(self, plan: Plan) -> None:
        self._plan = plan
        self._numbers = range(0)

    def start(self, numbers: range) -> None:
        self._numbers = numbers

    def finished(self) -> list[Piece]:
        return [play_piece(self._plan, self._numbers)]


class _Processes:
    def __init__(self, jobs: int) -> None:
        self.backlog = 2 * jobs
        self._processes: list[BaseProcess] = []
        self._pieces_in: dict[Any, int] = {}  # by pipe, whose type differs on Windows

    def add_worker(self, context: Any, plan: bytes) -> None:
        ours, theirs = context.Pipe()
        self._pieces_in[ours] = 0
        process = context.Process(target=_serve, args=(theirs, plan))
        with theirs:
            process.start()
        self._processes.append(process)

    def start(self, numbers: range) -> None:
        pipe = min(self._pieces_in, key=self._pieces_in.__getitem__)
        self._pieces_in[pipe] += 1
        with suppress(OSError):  # a dead worker is found when its answer is read
            pipe.send(numbers)

    def finished(self) -> list[Piece]:
        # The time limit is for Windows, where Ctrl-C does not end a wait.
        return [self._receive(pipe) for pipe in wait(list(self._pieces_in), timeout=0.5)]

    def _receive(self, pipe: Any) -> Piece:
        try:
            answer: Piece | BaseException = pipe.recv()
        except (EOFError, OSError) as error:
            raise KoikoiError(_DIED) from error
        if isinstance(answer, BaseException):
            raise answer
        self._pieces_in[pipe] -= 1
        return answer

    def stop(self) -> None:
        for process in self._processes:
            process.kill()
        for process in self._processes:
            process.join()
        for pipe in self._pieces_in:
            pipe.close()


@contextmanager
def local_workers(plan: Plan, jobs: int) -> Iterator[Workers]:
    """Start `jobs` processes, and kill them on exit. A single job runs in this process."""
    if jobs == 1:
        yield _ThisProcess(plan)
        return
    pickled = pickle_plan(plan)
    jobs = min(jobs, plan.numbers)
    method = _start_method()
    workers = _Processes(jobs)
    try:
        for _ in range(jobs):
            with uninterrupted(), _sigint_blocked(method):
                workers.add_worker(multiprocessing.get_context(method), pickled)
        yield workers
    finally:
        with uninterrupted():
            workers.stop()


def _start_method() -> str:
    """Forking starts at once, and is safe only on Linux with no other thread running."""
    # threading.active_count() would miss the threads that a host program starts in other ways.
    alone = len(sys._current_frames()) == 1
    return "fork" if sys.platform == "linux" and alone else "spawn"


@contextmanager
def _sigint_blocked(method: str) -> Iterator[None]:
    """A new worker inherits the blocked signal, so Ctrl-C cannot kill it while it starts."""
    if sys.platform == "win32":
        yield
        return
    if method == "spawn":
        resource_tracker.ensure_running()  # starting it unblocks SIGINT, so do that first
    before = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _serve(pipe: Connection, pickled_plan: bytes) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_leave_with_parent, daemon=True).start()
    with suppress(EOFError, OSError):  # the parent has closed the pipe
        while True:
            pipe.send(_answer(pickled_plan, pipe.recv()))


def _answer(pickled_plan: bytes, numbers: range) -> Piece | BaseException:
    try:
        plan = pickle.loads(pickled_plan)
    except (AttributeError, ImportError) as error:
        return ArgumentError(UNSENDABLE.format(error))
    try:
        return play_piece(plan, numbers)
    except BaseException as error:
        error.add_note(f"In the worker:\n{traceback.format_exc()}")
        try:
            pickle.loads(pickle.dumps(error))
        except Exception:
            fault = code(f"{type(error).__name__}: {error}")
            return KoikoiError(msg("a worker failed: {fault}", fault=fault))
        return error


def _leave_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
