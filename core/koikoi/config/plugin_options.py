"""Checks a plugin's options against its own schema, and fills in its defaults."""

import json
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from koikoi.config.nodes import BROKEN, Node, Scalar
from koikoi.config.report import Report
from koikoi.config.schema import Schema
from koikoi.config.shaping import OFF_WORDS, shape
from koikoi.hooks.loading import Plugin
from koikoi.text import fold, quote


def options_schema(plugin: Plugin) -> Schema:
    """The plugin's schema for its options. With none, any options pass."""
    from jsonschema import SchemaError

    schema = dict(plugin.mapping("koikoi_options_schema"))
    schema.pop("title", None)  # some titles have a meaning in our own schema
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


def checked_options(plugin: Plugin, written: Node, report: Report) -> dict[str, Any]:
    """The options as typed values, over the defaults."""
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
        key: form["default"]
        for key, part in schema.root.get("properties", {}).items()
        for form in (*schema.forms(part), part)
        if isinstance(form, Mapping) and form.get("default") is not None
    }
    try:
        defaults = dict(json.loads(json.dumps(defaults)))  # as a record will hold them
    except (TypeError, ValueError) as error:
        raise plugin.hooks["koikoi_options_schema"].fault(f"has a bad default: {error}") from None
    for fault in schema.faults(defaults):
        if fault.absolute_path:
            problem = f"has a default for {fault.absolute_path[0]} that {schema.complaint(fault)}"
            raise plugin.hooks["koikoi_options_schema"].fault(problem)
    return defaults


def _unsets(node: Node, schema: Schema, part: object) -> bool:
    """Whether this is `off` for an option that cannot be false: it asks for the default."""
    word = node.value.text.lower() if isinstance(node.value, Scalar) else ""
    if word not in OFF_WORDS or node.value.quoted:
        return False
    forms = schema.forms(part)
    allowed = [form.get("type") for form in forms] + [c for f in forms for c in f.get("enum", ())]
    return bool(forms) and not any(c is False or c in ("boolean", "null", word) for c in allowed)
