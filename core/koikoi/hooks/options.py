"""A plugin's options as its hooks are given them, and helpers that write their JSON Schema."""

import copy
from collections.abc import Mapping
from typing import Any

from koikoi.util.messages import Wording, translated
from koikoi.util.text import fold


class Options(dict[str, Any]):
    """A copy, so that a hook cannot change what is saved. Keys match loosely, schema or not.

    A hook is given the same one each time, so `functools.lru_cache` can keep what follows from it.
    """

    __hash__ = object.__hash__  # type: ignore[assignment]

    def __init__(self, options: Mapping[str, Any]) -> None:
        super().__init__(copy.deepcopy(dict(options)))

    def __missing__(self, key: str) -> Any:
        for written, value in self.items():
            if isinstance(key, str) and fold(written) == fold(key):
                return value
        raise KeyError(key)

    def __contains__(self, key: object) -> bool:
        return isinstance(key, str) and fold(key) in map(fold, self)

    def get(self, key: str, default: Any = None, /) -> Any:
        try:
            return self[key]
        except KeyError:
            return default


class Schema(dict[str, Any]):
    """A JSON Schema that allows only these options: `Schema(points=Schema.number("Its worth", 3))`.

    Each option is from one of the methods below, or is any JSON Schema.
    """

    def __init__(self, /, **options: Mapping[str, Any]) -> None:
        for name, option in options.items():
            is_schema = isinstance(option, Mapping)
            if not (is_schema and isinstance(option.get("description", ""), str)):
                raise TypeError(f'give {name} as in: {name}=Schema.number("What it means", 3)')
        super().__init__(type="object", additionalProperties=False, properties=options)

    @staticmethod
    def switch(description: Wording, default: bool = False) -> dict[str, Any]:
        """An option that is on or off."""
        return _option(description, type="boolean", default=default)

    @staticmethod
    def number(
        description: Wording, default: int, *, least: int = 1, most: int | None = 1_000_000
    ) -> dict[str, Any]:
        """An option that is a whole number."""
        limits = {"minimum": least} if most is None else {"minimum": least, "maximum": most}
        return _option(description, type="integer", **limits, default=default)

    @staticmethod
    def choice(description: Wording, default: str, *others: str) -> dict[str, Any]:
        """An option that is one of some words."""
        if isinstance(default, list | tuple):
            raise TypeError('give the words one by one: Schema.choice("What it means", "a", "b")')
        return _option(description, enum=[default, *others], default=default)


def _option(description: Wording, **keywords: Any) -> dict[str, Any]:
    # `Schema` refuses a description that is neither text nor a mapping, and names the option.
    words = translated(description) if isinstance(description, Mapping) else description
    return {"description": words, **keywords}
