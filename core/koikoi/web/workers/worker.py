"""The main loop of a worker process."""

import gc
import os
import pickle
import queue
import signal
import sys
import threading
import traceback
from collections.abc import Callable
from typing import Any, BinaryIO

from koikoi.util import confinement
from koikoi.util.errors import KoikoiError
from koikoi.util.messages import msg
from koikoi.web.refusals import RefusedError
from koikoi.web.workers import cache
from koikoi.web.workers.frames import LENGTH, Setup, framed

_to_server: BinaryIO | None = None


def report_progress(news: object) -> None:
    """From inside a job, send a value to the `on_progress` callback of `Pool.run`."""
    _send(framed(("progress", news)))


def main() -> None:
    global _to_server
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    # A plugin's print() goes to the terminal, and its input() meets the end of a file.
    from_server, _to_server = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    inbox: queue.SimpleQueue[bytes] = queue.SimpleQueue()
    threading.Thread(target=_listen, args=(from_server, inbox), daemon=True).start()
    setup: Setup = pickle.loads(inbox.get())
    confinement.enable(setup.confinement)
    os.chdir(setup.confinement.folder)
    if sys.platform != "win32":
        os.nice(setup.niceness)
    while True:
        try:
            job, arguments = pickle.loads(inbox.get(timeout=setup.idle_seconds / 4))
        except queue.Empty:
            if cache.sweep(setup.idle_seconds):
                gc.collect()
        else:
            _send(_answer(job, arguments))
            cache.sweep(setup.idle_seconds)


def _listen(from_server: BinaryIO, inbox: queue.SimpleQueue[bytes]) -> None:
    while len(head := from_server.read(LENGTH.size)) == LENGTH.size:
        inbox.put(from_server.read(*LENGTH.unpack(head)))
    os._exit(0)  # the server has gone, and even a job that loops must go too


def _answer(job: Callable[..., Any], arguments: tuple[Any, ...]) -> bytes:
    try:
        return framed(("done", job(*arguments)))
    except KoikoiError as error:
        return framed(("failed", error))
    except Exception:
        traceback.print_exc()
        words = msg("That met a fault in koikoi itself. The server's terminal has the details.")
        return framed(("failed", RefusedError(words, 500)))
    finally:
        sys.stdout.flush()


def _send(frame: bytes) -> None:
    if _to_server:
        try:
            _to_server.write(frame)
            _to_server.flush()
        except OSError:
            os._exit(0)
