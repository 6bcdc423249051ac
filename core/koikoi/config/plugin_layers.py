"""Settles the `plugins` key across all layers, and lays the plugins' rows beneath them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, fields, replace
from typing import Any

from koikoi.config.layers import Layer, report_plugin_error
from koikoi.config.merging import Merged
from koikoi.config.nodes import BROKEN, Node, Place, Scalar, Source
from koikoi.config.overrides import LABEL as OVERRIDES
from koikoi.config.overrides import merge_raw
from koikoi.config.report import Report
from koikoi.config.rows import TABLES, missing_keys
from koikoi.config.schema import Schema
from koikoi.config.shaping import OFF_WORDS, shape
from koikoi.config.sources import data_nodes, shape_layer
from koikoi.errors import PluginError
from koikoi.hooks.discovery import Catalogue
from koikoi.hooks.loading import Plugin, Wrapper, load_plugin, new_manager
from koikoi.rules.build import ROW_TYPES
from koikoi.rules.plugin_code import PluginCode
from koikoi.rules.rows import title_of
from koikoi.text import fold, quote, suggest


@dataclass
class Request:
    """A variant's mention of a plugin. `options` are still as typed."""

    named_by: Node
    options: Node
    is_on: bool = False
    # The layers written while it was on
    layers: list[Layer] = field(default_factory=list)


def settle(layers: list[Layer], report: Report) -> dict[str, Request]:
    """Every plugin that the layers name, by folded name, in the order first named."""
    requests: dict[str, Request] = {}
    for layer in layers:
        if (whole := layer.root.children.get("plugins")) and whole.value is False:
            for request in requests.values():
                request.is_on = False
        for name, node in layer.table("plugins").items():
            must_know = not layer.is_mod and (layer.has_parent or layer.origin.label == OVERRIDES)
            if node.value is False and name not in requests and must_know:
                message = f"there is no plugin {quote(node.key)} to switch off"
                report.error("unknown-id", node.at_key, message, suggest(name, requests))
            request = requests.setdefault(name, Request(node, node.having({})))
            request.is_on = node.value is not False
            request.named_by = node
            if isinstance(node.value, dict):
                request.options = merge_raw(request.options, node)
        for request in requests.values():
            request.layers += [layer] * request.is_on
    return requests


def load_plugins(
    requests: Sequence[Request],
    layers: list[Layer],
    catalogue: Catalogue,
    merged: Merged,
    report: Report,
    wrap: Wrapper,
) -> list[Plugin]:
    """Import each plugin, check its options, and put its rows into `merged`."""
    manager = new_manager()
    folders = [layer.origin.path.parent for layer in reversed(layers) if layer.origin.path]
    plugins = []
    for request in requests:
        try:
            plugin = load_plugin(catalogue.find(request.named_by.key, folders), manager)
            plugin.wrap = wrap
            errors = report.errors
            plugin.options = _options(plugin, request.options, report)
            if report.errors > errors:
                report.lacks_a_layer = True
                continue
            for table in TABLES:
                _add_rows(plugin, table, merged, report)
                unaware = [layer for layer in layers if layer not in request.layers]
                _warn_of_shared_ids(plugin, table, merged, unaware, request, report)
            plugins.append(plugin)
        except PluginError as error:
            report_plugin_error(error, request.named_by.at_key, report)
    return plugins


def options_schema(plugin: Plugin) -> Schema:
    """The plugin's schema for its options. With none, any options pass."""
    from jsonschema import SchemaError

    schema = dict(plugin.mapping("koikoi_options_schema"))
    try:
        checked = Schema(schema)
        checked.validator.check_schema(schema)
    except (SchemaError, TypeError, AttributeError) as error:
        problem = f"returned a schema that is not valid: {getattr(error, 'message', error)}"
        raise plugin.hooks["koikoi_options_schema"].fault(problem) from None
    for key, part in schema.items():
        if key not in {*checked.validator.VALIDATORS, "$defs", "definitions", "then", "else"} and (
            isinstance(part, Mapping) and part.keys() & {"type", "enum"}
        ):
            problem = f'has the option {quote(key)} at its top: put it under "properties"'
            raise plugin.hooks["koikoi_options_schema"].fault(problem)
    return checked


def _options(plugin: Plugin, written: Node, report: Report) -> dict[str, Any]:
    from referencing.exceptions import Unresolvable

    schema = options_schema(plugin)
    parts = schema.root.get("properties", {})
    by_fold = {fold(key): part for key, part in parts.items()}
    kept = {
        key: node
        for key, node in written.children.items()
        if not _unsets(node, schema, by_fold.get(fold(key)))
    }
    try:
        label = f"the options of {plugin.info.name}"
        options = shape(replace(written, value=kept, key=label), schema, report).plain()
        defaults = _defaults(plugin, schema)
    except (Unresolvable, RecursionError) as error:
        problem = f"returned a schema with a $ref that cannot be followed: {str(error)[:80]}"
        raise plugin.hooks["koikoi_options_schema"].fault(problem) from None
    return {} if options is BROKEN else defaults | dict(options)


def _defaults(plugin: Plugin, schema: Schema) -> dict[str, Any]:
    defaults = {
        key: part["default"]
        for key, part in schema.root.get("properties", {}).items()
        if isinstance(part, Mapping) and part.get("default") is not None
    }
    for error in schema.faults(defaults):
        if error.absolute_path:
            problem = f"has a default for {error.absolute_path[0]} that {schema.complaint(error)}"
            raise plugin.hooks["koikoi_options_schema"].fault(problem)
    return defaults


def _unsets(node: Node, schema: Schema, part: object) -> bool:
    """Whether this is `off` for an option that cannot be false: it asks for the default."""
    if not isinstance(node.value, Scalar) or node.value.quoted or node.value.text not in OFF_WORDS:
        return False
    forms = schema.forms(part)
    allowed = [form.get("type") for form in forms] + [c for f in forms for c in f.get("enum", ())]
    return bool(forms) and not any(
        c is False or c in ("boolean", "null", node.value.text) for c in allowed
    )


def _add_rows(plugin: Plugin, table: str, merged: Merged, report: Report) -> None:
    if (hook := plugin.hooks.get(f"koikoi_{table}")) is None:
        return
    name, defined = plugin.info.name, hook.fault("")
    place = Place(Source(defined.file, is_plugin=True), defined.line, 1, context=f"plugin {name},")
    rows: list[Any] | None = plugin.items(hook.role, ROW_TYPES[table])
    if rows is None:
        hint = "Is a return missing? To add nothing on purpose, return []."
        report.warn("plugin-problem", place, f"{hook.role} returned None, so adds nothing", hint)
    for row in rows or ():
        if not isinstance(row.id, str) or not row.id.strip():
            raise hook.wrong(row.id, "rows whose id is text")
        if other := merged.tables[table].get(fold(row.id)):
            who = (
                "it twice" if other.plugin == name else f"it, and so does the plugin {other.plugin}"
            )
            raise hook.fault(f"cannot add the {TABLES[table]} {quote(row.id)}: it defines {who}")
        data = _row_data(row, table, hook, plugin.wrap)
        # YAML has no `when` for a deal check, so the schema must not see it.
        dealt_test = data.pop("when", None) if table == "deal_checks" else None
        root = shape_layer(data_nodes({table: {row.id: data}}, place, report), report)
        for node in root.children[table].children.values():
            if dealt_test is not None:
                node.children["when"] = Node(dealt_test, node.place, "when")
            merged.add_plugin_row(table, node, name)


def _warn_of_shared_ids(
    plugin: Plugin,
    table: str,
    merged: Merged,
    unaware: list[Layer],
    request: Request,
    report: Report,
) -> None:
    """A whole row in a layer that never heard of the plugin was not meant to change its row."""
    name = plugin.info.name
    for slot, node in (entry for layer in unaware for entry in layer.table(table).items()):
        row = merged.tables[table].get(slot)
        if row and row.plugin == name and not missing_keys(table, node.children):
            message = (
                f"plugin {name}: its {TABLES[table]} {quote(row.id)} has the id of the one at "
                f"{node.at_key}, whose keys are laid over it"
            )
            hint = "Give the plugin's row an id of its own."
            report.warn("plugin-problem", request.named_by.at_key, message, hint)


def _row_data(row: Any, table: str, hook: PluginCode, wrap: Wrapper) -> dict[str, Any]:
    def guarded(key: str, value: Any) -> Any:
        if isinstance(value, Mapping) and key == "when":
            return {label: guarded(key, part) for label, part in value.items()}
        if isinstance(value, set | frozenset):
            return sorted(map(str, value))
        if not callable(value):
            return value
        if key not in ("when", "add", "times") and (key, table) != ("points", "yaku"):
            raise hook.fault(f"gave a function for {key} of {quote(row.id)}, which takes none")
        return wrap(replace(hook, role=f"the {TABLES[table]} {row.id} ({key})", function=value))

    if table == "deal_checks" and row.when is not None and not callable(row.when):
        raise hook.wrong(row.when, "deal checks whose when is a function of the dealt cards")
    values = {spec.name.rstrip("_"): getattr(row, spec.name) for spec in fields(row)}
    if table == "modifiers":
        values["name"] = title_of(row)
    unset: tuple[object, ...] = (None, "", (), [])
    return {k: guarded(k, v) for k, v in values.items() if k != "id" and v not in unset}
