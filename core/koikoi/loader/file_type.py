"""Tells a variant, a record and a report apart by their keys, even if the file is damaged."""

import contextlib
import json
import re
from functools import cached_property
from pathlib import Path

from koikoi.loader.nodes import MAX_BYTES
from koikoi.loader.schema.validation import published
from koikoi.util.decoding import read_start
from koikoi.util.text import fold

# Matches a key at the start of a line of YAML, or any key in JSON that does not parse.
_KEY = re.compile(r'(?:^|"(?=[\w-]+"))([\w-]+)"?\s*:', re.MULTILINE)
# The keys that identify the JSON output of `validate`, `simulate`, `score` and `show --origins`
_REPORT_KEYS = (
    {"ok", "diagnostics"},
    {"seed", "results"},
    {"points", "score", "multiplied"},
    {"variant", "origins"},
)


def is_report(keys: set[str]) -> bool:
    """Whether these are the keys of a command's JSON output."""
    return any(telling <= keys for telling in _REPORT_KEYS)


def is_saved_play(keys: set[str]) -> bool:
    """Whether these are the keys of a record or a scorebook."""
    return "variant" in keys and not keys.isdisjoint(("deals", "matches"))


class FilePreview:
    """The start of a file, and its top keys. A file that cannot be read has neither."""

    def __init__(self, path: Path) -> None:
        start = b""
        with contextlib.suppress(OSError):
            start = read_start(path, MAX_BYTES)
        # Keys are ASCII, so this finds them in any encoding.
        self.text = start.replace(b"\0", b"").decode("utf-8-sig", "ignore")
        try:
            self.keys, self.is_json = set(json.loads(self.text).keys()), True
        except (ValueError, AttributeError, RecursionError):
            self.keys, self.is_json = set(_KEY.findall(self.text)), False

    @property
    def is_schema(self) -> bool:
        return self.is_json and not self.keys.isdisjoint(("properties", "definitions"))

    @cached_property
    def rule_keys(self) -> set[str]:
        """Those of its keys that a variant may have."""
        known = set(map(fold, published("variant").root["properties"]))
        return {key for key in self.keys if fold(key) in known}
