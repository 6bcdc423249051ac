"""Reads a file's bytes up to a limit, and decodes them as Unicode text."""

import json
from pathlib import Path

from koikoi.util.errors import KoikoiError
from koikoi.util.files import retry_if_busy
from koikoi.util.messages import msg

NOT_UNICODE = msg(
    "this file's encoding is not UTF-8 (older ones include Shift_JIS and Windows-1252)"
)
SAVE_AS_UTF8 = msg("Save it again as UTF-8: most editors offer that under Save As, Encoding.")


class EncodingError(KoikoiError):
    """A file is not valid Unicode. `line` and `column` locate the first bad byte."""

    def __init__(self, line: int, column: int) -> None:
        super().__init__(NOT_UNICODE)
        self.line = line
        self.column = column


def read_start(path: Path, limit: int) -> bytes:
    """Read at most `limit` + 1 bytes, so the caller can detect a huge file without loading it."""
    with retry_if_busy(lambda: path.open("rb")) as file:
        return file.read(limit + 1)


def decode(data: bytes) -> str:
    """The text of a file in UTF-8, UTF-16 or UTF-32. Lines end in `\\n`."""
    try:
        text = data.decode(json.detect_encoding(data))
    except UnicodeDecodeError as error:
        before = error.object[: error.start].decode(error.encoding, "replace").split("\n")
        raise EncodingError(len(before), len(before[-1]) + 1) from None
    return text.lstrip("\ufeff").replace("\r\n", "\n").replace("\r", "\n")
