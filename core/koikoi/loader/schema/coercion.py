"""Converts parsed text to typed values by a schema: `08` is 8, and `Hand Size` is hand_size."""

import re
import unicodedata
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Any

from koikoi.loader.nodes import BROKEN, Node, Scalar
from koikoi.loader.report import Report
from koikoi.loader.schema import hints
from koikoi.loader.schema.validation import (
    TYPE_WORDS,
    Json,
    Schema,
    kind_of,
    must_be,
    noun_of,
    published,
)
from koikoi.loader.text.parser import report_duplicate
from koikoi.loader.text.syntax_hints import report_key_typo
from koikoi.rules.plugin_code import PluginCode
from koikoi.rules.texts import as_written, language_code
from koikoi.util.languages import languages
from koikoi.util.messages import code, msg, verbatim
from koikoi.util.text import fold, quote, suggest

NULL_WORDS = ("null", "~")
OFF_WORDS = ("off", "false", "no", *NULL_WORDS)
ON_WORDS = ("on", "true", "yes")
_WHOLE = re.compile(r"([-+]?)0*(\d{1,40}|\d{1,3}(?:_\d{3}){1,9})(?:\.0*)?", re.ASCII)
# Digits in threes, as thousands are written somewhere: 1,000 or 1.000 or 1 000 or 1'000
_GROUPED = re.compile(r"[-+]?0*[1-9]\d{0,2}(?:[.,'’、。\s]\d{3})+", re.ASCII)
_DECIMAL = re.compile(r"[-+]?(?:\d{1,40}\.?\d{0,40}|\.\d{1,40})(?:e[-+]?\d\d?)?", re.ASCII)


def coerce(root: Node, report: Report) -> Node:
    """Convert a variant's values to their types, validate them, and report what does not fit."""
    schema = published("variant")
    coerced = Coercer(schema, report).coerce(root, schema.root, root.key)
    schema.check(coerced, report, hints.for_key)
    return coerced


def whole_number(text: str) -> int | None:
    """The whole number that text spells, in any width of digit. Never octal, nor `1.000`."""
    found = _WHOLE.fullmatch(plain_word(text))
    return int(found[1] + found[2]) if found and not is_grouped(text) else None


def is_grouped(text: str) -> bool:
    """Whether this may be a number with a thousands separator."""
    return bool(_GROUPED.fullmatch(plain_word(text)))


def grouping_hint(text: str) -> str:
    """The hint for a number that has a thousands separator."""
    digits = re.sub(r"[^-\d]", "", plain_word(text))
    return msg(
        "A thousands separator is ambiguous. If you mean {digits}, write it in plain digits.",
        digits=digits,
    )


@lru_cache(maxsize=256, typed=True)  # every item of a long list asks
def item_of(label: str) -> str:
    """What to call one item of a list. A label is a key, or else words such as these."""
    return msg("an item of {key}", key=verbatim(label))


def guess(scalar: Scalar) -> Any:
    """The value of a scalar where no schema says what to expect."""
    word = plain_word(scalar.text)
    if scalar.quoted:
        return scalar.text
    if word in OFF_WORDS + ON_WORDS:
        return word in ON_WORDS
    # Any fraction would do here, so the point of `1.000` is a decimal point.
    if found := _WHOLE.fullmatch(word):
        return int(found[1] + found[2])
    return float(word) if _DECIMAL.fullmatch(word) else scalar.text


def plain_word(text: str) -> str:
    """Text in lower case and ordinary widths."""
    return unicodedata.normalize("NFKC", text).strip().lower().replace("−", "-")


def is_list_in_braces(node: Node) -> bool:
    """Whether this is `{a, b}`, which YAML reads as keys with no values."""
    blank = [child.value == Scalar("") for child in node.children.values()]
    return bool(blank) and all(blank) and "{" in node.place.source_line


@dataclass
class Coercer:
    """`coerce` converts by the variant schema. The other methods report errors under any schema."""

    schema: Schema
    report: Report

    def coerce(self, node: Node, part: object, label: str) -> Node:
        forms = self.schema.forms_by_kind(part)
        value = node.value
        if isinstance(value, PluginCode) or (isinstance(value, dict) and "options" in forms):
            return node  # options wait for their plugin's schema
        if value == Scalar(""):
            return self.no_value(node, label)
        if value == Scalar("null") and label in ("description", "source") and "off" not in forms:
            return node.having("")  # as JSON files write it
        if label == "description" and isinstance(value, Scalar) and _says_off(value.text):
            return node.having(False if "off" in forms else "")
        if is_list_in_braces(node) and "array" in forms:
            return self.list_in_braces(node, label)
        if "languages" in forms and isinstance(value, dict):
            return self._by_language(node, forms["languages"], label)
        if "languages" in forms and isinstance(value, Scalar) and value.message:
            # A plugin's rows are never saved. Any other text is, so it must be plain data.
            text = value.message if node.place.source.is_plugin else as_written(value.message)
            if isinstance(text, dict):
                return node.having({k: Node(words, node.place, k) for k, words in text.items()})
            return node.having(text)
        if isinstance(value, dict) and "object" in forms:
            return node.having(self._entries(node, forms["object"], label))
        items = forms.get("array", {}).get("items")
        if isinstance(value, list) and items:
            return node.having([self.coerce(item, items, item_of(label)) for item in value])
        if isinstance(value, Scalar) and (typed := _typed(value, forms)) is not BROKEN:
            return node.having(typed)
        # A list's only item may be written without the brackets.
        if items and (isinstance(value, Scalar) or "object" in self.schema.forms_by_kind(items)):
            return node.having([self.coerce(node, items, label)])
        return self.wrong_type(node, part, label)

    def _entries(self, node: Node, form: Json, label: str) -> dict[str, Node]:
        known = {fold(key): key for key in form.get("properties", {})}
        others = form["additionalProperties"]
        entries: dict[str, Node] = {}
        unknown = []
        for child in node.children.values():
            key = known.get(fold(child.key))
            # Ids are matched loosely, and keep the spelling that their author gave them.
            slot = key or (fold(child.key) if others else child.key)
            if slot in entries:
                report_duplicate(entries[slot], child, self.report)
            elif key:
                entries[slot] = replace(self.coerce(child, form["properties"][key], key), key=key)
            elif not (slot and others):
                unknown.append(child)
            else:
                entries[slot] = replace(
                    self.coerce(child, others, child.key), key=child.key.strip()
                )
        for child in unknown:
            # The key that was probably meant counts as present, so it is not missed as well.
            if (meant := self.unknown_key(child, form, label)) and meant not in entries:
                entries[meant] = replace(child, value=BROKEN, key=meant)
        return entries

    def _by_language(self, node: Node, form: Json, label: str) -> Node:
        """A text's entries, each under the plain code of its language."""
        errors = self.report.errors
        if not node.children:
            message = msg("{key} has nothing between its braces", key=verbatim(label))
            self.report.error("no-value", node.place, message, hints.BY_LANGUAGE)
        written: dict[str, Node] = {}
        for child in node.children.values():
            if not (lang := _language_of(child, node)):
                if child.value != Scalar("") or not report_key_typo(
                    child.key, child.at_key, self.report
                ):
                    message = msg("{key} is not the code of a language", key=quote(child.key))
                    hint = hints.for_unknown_language(child)
                    self.report.error("unknown-key", child.at_key, message, hint)
            elif (first := written.setdefault(lang, child)) is not child:
                message = msg(
                    "{first} and {second} both stand for the language {language}",
                    first=quote(first.key),
                    second=quote(child.key),
                    language=code(lang),
                )
                hint = msg("Keep one of them.")
                self.report.error("duplicate-key", child.at_key, message, hint)
        part = form["additionalProperties"]
        entries = {
            lang: replace(self.coerce(child, part, child.key), key=lang)
            for lang, child in written.items()
        }
        return node.having(entries if self.report.errors == errors else BROKEN)

    def unknown_key(self, node: Node, form: Json, label: str) -> str | None:
        known = list(form.get("properties", {}))
        if node.value == Scalar("") and report_key_typo(node.key, node.at_key, self.report):
            return hints.meant_key(re.split("[:：=]", node.key)[0], known)
        key = quote(node.key)
        if not label:
            message = msg("{key} is not a key of a variant", key=key)
        elif "title" in form:
            message = msg("{key} is not a key of this {kind}", key=key, kind=noun_of(form))
        else:
            message = msg("{key} is not a key of {owner}", key=key, owner=verbatim(label))
        self.report.error("unknown-key", node.at_key, message, hints.for_unknown_key(node, known))
        return hints.meant_key(node.key, known)

    def no_value(self, node: Node, label: str) -> Node:
        if not report_key_typo(node.key, node.at_key, self.report):
            hint = msg(
                "Give it a value or delete it. If lines below belong to it, indent them further."
            )
            message = msg("{key} has no value", key=verbatim(label))
            self.report.error("no-value", node.at_key, message, hint)
        return node.having(BROKEN)

    def list_in_braces(self, node: Node, label: str) -> Node:
        message = msg("{key} has {{ }} around a list", key=verbatim(label))
        hint = hints.in_square_brackets(", ".join(node.children))
        self.report.error("bad-value", node.place, message, hint)
        return node.having(BROKEN)

    def wrong_type(self, node: Node, part: object, label: str) -> Node:
        """Report a value of the wrong type."""
        forms = self.schema.forms_by_kind(part)
        place, hint = node.at_key, hints.for_wrong_type(node, forms)
        written: str = TYPE_WORDS["array"] if isinstance(node.value, list) else msg("a mapping")
        if isinstance(node.value, Scalar):
            text, place, written = node.value.text, node.place, quote(node.value.text)
            if "object" in forms and report_key_typo(text, place, self.report):
                return node.having(BROKEN)
            if "integer" in forms and is_grouped(text):
                hint = grouping_hint(text)
            elif "enum" in forms:
                enums = [form for form in self.schema.forms(part) if kind_of(form) == "enum"]
                choices = [str(choice) for form in enums for choice in form["enum"]]
                hint = hints.for_key(node.key, forms["enum"]) or suggest(text, choices)
        message = must_be(verbatim(label), self.schema.describe(part), written)
        self.report.error("bad-value", place, message, hint)
        return node.having(BROKEN)


def _language_of(entry: Node, text: Node) -> str | None:
    """The language of one entry of a text, unless its key is more likely something else."""
    lang, place = language_code(entry.key), entry.at_key
    in_braces = "{" in place.source_line[: place.column]
    if lang is None or (in_braces and entry.value == Scalar("") and len(text.children) > 1):
        return None  # what follows a comma, as in {en: Win big, too}
    if lang in languages():
        return lang
    # A note such as `- Tip: be nice` looks like a language too, and so does a stray `add: 1`.
    stands_alone = len(text.children) == 1 and place.source_line[: place.column - 1].endswith(" ")
    is_prose = stands_alone and not in_braces and not re.match(r"[a-z]{2}(\b|_)", entry.key)
    return None if is_prose or hints.proper_home(entry.key) else lang


def _says_off(text: str) -> bool:
    """Nobody describes a rule as "off", however it is quoted: they want no description."""
    return plain_word(text).strip("\"'‘’“”.") == "off"


def _typed(scalar: Scalar, forms: dict[str, Json]) -> Any:
    """A scalar as the first of the allowed forms that it fits, or BROKEN."""
    word = plain_word(scalar.text)
    if "string" in forms:
        # `name: No` is text. Only a bare, lower-case `off` can remove a piece of text.
        if "off" in forms and scalar.text in OFF_WORDS and not scalar.quoted:
            return False
        if scalar.quoted or "integer" not in forms:
            return scalar.text
    if word in OFF_WORDS and "off" in forms:
        return False
    if word in ON_WORDS and "on" in forms:
        return True
    for choice in forms.get("enum", {}).get("enum", ()):
        if fold(choice) == fold(word):
            return choice
    if "integer" in forms and (number := whole_number(word)) is not None:
        return number
    is_formula = word not in (*OFF_WORDS, "on", "yes") and not is_grouped(word)
    if "string" in forms or ("formula" in forms and is_formula):
        return scalar.text.strip()
    return BROKEN
