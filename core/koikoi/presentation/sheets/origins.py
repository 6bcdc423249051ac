"""Says which file and line set each of a variant's values."""

import json
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any

import yaml

from koikoi.loader.layers.merged_row import PLAIN_LABEL, TABLES, Row
from koikoi.loader.loading import Loaded
from koikoi.rules.plugin_code import PluginCode
from koikoi.util.messages import code, msg

DEFAULT = msg("default", context="where a value comes from")


@dataclass(frozen=True)
class ValueOrigin:
    key: str
    value: str
    origin: str


def origins(loaded: Loaded) -> Iterator[ValueOrigin]:
    """Each value of the built variant, in the document's order."""
    merged, document = loaded.merged, loaded.variant.to_document()
    # A document leaves out newer keys at their defaults, though a line may have set them.
    document |= {key: node.plain() for key, node in merged.settings.items() if key not in document}
    for key, value in document.items():
        if key in TABLES:
            for row in merged.tables[key].values():
                yield from _row_origins(f"{key}.{row.id}", row)
        elif key == "cards":
            for card, tags in merged.cards.items():
                for tag in tags.values():
                    yield _origin(f"cards.{card}.{tag.key}", tag.value, tag.place)
        elif key == "plugins":
            for name, options in loaded.variant.plugins.items():
                yield _origin(f"plugins.{name}", True, named := loaded.place_of(f"plugins.{name}"))
                for option, setting in options.items():
                    place = loaded.place_of(path := f"plugins.{name}.{option}")
                    yield _origin(path, setting, DEFAULT if place is named else place)
        elif key == "notes":
            yield from (_origin(key, note.plain(), note.place) for note in merged.notes.values())
        elif key in ("name", "description", "source", "requires"):
            own = [layer.root.children for layer in (*loaded.overrides[::-1], loaded.top)]
            places = (nodes[key].place for nodes in own if key in nodes)
            yield _origin(key, value, next(places, DEFAULT))
        else:
            origin = merged.settings[key].place if key in merged.settings else DEFAULT
            words = merged.descriptions[key] if key in loaded.variant.descriptions else None
            yield _origin(key, value["formula"] if words else value, origin)
            if words:
                yield _origin(f"{key}.description", words.plain(), words.place)


def _row_origins(prefix: str, row: Row) -> Iterator[ValueOrigin]:
    if row.switched_off_by:
        yield _origin(prefix, False, row.switched_off_by.place)
        return
    for key, node in row.fields.items():
        if key in ("when", "replaces"):
            for entry in row.entries(key):
                label = "" if (key, entry.key) == ("when", PLAIN_LABEL) else f".{entry.key}"
                yield _origin(f"{prefix}.{key}{label}", entry.value, entry.place)
        elif node.value is not False or key in ("alone", "prompts"):
            yield _origin(f"{prefix}.{key}", node.plain(), node.at_key)


def _origin(key: str, value: Any, place: object) -> ValueOrigin:
    return ValueOrigin(key, _as_written(value), DEFAULT if place is DEFAULT else code(place))


def _as_written(value: Any) -> str:
    if isinstance(value, PluginCode):
        return msg("a function of {plugin}", plugin=code(value.plugin))
    if isinstance(value, list | tuple | Mapping):
        plain = json.loads(json.dumps(value, default=dict))  # a plugin's options are frozen
        value = yaml.safe_dump(
            plain, default_flow_style=True, allow_unicode=True, sort_keys=False, width=10**6
        ).strip()
    return code("off" if value is None or value is False else "on" if value is True else value)
