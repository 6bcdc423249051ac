"""Checks a plugin's options against its own schema, and fills in its defaults."""

import json
import re
from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import Any

from koikoi.hooks.loading import Plugin
from koikoi.loader.nodes import Node, Scalar
from koikoi.loader.report import Report
from koikoi.loader.schema.coercion import NULL_WORDS, OFF_WORDS
from koikoi.loader.schema.option_schema import OptionSchema, inside, properties
from koikoi.loader.schema.option_values import OptionReader, Path, value_at
from koikoi.util.errors import PluginError
from koikoi.util.text import fold, quote

_HOOK = "koikoi_options_schema"
# Keywords that validate nothing themselves, and may hold what looks like a schema
_HOLDERS = ("$defs", "definitions", "then", "else", "default", "contentSchema")


def options_schema(plugin: Plugin) -> OptionSchema:
    """The plugin's schema for its options. With none, any options pass."""
    from jsonschema import SchemaError

    given = plugin.call(_HOOK)
    if not isinstance(given, Mapping | bool | None):
        raise plugin.hooks[_HOOK].wrong(given, "a JSON Schema, as a dictionary")
    root = dict(given) if isinstance(given, Mapping) else {"allOf": [given is not False]}
    try:
        schema = OptionSchema(root)
    except (SchemaError, TypeError, AttributeError, ValueError, RecursionError) as error:
        problem = f"returned a schema that is not valid: {getattr(error, 'message', error)}"
        raise _fault(plugin, problem) from None
    for key, part in root.items():
        is_keyword = key in schema.validator.VALIDATORS or key in _HOLDERS or str(key)[:2] == "x-"
        if not is_keyword and isinstance(part, Mapping) and part.keys() & {"type", "enum"}:
            problem = f'has the option {quote(str(key))} at its top: put it under "properties"'
            raise _fault(plugin, problem)
    return schema


def checked_options(plugin: Plugin, written: Node, report: Report) -> dict[str, Any]:
    """The options as typed values, with the defaults filled in."""
    from referencing.exceptions import Unresolvable

    schema = options_schema(plugin)
    kept = {key: node for key, node in written.children.items() if not _unsets(node, schema)}
    written = replace(written, value=kept, key=f"the options of {plugin.info.name}")
    try:
        reader = OptionReader(schema, written, report)
        for problem in _fill_defaults(plugin, schema, reader.options):
            message = f"plugin {plugin.info.name}: {_HOOK} {problem}, so it is left out"
            report.warn("plugin-problem", written.at_key, message, "Give the option a value.")
        reader.report_faults()
    except (Unresolvable, RecursionError) as error:
        problem = f"returned a schema with a $ref that cannot be followed: {str(error)[:80]}"
        raise _fault(plugin, problem) from None
    except (re.error, TypeError, AttributeError, ValueError) as error:
        # A `$ref` may lead to something that is no schema, which `check_schema` does not notice.
        raise _fault(plugin, f"returned a schema that is not valid: {error}") from error
    return {key: reader.options[key] for key in _in_order(schema, reader.options)}


def _in_order(schema: OptionSchema, options: Mapping[str, Any]) -> list[str]:
    """Those with defaults first, so that the order does not depend on which were written."""
    parts = schema.certain([schema.root])
    usual = [key for key in properties(parts) if schema.note(inside(parts, key), "default")]
    return [key for key in dict.fromkeys([*usual, *options]) if key in options]


def _fault(plugin: Plugin, problem: str) -> PluginError:
    return plugin.hooks[_HOOK].fault(problem)


def _fill_defaults(plugin: Plugin, schema: OptionSchema, options: Any) -> Iterator[str]:
    """Fill in every default that fits, and say which do not."""

    def faults() -> dict[tuple[Path, str], Any]:
        found = schema.faults(options)
        return {(tuple(f.absolute_path), str(f.absolute_schema_path)): f for f in found}

    before, filled = faults(), list[Path]()
    try:
        _fill(schema, options, (), [schema.root], set(), filled)
    except (TypeError, ValueError) as error:
        raise _fault(plugin, f"has a bad default: {error}") from None
    # Options that do not fit would make a record that cannot be opened.
    while filled and (new := [f for key, f in faults().items() if key not in before]):
        place = tuple(new[0].absolute_path)
        above = [path for path in filled if place[: len(path)] == path]
        below = [path for path in filled if path[: len(place)] == place]
        path = (above or below or filled)[-1]
        filled = [other for other in filled if other[: len(path)] != path]
        default = value_at(options, path[:-1]).pop(path[-1])
        if above and default is not None:  # `"default": None` is also how people write "none"
            problem = f"has a default for {path[-1]} that {schema.complaint(new[0])}"
            own = schema.root.get("properties", {}).get(path[0], True)
            is_plain = len(path) == 1 and isinstance(own, dict) and "default" in own
            if is_plain and not schema.accepts(own, default):
                raise _fault(plugin, problem)
            yield problem


def _fill(
    schema: OptionSchema,
    value: Any,
    path: Path,
    parts: list[Any],
    above: set[int],
    filled: list[Path],
) -> None:
    """Put defaults into `value`, at any depth. `above` are the parts that led to it."""
    if not (parts and isinstance(value, dict | list)):
        return
    above = above | set(map(id, parts))
    if isinstance(value, dict):
        # What is sure comes first, since such a default may decide an `if` or a `oneOf`.
        for spread in (schema.certain, lambda parts: schema.applying(parts, value)):
            applying = spread(parts)
            for key in (key for key in properties(applying) if key not in value):
                own = inside(applying, key)
                for default in schema.note(own, "default"):
                    # A schema that refers to itself would be filled without end.
                    may_nest = isinstance(default, dict | list) and default != []
                    if not may_nest or above.isdisjoint(map(id, own)):
                        value[key] = json.loads(json.dumps(default))  # as a record will hold it
                        filled.append((*path, key))
    applying = schema.applying(parts, value)
    for step, inner in value.items() if isinstance(value, dict) else enumerate(value):
        _fill(schema, inner, (*path, step), inside(applying, step), above, filled)


def _unsets(node: Node, schema: OptionSchema) -> bool:
    """Whether this is `off` for an option that cannot be false: it asks for the default."""
    word = node.value.text.lower() if isinstance(node.value, Scalar) else ""
    if word not in OFF_WORDS or node.value.quoted:
        return False
    for holder in schema.certain([schema.root]):
        for key, part in holder.get("properties", {}).items():
            if fold(key) == fold(node.key) and (forms := schema.forms(part)):
                kinds = {form.get("type") for form in forms if "enum" not in form}
                listed = [choice for form in forms for choice in form.get("enum", ())]
                # Behind a `$ref` or `allOf`, whatever can take the word as a value does so.
                if holder is not schema.root and (kinds & {"string", "array"} or 0 in listed):
                    return False
                return not kinds & {"boolean", "null"} and not any(
                    choice is False
                    or (choice is None and word in NULL_WORDS)
                    or (isinstance(choice, str) and choice.lower() == word)
                    for choice in listed
                )
    return False
