"""Converts each of a plugin's options from text to a type that the plugin's schema accepts."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from koikoi.loader.nodes import BROKEN, MAX_DEPTH, Node, Scalar
from koikoi.loader.report import Report
from koikoi.loader.schema.coercion import (
    NULL_WORDS,
    OFF_WORDS,
    Coercer,
    grouping_hint,
    guess,
    is_grouped,
    is_list_in_braces,
    item_of,
    plain_word,
)
from koikoi.loader.schema.option_schema import (
    OptionSchema,
    choices,
    inside,
    properties,
    types,
)
from koikoi.loader.schema.validation import Json
from koikoi.loader.text.parser import report_duplicate
from koikoi.util.messages import code, msg
from koikoi.util.text import fold, nearest, quote, suggest

Path = tuple[str | int, ...]


class OptionReader:
    """Reads one plugin's options. `options` is the result, as plain data."""

    def __init__(self, schema: OptionSchema, written: Node, plugin: str, report: Report) -> None:
        self._whole = msg("the options of {plugin}", plugin=code(plugin))
        self._schema, self._report, self._coercer = schema, report, Coercer(schema, report)
        self._nodes: dict[Path, Node] = {}
        self.options = self._read(written, (), [schema.root], [schema.root])

    def report_faults(self) -> None:
        """Report what is wrong with the options, each fault at its place."""
        for fault in list(self._schema.faults(self.options)):
            path: Path = tuple(fault.absolute_path)
            # A default was not written anywhere, so the mapping that holds it is blamed.
            written = max(n for n in range(len(path) + 1) if path[:n] in self._nodes)
            node = self._nodes[path[:written]]
            part: Any = fault.schema
            if fault.instance is BROKEN:
                continue
            if fault.validator in ("additionalProperties", "unevaluatedProperties") and (
                unknown := [c for c in node.children.values() if repr(c.key) in fault.message]
            ):
                known = {"properties": properties(self._schema.possible([part]))}
                for child in unknown:
                    self._coercer.unknown_key(child, known, self._label(path))
            elif fault.validator in ("type", "enum", "const", "anyOf") and self._schema.forms(part):
                self._coercer.wrong_type(node, part, self._label(path))
            else:
                self._schema.report_at(fault, node, self._label(path), self._report)

    def _label(self, path: Path) -> str:
        if not path:
            return self._whole
        return code(path[-1]) if isinstance(path[-1], str) else item_of(self._label(path[:-1]))

    def _read(self, node: Node, path: Path, sure: list[Any], maybe: list[Any]) -> Any:
        """`sure` are the parts of the schema that the value must fit, `maybe` all that it might."""
        self._nodes[path] = node
        certain, possible = self._schema.certain(sure), self._schema.possible(maybe)
        kinds = types(possible)

        def read(step: str | int, child: Node) -> Any:
            inner = [*inside(possible, step), *_listed_inside(possible, step)]
            return self._read(child, (*path, step), inside(certain, step), inner)

        # A list's only item may be written without the brackets.
        may_be_item = "array" in kinds and 0 < len(path) < MAX_DEPTH
        if node.value == Scalar(""):
            return self._coercer.no_value(node, self._label(path)).value
        if is_list_in_braces(node) and may_be_item:
            return self._coercer.list_in_braces(node, self._label(path)).value
        if isinstance(node.value, list):
            return [read(index, item) for index, item in enumerate(node.value)]
        if isinstance(node.value, dict):
            if may_be_item and "object" not in kinds and not self._fits(maybe, {}):
                return [read(0, node)]
            entries = self._entries(node, path, sure, possible)
            return {k: BROKEN if v is None else read(k, v) for k, v in entries.items()}
        if not isinstance(node.value, Scalar):
            return node.value
        readings = _readings(node.value, possible)
        fitting = [one for one in readings if all(self._schema.accepts(p, one) for p in sure)]
        described = [one for one in fitting if self._fits(maybe, one)]
        if may_be_item and not described:
            return [read(0, node)]
        value = (described or fitting or readings)[0]
        if type(value) is int and is_grouped(node.value.text):
            message = msg("{key} is read as {value}", key=self._label(path), value=value)
            self._report.warn("bad-value", node.place, message, grouping_hint(node.value.text))
        return value

    def _fits(self, parts: list[Any], value: Any) -> bool:
        return any(self._schema.accepts(part, value) for part in parts)

    def _entries(
        self, node: Node, path: Path, sure: list[Any], possible: list[Json]
    ) -> dict[str, Node | None]:
        """A mapping's entries under the schema's spelling. None marks one that was reported."""
        known, certain = properties(possible), self._schema.certain(sure)
        by_fold = {fold(key): key for key in known}
        is_open = any(
            part.keys() & {"additionalProperties", "patternProperties"} for part in possible
        )
        # Only a mapping that is described in one piece is sure to name all its keys.
        pieces = [part for part in possible if "properties" in part]
        is_whole = len(pieces) == 1 and not any("allOf" in part for part in possible)
        entries: dict[str, Node | None] = {}
        for child in node.children.values():
            key = (
                child.key if child.key in known else by_fold.get(fold(child.key), child.key.strip())
            )
            # Where the schema allows any key, one that is nearly a known key is taken for a typo.
            is_typo = key not in known and not is_open and nearest(key, known)
            if earlier := entries.get(key):
                report_duplicate(earlier, child, self._report)
            elif False in inside(certain, key) or (is_typo and is_whole and sure):
                allowed = {"properties": [k for k in known if False not in inside(certain, k)]}
                if meant := self._coercer.unknown_key(child, allowed, self._label(path)):
                    entries.setdefault(meant, None)  # so that it is not missed as well
            else:
                if is_typo:
                    message = msg(
                        "{key} is not a key of {owner}", key=quote(key), owner=self._label(path)
                    )
                    self._report.warn("unknown-key", child.at_key, message, suggest(key, known))
                entries[key] = child
        self._nodes[path] = node.having({k: replace(v, key=k) for k, v in entries.items() if v})
        return entries


def _listed_inside(parts: list[Json], step: str | int) -> Iterator[Json]:
    """What a whole `default`, `const` or `enum` value has at a key or index, as a subschema.

    Such a value is saved with the variant, and a `null` in it must be read back as None.
    """
    for whole in choices(parts):
        entries = dict(enumerate(whole)) if isinstance(whole, list) else whole
        if isinstance(entries, dict) and step in entries:
            yield {"default": entries[step]}


def _readings(scalar: Scalar, parts: list[Json]) -> list[Any]:
    """What a scalar may mean, the likeliest first.

    Only the types and values that a schema names are offered, or else 9 would get past a
    bare `maximum` as text.
    """
    word, kinds = plain_word(scalar.text), types(parts)
    named = choices(parts)
    listed = choices({k: v for k, v in part.items() if k != "default"} for part in parts)
    bare = guess(Scalar(scalar.text))
    if ("integer" in kinds or listed) and "number" not in kinds:
        if is_grouped(word):
            bare = scalar.text
        elif isinstance(bare, float) and bare.is_integer():
            # jsonschema would pass the float `1e3` as an integer.
            bare = scalar.text if "string" in kinds else int(bare)
    readings: list[Any] = [scalar.text] if scalar.quoted else []
    if word in NULL_WORDS and ("null" in kinds or None in named):
        readings.append(None)
    if not scalar.quoted or kinds - {"string"}:
        readings.append(bare)
    if "string" in kinds or scalar.text in named:
        readings.append(scalar.text)
    readings += [c for c in listed if (fold(c) == fold(word) if isinstance(c, str) else c == bare)]
    if word in OFF_WORDS and "null" in kinds:
        readings.append(None)
    return readings
