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
from koikoi.util.messages import any_of, catalogued, code, listed, msg, paragraph, verbatim

if TYPE_CHECKING:
    from jsonschema import ValidationError

Json = Mapping[str, Any]
_DEEPEST_REFERENCE = 16
_ONE_HYPHEN = msg("Both go after one hyphen: {example}", example=code("- {count: 3, of: animal}"))
TYPE_WORDS = {
    "string": msg("text", context="kind of value"),
    "languages": msg("text by language"),
    "formula": msg("a formula"),
    "integer": msg("a whole number"),
    "number": msg("a number"),
    "boolean": msg("true or false"),
    "array": msg("a list"),
    "object": msg("a mapping of key: value"),
}
# What the mappings of a variant are called, by their titles in the schema
NOUNS = {
    "yaku": msg("yaku", context="part of a variant"),
    "modifier": msg("modifier", context="part of a variant"),
    "deal check": msg("deal check", context="part of a variant"),
    "handicap": msg("handicap", context="part of a variant"),
    "clause": msg("clause", context="part of a variant"),
    "example": msg("example", context="part of a variant"),
    "described formula": msg("described formula", context="part of a variant"),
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
        return any_of(dict.fromkeys(map(_describe_form, self.forms(part))))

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
            message = self.complaint(error, verbatim(key))
            report.error("bad-value", node.place, message, hint or _advice(error))

    def complaint(self, error: "ValidationError", key: str) -> str:
        """What is wrong with a value. `key` says which one, in a noun phrase."""
        text = json.dumps(error.instance, ensure_ascii=False, default=str)
        shown = code(text) if len(text) < 40 else msg("what is written here")
        if bound := _broken_bound(error, key, shown):
            return bound
        if error.validator is None:  # the schema `false`
            return msg("{key} must not have {value}", key=key, value=shown)
        if error.validator == "oneOf" and not error.context:
            return msg(
                "{key} must fit just one of its forms, and {value} fits several",
                key=key,
                value=shown,
            )
        kinds = ("minimum", "maximum", "type", "enum", "const", "anyOf", "oneOf")
        if error.validator in kinds and (allowed := self.describe(error.schema)):
            return must_be(key, allowed, shown)
        if error.context:
            return must_be(key, msg("something else"), shown)
        # Translators: The reason is a library's own, in English.
        return msg("{key} is not allowed: {reason}", key=key, reason=code(error.message[:200]))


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


def noun_of(form: Json) -> str:
    """What a mapping is called."""
    title = form.get("title")
    return NOUNS.get(title) or code(title) if title else msg("mapping", context="part of a variant")


def must_be(key: str, allowed: str, given: str) -> str:
    # Translators: Each is a noun phrase: "rounds", "a whole number or off", "'many'" or "a list".
    return msg("{key} must be {allowed}, not {value}", key=key, allowed=allowed, value=given)


def _broken_bound(error: "ValidationError", key: str, shown: str) -> str:
    """The complaint about a length, a pattern or the like. Empty for any other fault."""
    limit = error.validator_value
    match error.validator:
        case "minItems":
            return msg("{key} must have at least {n} in its list", key=key, n=limit)
        case "maxItems":
            return msg("{key} must have at most {n} in its list", key=key, n=limit)
        case "uniqueItems":
            return msg("{key} must not have the same item twice", key=key)
        case "minLength" | "minProperties" if limit == 1:
            return msg("{key} must not be empty", key=key)
        case "minLength":
            return msg("{key} must have at least {n} characters", key=key, n=limit)
        case "maxLength":
            return msg(
                "{key} is too long: the most is {n} character",
                "{key} is too long: the most is {n} characters",
                key=key,
                n=limit,
            )
        case "pattern":
            return must_be(key, msg("text that matches {pattern}", pattern=code(limit)), shown)
        case "exclusiveMinimum":
            return must_be(key, msg("a number above {n}", n=limit), shown)
        case "exclusiveMaximum":
            return must_be(key, msg("a number below {n}", n=limit), shown)
        case "multipleOf":
            return must_be(key, msg("a multiple of {n}", n=limit), shown)
    return ""


def _describe_form(form: Json) -> str:
    if (kind := kind_of(form)) == "enum":
        words = [c if isinstance(c, str) else json.dumps(c, default=str) for c in form["enum"]]
        choices = listed(map(code, words))
        return choices if len(words) == 1 else msg("one of {choices}", choices=choices)
    noun = TYPE_WORDS.get(form["type"] if kind == "options" else kind) or code(kind)
    low, high = form.get("minimum"), form.get("maximum")
    if kind not in ("integer", "number") or (low is None and high is None):
        return noun
    if low == high:
        return str(low)
    if high is None:
        return msg("{number} of {low:,} or more", number=noun, low=low)
    if low is None:
        return msg("{number} of {high:,} or less", number=noun, high=high)
    # Translators: The number is "a whole number" or "a number".
    return msg("{number} from {low:,} to {high:,}", number=noun, low=low, high=high)


def _report_missing(error: "ValidationError", node: Node, report: Report) -> None:
    part: Any = error.schema
    given: Any = error.instance
    for key in part["required"]:
        if key not in given:
            notes = part.get("properties", {}).get(key)
            about = notes.get("description", "") if isinstance(notes, Mapping) else ""
            message = msg("this {kind} lacks the key {key}", kind=noun_of(part), key=code(key))
            hint = paragraph(
                msg("Add {key}.", context="a missing key", key=code(key)),
                catalogued(about, "schema"),
                _ONE_HYPHEN if part.get("title") == "clause" else "",
            )
            report.error("missing-key", node.at_key, message, hint)


def _advice(error: "ValidationError") -> str:
    if list(error.absolute_path)[-1:] == ["count"] and error.instance == 0:
        return msg('To ask for none of a set, use a condition: when: captured("bright") == 0')
    if error.validator_value == codes.MAX_VALUE or error.validator == "maximum":
        return msg("The limit is {n:,}.", n=error.validator_value)
    if error.validator == "minimum":
        return msg("The least is {n:,}.", n=error.validator_value)
    return msg("Change it, or leave the key out.")
