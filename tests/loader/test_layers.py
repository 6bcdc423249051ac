import json
import random

import pytest

import koikoi
from koikoi.loader.writer import to_yaml
from support import GAMES, MODS, RULE_SETS, random_rules, refusal, standard

VIEWING = "curtain sake-cup"


def test_the_short_variant_of_the_format(write):
    path = write(
        "friday.yaml",
        """
        name: Friday night
        extends: standard
        mods: [counter-double]
        hand_size: 10
        rounds: 6
        doubling_threshold: 10
        yaku:
          three-brights: {points: 6}
          moon-viewing: off
          five-birds:
            needs: [warbler, cuckoo, geese]
            points: 5
        examples:
          - captured: [crane, curtain, moon, warbler, cuckoo, geese]
            yaku: {three-brights: 6, five-birds: 5}
            score: 22
        """,
    )
    assert koikoi.validate(path) == ()
    assert koikoi.load_variant(path).score("crane curtain moon warbler cuckoo geese").score == 22


def test_the_order_is_parent_mods_own_lines_then_the_command_line(write):
    write("sub/mod.yaml", "rounds: 2\nhand_size: 2\nfield_size: 2")
    write("late.yaml", "field_size: 4\nstarting_points: 4")
    path = write("sub/v.yaml", "extends: dojo\nmods: [mod.yaml]\nhand_size: 3\nfield_size: 3")
    variant = koikoi.load_variant(path, mods=["late.yaml"], overrides=["starting_points=5"])
    found = (
        variant.payment,
        variant.rounds,
        variant.hand_size,
        variant.field_size,
        variant.starting_points,
    )
    assert found == ("transfer", 2, 3, 4, 5)


def test_a_mod_brings_its_own_mods_and_not_its_parent():
    variant = koikoi.load_variant("dojo", mods=["literal"])
    assert (variant.draw, variant.yaku["five-brights"].points, variant.rounds) == (
        "after-miss",
        12,
        3,
    )


def test_names_and_notes_are_not_inherited(write):
    variant = koikoi.load_variant(write("mine.yaml", "extends: nintendo\nmods: [one-call]"))
    assert (variant.name, variant.description, variant.source) == ("mine", "", "")


@pytest.mark.parametrize("word", ["off", "false", "no", "null", "Off"])
def test_off_in_each_spelling(word):
    variant = koikoi.load_variant(
        "standard", overrides=[f"yaku.chaff={word}", f"doubling_threshold={word}"]
    )
    assert "chaff" not in variant.yaku
    assert variant.doubling_threshold is None


def test_on_restores_a_row_and_a_complete_row_replaces_it():
    def moon_viewing(row):
        return standard(mods=["cheap-viewing", "no-viewing"], yaku={"moon-viewing": row}).yaku[
            "moon-viewing"
        ]

    assert (moon_viewing(True).points, moon_viewing(True).name) == (3, "Moon Viewing")
    assert moon_viewing({"needs": ["moon"], "points": 1}) == koikoi.Yaku(
        "moon-viewing", needs=("moon",), points=1
    )


def test_a_complete_row_merges_into_one_that_is_on():
    yaku = standard(yaku={"Four Brights": {"needs": ["crane"], "points": 1}}).yaku["four-brights"]
    assert (yaku.name, yaku.replaces) == ("Four Brights", ("rainy-four-brights", "three-brights"))


def test_off_over_off_is_silent_and_an_off_yaku_may_still_be_named():
    variant = standard(
        mods=["no-viewing"],
        yaku={"moon-viewing": False, "chaff": {"replaces": ["moon-viewing"]}},
        modifiers={"m": {"name": "M", "add": 'yaku("moon-viewing") + 1'}},
    )
    assert variant.warnings == ()
    assert variant.score("crane curtain moon sake-cup").score == 6


@pytest.mark.parametrize(
    "keys",
    [
        {"yaku": {"nothing": False}},
        {"yaku": {"nothing": True}},
        {"mods": ["no-viewing"], "yaku": {"moon-viewing": {"points": 1}}},
        {"yaku": {"chaff": {"when": {"nothing": False}}}},
        {"cards": {"moon": {"chaf": False}}},
        {"plugins": {"nothing": False}},
    ],
)
def test_changing_what_is_not_there_is_an_error(keys):
    assert [error.code for error in refusal({"extends": "standard", **keys})] == ["unknown-id"]


def test_a_mod_may_name_what_is_not_there(write):
    mod = write("mod.yaml", "extends: standard\nyaku: {nothing: off, moon-viewing: {points: 9}}")
    [warning] = koikoi.load_variant("no-viewing", mods=[mod]).warnings
    assert (warning.code, warning.file, warning.line) == ("skipped-patch", "mod.yaml", 2)


def test_a_mapping_adds_to_when_and_a_plain_value_replaces_it(write):
    base = write("base.yaml", "extends: standard\nyaku: {flower-viewing: {when: calls > 0}}")

    def scores(*overrides):
        variant = koikoi.load_variant(base, mods=["rain-and-fog"], overrides=overrides)
        return [
            variant.score(VIEWING, calls=c, field=f).score
            for c, f in ((1, ""), (0, ""), (1, "swallow"))
        ]

    assert scores() == [5, 0, 0]
    assert scores("yaku.flower-viewing.when.rain=off") == [5, 0, 5]
    assert scores("yaku.flower-viewing.when=calls == 0") == [0, 5, 0]
    assert scores("yaku.flower-viewing.when=off") == [0, 0, 0]


def test_a_mapping_edits_replaces_and_a_list_replaces_it():
    def replaced(value):
        return standard(yaku={"four-brights": {"replaces": value}}).yaku["four-brights"].replaces

    assert replaced({"chaff": True, "three-brights": False}) == ("rainy-four-brights", "chaff")
    assert replaced(["chaff"]) == ("chaff",)


def test_add_clears_times():
    modifier = standard(
        mods=["counter-double"], modifiers={"counter-double": {"add": 0}}
    ).modifiers["counter-double"]
    assert (modifier.add, modifier.times) == (0, None)


def test_several_settings_can_make_one_new_row():
    variant = koikoi.load_variant(overrides=["yaku.new.needs=[crane]", "yaku.new.points=3"])
    assert variant.score(["crane"]).yaku == {"new": 3}


def test_an_authors_tag_wins_over_another_name():
    variant = standard(
        cards={"boar": {"hikari": 2}},
        yaku={"own": {"needs": [{"count": 2, "of": "hikari"}], "points": 1}},
    )
    assert (variant.score(["boar"]).points, variant.score("crane moon").points) == (1, 0)


def test_clashing_mods_warn_unless_the_file_settles_it():
    mods = ["no-doubling", "double-above-seven"]
    variant = standard(mods=mods)
    [warning] = variant.warnings
    assert (warning.code, variant.doubling_threshold) == ("mod-clash", 8)
    assert all(mod in warning.message for mod in mods)
    assert standard(mods=mods, doubling_threshold=9).warnings == ()


def test_an_error_in_a_parent_points_into_the_parent(write):
    write("rules/parent.yaml", "extends: standard\n\nmay_call: calsl")
    [error] = refusal(write("rules/child.yaml", "extends: parent.yaml"))
    assert (error.file.replace("\\", "/"), error.line) == ("rules/parent.yaml", 3)


def test_a_cycle_is_refused(write):
    write("b.yaml", "mods: [a.yaml]")
    assert [error.code for error in refusal(write("a.yaml", "extends: b.yaml"))] == ["layer-cycle"]


@pytest.mark.parametrize(
    ("written", "meant"), [("standrad", "standard"), ("base", "base.yaml"), ("dojo.yaml", "dojo")]
)
def test_an_unknown_parent_gets_the_nearest_name(write, written, meant):
    write("base.yaml", "extends: standard")
    [error] = refusal(write("v.yaml", f"extends: {written}"))
    assert (error.code, error.hint) == ("unknown-variant", f"Did you mean '{meant}'?")


@pytest.mark.parametrize("source", RULE_SETS + GAMES + MODS + list(range(20)))
@pytest.mark.sweep
def test_a_built_variant_loads_to_the_same_rules(write, source):
    variant = koikoi.load_variant(
        source if isinstance(source, str) else random_rules.variant(random.Random(source))
    )
    document = variant.to_document()
    assert not document.keys() & {"extends", "mods"}
    assert koikoi.load_variant(write("built.yaml", to_yaml(document).encode())) == variant
    assert koikoi.load_variant(write("built.json", json.dumps(document))) == variant


@pytest.mark.parametrize(
    "text", ["off", "08", "a: b # c", "\x1b[1m", "\u3000字", "two\nlines\x85", "<<"]
)
def test_awkward_text_survives_a_round_trip(write, text):
    variant = standard(
        name=text, yaku={text.strip(): {"name": text, "needs": ["crane"], "points": 1}}
    )
    assert (
        koikoi.load_variant(write("built.yaml", to_yaml(variant.to_document()).encode())) == variant
    )


def test_on_brings_back_a_labelled_condition():
    settings = ["yaku.moon-viewing.when.fog=off", "yaku.moon-viewing.when.fog=on"]
    rules = [koikoi.load_variant("rain-and-fog", overrides=settings[:n]) for n in range(3)]
    assert [one.score("moon sake-cup", field="phoenix").points for one in rules] == [0, 5, 0]


def test_a_built_in_tag_is_taken_away_by_any_of_its_names():
    variant = koikoi.load_variant(overrides=["cards.sake-cup.kasu=off"])
    assert variant.cards == {"sake-cup": {"chaff": 0}}


def test_each_setting_lies_on_the_one_before():
    def built(base, *settings):
        return koikoi.load_variant(base, overrides=settings)

    restored = built("no-viewing", "yaku.moon-viewing=on", "yaku.moon-viewing.points=3")
    assert restored.score("moon sake-cup").points == 3
    options = built("standard", "plugins.month-run.length=4", "plugins.month-run=on").plugins
    assert options["month-run"]["length"] == 4
    between = ("yaku.chaff.points=2", "yaku.chaff=off", "rounds=3", "rounds=4")
    split = built("standard", "yaku.x.needs=[crane]", *between, "yaku.x.points=4")
    assert (split.score("crane").points, split.rounds, "chaff" in split.yaku) == (4, 4, False)
    key = "modifiers.counter-double"
    [row] = built("counter-double", f"{key}.add=1", f"{key}.times=3").modifiers.values()
    assert (row.add, row.times) == (None, 3)


@pytest.mark.parametrize(
    ("first", "second", "clashes"),
    [
        ("rain-and-fog", "yaku: {moon-viewing: {when: calls}}", True),
        ("rain-and-fog", "yaku: {moon-viewing: {when: {brave: calls}}}", False),
        ("no-viewing", "yaku: {moon-viewing: {needs: [moon], points: 1}}", True),
        ("counter-double", "modifiers: {counter-double: {add: 2}}", True),
        ("one-call", "may_call: calls+opponent_calls==0", False),
        ("one-call", "may_call: -calls + opponent_calls == 0", True),
    ],
)
def test_mods_clash_by_meaning(write, first, second, clashes):
    variant = koikoi.load_variant(mods=[first, write("second.yaml", second)])
    assert [found.code for found in variant.warnings] == ["mod-clash"] * clashes


def test_any_later_layer_can_settle_a_clash(write):
    parent = write("parent.yaml", "extends: standard\nmods: [no-doubling, double-above-seven]")
    assert koikoi.load_variant({"extends": parent}).warnings
    assert not koikoi.load_variant({"extends": parent, "doubling_threshold": 9}).warnings
    assert not koikoi.load_variant(parent, overrides=["doubling_threshold=9"]).warnings
    mods = ["one-call", write("never.yaml", "may_call: off")]
    assert not koikoi.load_variant({"extends": "standard", "mods": mods, "may_call": True}).warnings


def test_a_plugins_name_given_as_a_variant_is_explained():
    [error] = refusal("lead-wins")
    assert "lead-wins:NAME" in error.hint
