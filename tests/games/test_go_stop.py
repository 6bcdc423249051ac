"""The special events of Go-Stop and Matgo, each in a deal laid out for it."""

import pytest

from koikoi.testing import deal
from support.naive_games.cards import months
from support.naive_games.layouts import (
    PINES,
    PLUMS,
    THREE_PINES,
    cards,
    changes,
    ending_with,
    field,
    game,
    next_dealer,
    pile,
    ppeok_run,
    totals,
    turn,
)
from support.positions import after, names, offered

CALL = {"stop", "koikoi"}
CUP = {"choose animal", "choose chaff"}
VICTIMS = ["", "plum-chaff-1 cherry-chaff-1 iris-chaff-1", "plum-chaff-2 cherry-chaff-2"]
ONE_THEFT = {"plum-chaff-1", "plum-chaff-2"}
TWO_THEFTS = ONE_THEFT | {"cherry-chaff-1", "cherry-chaff-2"}
# Each is worth 3 points, and sets up one bak or none.
RIBBONS_ONLY = months(1, 2, 3) - {"crane", "curtain"}
THREE_BRIGHTS = months(1, 3, 8)
TWELVE_CHAFF = cards(
    "pine-chaff-1 pine-chaff-2 plum-chaff-1 plum-chaff-2 cherry-chaff-1 cherry-chaff-2"
    " pampas-chaff-1 pampas-chaff-2 double-joker-1 double-joker-2"
)


def go_stop_turn(hand, table, stock, captured=VICTIMS, **position):
    return turn(game("go-stop"), hand, table, stock, captured=captured, **position)


def crane_played(table, stock, **position):
    return after(go_stop_turn("crane", table, stock, **position), "play crane")


class TestTheDeal:
    def test_the_dealer_captures_field_jokers_until_none_shows(self):
        match = deal(game("go-stop"), field="triple-joker", stock="double-joker-1 deer", dealer=2)
        assert pile(match, 2) == {"triple-joker", "double-joker-1"}
        assert (len(field(match)), "deer" in field(match)) == (6, True)

    @pytest.mark.parametrize(
        "layout",
        [
            {"field": PINES},
            {"field": f"{THREE_PINES} triple-joker", "stock": "pine-chaff-2"},
            {"field": PINES, "hand": PLUMS},
            {"hands": [PINES, PLUMS]},
        ],
        ids=["field four", "four by refill", "field four before chongtong", "two chongtong"],
    )
    def test_misdeals(self, layout):
        match = deal(game("go-stop"), dealer=2, **layout)
        assert (match.results[0].void, changes(match)) == (True, (0, 0, 0))
        assert (next_dealer(match), match.view(0).counter("stake")) == (2, 1)

    @pytest.mark.parametrize(("name", "expected"), [("go-stop", (-3, 6, -3)), ("matgo", (-7, 7))])
    def test_chongtong_wins_the_minimum_from_each_and_the_deal(self, name, expected):
        match = deal(game(name), hands=["", PINES])
        assert (changes(match), next_dealer(match)) == (expected, 1)

    def test_a_four_completed_by_a_jokers_replacement_is_not_chongtong(self):
        hand = f"{THREE_PINES} triple-joker"
        match = deal(game("go-stop"), hand=hand, field="moon", stock="pine-chaff-2")
        after(match, "play triple-joker")
        assert (len(match.results), cards(PINES) <= names(match.view(0).hand)) == (0, True)


class TestTheTurn:
    def test_jjok(self):
        match = crane_played("moon", "pine-ribbon")
        assert pile(match, 0) == {"crane", "pine-ribbon"} | ONE_THEFT

    def test_ttadak(self):
        match = crane_played("moon pine-chaff-1 pine-chaff-2", "pine-ribbon")
        assert (pile(match, 0), totals(match)) == (cards(PINES) | ONE_THEFT, (0, 0, 0))

    def test_sweep(self):
        match = crane_played("pine-ribbon deer", "maple-ribbon")
        assert pile(match, 0) == cards("crane pine-ribbon deer maple-ribbon") | ONE_THEFT

    def test_a_jjok_that_sweeps_steals_twice(self):
        assert pile(crane_played("", "pine-ribbon"), 0) == {"crane", "pine-ribbon"} | TWO_THEFTS

    def test_a_dealt_stack_steals(self):
        match = crane_played("pine-ribbon pine-chaff-1 pine-chaff-2", "deer")
        assert pile(match, 0) == cards(PINES) | ONE_THEFT

    def test_a_ppeok_keeps_its_jokers_for_whoever_brings_the_fourth(self):
        stock = "triple-joker pine-chaff-1 deer"
        match = go_stop_turn(["crane", "pine-chaff-2"], "pine-ribbon", stock)
        after(match, "play crane")
        assert (pile(match, 0), field(match)) == (set(), cards(f"{THREE_PINES} triple-joker"))
        after(match, "play pine-chaff-2")
        assert pile(match, 1) == cards(f"{VICTIMS[1]} {PINES} triple-joker plum-chaff-2")

    @pytest.mark.parametrize(
        ("name", "victim", "stolen"),
        [
            ("matgo", "plum-chaff-1 lightning triple-joker", "plum-chaff-1 lightning"),
            ("matgo", "lightning triple-joker", "lightning"),
            ("go-stop", "plum-chaff-1 plum-chaff-2", "plum-chaff-1"),
        ],
    )
    def test_ones_own_ppeok_steals_a_second_card_in_matgo_if_the_first_was_worth_one(
        self, name, victim, stolen
    ):
        others = ["moon", "boar"][: game(name).players - 1]
        hands, stock = ["crane pine-chaff-2", *others], "pine-chaff-1 deer bridge cuckoo"
        match = turn(game(name), hands, "pine-ribbon", stock, captured=["", victim])
        after(match, "play crane", *(f"play {card}" for card in others), "play pine-chaff-2")
        assert pile(match, 0) == cards(f"{PINES} {stolen}")

    @pytest.mark.parametrize(
        ("victim", "stolen"),
        [
            ("lightning paulownia-chaff-1", "paulownia-chaff-1"),
            ("maple-chaff-1 plum-chaff-2", "plum-chaff-2"),
            ("double-joker-1 yellow-paulownia", "yellow-paulownia"),
            ("triple-joker double-joker-2", "double-joker-2"),
            ("triple-joker", "triple-joker"),
            ("sake-cup warbler", ""),
        ],
    )
    def test_the_lowest_chaff_is_stolen_by_month_and_jokers_last(self, victim, stolen):
        match = crane_played("moon", "pine-ribbon", captured=["", victim])
        assert pile(match, 0) == cards(f"crane pine-ribbon {stolen}")

    def test_a_choice_of_capture_waits_for_the_flip(self):
        match = crane_played("pine-ribbon pine-chaff-1", "deer")
        assert offered(match) == {"take pine-ribbon", "take pine-chaff-1"}
        assert "deer" not in match.view(0).unseen

    def test_a_bomb_takes_four_steals_and_gives_two_passes(self):
        match = after(go_stop_turn(THREE_PINES, "pine-chaff-2", "deer"), f"do bomb {THREE_PINES}")
        assert (pile(match, 0), field(match)) == (cards(PINES) | ONE_THEFT, {"deer"})
        assert (len(match.view(0).hand), match.view(0).passes) == (1, 2)

    @pytest.mark.parametrize(
        ("table", "move", "score"),
        [
            ("geese", "play crane", 3),
            ("geese", "do shake crane", 6),
            ("geese pine-chaff-2 boar", "do bomb crane pine-ribbon pine-chaff-1", 6),
        ],
    )
    def test_a_shake_or_a_bomb_doubles_the_win(self, table, move, score):
        piles = ["peony-ribbon chrysanthemum-ribbon maple-ribbon", "moon", "phoenix"]
        match = after(go_stop_turn(THREE_PINES, table, "deer", piles), move, "stop")
        assert changes(match) == (2 * score, -score, -score)

    @pytest.mark.parametrize(
        ("hand", "table"), [(THREE_PINES, "pine-chaff-2"), ("crane pine-ribbon", "moon")]
    )
    def test_a_shake_needs_three_in_hand_and_none_on_the_field(self, hand, table):
        assert "do shake crane" not in offered(go_stop_turn(hand, table, "deer"))

    def test_a_hand_joker_is_captured_and_replaced_and_the_turn_goes_on(self):
        match = after(go_stop_turn("triple-joker", "moon", "deer"), "play triple-joker")
        assert (pile(match, 0), match.seat) == ({"triple-joker"}, 0)
        assert ("play deer" in offered(match), len(match.view(0).hand)) == (True, 4)

    def test_a_joker_must_be_laid_down_when_nothing_else_can_be_played(self):
        match = go_stop_turn("triple-joker", "moon", "deer", cards_left=1)
        assert offered(match) == {"play triple-joker"}

    def test_flipped_jokers_are_captured_and_the_flip_goes_on(self):
        match = crane_played("moon", "triple-joker double-joker-1 deer")
        assert pile(match, 0) == {"triple-joker", "double-joker-1"}
        assert field(match) == {"moon", "crane", "deer"}

    @pytest.mark.parametrize(
        ("table", "taken"),
        [
            ("", "crane pine-ribbon"),
            ("pine-chaff-1 pine-chaff-2", PINES),
            ("pine-chaff-1", "crane pine-chaff-1"),
        ],
        ids=["jjok and sweep", "ttadak and sweep", "no ppeok"],
    )
    def test_a_last_turn_steals_nothing_and_makes_no_ppeok(self, table, taken):
        assert pile(crane_played(table, "pine-ribbon", cards_left=1), 0) == cards(taken)

    def test_a_stack_still_steals_on_a_last_turn(self):
        match = crane_played("pine-ribbon pine-chaff-1 pine-chaff-2", "deer", cards_left=1)
        assert pile(match, 0) == cards(PINES) | ONE_THEFT


class TestBonuses:
    @pytest.mark.parametrize(
        ("name", "length", "expected"),
        [
            ("go-stop", 1, (6, -3, -3)),
            ("go-stop", 2, (18, -9, -9)),
            ("matgo", 1, (7, -7)),
            ("matgo", 2, (21, -21)),
        ],
    )
    def test_a_run_of_ppeok_from_the_first_turn_is_paid_at_once(self, name, length, expected):
        assert totals(ppeok_run(game(name), length)) == expected

    @pytest.mark.parametrize(("name", "each"), [("go-stop", 3), ("matgo", 7)])
    def test_the_third_ppeok_of_a_run_is_paid_and_wins(self, name, each):
        match = ppeok_run(game(name), 3)
        assert (match.results[0].winner, changes(match)[1]) == (0, -(1 + 2 + 3 + 1) * each)

    def test_a_later_third_ppeok_is_a_fixed_win_that_only_the_stake_multiplies(self):
        counters = {"ppeok": 2, "shakes": 1, "stake": 4}
        match = crane_played("pine-chaff-1", "pine-ribbon", counters=counters)
        assert changes(match) == (24, -12, -12)

    @pytest.mark.parametrize(("name", "expected"), [("go-stop", (6, -3, -3)), ("matgo", (7, -7))])
    def test_each_opponent_pays_a_third_ppeok_even_if_one_said_go(self, name, expected):
        position = {"counters": {"ppeok": 2}, "calls": [0, 1]}
        match = turn(game(name), "crane", "pine-chaff-1", "pine-ribbon", **position)
        assert changes(after(match, "play crane")) == expected

    def test_a_later_ppeok_pays_nothing(self):
        assert totals(crane_played("pine-chaff-1", "pine-ribbon")) == (0, 0, 0)

    def test_a_first_turn_ttadak_is_paid_and_the_stake_does_not_multiply_it(self):
        table = "pine-chaff-1 pine-chaff-2 moon"
        match = crane_played(table, "pine-ribbon", cards_left=7, counters={"stake": 4})
        assert totals(match) == (6, -3, -3)


class TestTheCup:
    EIGHT_CHAFF = "triple-joker double-joker-1 double-joker-2 plum-chaff-1"

    def holding_the_cup(self, chaff, hands="crane", stock="deer"):
        piles = [f"sake-cup {chaff}", "moon", "phoenix"]
        return after(go_stop_turn(hands, "bridge", stock, piles), "play crane")

    def test_it_is_not_offered_until_converting_would_qualify(self):
        assert self.holding_the_cup(f"{self.EIGHT_CHAFF} plum-chaff-2").seat == 1

    def test_converting_makes_it_two_chaff(self):
        match = self.holding_the_cup(f"{self.EIGHT_CHAFF} lightning")
        assert offered(match) == CUP
        assert changes(after(match, "choose chaff", "stop")) == (6, -3, -3)

    def test_declining_is_not_final(self):
        hands, stock = ["crane warbler", "boar", "cuckoo"], "deer curtain geese butterflies"
        match = self.holding_the_cup(f"{self.EIGHT_CHAFF} lightning", hands, stock)
        after(match, "choose animal", "play boar", "play cuckoo", "play warbler")
        assert (match.seat, offered(match)) == (0, CUP)

    def test_once_converted_it_can_be_stolen_and_stays_chaff(self):
        piles = [
            "sake-cup peony-ribbon chrysanthemum-ribbon maple-ribbon",
            f"{self.EIGHT_CHAFF} lightning",
        ]
        match = go_stop_turn(["crane", "moon"], "bridge", "deer geese", piles)
        after(match, "play crane", "choose chaff", "koikoi", "play moon")
        assert ("sake-cup" in pile(match, 1), offered(match)) == (True, CALL)
        assert match.view(1).scoresheet.yaku == {"chaff": 3}


class TestGoOrStop:
    @pytest.mark.parametrize(("table", "seat"), [("bridge", 1), ("pampas-chaff-1", 0)])
    def test_after_a_go_it_takes_more_points_to_be_asked_again(self, table, seat):
        piles = ["phoenix curtain", "", ""]
        hands, stock = ["crane moon", "boar", "cuckoo"], "deer warbler swallow butterflies"
        match = go_stop_turn(hands, f"pine-ribbon {table}", stock, piles)
        after(match, "play crane", "koikoi", "play boar", "play cuckoo", "play moon")
        assert (match.seat, offered(match) == CALL) == (seat, seat == 0)

    @pytest.mark.parametrize(("gos", "score"), [(0, 3), (1, 4), (2, 5), (3, 12), (4, 28), (5, 64)])
    def test_each_go_adds_one_and_from_the_third_doubles(self, gos, score):
        match = ending_with(game("go-stop"), [RIBBONS_ONLY, {"deer"}, {"boar"}], calls=[gos])
        assert changes(match) == (2 * score, -score, -score)

    @pytest.mark.parametrize(("before", "then"), [(1, 2), (2, 4), (4, 8), (8, 8)])
    def test_a_nagari_counts_keeps_the_dealer_and_doubles_the_stake_up_to_8(self, before, then):
        piles = [months(4, 5), {"deer"}, {"boar"}]
        match = ending_with(game("go-stop"), piles, counters={"stake": before})
        assert (changes(match), match.round, next_dealer(match)) == ((0, 0, 0), 2, 1)
        assert match.view(0).counter("stake") == then

    def test_a_win_is_multiplied_by_the_stake_and_resets_it(self):
        piles = [RIBBONS_ONLY, {"deer"}, {"boar"}]
        match = ending_with(game("go-stop"), piles, counters={"stake": 8})
        assert (changes(match), match.view(0).counter("stake")) == ((48, -24, -24), 1)


class TestBaks:
    @pytest.mark.parametrize(
        ("winner", "loser", "owed"),
        [
            (THREE_BRIGHTS, "deer", 6),
            (THREE_BRIGHTS, "rain-man", 3),
            (THREE_BRIGHTS, "", 0),
            (RIBBONS_ONLY, "iris-chaff-1", 3),
            (TWELVE_CHAFF, "deer", 3),
            (TWELVE_CHAFF, "iris-chaff-1", 6),
            (TWELVE_CHAFF, "triple-joker lightning", 6),
            (TWELVE_CHAFF, "triple-joker lightning iris-chaff-1", 3),
            (TWELVE_CHAFF, "triple-joker iris-chaff-1 sake-cup", 3),
            (TWELVE_CHAFF, "triple-joker sake-cup", 6),
            (TWELVE_CHAFF, "sake-cup", 3),
            (TWELVE_CHAFF | THREE_BRIGHTS, "iris-chaff-1", 24),
        ],
        ids=[
            "gwang-bak",
            "one bright is safe",
            "an empty pile owes nothing",
            "no bak without the winner's brights or chaff",
            "no chaff is safe",
            "pi-bak at one",
            "pi-bak at five",
            "six chaff are safe",
            "the cup converts to escape",
            "the cup falls short",
            "the cup stays an animal to keep zero",
            "both baks",
        ],
    )
    def test_what_a_loser_owes(self, winner, loser, owed):
        match = ending_with(game("go-stop"), [winner, cards(loser), {"phoenix"}])
        assert changes(match)[1] == -owed

    @pytest.mark.parametrize(("eighth", "owed"), [("", 16), ("iris-chaff-1", 8)])
    def test_pi_bak_reaches_seven_in_matgo(self, eighth, owed):
        winner = months(1, 2, 3, 8) | {"triple-joker"}
        loser = cards(f"phoenix lightning yellow-paulownia double-joker-1 maple-chaff-1 {eighth}")
        assert changes(ending_with(game("matgo"), [winner, loser])) == (owed, -owed)

    @pytest.mark.parametrize(("seventh", "score"), [("", 7), ("swallow", 16)])
    def test_seven_animals_double(self, seventh, score):
        winner = months(2, 4) | cards(f"geese boar deer bridge {seventh}")
        match = ending_with(game("go-stop"), [winner, {"crane"}, {"moon"}])
        assert changes(match) == (2 * score, -score, -score)

    def test_a_loser_who_pays_for_both_pays_the_others_share_with_its_cup_converted(self):
        # The rules leave this open: the cup's owner pays nothing either way.
        piles = [TWELVE_CHAFF, {"phoenix"}, cards("triple-joker iris-chaff-1 sake-cup")]
        assert changes(ending_with(game("go-stop"), piles, calls=[0, 1])) == (6, -6, 0)

    def test_of_two_losers_who_said_go_the_latest_pays_for_both(self):
        piles = [
            "crane curtain",
            "peony-ribbon chrysanthemum-ribbon maple-ribbon",
            "wisteria-ribbon iris-ribbon clover-ribbon phoenix",
        ]
        hands, stock = ["moon", "deer", "boar"], "warbler swallow cuckoo"
        match = go_stop_turn(hands, "geese", stock, piles, seat=1)
        after(match, "play deer", "koikoi", "play boar", "koikoi", "play moon", "stop")
        assert changes(match) == (9, 0, -9)
