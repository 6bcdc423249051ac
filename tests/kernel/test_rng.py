from collections import Counter

import koikoi
from koikoi.kernel import dealing
from koikoi.kernel.rng import Rng
from koikoi.kernel.state import State
from koikoi.rules.variant import rulebook


def chi_squared(counts, cells):
    expected = sum(counts.values()) / cells
    return sum((n - expected) ** 2 / expected for n in counts.values()) + expected * (
        cells - len(counts)
    )


def test_it_gives_the_published_splitmix64_sequence():
    rng = Rng(1234567)
    assert [rng.next_word() for _ in range(3)] == [
        6457827717110365317,
        3203168211198807973,
        9817491932198370423,
    ]


def test_draws_are_even_where_plain_scaling_would_not_be():
    # Without rejection, scaling 16 bits to 49,152 gives multiples of three half of all draws.
    rng = Rng(1)
    assert chi_squared(Counter(rng.below(49152) % 3 for _ in range(30000)), 3) < 13.8


def test_every_card_is_as_likely_in_every_place():
    variant = koikoi.load_variant("standard", overrides={"deal_checks": False})
    state, seen = State(rulebook(variant).config), Counter()
    for seed in range(4800):
        dealing.deal_shuffled(state, Rng(0), seed)
        seen.update(enumerate(state.stock[:48]))
    # The mean is 48 x 47 = 2,256, and the standard deviation about 68.
    assert 1980 < chi_squared(seen, 48 * 48) < 2530


def test_the_earlier_month_deals_and_equal_months_cut_again():
    variant, recuts = koikoi.load_variant(), 0
    for seed in range(200):
        events = koikoi.Match(variant, seed).events
        *ties, (first, second) = [event.months for event in events if event.kind == "cut"]
        dealer = next(event.seat for event in events if event.kind == "deal")
        assert all(a == b for a, b in ties)
        assert dealer == (second < first)
        assert first != second
        recuts += len(ties)
    assert recuts


def test_cards_are_dealt_two_at_a_time_from_the_dealer():
    state = State(rulebook(koikoi.load_variant("seven-hand")).config)
    dealing.deal_shuffled(state, Rng(0), 5)
    places = [[0, 1, 6, 7, 12, 13, 18], [2, 3, 8, 9, 14, 15, 19], [4, 5, 10, 11, 16, 17, 20, 21]]
    assert [*state.dealt_hands[:2], state.dealt_field] == [
        sum(state.stock[n] for n in pile) for pile in places
    ]
