"""Turns an edited text back into bytes, in the way that its file was written."""

import json
import re
from collections import Counter
from difflib import SequenceMatcher

_LINE = re.compile(r"([^\r\n]*)(\r\n|\r|\n|\Z)")


def encoded_like(original: bytes, text: str) -> bytes:
    """`text` with the encoding, byte order mark and line endings of a file that `decode` reads."""
    encoding: str = json.detect_encoding(original)
    if encoding in ("utf-16", "utf-32"):  # these would write this machine's byte order
        encoding += "-le" if original.startswith(b"\xff") else "-be"
    before = original.decode(encoding.removesuffix("-sig"))
    body = before.lstrip("\ufeff")
    marks = before[: len(before) - len(body)]
    return (marks + _with_endings(body, text)).encode(encoding.removesuffix("-sig"))


def _with_endings(before: str, text: str) -> str:
    old = [(line, ending) for line, ending in _LINE.findall(before) if ending]
    counts = Counter(ending for _, ending in old)
    usual = max(counts, key=counts.__getitem__, default="\n")
    *lines, last = text.split("\n")
    endings = [usual] * len(lines)
    if len(counts) > 1:
        matcher = SequenceMatcher(None, [line for line, _ in old], lines)
        for _, old_start, old_end, start, end in matcher.get_opcodes():
            # A line that was changed keeps its ending too.
            size = min(old_end - old_start, end - start)
            endings[start : start + size] = [one for _, one in old[old_start : old_start + size]]
    return "".join(line + ending for line, ending in zip(lines, endings, strict=True)) + last
