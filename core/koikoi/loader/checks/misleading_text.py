"""Warns of text and ids that YAML reads otherwise than their author probably meant."""

import re
from collections.abc import Collection, Iterable
from dataclasses import replace
from itertools import count

from koikoi.loader.comment_hints import failed_comment
from koikoi.loader.layers.merged_row import TABLES, row_schema
from koikoi.loader.nodes import Node, Place
from koikoi.loader.report import Report
from koikoi.loader.schema.validation import published
from koikoi.rules.variant import FORMULA_KEYS
from koikoi.util.languages import languages
from koikoi.util.messages import all_of, code, msg
from koikoi.util.text import describe_character, quote

_TEXT_KEYS = ("name", "japanese", "description", "source", "game", "call")
# A comment has a space after its #, or stands well apart. `Table #1` does neither.
_CUT = re.compile(r" (#(?:[^\s#]| \d+$).*)")
_ENTRY_IN_ID = re.compile(r"([^:：=]+)([:：=]).*([、，；;\s])")


def warn_of_misread_text(root: Node, report: Report) -> None:
    """Look at every key of a layer, and at the text of the variant and of each row."""
    if root.place.source.is_bundled:
        return
    _check_keys(root, report)
    _check_texts(root, published("variant").root["properties"], report)
    for key in FORMULA_KEYS:
        _check_texts(root.child(key), ("formula",), report)
    for note in root.child("notes").items:
        if note.children:
            _check_texts(note, languages(), report, note.children)
        elif isinstance(note.value, str) and _is_bare(note.place):
            _check_comment(replace(note, key="note"), report)
            _check_language(replace(note, key="note"), report)
    for table in TABLES:
        for row in root.child(table).children.values():
            _check_texts(row, row_schema(table), report)


def _check_keys(mapping: Node, report: Report) -> None:
    for node in mapping.children.values():
        if (found := _ENTRY_IN_ID.match(node.key)) and _is_bare(node.at_key):
            _warn_of_swallowed(found[1], f"{found[2]}{found[3]}", "id", node.at_key, report)
        _check_keys(node, report)


def _is_bare(place: Place) -> bool:
    """Whether it was typed without quotes, which are how an author says that text is meant."""
    return place.source_line[place.column - 1 : place.column] not in ("", "'", '"')


def _check_texts(
    mapping: Node, keys: Collection[str], report: Report, text_keys: Iterable[str] = _TEXT_KEYS
) -> None:
    unset = "|".join(
        re.escape(key).replace("_", "[ _-]") for key in keys if key not in mapping.children
    )
    for key in text_keys:
        node = mapping.child(key)
        if node.children:
            _check_texts(node, languages(), report, node.children)
        if not isinstance(node.value, str) or not _is_bare(node.place):
            continue
        if node.place.source_line[node.place.column - 1] in "|>":
            _check_block(node, unset, report)
            continue
        _check_comment(node, report)
        _check_language(node, report)
        pattern = rf"(?i)([、，,；;。・/\s]) *({unset})\s*([:：=])"
        if unset and (found := re.search(pattern, node.value)):
            place = node.place.within(node.value, found.start(2), len(found[2]))
            _warn_of_swallowed(found[2], found[1] + found[3], key, place, report)


def _check_language(node: Node, report: Report) -> None:
    """With a mistyped colon, as in `ja：五鳥`, a text by language is one plain text."""
    found = re.match(r"([a-z]{2})([:：])", node.value)
    if found and found[1] in languages():
        _warn_of_swallowed(found[1], found[2], node.key, replace(node.place, width=2), report)


def _warn_of_swallowed(key: str, marks: str, holder: str, place: Place, report: Report) -> None:
    cause = msg("its colon has no space after it")
    if odd := [describe_character(mark) for mark in marks if mark not in " :"]:
        cause = msg("it is written with {characters}", characters=all_of(odd))
    # Translators: The holder is a key such as name, or "id". The cause is a whole sentence.
    message = msg(
        "{key} is read as part of the {holder}, not as a key: {cause}",
        key=quote(key),
        holder=code(holder),
        cause=cause,
    )
    hint = msg(
        "Give each key its own line, or a plain comma inside {{ }}, and a plain colon and a space. "
        "If it belongs to the {holder}, put that in 'quotes'.",
        holder=code(holder),
    )
    report.warn("misread-text", place, message, hint)


def _check_block(node: Node, unset: str, report: Report) -> None:
    """A key indented too far, beneath a block of text, becomes one of its lines."""
    for number in count(node.place.line + 1):
        place = replace(node.place, line=number)
        line = place.source_line
        indent = len(line) - len(line.lstrip(" "))
        if number > len(place.source.lines) or (line.strip() and indent < node.at_key.column):
            return
        if unset and (found := re.fullmatch(rf" +({unset}): +(?:\S+|[\[{{].*) *", line)):
            message = msg(
                "{key} is read as a line of the {holder}, not as a key",
                key=quote(found[1]),
                holder=code(node.key),
            )
            hint = msg(
                "Indent it only as far as {key}. If it is text, give it a capital letter.",
                key=code(node.key),
            )
            place = replace(place, column=indent + 1, width=len(found[1]))
            report.warn("misread-text", place, message, hint)


def _check_comment(node: Node, report: Report) -> None:
    place = node.place
    end = place.column - 1 + place.width
    if cut := _CUT.match(place.source_line, end):
        message = msg(
            "the {key} ends at {text}, since # starts a comment",
            key=code(node.key),
            text=quote(node.value),
        )
        hint = msg(
            "To keep {text}, put the whole text in 'quotes'. A comment starts '# '.",
            text=quote(cut[1]),
        )
        report.warn("misread-text", replace(place, column=end + 2, width=1), message, hint)
    elif re.search(r"\W[#＃]\s", node.value) and (cause := failed_comment(place)):
        report.warn("misread-text", *cause)
