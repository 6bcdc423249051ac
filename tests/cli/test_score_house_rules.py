"""`koikoi score` with handicaps, streaks, limits on payments, and deal checks that pay."""

import json
import shlex

import pytest

import koikoi
from support import run

CHILD = "--set handicaps.second-seat.add=1 --set handicaps.second-seat.times=2"
PURSES = "standard poetry --set payment=transfer --set starting_points=10"
PILE_OF_116 = "pine, wisteria, peony, pampas, paulownia"
TRIPLE_AND_CHAFF = (
    "iris-ribbon iris-chaff-1 iris-chaff-2 pine-chaff-1 lightning swallow maple-chaff-1"
)
BY_SEAT = """
    @hookimpl
    def koikoi_modifiers():
        return [Modifier("seat", add=lambda position: position.seat)]
"""


def scored(command):
    return json.loads(run("score", *shlex.split(command), "--format", "json").stdout)


@pytest.mark.parametrize(
    ("command", "score", "assumed"),
    [
        (f"standard poetry {CHILD}", 5, ["seat"]),
        (f"standard poetry {CHILD} --seat second-seat", 12, []),
        (f"standard poetry {CHILD} --seat second-seat --set score_cap=11", 11, []),
        (f"standard poetry {CHILD} --mod teams --seat fourth-seat", 12, []),
        (f"standard moon {CHILD}", 0, []),
        ("standard poetry --set handicaps.first-seat.start=10", 5, []),
        ("winning-streak poetry", 5, ["wins_in_a_row"]),
        ("winning-streak poetry --wins-in-a-row 2 --seat second-seat", 7, []),
        ("counter-double poetry --seat second-seat", 5, ["opponent_calls"]),
        ("counter-double poetry --seat second-seat --opponent-calls 1", 10, []),
        ("last-round-double --hand pine", 6, ["round"]),
        (f"last-round-double --hand pine --round 12 {CHILD} --seat second-seat", 26, []),
    ],
)
def test_a_seat_and_a_streak_count_and_are_named_if_assumed(command, score, assumed):
    found = scored(command)
    assert (found["score"], found["assumed"]) == (score, assumed)


def test_a_plugin_reads_the_seat(plugin, write):
    plugin(BY_SEAT, "by_seat")
    write("v.yaml", "extends: standard\nmods: [three-players]\nplugins: {by-seat: on}")
    assert scored("v.yaml poetry --plugin-path plugins")["assumed"] == ["seat"]
    assert scored("v.yaml poetry --plugin-path plugins --seat third-seat")["score"] == 7
    variant = koikoi.load_variant("v.yaml", plugin_path="plugins")
    assert [variant.score("poetry", seat=seat).score for seat in range(3)] == [5, 6, 7]
    with pytest.raises(koikoi.NotationError, match="seat from 0 to 2"):
        variant.score("poetry", seat=3)


def test_a_seat_that_the_rules_do_not_have():
    result = run("score", "standard", "poetry", "--seat", "third-seat")
    assert (result.exit_code, "first-seat or second-seat" in result.stderr) == (1, True)


@pytest.mark.parametrize(
    ("flags", "payments", "assumed"),
    [
        ("--set shortfall=forgiven", [], ["opponent_total"]),
        ("--set shortfall=forgiven --opponent-total 3", [3, -3], []),
        ("--set payment_cap=2 --seat second-seat", [-2, 2], []),
        ("--set winnings_limit=1", [], ["total"]),
        ("--set winnings_limit=1 --total 4", [4, -4], []),
    ],
)
def test_a_total_that_is_not_given_limits_no_payment(flags, payments, assumed):
    found = scored(f"{PURSES} {flags}")
    assert (found["payments"], found["assumed"]) == (payments, assumed)


@pytest.mark.parametrize(
    ("typed", "change", "payments"),
    [
        ("poetry --dealt-to-field phoenix --opponent-calls 1", 336, [672, -672, 0]),
        ("poetry --seat third-seat --opponent-calls 1", 84, [-168, 0, 168]),
        (f"{PILE_OF_116} --dealt-to-field crane", 56, []),
        ("17 chaff", 168, [336, -168, -168]),
        (f"--hand {TRIPLE_AND_CHAFF} --dealt-to-field moon", 144, [288, -144, -144]),
        ("--hand 3 plum --seat second-seat --counter carried-fours=1", 96, [-96, 192, -96]),
        ("--hand crane moon boar deer pine-ribbon plum-ribbon iris-ribbon", 0, []),
    ],
)
def test_hachi_hachi(typed, change, payments):
    found = scored(f"hachi-hachi {typed}")
    assert (found["change"], found["payments"]) == (change, payments)


def test_a_hand_shows_the_best_of_each_group_and_the_multiplier():
    command = f"hachi-hachi --hand {TRIPLE_AND_CHAFF} --dealt-to-field moon"
    assert scored(command)["declared"] == {"standing-triple": 36, "one-ribbon": 36}
    shown = " ".join(run("score", *command.split()).stdout.split())
    assert "Points 72 Multiplier x2 Score 144" in shown


def test_a_stop_is_not_paid_for_card_points():
    found = scored("hachi-hachi poetry")
    assert (found["score"], found["card_points"]) == (84, 0)
    assert "Card points count only if the cards run out. These have 15." in found["notes"]
