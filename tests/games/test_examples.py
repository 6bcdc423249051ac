"""The worked examples of the rules, each reached by playing a round's final turn."""

import pytest

from support.naive_games.cards import DECK, months
from support.naive_games.layouts import (
    P2,
    P3,
    P4,
    Q3,
    cards,
    changes,
    ending_with,
    game,
    next_dealer,
    seated,
)
from support.positions import after

MUSHI_DECK = DECK - months(6, 7)


@pytest.mark.parametrize(
    ("name", "piles", "yaku", "expected"),
    [
        ("hana-awase", P2, [160, 120], (70, -70)),
        ("hana-awase", P3, [70, 40, 50], (65, -41, -24)),
        ("hana-awase", P4, [40, 20, 10, 20], (80, -25, -49, -6)),
        ("min-hwatu", P2, [50, 100], (100, 140)),
        ("min-hwatu", P3, [30, 70, 50], (35, 140, 65)),
        ("min-hwatu", P4, [0, 20, 0, 40], (10, 65, 0, 165)),
        ("mushi", [pile & MUSHI_DECK for pile in P2], [65, 10], (102, -102)),
        ("sakura", P2, [100, 200], (-50, -10)),
        ("sakura", P3, [100, 100, 100], (-100, -135, -125)),
        ("sakura", P4, [50, 0, 0, 0], (70, -5, 25, 0)),
        ("roppyakken", P3, [450, 350, 200], (690, 480, 320)),
        ("roppyakken", Q3, [350, 50, 300], (570, 170, 450)),
        ("roppyakken", P2, [1450, 600], (1820, 720)),
    ],
)
def test_piles_of_whole_months(name, piles, yaku, expected):
    variant = seated(name, len(piles))
    assert [variant.score(sorted(pile)).points for pile in piles] == yaku
    assert changes(ending_with(variant, piles)) == expected


def test_sakura_in_teams():
    match = ending_with(game("sakura", "teams"), [P4[0] | P4[2], P4[1] | P4[3]])
    assert changes(match) == (45, -55, 45, -55)


@pytest.mark.parametrize(("piles", "winners"), [(P3, (0,)), (Q3, ()), (P2, (0,))])
def test_who_wins_at_roppyakken(piles, winners):
    match = ending_with(seated("roppyakken", len(piles)), piles)
    assert (match.is_over, match.winners) == (bool(winners), winners)


def test_mushi_with_spring_against_the_wisteria():
    spring = months(1, 2, 3, 5) | cards("sake-cup chrysanthemum-chaff-1 paulownia-chaff-1")
    spring.remove("iris-ribbon")
    assert changes(ending_with(game("mushi"), [spring, MUSHI_DECK - spring])) == (-5, 5)


def test_mushi_where_the_lightning_took_the_deer():
    piles = [P2[0] | {"deer"}, P2[1] & MUSHI_DECK - {"deer"}]
    match = ending_with(game("mushi"), piles, left="maple-chaff-1")
    assert changes(match) == (113, -113)


@pytest.mark.parametrize(
    ("piles", "position", "expected"),
    [
        ([months(1, 2, 3, 8), months(4), months(12)], {"calls": [1]}, (21, -14, -7)),
        (
            [months(1, 4, 6, 8, 12), months(2, 5), months(3, 10, 11)],
            {"calls": [3], "counters": {"shakes": 1}},
            (180, -144, -36),
        ),
        ([months(1, 2, 3, 8), months(4, 5, 7), months(12)], {"calls": [0, 1]}, (18, -18, 0)),
        (
            [months(1, 4, 6, 8, 12) | {"double-joker-1"}, months(2, 3, 5, 7, 9, 10, 11)],
            {"calls": [0, 1]},
            (16, -16),
        ),
        (
            [months(1, 2, 3, 8, 11, 12), months(4)],
            {"calls": [4], "counters": {"shakes": 1, "stake": 2}},
            (1728, -1728),
        ),
    ],
)
def test_settlements_of_go_stop_and_matgo(piles, position, expected):
    match = ending_with(game("matgo" if len(piles) == 2 else "go-stop"), piles, **position)
    assert (changes(match), next_dealer(match)) == (expected, 0)


def test_matgo_with_the_cup_converted():
    match = ending_with(game("matgo"), [P2[1], months(1, 2, 3)], calls=[2])
    assert changes(after(match, "choose chaff")) == (32, -32)
