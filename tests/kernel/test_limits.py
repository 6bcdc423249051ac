import pytest

import koikoi
from support import played, standard

BRIGHTS = "crane curtain moon"


@pytest.mark.parametrize(
    ("keys", "rule"),
    [
        (
            {"yaku": {"three-brights": {"points": "100000 * 100000 // 100000"}}},
            "three-brights.points",
        ),
        ({"modifiers": {"big": {"name": "Big", "times": 10**9}}}, "modifiers.big"),
        ({"modifiers": {f"m{n}": {"name": "M", "times": 2**16} for n in range(4)}}, "modifiers.m"),
    ],
)
def test_a_value_past_the_limit_names_its_rule(keys, rule):
    with pytest.raises(koikoi.RuleError, match=rule):
        standard(**keys).score(BRIGHTS)


def test_the_limit_itself_is_allowed():
    assert (
        standard(modifiers={"m": {"name": "M", "times": 2 * 10**8}}).score(BRIGHTS).score == 10**9
    )


def test_a_branch_that_is_not_taken_cannot_overflow():
    huge = "100000 * 100000"
    points = f"(2 if true or {huge} else {huge}) + (0 and {huge}) + (2 < 1 < {huge})"
    assert standard(yaku={"three-brights": {"points": points}}).score(BRIGHTS).score == 2


@pytest.mark.parametrize("amounts", [(10**9, 10**9, 0), (0, 10**9, 10**9)])
def test_the_order_of_modifiers_does_not_decide_an_overflow(amounts):
    modifiers = {f"m{n}": {"name": "M", "times": times} for n, times in enumerate(amounts)}
    assert standard(modifiers=modifiers).score(BRIGHTS).score == 0


def test_a_total_past_the_limit_stops_the_game():
    with pytest.raises(koikoi.RuleError, match="payment"):
        played(standard(starting_points=10**9))


def test_endless_void_deals_stop_the_game():
    always = {"in": "hand", "months": [1], "then": "redeal"}
    with pytest.raises(koikoi.RuleError, match=r"deal_checks\.always made 1,000 deals"):
        koikoi.Match(standard(deal_checks={"always": always}), seed=1)


def test_a_tie_brings_a_hundred_extra_rounds_at_most():
    variant = standard(hand_size=1, rounds=2, tie="extra-round", exhausted="draw", stop_minimum=99)
    assert len([result for result in played(variant).results if not result.void]) == 102


def test_the_last_of_256_yaku_scores_and_replaces():
    yaku = {f"y{n}": {"needs": ["crane"], "points": 1} for n in range(256)}
    yaku["y255"]["replaces"] = ["y0", "y64", "y200"]
    assert koikoi.load_variant({"yaku": yaku}).score(["crane"]).points == 253
