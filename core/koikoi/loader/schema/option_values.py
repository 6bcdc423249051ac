"""Gives each option, as it was typed, the reading that the plugin's schema accepts."""

from collections.abc import Iterable
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from koikoi.loader.nodes import BROKEN, MAX_DEPTH, Node, Scalar
from koikoi.loader.report import Report
from koikoi.loader.schema import hints
from koikoi.loader.schema.coercion import (
    NULL_WORDS,
    OFF_WORDS,
    Shaper,
    grouping_hint,
    guess,
    is_grouped,
    is_list_in_braces,
    plain_word,
)
from koikoi.loader.schema.option_schema import (
    OptionSchema,
    choices,
    inside,
    may_be_inside,
    properties,
    types,
)
from koikoi.loader.schema.validation import Json, branch_faults
from koikoi.loader.text.parser import report_duplicate
from koikoi.util.text import fold, quote, suggest

if TYPE_CHECKING:
    from jsonschema import ValidationError

Path = tuple[str | int, ...]
# Each trial of a reading validates all the options, so a huge file gets few trials.
_VALUES_TO_VALIDATE = 100_000
# A choice tells which alternative is meant, so it is put right first.
_WEIGHTS = {"const": 100, "enum": 100}


class OptionReader:
    """Reads one plugin's options. `options` is the result, as plain data."""

    def __init__(self, schema: OptionSchema, written: Node, report: Report) -> None:
        self._schema, self._report, self._shaper = schema, report, Shaper(schema, report)
        self._nodes: dict[Path, Node] = {}
        self._doubts: dict[Path, list[Any]] = {}
        self.options = self._read(written, (), [schema.root], [schema.root])
        self._settle_doubts()

    def report_faults(self) -> None:
        """Report what is wrong with the options, each fault at its place."""
        for fault in list(self._schema.faults(self.options)):
            path: Path = tuple(fault.absolute_path)
            # A default has no place of its own.
            node = self._nodes[next(p for p in _upward(path) if p in self._nodes)]
            part: Any = fault.schema
            if fault.instance is BROKEN:
                continue
            if fault.validator in ("additionalProperties", "unevaluatedProperties") and (
                strangers := [c for c in node.children.values() if repr(c.key) in fault.message]
            ):
                known = {"properties": properties(self._schema.possible([part]))}
                for child in strangers:
                    self._shaper.unknown_key(child, known, self._label(path))
            elif fault.validator in ("type", "enum", "const", "anyOf") and self._schema.forms(part):
                self._shaper.misfit(node, part, self._label(path))
            else:
                self._schema.report_at(fault, node, self._label(path), self._report)

    def _label(self, path: Path) -> str:
        if not path:
            return self._nodes[()].key
        return path[-1] if isinstance(path[-1], str) else f"an item of {self._label(path[:-1])}"

    def _read(self, node: Node, path: Path, sure: list[Any], maybe: list[Any]) -> Any:
        """`sure` are the parts of the schema that the value must fit, `maybe` all that it might."""
        self._nodes[path] = node
        certain, possible = self._schema.certain(sure), self._schema.possible(maybe)
        kinds = types(possible)

        def read(step: str | int, child: Node) -> Any:
            return self._read(
                child, (*path, step), inside(certain, step), may_be_inside(possible, step)
            )

        # A list's only item may be written without the brackets.
        may_be_item = "array" in kinds and 0 < len(path) < MAX_DEPTH
        if node.value == Scalar(""):
            return self._shaper.no_value(node, self._label(path)).value
        if is_list_in_braces(node) and may_be_item:
            return self._shaper.list_in_braces(node, self._label(path)).value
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
        if may_be_item and not any(self._fits(maybe, one) for one in fitting):
            return [read(0, node)]
        self._doubts[path] = fitting = fitting or readings[:1]
        if type(fitting[0]) is int and is_grouped(node.value.text):
            message = f"{self._label(path)} is read as {fitting[0]}"
            self._report.warn("bad-value", node.place, message, grouping_hint(node.value.text))
        return fitting[0]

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
            # Where a schema is silent, a near miss counts as a slip.
            is_slip = key not in known and not is_open and hints.is_slip(key, by_fold)
            if earlier := entries.get(key):
                report_duplicate(earlier, child, self._report)
            elif False in inside(certain, key) or (is_slip and is_whole and sure):
                allowed = {"properties": [k for k in known if False not in inside(certain, k)]}
                if meant := self._shaper.unknown_key(child, allowed, self._label(path)):
                    entries.setdefault(meant, None)  # so that it is not missed as well
            else:
                if is_slip:
                    message = f"{quote(key)} is not a key of {self._label(path)}"
                    self._report.warn("unknown-key", child.at_key, message, suggest(key, known))
                entries[key] = child
        self._nodes[path] = node.having({k: replace(v, key=k) for k, v in entries.items() if v})
        return entries

    def _settle_doubts(self) -> None:
        """Where the options do not fit, try the other readings of the values at fault."""
        trials = _VALUES_TO_VALIDATE // len(self._nodes)
        faults = list(self._schema.validator.iter_errors(self.options))
        for path, readings in self._doubts.items():
            for reading in readings[1:]:
                at_fault = {tuple(fault.absolute_path) for fault in faults}
                if not trials or at_fault.isdisjoint(_upward(path)):
                    break
                trials -= 1
                holder = value_at(self.options, path[:-1])
                before, holder[path[-1]] = holder[path[-1]], reading
                after = list(self._schema.validator.iter_errors(self.options))
                if _weight(after) < _weight(faults):
                    faults = after
                else:
                    holder[path[-1]] = before


def value_at(options: Any, path: Path) -> Any:
    """The value that a path of keys and indexes leads to."""
    for step in path:
        options = options[step]
    return options


def _upward(path: Path) -> list[Path]:
    return [path[:length] for length in range(len(path), -1, -1)]


def _weight(faults: Iterable["ValidationError"]) -> int:
    """How far a value is from fitting, by the nearest of any alternatives."""
    return sum(
        _WEIGHTS.get(str(fault.validator), 1) + min(map(_weight, branch_faults(fault)), default=0)
        for fault in faults
    )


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
