"""The things that a key can name, as choices."""

import ast
from collections.abc import Mapping, Sequence
from functools import cache, lru_cache
from importlib.util import find_spec
from pathlib import Path

from koikoi.editor.controls.parts import Choice
from koikoi.editor.controls.values import label_of
from koikoi.editor.draft import Draft
from koikoi.hooks.discovery import Found
from koikoi.loader.layers.sources import bundled, own_lines
from koikoi.rules.cards import EVERY_CARD, FLOWERS
from koikoi.rules.sets import ROUND_MONTH


def named(kind: str, draft: Draft, files: Sequence[str]) -> list[Choice]:
    """The choices for one value of `x-names`. `files` are the variants beside the draft."""
    own_files = [Choice(file, file) for file in files]
    match kind:
        case "variants":
            return [*_bundled(""), *own_files]
        case "mods":
            return [*_bundled("mods"), *own_files]
        case "yaku":
            rows = draft.values.at(("yaku",))
            return [Choice(slot, row_title(slot, row)) for slot, row in rows.items()]
        case "cards":
            return [Choice(card.id, label_of(card.id)) for card in EVERY_CARD]
        case "sets":
            sets = (*draft.values.sets.tags, *FLOWERS, ROUND_MONTH, "any")
            return [Choice(name, label_of(name)) for name in sets]
    raise ValueError(f"the schema has an unknown x-names: {kind}")


def row_title(slot: str, row: Mapping[str, object]) -> str:
    return str(row["name"] or label_of(slot))


def plugin_summary(found: Found) -> str:
    """The start of a plugin's docstring. A plugin that is off is read, and never run."""
    try:
        spec = find_spec(found.entry_point.module) if found.entry_point else None
        file = found.file or Path((spec and spec.origin) or "")
        return _first_paragraph(file.read_bytes())
    except (ImportError, OSError, SyntaxError, ValueError):
        return ""  # switching it on reports the fault


@lru_cache
def _first_paragraph(code: bytes) -> str:
    words = ast.get_docstring(ast.parse(code)) or ""
    return " ".join(words.split("\n\n")[0].split())


@cache
def _bundled(folder: str) -> tuple[Choice, ...]:
    choices = []
    for name, path in bundled(folder).items():
        about = own_lines(path)["description"].plain()
        choices.append(Choice(name, label_of(name) if folder else name, about))
    return tuple(choices)
