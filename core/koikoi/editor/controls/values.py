"""Chooses the control for a value, by what its part of a schema allows."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import permutations
from typing import Any

from koikoi.editor.controls.labels import from_schema, help_of, label_of
from koikoi.editor.controls.parts import Choice, Control
from koikoi.editor.rewrite import Route
from koikoi.editor.values import COMPUTED
from koikoi.loader.schema.validation import Json, Schema
from koikoi.loader.writer import to_flow
from koikoi.presentation.words.options import value_in_words
from koikoi.rules.cards import find_card, is_card_name
from koikoi.util.messages import code, joined, language_names, msg

# A plugin's schema may refer to itself.
_DEEPEST = 8
_MOST_IN_SIGHT = 12
_NONE = msg("None", context="editor")
_THEN = msg(", then ", context="between those who are dealt cards in turn")


@dataclass(frozen=True)
class ControlFactory:
    """Makes controls by one schema.

    `names` gives the choices for a key marked `x-names`, `text_at` a name or a description as
    people read it, and `words` a text of the schema.
    """

    schema: Schema
    names: Callable[[str], list[Choice]]
    text_at: Callable[[Route], Any]
    words: Callable[[Any], str] = from_schema

    def control(self, route: Route, part: Any, value: Any, names: str = "") -> Control:
        notes = part if isinstance(part, Mapping) else {}
        label = self.words(notes.get("x-label", "")) or label_of(route[-1])
        control = Control(route, "yaml", label, self.words(help_of(notes)), value)
        if value == COMPUTED:
            control.value = msg("(worked out by the plugin)")
        forms = self.schema.forms_by_kind(part) if len(route) < _DEEPEST else {}
        return self._fitted(control, forms, notes.get("x-names", names), notes)

    def members(self, route: Route, form: Json, value: Any) -> list[Control]:
        """A control for each key that an object's schema names."""
        given = value if isinstance(value, dict) else {}
        first, members = form.get("x-first", ()), []
        is_crowded = bool(first) and len(form["properties"]) > _MOST_IN_SIGHT
        for key, part in form["properties"].items():
            if part is not False:
                member = self.control((*route, key), part, given.get(key))
                member.is_first, member.is_rare = key in first, is_crowded and key not in first
                members.append(member)
        return members

    def _fitted(self, control: Control, forms: dict[str, Json], names: str, notes: Json) -> Control:
        kinds, value = forms.keys() - {"off", "null"}, control.value
        control.may_be_off = "off" in forms
        if "array" in kinds:
            return self._list(control, forms["array"], names, notes)
        if "languages" in kinds:
            return self._text(control)
        if "object" in kinds and (isinstance(value, dict) or kinds == {"object"}):
            return self._object(control, forms["object"], names, notes)
        kinds -= {"object"}
        if kinds >= {"on", "formula"}:
            return replace(control, kind="condition")
        if kinds == {"integer", "enum"}:
            control.choices, kinds = self._choices(forms["enum"]["enum"], notes), {"integer"}
        if number := forms.get("integer") or forms.get("number"):
            if kinds <= {"integer", "number", "formula", "on"}:
                control.minimum, control.maximum = number.get("minimum"), number.get("maximum")
                control.step = number.get("x-step", 1)
                return replace(control, kind="number", takes_formula="formula" in kinds)
        elif kinds == {"boolean"} or (kinds == {"on"} and "off" in forms):
            return replace(control, kind="switch")
        elif kinds == {"on"}:
            return _choice(control, [Choice(True, _NONE)])
        elif kinds == {"enum"}:
            return _choice(control, self._choices(forms["enum"]["enum"], notes))
        elif kinds == {"string"} and names:
            control.value = value or False
            return _choice(control, [Choice(False, _NONE), *self.names(names)])
        elif kinds == {"string"}:
            return replace(control, kind="text")
        return _as_yaml(control)

    def _choices(self, values: Sequence[Any], notes: Json) -> list[Choice]:
        labels = given if isinstance(given := notes.get("x-choices"), Mapping) else {}
        return [
            Choice(one, self.words(labels.get(str(one), "")) or label_of(one)) for one in values
        ]

    def _text(self, control: Control) -> Control:
        """One box for a plain text, and one for each language of any other."""
        names = {lang: code(name) for lang, name in language_names().items()}
        given = control.value if isinstance(control.value, dict) else {}
        if control.value:
            control.languages = [Choice(*pair) for pair in names.items() if pair[0] not in given]
        if not given:
            return replace(
                control, kind="text", value=control.value and self.text_at(control.route)
            )
        for lang, words in given.items():
            # A box must hold its own language, even where the words came as a message.
            box = Control((*control.route, lang), "translation", names.get(lang) or code(lang))
            value = str(words) if isinstance(words, str) else words
            control.children.append(replace(box, value=value, is_removable=True))
        return replace(control, kind="languages", value=None)

    def _list(self, control: Control, form: Json, names: str, notes: Json) -> Control:
        value, part = control.value, form.get("items")
        items = value if isinstance(value, list) else [] if value in (None, False) else [value]
        forms = self.schema.forms_by_kind(part)
        listed = forms.get("enum", {}).get("enum", ())
        if listed and form.get("uniqueItems") and form.get("minItems") == len(listed):
            return _choice(control, [*map(_in_order, permutations(self._choices(listed, notes)))])
        if not forms or "prefixItems" in form:
            return _as_yaml(control)
        control.value = items
        if names in ("mods", "yaku") or (listed and form.get("uniqueItems")):
            choices = self.names(names) if names else self._choices(listed, notes)
            known = [choice.value for choice in choices]
            others = [Choice(item, str(item)) for item in items if item not in known]
            return replace(control, kind="checks", choices=choices + others if others else choices)
        is_picked = bool(names) and "string" in forms
        noun = self.words(notes.get("x-item", "")) or msg("Item", context="editor")
        for place, item in enumerate(items):
            route = (*control.route, place)
            if is_picked and not isinstance(item, dict):
                cards = [find_card(item).id] if is_card_name(str(item)) else []
                child = Control(route, "text", label_of(item), value=item, cards=cards)
            else:
                child = self.control(route, part, item, names)
                # Translators: One item of a list, such as "Note 2".
                child.label = msg("{item} {n}", context="editor", item=noun, n=place + 1)
            control.children.append(replace(child, is_removable=True))
        if not is_picked or "object" in forms:
            control.adding = self.words(notes.get("x-add", "")) or msg("Add item")
            control.blank = _blank(forms.get("object") or next(iter(forms.values())))
            while form.get("uniqueItems") and type(control.blank) is int and control.blank in items:
                control.blank += 1
        if is_picked:
            return replace(
                control, kind="cards", choices=self.names(names) if names == "sets" else []
            )
        return replace(control, kind="list")

    def _object(self, control: Control, form: Json, names: str, notes: Json) -> Control:
        if "properties" in form:
            children = self.members(control.route, form, control.value)
            return replace(control, kind="group", value=None, children=children)
        part = form.get("additionalProperties")
        if not (forms := self.schema.forms_by_kind(part)):
            return _as_yaml(control)
        control.choices = self.names(names) if names else []
        labels = {choice.value: choice.label for choice in control.choices}
        for key, inner in (control.value if isinstance(control.value, dict) else {}).items():
            child = self.control((*control.route, key), part, inner)
            label = labels.get(key, child.label)
            control.children.append(replace(child, label=label, is_removable=True))
        adding = self.words(notes.get("x-add", "")) or msg("Add entry")
        if "formula" in forms:
            return replace(control, kind="conditions", value=None, adding=adding)
        blank = _blank(forms.get("integer") or next(iter(forms.values())))
        return replace(control, kind="mapping", value=None, adding=adding, blank=blank)


def _choice(control: Control, choices: list[Choice]) -> Control:
    """A value that is none of the choices is shown all the same."""
    if control.value is not None and control.value not in (choice.value for choice in choices):
        choices = [*choices, Choice(control.value, value_in_words(control.value))]
    return replace(control, kind="choice", choices=choices)


def _in_order(order: Sequence[Choice]) -> Choice:
    return Choice([one.value for one in order], joined((one.label for one in order), _THEN))


def _as_yaml(control: Control) -> Control:
    return replace(control, value=None if control.value is None else to_flow(control.value))


def _blank(form: Json) -> Any:
    if "enum" in form:
        return form["enum"][0]
    if form["type"] in ("integer", "number"):
        usual = max(form.get("minimum", 1), 1)
        return min(usual, form.get("maximum", usual))
    if form["type"] == "object":  # one of ours with no blank is made from cards
        return form.get("x-blank", None if "title" in form else {})
    return {"string": "", "array": [], "boolean": True}.get(form["type"])
