"""Makes the standard streams safe to use, however the command was started."""

import errno
import io
import os
import sys
from typing import Any, TextIO

# The `filename` of an OSError from writing there
STANDARD_OUTPUT = "<stdout>"


class _SafeStream(io.FileIO):
    """A stream that discards all output after its first error, so that exiting cannot fail too."""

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
        """Standard error ignores its own failure, since there is nowhere to report it."""


class _StandardOutput(_SafeStream):
    def _fail(self, error: OSError) -> None:
        if sys.platform == "win32" and error.errno == errno.EINVAL:
            raise BrokenPipeError from error
        raise OSError(error.errno, error.strerror, STANDARD_OUTPUT) from error


def prepare_streams() -> None:
    """Replace closed streams, and make standard output's errors name it."""
    # Opened in this order, they get descriptors 0, 1 and 2, which a file being written could
    # otherwise get.
    sys.stdin = sys.stdin or _null_stream(os.O_RDONLY, "r")
    sys.stdout = sys.stdout or _null_stream(os.O_RDONLY, "w")  # so that writing to it fails
    sys.stderr = sys.stderr or _null_stream(os.O_WRONLY, "w")
    # A character that the locale lacks is no reason to stop.
    for stream, errors in ((sys.stdin, "replace"), (sys.stdout, "backslashreplace")):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors=errors)
    sys.stdout = _rewrapped(_StandardOutput, sys.stdout)
    sys.stderr = _rewrapped(_SafeStream, sys.stderr)


def _null_stream(access: int, mode: str) -> TextIO:
    file = io.FileIO(os.open(os.devnull, access), mode, closefd=False)
    return io.TextIOWrapper(file, "utf-8", "backslashreplace")


def _rewrapped(raw_type: type[_SafeStream], stream: TextIO) -> TextIO:
    if not isinstance(stream, io.TextIOWrapper):
        return stream
    if not isinstance(getattr(stream.buffer, "raw", stream.buffer), io.FileIO):
        return stream  # a Windows console, or a stream of the program that called us
    return io.TextIOWrapper(
        io.BufferedWriter(raw_type(stream.fileno(), "w", closefd=False)),
        stream.encoding,
        stream.errors,
        line_buffering=bool(stream.line_buffering or stream.write_through),
    )
