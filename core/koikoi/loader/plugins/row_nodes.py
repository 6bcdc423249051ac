"""Turns the rows that a plugin returns into nodes, checked as YAML's are."""

import json
from collections.abc import Mapping
from dataclasses import dataclass, fields, replace
from functools import reduce
from operator import getitem
from typing import Any, cast

from koikoi.hooks.discovery import Catalogue
from koikoi.hooks.loading import Plugin, load_plugin, new_manager
from koikoi.loader.layers.merge import Merged
from koikoi.loader.layers.merged_row import TABLES, missing_keys, row_in_words
from koikoi.loader.layers.sources import coerce_layer, data_nodes
from koikoi.loader.layers.stack import Layer
from koikoi.loader.nodes import Node, Place, Source
from koikoi.loader.report import Report
from koikoi.rules.build import ROW_TYPES
from koikoi.rules.plugin_code import PluginCode
from koikoi.rules.rows import title_of
from koikoi.rules.rulebook import PluginInfo
from koikoi.util.errors import PluginError
from koikoi.util.messages import code, msg
from koikoi.util.text import fold, quote


def add_rows(
    plugin: Plugin, table: str, unaware: list[Layer], merged: Merged, report: Report
) -> None:
    """Put one table's rows into `merged`. The `unaware` layers were written without the plugin."""
    if (hook := plugin.hooks.get(f"koikoi_{table}")) is None:
        return
    name, defined = plugin.info.name, hook.fault("")
    place = Place(Source(defined.file, plugin=name), defined.line, 1)
    rows: list[Any] | None = plugin.items(hook.role, ROW_TYPES[table])
    if rows is None:
        hint = msg("Is a return missing? To add nothing on purpose, return [].")
        message = msg("{hook} returned None, so adds nothing", hook=code(hook.role))
        report.warn("plugin-problem", place, message, hint)
    for row in rows or ():
        if not isinstance(row.id, str) or not row.id.strip():
            raise hook.wrong(row.id, msg("rows whose id is text"))
        named = row_in_words(table, row.id)
        if other := merged.tables[table].get(fold(row.id)):
            if other.plugin == name:
                raise hook.fault(msg("cannot add {row}: it defines it twice", row=named))
            raise hook.fault(
                msg(
                    "cannot add {row}: it defines it, and so does the plugin {plugin}",
                    row=named,
                    plugin=code(other.plugin),
                )
            )
        for layer in unaware:
            # Such a row was never meant as a change to the plugin's, and would mix with it.
            other_row = layer.table(table).get(fold(row.id))
            if other_row and not missing_keys(table, other_row.children):
                raise hook.fault(
                    msg(
                        "cannot add {row}: {place} has one with that id. Choose another.",
                        row=named,
                        place=code(other_row.at_key),
                    )
                )
        data = _row_data(row, table, plugin)
        # A deal check's test is no formula, so the schema must not see it.
        dealt_test = data.pop("when", None) if table == "deal_checks" else None
        root = coerce_layer(data_nodes({table: {row.id: data}}, place, report), report)
        for node in root.children[table].children.values():
            if dealt_test is not None:
                node.children["when"] = Node(dealt_test, node.place, "when")
            merged.add_plugin_row(table, node, name)


def declared_rows(plugin: Plugin, table: str) -> dict[str, dict[str, Any]]:
    """A table's rows by id, as the plugin gives them under its options. Raises PluginError."""
    rows: list[Any] = plugin.items(f"koikoi_{table}", ROW_TYPES[table]) or []
    return {row.id: _row_data(row, table, plugin) for row in rows}


@dataclass(frozen=True)
class _RowFunction:
    """Loads a row's function again after unpickling, since plugin code does not pickle.

    `keys` are the row's id, its field, and any label of `when`.
    """

    plugin: PluginInfo
    file: str
    options: str
    table: str
    keys: tuple[str, ...]

    def __call__(self) -> PluginCode:
        is_installed = self.plugin.version is not None
        found = Catalogue(() if is_installed else self.file).find(self.plugin.name)
        plugin = load_plugin(found, new_manager())
        if plugin.info != self.plugin:
            raise PluginError(found.name, msg("its code is not the same as when it was loaded"))
        plugin.options = json.loads(self.options)
        code: PluginCode = reduce(getitem, self.keys, cast(Any, declared_rows(plugin, self.table)))
        return code


def _row_data(row: Any, table: str, plugin: Plugin) -> dict[str, Any]:
    hook = plugin.hooks[f"koikoi_{table}"]

    def guarded(key: str, value: Any, *label: str) -> Any:
        if isinstance(value, Mapping) and key == "when":
            return {name: guarded(key, part, name) for name, part in value.items()}
        if isinstance(value, set | frozenset):
            return sorted(map(str, value))
        if not callable(value):
            return value
        if key not in ("when", "add", "times") and (key, table) != ("points", "yaku"):
            raise hook.fault(
                msg(
                    "gave a function for {key} of {id}, which takes none",
                    key=code(key),
                    id=quote(row.id),
                )
            )
        role = msg("the {kind} {id} ({key})", kind=TABLES[table], id=code(row.id), key=code(key))
        options = json.dumps(plugin.options)
        reload = _RowFunction(plugin.info, plugin.file, options, table, (row.id, key, *label))
        return plugin.wrap(replace(hook, role=role, function=value, reload=reload))

    if table == "deal_checks" and row.when is not None and not callable(row.when):
        raise hook.wrong(row.when, msg("deal checks whose when is a function of the dealt cards"))
    values = {
        spec.name.rstrip("_"): value
        for spec in fields(row)
        if (value := getattr(row, spec.name)) is not spec.default or spec.name == "in_"
    }
    if table == "modifiers":
        values["name"] = title_of(row)
    unset: tuple[object, ...] = (None, "", (), [])
    return {k: guarded(k, v) for k, v in values.items() if k != "id" and v not in unset}
