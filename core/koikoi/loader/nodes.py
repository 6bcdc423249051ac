"""Values that remember where they were written."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path
from typing import Any

from koikoi.rules.cards import CardSet
from koikoi.rules.plugin_code import PluginCode

MAX_BYTES = 1024 * 1024
MAX_DEPTH = 32
MAX_NODES = 100_000


@dataclass(frozen=True, eq=False)
class Source:
    """A file, a `--set` argument, a document given as data, or a plugin's rows."""

    name: str
    text: str = ""
    is_plugin: bool = False
    is_bundled: bool = False

    @cached_property
    def lines(self) -> list[str]:
        return self.text.split("\n")


@dataclass(frozen=True, slots=True)
class Place:
    """A spot in a source. Where there is no text to point into, `context` says where."""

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
        """A part of a value that starts here, if the value stands unchanged on this line."""
        start = self.source_line.find(value, self.column - 1, self.column + len(value))
        return self if start < 0 else replace(self, column=start + offset + 1, width=width)

    def __str__(self) -> str:
        # The folder of a bundled file or a plugin is long, and tells a reader nothing.
        is_installed = self.source.is_bundled or self.source.is_plugin
        name = Path(self.source.name).name if is_installed else self.source.name
        return f"{name}:{self.line}" if self.line else name


@dataclass(frozen=True, slots=True)
class Scalar:
    """A single value as typed. What it means is up to the key that it belongs to."""

    text: str
    quoted: bool = False


class _Broken:
    """Stands for a value that has been reported, so that it causes no second complaint."""


BROKEN = _Broken()


@dataclass(frozen=True, slots=True)
class Node:
    """A value, a list of nodes or a dictionary of nodes, with the key that it came under."""

    value: Any
    place: Place
    key: str = ""
    key_place: Place | None = field(default=None)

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

    def having(self, value: Any) -> "Node":
        """The same spot with another value."""
        return Node(value, self.place, self.key, self.key_place)

    def plain(self) -> Any:
        """The value with no places in it."""
        if isinstance(self.value, dict):
            return {child.key: child.plain() for child in self.value.values()}
        if isinstance(self.value, list):
            return [item.plain() for item in self.value]
        return self.value


class TooBigError(Exception):
    """Data is past the limit on nesting or on nodes."""


def from_data(data: object, place: Place) -> Node:
    """Python data as the nodes that reading the same thing from a file would give."""
    budget = MAX_NODES

    def convert(value: object, key: str, path: str, depth: int) -> Node:
        nonlocal budget
        budget -= 1
        if budget < 0 or depth > MAX_DEPTH:
            raise TooBigError
        here = replace(place, context=f"{place.context} {path}".strip())
        if isinstance(value, Mapping):
            entries = {
                str(name): convert(item, str(name), f"{path}.{name}".lstrip("."), depth + 1)
                for name, item in value.items()
            }
            return Node(entries, here, key)
        if isinstance(value, list | tuple | CardSet):
            return Node([convert(item, "", path, depth + 1) for item in value], here, key)
        return Node(value if isinstance(value, PluginCode) else _scalar(value), here, key)

    return convert(data, "", "", 0)


def _scalar(value: object) -> Scalar:
    if value is None or isinstance(value, bool):
        return Scalar({None: "null", True: "true", False: "false"}[value])
    if isinstance(value, int):
        return Scalar(str(max(-(10**30), min(value, 10**30))))
    return Scalar(str(value), quoted=not isinstance(value, float))
