"""Handles Ctrl-C, so that an interrupted study can still print a whole partial report."""

import signal
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from types import FrameType


@contextmanager
def one_interrupt() -> Iterator[None]:
    """Ctrl-C raises as usual, except while an earlier one is still being dealt with."""
    before = signal.getsignal(signal.SIGINT)

    def handler(number: int, frame: FrameType | None) -> None:
        error = sys.exception()
        while error is not None and not isinstance(error, KeyboardInterrupt):
            error = error.__context__
        if error is None and callable(before):
            before(number, frame)

    with _handled_by(handler):
        yield


@contextmanager
def uninterrupted() -> Iterator[None]:
    """Put off Ctrl-C until the end of a short step that must not be left half done."""
    pressed = []
    try:
        with _handled_by(lambda number, frame: pressed.append(number)):
            yield
    finally:
        if pressed:
            signal.raise_signal(signal.SIGINT)


@contextmanager
def _handled_by(handler: Callable[[int, FrameType | None], None]) -> Iterator[None]:
    before = signal.getsignal(signal.SIGINT)
    # Python runs handlers in the main thread alone, and a host may have switched them off.
    if threading.current_thread() is not threading.main_thread() or not callable(before):
        yield
        return
    signal.signal(signal.SIGINT, handler)
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, before)
