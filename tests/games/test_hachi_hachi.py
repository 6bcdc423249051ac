"""Hachi-hachi's worked examples, played from the deal, and its rare endings against a referee."""

import random
from collections import Counter

import pytest

from koikoi.testing import deal
from support.naive_games import cards as c
from support.naive_games.comparing import compare_laid_out
from support.naive_games.hachi_hachi import by_chaff, by_month
from support.naive_games.hachi_hachi_deals import capturing
from support.naive_games.layouts import Q3, changes, game, next_dealer
from support.positions import after, offered

X2, X4 = {"crane", "curtain", "moon"}, {"rain-man", "phoenix"}


def played_to(piles, is_wanted):
    """A round from the deal that ends with these piles, and whose layout passes a test."""
    rng = random.Random(0)
    for _ in range(20_000):
        pairs = []
        for seat, pile in enumerate(piles):
            for four in (sorted(four) for four in c.FOUR.values() if four <= pile):
                rng.shuffle(four)
                pairs += [(seat, four[:2]), (seat, four[2:])]
        layout = capturing(pairs, 0, rng)
        if layout and is_wanted(list(map(set, layout.cards["hands"])), set(layout.cards["field"])):
            match = deal(game("hachi-hachi"), **layout.cards)
            return after(match, *(f"play {card}" for card in layout.plays))
    raise AssertionError("no such layout was found")


def hand_kan(hands):
    return [by_month(hand)[1] + by_chaff(hand)[1] for hand in hands]


def test_card_points_at_double():
    def is_wanted(hands, field):
        return hand_kan(hands) == [0, 0, 0] and field & X2 and not field & X4

    match = played_to(Q3, is_wanted)
    assert (changes(match), next_dealer(match)) == ((56, -40, -16), 0)


def test_a_plum_triple_and_its_bonus():
    def is_wanted(hands, field):
        has_plums = len(hands[1] & c.FOUR[2]) == 3
        return has_plums and hand_kan(hands) == [0, 2, 0] and not field & c.BRIGHTS

    match = played_to(Q3, is_wanted)
    assert (changes(match), next_dealer(match)) == ((-8, 52, -44), 0)


def with_ribbons(first, second, field):
    """Seats 0 and 1 can each take their three ribbons in two turns. Nobody has a hand yaku."""
    (a, b, last), (d, e, final) = first, second
    return deal(
        game("hachi-hachi"),
        hands=[
            f"{a}-ribbon {b}-ribbon {last}-ribbon cuckoo boar geese bridge",
            f"{d}-ribbon {e}-ribbon swallow warbler moon iris-ribbon clover-ribbon",
            "lightning wisteria-ribbon deer sake-cup butterflies pampas-chaff-1 iris-chaff-1",
        ],
        field=[*(f"{flower}-chaff-1" for flower in (a, b, last, d, final)), field],
        stock=[
            *(f"{e}-chaff-1", f"{final}-ribbon", "wisteria-chaff-1"),
            *("clover-chaff-1", "iris-chaff-2", "pampas-chaff-2", "willow-ribbon"),
        ],
    )


POETRY, BLUE = ("pine", "plum", "cherry"), ("peony", "chrysanthemum", "maple")


def test_a_stop_after_one_opponents_sage_at_quadruple():
    match = with_ribbons(POETRY, BLUE, "phoenix")
    after(match, "play pine-ribbon", "play peony-ribbon", "play lightning")
    after(match, "play plum-ribbon", "play chrysanthemum-ribbon", "koikoi", "play deer")
    after(match, "play cherry-ribbon", "stop")
    assert (changes(match), next_dealer(match)) == ((672, -672, 0), 0)


def test_a_cancel_on_blue():
    match = with_ribbons(BLUE, POETRY, "yellow-paulownia")
    after(match, "play peony-ribbon", "play pine-ribbon", "play lightning")
    after(match, "play chrysanthemum-ribbon", "play swallow", "play pampas-chaff-1")
    assert "do cancel" not in offered(match)
    after(match, "play maple-ribbon", "koikoi", "play moon", "play deer", "do cancel")
    assert (changes(match), next_dealer(match)) == ((84, -42, -42), 0)


MUST_ARISE = {
    *("card points", "cancel", "hands empty after a sage by 1", "stop after a sage by 1 others"),
    *("all 88", "168 or more", "16 chaff", "a special case cancels a hand yaku"),
    *("a triple", "a triple, 1 standing", "three pairs", "four of a month", "two triples"),
    *("a triple and two pairs", "four and a pair", "four and a triple", "ribbons and chaff"),
    *("seven chaff", "six and a bright", "six and an animal", "six and a ribbon"),
    *("bonus for a triple", "bonus for 89", "a carried token is spent"),
}


@pytest.mark.slow
def test_laid_out_deals_reach_every_ending_and_agree_with_the_referee():
    seen = Counter()
    for seed in range(150):
        compare_laid_out(seed, seen)
    assert MUST_ARISE - set(seen) == set()


def test_a_few_laid_out_deals_agree_with_the_referee():
    seen = Counter()
    for seed in range(10):
        compare_laid_out(seed, seen)
    assert seen["rounds"] == 30
