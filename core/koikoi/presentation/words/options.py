"""A plugin's options, of any shape, in plain words."""

from collections.abc import Container, Mapping
from typing import Any

from koikoi.hooks.loading import plugin_of
from koikoi.rules.rows import title_of
from koikoi.rules.variant import Variant
from koikoi.util.text import join_words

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
        description = self._parts.get(key, {}).get("description", "").strip().removesuffix(".")
        if description and len(description) <= _LONGEST_LABEL and ". " not in description:
            return str(description)
        return _spaced(key)

    def in_force(self, but: Container[str] = ()) -> list[str]:
        """Each option with its value, except those named and any switch that was left off."""
        return [
            f"{self.label(key)}: {value_in_words(self._named(key, value))}"
            for key, value in self._options.items()
            if key not in but
            if value is not False or self._parts.get(key, {}).get("default") is not False
        ]

    def _named(self, key: str, value: Any) -> Any:
        """A value with names in the place of ids: those of its choices, and of listed yaku."""
        if isinstance(value, str) and "enum" in self._parts.get(key, {}):
            return value.replace("-", " ")
        if isinstance(value, tuple) and all(isinstance(v, str) and v in self._yaku for v in value):
            return [title_of(self._yaku[yaku]) for yaku in value]
        return value


def value_in_words(value: Any) -> str:
    """Anything that JSON can hold."""
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, Mapping):
        return ", ".join(f"{_spaced(key)} {_inner(part)}" for key, part in value.items()) or "none"
    if isinstance(value, list | tuple):
        return join_words(map(_inner, value)) or "none"
    return "none" if value in (None, "") else str(value)


def _inner(value: Any) -> str:
    is_group = isinstance(value, Mapping | list | tuple) and value
    return f"({value_in_words(value)})" if is_group else value_in_words(value)


def _spaced(key: object) -> str:
    return str(key).replace("_", " ")
