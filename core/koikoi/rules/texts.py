"""The names and descriptions in a variant, made ready for readers of any language.

An author gives plain text, or a mapping by language. The bundled files are in plain English, and
the catalogues translate a text that stands unchanged at its own key. A saved game holds a copy of
its rules, so it is translated too, whichever release saved it.
"""

from collections.abc import Iterator, Mapping
from typing import Any

from koikoi.util.messages import catalogued, translated

_TOP_KEYS = ("description", "source", "game", "call")
_TABLES = ("yaku", "modifiers", "deal_checks")
_ROW_KEYS = ("name", "description")


def with_texts(rules: Mapping[str, Any]) -> dict[str, Any]:
    """A copy of some rules, whole or not, in which each text knows its other languages."""
    ready = dict(rules) | {key: _text(rules[key], key) for key in _TOP_KEYS if rules.get(key)}
    if rules.get("name"):
        # A user's file may have a bundled one's name by chance, but not its description too.
        ready["name"] = _text(rules["name"], f"name of: {ready.get('description', '')}")
    if rules.get("notes"):
        ready["notes"] = [_text(note, "notes") for note in rules["notes"]]
    if described := rules.get("descriptions"):
        ready["descriptions"] = {key: _text(words, key) for key, words in described.items()}
    for table in filter(rules.get, _TABLES):
        ready[table] = {
            row_id: _row(row, f"{table}.{row_id}") if isinstance(row, Mapping) else row
            for row_id, row in rules[table].items()
        }
    return ready


def _row(row: Mapping[str, Any], place: str) -> dict[str, Any]:
    return dict(row) | {key: _text(row[key], f"{place}.{key}") for key in _ROW_KEYS if row.get(key)}


def _text(written: str | Mapping[str, str], context: str) -> str:
    return catalogued(translated(written), context)


def texts_in(value: object) -> Iterator[tuple[str, str]]:
    """The context and the English of each text in what `with_texts` gave, for the catalogues."""
    if context := getattr(value, "context", ""):
        yield context, str(value)
    elif isinstance(value, dict | list):
        for item in value.values() if isinstance(value, dict) else value:
            yield from texts_in(item)
