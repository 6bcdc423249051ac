"""The things that a key can name, as choices."""

import ast
from collections.abc import Sequence
from functools import cache, lru_cache
from importlib.util import find_spec
from pathlib import Path

from koikoi.editor.controls.labels import label_of, spaced
from koikoi.editor.controls.parts import Choice
from koikoi.editor.draft import Draft
from koikoi.editor.rewrite import Route
from koikoi.editor.translations import text_at
from koikoi.hooks.discovery import Found
from koikoi.loader.layers.sources import Origin, bundled
from koikoi.loader.listing import listed, plugin_variants
from koikoi.rules.cards import EVERY_CARD, FLOWERS
from koikoi.rules.plugin_code import FAILURES, summary_in
from koikoi.rules.sets import ROUND_MONTH
from koikoi.util.messages import code, tagged


def named(kind: str, draft: Draft, files: Sequence[str]) -> list[Choice]:
    """The choices for one value of `x-names`. `files` are the variants beside the draft."""
    match kind:
        case "variants" | "mods":
            supplied = plugin_variants(draft.catalogue)
            return [
                *_bundled("mods" if kind == "mods" else ""),
                *(Choice(one.id, one.name, one.description) for one in supplied),
                *(Choice(file, file) for file in files),
            ]
        case "yaku":
            slots = draft.values.at(("yaku",))
            return [Choice(slot, row_title(draft, ("yaku", slot))) for slot in slots]
        case "cards":
            return [Choice(card.id, label_of(card.id)) for card in EVERY_CARD]
        case "sets":
            sets = (*draft.values.sets.tags, *FLOWERS, ROUND_MONTH, "any")
            return [Choice(name, label_of(name)) for name in sets]
    raise ValueError(f"the schema has an unknown x-names: {kind}")


def row_title(draft: Draft, route: Route) -> str:
    name = text_at(draft.values, (*route, "name"))
    return name if name and isinstance(name, str) else code(spaced(str(route[1])))


def plugin_summary(found: Found) -> str:
    """The start of a plugin's docstring. A plugin that is off is read, and never run."""
    try:
        spec = find_spec(found.entry_point.module) if found.entry_point else None
        file = found.file or Path((spec and spec.origin) or "")
        return _first_paragraph(file.read_bytes())
    except FAILURES:  # finding a module imports the packages above it
        return ""  # switching it on reports the fault


@lru_cache
def _first_paragraph(code: bytes) -> str:
    return summary_in(ast.get_docstring(ast.parse(code)) or "")


@cache
def _bundled(folder: str) -> tuple[Choice, ...]:
    choices = []
    for name, path in bundled(folder).items():
        own = listed(name, Origin(str(path), path))
        label = tagged(own.name, english=spaced(name)) if folder else own.name
        choices.append(Choice(name, label, own.description))
    return tuple(choices)
