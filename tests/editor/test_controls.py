import copy
import json
from pathlib import Path

import pytest

import koikoi
from koikoi.editor.changes import changed
from koikoi.editor.controls import panel as panel_module
from koikoi.editor.controls.panel import panel
from koikoi.loader.plugins.options import options_schema
from koikoi.loader.schema.validation import Schema, published, schema_text
from support import MODS, PLUGINS
from support.drafts import controls, draft

# One of each kind of row, so that every key has somewhere to be
ONE_OF_EACH = """\
extends: standard
modifiers: {tax: {name: Tax, add: 1}}
examples: [{captured: [moon], score: 0}]
"""
WHERE = {
    "yaku": ("yaku", "chaff"),
    "clause": ("yaku", "chaff", "needs", 0),
    "modifier": ("modifiers", "tax"),
    "deal_check": ("deal_checks", "four-in-hand"),
    "described_formula": ("may_stop",),
    "example": ("examples", 0),
    "handicap": ("handicaps", "second-seat"),
}


def unreachable(root):
    """The keys with no plain control. A box of YAML is none, and nor is one with no help."""
    every = controls(draft(ONE_OF_EACH))
    routes = [(key,) for key in root["properties"] if (key, "formula") not in every]
    for name, definition in root["definitions"].items():
        routes += [(*WHERE.get(name, (name,)), key) for key in definition.get("properties", ())]
    return [r for r in routes if r not in every or every[r].kind == "yaml" or not every[r].help]


def test_every_key_of_the_schema_has_a_control():
    assert unreachable(json.loads(schema_text("variant"))) == []


def test_a_new_key_gets_a_control_unless_its_shape_is_new(monkeypatch):
    root = copy.deepcopy(published("variant").root)
    root["properties"]["jokers"] = {"description": "How many.", "default": 0, "type": "integer"}
    root["properties"]["odd"] = {"description": "Either.", "type": ["string", "boolean"]}
    root["definitions"]["bet"] = {"properties": {"size": {"type": "integer"}}}
    monkeypatch.setattr(panel_module, "published", lambda name: Schema(root))
    assert unreachable(root) == [("odd",), ("bet", "size")]


def test_a_number_offers_the_words_that_may_stand_for_it():
    par = controls(draft("extends: hana-awase\n"))["par",]
    assert (par.kind, par.may_be_off) == ("number", True)
    assert [choice.value for choice in par.choices] == ["even-share"]


def test_the_schema_places_only_keys_that_it_has_and_each_once():
    root = published("variant").root
    placed = [*root["x-first"], *(key for keys in root["x-sections"].values() for key in keys)]
    assert len(set(placed)) == len(placed)
    assert set(placed) <= root["properties"].keys()
    first = panel(draft(ONE_OF_EACH), [])[0]
    assert {("hand_size",), ("rounds",), ("yaku",)} <= {control.route for control in first.controls}


@pytest.mark.parametrize("name", PLUGINS)
def test_every_option_of_a_bundled_plugin_has_a_control_that_sets_it(name):
    off = draft("extends: standard\n")
    assert controls(off)["plugins", name].help
    on = changed(off, ("plugins", name), True)
    every = controls(on)
    for route, part in options_in(options_schema(on.plugins[name]).root, ("plugins", name)):
        if part.get("x-plain-form"):
            assert route not in every
            assert route in controls(changed(on, route, not part["default"]))
            continue
        control = every[route]
        assert (control.value, control.inherited) == (part["default"], part["default"])
        assert (part.get("description") or part["x-label"]) in (control.label, control.help)
        if control.kind == "choice":
            other = next(one.value for one in control.choices if one.value != control.value)
        elif control.kind in ("list", "checks"):
            other = control.value[:-1] if control.value else [control.choices[0].value]
        else:
            number = control.value + 1 if isinstance(control.value, int) else 2
            other = {"switch": not control.value, "number": number}[control.kind]
        expected = other
        for key in reversed(route[1:]):
            expected = {key: expected}
        assert changed(on, route, other).own["plugins"] == expected


def options_in(schema, route):
    """Each option, or each entry of one that is a table, with its route."""
    for key, part in schema.get("properties", {}).items():
        if "properties" in part:
            yield from options_in(part, (*route, key))
        else:
            yield (*route, key), part


def test_every_bundled_mod_is_offered_with_its_description():
    choices = controls(draft(ONE_OF_EACH))["mods",].choices
    assert sorted(choice.value for choice in choices if choice.help) == MODS


def test_a_control_shows_its_value_and_the_one_that_it_would_inherit():
    text = "extends: standard\nmods: [half-year, no-viewing]\nrounds: 3\n"
    every = controls(draft(text), [koikoi.load_variant("standard")])
    rounds, hand = every["rounds",], every["hand_size",]
    assert (rounds.value, rounds.inherited, rounds.is_own, rounds.may_be_off) == (3, 6, True, True)
    assert (hand.value, hand.inherited, hand.is_own, hand.maximum) == (8, 8, False, 12)
    moon = every["yaku", "moon-viewing"]
    assert (moon.label, moon.value, moon.cards) == ("Moon Viewing", False, ["moon", "sake-cup"])


def test_options_of_any_shape_get_controls_and_a_plugin_that_is_off_is_never_run(plugin, write):
    plugin("""
        @hookimpl
        def koikoi_options_schema():
            return {"properties": {
                "prices": {"type": "array", "items": {"type": "integer"}, "default": [1, 2]},
                "limits": {"properties": {"most": {"type": "number"}}, "default": {"most": 1.5}},
                "anything": {"default": {"a": [1]}},
            }}
    """)
    write("plugins/trap.py", '"""Never run."""\nopen("ran", "w")\n')
    every = controls(draft("extends: standard\nplugins: {house: on}\n", ["plugins"]))
    shown = {r[2:]: (c.kind, c.value) for r, c in every.items() if r[:2] == ("plugins", "house")}
    assert shown["prices", 1] == ("number", 2)
    assert shown["limits", "most"] == ("number", 1.5)
    assert shown["anything",] == ("yaml", "{a: [1]}")
    assert every["plugins", "trap"].help == "Never run."
    assert not Path("ran").exists()


def test_jokers_are_ticked_by_name():
    jokers = controls(draft("extends: matgo\n"))["jokers",]
    assert (jokers.kind, jokers.value) == ("checks", ["double-joker-1", "triple-joker"])
    labels = [choice.label for choice in jokers.choices]
    assert labels == ["Double joker 1", "Double joker 2", "Triple joker"]


@pytest.mark.parametrize(
    ("mod", "own", "label"),
    [
        ("half-year", "rounds: 11", "Rounds in a match: 11"),
        ("half-year", "rounds: off\nknockout: on", "Rounds in a match: off"),
        ("teams", "field_size: 10", "10"),
        ("no-viewing", "yaku: {Moon Viewing: on}", "Moon Viewing: on"),
        ("sweep-bonus", "plugins: {sweep-bonus: off}", "Sweep bonus: off"),
        ("ours.yaml", "rounds: 11", "Rounds in a match: 11"),
        ("ours.yaml", "may_call: calls < 2", "calls < 2"),
        ("ours.yaml", "yaku: {chaff: {points: 3}}", "Chaff: Points: 3"),
        ("ours.yaml", "yaku: {chaff: off}", "Chaff: off"),
        ("ours.yaml", "cards: {雷: {chaff: 3}}", "Lightning: Chaff: 3"),
    ],
)
def test_a_tick_names_the_own_value_that_wins_over_it(write, mod, own, label):
    ours = "may_call: calls < 1\nyaku: {chaff: {points: 2}}\ncards: {lightning: {chaff: 2}}\n"
    write("ours.yaml", f"mods: [half-year]\n{ours}")
    ticked = draft(f"extends: standard\nmods: [{mod}]\ndoubling_threshold: 3\n{own}\n")
    [override] = controls(ticked)["mods",].overrides
    assert override.choice == mod
    assert label in override.words
    assert controls(changed(ticked, override.route, override.value))["mods",].overrides == []


def test_the_variants_that_a_plugin_supplies_are_offered_to_start_from(plugin):
    plugin("""
        @hookimpl
        def koikoi_variants():
            return {"club": {"extends": "standard", "name": "Our club"}}
    """)
    choices = controls(draft("extends: standard\n", ["plugins"]))["extends",].choices
    assert ("house:club", "Our club") in [(one.value, one.label) for one in choices]
