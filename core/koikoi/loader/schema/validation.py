"""Wraps a JSON Schema, to validate a document and to say in words what a key allows.

A "part" is any subschema. A "form" is one alternative that a part allows, such as a number or
`off`.
"""

import json
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from functools import cache, cached_property
from importlib.resources import files
from typing import TYPE_CHECKING, Any

from koikoi.kernel import codes
from koikoi.loader.nodes import BROKEN, Node, Scalar
from koikoi.loader.report import Report
from koikoi.rules.plugin_code import PluginCode
from koikoi.util.text import join_words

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
    """The published `variant`, `record` or `scorebook` schema."""
    return files("koikoi.schemas").joinpath(f"{name}.schema.json").read_text("utf-8")


class Schema:
    """A JSON Schema: the variant's, the record's, or a plugin's for its options."""

    def __init__(self, root: Json) -> None:
        # jsonschema takes a tenth of a second to import, which `--help` should not pay.
        from jsonschema import Draft202012Validator, validators
        from referencing import Registry

        self.root = root
        # Each part is kept beside its answer, so that no other object can take its id.
        self._by_kind: dict[int, tuple[object, dict[str, Json]]] = {}
        kind = validators.validator_for(root, default=Draft202012Validator)
        # An empty registry: a `$ref` to a web address is an error, never a download.
        self.validator = kind(root, registry=Registry())

    @cached_property
    def _scopes(self) -> dict[int, tuple[Any, Any, list[Any]]]:
        """Each subschema by its identity, with its resolver and what it refers to."""
        from referencing import Registry
        from referencing.exceptions import Unresolvable
        from referencing.jsonschema import specification_with

        dialect = specification_with(self.validator.META_SCHEMA["$schema"])
        scopes: dict[int, tuple[Any, Any, list[Any]]] = {}

        def visit(part: Any, resolver: Any) -> None:
            targets: list[Any] = []
            scopes[id(part)] = (part, resolver, targets)
            for inner in dialect.subresources_of(part):
                if isinstance(inner, dict) and id(inner) not in scopes:
                    visit(inner, resolver.in_subresource(dialect.create_resource(inner)))
            for keyword in part.keys() & {"$ref", "$dynamicRef"}:
                # jsonschema objects to a broken reference, if a value ever gets that far.
                with suppress(Unresolvable, ValueError):
                    found = resolver.lookup(part[keyword])
                    targets.append(found.contents)
                    if isinstance(found.contents, dict) and id(found.contents) not in scopes:
                        visit(found.contents, found.resolver)

        visit(self.root, Registry().resolver_with_root(dialect.create_resource(self.root)))
        return scopes

    def bases(self, part: Json) -> list[Any]:
        """The schemas that a value must fit as well as this one: its `$ref` and `allOf`."""
        targets = self._scopes[id(part)][2] if id(part) in self._scopes else []
        return [*targets, *part.get("allOf", ())]

    def forms(self, part: object, depth: int = 0) -> list[Json]:
        """The alternatives that a part of the schema allows. Empty if it does not say."""
        if not isinstance(part, Mapping) or depth > _DEEPEST_REFERENCE:
            return []
        if "const" in part:
            return [{**part, "enum": [part["const"]]}]
        if "enum" in part:
            return [part]
        if "type" in part:
            kinds = [part["type"]] if isinstance(part["type"], str) else part["type"]
            return [{**part, "type": kind} for kind in kinds]
        if "properties" in part:
            return [{**part, "type": "object"}]
        for base in self.bases(part):
            if forms := self.forms(base, depth + 1):
                bounds = {key: part[key] for key in ("minimum", "maximum") if key in part}
                return [{**form, **bounds} for form in forms]
        branches = part.get("anyOf") or part.get("oneOf", ())
        options = [self.forms(one, depth + 1) for one in branches if one is not False]
        return [form for forms in options for form in forms] if all(options) else []

    def forms_by_kind(self, part: object) -> dict[str, Json]:
        """A part's forms by `kind_of`. It is cached, as every row of a table asks the same."""
        if id(part) not in self._by_kind:
            self._by_kind[id(part)] = part, {kind_of(form): form for form in self.forms(part)}
        return self._by_kind[id(part)][1]

    def accepts(self, part: Any, instance: Any) -> bool:
        """Whether a value fits one part of the schema."""
        return self.first_fault(part, instance) is None

    def first_fault(self, part: Any, instance: Any) -> "ValidationError | None":
        resolver = self._scopes[id(part)][1] if id(part) in self._scopes else None
        return next(self.validator.descend(instance, part, resolver=resolver), None)  # type: ignore[attr-defined]

    def describe(self, part: object) -> str:
        """What a part allows, to follow "must be"."""
        return join_words(dict.fromkeys(map(_describe_form, self.forms(part))), "or")

    def faults(self, instance: Any) -> Iterator["ValidationError"]:
        """jsonschema's errors, each traced into the one alternative that the value was meant as."""
        for error in self.validator.iter_errors(instance):
            yield from _meant(error)

    def check(self, root: Node, report: Report, hint_for: Callable[[str, Any], str]) -> None:
        """Validate a converted document, and report each error at its place.

        `hint_for` gives any hint that is particular to a key and the form that it failed.
        """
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
            self.report_at(error, node, key, report, hint_for(key, error.schema))

    def report_at(
        self, error: "ValidationError", node: Node, key: str, report: Report, hint: str = ""
    ) -> None:
        """Report one fault of the value at `node`."""
        if error.validator == "required":
            _report_missing(error, node, report)
        else:
            message = f"{key} {self.complaint(error)}"
            report.error("bad-value", node.place, message, hint or _advice(error))

    def complaint(self, error: "ValidationError") -> str:
        """What is wrong, to follow the key's name."""
        shown = json.dumps(error.instance, ensure_ascii=False, default=str)
        shown = shown if len(shown) < 40 else "what is written here"
        if error.validator in ("minItems", "maxItems"):
            bound = "least" if error.validator == "minItems" else "most"
            return f"must have at {bound} {error.validator_value} in its list"
        if error.validator is None:  # the schema `false`
            return f"must not have {shown}"
        if error.validator == "oneOf" and not error.context:
            return f"must fit just one of its forms, and {shown} fits several"
        kinds = ("minimum", "maximum", "type", "enum", "const", "anyOf", "oneOf")
        if error.validator in kinds and (allowed := self.describe(error.schema)):
            return f"must be {allowed}, not {shown}"
        if error.context:
            return f"must be something else, not {shown}"
        return f"is not allowed: {error.message[:200]}"


@cache
def published(name: str) -> Schema:
    """The `variant`, `record` or `scorebook` schema."""
    return Schema(json.loads(schema_text(name)))


def defaults() -> dict[str, Any]:
    """The default of each top-level key. `off` is False."""
    keys = published("variant").root["properties"]
    return {
        key: False if part["default"] == "off" else part["default"] for key, part in keys.items()
    }


def kind_of(form: Json) -> str:
    """What one form of a value is: a JSON type, `enum`, or one of our own titles."""
    if form.get("title") in ("on", "off", "formula", "options", "languages"):
        return str(form["title"])
    return "enum" if "enum" in form else str(form["type"])


def _meant(error: "ValidationError") -> Iterator["ValidationError"]:
    """An `anyOf` or `oneOf` error as the errors of its closest branch. Any other is unchanged."""
    by_branch: dict[object, list[ValidationError]] = {}
    for inner in error.context or ():
        if inner.relative_schema_path:  # the branch `false` has none
            by_branch.setdefault(inner.relative_schema_path[0], []).append(inner)
    of_same_type = [
        faults
        for faults in by_branch.values()
        if all(f.relative_path or f.validator not in ("type", "enum", "const") for f in faults)
    ]

    def distance(faults: list["ValidationError"]) -> tuple[int, int]:
        # A `const` that differs marks a branch that was not meant.
        return sum(fault.validator == "const" for fault in faults), len(faults)

    if of_same_type:
        for inner in min(of_same_type, key=distance):
            yield from _meant(inner)
    else:
        yield error


def _describe_form(form: Json) -> str:
    if (kind := kind_of(form)) in ("on", "off", "formula"):
        return "a formula" if kind == "formula" else kind
    if kind == "languages":
        return "text by language"
    if "enum" in form:
        words = [c if isinstance(c, str) else json.dumps(c, default=str) for c in form["enum"]]
        return words[0] if "const" in form else "one of " + ", ".join(words)
    if form["type"] not in ("integer", "number"):
        return _TYPE_WORDS.get(form["type"], "null")
    noun = "a whole number" if form["type"] == "integer" else "a number"
    low, high = form.get("minimum"), form.get("maximum")
    if low is not None and low == high:
        return str(low)
    if low is not None and high is not None:
        return f"{noun} from {low:,} to {high:,}"
    if low is not None:
        return f"{noun} of {low:,} or more"
    return noun if high is None else f"{noun} of {high:,} or less"


def _report_missing(error: "ValidationError", node: Node, report: Report) -> None:
    part: Any = error.schema
    given: Any = error.instance
    for key in part["required"]:
        if key not in given:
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
