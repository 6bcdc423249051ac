"""Other programs read what koikoi writes as koikoi does."""

import json

import pytest
from ruamel.yaml import YAML  # what check-jsonschema reads with

import koikoi
from support import run, standard


@pytest.mark.parametrize(
    "text", ["0o17", "-0o17", "1e300", "0x1F", "1_0", "+.5", ".inf", "y", "1:30"]
)
def test_text_that_looks_like_something_else_is_quoted(write, text):
    rules = {"extends": "standard", "name": text, "yaku": {text: {"needs": "moon", "points": 1}}}
    shown = run("show", write("v.json", json.dumps(rules)), "--format", "yaml").stdout
    for version in ("1.1", "1.2"):
        read = YAML(typ="safe", pure=True).load(f"%YAML {version}\n---\n{shown}")
        assert (read["name"], text in read["yaku"]) == (text, True)


@pytest.mark.parametrize("character", "\u202e\u202a\u2066\u200f\u061c\u200b\x9b")
def test_direction_overrides_are_written_as_escapes(write, character):
    name = f"花{character}evil"
    row = {"needs": "moon", "points": 1, "name": name}
    path = write("v.json", json.dumps(standard(name=name, yaku={name: row}).to_document()))
    shown = run("show", path, "--format", "yaml").stdout
    assert character not in shown
    assert koikoi.load_variant(write("shown.yaml", shown.encode())) == koikoi.load_variant(path)
