"""The cut, the order of dealing, and what deal checks can bring."""

from collections import Counter

import pytest

import koikoi
from koikoi.testing import deal
from support import standard
from support.naive_match import check_first_dealer
from support.positions import after, names, offered

PINES = "crane pine-ribbon pine-chaff-1 pine-chaff-2"
PLUMS = "warbler plum-ribbon plum-chaff-1 plum-chaff-2"


def first_deal(variant, seed=1):
    return koikoi.Match(variant, seed).record().deals[0]


@pytest.mark.parametrize("tied_cut", ["again", "higher-card"])
@pytest.mark.parametrize("way", ["earlier-month", "later-month"])
def test_the_cut_finds_the_first_dealer(way, tied_cut):
    variant = standard(mods=["three-players"], first_dealer=way, tied_cut=tied_cut)
    settled_by_card = 0
    for seed in range(100):
        match = koikoi.Match(variant, seed)
        cuts = [(e.months, list(map(str, e.cards))) for e in match.events if e.kind == "cut"]
        dealer, months = match.record().deals[0].dealer, cuts[-1][0]
        check_first_dealer(variant.to_document(), cuts, dealer)
        settled_by_card += months.count(months[dealer]) > 1
    assert bool(settled_by_card) == (tied_cut == "higher-card")


@pytest.mark.parametrize(("way", "dealers"), [("random", {0, 1, 2}), ("third-seat", {2})])
def test_a_first_dealer_without_a_cut(way, dealers):
    variant = standard(mods=["three-players"], first_dealer=way)
    assert {first_deal(variant, seed).dealer for seed in range(40)} == dealers


@pytest.mark.parametrize(
    ("keys", "shares"),
    [
        ({"packet_size": 1}, [(3, 3, 2), (3, 2, 3), (2, 3, 3)]),
        ({"packet_size": 2}, [(4, 2, 2), (2, 4, 2), (2, 2, 4)]),
        ({"packet_size": 4}, [(4, 4, 0), (4, 0, 4), (0, 4, 4)]),
        (
            {"packet_size": 4, "deal_order": ["others", "field", "dealer"]},
            [(0, 4, 4), (4, 4, 0), (4, 0, 4)],
        ),
    ],
)
def test_packets_come_off_the_deck_in_order(keys, shares):
    """Dealt in eights, the piles are the deck's first, second and third eight cards."""

    def piles(**keys):
        dealt = first_deal(standard(first_dealer="first-seat", **keys))
        return [*map(set, dealt.hands), set(dealt.field)]

    eights = piles(packet_size=8)
    assert [tuple(len(pile & eight) for eight in eights) for pile in piles(**keys)] == shares


@pytest.mark.parametrize(
    ("keys", "next_round", "next_dealer"),
    [
        ({}, 1, 0),
        ({"dealer_after_redeal": "passes"}, 1, 1),
        ({"deal_checks": {"four-on-field": {"then": "draw"}}}, 2, 0),
    ],
)
def test_four_on_the_field_may_pass_the_deal_or_draw_the_round(keys, next_round, next_dealer):
    match = deal(standard(**keys), field=PINES)
    assert (match.results[0].payments, match.round) == ((0, 0), next_round)
    assert match.record().deals[1].dealer == next_dealer


def test_the_dealer_takes_four_again_and_again():
    match = deal(standard(mods=["dealer-takes-four"]), dealer=1, field=PINES, stock=PLUMS)
    view = match.view(1)
    assert names(view.captured) == {*PINES.split(), *PLUMS.split()}
    assert (len(view.field), len(view.unseen), match.results) == (8, 24, ())
    assert Counter(event.kind for event in match.events) == {"deal": 1, "claim": 2, "refill": 2}


def test_the_other_checks_follow_the_dealers_capture():
    match = deal(standard(mods=["dealer-takes-four"]), field=PINES, opponent_hand=PLUMS)
    result = match.results[0]
    assert (result.payments, names(result.captured[0])) == ((0, 6), set(PINES.split()))


def test_the_four_first_count_at_the_end_of_the_dealers_turn():
    variant = standard(mods=["dealer-takes-four", "month-cards"])
    stock = "boar deer bridge cuckoo lightning"
    match = deal(variant, hand="moon", field=f"{PINES} geese", stock=stock)
    assert "play moon" in offered(match)
    assert offered(after(match, "play moon")) == {"stop", "koikoi"}
