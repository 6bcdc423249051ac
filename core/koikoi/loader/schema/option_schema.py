"""Finds the subschemas of a plugin's JSON Schema that describe an option.

Here a "part" is a subschema. Validation itself is left to jsonschema.
"""

import copy
import re
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from typing import Any

from koikoi.loader.schema.validation import Json, Schema

# The schemas that were last found valid. Checking a large one takes half the time of a load.
_VALID: deque[str] = deque(maxlen=64)


class OptionSchema(Schema):
    """A plugin's schema for its options: any valid JSON Schema."""

    def __init__(self, root: Json) -> None:
        super().__init__(copy.deepcopy(root))
        if (text := repr(self.root)) not in _VALID:
            self.validator.check_schema(dict(self.root))
            _VALID.append(text)
        for part, _, _ in self._scopes.values():
            if "title" in part:  # titles have other meanings in our own schemas
                part.setdefault("x-label", part.pop("title"))

    def certain(self, parts: Iterable[Any]) -> list[Json]:
        """These parts, and those that their `$ref` and `allOf` apply to every value."""
        return self._spread(parts, lambda part: ())

    def possible(self, parts: Iterable[Any]) -> list[Json]:
        """The certain parts, and every branch of an `anyOf`, `oneOf` or condition in them."""
        return self._spread(parts, _every_branch)

    def applying(self, parts: Iterable[Any], value: Any) -> list[Json]:
        """The certain parts, and the branches of `anyOf`, `oneOf` and `if` that a value takes."""

        def taken(part: Json) -> Iterator[Any]:
            for keyword in ("anyOf", "oneOf"):
                yield next((one for one in part.get(keyword, ()) if self.accepts(one, value)), None)
            if "if" in part:
                yield part.get("then" if self.accepts(part["if"], value) else "else")

        return self._spread(parts, taken)

    def note(self, parts: Iterable[Any], keyword: str) -> list[Any]:
        """The outermost `default` or `description` in some parts, as a list of one or none."""
        return [part[keyword] for part in self.possible(parts) if keyword in part][-1:]

    def _spread(
        self, parts: Iterable[Any], branches: Callable[[Json], Iterable[Any]]
    ) -> list[Json]:
        """Flatten some parts. Each comes after those that it includes, and so overrides them."""
        seen: set[int] = set()

        def spread(several: Iterable[Any]) -> Iterator[Json]:
            for part in several:
                if isinstance(part, dict) and id(part) not in seen:
                    seen.add(id(part))
                    yield from spread([*self.bases(part), *branches(part)])
                    yield part

        return list(spread(parts))


def properties(parts: Iterable[Json]) -> list[str]:
    """The keys that some parts name."""
    return list(dict.fromkeys(key for part in parts for key in part.get("properties", ())))


def inside(parts: Iterable[Json], step: str | int) -> list[Any]:
    """The subschemas that the parts of a mapping or a list give for one key or index."""
    found = []
    for part in parts:
        if isinstance(step, str):
            patterns = part.get("patternProperties", {})
            own = [one for pattern, one in patterns.items() if re.search(pattern, step)]
            if step in part.get("properties", ()):
                own.append(part["properties"][step])
            rest = part.get("additionalProperties")
        else:
            first, rest = part.get("prefixItems", []), part.get("items")
            if isinstance(rest, list):  # as drafts before 2020 write it
                first, rest = rest, part.get("additionalItems")
            own = first[step : step + 1]
        found += own or ([] if rest is None else [rest])
    return found


def choices(parts: Iterable[Json]) -> list[Any]:
    """The values that some parts list in `enum`, `const` or `default`."""
    return [
        value
        for part in parts
        for value in (
            *part.get("enum", ()),
            *(part[keyword] for keyword in ("const", "default") if keyword in part),
        )
    ]


def types(parts: Iterable[Json]) -> set[str]:
    """The types that some parts name."""
    named = [part.get("type", ()) for part in parts]
    return {str(one) for kinds in named for one in ([kinds] if isinstance(kinds, str) else kinds)}


def _every_branch(part: Json) -> list[Any]:
    dependents = part.get("dependencies", {}) | part.get("dependentSchemas", {})
    alternatives = [*part.get("anyOf", ()), *part.get("oneOf", ())]
    return [*alternatives, part.get("then"), part.get("else"), *dependents.values()]
