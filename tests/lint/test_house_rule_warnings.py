"""Warnings under more seats and the less usual rules: each beside the nearest rules without it."""

import pytest

import koikoi


def codes_of(rules):
    return [found.code for found in koikoi.validate({"extends": "standard"} | rules)]


def mine(**keys):
    return {"yaku": {"mine": {"points": 1, **keys}}}


def check(**keys):
    return {"deal_checks": {"mine": {"in": "field", **keys}}}


SMALL = {"hand_size": 2, "exhausted": "draw"}
SEVENTEEN = SMALL | mine(needs=[{"count": 17, "of": "any"}])
FIVE_MONTHS = SMALL | mine(months=[1] * 5)
CUP = {"either_or_card": "sake-cup"}
EVERYONE = {"who_scores": "everyone"}
NO_STOP = {"may_stop": False, "exhausted": "draw"}
QUIET = {"yaku": {name: {"prompts": False} for name in koikoi.load_variant().yaku}}
QUIET |= {"exhausted": "draw"}
HIGH = {"stop_minimum": 500, "exhausted": "draw"}
PASSES = {"dealer_after_draw": "passes"}
BIRD = {"cards": {"crane": {"bird": 1}}}
NINE = mine(needs=[{"count": 9, "of": "animal", "except": "chaff"}])
OVER_CUP = mine(needs=[{"count": 1, "of": "chaff"}], replaces=["moon-viewing"])
BRIGHT_FIELD = {"needs": [{"count": 3, "of": "bright"}]}

PAIRS = [
    ("impossible-yaku", SEVENTEEN, {"players": 4, "teams": True}),
    ("impossible-yaku", SEVENTEEN, {"play_until": "stock-empty"}),
    ("impossible-yaku", SEVENTEEN, {"mods": ["dealer-takes-four"]}),
    ("impossible-yaku", FIVE_MONTHS, {"hand_size": 3}),
    ("impossible-yaku", FIVE_MONTHS | {"hand_size": 3, "draw": "after-miss"}, {"draw": "first"}),
    ("impossible-yaku", NINE, CUP),
    ("impossible-yaku", HIGH, EVERYONE),
    (
        "impossible-yaku",
        HIGH | mine(months=[1], points=50),
        mine(months=[1], points=50, for_each=True),
    ),
    ("always-replaced", OVER_CUP, CUP),
    (
        "always-replaced",
        mine(needs=["moon"], replaces=["moon-viewing"]),
        mine(needs=["moon"], months=[4], replaces=["moon-viewing"]),
    ),
    ("impossible-deal-check", check(months=[4], then="draw"), check(months=[3, 3], then="draw")),
    ("unused-tag", BIRD, {"may_stop": 'captured("bird") or points > 1'}),
    ("no-effect", PASSES, check(then="draw", **BRIGHT_FIELD)),
    ("no-effect", mine(needs=["moon"], for_each=True), mine(months=[4], for_each=True)),
    ("no-effect", {"extra_rounds": 2}, {"tie": "extra-round"}),
    ("no-effect", {"tie": "extra-round", "rounds": False, "target_score": 50}, {"rounds": 6}),
    ("no-effect", {"either_or_choice": "best"}, CUP),
    ("no-effect", {"either_or_card": "crane"}, {"cards": {"crane": {"animal": 1}}}),
    (
        "no-effect",
        {"tied_cut": "higher-card", "first_dealer": "random"},
        {"first_dealer": "later-month"},
    ),
    ("no-effect", {"after_last_round": "draw"}, {"target_score": 50}),
    ("no-effect", {"play_until": "stock-empty", "hand_size": 10}, {"draw": "after-miss"}),
    ("no-effect", {"dealer_after_redeal": "passes", "deal_checks": False}, {"deal_checks": {}}),
    (
        "no-effect",
        check(then="capture", points=3, **BRIGHT_FIELD),
        check(then="win", points=3, **BRIGHT_FIELD),
    ),
    ("no-effect", NO_STOP, EVERYONE),
    ("no-effect", QUIET, EVERYONE),
    ("no-effect", {"may_stop": 3}, {"may_stop": "points >= 3"}),
    ("no-effect", {"may_stop": "month == 1 or 12"}, {"may_stop": "month >= 1 and points > 1"}),
    ("endless-match", {"rounds": False, "target_score": 100_000}, {"target_score": 100}),
]


@pytest.mark.parametrize(("code", "rules", "mend"), PAIRS)
def test_a_warning_comes_only_where_it_is_true(code, rules, mend):
    assert code in codes_of(rules)
    faults = koikoi.validate({"extends": "standard"} | rules | mend)
    # A small deal fairly rules out some of the standard yaku and checks.
    assert [d for d in faults if "hand_size" not in rules or "'mine'" in d.message] == []


@pytest.mark.parametrize("exhausted", ["draw", "replay"])
def test_a_match_in_which_nobody_can_score_never_ends(write, exhausted):
    lines = f"rounds: off\ntarget_score: 50\ndeal_checks: off\nexhausted: {exhausted}"
    path = write("v.yaml", f"extends: standard\n{lines}\nmay_stop: total > 40\n")
    [found] = koikoi.validate(path)
    assert (found.code, found.severity, found.line) == ("endless-match", "error", 2)
