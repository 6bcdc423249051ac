"""Chooses the control for a value, by what its part of a schema allows."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from itertools import permutations
from typing import Any

from koikoi.editor.controls.parts import Choice, Control
from koikoi.editor.rewrite import Route
from koikoi.loader.schema.validation import Json, Schema
from koikoi.loader.writer import to_flow
from koikoi.presentation.words.options import value_in_words
from koikoi.rules.cards import find_card, is_card_name
from koikoi.util.text import capitalised

# A plugin's schema may refer to itself.
_DEEPEST = 8


@dataclass(frozen=True)
class ControlFactory:
    """Makes controls by one schema. `names` gives the choices for a key marked `x-names`."""

    schema: Schema
    names: Callable[[str], list[Choice]]

    def control(self, route: Route, part: Any, value: Any, names: str = "") -> Control:
        notes = part if isinstance(part, Mapping) else {}
        label = notes.get("x-label") or label_of(route[-1])
        control = Control(route, "yaml", str(label), help_of(notes), value)
        forms = self.schema.forms_by_kind(part) if len(route) < _DEEPEST else {}
        return self._fitted(control, forms, notes.get("x-names", names), notes.get("x-noun", ""))

    def members(self, route: Route, form: Json, value: Any) -> list[Control]:
        """A control for each key that an object's schema names."""
        given = value if isinstance(value, dict) else {}
        first = form.get("x-first", ())
        return [
            replace(self.control((*route, key), part, given.get(key)), is_first=key in first)
            for key, part in form["properties"].items()
            if part is not False
        ]

    def _fitted(self, control: Control, forms: dict[str, Json], names: str, noun: str) -> Control:
        kinds, value = forms.keys() - {"off", "null"}, control.value
        control.may_be_off = "off" in forms
        if "array" in kinds:
            return self._list(control, forms["array"], names, noun)
        if "object" in kinds and (isinstance(value, dict) or kinds == {"object"}):
            return self._object(control, forms["object"], names, noun or "entry")
        kinds -= {"object"}
        if kinds >= {"on", "formula"}:
            return replace(control, kind="condition")
        if kinds == {"integer", "enum"}:
            named = [Choice(one, label_of(one)) for one in forms["enum"]["enum"]]
            control.choices, kinds = named, {"integer"}
        if number := forms.get("integer") or forms.get("number"):
            if kinds <= {"integer", "number", "formula", "on"}:
                control.minimum, control.maximum = number.get("minimum"), number.get("maximum")
                return replace(control, kind="number", takes_formula="formula" in kinds)
        elif kinds == {"boolean"} or (kinds == {"on"} and "off" in forms):
            return replace(control, kind="switch")
        elif kinds == {"on"}:
            return _choice(control, [Choice(True, "None")])
        elif kinds == {"enum"}:
            return _choice(control, [Choice(one, label_of(one)) for one in forms["enum"]["enum"]])
        elif kinds == {"string"} and names:
            control.value = value or False
            return _choice(control, [Choice(False, "None"), *self.names(names)])
        elif kinds == {"string"}:
            return replace(control, kind="text")
        return _as_yaml(control)

    def _list(self, control: Control, form: Json, names: str, noun: str) -> Control:
        value, part = control.value, form.get("items")
        items = value if isinstance(value, list) else [] if value in (None, False) else [value]
        forms = self.schema.forms_by_kind(part)
        listed = forms.get("enum", {}).get("enum", ())
        if listed and form.get("uniqueItems") and form.get("minItems") == len(listed):
            orders = [list(order) for order in permutations(listed)]
            return _choice(control, [Choice(o, ", then ".join(map(str, o))) for o in orders])
        if not forms or "prefixItems" in form:
            return _as_yaml(control)
        control.value = items
        if names in ("mods", "yaku") or (listed and form.get("uniqueItems")):
            choices = self.names(names) if names else [Choice(one, label_of(one)) for one in listed]
            known = [choice.value for choice in choices]
            others = [Choice(item, str(item)) for item in items if item not in known]
            return replace(control, kind="checks", choices=choices + others if others else choices)
        is_picked = bool(names) and "string" in forms
        noun = noun or str(forms.get("object", {}).get("title", "item"))
        for place, item in enumerate(items):
            route = (*control.route, place)
            if is_picked and not isinstance(item, dict):
                cards = [find_card(item).id] if is_card_name(str(item)) else []
                child = Control(route, "text", label_of(item), value=item, cards=cards)
            else:
                child = self.control(route, part, item, names)
                child.label = f"{noun.capitalize()} {place + 1}"
            control.children.append(replace(child, is_removable=True))
        if not is_picked or "object" in forms:
            control.noun = noun
            control.blank = _blank(forms.get("object") or next(iter(forms.values())))
            while form.get("uniqueItems") and type(control.blank) is int and control.blank in items:
                control.blank += 1
        if is_picked:
            return replace(
                control, kind="cards", choices=self.names(names) if names == "sets" else []
            )
        return replace(control, kind="list")

    def _object(self, control: Control, form: Json, names: str, noun: str) -> Control:
        if "properties" in form:
            children = self.members(control.route, form, control.value)
            return replace(control, kind="group", value=None, children=children)
        part = form.get("additionalProperties")
        if not (forms := self.schema.forms_by_kind(part)):
            return _as_yaml(control)
        children = [
            replace(self.control((*control.route, key), part, inner), is_removable=True)
            for key, inner in (control.value if isinstance(control.value, dict) else {}).items()
        ]
        blank = _blank(forms.get("integer") or next(iter(forms.values())))
        choices = self.names(names) if names else []
        control = replace(control, children=children, choices=choices, noun=noun, blank=blank)
        return replace(control, kind="mapping", value=None)


def help_of(part: Json) -> str:
    """A `description` is for those who write the file, and `x-help` for those who use a control."""
    return str(part.get("x-help") or part.get("description", ""))


def label_of(name: Any) -> str:
    """A key, an id or a value as words."""
    words = value_in_words(name).replace("_", " ")
    words = words.replace("-", " ") if isinstance(name, str) else words
    return capitalised(words)


def _choice(control: Control, choices: list[Choice]) -> Control:
    """A value that is none of the choices is shown all the same."""
    if control.value is not None and control.value not in (choice.value for choice in choices):
        choices = [*choices, Choice(control.value, value_in_words(control.value))]
    return replace(control, kind="choice", choices=choices)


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
