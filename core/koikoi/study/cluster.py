"""Plays a study's pieces on the workers of a Dask scheduler."""

import logging
import pickle
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from importlib.metadata import version
from queue import Empty, SimpleQueue
from typing import Any

from koikoi.study.arguments import pickle_plan
from koikoi.study.release import release
from koikoi.study.schedule import Workers
from koikoi.study.worker import Piece, Plan, play_piece
from koikoi.util.errors import KoikoiError
from koikoi.util.messages import code, msg, paragraph

_SECONDS_TO_CONNECT = 10
_SECONDS_BETWEEN_CHECKS = 2


class _OtherReleaseError(Exception):
    """Raised by a worker with another koikoi, if it joined after the versions were checked."""


@dataclass(frozen=True)
class _Task:
    """Unpickling this plays a piece.

    So Dask handles only bytes: its scheduler needs no koikoi, and a worker whose koikoi is
    missing or older fails the task, where it would otherwise drop its connection.
    """

    release: str
    plan: bytes
    numbers: range

    def __reduce__(self) -> tuple[object, tuple[str, bytes, range]]:
        return _play_if_same_release, (self.release, self.plan, self.numbers)


def _play_if_same_release(wanted: str, plan: bytes, numbers: range) -> Piece:
    if release() != wanted:
        raise _OtherReleaseError(f"it has koikoi {release()}, not {wanted}")
    return play_piece(pickle.loads(plan), numbers)


class _Cluster:
    def __init__(self, client: Any, address: str, plan: bytes) -> None:
        self._client, self._address, self._plan = client, code(address), plan
        self._running: set[Any] = set()  # Dask cancels a task whose future is not kept
        self._done: SimpleQueue[Any] = SimpleQueue()
        self.backlog = 2 * self._threads()
        self._check_releases()

    def start(self, numbers: range) -> None:
        task = pickle.dumps(_Task(release(), self._plan, numbers))
        with self._explaining_failure():
            future = self._client.submit(pickle.loads, task, pure=False)
            self._running.add(future)
            future.add_done_callback(self._done.put)

    def finished(self) -> list[Piece]:
        try:
            future = self._done.get(timeout=_SECONDS_BETWEEN_CHECKS)
        except Empty:
            self.backlog = 2 * self._threads()
            return []
        self._running.remove(future)
        with self._explaining_failure():
            return [future.result(timeout=6 * _SECONDS_TO_CONNECT)]

    @contextmanager
    def _explaining_failure(self) -> Iterator[None]:
        try:
            yield
        except KoikoiError:
            raise
        except Exception as error:
            self._threads()
            self._check_releases()
            problem = msg(
                "a worker of the cluster at {address} died or failed: {fault}",
                address=self._address,
                fault=code(f"{type(error).__name__}: {error}"),
            )
            raise KoikoiError(problem) from error

    def _threads(self) -> int:
        """Count the workers' threads. Raise KoikoiError if the workers or scheduler have gone."""
        try:
            if self._client.status == "running":
                self._client.wait_for_workers(1, timeout=_SECONDS_TO_CONNECT)
                return max(sum(self._client.nthreads().values()), 1)
        except Exception as error:
            if self._client.status == "running":
                problem = msg(
                    "the cluster at {address} has no workers. "
                    "Start one with: dask worker {address}",
                    address=self._address,
                )
                raise KoikoiError(problem) from error
        raise self._scheduler_closed()

    def _scheduler_closed(self) -> KoikoiError:
        problem = msg(
            "the Dask scheduler at {address} closed before the study was done. "
            "See its log, and check that it has the same Dask",
            address=self._address,
        )
        return KoikoiError(problem)

    def _check_releases(self) -> None:
        try:
            releases = self._client.run(release, on_error="return")
            # This names the version even on a worker whose koikoi has no `release` function.
            versions = self._client.run(version, "koikoi", on_error="return")
        except Exception as error:
            raise self._scheduler_closed() from error
        for worker, found in releases.items():
            if found == release() or isinstance(found, OSError):  # OSError: the worker has left
                continue
            names = [name for name in (found, versions.get(worker)) if isinstance(name, str)]
            raise _other_release(worker, names[0] if names else "")


def _other_release(worker: str, theirs: str) -> KoikoiError:
    known = {"address": code(worker), "ours": code(release())}
    if theirs:
        problem = msg(
            "the worker at {address} has koikoi {theirs}, and this is koikoi {ours}.",
            theirs=code(theirs),
            **known,
        )
    else:
        problem = msg("the worker at {address} has no koikoi, and this is koikoi {ours}.", **known)
    advice = msg("Install the same version on every machine, and restart the workers")
    return KoikoiError(paragraph(problem, advice))


@contextmanager
def cluster_workers(plan: Plan, address: str) -> Iterator[Workers]:
    """The workers of a running Dask scheduler, if they all have this very koikoi."""
    try:
        import distributed
        from distributed.protocol.pickle import dumps
    except ImportError:
        problem = msg(
            "a cluster needs Dask, which is not installed. In koikoi's folder, run: {command}",
            command=code('pip install ".[cluster]"'),
        )
        raise KoikoiError(problem) from None
    dask: Any = distributed
    # Dask logs a traceback for what is reported here as one clear error.
    for name in ("distributed", "distributed.client"):  # Dask gives each its own level
        logging.getLogger(name).setLevel(logging.CRITICAL)
    pickled = pickle_plan(plan, dumps)
    try:
        client = dask.Client(address, timeout=_SECONDS_TO_CONNECT, set_as_default=False)
    except (OSError, TypeError, ValueError, RuntimeError) as error:
        problem = msg(
            "cannot reach a Dask scheduler at {address}: {fault}",
            address=code(address),
            fault=code(error),
        )
        raise KoikoiError(problem) from error
    try:
        yield _Cluster(client, address, pickled)
    finally:
        with suppress(Exception):
            client.close(timeout=_SECONDS_TO_CONNECT)
