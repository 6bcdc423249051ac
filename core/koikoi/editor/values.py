"""The merged values of some layers as plain data, even if they do not make a playable game."""

import json
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cache
from typing import Any

from koikoi.editor.rewrite import Route, value_at
from koikoi.loader.layers.document import set_names
from koikoi.loader.layers.merge import Merged, setting_keys
from koikoi.loader.layers.merged_row import PLAIN_LABEL, TABLES, Row, row_schema
from koikoi.loader.nodes import BROKEN, Node, Scalar
from koikoi.loader.schema.coercion import guess
from koikoi.loader.schema.validation import Json, defaults, published
from koikoi.rules.cards import DECK
from koikoi.rules.plugin_code import PluginCode
from koikoi.rules.sets import SetNames
from koikoi.rules.variant import FORMULA_KEYS
from koikoi.util.text import fold

# What stands for a function, which no text can spell
COMPUTED = "(worked out by the plugin)"
# The keys whose entries are switched on and off
SWITCHED = (*TABLES, "plugins")
# The keys that hold a fixed set of keys, each of which has a default
NESTED_KEYS = ("handicaps", "sitting_out")


@dataclass
class Values:
    """`document` has every key. A row or plugin that is off keeps its values, and is in `off`."""

    document: dict[str, Any]
    sets: SetNames
    off: set[Route] = field(default_factory=set)

    def at(self, route: Route) -> Any:
        """A value, or None if there is no such thing. Rows and plugins go by their folded ids."""
        return value_at(self.document, route)

    def is_on(self, route: Route) -> bool:
        return self.at(route) is not None and route not in self.off

    def meaning(self) -> object:
        """A normal form, which is equal for two ways of writing the same rules."""
        rules = dict(self.document)
        for key in SWITCHED:
            live = {slot: row for slot, row in rules[key].items() if (key, slot) not in self.off}
            rules[key] = live if key == "plugins" else self._unordered(live)
        return json.dumps(rules, sort_keys=True, default=repr)  # `==` would take `on` for 1

    def _unordered(self, value: Any, is_item: bool = False) -> Any:
        if isinstance(value, dict):
            return {key: self._unordered(inner) for key, inner in value.items()}
        if isinstance(value, list):
            return sorted((self._unordered(item, is_item=True) for item in value), key=repr)
        return self.sets.find(value) or fold(value) if is_item and isinstance(value, str) else value


def values_of(merged: Merged, given: Mapping[str, Any]) -> Values:
    """`given` has the keys that layers do not merge."""
    sets = set_names(merged)
    document = defaults() | dict(given)
    document |= {key: plain(merged.settings[key]) for key in setting_keys() & {*merged.settings}}
    for key in FORMULA_KEYS:
        words = plain(merged.descriptions[key]) if key in merged.descriptions else ""
        document[key] = {"formula": document[key], "description": words or ""}
    for key in NESTED_KEYS:
        document[key] = _with_defaults(document[key], nested_defaults(key))
    document["cards"] = {
        card.id: {fold(tag): cards[card.id] for tag, cards in sets.tags.items() if card.id in cards}
        for card in DECK
    }
    values = Values(document | {"plugins": {}}, sets)
    for table in TABLES:
        # A row that lacks something must stay in sight, so that it can be mended.
        strays = {fold(row.id): row for own, row in merged.unmatched if own == table}
        rows = merged.tables[table] | strays
        values.document[table] = {slot: _row(table, row) for slot, row in rows.items()}
        values.off |= {(table, slot) for slot, row in rows.items() if not row.is_on}
    return values


@cache
def nested_defaults(key: str) -> dict[str, Any]:
    """What one of the `NESTED_KEYS` holds when no layer gives it."""
    schema = published("variant")

    def default(part: Json) -> Any:
        if form := schema.forms_by_kind(part).get("object"):
            return {name: default(inner) for name, inner in form["properties"].items()}
        return False if part["default"] == "off" else part["default"]

    return dict(default(schema.root["properties"][key]))


def _with_defaults(value: Any, default: Any) -> Any:
    if isinstance(default, dict):
        given = value if isinstance(value, dict) else {}
        return {key: _with_defaults(given.get(key, inner), inner) for key, inner in default.items()}
    return default if value is False and default is not True else value


@cache
def unset_row(table: str) -> Mapping[str, Any]:
    """What each key of a table's rows is when no layer gives it."""
    return {key: _unset(part) for key, part in row_schema(table).items()}


def _unset(part: Json) -> Any:
    titles = {form.get("title") for form in published("variant").forms(part)}
    if part["default"] in ("", []) or "x-choices" in part:
        return part["default"]
    if part["default"] == "on":
        return True
    return False if "off" in titles and "on" not in titles else part["default"]


def plain(node: Node) -> Any:
    """A node as plain data. A value that could not be read is None."""
    value = node.value
    if isinstance(value, dict):
        return {child.key: plain(child) for child in value.values()}
    if isinstance(value, list):
        return [plain(item) for item in value]
    if isinstance(value, Scalar):
        return guess(value)
    return COMPUTED if isinstance(value, PluginCode) else None if value is BROKEN else value


def _row(table: str, row: Row) -> dict[str, Any]:
    values = {}
    for key, unset in unset_row(table).items():
        node = row.fields.get(key)
        if node is None or (node.value is False and unset in ("", [])):
            values[key] = unset
        elif key == "replaces":
            values[key] = [entry.key for entry in row.entries(key)]
        elif key == "when" and isinstance(node.value, dict):
            values[key] = _conditions(row)
        else:
            values[key] = plain(node)
    return values


def _conditions(row: Row) -> Any:
    conditions = {fold(entry.key): plain(entry) for entry in row.entries("when")}
    if list(conditions) == [PLAIN_LABEL]:
        return conditions[PLAIN_LABEL] or False
    return conditions or True
