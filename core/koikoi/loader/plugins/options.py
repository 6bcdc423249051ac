"""Checks a plugin's options against its own schema, and fills in its defaults."""

import json
import re
from collections.abc import Iterator, Mapping
from typing import Any

from koikoi.hooks.loading import Plugin
from koikoi.loader.nodes import Node, Scalar
from koikoi.loader.report import Report
from koikoi.loader.schema.coercion import NULL_WORDS, OFF_WORDS
from koikoi.loader.schema.option_schema import OptionSchema, inside, properties
from koikoi.loader.schema.option_values import OptionReader
from koikoi.util.errors import PluginError
from koikoi.util.messages import as_text, code, msg
from koikoi.util.text import fold, quote

_HOOK = "koikoi_options_schema"
# Keywords that validate nothing themselves, and may hold what looks like a schema
_HOLDERS = ("$defs", "definitions", "then", "else", "default", "contentSchema")


def options_schema(plugin: Plugin) -> OptionSchema:
    """The plugin's schema for its options. With none, any options pass."""
    from jsonschema import SchemaError

    given = plugin.call(_HOOK)
    if not isinstance(given, Mapping | bool | None):
        raise plugin.hooks[_HOOK].wrong(given, msg("a JSON Schema, as a dictionary"))
    root = dict(given) if isinstance(given, Mapping) else {"allOf": [given is not False]}
    try:
        schema = OptionSchema(root)
    except (SchemaError, TypeError, AttributeError, ValueError, RecursionError) as error:
        raise _invalid(plugin, getattr(error, "message", error)) from None
    for key, part in root.items():
        is_keyword = key in schema.validator.VALIDATORS or key in _HOLDERS or str(key)[:2] == "x-"
        if not is_keyword and isinstance(part, Mapping) and part.keys() & {"type", "enum"}:
            problem = msg(
                'has the option {key} at its top: put it under "properties"', key=quote(key)
            )
            raise _fault(plugin, problem)
    return schema


def checked_options(plugin: Plugin, written: Node, report: Report) -> dict[str, Any]:
    """The options as typed values, with the defaults filled in."""
    from referencing.exceptions import Unresolvable

    schema = options_schema(plugin)
    kept = {key: node for key, node in written.children.items() if not _unsets(node, schema)}
    written = written.having(kept)
    try:
        reader = OptionReader(schema, written, plugin.info.name, report)
        for key, problem in _fill_defaults(schema, reader.options, [schema.root], set()):
            if key in schema.root.get("properties", ()):
                raise _fault(plugin, problem)
            # Translators: The problem is a sentence, which says that a default is wrong.
            fault = _fault(plugin, msg("{problem}, so it is left out", problem=problem))
            message = as_text(PluginError(fault.plugin, fault.problem))
            report.warn("plugin-problem", written.at_key, message, msg("Give the option a value."))
        reader.report_faults()
    except (Unresolvable, RecursionError) as error:
        problem = msg(
            "returned a schema with a $ref that cannot be followed: {reason}",
            reason=code(str(error)[:80]),
        )
        raise _fault(plugin, problem) from None
    except (re.error, TypeError, AttributeError, ValueError) as error:
        # A `$ref` may lead to something that is no schema, which `check_schema` does not notice.
        raise _invalid(plugin, error) from error
    return {key: reader.options[key] for key in _in_order(schema, reader.options)}


def _in_order(schema: OptionSchema, options: Mapping[str, Any]) -> list[str]:
    """Keys with defaults first, so that the order does not depend on which were written."""
    parts = schema.certain([schema.root])
    usual = [key for key in properties(parts) if schema.note(inside(parts, key), "default")]
    return [key for key in dict.fromkeys([*usual, *options]) if key in options]


def _fault(plugin: Plugin, problem: str) -> PluginError:
    return plugin.hooks[_HOOK].fault(problem)


def _invalid(plugin: Plugin, why: object) -> PluginError:
    return _fault(plugin, msg("returned a schema that is not valid: {reason}", reason=code(why)))


def _fill_defaults(
    schema: OptionSchema, value: Any, parts: list[Any], above: set[int]
) -> Iterator[tuple[str | None, str]]:
    """Put defaults into `value`, at any depth. `above` has the ids of the parts that led to it.

    A default that does not fit its own schema is left out, since a record that held it could not
    be opened. For each, this yields the problem, and the key if it is one of `value`'s own.
    """
    if not (parts and isinstance(value, dict | list)):
        return
    above = above | set(map(id, parts))
    added = []
    if isinstance(value, dict):
        # Unconditional defaults come first, since one of them may decide an `if` or a `oneOf`.
        for spread in (schema.certain, lambda parts: schema.applying(parts, value)):
            applying = spread(parts)
            for key in (key for key in properties(applying) if key not in value):
                own = inside(applying, key)
                for default in schema.note(own, "default"):
                    # A schema that refers to itself would be filled without end.
                    may_nest = isinstance(default, dict | list) and default != []
                    if not may_nest or above.isdisjoint(map(id, own)):
                        value[key] = json.loads(json.dumps(default))  # as a record will hold it
                        added.append(key)
    applying = schema.applying(parts, value)
    for step, inner in list(value.items() if isinstance(value, dict) else enumerate(value)):
        own = inside(applying, step)
        yield from ((None, problem) for _, problem in _fill_defaults(schema, inner, own, above))
        faults = (schema.first_fault(part, inner) for part in own if step in added)
        # `"default": None` is also how people write that there is no default.
        if (fault := next(filter(None, faults), None)) and value.pop(step) is not None:
            complaint = schema.complaint(fault, msg("it", context="a value"))
            said = msg(
                "has a wrong default for {key}: {problem}", key=code(step), problem=complaint
            )
            yield str(step), said


def _unsets(node: Node, schema: OptionSchema) -> bool:
    """Whether an option is `off` and cannot be false, in which case it takes its default."""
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
