"""Where each value of a YAML text starts and ends."""

import json
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal

import yaml

from koikoi.loader.nodes import Source
from koikoi.loader.report import Report
from koikoi.loader.text.parser import Loader
from koikoi.loader.text.syntax_hints import replace_stray_characters
from koikoi.util.text import fold

_COMMENT = re.compile(r"#.*")
_BLOCK_HEADER = re.compile(r"[|>].*\n")


@dataclass
class Span:
    """One value. `block` is the indented style, as against brackets or a single value."""

    kind: Literal["scalar", "alias", "mapping", "list"]
    start: int
    end: int
    anchor: str | None = None
    is_block: bool = False
    text: str = ""
    entries: list["Entry"] = field(default_factory=list)

    def walk(self) -> Iterator["Span"]:
        yield self
        for entry in self.entries:
            if entry.key:
                yield entry.key
            yield from entry.value.walk()

    def find(self, step: str | int) -> "Entry | None":
        """The entry under a key, however that is spelt, or at a place in a list."""
        if isinstance(step, int):
            return self.entries[step] if step < len(self.entries) else None
        keyed = [(entry.key.text, entry) for entry in self.entries if entry.key]
        exact = [entry for key, entry in keyed if key == step]
        return next(iter(exact or [e for key, e in keyed if fold(key) == fold(step)]), None)


@dataclass
class Entry:
    """A key with its value, or a list's item. It starts at the key, or at the item's hyphen."""

    start: int
    key: Span | None
    value: Span


class Outline:
    """A text that the reader accepts, with the span of every value. Lines end in `\\n`."""

    def __init__(self, text: str) -> None:
        self.text = text
        self.is_json = _is_json(text)
        self._line_starts = [0, *(found.end() for found in re.finditer("\n", text))]
        self._events = yaml.parse(self._parsable(), Loader=Loader)
        values = (self._span(e) for e in self._events if isinstance(e, yaml.NodeEvent))
        # A bare `---` is a document with nothing in it.
        self.root = next((span for span in values if span.kind == "mapping"), None)
        for span in self.root.walk() if self.root else ():
            if span.kind == "list" and span.is_block:
                self._find_hyphens(span)

    def route_at(self, line: int, column: int) -> list[str | int]:
        """The keys and places that lead to a spot. Lines and columns count from 1."""
        at = self._line_starts[min(line, len(self._line_starts)) - 1] + column - 1
        route: list[str | int] = []
        entries = self.root.entries if self.root and line else []
        while inside := [e for e in entries if e.start <= at <= e.value.end]:
            entry = inside[0]
            route.append(entry.key.text if entry.key else entries.index(entry))
            entries = entry.value.entries
        return route

    def line_start(self, at: int) -> int:
        return self.text.rfind("\n", 0, at) + 1

    def line_end(self, at: int) -> int:
        found = self.text.find("\n", at)
        return len(self.text) if found < 0 else found

    def column(self, at: int) -> int:
        return at - self.line_start(at)

    def margin(self, at: int) -> int:
        """How far the line with this spot is indented."""
        before = self.text[self.line_start(at) : at]
        return len(before) - len(before.lstrip(" "))

    def starts_line(self, at: int) -> bool:
        return not self.text[self.line_start(at) : at].strip()

    def punctuation(self, mark: str, start: int, end: int) -> int | None:
        """Where a comma, colon or hyphen first stands between two values."""
        found = _COMMENT.sub(lambda c: " " * len(c[0]), self.bare[start:end]).find(mark)
        return None if found < 0 else start + found

    @cached_property
    def indent(self) -> int:
        """How far this text's author indents."""
        for entry in self.root.entries if self.root else ():
            if entry.value.kind == "mapping" and entry.value.is_block:
                return self.column(entry.value.entries[0].start) - self.column(entry.start)
        return 2

    @cached_property
    def bare(self) -> str:
        """The text with its scalars blanked, so that every # in it starts a comment."""
        pieces, done = [], 0
        for span in self.root.walk() if self.root else ():
            if span.kind in ("scalar", "alias"):
                # The line that opens a block of text may have a comment.
                header = _BLOCK_HEADER.match(self.text, span.start, span.end)
                start = header.end() if header else span.start
                pieces += [self.text[done:start], "x" * (span.end - start)]
                done = span.end
        return "".join(pieces) + self.text[done:]

    def _parsable(self) -> str:
        """The text as the loader parses it, with every character at its original offset."""
        if self.is_json:
            return re.sub(r"(?<=\\u)[dD][89a-fA-F]\w\w", "FFFD", self.text.replace("\t", " "))
        return replace_stray_characters(self.text, Source(""), Report())

    def _span(self, event: yaml.Event) -> Span:
        start, end = self._offsets(event)
        if isinstance(event, yaml.AliasEvent):
            return Span("alias", start, end, text=event.anchor or "")
        if isinstance(event, yaml.ScalarEvent):
            written = self.text[start:end].rstrip(" \n")  # a block of text takes in blank lines
            text = json.loads(written) if self.is_json and event.style else event.value
            return Span("scalar", start, start + len(written), event.anchor, text=text)
        assert isinstance(event, yaml.CollectionStartEvent)
        is_mapping = isinstance(event, yaml.MappingStartEvent)
        span = Span("mapping" if is_mapping else "list", start, end, event.anchor)
        span.is_block = not event.flow_style
        while isinstance(inner := next(self._events), yaml.NodeEvent):
            first = self._span(inner)
            value = self._span(next(self._events)) if is_mapping else first
            span.entries.append(Entry(first.start, first if is_mapping else None, value))
        is_closed = not span.is_block and self.text[end - 1] in "[{"
        span.end = self._offsets(inner)[1] if is_closed else span.entries[-1].value.end
        if is_mapping and not (span.is_block or is_closed):
            span.kind = "scalar"  # `[a: 1]` has no braces to write between, so it goes as a whole
        return span

    def _offsets(self, event: yaml.Event) -> tuple[int, int]:
        start, end = (
            self._line_starts[mark.line] + mark.column
            if mark and mark.line < len(self._line_starts)
            else len(self.text)
            for mark in (event.start_mark, event.end_mark)
        )
        return start, end

    def _find_hyphens(self, span: Span) -> None:
        after = span.start + (len(span.anchor) + 1 if span.anchor else 0)
        for entry in span.entries:
            hyphen = self.punctuation("-", after, entry.value.start)
            assert hyphen is not None
            entry.start, after = hyphen, entry.value.end


def _is_json(text: str) -> bool:
    try:
        return isinstance(json.loads(text), dict)
    except (ValueError, RecursionError):
        return False
