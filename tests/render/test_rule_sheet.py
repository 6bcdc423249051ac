import re
from dataclasses import fields

import pytest

import koikoi
from koikoi.render.rule_sheet import rule_sheet
from support import MODS, RULE_SETS, run, standard

OTHER_VALUES = {
    "hand_size": 7,
    "field_size": 6,
    "cards": {"lightning": {"chaff": 2}},
    "deal_checks": {"four-in-hand": {"points": 9}},
    "both_lucky": "play",
    "draw": "after-miss",
    "yaku": {"chaff": {"alone": False}},
    "stop_minimum": 3,
    "may_call": "calls < 1",
    "last_card": "choose",
    "after_call": "new-yaku",
    "doubling_threshold": 9,
    "modifiers": {"m": {"name": "Tax", "add": -1}},
    "score_cap": 20,
    "exhausted": "draw",
    "dealer_privilege": 2,
    "unfinished_call": "collect",
    "dealer_after_win": "loser",
    "dealer_after_draw": "passes",
    "rounds": 5,
    "starting_points": 20,
    "payment": "transfer",
    "knockout": True,
    "target_score": 50,
    "tie": "extra-round",
    "plugins": {"must-capture": True},
}
NOT_RULES = ("name", "description", "source", "warnings")


@pytest.mark.parametrize(
    "key", [f.name for f in fields(koikoi.Variant) if f.name not in NOT_RULES and f.name[0] != "_"]
)
def test_every_key_shows_on_the_sheet(key):
    base = {"exhausted": "dealer-wins", "both_lucky": "draw", "starting_points": 10}
    changed = base | {key: OTHER_VALUES[key]}
    assert rule_sheet(standard(**changed)) != rule_sheet(standard(**base))


@pytest.mark.parametrize("name", RULE_SETS + MODS)
def test_each_example_hand_makes_its_yaku(name):
    variant = koikoi.load_variant(name)
    for yaku, entry in zip(variant.yaku.values(), rule_sheet(variant).yaku, strict=True):
        company = [] if yaku.alone else ["boar", "deer", "butterflies"]
        assert yaku.id in variant.score([*entry.example, *company]).yaku


@pytest.mark.parametrize(
    ("formula", "words"),
    [
        ('on_field("willow") == 0', "only if no willow card is on the field"),
        ("calls and not is_dealer", "you have called koi-koi and you did not deal"),
        ("3 <= month <= 5", "the round's month is from 3 to 5"),
    ],
)
def test_a_formula_is_put_into_words(formula, words):
    assert (
        words.lower()
        in rule_sheet(standard(yaku={"chaff": {"when": formula}})).yaku[-1].rule.lower()
    )


def test_the_page_draws_every_card_and_uses_no_picture_that_it_lacks():
    page = run("show", "extra-sets", "--format", "html").stdout
    used, drawn = set(re.findall(r'href="#([^"]+)"', page)), set(re.findall(r' id="([^"]+)"', page))
    assert {f"card-{card.id}" for card in koikoi.DECK} <= used <= drawn
