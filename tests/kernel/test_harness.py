"""A short run of support.harness, and proof that it draws every rule and can fail."""

import json
import random
from collections import Counter

import pytest

import koikoi
from support import (
    ACTING,
    GAMES,
    PLUGINS,
    ROOT,
    RULE_SETS,
    harness,
    played,
    random_rules,
    standard,
    with_meddler,
)
from support.naive_match import NaiveMatch

SCHEMA = json.loads((ROOT / "schemas" / "variant.schema.json").read_bytes())
# These say where rules come from or what is expected of them. The harness adds plugins itself.
NOT_RULES = {"$schema", "format", "requires", "name", "description", "source"}
NOT_RULES |= {"extends", "mods", "examples", "plugins", "seatings"}


@pytest.mark.parametrize("first", range(0, 40, 10))
@pytest.mark.sweep
def test_random_mixes_play_by_the_rules(first):
    _, counts = harness.run(range(first, first + 10))
    assert min(counts["refereed deals"], counts["other worlds"], counts["promises"]) > 0


@pytest.mark.parametrize("name", RULE_SETS)
def test_every_rule_set_plays_by_the_rules(name):
    variant, counts = koikoi.load_variant(name, overrides={"rounds": 4}), Counter()
    harness.check_match(variant, random.Random(name), counts)
    assert counts["refereed deals"] > 0


@pytest.mark.parametrize("name", GAMES)
@pytest.mark.sweep
def test_the_related_games_lose_no_card_and_tell_no_secret(name):
    variant, counts = koikoi.load_variant(name, overrides={"rounds": 2}), Counter()
    for seed in range(2):
        harness.check_match(variant, random.Random(seed), counts)
    assert counts["other worlds"] > 0


@pytest.mark.parametrize("seating", harness.SEATINGS, ids=str)
@pytest.mark.sweep
def test_plugins_that_act_lose_no_card_and_tell_no_secret(seating):
    variant, counts = with_meddler(mods=[*ACTING, *seating], rounds=3), Counter()
    for seed in range(3):
        harness.check_match(variant, random.Random(seed), counts)
    assert min(counts["other worlds"], counts["move"], counts["oni"], counts["meddler"]) > 0


@pytest.mark.parametrize("seating", harness.SEATINGS, ids=str)
@pytest.mark.sweep
def test_every_way_that_a_plugin_pays_is_in_the_ledger_and_in_the_promise(seating):
    keys = {"plugins.paymaster": True, "payment": "caller-pays", "rounds": 8}
    variant = koikoi.load_variant(
        "standard", mods=seating, overrides=keys, plugin_path=harness.PLUGIN_PATH
    )
    counts = Counter()
    for seed in range(4):
        harness.check_match(variant, random.Random(seed), counts)
    assert min(counts["promises"], counts["stops with no promise"], counts["paymaster"]) > 0


def never_drawn(properties, drawn):
    for key, part in properties.items():
        values = [one[key] for one in drawn if key in one]
        if not values:
            yield key
        wanted = [value for one in (part, *part.get("anyOf", ())) for value in one.get("enum", ())]
        yield from (f"{key}: {v}" for v in wanted if (False if v == "off" else v) not in values)


def test_every_key_and_value_of_the_schema_is_drawn():
    documents = [random_rules.with_plugins(random.Random(seed), PLUGINS) for seed in range(300)]
    drawn = {
        noun: [row for document in documents for row in document[table].values()]
        for noun, table in [("yaku",) * 2, ("modifier", "modifiers"), ("deal_check", "deal_checks")]
    }
    clauses = [clause for row in drawn["yaku"] for clause in row.get("needs", ())]
    drawn["clause"] = [clause for clause in clauses if isinstance(clause, dict)]
    missing = set(never_drawn(SCHEMA["properties"], documents)) - NOT_RULES
    drawn["handicap"] = [one for document in documents for one in document["handicaps"].values()]
    drawn["sitting_out"] = [document["sitting_out"] for document in documents]
    for noun, rows in drawn.items():
        properties = SCHEMA["definitions"][noun]["properties"]
        missing |= {f"{noun}.{key}" for key in never_drawn(properties, rows)}
    assert missing == {"deal_check.when"}  # only for a plugin's check


@pytest.mark.parametrize(
    "change",
    [
        {"payment": "transfer"},
        {"dealer_after_win": "loser"},
        {"draw": "miss-to-hand"},
        {"play_until": "stock-empty"},
        {"rounds": 11},
    ],
)
def test_the_naive_referee_objects_to_a_match_under_other_rules(change):
    record = played(standard(mods=["teams"])).record().to_document()
    NaiveMatch(record)
    record["variant"] |= change
    with pytest.raises(AssertionError):
        NaiveMatch(record)
