"""The parsed form of a variant file, in which each value keeps its file, line and column."""

from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path
from typing import Any

MAX_BYTES = 1024 * 1024
MAX_DEPTH = 32
MAX_NODES = 100_000


@dataclass(frozen=True, eq=False)
class Source:
    """A file, a `--set` argument, a document given as data, or a plugin's rows."""

    name: str
    text: str = ""
    # The name of the plugin whose rows these are
    plugin: str = ""
    is_bundled: bool = False

    @property
    def is_plugin(self) -> bool:
        return bool(self.plugin)

    @cached_property
    def lines(self) -> list[str]:
        return self.text.split("\n")


@dataclass(frozen=True, slots=True)
class Place:
    """A spot in a source. Where there is no text to point into, `context` has the dotted key."""

    source: Source
    line: int = 0
    column: int = 0
    width: int = 1
    context: str = ""

    @property
    def source_line(self) -> str:
        lines = self.source.lines
        return lines[self.line - 1] if 0 < self.line <= len(lines) else ""

    def within(self, value: str, offset: int, width: int) -> "Place":
        """The place of a substring of the value that starts here, or else of the whole value."""
        start = self.source_line.find(value, self.column - 1, self.column + len(value))
        return self if start < 0 else replace(self, column=start + offset + 1, width=width)

    def __str__(self) -> str:
        # The folder of a bundled file or a plugin is long, and tells a reader nothing.
        is_installed = self.source.is_bundled or self.source.is_plugin
        name = Path(self.source.name).name if is_installed else self.source.name
        return f"{name}:{self.line}" if self.line else name


@dataclass(frozen=True, slots=True)
class Scalar:
    """A scalar exactly as it was typed. The schema of its key decides its type later."""

    text: str
    quoted: bool = False
    # Where Python gave a text that knows other languages, that text
    message: str | None = field(default=None, compare=False)


# Replaces a value whose error has been reported, so that it causes no second error.
BROKEN = object()


@dataclass(frozen=True, slots=True)
class Node:
    """A value, a list of nodes or a dictionary of nodes, with the key that it came under."""

    value: Any
    place: Place
    key: str = ""
    key_place: Place | None = None

    @property
    def at_key(self) -> Place:
        return self.key_place or self.place

    @property
    def children(self) -> dict[str, "Node"]:
        """A mapping's entries, or nothing for any other value."""
        return self.value if isinstance(self.value, dict) else {}

    @property
    def items(self) -> list["Node"]:
        """A list's items, or a single value as a list of one. `off` is an empty list."""
        if isinstance(self.value, list):
            return [item for item in self.value if item.value is not BROKEN]
        return [] if self.value is False or self.value is BROKEN else [self]

    def child(self, key: str) -> "Node":
        """A mapping's entry. A missing one reads as `off`, so it has no children and no items."""
        return self.children.get(key) or self.having(False)

    def having(self, value: Any) -> "Node":
        """A copy with another value, at the same place."""
        return Node(value, self.place, self.key, self.key_place)

    def plain(self) -> Any:
        """The value as plain Python data."""
        if isinstance(self.value, dict):
            return {child.key: child.plain() for child in self.value.values()}
        if isinstance(self.value, list):
            return [item.plain() for item in self.value]
        return self.value
