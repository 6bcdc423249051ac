"""The JSON Schemas: what they allow, in words, and checking a document against them."""

import json
from collections.abc import Iterator, Mapping
from functools import cache
from importlib.resources import files
from typing import TYPE_CHECKING, Any

from koikoi.config.nodes import BROKEN, Node, Scalar
from koikoi.config.report import Report
from koikoi.kernel import codes
from koikoi.rules.plugin_code import PluginCode
from koikoi.text import join_words

if TYPE_CHECKING:
    from jsonschema import ValidationError

Json = Mapping[str, Any]
_DEEPEST_REFERENCE = 16
_TYPE_WORDS = {
    "string": "text",
    "number": "a number",
    "boolean": "true or false",
    "array": "a list",
    "object": "a mapping of key: value",
}


def schema_text(name: str) -> str:
    """The published `variant` or `record` schema."""
    return files("koikoi.schemas").joinpath(f"{name}.schema.json").read_text("utf-8")


class Schema:
    """A JSON Schema: the variant's, the record's, or a plugin's for its options."""

    def __init__(self, root: Json) -> None:
        # jsonschema takes a tenth of a second to import, which `--help` should not pay.
        from jsonschema import Draft202012Validator, validators
        from referencing import Registry

        self.root = root
        kind = validators.validator_for(root, default=Draft202012Validator)
        # An empty registry: a `$ref` to a web address is an error, never a download.
        self.validator = kind(root, registry=Registry())

    def forms(self, part: object, depth: int = 0) -> list[Json]:
        """The alternatives that a part of the schema allows. Empty if it does not say."""
        if not isinstance(part, Mapping) or depth > _DEEPEST_REFERENCE:
            return []
        if str(part.get("$ref")).startswith("#/"):
            target: Any = self.root
            for step in part["$ref"].split("/")[1:]:
                target = target.get(step) if isinstance(target, Mapping) else None
            return self.forms(target, depth + 1)
        if "enum" in part:
            return [part]
        if "type" in part:
            kinds = [part["type"]] if isinstance(part["type"], str) else part["type"]
            return [{**part, "type": kind} for kind in kinds]
        if "properties" in part:
            return [{**part, "type": "object"}]
        options = [self.forms(one, depth + 1) for one in part.get("anyOf") or part.get("oneOf", ())]
        return [form for forms in options for form in forms] if all(options) else []

    def describe(self, part: object) -> str:
        """What a part allows, to follow "must be"."""
        return join_words(dict.fromkeys(map(_describe_form, self.forms(part))), "or")

    def faults(self, instance: Any) -> Iterator["ValidationError"]:
        """jsonschema's errors, each traced into the one alternative that the value was meant as."""
        for error in self.validator.iter_errors(instance):
            yield from _meant(error)

    def check(self, root: Node, report: Report) -> None:
        """Validate a shaped document, and report each fault at its place."""
        for error in self.faults(root.plain()):
            if error.instance is BROKEN or isinstance(error.instance, PluginCode | Scalar):
                continue
            node, key = root, root.key
            for step in error.absolute_path:
                if isinstance(step, int):
                    node = node.value[step]
                else:
                    node = next(child for child in node.children.values() if child.key == step)
                    key = step
            if error.validator == "required":
                _report_missing(error, node, report)
            else:
                message = f"{key} {self.complaint(error)}"
                report.error("bad-value", node.place, message, _advice(error))

    def complaint(self, error: "ValidationError") -> str:
        """What is wrong, to follow the key's name."""
        shown = json.dumps(error.instance, ensure_ascii=False, default=str)
        shown = shown if len(shown) < 40 else "what is written here"
        if error.validator == "minItems":
            return f"must have at least {error.validator_value} in its list"
        if error.validator == "maxItems":
            return f"must have at most {error.validator_value} in its list"
        if error.validator in ("minimum", "maximum", "type", "enum", "anyOf", "oneOf"):
            return f"must be {self.describe(error.schema) or 'something else'}, not {shown}"
        return f"is not allowed: {error.message[:200]}"


@cache
def published(name: str) -> Schema:
    """The `variant` or `record` schema."""
    return Schema(json.loads(schema_text(name)))


def defaults() -> dict[str, Any]:
    """The default of each top-level key. `off` is False."""
    keys = published("variant").root["properties"]
    return {
        key: False if part["default"] == "off" else part["default"] for key, part in keys.items()
    }


def _meant(error: "ValidationError") -> Iterator["ValidationError"]:
    context = error.context or []
    other_kind = {
        inner.relative_schema_path[0]
        for inner in context
        if not inner.relative_path and inner.validator in ("type", "enum")
    }
    inners = [inner for inner in context if inner.relative_schema_path[0] not in other_kind]
    if not inners:
        yield error
    for inner in inners:
        if inner.relative_schema_path[0] == inners[0].relative_schema_path[0]:
            yield from _meant(inner)


def _describe_form(form: Json) -> str:
    if form.get("title") in ("on", "off"):
        return str(form["title"])
    if form.get("title") == "formula":
        return "a formula"
    if "enum" in form:
        return "one of " + ", ".join(map(str, form["enum"]))
    if form["type"] not in ("integer", "number"):
        return _TYPE_WORDS.get(form["type"], "null")
    noun = "a whole number" if form["type"] == "integer" else "a number"
    low, high = form.get("minimum"), form.get("maximum")
    if low is not None and low == high:
        return str(low)
    if low is not None and high is not None:
        return f"{noun} from {low:,} to {high:,}"
    return (
        noun
        if low is None and high is None
        else (f"{noun} of {low:,} or more" if high is None else f"{noun} of {high:,} or less")
    )


def _report_missing(error: "ValidationError", node: Node, report: Report) -> None:
    part: Any = error.schema
    for key in part["required"]:
        if key not in node.children:
            notes = part.get("properties", {}).get(key)
            about = notes.get("description", "") if isinstance(notes, Mapping) else ""
            message = f"this {part.get('title', 'mapping')} lacks the key {key}"
            hint = f"Add {key}. {about.removesuffix(' Required.')}".strip()
            if part.get("title") == "clause":
                hint += " Both go after one hyphen: - {count: 3, of: animal}"
            report.error("missing-key", node.at_key, message, hint)


def _advice(error: "ValidationError") -> str:
    if list(error.absolute_path)[-1:] == ["count"] and error.instance == 0:
        return 'To ask for none of a set, use a condition: when: captured("bright") == 0'
    if error.validator_value == codes.MAX_VALUE or error.validator == "maximum":
        return f"The limit is {error.validator_value:,}."
    if error.validator == "minimum":
        return f"The least is {error.validator_value:,}."
    return "Change it, or leave the key out."
