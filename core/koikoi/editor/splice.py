"""Replaces, adds or removes one value in a text, in the style of what stands around it."""

import json
from typing import Any

from koikoi.editor import comments
from koikoi.editor.outline import Entry, Outline, Span
from koikoi.loader.writer import to_flow

_LONGEST_INLINE = 60


def replaced(outline: Outline, holder: Span, entry: Entry, value: Any, label: str = "") -> str:
    """The text with another value in an entry.

    The old entry stays as a comment if it had comments inside, or if a `label` is given for it.
    """
    old, text = entry.value, outline.text
    marker = outline.punctuation(":", entry.key.end, old.start) if entry.key else entry.start
    start, end = old.start, old.end
    stays_inline = old.kind in ("mapping", "list") and old.entries and not old.is_block
    if not holder.is_block:
        new = _flow(outline, value)
        if entry.key and old.start == old.end:  # `{a}` or `{a: }`
            start, new = entry.key.end, f": {new}"
    elif stays_inline or not entry.key or _fits_inline(value, holder is outline.root):
        assert marker is not None
        new = to_flow(value)
        if old.is_block or old.start == old.end:
            start, new = marker + 1, f" {new}"
    else:
        assert marker is not None
        margin = " " * (outline.column(entry.start) + outline.indent)
        lines = "".join(f"\n{margin}{line}" for line in _block(value, outline.indent))
        start, end = marker + 1, outline.line_end(old.end)
        new = ("" if old.is_block else text[old.end : end]) + lines
    # A comment on a block's last line is about what is on that line.
    last = outline.line_end(old.end) if old.is_block else old.end
    if "#" in outline.bare[start:last]:
        label = label or comments.REMOVED
    kept = comments.commented_out(outline, entry.start, last, label) if label else ""
    return _spliced(outline, start, max(end, last), new, kept)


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
        return _inserted(outline, holder.entries[step], margin.join(lines))
    last = holder.entries[-1]
    if is_top and len(lines) == 1:  # settings read best together, above the tables
        short = [e for e in holder.entries if outline.line_end(e.start) >= e.value.end]
        last = (short or holder.entries)[-1]
    at = comments.end_with_comments(outline, last)
    return text[:at] + margin + margin.join(lines) + text[at:]


def removed(outline: Outline, holder: Span, entry: Entry) -> str:
    """The text without an entry. One that a comment is about stays, as a comment itself."""
    start, end = entry.start, entry.value.end
    if not holder.is_block:
        start, end = _with_comma(outline, holder, entry)
    rest = outline.bare[end : outline.line_end(end)]
    ends_line = rest.strip()[:1] in ("", "#")
    is_commented = comments.is_commented(outline, entry) or "#" in outline.bare[start:end]
    if ends_line and outline.starts_line(start):
        first, last = outline.line_start(start), outline.line_end(end)
        kept = comments.commented_out(outline, start, last, comments.REMOVED) * is_commented
        # The line break before the entry goes with it, unless the text starts there.
        return (f"\n{outline.text}"[:first] + kept + outline.text[last:])[1:]
    # The entry shares its line, which keeps its comment. An entry that would be added again in
    # the same place, or a mere item of a list, need not be remembered.
    is_missed = is_commented and entry.key is not None and entry is not holder.entries[-1]
    kept = ""
    if is_missed or "#" in outline.bare[start:end]:
        kept = comments.commented_out(outline, entry.start, end, comments.REMOVED).rstrip(",")
    if holder.is_block:  # the first key of a list's item leaves its hyphen behind
        start = len(outline.text[:start].rstrip(" "))
    elif not ends_line and start == entry.start:
        end += len(rest) - len(rest.lstrip(" "))
    return _spliced(outline, start, end, "", kept)


def _inserted(outline: Outline, before: Entry, written: str) -> str:
    """The text with new lines above an entry, and above its comments too."""
    text, margin = outline.text, " " * outline.column(before.start)
    if not outline.starts_line(before.start):
        return f"{text[: before.start]}{written}\n{margin}{text[before.start :]}"
    at = outline.line_start(comments.start_with_comments(outline, before.start))
    return f"{text[:at]}{margin}{written}\n{text[at:]}"


def _added_in_brackets(outline: Outline, holder: Span, step: str | int, value: Any) -> str:
    text, written = outline.text, _flow(outline, value)
    if isinstance(step, str):
        written = f"{_flow(outline, step)}: {written}"
    if not holder.entries:
        return text[: holder.end - 1] + written + text[holder.end - 1 :]
    is_last = isinstance(step, str) or step >= len(holder.entries)
    beside = holder.entries[-1 if is_last else int(step)]
    gap = f"\n{text[outline.line_start(beside.start) : beside.start]}"
    if not is_last and outline.starts_line(beside.start):
        return _inserted(outline, beside, f"{written},")
    if not is_last:
        return f"{text[: beside.start]}{written}, {text[beside.start :]}"
    end = beside.value.end
    rest = outline.line_end(end)
    if not outline.starts_line(beside.start) or rest >= holder.end:
        return f"{text[:end]}, {written}{text[end:]}"
    comma = outline.punctuation(",", end, holder.end)
    if comma is None:
        return f"{text[:end]},{text[end:rest]}{gap}{written}{text[rest:]}"
    rest = min(outline.line_end(comma), holder.end - 1)
    return f"{text[:rest]}{gap}{written},{text[rest:]}"


def _with_comma(outline: Outline, holder: Span, entry: Entry) -> tuple[int, int]:
    """Where an entry in brackets starts and ends, with the comma that must go when it does."""
    place = next(n for n, other in enumerate(holder.entries) if other is entry)
    start, end = entry.start, entry.value.end
    limit = holder.end if entry is holder.entries[-1] else holder.entries[place + 1].start
    if (comma := outline.punctuation(",", end, limit)) is not None:
        return start, comma + 1
    # YAML allows a comma at the end, so there the line above need not change.
    if place and (outline.is_json or not outline.starts_line(start)):
        before = outline.punctuation(",", holder.entries[place - 1].value.end, start)
        assert before is not None
        return before, end
    return start, end


def _spliced(outline: Outline, start: int, end: int, new: str, comment_lines: str) -> str:
    """The comment lines go below the line that is changed, and never inside a value."""
    text, line_end = outline.text, f"{outline.bare}\n".index("\n", end)
    return text[:start] + new + text[end:line_end] + comment_lines + text[line_end:]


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
