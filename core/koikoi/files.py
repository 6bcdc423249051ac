"""Reading text as people save it, and writing files so that nothing is lost."""

import codecs
import contextlib
import errno
import os
import re
import stat
import sys
import zlib
from functools import lru_cache
from pathlib import Path
from typing import BinaryIO

_BYTE_ORDER_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
SAVE_AS_UTF8 = "Save it again as UTF-8: most editors offer that under Save As, Encoding."


class EncodingError(Exception):
    """A file's bytes are not text in an encoding that can be read without guessing."""

    def __init__(self, message: str, line: int = 1, column: int = 1) -> None:
        super().__init__(message)
        self.line = line
        self.column = column


def read_start(path: Path, limit: int) -> bytes:
    """A file's bytes, stopping one past `limit` so that a huge file is never held."""
    with path.open("rb") as file:
        return file.read(limit + 1)


def decode(data: bytes) -> str:
    """The text of a UTF-8 file, or of one with a byte order mark. Lines end in `\\n`."""
    encoding = next((name for mark, name in _BYTE_ORDER_MARKS if data.startswith(mark)), "utf-8")
    if encoding == "utf-8" and b"\0" in data[:4]:
        raise EncodingError("this file's encoding looks like UTF-16 without a byte order mark")
    try:
        text = data.decode(encoding)
    except UnicodeDecodeError as error:
        before = data[: error.start].decode(encoding, "replace").split("\n")
        guess = _guess_encoding(data) if encoding == "utf-8" else f"damaged {encoding.upper()}"
        message = f"this file's encoding is not UTF-8: it looks like {guess}"
        raise EncodingError(message, len(before), len(before[-1]) + 1) from None
    return text.lstrip("\ufeff").replace("\r\n", "\n").replace("\r", "\n")


def _guess_encoding(data: bytes) -> str:
    if b"\0" in data:
        return "a document or picture, not plain text"
    with contextlib.suppress(UnicodeDecodeError):
        # Western accents can pass for lone kanji, but hardly ever for two in a row.
        if re.search("[\u3040-\u30ff\u4e00-\u9fff]{2}", data.decode("cp932")):
            return "Shift_JIS"
    return "Windows-1252 (ANSI), or another legacy encoding such as Shift_JIS"


def write_atomically(path: Path, text: str, *, is_new: bool = False) -> None:
    """Write a file whole, or raise OSError and leave things as they were.

    With `is_new`, a file that is there already raises FileExistsError.
    """
    data = text.encode("utf-8", "backslashreplace")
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
