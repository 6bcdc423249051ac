"""A plugin's options, of any shape, in plain words."""

from collections.abc import Container, Mapping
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

# A longer description explains an option, where a shorter one can name it.
_LONGEST_LABEL = 100


class OptionWords:
    """The wording of the options that a variant gives one of its plugins."""

    def __init__(self, variant: Variant, name: str) -> None:
        parts = plugin_of(variant, name).mapping("koikoi_options_schema").get("properties", {})
        self._parts = {key: part for key, part in parts.items() if isinstance(part, Mapping)}
        self._options = variant.plugins[name]
        self._yaku = variant.yaku

    def label(self, key: str) -> str:
        """What an option is, in its author's words if they are brief."""
        description = as_label(translated(self._parts.get(key, {}).get("description", "")))
        if description and len(description) <= _LONGEST_LABEL and ". " not in str(description):
            return description
        return _spaced(key[:1].upper() + key[1:])

    def value(self, key: str, value: Any) -> str:
        """A value with names in the place of ids: those of its choices, and of cards and yaku."""
        part = self._parts.get(key, {})
        if isinstance(value, str) and "enum" in part:
            labels = part.get("x-choices")
            if isinstance(labels, Mapping) and isinstance(labels.get(value), str):
                return as_label(labels[value])
            return _card_or_set(value) or _choice(value)
        if isinstance(value, tuple) and all(isinstance(item, str) for item in value):
            if all(item in self._yaku for item in value):
                value = [title_of(self._yaku[yaku]) for yaku in value]
            elif all(names := [*map(_card_or_set, value)]):
                value = names
        return value_in_words(value)

    def in_force(self, but: Container[str] = ()) -> list[str]:
        """Each option with its value, except those named and any switch that was left off."""
        return [
            labelled(self.label(key), self.value(key, value))
            for key, value in self._options.items()
            if key not in but
            if value is not False or self._parts.get(key, {}).get("default") is not False
        ]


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
