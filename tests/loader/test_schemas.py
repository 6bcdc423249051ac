import json
import subprocess
import sys

import pytest

import koikoi
from koikoi.loader.schema.validation import published, schema_text
from support import ROOT, played, refusal, run


def stock_validator(name, *files):
    schema = ROOT / "schemas" / f"{name}.schema.json"
    command = [sys.executable, "-m", "check_jsonschema", "--schemafile", schema, *files]
    return subprocess.run(command, capture_output=True, check=False).returncode


def keys_in(part):
    if isinstance(part, dict):
        yield from part.get("properties", {}).items()
    for inner in (
        part.values() if isinstance(part, dict) else part if isinstance(part, list) else ()
    ):
        yield from keys_in(inner)


@pytest.mark.parametrize("name", ["variant", "record", "scorebook"])
def test_every_key_has_a_description_and_a_default(name):
    schema = json.loads(schema_text(name))
    published(name).validator.check_schema(schema)
    assert [
        key for key, part in keys_in(schema) if not (part.get("description") and "default" in part)
    ] == []


def test_a_stock_validator_passes_bundled_files_and_records_and_fails_a_typo(write):
    match = played(koikoi.load_variant("month-run"))
    match.record().save("game.json")
    built = write("built.json", json.dumps(match.variant.to_document()))
    assert stock_validator("variant", built, *(ROOT / "variants").rglob("*.yaml")) == 0
    assert stock_validator("record", "game.json") == 0
    assert stock_validator("variant", write("typo.yaml", "yaku: {chaff: {pionts: 1}}")) == 1


@pytest.mark.parametrize(
    "keys",
    [
        {"field_size": 17},
        {"rounds": 0},
        {"doubling_threshold": 0},
        {"cards": {"moon": {"chaff": 10}}},
        {"deal_checks": {"four-in-hand": {"months": [5]}}},
        {"yaku": {"chaff": {"needs": []}}},
        {"yaku": {"chaff": {"needs": [{"count": 0, "of": "chaff"}]}}},
    ],
)
def test_loading_holds_values_to_the_schema(keys):
    [error] = refusal({"extends": "standard", **keys})
    assert error.code == "bad-value"
    assert "any of the given schemas" not in error.message


def test_a_json_variant_may_name_its_schema(write):
    path = write("v.json", json.dumps({"$schema": "koikoi.schema.json", "extends": "standard"}))
    assert (koikoi.validate(path), stock_validator("variant", path)) == ((), 0)
    assert "$schema" not in koikoi.load_variant(path).to_document()
    assert "$schema" not in run("show", path, "--origins").stdout


def test_every_default_that_an_editor_offers_is_allowed():
    schema = published("variant")
    assert [
        key
        for key, part in keys_in(schema.root)
        if not schema.validator.evolve(schema=part).is_valid(part["default"])
    ] == []
