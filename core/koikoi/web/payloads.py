"""Parses and validates the JSON that pages send."""

import json
from collections.abc import Callable, Iterator, Mapping
from typing import Any

from jsonschema import Draft202012Validator, validators

from koikoi.util.messages import code, msg
from koikoi.web import limits
from koikoi.web.refusals import RefusedError

TEXT = {"type": "string", "maxLength": 1000}
NAME = {"type": "string", "maxLength": limits.NAME_LENGTH}
COUNT = {"type": "integer", "minimum": 0, "maximum": 1_000_000}
SWITCH = {"type": "boolean"}
_MOST_KEYS = 64


def _within(keyword: str, bound: str) -> Callable[..., Iterator[Any]]:
    """A JSON Schema keyword that skips the contents of a value which is over its `bound` anyway."""
    walk = Draft202012Validator.VALIDATORS[keyword]

    def bounded(validator: Any, inside: Any, value: Any, schema: Any) -> Iterator[Any]:
        if not isinstance(value, list | dict) or len(value) <= schema.get(bound, len(value)):
            yield from walk(validator, inside, value, schema)

    return bounded


# To JSON Schema 1.0 is an integer, but it cannot index a list.
_Validator = validators.extend(  # type: ignore[no-untyped-call]
    Draft202012Validator,
    {
        "items": _within("items", "maxItems"),
        "additionalProperties": _within("additionalProperties", "maxProperties"),
    },
    type_checker=Draft202012Validator.TYPE_CHECKER.redefine(
        "integer", lambda _, value: type(value) is int
    ),
)


def fields(**schemas: Mapping[str, Any]) -> dict[str, Any]:
    """The schema of an object that has all of these keys, and no other."""
    return {
        "type": "object",
        "properties": schemas,
        "required": list(schemas),
        "additionalProperties": False,
        "maxProperties": _MOST_KEYS,
    }


def or_null(schema: Mapping[str, Any]) -> dict[str, Any]:
    return {**schema, "type": [schema["type"], "null"]}


def parsed(data: str | bytes) -> Any:
    try:
        return json.loads(data)
    except (ValueError, RecursionError):
        raise RefusedError(msg("That message is malformed: it is not JSON.")) from None


def validated(document: Any, schema: Mapping[str, Any]) -> Any:
    """The document, if it fits the schema. Raises RefusedError."""
    try:
        fault = next(_Validator(schema).iter_errors(document), None)
    except RecursionError:
        raise RefusedError(msg("That message is malformed: it is nested too deep.")) from None
    if fault is None:
        return document
    path = ".".join(map(str, fault.absolute_path))
    place = code(path) if path else msg("it", context="the whole of a malformed message")
    if fault.validator in ("maxLength", "maxItems"):
        limit = fault.validator_value
        raise RefusedError(
            msg("That is too long: the limit for {place} is {n}.", place=place, n=limit)
        )
    raise RefusedError(
        msg(
            "That message is malformed: {place} fails the check {check}.",
            place=place,
            check=code(fault.validator),
        )
    )
