"""What is written for release 1.0 to open, held against that release's own schemas."""

import json
import random

import pytest
from jsonschema import Draft7Validator

import koikoi
from support import MODS, ROOT, RULE_SETS, played, random_rules, refusal, standard

FORMAT_1 = ROOT / "tests" / "compatibility" / "format-1"
VARIANT, RECORD = (
    Draft7Validator(json.loads((FORMAT_1 / "schemas" / f"{name}.schema.json").read_bytes()))
    for name in ("variant", "record")
)
BUNDLED_THEN = json.loads((FORMAT_1 / "bundled.json").read_bytes())


@pytest.mark.parametrize("name", [name for name in RULE_SETS + MODS if name in BUNDLED_THEN])
def test_a_game_that_it_could_have_played_fits_its_schemas(name):
    record = played(koikoi.load_variant(name, overrides={"rounds": 2})).record().to_document()
    RECORD.validate(record)
    VARIANT.validate(record["variant"])
    assert "requires" not in record


def one_change(rng):
    """A whole random variant always has something new, so this takes one key or row of one."""
    while True:
        key, value = rng.choice(list(random_rules.variant(rng).items()))
        tables = ["yaku", "modifiers", "deal_checks"]
        if rng.random() < 0.4:
            key = rng.choice(tables)
            value = random_rules.variant(rng)[key]
        if key in tables:
            value = dict(list(value.items())[:1])
        base = {"starting_points": 20, "target_score": 99, "cards": {"boar": {"lucky": 1}}}
        try:
            return standard(**base | {"hand_size": 4, key: value}).to_document()
        except koikoi.VariantError:  # it needs another of that variant's keys
            continue


def test_requires_is_written_exactly_when_it_could_not_read_the_rules():
    rng, verdicts = random.Random(1), []
    for _ in range(200):
        document = one_change(rng)
        required = document.pop("requires", None)
        verdicts.append(VARIANT.is_valid(document) and "**" not in json.dumps(document))
        assert required == (None if verdicts[-1] else "1.1"), document
    assert 40 < sum(verdicts) < 160


def test_a_variant_for_a_later_release_is_told_so_and_not_of_its_keys(write):
    [error] = refusal(write("v.yaml", "extends: standard\nrequires: '9.2'\njokers: 2\n"))
    assert (error.line, "needs koikoi 9.2" in error.message) == (2, True)


def test_a_record_for_a_later_release_is_told_so():
    record = played(standard(mods=["teams"], rounds=1)).record().to_document()
    assert record["requires"] == "1.1"
    record["deals"][0]["jokers"] = 2
    with pytest.raises(koikoi.RecordError, match=r"needs koikoi 9\.2"):
        koikoi.load_record(record | {"requires": "9.2"})
