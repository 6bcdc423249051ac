"""The changes that a page may ask for, and the job that makes one."""

from collections.abc import Callable, Mapping
from typing import Any, get_args

from koikoi.editor.changes import changed
from koikoi.editor.composite_edits import (
    STARTERS,
    changed_as_meant,
    known_yaku,
    with_condition,
    with_example,
    with_row,
    with_starter,
    with_yaku,
)
from koikoi.editor.controls.builders import first_clause
from koikoi.editor.controls.labels import spaced
from koikoi.editor.controls.panel import control_at
from koikoi.editor.controls.parts import Control
from koikoi.editor.draft import Draft
from koikoi.editor.formula_parts import (
    PILES,
    SUMS,
    Condition,
    Relation,
    counts_in,
    from_json,
    written,
)
from koikoi.editor.move_to_parent import with_changes_of
from koikoi.editor.rewrite import EditError
from koikoi.editor.translations import with_language, without_language
from koikoi.editor.values import plain
from koikoi.hooks.discovery import Catalogue
from koikoi.kernel.codes import MAX_VALUE
from koikoi.loader.nodes import MAX_BYTES, Source
from koikoi.loader.report import Report
from koikoi.loader.schema.coercion import plain_word
from koikoi.loader.text.parser import read_yaml
from koikoi.rules import formula
from koikoi.rules.cards import EVERY_CARD
from koikoi.util.languages import languages
from koikoi.util.messages import msg
from koikoi.util.text import fold, quote
from koikoi.web.editor.drafts import DraftText, build
from koikoi.web.editor.files import NEW_NAME
from koikoi.web.editor.views import view
from koikoi.web.payloads import COUNT, SWITCH, TEXT, fields, or_null

_MOST_STEPS, _MOST_ITEMS, _MOST_KEYS, _MOST_NAMES = 12, 256, 8, 100
_GONE = msg("That control is gone: the text has changed since it was shown.")


def _list_of(item: dict[str, Any], most: int) -> dict[str, Any]:
    return {"type": "array", "maxItems": most, "items": item}


_ROUTE = _list_of({"anyOf": [TEXT, COUNT]}, _MOST_STEPS) | {"minItems": 1}
_CARDS = _list_of({"enum": [card.id for card in EVERY_CARD]}, len(EVERY_CARD))
_LANGUAGE = {"enum": list(languages())}
_POINTS = {"type": "integer", "minimum": 0, "maximum": MAX_VALUE}
_SINGLE = {"type": ["string", "number", "boolean", "null"], "maxLength": MAX_BYTES}
_IN_CLAUSE = {"anyOf": [_SINGLE, _list_of(_SINGLE, _MOST_NAMES)]}
_CLAUSE = {"type": "object", "maxProperties": _MOST_KEYS, "additionalProperties": _IN_CLAUSE}
_VALUE = {"anyOf": [_SINGLE, _list_of({"anyOf": [_SINGLE, _CLAUSE]}, _MOST_ITEMS)]}
_NUMBER = {"type": "integer", "minimum": -MAX_VALUE, "maximum": MAX_VALUE}
_COUNTED = fields(
    of={"enum": [*formula.VARIABLES, *formula.LOOKUPS, *SUMS]}, names=_list_of(TEXT, _MOST_NAMES)
)
_SENTENCE = fields(
    count=_COUNTED, relation={"enum": get_args(Relation)}, number=_NUMBER, upper=_NUMBER
)
_CONDITION = fields(
    clauses=_list_of(_SENTENCE, _MOST_NAMES) | {"minItems": 1},
    joint={"enum": ["and", "or"]},
    is_negated=SWITCH,
)
_AMOUNT = {"base": _NUMBER, "step": _NUMBER, "beyond": _POINTS, "most": or_null(_NUMBER)}
_NULL = {"type": "null"}
_PARTS = {
    "anyOf": [
        _CONDITION,
        fields(shape={"enum": ["each", "doubling"]}, count=_COUNTED, condition=_NULL, **_AMOUNT),
        fields(shape={"const": "either"}, count=_NULL, condition=_CONDITION, **_AMOUNT),
    ]
}


def edit(sent: DraftText, asked: Mapping[str, Any]) -> dict[str, Any]:
    """The view of a draft after one change. Raises EditError."""
    arguments = {key: value for key, value in asked.items() if key != "do"}
    action, _ = _ACTIONS[asked["do"]]
    draft = action(Draft(sent.text, sent.path, Catalogue()), **arguments)
    built = {tuple(asked["route"]): from_json(asked["parts"])} if action is _build else {}
    return view(DraftText(sent.path, draft.text), built)


def _build(draft: Draft, route: list[Any], parts: Mapping[str, Any]) -> Draft:
    """Set a control to the formula that some choices make."""
    control, chosen, sets = _control_at(draft, route), from_json(parts), draft.values.sets
    cards = [name for count in counts_in(chosen) if count.of in PILES for name in count.names]
    fits = control.kind == "condition" if isinstance(chosen, Condition) else control.takes_formula
    if not fits or any(sets.find(name) != name for name in cards):
        raise EditError(_GONE)
    if len(text := written(chosen, sets)) > formula.MAX_LENGTH:
        raise EditError(msg("That is too much for one rule. Pick whole sets, or fewer cards."))
    return changed(draft, control.route, text)


def _start_row(draft: Draft, table: str, starter: str, name: str) -> Draft:
    if starter not in STARTERS[table]:
        raise EditError(_GONE)
    return with_starter(draft, table, starter, name)


def _set(draft: Draft, route: list[Any], value: Any) -> Draft:
    control = _control_at(draft, route)
    if control.kind == "translation" and not (isinstance(value, str) and value.strip()):
        return without_language(draft, control.route)
    if control.kind == "yaml" and isinstance(value, str):
        value = _read(value)
    elif control.kind == "text" and control.may_be_off and _is_off(value):
        value = False
    return changed_as_meant(draft, control.route, value)


def _is_off(typed: Any) -> bool:
    """Whether the text is blank or "off", to which a phone may add a capital and a space."""
    return isinstance(typed, str) and plain_word(typed) in ("off", "")


def _add(draft: Draft, route: list[Any], name: str) -> Draft:
    """Add a blank child to a control: at the end of a list, or under a name."""
    control, name = _control_at(draft, route), name.strip()
    if control.kind == "conditions":
        first = Condition((first_clause(control.route),))
        return with_condition(draft, control.route, written(first, draft.values.sets))
    if control.blank is None:
        raise EditError(msg("Nothing can be added to “{label}” in this way.", label=control.label))
    if control.kind in ("list", "cards"):
        return changed(draft, (*control.route, len(control.children)), control.blank)
    if not name:
        raise EditError(msg("Give it a name."))
    key = fold(name)
    if any(fold(str(child.route[-1])) == key for child in control.children):
        raise EditError(msg("{label} has {name} already.", label=control.label, name=quote(name)))
    return changed(draft, (*control.route, key), control.blank)


def _translate(draft: Draft, route: list[Any], lang: str, text: str, written_in: str) -> Draft:
    control = _control_at(draft, route)
    if not control.languages:
        raise EditError(_GONE)
    if not text.strip():
        raise EditError(msg("Write the text in that language."))
    return with_language(draft, control.route, lang, text.strip(), written_in)


def _borrow(draft: Draft, yaku: str) -> Draft:
    if yaku not in known_yaku():
        raise EditError(msg("There is no bundled yaku {name}.", name=quote(yaku)))
    return with_row(draft, "yaku", known_yaku()[yaku], yaku)


def _example(draft: Draft, cards: list[str], score: int | None) -> Draft:
    """Add an example. With no `score`, it expects what the rules give now."""
    if score is None:
        score = build(DraftText(draft.path, draft.text)).score(set(cards)).score
    return with_example(draft, cards, score)


def _name_after(draft: Draft, stem: str) -> Draft:
    """Name the rules after a new file, unless their author has given them a name of their own."""
    name = fold(str(draft.own.get("name", "")))
    if name == fold(stem) or name not in (fold(NEW_NAME), fold(draft.path.stem)):
        return draft
    return changed(draft, ("name",), stem if " " in stem else spaced(stem))


def put_into(sent: DraftText, file: DraftText) -> str:
    """The text of a file that a draft is built on, with the draft's changes. Raises EditError."""
    draft, base = (Draft(one.text, one.path, Catalogue()) for one in (sent, file))
    return with_changes_of(draft, base, NEW_NAME).text


def _control_at(draft: Draft, route: list[Any]) -> Control:
    if control := control_at(draft, tuple(route)):
        return control
    raise EditError(_GONE)


def _read(text: str) -> Any:
    report = Report()
    node = read_yaml(Source("YAML", text), report, text)
    report.stop_on_errors()
    return plain(node) if node else None


_ACTIONS: dict[str, tuple[Callable[..., Draft], dict[str, Any]]] = {
    "set": (_set, {"route": _ROUTE, "value": _VALUE}),
    "build": (_build, {"route": _ROUTE, "parts": _PARTS}),
    "add": (_add, {"route": _ROUTE, "name": TEXT}),
    "row": (_start_row, {"table": {"enum": list(STARTERS)}, "starter": TEXT, "name": TEXT}),
    "yaku": (
        with_yaku,
        {"name": TEXT, "cards": _CARDS, "points": _POINTS, "any_of": or_null(COUNT)},
    ),
    "translate": (
        _translate,
        {"route": _ROUTE, "lang": _LANGUAGE, "text": TEXT, "written_in": _LANGUAGE},
    ),
    "name-after": (_name_after, {"stem": TEXT}),
    "borrow": (_borrow, {"yaku": TEXT}),
    "example": (_example, {"cards": _CARDS, "score": or_null(_POINTS)}),
}
EDIT = {"anyOf": [fields(do={"const": do}, **own) for do, (_, own) in _ACTIONS.items()]}
