"""Writing files so that nothing is lost."""

import contextlib
import errno
import os
import stat
import sys
import zlib
from functools import lru_cache
from pathlib import Path
from typing import BinaryIO


def write_atomically(path: Path, text: str | bytes, *, is_new: bool = False) -> None:
    """Write a file whole, or raise OSError and leave things as they were.

    With `is_new`, a file that is there already raises FileExistsError.
    """
    data = text if isinstance(text, bytes) else text.encode("utf-8", "backslashreplace")
    if not is_new and path.exists() and not path.is_file():
        path.write_bytes(data)  # a device or a pipe must be written to, never replaced
        return
    target = Path(os.path.realpath(path))  # a link stays a link
    draft = target.with_name(f"{_claim_drafts(target)}{os.urandom(6).hex()}.tmp")
    try:
        _write_draft(draft, data, target)
        if is_new:
            with contextlib.suppress(OSError):  # not every file system has links
                os.link(draft, target)
                return
            if target.exists():
                raise FileExistsError(errno.EEXIST, os.strerror(errno.EEXIST))
        draft.replace(target)
    finally:
        with contextlib.suppress(OSError):
            draft.unlink()


@lru_cache
def _claim_drafts(target: Path) -> str:
    """How the names of a file's drafts start. Any that a killed process left are removed, once."""
    start = f".koikoi-{zlib.crc32(os.fsencode(target.name)):08x}-"
    with contextlib.suppress(OSError):
        for stale in target.parent.glob(f"{start}*.tmp"):
            stale.unlink()
    return start


def _write_draft(draft: Path, data: bytes, target: Path) -> None:
    if sys.platform == "linux":
        # A file with no name yet goes with its process. Not every file system has them.
        with contextlib.suppress(OSError):
            number = os.open(draft.parent, os.O_TMPFILE | os.O_WRONLY, 0o666)
            with os.fdopen(number, "wb") as unnamed:
                _fill(unnamed, data, target)
                # Python follows the link in /proc only if it is given a descriptor too.
                os.link(f"/proc/self/fd/{number}", draft, src_dir_fd=number)
            return
    with draft.open("xb") as file:
        _fill(file, data, target)


def _fill(file: BinaryIO, data: bytes, target: Path) -> None:
    # On Windows the mode is only "read-only", and such a draft could not be removed.
    if sys.platform != "win32":
        with contextlib.suppress(OSError):
            os.fchmod(file.fileno(), stat.S_IMODE(target.stat().st_mode))
    file.write(data)
    file.flush()
    os.fsync(file.fileno())


def reason(error: OSError) -> str:
    """The system's words for a failure, to follow a colon."""
    words = error.strerror or str(error)
    return words[:1].lower() + words[1:]


def stamp_of(path: Path) -> tuple[int, int, int] | None:
    """Something that changes when a file is written. None if there is no such file."""
    with contextlib.suppress(OSError):
        if path.is_file():
            status = path.stat()
            return status.st_mtime_ns, status.st_size, status.st_ino
    return None
