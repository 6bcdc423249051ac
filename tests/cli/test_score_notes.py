import json
import shlex

import pytest

from support import run


def scored(command):
    return json.loads(run("score", *shlex.split(command), "--format", "json").stdout)


@pytest.mark.parametrize(
    ("command", "assumed"),
    [
        ("standard poetry", []),
        ("fuda-wiki pine", ["round", "opponent_calls"]),
        ("fuda-wiki pine --round 1 --opponent-calls 0", []),
        ("month-cards plum", ["round"]),
        ("fuda-wiki moon", []),
        ("rain-and-fog moon sake-cup", ["field"]),
        ("rain-and-fog poetry", []),
        ("bright-field poetry", ["dealt_to_field"]),
        ("standard poetry --set 'may_stop=total != 37'", ["total"]),
        ("standard poetry --set 'stop_minimum=9 * is_dealer * calls'", ["is_dealer", "calls"]),
    ],
)
def test_only_defaults_that_could_change_the_answer_are_named(command, assumed):
    assert scored(command)["assumed"] == assumed


@pytest.mark.parametrize(
    ("command", "words"),
    [
        ("fuda-wiki pine", "this is round 1 (--round)"),
        ("three-to-stop 5 animals", "1 point is too few, as it takes 3"),
        ("standard poetry --set may_stop=is_dealer", "allowed only if you dealt"),
        ("standard 10 chaff --set yaku.chaff.prompts=off", "takes a yaku other than Chaff"),
        ("hanafuda-online moon sake-cup", "Moon Viewing does not count: it counts only beside"),
        ("standard plum", "would be Four in Hand, which wins 6 points"),
        ("three-players poetry", "The bank would pay 5 to you for the yaku."),
        (
            "teams poetry --set payment=transfer",
            "The other team would pay 5 to your team for the yaku.",
        ),
        (
            "four-players poetry --set payment=deduct",
            "The player opposite would pay 5 to the bank for the yaku that you made.",
        ),
        (
            "three-players poetry --set payment=caller-pays --opponent-calls 1",
            "The next player would pay 10 to you: 5 for the yaku; 5 for the yaku, in place of the "
            "player before you, since the next player called last. - Your total gains 10.",
        ),
        (
            "three-players --hand plum --set payment=transfer",
            "The player before you would pay 6 to you for Four in Hand. - Your total gains 12.",
        ),
    ],
)
def test_notes(command, words):
    assert words in " ".join(run("score", *shlex.split(command)).stdout.split())


@pytest.mark.parametrize(
    ("command", "check", "score"),
    [
        ("standard --hand plum crane moon boar deer", "four-in-hand", 6),
        ("standard --hand crane curtain moon", None, 0),
        ("four-in-hand-redeals --hand plum", "four-in-hand", 0),
        ("four-pairs --hand 2 pine 2 plum 2 iris 2 maple", "four-pairs", 6),
        ("four-pairs --hand 8 chaff", None, 0),
    ],
)
def test_a_hand_is_scored_by_the_deal_checks(command, check, score):
    found = scored(command)
    assert (found["deal_check"], found["score"], found["yaku"]) == (check, score, {})


def test_a_hand_may_not_be_too_large():
    assert "a hand has 8 cards" in run("score", "standard", "--hand", "9 chaff").stderr


@pytest.mark.parametrize(("kind", "yaku"), [("animal", "animals"), ("chaff", "chaff")])
def test_an_either_or_card_counts_as_it_is_said_to(kind, yaku):
    assert scored(f"cup-by-choice cup 5 animals 9 chaff --counted-as {kind}")["yaku"] == {yaku: 1}


def test_an_opponent_whose_pile_is_not_given_is_not_let_off():
    def scored(*arguments):
        return json.loads(run("score", *arguments, "--format", "json").stdout)

    assert scored("matgo", "고도리", "청단")["score"] == 8
    assert scored("matgo", "고도리", "청단", "--opponent-captured", ",")["score"] == 0
    assert scored("go-stop", "고도리")["payments"] == [10, -5, -5]
    assert scored("go-stop", "고도리", "--opponent-calls", "1")["payments"] == [10, -10, 0]


@pytest.mark.parametrize("typed", ["피 12장", "피12장", "12장 피"])
def test_korean_counts(typed):
    assert json.loads(run("score", "matgo", typed, "--format", "json").stdout)["yaku"] == {
        "chaff": 3
    }


def test_counted_cards_that_a_rule_tells_apart_are_said_to_be_assumed():
    def notes(counted):
        rule = json.dumps({"name": "Ours", "add": f'captured("{counted}")'})
        return " ".join(
            scored(f"standard 10 chaff --set {shlex.quote(f'modifiers.m={rule}')}")["notes"]
        )

    assert "Other cards may score otherwise" in notes("pine")
    assert "Other cards may score otherwise" not in notes("chaff")


def test_a_word_for_any_double_chaff_is_one_of_them():
    assert scored("matgo 쌍피 쌍피 '8 more chaff'")["yaku"] == {"chaff": 3}


def test_a_card_that_may_have_been_meant_for_a_flag_is_pointed_out():
    assert (
        "Took 'moon' as yours"
        in run("score", "standard", "crane", "--field", "boar", "moon").stdout
    )
    assert "as yours" not in run("score", "standard", "--field", "boar", "moon", "crane").stdout


GO_STOP_WIN = "go-stop crane curtain moon '10 chaff'"


@pytest.mark.parametrize(
    ("flags", "payments"),
    [
        # 4 points. The first loser has gwang-bak and pi-bak, and the second has neither.
        ("--opponent-captured '3 chaff' --opponent-captured 'phoenix, 6 chaff'", [20, -16, -4]),
        ("--opponent-captured 'phoenix, 6 chaff' --opponent-captured '3 chaff'", [20, -4, -16]),
        ("--opponent-captured boar --opponent-captured ,", [8, -8, 0]),
        (
            "--opponent-captured boar --opponent-captured phoenix"
            " --opponent-calls 0 --opponent-calls 1",
            [12, 0, -12],
        ),
        (
            "--opponent-captured boar --opponent-captured phoenix"
            " --opponent-calls 1 --opponent-calls 1 --last-caller 1",
            [12, -12, 0],
        ),
    ],
)
def test_each_opponent_has_a_pile_and_calls(flags, payments):
    assert scored(f"{GO_STOP_WIN} {flags}")["payments"] == payments


def test_each_opponent_has_counters_and_what_is_left_unsaid_is_named():
    rule = "{name: Shaken, add: 'opponent_counter(\"shakes\")', per_payer: on}"
    command = f"go-stop poetry --set {shlex.quote(f'modifiers.shaken={rule}')}"
    both = scored(f"{command} --opponent-counter shakes=1 --opponent-counter shakes=2")
    assert both["payments"] == [9, -4, -5]
    assert "opponent_counters.shakes" not in both["assumed"]
    assert "opponent_counters.shakes" in scored(f"{command} --opponent-counter shakes=1")["assumed"]
    assert (
        "last_caller" in scored("go-stop poetry --opponent-calls 1 --opponent-calls 1")["assumed"]
    )


@pytest.mark.parametrize(
    ("flags", "words"),
    [
        ("--opponent-calls 1 " * 3, "is given 3 times, and these rules have 2 opponents"),
        ("--opponent-calls 1 --last-caller 2", "opponent 2 has not called"),
        ("--opponent-captured boar --opponent-captured boar", "boar is given twice"),
    ],
)
def test_opponents_that_cannot_be_are_refused(flags, words):
    result = run("score", *shlex.split(f"{GO_STOP_WIN} {flags}"))
    assert (result.exit_code, words in " ".join(result.stderr.split())) == (1, True)


@pytest.mark.parametrize(
    ("when", "assumed"),
    [
        ('dealt_to_field("bright") == 2', ["dealt_to_field"]),
        (
            "calls == 2 and opponent_calls == 1 and total == 41",
            ["calls", "opponent_calls", "total"],
        ),
    ],
)
def test_a_rare_mix_of_facts_is_named(when, assumed):
    rule = json.dumps({"name": "Rare", "add": 1, "when": when})
    assert (
        scored(f"standard poetry --set {shlex.quote(f'modifiers.rare={rule}')}")["assumed"]
        == assumed
    )
