"""Replaces, adds or removes one value in a text, in the style of what stands around it."""

import json
import re
from typing import Any

from koikoi.config.editing.outline import Entry, Outline, Span
from koikoi.config.text.writing import to_flow

_LONGEST_INLINE = 60


def replaced(outline: Outline, holder: Span, entry: Entry, value: Any) -> str:
    """The text with another value in an entry."""
    old = entry.value
    marker = outline.punctuation(":", entry.key.end, old.start) if entry.key else entry.start
    if not holder.is_block:
        written = _flow(outline, value)
        if entry.key and old.start == old.end:  # `{a}` or `{a: }`
            return _spliced(outline, entry.key.end, old.end, f": {written}")
        return _spliced(outline, old.start, old.end, written)
    assert marker is not None
    stays_inline = old.kind in ("mapping", "list") and old.entries and not old.is_block
    if stays_inline or not entry.key or _fits_inline(value, holder is outline.root):
        if old.is_block or old.start == old.end:
            return _spliced(outline, marker + 1, old.end, f" {to_flow(value)}")
        return _spliced(outline, old.start, old.end, to_flow(value))
    margin = " " * (outline.column(entry.start) + outline.indent)
    lines = "".join(f"\n{margin}{line}" for line in _block(value, outline.indent))
    rest = outline.line_end(old.end)
    return _spliced(outline, marker + 1, rest, outline.text[old.end : rest] + lines, old.end)


def added(outline: Outline, holder: Span | None, step: str | int, value: Any) -> str:
    """The text with a new key, or a new item at a place in a list."""
    if holder and not holder.is_block:
        return _added_in_brackets(outline, holder, step, value)
    text, is_top = outline.text, holder is outline.root
    lines = _entry_lines(step, value, outline.indent, is_top)
    if holder is None:
        return "".join(
            f"{line}\n" for line in [*([text.removesuffix("\n")] if text else []), *lines]
        )
    column = outline.column(holder.entries[0].start)
    margin = f"\n{' ' * column}"
    if isinstance(step, int) and step < len(holder.entries):
        at = holder.entries[step].start
        return text[:at] + margin.join(lines) + margin + text[at:]
    last = holder.entries[-1]
    if is_top and len(lines) == 1:  # settings read best together, above the tables
        short = [e for e in holder.entries if outline.line_end(e.start) >= e.value.end]
        last = (short or holder.entries)[-1]
    # A comment that is indented further belongs to what is above it.
    below = re.compile(rf".*(?:\n {{{column + 1},}}#.*)*").match(text, last.value.end)
    assert below is not None
    return text[: below.end()] + margin + margin.join(lines) + text[below.end() :]


def removed(outline: Outline, holder: Span, entry: Entry) -> str:
    """The text without an entry. Its comments stay."""
    if not holder.is_block:
        return _removed_from_brackets(outline, holder, entry)
    if outline.starts_line(entry.start):
        return _without_lines(outline, entry.start, entry.value.end)
    # The first key of a list's item leaves its hyphen behind, and the next line as it was.
    before = len(outline.text[: entry.start].rstrip(" "))
    return _spliced(outline, before, entry.value.end, "")


def _added_in_brackets(outline: Outline, holder: Span, step: str | int, value: Any) -> str:
    text, written = outline.text, _flow(outline, value)
    if isinstance(step, str):
        written = f"{_flow(outline, step)}: {written}"
    if not holder.entries:
        return text[: holder.end - 1] + written + text[holder.end - 1 :]
    is_last = isinstance(step, str) or step >= len(holder.entries)
    beside = holder.entries[-1 if is_last else int(step)]
    gap = f"\n{text[outline.line_start(beside.start) : beside.start]}"
    if not is_last:
        gap = gap if outline.starts_line(beside.start) else " "
        return f"{text[: beside.start]}{written},{gap}{text[beside.start :]}"
    end = beside.value.end
    rest = outline.line_end(end)
    if not outline.starts_line(beside.start) or rest >= holder.end:
        return f"{text[:end]}, {written}{text[end:]}"
    comma = outline.punctuation(",", end, holder.end)
    if comma is None:
        return f"{text[:end]},{text[end:rest]}{gap}{written}{text[rest:]}"
    rest = min(outline.line_end(comma), holder.end - 1)
    return f"{text[:rest]}{gap}{written},{text[rest:]}"


def _removed_from_brackets(outline: Outline, holder: Span, entry: Entry) -> str:
    place = next(n for n, other in enumerate(holder.entries) if other is entry)
    is_last = place == len(holder.entries) - 1
    start, end = entry.start, entry.value.end
    limit = holder.end if is_last else holder.entries[place + 1].start
    comma = outline.punctuation(",", end, limit)
    if comma is not None:
        end = comma + 1
    elif place and (outline.is_json or not outline.starts_line(start)):
        # YAML allows a comma at the end, so there the line above need not change.
        before = outline.punctuation(",", holder.entries[place - 1].value.end, start)
        assert before is not None
        return _spliced(outline, before, end, "")
    rest = outline.text[end : outline.line_end(end)]
    if rest.strip()[:1] not in ("", "#"):
        return _spliced(outline, start, end + len(rest) - len(rest.lstrip(" ")), "")
    if outline.starts_line(start):
        return _without_lines(outline, start, end)
    return _spliced(outline, start, end, "")


def _without_lines(outline: Outline, start: int, end: int) -> str:
    text, first, last = outline.text, outline.line_start(start), outline.line_end(end)
    kept = _comment_lines(outline, first, last, outline.column(start))
    if last == len(text):  # a text with no final line break stays so
        return (text[:first] + kept).removesuffix("\n")
    return text[:first] + kept + text[last + 1 :]


def _spliced(outline: Outline, start: int, end: int, new: str, spared: int | None = None) -> str:
    """Comments among what is replaced, up to `spared`, move to just above it."""
    text, first = outline.text, outline.line_start(start)
    margin = len(text[first:start]) - len(text[first:start].lstrip(" "))
    kept = _comment_lines(outline, start, end if spared is None else spared, margin)
    return text[:first] + kept + text[first:start] + new + text[end:]


def _comment_lines(outline: Outline, start: int, end: int, column: int) -> str:
    return "".join(
        f"{outline.text[outline.line_start(found.start()) : found.end()]}\n"
        if outline.starts_line(found.start())
        else f"{' ' * column}{found[0]}\n"
        for found in outline.remarks(start, end)
    )


def _flow(outline: Outline, value: Any) -> str:
    return json.dumps(value, ensure_ascii=False) if outline.is_json else to_flow(value)


def _fits_inline(value: Any, is_top: bool) -> bool:
    if not (value and isinstance(value, dict | list)):
        return True
    if isinstance(value, dict):
        if is_top or any(isinstance(inner, dict | list) for inner in value.values()):
            return False
    elif is_top and any(isinstance(item, dict) for item in value):
        return False
    is_names = isinstance(value, list) and all(" " not in str(item) for item in value)
    return is_names or len(to_flow(value)) <= _LONGEST_INLINE


def _entry_lines(step: str | int, value: Any, indent: int, is_top: bool = False) -> list[str]:
    head = f"{to_flow(step)}:" if isinstance(step, str) else "-"
    if _fits_inline(value, is_top):
        return [f"{head} {to_flow(value)}"]
    lines = _block(value, indent)
    if isinstance(step, int):
        return [f"- {lines[0]}", *(f"  {line}" for line in lines[1:])]
    return [head, *(" " * indent + line for line in lines)]


def _block(value: dict[str, Any] | list[Any], indent: int) -> list[str]:
    entries = value.items() if isinstance(value, dict) else enumerate(value)
    return [line for step, inner in entries for line in _entry_lines(step, inner, indent)]
