"""Where a study's pieces run: in this process, in local processes, or on a Dask cluster."""

import logging
import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import Executor, Future, ProcessPoolExecutor
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from typing import Any, ParamSpec, TypeVar

from koikoi.errors import KoikoiError

P = ParamSpec("P")
T = TypeVar("T")
_SECONDS_TO_CONNECT = 10
_MOST_ON_WINDOWS = 61  # ProcessPoolExecutor's own limit


@dataclass(frozen=True)
class Workers:
    """An executor, how many pieces to keep in it, and a check to run while waiting for them."""

    executor: Executor
    backlog: int
    check_alive: Callable[[], object] = lambda: None


class _Inline(Executor):
    def submit(self, fn: Callable[P, T], /, *args: P.args, **kwargs: P.kwargs) -> Future[T]:
        future: Future[T] = Future()
        future.set_result(fn(*args, **kwargs))
        return future


@contextmanager
def local_workers(jobs: int) -> Iterator[Workers]:
    """`jobs` processes, all stopped on the way out. One job needs none."""
    if jobs == 1:
        yield Workers(_Inline(), backlog=1)
        return
    jobs = min(jobs, _MOST_ON_WINDOWS) if sys.platform == "win32" else jobs
    others = set(multiprocessing.active_children())
    context = multiprocessing.get_context(_start_method())
    pool = ProcessPoolExecutor(jobs, context, initializer=_prepare_worker)
    try:
        with _holding_interrupts():
            for _ in range(jobs):
                pool.submit(int)  # the pool starts its processes only when it is given work
        yield Workers(pool, backlog=2 * jobs)
    finally:
        # Shutting down alone would wait for the pieces under way.
        for child in set(multiprocessing.active_children()) - others:
            child.kill()
        pool.shutdown()


def _start_method() -> str:
    """Forking starts at once, and is safe only on Linux with no other thread running."""
    # threading.active_count() would miss the threads that a host program starts in other ways.
    alone = len(sys._current_frames()) == 1
    return "fork" if sys.platform == "linux" and alone else "spawn"


@contextmanager
def _holding_interrupts() -> Iterator[None]:
    """Keep Ctrl-C from a worker that has not yet been told to ignore it."""
    if sys.platform == "win32":
        yield
        return
    before = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _prepare_worker() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_leave_with_parent, daemon=True).start()


def _leave_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)


@contextmanager
def cluster_workers(address: str) -> Iterator[Workers]:
    """The workers of a running Dask scheduler."""
    try:
        import distributed
    except ImportError:
        advice = 'In koikoi\'s folder, run: pip install ".[cluster]"'
        raise KoikoiError(f"a cluster needs Dask, which is not installed. {advice}") from None
    dask: Any = distributed
    # Dask logs a traceback for what is reported here as one clear error.
    logging.getLogger("distributed").setLevel(logging.CRITICAL)
    try:
        client = dask.Client(address, timeout=_SECONDS_TO_CONNECT, set_as_default=False)
    except (OSError, ValueError, RuntimeError) as error:
        raise KoikoiError(f"cannot reach a Dask scheduler at {address}: {error}") from error

    def threads() -> int:
        try:
            client.wait_for_workers(1, timeout=_SECONDS_TO_CONNECT)
            return int(sum(client.nthreads().values()))
        except Exception as error:
            message = f"the cluster at {address} has no workers, or its scheduler has gone"
            raise KoikoiError(f"{message}. Start one with: dask worker {address}") from error

    try:
        yield Workers(client.get_executor(pure=False), 2 * threads(), threads)
    finally:
        with suppress(Exception):
            client.close(timeout=_SECONDS_TO_CONNECT)
