"""A plugin's options, under any JSON Schema."""

import json
from pathlib import Path

import pytest

import koikoi
from support import played, run

INT, TEXT = {"type": "integer"}, {"type": "string"}
SIZE = {"properties": {"size": {**INT, "default": 4, "description": "How many."}}}
DRAFT_7 = "http://json-schema.org/draft-07/schema#"


def option(part, **rest):
    return {"properties": {"x": part}, **rest}


def tagged(kind, value):
    return {"properties": {"kind": {"const": kind}, "value": value}, "required": ["kind"]}


@pytest.fixture
def house(plugin, write):
    def house(schema, written):
        plugin(f"@hookimpl\ndef koikoi_options_schema(): return {schema!r}")
        return write("v.yaml", f"extends: standard\nrounds: 1\nplugins:\n  house: {written}\n")

    return house


def load(source, **keys):
    return koikoi.load_variant(source, plugin_path=["plugins"], **keys)


def options_of(variant):
    """As JSON, which tells 1 from true."""
    options = variant.to_document()["plugins"]["house"]
    return json.dumps({} if options is True else options, sort_keys=True)


CONDITIONAL = {
    "properties": {"mode": {"enum": ["a", "b"], "default": "a"}},
    "if": {"properties": {"mode": {"const": "a"}}},
    "then": option({**TEXT, "default": "first"}),
    "else": option({**INT, "default": 2}),
}
SCOPED = {
    "$id": "https://example.invalid/root",
    "$ref": "inner",
    "$defs": {"i": {"$id": "inner", **option({"$ref": "#/$defs/s"}), "$defs": {"s": SIZE}}},
}
READINGS = [
    # Defaults
    (option(SIZE), "{x: {}}", {"x": {"size": 4}}),
    (option(SIZE), "on", {}),
    (option({**SIZE, "default": {}}), "on", {"x": {"size": 4}}),
    (option({"items": SIZE}), "{x: [{}, {Size: 02}]}", {"x": [{"size": 4}, {"size": 2}]}),
    ({"additionalProperties": SIZE}, "{a: {}}", {"a": {"size": 4}}),
    ({"$ref": "#/$defs/a~1b", "$defs": {"a/b": SIZE}}, "on", {"size": 4}),
    ({"$ref": "#s", "$defs": {"a": {"$anchor": "s", **SIZE}}}, "{size: off}", {"size": 4}),
    ({"allOf": [SIZE, option(TEXT)]}, "{X: 08}", {"size": 4, "x": "08"}),
    (SCOPED, "{x: {}}", {"x": {"size": 4}}),
    (option({"anyOf": [{"type": "null"}, SIZE]}), "{x: {}}", {"x": {"size": 4}}),
    (option({"$ref": "#", "default": {}}), "on", {"x": {}}),
    (option({"type": ["integer", "null"], "default": None}), "on", {"x": None}),
    (option({**INT, "default": None}), "on", {}),
    (option({"default": {"a": [None, "1"]}}), "on", {"x": {"a": [None, "1"]}}),
    ({**SIZE, "required": ["size"]}, "on", {"size": 4}),
    (CONDITIONAL, "on", {"mode": "a", "x": "first"}),
    (CONDITIONAL, "{mode: B}", {"mode": "b", "x": 2}),
    # Readings
    (CONDITIONAL, "{mode: a, x: '07'}", {"mode": "a", "x": "07"}),
    (CONDITIONAL, "{mode: b, x: 07}", {"mode": "b", "x": 7}),
    (option({"anyOf": [{"enum": ["a", "b"]}, {"enum": ["c"]}]}), "{x: A}", {"x": "a"}),
    (option({"enum": ["a", "A"]}), "{x: A}", {"x": "A"}),
    (option({"enum": ["Off", "On"]}), "{x: off}", {"x": "Off"}),
    (option({"enum": [0.5, None]}), "{x: ~}", {"x": None}),
    (option({"enum": [0.5, None]}), "{x: 0.50}", {"x": 0.5}),
    (option({"const": "1"}), "{x: 1}", {"x": "1"}),
    (option({"type": ["string", "null"]}), "{x: null}", {"x": None}),
    (option({"type": ["string", "null"]}), "{x: 'null'}", {"x": "null"}),
    (option({"type": ["integer", "null"], "default": 3}), "{x: off}", {"x": None}),
    (option({"anyOf": [False, INT]}), "{x: '8'}", {"x": 8}),
    (option({"oneOf": [{**INT, "maximum": 5}, TEXT]}), "{x: 7}", {"x": "7"}),
    (option({"prefixItems": [TEXT, INT]}), "{x: [1, '2']}", {"x": ["1", 2]}),
    (option({"items": [TEXT]}, **{"$schema": DRAFT_7}), "{x: [1, 2]}", {"x": ["1", 2]}),
    (option({"type": "array", "items": TEXT}), "{x: 1}", {"x": ["1"]}),
    (option({"type": "array", "items": SIZE}), "{x: {size: 1}}", {"x": [{"size": 1}]}),
    ({"patternProperties": {"^t": TEXT}}, "{t1: yes, u: yes}", {"t1": "yes", "u": True}),
    (
        {"oneOf": [tagged("n", INT), tagged("t", TEXT)]},
        "{kind: T, value: '5'}",
        {"kind": "t", "value": "5"},
    ),
    (option({**TEXT, "default": "a"}), "{x: off}", {"x": "a"}),
    (option(INT), "{x: 1e3}", {"x": 1000}),
    ({"allOf": [option(TEXT)]}, "{x: off}", {"x": "off"}),
    (option(True), "{x: 1.5}", {"x": 1.5}),
    (option({"$ref": "#/nowhere"}), "on", {}),
    (True, "{x: 1}", {"x": 1}),
    (None, "{x: off, y: 'off', z: 08}", {"x": False, "y": "off", "z": 8}),
    *[(option({**INT, "title": t}), "{x: 1}", {"x": 1}) for t in ("on", "off", "formula")],
    (option({**SIZE, "title": "options"}), "{x: {size: 1}}", {"x": {"size": 1}}),
]


@pytest.mark.parametrize(("schema", "written", "expected"), READINGS)
@pytest.mark.sweep
def test_options_are_read_by_their_schema_and_survive_saving(house, schema, written, expected):
    variant = load(house(schema, written))
    assert variant.warnings == ()
    played(variant).record().save("game.json")
    recorded = koikoi.load_record("game.json", plugin_path=["plugins"]).variant
    shown = run("show", "v.yaml", "--format", "yaml", "--plugin-path", "plugins").stdout
    Path("shown.yaml").write_text(shown, "utf-8")
    for one in (variant, recorded, load("shown.yaml")):
        assert options_of(one) == json.dumps(expected, sort_keys=True)


@pytest.mark.parametrize(
    ("schema", "written", "code", "words"),
    [
        (option({"maximum": 5}), "{x: 9}", "bad-value", "The limit is 5"),
        (option({"anyOf": [False, INT]}), "{x: a}", "bad-value", "x must be a whole number"),
        (option({"anyOf": [False]}), "{x: a}", "bad-value", "x must be something else"),
        (option({**INT, "title": "off"}), "{x: a}", "bad-value", "x must be a whole number"),
        (option({"oneOf": [INT, {"minimum": 1}]}), "{x: 2}", "bad-value", "fits several"),
        (
            option({"anyOf": [{"enum": ["left"]}, {"const": "up"}]}),
            "{x: lefy}",
            "bad-value",
            "'left'?",
        ),
        (option(False), "{x: 1}", "unknown-key", "'x' is not a key"),
        (option({"prefixItems": [False]}), "{x: [1]}", "bad-value", "must not have 1"),
        ({"allOf": [SIZE], "unevaluatedProperties": False}, "{y: 1}", "unknown-key", "are: size"),
        (SIZE, "{sizes: 1}", "unknown-key", "Did you mean 'size'"),
        ({"required": ["x"]}, "on", "missing-key", "lacks the key x"),
        (CONDITIONAL, "{mode: b, x: a}", "bad-value", "x must be a whole number"),
        (CONDITIONAL, "{mode: a, x: 07}", "bad-value", "put it in 'quotes'"),
        ({**SIZE, "maxProperties": 1}, "{y: 1}", "bad-value", "too many properties"),
        (
            {"oneOf": [tagged("t", TEXT), tagged("n", INT)]},
            "{kind: n, value: a}",
            "bad-value",
            "value must",
        ),
        (option(INT), "{x: 1.000}", "bad-value", "If you mean 1000"),
        (option({"enum": [1, 1000]}), "{x: 1.000}", "bad-value", "one of 1, 1000"),
        (option({"$ref": "other.json"}), "{x: 1}", "plugin-failed", "cannot be followed"),
        (option({"$ref": "#/type"}, type="object"), "{x: 1}", "plugin-failed", "not valid"),
        ({"$ref": "#"}, "on", "plugin-failed", "cannot be followed"),
    ],
)
def test_options_that_do_not_fit(house, schema, written, code, words):
    [error] = koikoi.validate(house(schema, written), plugin_path=["plugins"])
    assert (error.severity, error.code, error.line) == ("error", code, 4)
    assert words in str(error)


@pytest.mark.parametrize(
    ("schema", "written", "expected", "words"),
    [
        (option(option({**INT, "default": "a"})), "{x: {}}", {"x": {}}, "default for x"),
        ({"allOf": [SIZE]}, "{sizes: 1}", {"size": 4, "sizes": 1}, "Did you mean 'size'"),
        (None, "{x: 1.000}", {"x": 1}, "If you mean 1000"),
    ],
)
def test_doubtful_options_load_with_a_warning(house, schema, written, expected, words):
    variant = load(house(schema, written))
    assert json.loads(options_of(variant)) == expected
    [warning] = variant.warnings
    assert words in str(warning)


def test_the_list_of_plugins_shows_options_behind_a_reference(house):
    house({"$ref": "#/$defs/all", "$defs": {"all": {"allOf": [SIZE]}}}, "on")
    listing = run("plugins", "list", "--plugin-path", "plugins").stdout
    assert "option: size (a whole number; default 4). How many." in listing
