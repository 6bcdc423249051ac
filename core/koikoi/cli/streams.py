"""Makes the standard streams safe to use, however the command was started."""

import errno
import io
import os
import sys
from typing import Any, TextIO


class _Outlet(io.FileIO):
    """Fails once at most, so that Python does not meet the same fault again on its way out."""

    _has_failed = False

    def write(self, data: Any, /) -> int:
        if not self._has_failed:
            try:
                return super().write(data)
            except OSError as error:
                self._has_failed = True
                self._fail(error)
        return len(data)

    def _fail(self, error: OSError) -> None:
        """A lost message is no reason to stop, and there is nowhere to report it."""


class _Results(_Outlet):
    def _fail(self, error: OSError) -> None:
        if sys.platform == "win32" and error.errno == errno.EINVAL:
            raise BrokenPipeError from error
        words = "it is closed" if error.errno == errno.EBADF else error.strerror
        raise OSError(error.errno, words, "standard output") from error


def prepare_streams() -> None:
    """Stand in for closed streams, and name standard output in its errors."""
    # In this order each takes its own number, which a file being written could otherwise get.
    sys.stdin = sys.stdin or _nothing(os.O_RDONLY, "r")
    sys.stdout = sys.stdout or _nothing(os.O_RDONLY, "w")  # so that a result is not lost in silence
    sys.stderr = sys.stderr or _nothing(os.O_WRONLY, "w")
    # A character that the locale lacks is no reason to stop.
    for stream, errors in ((sys.stdin, "replace"), (sys.stdout, "backslashreplace")):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors=errors)
    sys.stdout, sys.stderr = _through(_Results, sys.stdout), _through(_Outlet, sys.stderr)


def _nothing(access: int, mode: str) -> TextIO:
    file = io.FileIO(os.open(os.devnull, access), mode, closefd=False)
    return io.TextIOWrapper(file, "utf-8", "backslashreplace")


def _through(outlet: type[_Outlet], stream: TextIO) -> TextIO:
    if not isinstance(stream, io.TextIOWrapper):
        return stream
    if not isinstance(getattr(stream.buffer, "raw", stream.buffer), io.FileIO):
        return stream  # a Windows console, or a stream of the program that called us
    return io.TextIOWrapper(
        io.BufferedWriter(outlet(stream.fileno(), "w", closefd=False)),
        stream.encoding,
        stream.errors,
        line_buffering=bool(stream.line_buffering or stream.write_through),
    )
