import json
import shlex

import pytest

from support import run

BEATEN = (
    "three-players poetry --set payment=transfer "
    "--set 'modifiers.beaten={name: Beaten, when: opponent_calls, times: 2, per_payer: on}'"
)


def score(command):
    return run("score", *shlex.split(command))


def scored(command):
    return json.loads(score(f"{command} --format json").stdout)


@pytest.mark.parametrize(
    ("command", "points", "assumed"),
    [
        ("sweep-bonus poetry", 5, ["counters.sweeps", "opponent_counters.sweeps"]),
        ("sweep-bonus poetry --counter Sweeps=2", 11, ["opponent_counters.sweeps"]),
        ("sweep-bonus poetry --counter ｓｗｅｅｐｓ＝１ --opponent-counter sweeps=0", 8, []),
        ("sweep-bonus moon", 0, []),
        ("carried-stake poetry", 5, ["counters.stake"]),
        (
            "carried-stake poetry --mod sweep-bonus --counter stake=4 --counter sweeps=1",
            32,
            ["opponent_counters.sweeps"],
        ),
        ("first-bright crane", 0, ["counters.first-bright"]),
        ("first-bright crane --counter first-bright=1", 1, []),
        ("bombs poetry", 5, []),
        ("oni poetry", 5, []),
        ("survival poetry", 5, []),
    ],
)
def test_a_counter_is_given_or_said_to_be_assumed(command, points, assumed):
    found = scored(command)
    assert (found["score"], found["assumed"]) == (points, assumed)


def test_the_opponents_counter():
    rules = """sweep-bonus poetry --set 'modifiers.sweep-bonus.add=-opponent_counter("sweeps")'"""
    assert scored(f"{rules} --opponent-counter sweeps=2")["score"] == 3
    assert scored(rules)["notes"] == [
        "Assumed that your opponent's count of Sweeps is 0 (--opponent-counter sweeps=N)."
    ]


@pytest.mark.parametrize(
    ("flags", "words"),
    [
        ("--counter steak=2", 'Did you mean "stake"?'),
        ("--counter stake", "a name, = and a whole number"),
        ("--counter stake=1.5", "a name, = and a whole number"),
        ("--counter stake=2 --counter Stake=4", "given two values"),
        ("--counter stake=99999999999", "must be a whole number within"),
        ("--opponent-counter stake=2", "Use --counter"),
    ],
)
def test_a_bad_counter_is_refused(flags, words):
    result = score(f"carried-stake poetry {flags}")
    assert result.exit_code
    assert words in " ".join(result.stderr.replace("'", '"').split())


def test_a_payers_own_share_is_shown():
    found = scored(f"{BEATEN} --opponent-calls 1")
    assert (found["score"], found["payments"]) == (5, [15, -10, -5])
    assert {seat: sheet["score"] for seat, sheet in found["payers"].items()} == {"1": 10}
    assert "Share for the next player: Beaten x2" in score(f"{BEATEN} --opponent-calls 1").stdout
    assert scored(BEATEN)["assumed"] == ["opponent_calls"]


@pytest.mark.parametrize(
    "mod", ["bombs", "oni", "sweep-bonus", "carried-stake", "first-bright", "survival"]
)
def test_payments_under_plugins_that_act(mod):
    found = scored(f"three-players poetry --mod {mod} --set payment=transfer")
    assert found["payments"] == [10, -5, -5]


def test_no_turn_is_played_to_find_the_payments(plugin):
    plugin("""
        from koikoi.effects import Pay

        @hookimpl
        def koikoi_before_turn(table):
            return Pay(1, by=table.seat)
    """)
    found = scored("three-players poetry --set plugins.house=on --plugin-path plugins")
    assert found["payments"] == [5, 0, 0]


def test_a_yaku_that_does_not_prompt_is_no_help_toward_the_minimum():
    found = scored("three-to-stop poetry 5 animals --set yaku.poetry-ribbons.prompts=off")
    assert (found["points"], found["may_stop"]) == (6, False)
    assert "1 point is too few, as it takes 3, not counting Poetry" in found["notes"][-1]


def test_a_plugin_that_has_the_last_word_is_mentioned(plugin):
    plugin("""
        from koikoi.effects import EndRound

        @hookimpl
        def koikoi_before_scoring(winner):
            return EndRound(winner, 1)
    """)
    found = scored("standard poetry --set plugins.house=on --plugin-path plugins")
    assert found["notes"] == ["A plugin acts once you stop, and may change this score."]
