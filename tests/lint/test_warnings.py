"""A warning comes where it is certain, and only there."""

import random

import pytest

import koikoi
from support import codes, played, random_rules, run


def yaku(needs, **keys):
    return {"yaku": {"mine": {"needs": needs, "points": 1, **keys}}}


def count(number, of):
    return {"count": number, "of": of}


def check(**keys):
    return {"deal_checks": {"mine": {"in": "hand", "then": "win", "points": 1, **keys}}}


def bonus(when):
    return {"modifiers": {"m": {"name": "M", "add": 1, "when": when}}}


HEAVY_CRANE = {"cards": {"crane": {"bright": 2}}}

# A code, rules that bring it, and the nearest rules that must not
PAIRS = [
    ("impossible-yaku", yaku([count(6, "bright")]), yaku([count(6, "bright")]) | HEAVY_CRANE),
    ("impossible-yaku", yaku(["any"]), yaku([count(20, "any")])),
    ("impossible-yaku", yaku(["moon"], points=0), yaku(["moon"], points="calls")),
    ("impossible-yaku", yaku(["moon"], when=False), yaku(["moon"], when="round > 11")),
    (
        "impossible-yaku",
        {"stop_minimum": 500, "exhausted": "draw"},
        {"stop_minimum": 500, "exhausted": "draw"} | yaku(["moon"], points="500 + calls"),
    ),
    (
        "always-replaced",
        yaku([count(4, "ribbon")], replaces=["ribbons"]),
        yaku([count(6, "ribbon")], replaces=["ribbons"]),
    ),
    (
        "always-replaced",
        yaku([count(3, "ribbon")], replaces=["blue-ribbons"]),
        yaku([count(3, "ribbon")], replaces=["blue-ribbons"], when="calls"),
    ),
    ("impossible-deal-check", {"hand_size": 7, "mods": "four-pairs"}, {"mods": "four-pairs"}),
    (
        "impossible-deal-check",
        check(needs=[count(5, "ribbon"), count(4, "animal")]),
        check(needs=[count(5, "ribbon"), count(4, "any")]),
    ),
    (
        "impossible-deal-check",
        check(months=[4, 2], **{"in": "field"}),
        check(months=[3, 2], **{"in": "field"}),
    ),
    (
        "unused-tag",
        {"cards": {"crane": {"bird": 1}}},
        {"cards": {"crane": {"bird": 1}}, "may_call": "on_field('Bird')"},
    ),
    (
        "unused-tag",
        {"cards": {"crane": {"chaf": 1}}},
        {"cards": {"crane": {"chaf": 1}}, "mods": "must-capture"},
    ),
    ("no-effect", {"dealer_privilege": 3}, {"dealer_privilege": 3, "exhausted": "dealer-wins"}),
    ("no-effect", {"may_call": False, "last_card": "choose"}, {"last_card": "choose"}),
    ("no-effect", {"doubling_threshold": 500}, {"doubling_threshold": 30}),
    ("impossible-yaku", yaku(["moon"], when="1 > 2"), yaku(["moon"], when="calls > 2")),
    ("impossible-yaku", yaku(["moon"], when="month > 12"), yaku(["moon"], when="month > 11")),
    ("impossible-yaku", yaku(["moon"], points="2 - 2"), yaku(["moon"], points="2 * 3")),
    ("no-effect", yaku(["moon"], when="2 > 1"), yaku(["moon"], when=True)),
    ("no-effect", bonus("1 > 2"), bonus("total > opponent_total")),
    ("no-effect", bonus(12), bonus("month == 12")),
    (
        "no-effect",
        bonus("month == 1 and month == 2"),
        bonus("month == 1 and round == 13") | {"rounds": 13},
    ),
    ("no-effect", {"may_call": "1 > 2"}, {"may_call": False}),
    ("no-effect", {"may_call": "1 < 2"}, {"may_call": True}),
    ("no-effect", {"cards": {"boar": False}}, {"cards": {"sake-cup": False}}),
    ("no-effect", {"cards": {"boar": {"chaff": False}}}, {"cards": {"boar": {"animal": False}}}),
    (
        "no-effect",
        check(needs=[count(5, "ribbon") | {"extra": 1}], then="redeal", points=False),
        check(needs=[count(5, "ribbon") | {"extra": 1}]),
    ),
    ("no-effect", {"may_call": 2}, {"may_call": "calls < 2"}),
    ("no-effect", bonus("month == 1 or 12"), bonus("month == 1 or month == 12")),
    ("no-effect", yaku(["blue", "blue"]), yaku(["blue", count(4, "ribbon")])),
    (
        "no-effect",
        {"knockout": True, "starting_points": 9},
        {"knockout": True, "starting_points": 9, "payment": "transfer"},
    ),
]


@pytest.mark.parametrize(("code", "bad", "good"), PAIRS)
def test_a_warning_and_its_nearest_innocent(code, bad, good):
    assert codes({"extends": "standard", **bad}) == [code]
    assert codes({"extends": "standard", **good}) == []


def test_a_card_switched_off_is_told_what_can_be_done():
    [found] = koikoi.load_variant({"extends": "standard", "cards": {"Pine Ribbon": False}}).warnings
    assert "leave_out: [pine-ribbon]" in found.hint
    assert "pine-ribbon: {ribbon: off, poetry: off}" in found.hint


def test_mods_off_does_not_take_away_a_parents(write):
    write("parent.yaml", "extends: standard\nmods: [half-year]")
    [found] = koikoi.validate(write("child.yaml", "extends: parent.yaml\nmods: off"))
    assert (found.code, found.line, "half-year" in found.message) == ("no-effect", 2, True)
    assert codes({"extends": "standard", "mods": False}) == []


@pytest.mark.parametrize(
    "rule", ["needs: [{count: 1, of: hikari}]", "needs: [moon], when: captured('Hikari')"]
)
def test_a_tag_that_takes_over_a_name_in_a_parent(write, rule):
    own, tag = f"yaku: {{mine: {{{rule}, points: 1}}}}\n", "cards: {boar: {hikari: 1}}\n"
    write("parent.yaml", f"extends: standard\n{own}")
    [found] = koikoi.validate(write("child.yaml", f"extends: parent.yaml\n{tag}"))
    assert (found.code, found.file) == ("shadowed-name", "child.yaml")
    assert "parent.yaml:2, where that name meant bright" in found.message
    write("parent.yaml", f"extends: standard\n{own}{tag}")
    assert codes("child.yaml") == []


@pytest.mark.parametrize("form", ["yaml", "json"])
def test_a_clean_variant_is_shown_as_a_clean_file(write, form):
    write("parent.yaml", "extends: standard\nexhausted: dealer-wins\ndealer_privilege: 3")
    lines = "exhausted: draw\nyaku: {chaff: off}\nname: 'Table #1、rounds：6'"
    assert codes(write("child.yaml", f"extends: parent.yaml\n{lines}")) == []
    run("show", "child.yaml", "--output", f"built.{form}")
    assert codes(f"built.{form}") == []
    assert codes(f"built.{form}", overrides=["dealer_privilege=4"]) == ["no-effect"]


def test_a_file_with_no_parent_is_still_warned_of_its_own_idle_setting():
    assert codes(yaku(["moon"]) | {"dealer_privilege": 3}) == ["no-effect"]


@pytest.mark.slow
def test_no_yaku_that_is_warned_of_ever_counts_in_play():
    warned = 0
    for seed in range(60):
        document = random_rules.variant(random.Random(seed)) | {"rounds": 4}
        dead = {
            found.message.split("'")[1]
            for found in koikoi.validate(document)
            if found.code in ("impossible-yaku", "always-replaced") and "'" in found.message
        }
        if dead:
            warned += len(dead)
            for view, _ in koikoi.replay(played(koikoi.load_variant(document), seed).record()):
                assert dead.isdisjoint(view.scoresheet.yaku)
    assert warned > 10


def test_a_failed_example_shows_expected_against_actual():
    example = {"captured": ["moon", "curtain", "sake-cup"], "yaku": {"moon-viewing": 5}, "score": 5}
    [found] = koikoi.validate({"extends": "standard", "examples": [example]})
    assert [line.split() for line in found.hint.splitlines()[1:]] == [
        ["expected", "actual"],
        ["5", "5", "moon-viewing"],
        ["0", "5", "flower-viewing", "<-", "differs"],
        ["2", "doubling", "(times)"],
        ["5", "20", "score", "<-", "differs"],
    ]


def test_examples_belong_to_the_file_as_written():
    assert codes("standard", overrides={"doubling_threshold": 20}, mods=["growing-sets"]) == []


def test_trial_games_find_rules_under_which_no_round_ever_ends():
    [found] = koikoi.validate(
        {"extends": "standard", "stop_minimum": "500 + calls", "deal_checks": False}
    )
    assert (found.code, found.severity) == ("trial-failed", "error")
    assert "1,000 deals in a row void" in found.message


def test_trial_games_find_an_impure_rule(plugin):
    source = "import random\n@hookimpl\ndef koikoi_next_dealer(): return random.randrange(2)"
    [found] = koikoi.validate("standard", **plugin(source))
    assert "is not pure" in found.message


def test_another_name_for_a_built_in_tag_is_warned_of_even_beside_a_plugin():
    [found] = koikoi.validate({"extends": "matgo", "cards": {"bridge": {"피": 2}}})
    assert (found.code, found.hint) == ("unused-tag", "Did you mean 'chaff'?")
