"""The deals, wild cards and leftovers of Mushi, Sakura and Roppyakken."""

import pytest

from koikoi.testing import deal
from support.naive_games.cards import DECK, months
from support.naive_games.layouts import (
    ORDINARY_WILLOWS,
    P2,
    P4,
    PINES,
    THREE_PINES,
    cards,
    changes,
    ending_with,
    field,
    game,
    last_turn,
    next_dealer,
    pile,
    turn,
)
from support.positions import after, names, offered

MUSHI_PILES = [P2[0], P2[1] - months(6, 7)]


def takes(choices):
    return {f"take {card}" for card in choices.split()}


def final_pile(match, seat):
    return names(match.results[0].captured[seat])


@pytest.mark.parametrize(
    ("name", "layout"),
    [
        *((name, {"field": PINES}) for name in ("hana-awase", "min-hwatu", "mushi", "roppyakken")),
        ("mushi", {"field": ORDINARY_WILLOWS}),
        ("roppyakken", {"hand": PINES}),
    ],
)
def test_after_a_misdeal_the_same_dealer_deals_the_same_round(name, layout):
    match = deal(game(name), dealer=1, **layout)
    assert (match.results[0].void, changes(match)) == (True, (0, 0))
    assert (match.round, next_dealer(match)) == (1, 1)


@pytest.mark.parametrize("name", ["hana-awase", "min-hwatu", "mushi", "sakura"])
def test_four_of_a_month_in_hand_plays_on(name):
    match = deal(game(name), hand=PINES)
    assert (len(match.results), "play crane" in offered(match)) == (0, True)


def test_of_two_partners_the_earlier_in_turn_order_deals_next():
    piles = [P4[0] | P4[2], P4[1] | P4[3]]
    assert next_dealer(ending_with(game("sakura", "teams"), piles)) == 2  # seat 1 dealt


class TestMushi:
    def test_the_lightning_must_take_one_card_that_is_no_willow_even_from_a_stack(self):
        match = turn(game("mushi"), "lightning", f"{THREE_PINES} moon swallow", "deer")
        assert offered(after(match, "play lightning")) == takes(f"{THREE_PINES} moon")
        assert pile(after(match, "take crane"), 0) == {"lightning", "crane"}

    def test_among_willows_the_lightning_stays_and_the_next_flip_takes_it(self):
        match = after(turn(game("mushi"), "lightning", "swallow", "deer"), "play lightning")
        assert (pile(match, 0), field(match)) == ({"lightning", "deer"}, {"swallow"})

    def test_a_flip_takes_the_lightning_and_not_its_own_match(self):
        match = turn(game("mushi"), "crane", "lightning maple-ribbon", "deer")
        after(match, "play crane")
        assert (pile(match, 0), field(match)) == ({"lightning", "deer"}, {"crane", "maple-ribbon"})

    def test_no_willow_takes_the_lightning(self):
        match = after(turn(game("mushi"), "swallow", "lightning", "rain-man"), "play swallow")
        assert (pile(match, 0), field(match)) == ({"swallow", "rain-man"}, {"lightning"})

    def test_as_the_last_stock_card_the_lightning_takes_the_whole_field(self):
        piles = [months(1, 2, 3, 8, 12), MUSHI_PILES[1] | {"rain-man", "willow-ribbon"}]
        match = last_turn(game("mushi"), piles, "crane", "pine-ribbon swallow", "lightning")
        assert final_pile(after(match, "play crane"), 0) == piles[0] | {"swallow", "lightning"}

    def test_the_odd_willow_goes_to_the_willow_pair_and_the_odd_maple_to_the_lightning(self):
        piles = [
            months(1, 2, 3, 8, 12) | {"lightning", "deer"},
            MUSHI_PILES[1] - {"deer"} | {"swallow", "willow-ribbon"},
        ]
        match = ending_with(game("mushi"), piles, left="rain-man maple-ribbon")
        assert final_pile(match, 0) == piles[0] | {"maple-ribbon"}
        assert final_pile(match, 1) == piles[1] - {"maple-ribbon"} | {"rain-man"}

    def test_an_uncaptured_lightning_goes_to_the_willow_pair(self):
        piles = [months(1, 2, 3, 8, 12), MUSHI_PILES[1] | {"rain-man", "swallow"}]
        match = last_turn(game("mushi"), piles, "crane", "pine-ribbon lightning", "willow-ribbon")
        assert final_pile(after(match, "play crane"), 1) == piles[1] | months(11)


class TestSakura:
    def test_the_dealer_captures_a_field_four_which_is_not_replaced(self):
        match = deal(game("sakura"), field=PINES, dealer=1)
        assert (pile(match, 1), len(field(match)), len(match.results)) == (cards(PINES), 4, 0)

    @pytest.mark.parametrize("in_hand", [2, 3, 4])
    def test_a_hiki_takes_all_four_then_flips_and_gives_no_passes(self, in_hand):
        hand, rest = PINES.split()[:in_hand], PINES.split()[in_hand:]
        match = turn(game("sakura"), [hand], rest, "deer")
        view = after(match, f"do hiki {' '.join(hand)}").view(0)
        assert (pile(match, 0), field(match)) == (cards(PINES), {"deer"})
        assert (len(view.hand), view.passes) == (4 - in_hand, 0)

    def test_a_hiki_of_one_hand_card_is_an_ordinary_play(self):
        match = turn(game("sakura"), "pine-chaff-2", THREE_PINES, "deer")
        assert pile(after(match, "play pine-chaff-2"), 0) == cards(PINES)

    def test_a_player_whose_hand_a_hiki_emptied_only_flips(self):
        match = turn(game("sakura"), [PINES, "moon"], "", "deer boar maple-ribbon")
        after(match, f"do hiki {PINES}", "play moon")
        assert (match.seat, pile(match, 0) - cards(PINES)) == (1, {"deer", "maple-ribbon"})

    def test_the_gaji_takes_one_card_of_a_stack_but_a_willow_stack_whole(self):
        match = turn(game("sakura"), "lightning", f"{THREE_PINES} {ORDINARY_WILLOWS}", "deer")
        after(match, "play lightning")
        assert offered(match) == takes(THREE_PINES) | {f"take {ORDINARY_WILLOWS}"}

    def test_a_flipped_gaji_may_take_a_single_willow(self):
        match = after(turn(game("sakura"), "crane", "swallow", "lightning"), "play crane")
        assert offered(match) == takes("crane swallow")

    def test_on_the_field_the_gaji_is_an_ordinary_willow(self):
        match = after(turn(game("sakura"), "crane", "lightning", "swallow"), "play crane")
        assert (pile(match, 0), field(match)) == ({"lightning", "swallow"}, {"crane"})

    @pytest.mark.parametrize("on_field", [1, 2, 3])
    def test_a_gaji_that_meets_a_hiki_gives_it_up_and_chooses_again(self, on_field):
        shown, hidden = PINES.split()[:on_field], PINES.split()[on_field:]
        match = turn(game("sakura"), ["lightning", hidden], [*shown, "moon", "boar"], "deer")
        after(match, "play lightning", "take crane")
        assert (pile(match, 1), offered(match)) == (cards(PINES), {"do gaji boar", "do gaji moon"})
        assert pile(after(match, "do gaji moon"), 0) == {"lightning", "moon"}

    def test_a_partners_hiki_stops_the_gaji_too(self):
        hands = ["lightning", "", "pine-ribbon pine-chaff-1 pine-chaff-2"]
        match = after(turn(game("sakura", "teams"), hands, "crane", "deer"), "play lightning")
        assert (pile(match, 0), field(match)) == (cards(PINES), {"lightning", "deer"})

    def test_a_gaji_with_nothing_left_to_choose_stays(self):
        hands = ["lightning", "pine-ribbon pine-chaff-1 pine-chaff-2"]
        match = after(turn(game("sakura"), hands, "crane", "deer"), "play lightning")
        assert (pile(match, 1), field(match)) == (cards(PINES), {"lightning", "deer"})

    def test_the_gaji_sweeps_the_month_that_it_took_and_the_odd_willow_dies(self):
        match = last_turn(game("sakura"), P2, "lightning", "deer swallow", "maple-ribbon")
        after(match, "play lightning", "take deer")
        assert final_pile(match, 0) == P2[0] - {"swallow"} | {"deer", "maple-ribbon"}
        assert final_pile(match, 1) == P2[1] - {"deer", "maple-ribbon"}


class TestRoppyakken:
    def test_the_rain_man_takes_a_card_of_worth_that_is_no_willow_and_in_no_stack(self):
        table = f"{THREE_PINES} swallow moon yellow-paulownia plum-chaff-1"
        match = after(turn(game("roppyakken"), "rain-man", table, "deer"), "play rain-man")
        assert offered(match) == takes("moon yellow-paulownia")

    def test_the_rain_man_may_take_the_other_three_willows(self):
        match = turn(game("roppyakken"), "rain-man", "swallow willow-ribbon lightning moon", "deer")
        after(match, "play rain-man")
        assert offered(match) == {"take moon", "take swallow willow-ribbon lightning"}

    def test_the_rain_man_cannot_take_a_single_willow(self):
        match = turn(game("roppyakken"), "rain-man", "swallow", "plum-chaff-1")
        assert field(after(match, "play rain-man")) == {"rain-man", "swallow", "plum-chaff-1"}

    @pytest.mark.parametrize(
        ("card", "table", "taken"),
        [
            ("lightning", "rain-man", {"lightning", "rain-man"}),
            ("crane", "rain-man", {"crane", "rain-man"}),
            ("pine-chaff-1", "rain-man", set()),
            ("crane", ORDINARY_WILLOWS, set()),
        ],
    )
    def test_what_takes_the_rain_man_from_the_field(self, card, table, taken):
        match = turn(game("roppyakken"), card, table, "plum-chaff-1")
        assert pile(after(match, f"play {card}"), 0) == taken

    def test_a_card_of_worth_chooses_between_its_match_and_the_rain_man(self):
        match = turn(game("roppyakken"), "crane", "rain-man pine-ribbon", "plum-chaff-1")
        assert offered(after(match, "play crane")) == takes("pine-ribbon rain-man")

    def test_leftovers_score_nothing(self):
        match = ending_with(game("roppyakken"), [months(5, 6), months(7)], left="moon")
        assert changes(match) == (40, 20)

    @pytest.mark.parametrize(
        ("piles", "winner"),
        [
            ([months(1, 3, 8, 12), DECK - months(1, 3, 8, 12)], 0),
            ([months(4, 5, 6, 7, 9, 10) | {"plum-ribbon"}, months(1)], 0),
            ([months(5, 6), months(7)], 1),
        ],
        ids=["dry four", "seven ribbons", "highest total"],
    )
    def test_a_deciding_yaku_beats_the_highest_total(self, piles, winner):
        match = ending_with(game("roppyakken"), piles, totals=[-5000, 590])
        assert match.winners == (winner,)

    @pytest.mark.parametrize(
        ("before", "is_over"), [([559, 0], False), ([560, 0], True), ([560, 580], False)]
    )
    def test_the_match_ends_at_600_unless_it_is_tied(self, before, is_over):
        match = ending_with(game("roppyakken"), [months(5, 6), months(7)], totals=before)
        assert match.is_over == is_over
