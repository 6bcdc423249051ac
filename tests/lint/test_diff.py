import pytest

from support import GAMES, RULE_SETS, run


def diff(*settings, base="standard"):
    flags = [word for setting in settings for word in ("--set", setting)]
    result = run("diff", base, base, *flags)
    assert result.exit_code == 0
    return result.stdout.splitlines()


@pytest.mark.parametrize(
    ("setting", "line"),
    [
        ("yaku.three-brights.points=6", "Three Brights: 5 -> 6"),
        ("hand_size=10", "Cards in each hand: 8 -> 10"),
        ("doubling_threshold=off", "The score doubles: from 7 points -> never"),
        ("rounds=6", "Rounds in a match: 12 -> 6"),
        ("yaku_paid=best", "The score counts: every yaku -> only the best yaku"),
        ("may_stop=is_dealer", "With enough points, you may stop: always -> only if you dealt"),
        ("yaku.chaff.prompts=off", "Chaff lets you stop or call: yes -> no"),
        (
            "yaku.chaff.months=[4]",
            "Chaff needs: 10 chaff; 1 more point for each further chaff -> "
            "four of a month and 10 chaff; 1 more point for each further chaff",
        ),
        ("yaku.moon-viewing=off", "Moon Viewing: removed (was 5: The moon and the sake cup)"),
        ("yaku.chaff.when=is_dealer", "Chaff counts: always -> if you dealt"),
        ("cards.sake-cup.chaff=off", "The sake cup counts as: animal and chaff -> animal"),
        ("plugins.must-capture=on", "Plugin must-capture: off -> on"),
        ("plugins.wild-lightning=on", "Plugin wild-lightning: off -> on"),
        (
            "plugins.round-wins=on",
            "Plugin round-wins: off -> on (The rounds that a player must win: 3)",
        ),
    ],
)
def test_a_change_is_told_in_rule_terms(setting, line):
    assert diff(setting) == [line]


def test_spelling_and_names_are_not_rules():
    same = ("name=Ours", "yaku.chaff.name=Junk", "yaku.moon-viewing.needs=[Sake Cup, tsuki]")
    formula = "modifiers.counter-double.when=(Opponent_Calls>0)"
    assert diff(*same, formula, "may_call=2", base="counter-double")[0].startswith("No differences")


def test_the_deepest_formula_can_be_compared():
    assert len(diff("stop_minimum=" + "-" * 998 + "2")) == 1


@pytest.mark.parametrize("name", RULE_SETS + GAMES)
@pytest.mark.sweep
def test_a_variant_does_not_differ_from_its_built_form(name):
    run("show", name, "--output", "built.yaml")
    assert run("diff", name, "built.yaml").stdout.startswith("No differences")


def test_each_changed_option_has_a_line(write, plugin):
    plugin("@hookimpl\ndef koikoi_yaku(): return []")
    write("a.yaml", "extends: standard\nplugins: {house: {order: [moon], same: 1, old_rule: true}}")
    write("b.yaml", "extends: standard\nplugins: {house: {order: [moon, crane], same: 1}}")
    assert run("diff", "a.yaml", "b.yaml", "--plugin-path", "plugins").stdout.splitlines() == [
        "Plugin house: Order: moon -> moon and crane",
        "Plugin house: Old rule: yes -> not set",
    ]
