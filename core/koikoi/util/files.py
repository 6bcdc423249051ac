"""Atomic writes, and other helpers for files."""

import contextlib
import errno
import os
import stat
import sys
import time
from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

from koikoi.util.messages import code, msg

T = TypeVar("T")
_RETRIES, _SECONDS_BETWEEN_RETRIES = 50, 0.02
_REASONS = {
    errno.ENOENT: msg("no such file or directory"),
    errno.EACCES: msg("permission denied"),
    errno.EPERM: msg("operation not permitted"),
    errno.EEXIST: msg("file exists"),
    errno.EISDIR: msg("is a directory"),
    errno.ENOTDIR: msg("not a directory"),
    errno.ENAMETOOLONG: msg("file name too long"),
    errno.ELOOP: msg("too many levels of symbolic links"),
    errno.ENOSPC: msg("no space left on device"),
    errno.EDQUOT: msg("disk quota exceeded"),
    errno.EFBIG: msg("file too large"),
    errno.EROFS: msg("read-only file system"),
    errno.EIO: msg("input/output error"),
    errno.EMFILE: msg("too many open files"),
    errno.EADDRINUSE: msg("address already in use"),
    errno.EADDRNOTAVAIL: msg("cannot assign requested address"),
}


def write_atomically(path: Path, text: str | bytes, *, is_new: bool = False) -> None:
    """Write a whole file, or raise OSError and leave the old one unchanged.

    With `is_new`, a file that is there already raises FileExistsError.
    """
    data = text if isinstance(text, bytes) else text.encode("utf-8", "backslashreplace")
    if not is_new and path.exists() and not path.is_file():
        path.write_bytes(data)  # a device or a pipe must be written to, never replaced
        return
    target = Path(os.path.realpath(path))  # replace a symbolic link's target, not the link
    temporary = target.with_name(f".koikoi-{os.urandom(8).hex()}.tmp")
    try:
        _write_temporary(temporary, data, target)
        if is_new:
            with contextlib.suppress(OSError):  # not every file system has hard links
                os.link(temporary, target)
                return
            if target.exists():
                raise FileExistsError(errno.EEXIST, os.strerror(errno.EEXIST))
        retry_if_busy(lambda: temporary.replace(target))
    finally:
        with contextlib.suppress(OSError):
            retry_if_busy(temporary.unlink)


def _write_temporary(temporary: Path, data: bytes, target: Path) -> None:
    with temporary.open("xb") as file:
        # On Windows the mode is only "read-only", and such a file could not be removed.
        if sys.platform != "win32":
            with contextlib.suppress(OSError):
                os.fchmod(file.fileno(), stat.S_IMODE(target.stat().st_mode))
        file.write(data)
        file.flush()
        os.fsync(file.fileno())


def retry_if_busy(operation: Callable[[], T]) -> T:
    """Open, replace or delete a file, and keep trying for a second if access is denied.

    Windows denies access to a file while it is being replaced, and will not replace or delete one
    that is open. A virus scanner, or another of our own processes, often has one for a moment.
    """
    for _ in range(_RETRIES):
        with contextlib.suppress(PermissionError):
            return operation()
        time.sleep(_SECONDS_BETWEEN_RETRIES)
    return operation()


def reason(error: OSError) -> str:
    """Why the system refused, to follow a colon. A rare error is in the system's own words."""
    # Python adds to a socket's error what it was doing, which the caller says better.
    own = (error.strerror or str(error)).partition(" (while")[0]
    return _REASONS.get(error.errno or 0) or code(own)


def stamp_of(path: Path) -> tuple[int, int, int] | None:
    """A file's time, size and inode, which change when it is written. None if it is missing."""
    with contextlib.suppress(OSError):
        if path.is_file():
            status = path.stat()
            return status.st_mtime_ns, status.st_size, status.st_ino
    return None
