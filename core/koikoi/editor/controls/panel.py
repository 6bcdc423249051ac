"""All the controls of a draft, in the sections that the schema gives."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cache, partial
from itertools import count
from typing import Any

from koikoi.editor.changes import own_value
from koikoi.editor.composite_edits import STARTERS
from koikoi.editor.controls.labels import from_schema, help_of, label_of, plugin_title
from koikoi.editor.controls.names import named, plugin_summary, row_title
from koikoi.editor.controls.overrides import mark_overrides
from koikoi.editor.controls.parts import Choice, Control, Section
from koikoi.editor.controls.values import ControlFactory
from koikoi.editor.draft import Draft
from koikoi.editor.rewrite import Route, value_at
from koikoi.editor.translations import text_at
from koikoi.editor.values import NESTED_KEYS, nested_defaults
from koikoi.lint.sample_hands import sample_hand
from koikoi.loader.layers.merged_row import LABELS, OPPOSITES, TABLES
from koikoi.loader.plugins.options import options_schema
from koikoi.loader.schema.option_schema import OptionSchema, inside, properties
from koikoi.loader.schema.validation import Json, published
from koikoi.presentation.words.card_sets import tags_in_words
from koikoi.presentation.words.phrases import sentence
from koikoi.presentation.words.scoring import RowWords
from koikoi.presentation.words.settings import TOPICS, SettingWords
from koikoi.rules.cards import find_card, is_card_name
from koikoi.rules.rows import Yaku
from koikoi.rules.texts import is_text
from koikoi.rules.variant import FORMULA_KEYS, Variant
from koikoi.util.errors import PluginError
from koikoi.util.messages import all_of, capitalised, msg, translated
from koikoi.util.text import fold

# A plugin's option with no title is labelled with its description, unless that is longer.
_LONGEST_LABEL = 100
# The keys of each table's rows that a simple rule does without
_RARE = {
    "yaku": (),
    "modifiers": ("per_payer", "applies_to", "japanese"),
    "deal_checks": ("when", "group", "japanese"),
}


def panel(draft: Draft, variants: Sequence[Variant], files: Sequence[str] = ()) -> list[Section]:
    """The sections of controls for a draft.

    `variants` supply the descriptions of rows: the draft's own variant first if it builds, then its
    parent. `files` are the other variants that the draft could name.
    """
    root, maker = published("variant").root, _Panel(draft, variants, files)
    parts = root["properties"]
    sections = {"": root["x-first"]}
    sections |= {from_schema(title): keys for title, keys in root["x-sections"].items()}
    placed = {key for keys in sections.values() for key in keys}
    sections[msg("Other rules")] = [key for key in parts if key not in placed]
    made = [
        Section(title, [maker.mark_origin(maker.top_level(key, parts[key])) for key in keys])
        for title, keys in sections.items()
        if keys
    ]
    mark_overrides(draft, [control for section in made for control in section.controls])
    return made


def control_at(draft: Draft, route: Route) -> Control | None:
    """One control, without its words or its inherited value."""
    key, parts = str(route[0]), published("variant").root["properties"]
    top = [_Panel(draft, (), ()).top_level(key, parts[key])] if key in parts else []
    return next((control for control in walk(top) if control.route == route), None)


def walk(controls: Iterable[Control]) -> Iterator[Control]:
    """Some controls, and all that lie inside them."""
    for control in controls:
        yield control
        yield from walk(control.children)


class _Panel:
    def __init__(self, draft: Draft, variants: Sequence[Variant], files: Sequence[str]) -> None:
        self._draft, self._variants = draft, variants
        names = cache(partial(named, draft=draft, files=files))
        self._factory = ControlFactory(published("variant"), names, partial(text_at, draft.values))

    def top_level(self, key: str, part: Json) -> Control:
        label = from_schema(part.get("x-label", "")) or TOPICS.get(key) or label_of(key)
        holder = Control((key,), "group", label, from_schema(help_of(part)))
        if key in TABLES:
            return self._table(holder, part)
        if key == "plugins":
            names = self._draft.values.at((key,))
            return replace(holder, children=[self._plugin(name) for name in names])
        if key == "cards":
            return self._cards(holder, part)
        control = replace(self._setting(key, part), label=label)
        if key == "handicaps":
            control.children = self._seats(control.children)
        for member in walk(control.children) if key in NESTED_KEYS else ():
            # Off stands for the default there, so only a number that starts as off needs it.
            member.may_be_off = value_at(nested_defaults(key), member.route[1:]) is False
        return control

    def _seats(self, seats: list[Control]) -> list[Control]:
        """The seats that exist, and any other that has a handicap, so that it can be removed."""
        players = self._draft.values.at(("players",))
        taken = seats[:players] if isinstance(players, int) else seats
        for seat in seats:
            seat.is_first, seat.is_removable = True, seat not in taken
        return [
            seat
            for seat in seats
            if not seat.is_removable
            or own_value(self._draft, seat.route)
            or self._draft.values.at(seat.route)
            != value_at(nested_defaults("handicaps"), seat.route[1:])
        ]

    def _setting(self, key: str, part: Json) -> Control:
        value = self._draft.values.at((key,))
        if key in FORMULA_KEYS:
            control = self._factory.control((key, "formula"), part, value["formula"])
            members = self._factory.members(
                (key,), self._factory.schema.forms_by_kind(part)["object"], value
            )
            others = [member for member in members if member.route != control.route]
            return replace(control, children=others, may_be_off=False)
        control = self._factory.control((key,), part, value)
        words = SettingWords(self._variants[0]).choices(key) if self._variants else {}
        if words and control.kind == "choice" and "x-choices" not in part:
            control.choices = [
                Choice(one.value, capitalised(words.get(one.value, one.label)))
                for one in control.choices
            ]
        return control

    def _table(self, holder: Control, part: Json) -> Control:
        table, form = str(holder.route[0]), self._entry_form(part)
        rows = []
        for slot, values in self._draft.values.at(holder.route).items():
            route = (table, slot)
            row = Control(route, "row", row_title(self._draft, route))
            row.is_removable = self._draft.inherited.at(route) is None
            # A row that only this text has would be lost by `off`, so it has no switch.
            row.value = None if row.is_removable else self._draft.values.is_on(route)
            row.children = sorted(self._factory.members(route, form, values), key=_rank_in_row)
            for member in row.children:
                self._adjust(member)
            row = self._described(row, table, slot)
            if row.cards:
                row.cards = list(dict.fromkeys([*_named_cards(values["needs"]), *row.cards]))
            rows.append(row)
        holder.adding = from_schema(part["x-add"])
        holder.choices = [Choice(key, label) for key, (label, _) in STARTERS.get(table, {}).items()]
        return replace(holder, kind="table", children=rows)

    def _adjust(self, member: Control) -> None:
        table, _, key = member.route
        member.is_rare = key in _RARE[str(table)]
        if key == "group":
            self._offer_groups(member)
        elif key in OPPOSITES:
            # A modifier needs one of the two, and switching on either switches off the other.
            member.may_be_off, member.blank = member.value is False, 2 if key == "times" else 1

    def _offer_groups(self, control: Control) -> None:
        """Make a deal check's group a choice among those that there are, and a new one."""
        rows = self._draft.values.at(("deal_checks",))
        members: dict[str, list[str]] = {}
        for slot, row in rows.items():
            if row["group"]:
                title = row_title(self._draft, ("deal_checks", slot))
                members.setdefault(row["group"], []).append(title)
        new = next(name for n in count(1) if (name := f"group-{n}") not in members)
        control.kind, control.value = "choice", control.value or False
        control.choices = [
            Choice(False, msg("None", context="editor")),
            *(Choice(name, all_of(titles)) for name, titles in members.items()),
            Choice(new, msg("A new group")),
        ]

    def _described(self, control: Control, table: str, slot: str) -> Control:
        for variant in self._variants:
            for row in getattr(variant, table).values():
                if fold(row.id) == slot:
                    cards = sample_hand(row, variant) if isinstance(row, Yaku) else ()
                    words = row.description or sentence(RowWords(variant).rule(row))
                    return replace(control, help=words, cards=[card.id for card in cards])
        return control

    def _cards(self, holder: Control, part: Json) -> Control:
        tags = self._entry_form(part)
        known = [Choice(tag, label_of(tag)) for tag in self._draft.values.sets.tags]
        for card, weights in self._draft.values.at(holder.route).items():
            route = (*holder.route, card)
            taken_off = dict.fromkeys(self._draft.inherited.at(route), False)
            entries = self._factory.control(route, tags, taken_off | weights)
            for entry in entries.children:
                entry.is_removable = entry.route[-1] not in taken_off
            about = sentence(tags_in_words(weights))
            holder.children.append(
                replace(entries, help=about, cards=[card], choices=known, adding=msg("Add kind"))
            )
        return holder

    def _plugin(self, name: str) -> Control:
        route: Route = ("plugins", name)
        row = Control(route, "row", plugin_title(name), value=self._draft.values.is_on(route))
        for found in self._draft.catalogue.by_name.get(name, [])[:1]:
            row.help = plugin_summary(found)
        if name not in self._draft.plugins:
            return row
        try:
            schema = options_schema(self._draft.plugins[name])
        except PluginError:
            return row  # the draft's problems tell of it
        options, parts = self._draft.values.at(route), schema.possible([schema.root])
        maker = replace(self._factory, schema=schema, words=_authors_words)
        for key in dict.fromkeys([*properties(parts), *options]):
            own = inside(parts, key)
            # An option that is only short for another is shown to those who have used it.
            is_spare = schema.note(own, "x-plain-form") == [True] and schema.note(
                own, "default"
            ) == [options.get(key)]
            if (own != [False] or key in options) and not is_spare:
                part = {"anyOf": own, **_option_notes(schema, own)}
                row.children.append(maker.control((*route, key), part, options.get(key)))
        if "koikoi_options_schema" not in self._draft.plugins[name].hooks:
            row.adding, row.blank = msg("Add option"), 1  # with no schema, any option may be meant
        return row

    def _entry_form(self, part: Json) -> Json:
        entry = self._factory.schema.forms_by_kind(part)["object"]["additionalProperties"]
        return self._factory.schema.forms_by_kind(entry)["object"]

    def mark_origin(self, control: Control, may_be_own: bool = True) -> Control:
        route, draft = control.route, self._draft
        if route[0] in FORMULA_KEYS and not isinstance(draft.own.get(str(route[0])), dict):
            control.is_own = route[0] in draft.own and route[-1] == "formula"
        elif may_be_own:
            control.is_own = own_value(draft, route) is not None
        if control.kind == "row":
            control.inherited = draft.inherited.is_on(route)
        elif control.kind not in ("group", "mapping", "conditions", "table"):
            is_in_list = any(isinstance(step, int) for step in route)
            control.inherited = None if is_in_list else draft.inherited.at(route)
        for child in control.children:
            self.mark_origin(child, control.is_own or route[0] in FORMULA_KEYS)
            if control.kind == "conditions":  # an inherited one is dropped with its menu
                child.is_removable = child.is_own and child.inherited is None
        return control


def _rank_in_row(control: Control) -> int:
    """A row's condition comes first, unless it has cards to describe, and its names last."""
    table, _, key = control.route
    if table != "deal_checks" and (control.holds_formulas or control.kind == "conditions"):
        return 0 if key == "when" else 1
    return 3 if key in LABELS else 2


def _option_notes(schema: OptionSchema, parts: list[Any]) -> dict[str, Any]:
    keywords = ("x-label", "description", "x-choices")
    notes = {keyword: note for keyword in keywords for note in schema.note(parts, keyword)}
    if "x-label" not in notes and len(notes.get("description", "")) <= _LONGEST_LABEL:
        notes["x-label"] = notes.pop("description", "")
    return notes


def _authors_words(words: Any) -> str:
    """A text of a plugin's schema, where JSON Schema lets an unknown keyword have any value."""
    return translated(words) if is_text(words) else ""


def _named_cards(needs: Any) -> list[str]:
    """The cards listed in `of`. A sample hand for "any 3 of these" would show only some."""
    clauses = [one for one in needs if isinstance(one, dict)] if isinstance(needs, list) else []
    lists = [one.get("of") for one in clauses if not one.get("except")]
    names = [str(name) for listed in lists if isinstance(listed, list) for name in listed]
    return [find_card(name).id for name in names if is_card_name(name)]
