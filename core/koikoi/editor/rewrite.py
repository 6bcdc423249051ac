"""Edits a YAML text so that it holds a new document, with the fewest changes."""

import json
from collections.abc import Iterator
from difflib import SequenceMatcher
from typing import Any, Literal

from koikoi.editor import comments, splice
from koikoi.editor.outline import Entry, Outline, Span
from koikoi.loader.writer import to_flow
from koikoi.util.errors import KoikoiError
from koikoi.util.messages import code, msg

# The keys, and the places in lists, that lead to a value
Route = tuple[str | int, ...]
_Step = tuple[Literal["put", "insert", "remove"], Route]


class EditError(KoikoiError):
    """A change cannot be made. The text stays as it was."""


def rewritten(text: str, old: dict[str, Any], new: dict[str, Any]) -> str:
    """`text`, which says `old`, made to say `new`. Raises EditError."""
    for action, route in _steps(old, new, ()):
        outline = Outline(text)
        holder, depth = _deepest_holder(outline, route)
        step, is_there = route[depth], depth == len(route) - 1
        entry = holder.find(step) if holder and not (is_there and action == "insert") else None
        if entry:
            _refuse_if_shared(outline, *entry.value.walk())
        if is_there and action == "remove":
            if not (holder and entry):
                raise EditError(
                    msg("{key} comes from a << line. Change it in the text.", key=code(step))
                )
            text = splice.removed(outline, holder, entry)
            continue
        # If the route ends early, at an alias or a list with no brackets, rewrite that whole value.
        value = value_at(new, route[: depth + 1])
        if holder and entry:
            text = splice.replaced(outline, holder, entry, value)
        else:
            text = splice.added(outline, holder, step, value)
        if not is_there:
            return rewritten(text, with_value(old, route[: depth + 1], value), new)
    return text


def switched_off(text: str, route: Route) -> str:
    """`text` with `off` for a mapping, which stays as a comment so that it can be brought back."""
    outline = Outline(text)
    holder, entry = _entry_at(outline, route)
    if not (holder and entry) or outline.is_json:
        return text
    _refuse_if_shared(outline, *entry.value.walk())
    return splice.replaced(outline, holder, entry, False, comments.SWITCHED_OFF)


def switched_on(text: str, route: Route) -> list[str]:
    """The texts that might undo `switched_off`. The caller must check that they still read."""
    outline = Outline(text)
    _, entry = _entry_at(outline, route)
    return comments.restored(outline, entry) if entry else []


def with_key(text: str, route: Route, key: str) -> str:
    """`text` with another key for the entry at a route."""
    outline = Outline(text)
    _, entry = _entry_at(outline, route)
    if not (entry and entry.key):
        return text
    written = json.dumps(key, ensure_ascii=False) if outline.is_json else to_flow(key)
    return text[: entry.key.start] + written + text[entry.key.end :]


def has_comment(text: str, route: Route) -> bool:
    outline = Outline(text)
    _, entry = _entry_at(outline, route)
    return entry is not None and comments.is_commented(outline, entry)


def value_at(document: Any, route: Route) -> Any:
    """What lies at the end of a route, or None."""
    for step in route:
        if isinstance(document, list) and isinstance(step, int) and step < len(document):
            document = document[step]
        elif isinstance(document, dict):
            document = document.get(step)
        else:
            return None
    return document


def with_value(document: Any, route: Route, value: Any) -> Any:
    """A copy with another value at the end of a route. None takes the value out."""
    if not route:
        return value
    step, inner = route[0], with_value(value_at(document, route[:1]), route[1:], value)
    if isinstance(step, int):
        items = document if isinstance(document, list) else []
        return [*items[:step], *([] if inner is None else [inner]), *items[step + 1 :]]
    entries = {**(document if isinstance(document, dict) else {}), step: inner}
    return {key: part for key, part in entries.items() if part is not None}


def _steps(old: Any, new: Any, route: Route) -> Iterator[_Step]:
    """The edits from `old` to `new`. Additions come first, since an empty block is not valid."""
    if repr(old) == repr(new):  # `==` takes `on` for 1
        return
    if isinstance(old, dict) and isinstance(new, dict) and ((old and new) or not route):
        for key in new:
            yield from _steps(old.get(key), new[key], (*route, key))
        yield from (("remove", (*route, key)) for key in old if key not in new)
    elif isinstance(old, list) and isinstance(new, list) and old and new:
        matcher = SequenceMatcher(None, [*map(repr, old)], [*map(repr, new)], autojunk=False)
        # Earlier items have been edited by then, so indexes are those of the new list.
        for _, old_start, old_end, start, end in matcher.get_opcodes():
            paired = min(old_end - old_start, end - start)
            for n in range(paired):
                yield from _steps(old[old_start + n], new[start + n], (*route, start + n))
            yield from (("insert", (*route, n)) for n in range(start + paired, end))
            yield from (("remove", (*route, end)) for _ in range(old_start + paired, old_end))
    else:
        yield "put", route


def _deepest_holder(outline: Outline, route: Route) -> tuple[Span | None, int]:
    """The last mapping or list on a route that is written out, and how many steps lead to it."""
    holder, depth = outline.root, 0
    while holder and depth < len(route) - 1 and (entry := holder.find(route[depth])):
        if entry.value.kind != ("list" if isinstance(route[depth + 1], int) else "mapping"):
            break
        holder, depth = entry.value, depth + 1
        _refuse_if_shared(outline, holder)
    return holder, depth


def _entry_at(outline: Outline, route: Route) -> tuple[Span | None, Entry | None]:
    holder, depth = _deepest_holder(outline, route)
    return holder, holder.find(route[-1]) if holder and depth == len(route) - 1 else None


def _refuse_if_shared(outline: Outline, *spans: Span) -> None:
    assert outline.root is not None
    for span in spans:
        uses = (one for one in outline.root.walk() if one.kind == "alias")
        if span.anchor and any(use.text == span.anchor for use in uses):
            line = outline.text.count("\n", 0, span.start) + 1
            raise EditError(
                msg(
                    "Line {line} marks this as &{name}, and *{name} uses it again, so "
                    "another rule would change too. Change it in the text.",
                    line=line,
                    name=code(span.anchor),
                )
            )
