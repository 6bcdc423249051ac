"""A plugin's options, of any shape, in plain words."""

from collections.abc import Container, Iterator, Mapping
from typing import Any

from koikoi.hooks.loading import plugin_of
from koikoi.presentation.words.card_sets import set_noun
from koikoi.presentation.words.phrases import NONE, YES_OR_NO, as_label, labelled
from koikoi.rules.card_names import FLOWER_NAMES, TAG_NAMES, group_name
from koikoi.rules.cards import BIT_OF
from koikoi.rules.rows import title_of
from koikoi.rules.variant import Variant
from koikoi.util.languages import ENGLISH, languages
from koikoi.util.messages import all_of, by_reader, code, listed, msg, translated

Keys = tuple[str, ...]
# A longer description explains an option, where a shorter one can name it.
_LONGEST_LABEL = 100
_NOT_SET = msg("not set", context="a plugin's option")


class OptionWords:
    """The wording of the options that a variant gives one of its plugins.

    `keys` are an option's, and then for one that is a table those that lead to an entry.
    """

    def __init__(self, variant: Variant, name: str) -> None:
        self._schema = plugin_of(variant, name).mapping("koikoi_options_schema")
        self._options = variant.plugins[name]
        self._yaku = variant.yaku

    def label(self, *keys: str) -> str:
        """What an option or an entry is, in its author's words if they are brief."""
        own = _spaced(keys[-1][:1].upper() + keys[-1][1:])
        for key in ("description", "title"):
            words = as_label(translated(self._part(keys).get(key, "")))
            if words and len(words) <= _LONGEST_LABEL and ". " not in str(words):
                own = words
        if len(keys) == 1:
            return own
        table = self.label(*keys[:-1])
        return msg("{table} / {entry}", context="a part of an option", table=table, entry=own)

    def value(self, *keys: str) -> str:
        """A value with names in the place of ids: those of its choices, and of cards and yaku."""
        value: Any = self._options
        for key in keys:
            if key not in value:
                return _NOT_SET
            value = value[key]
        part = self._part(keys)
        labels = part.get("x-choices")
        if isinstance(labels, Mapping) and isinstance(label := labels.get(str(value)), str):
            return as_label(label)
        if isinstance(value, str) and "enum" in part:
            return _card_or_set(value) or _choice(value)
        if isinstance(value, tuple) and all(isinstance(item, str) for item in value):
            if all(item in self._yaku for item in value):
                value = [title_of(self._yaku[yaku]) for yaku in value]
            elif all(names := [*map(_card_or_set, value)]):
                value = names
        return value_in_words(value)

    def in_force(self, but: Container[str] = (), whole_tables: bool = True) -> list[str]:
        """Each option with its value, except those named and any switch that was left off.

        Without `whole_tables`, a table's entries that have their defaults are left out too.
        """
        options = {key: value for key, value in self._options.items() if key not in but}
        return [
            labelled(self.label(*keys), self.value(*keys))
            for keys, value in self._entries(options)
            if (value is not False and (whole_tables or len(keys) == 1))
            or not self._is_default(keys, value)
        ]

    def _entries(self, table: Mapping[str, Any], *keys: str) -> Iterator[tuple[Keys, Any]]:
        """Each value by its keys. Only a table whose entries the schema names is taken apart."""
        for key, value in table.items():
            if isinstance(value, Mapping) and self._has_titles((*keys, key)):
                yield from self._entries(value, *keys, key)
            else:
                yield (*keys, key), value

    def _has_titles(self, keys: Keys) -> bool:
        entries = (self._part((*keys, key)) for key in self._part(keys).get("properties", ()))
        return any("title" in entry or "description" in entry for entry in entries)

    def _is_default(self, keys: Keys, value: Any) -> bool:
        default = self._part(keys).get("default")
        if isinstance(default, list):  # options are frozen
            default = tuple(default)
        return type(default) is type(value) and bool(default == value)

    def _part(self, keys: Keys) -> Mapping[str, Any]:
        """The schema of an option or an entry, which is empty if there is none."""
        part = self._schema
        for key in keys:
            inner = part.get("properties", {}).get(key)
            part = inner if isinstance(inner, Mapping) else {}
        return part


def value_in_words(value: Any) -> str:
    """Anything that JSON can hold."""
    if isinstance(value, bool):
        return YES_OR_NO[value]
    if isinstance(value, Mapping):
        pairs = (
            msg(
                "{key} {value}", context="a part of an option", key=_spaced(key), value=_inner(part)
            )
            for key, part in value.items()
        )
        return listed(pairs) or NONE
    if isinstance(value, list | tuple):
        return all_of(map(_inner, value)) or NONE
    if value in (None, ""):
        return NONE
    return value if isinstance(value, str) else str(value)


def _inner(value: Any) -> str:
    if isinstance(value, Mapping | list | tuple) and value:
        return msg("({value})", context="a part of an option", value=value_in_words(value))
    return value_in_words(value)


def _choice(name: str) -> str:
    """An id reads as English. To other readers it is only what they would type."""
    typed: dict[str, str] = dict.fromkeys(languages(), code(name))
    return by_reader(typed | {ENGLISH: name.replace("-", " ")})


def _card_or_set(name: str) -> str:
    if name in BIT_OF:
        return set_noun(name)
    return group_name(name) if name in FLOWER_NAMES or name in TAG_NAMES else ""


def _spaced(key: object) -> str:
    return str(key).replace("_", " ")
