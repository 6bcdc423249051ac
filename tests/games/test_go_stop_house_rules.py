"""Each of Go-Stop's house rules in a deal laid out for it, and its words on the rule sheet."""

import io
import random
from functools import cache

import pytest

import koikoi
from koikoi.kernel.state import State
from koikoi.rules.cards import mask_of
from koikoi.rules.variant import rulebook
from koikoi.testing import deal, finish
from support import run
from support.naive_games.layouts import (
    PINES,
    THREE_PINES,
    cards,
    changes,
    field,
    next_dealer,
    pile,
    ppeok_run,
    totals,
    turn,
)
from support.positions import POETRY, after, offered

SINGLES = "plum-chaff-1 plum-chaff-2 cherry-chaff-1 cherry-chaff-2 iris-chaff-1"
BLUE = "peony-ribbon chrysanthemum-ribbon maple-ribbon"
GRASS = "wisteria-ribbon iris-ribbon clover-ribbon"
EIGHT_POINTS = f"warbler cuckoo geese {BLUE}"
# The field and the stock that make each event, when the crane is played
EVENTS = {
    "jjok": ("moon", "pine-ribbon"),
    "ttadak": ("moon pine-chaff-1 pine-chaff-2", "pine-ribbon"),
    "sweep": ("pine-ribbon deer", "maple-ribbon"),
    "stack": ("pine-ribbon pine-chaff-1 pine-chaff-2", "deer"),
    "joker": ("moon", "triple-joker deer"),
}
OWN_PPEOK, THEIR_PPEOK = [{"ppeok-months": PINES}, {}], [{}, {"ppeok-months": PINES}]


def text_of(options, game, keys):
    return f"extends: {game}\nplugins:\n  go-stop: {{{options}}}\n{keys}\n"


@cache
def house(options="", game="matgo", keys=""):
    return koikoi.load_variant(io.StringIO(text_of(options, game, keys)))


def laid_out(variant, hand, table, stock, victim=SINGLES, **position):
    return turn(variant, hand, table, stock, **{"captured": ["", victim]} | position)


def stolen(match, victim=SINGLES):
    return cards(victim) - pile(match, 1)


def stolen_by(event, variant, victim=SINGLES, **position):
    match = laid_out(variant, "crane", *EVENTS[event], victim, **position)
    return stolen(after(match, "play crane"), victim)


def last_turn_of(variant, seat, hand, table, stock, **position):
    """Seat 0's last turn. It is the round's very last if seat 1 dealt."""
    layout = {"cards_left": 1, "dealer": seat, "seat": 0} | position
    match = laid_out(variant, hand, table, stock, **layout)
    return after(match, f"play {hand}") if hand else match


def piles_after(match):
    """The piles, whether or not the turn ended the round."""
    if match.results:
        return [set(map(str, held)) for held in match.results[0].captured]
    return [pile(match, seat) for seat in range(match.variant.players)]


class TestALastTurn:
    WHEN = pytest.mark.parametrize(
        ("when", "in_own_last", "in_very_last"),
        [("on", True, True), ("off", False, False), ("off-in-the-very-last", True, False)],
    )

    @WHEN
    @pytest.mark.parametrize("event", ["jjok", "ttadak", "sweep", "stack"])
    def test_an_event_steals_or_not(self, event, when, in_own_last, in_very_last):
        variant = house(f"last_turn: {{{event}: {when}}}")
        ends = [last_turn_of(variant, dealer, "crane", *EVENTS[event]) for dealer in (0, 1)]
        assert [5 - len(piles_after(end)[1]) for end in ends] == [in_own_last, in_very_last]

    @WHEN
    def test_a_ppeok_happens_or_not(self, when, in_own_last, in_very_last):
        variant = house(f"last_turn: {{ppeok: {when}}}")
        ends = [last_turn_of(variant, n, "crane", "pine-chaff-1", "pine-ribbon") for n in (0, 1)]
        taken = [
            set() if is_ppeok else {"crane", "pine-chaff-1"}
            for is_ppeok in (in_own_last, in_very_last)
        ]
        assert [piles_after(end)[0] for end in ends] == taken

    @pytest.mark.parametrize(
        ("event", "table"), [("sweep", "pine-ribbon"), ("stack", f"moon {EVENTS['stack'][0]}")]
    )
    def test_a_pass_escapes_a_rule_for_turns_that_play_a_card(self, event, table):
        variant = house(f"last_turn: {{{event}: off-with-a-card}}")
        passed = last_turn_of(variant, 0, "", table, "crane", cards_left=0, passes=[1, 0])
        played = last_turn_of(variant, 0, "crane", *EVENTS[event])
        assert (stolen(passed), stolen(played)) == ({"plum-chaff-1"}, set())

    @pytest.mark.parametrize(("own", "count"), [("same", 0), ("on", 2)])
    def test_ones_own_ppeok_may_be_excepted(self, own, count):
        variant = house(f"last_turn: {{stack: off-with-a-card, own_ppeok: {own}}}")
        thefts = [
            stolen_by("stack", variant, cards_left=1, counters=c) for c in (OWN_PPEOK, THEIR_PPEOK)
        ]
        assert list(map(len, thefts)) == [count, 0]


class TestCardsStolen:
    @pytest.mark.parametrize("count", [0, 3])
    @pytest.mark.parametrize("event", EVENTS)
    def test_each_event_has_its_number(self, event, count):
        assert stolen_by(event, house(f"steals: {{{event}: {count}}}")) == set(
            SINGLES.split()[:count]
        )

    def test_a_bomb_has_its_number(self):
        match = laid_out(house("steals: {bomb: 2}"), THREE_PINES, "pine-chaff-2", "deer")
        assert len(stolen(after(match, f"do bomb {THREE_PINES}"))) == 2

    @pytest.mark.parametrize(
        ("steals", "counts"),
        [("dealt_stack: 0", [0, 1, 2]), ("stack: 2", [2, 2, 2]), ("own_ppeok: 3", [1, 1, 3])],
    )
    def test_a_dealt_stack_anothers_ppeok_and_ones_own(self, steals, counts):
        variant = house(f"steals: {{{steals}}}")
        thefts = [stolen_by("stack", variant, counters=c) for c in ([], THEIR_PPEOK, OWN_PPEOK)]
        assert list(map(len, thefts)) == counts

    def test_two_cards_are_two_even_if_the_first_is_a_double(self):
        doubles = "lightning yellow-paulownia"
        variants = house(), house("steals: {own_ppeok: 2}")
        assert [len(stolen_by("stack", v, doubles, counters=OWN_PPEOK)) for v in variants] == [1, 2]

    @pytest.mark.parametrize(
        ("due", "victim", "taken"),
        [
            (2, "plum-chaff-1 plum-chaff-2 lightning", "lightning"),
            (3, "plum-chaff-1 plum-chaff-2 lightning", "lightning plum-chaff-1"),
            (1, "lightning triple-joker", "lightning"),
            (2, "plum-chaff-1 triple-joker", "plum-chaff-1 triple-joker"),
        ],
    )
    def test_by_value_the_largest_that_fits_goes_or_else_the_smallest(self, due, victim, taken):
        variant = house(f"steals: {{jjok: {due}, counted_in: chaff}}")
        assert stolen_by("jjok", variant, victim) == cards(taken)

    def test_by_value_a_turns_thefts_are_added_up(self):
        victim = "plum-chaff-1 plum-chaff-2 lightning"
        match = laid_out(house("steals: {counted_in: chaff}"), "crane", "", "pine-ribbon", victim)
        assert stolen(after(match, "play crane"), victim) == {"lightning"}  # a jjok and a sweep

    def test_by_value_a_victim_picks_until_it_is_made_up(self):
        victim = "plum-chaff-1 plum-chaff-2 lightning"
        variant = house("steals: {jjok: 3, counted_in: chaff}, victim_picks: on")
        match = after(laid_out(variant, "crane", *EVENTS["jjok"], victim), "play crane")
        after(match, "do give-towards-3 plum-chaff-2", "do give-first lightning")
        assert (pile(match, 1), "play" in str(match.legal_moves[0])) == ({"plum-chaff-1"}, True)

    @pytest.mark.parametrize(
        ("played", "turned", "count"), [("pine-chaff-2", "boar", 2), ("boar", "pine-chaff-2", 1)]
    )
    def test_a_bomb_on_the_card_just_discarded(self, played, turned, count):
        variant, hands = house("steals: {bomb_on_discard: 2}"), [THREE_PINES, played]
        match = laid_out(variant, hands, "moon", f"{turned} deer", seat=1)
        assert len(stolen(after(match, f"play {played}", f"do bomb {THREE_PINES}"))) == count

    def test_a_discard_is_forgotten_after_one_turn(self):
        hands = [f"{THREE_PINES} cuckoo", "pine-chaff-2 swallow"]
        stock = "boar deer butterflies sake-cup"
        match = laid_out(
            house("steals: {bomb_on_discard: 2}"), hands, "moon", stock, seat=1, cards_left=5
        )
        after(match, "play pine-chaff-2", "play cuckoo", "play swallow", f"do bomb {THREE_PINES}")
        assert len(stolen(match)) == 1


class TestJokers:
    def test_a_turned_joker_that_is_never_buried_steals_in_a_ppeok(self):
        variant = house("jokers: {buried: off}, steals: {joker: 1}")
        match = laid_out(variant, "crane", "pine-chaff-1", "triple-joker pine-ribbon")
        after(match, "play crane")
        assert (pile(match, 0), field(match)) == (
            {"triple-joker", "plum-chaff-1"},
            cards(THREE_PINES),
        )

    @pytest.mark.parametrize(("buried", "count"), [("turned", 3), ("off", 2)])
    def test_a_joker_that_is_never_buried_steals_before_the_other_events(self, buried, count):
        victim = "plum-chaff-1 lightning yellow-paulownia"
        variant = house(f"jokers: {{buried: {buried}}}, steals: {{joker: 1}}")
        table = EVENTS["stack"][0]
        match = laid_out(variant, "crane", table, "triple-joker deer", victim, counters=OWN_PPEOK)
        assert len(stolen(after(match, "play crane"), victim)) == count

    @pytest.mark.parametrize(("buried", "count"), [("same", 2), ("0", 1)])
    def test_a_buried_joker_may_steal_nothing(self, buried, count):
        variant = house(f"steals: {{joker: 1, buried_joker: {buried}}}")
        hands, stock = ["pine-chaff-2", "crane"], "triple-joker pine-ribbon deer"
        match = laid_out(variant, hands, "pine-chaff-1", stock, seat=1)
        assert len(stolen(after(match, "play crane", "play pine-chaff-2"))) == count

    def test_a_joker_from_the_hand_is_buried_too_but_not_one_that_it_stole(self):
        variant = house("jokers: {buried: turned-and-laid}, steals: {laid_joker: 1}")
        hands, stock = ["crane triple-joker", "pine-chaff-2"], "boar pine-ribbon deer"
        match = laid_out(variant, hands, "pine-chaff-1", stock, "double-joker-1")
        after(match, "play triple-joker", "play crane")
        assert (pile(match, 0), field(match)) == (
            {"double-joker-1"},
            cards(f"{THREE_PINES} triple-joker"),
        )
        assert "triple-joker" in pile(after(match, "play pine-chaff-2"), 1)

    @pytest.mark.parametrize(("laid", "at_once"), [("same", 0), ("1", 1)])
    def test_a_joker_from_the_hand_steals_once_as_it_is_laid_or_after_the_turn(self, laid, at_once):
        variant = house(f"steals: {{joker: 1, laid_joker: {laid}}}")
        match = laid_out(variant, "crane triple-joker", "moon", "boar deer")
        assert len(stolen(after(match, "play triple-joker"))) == at_once
        assert len(stolen(after(match, "play crane"))) == 1

    @pytest.mark.parametrize(
        ("when", "wins"), [("off", [0, 0]), ("first-turn", [14, 0]), ("on", [14, 14])]
    )
    def test_a_four_completed_by_its_draw(self, when, wins):
        variant, hand = house(f"jokers: {{chongtong: {when}}}"), f"{THREE_PINES} triple-joker"
        layouts = [{"cards_left": left, "counters": {"stake": 2}} for left in (10, 9)]
        matches = [turn(variant, hand, "moon", "pine-chaff-2", **layout) for layout in layouts]
        assert [after(match, "play triple-joker").totals[0] for match in matches] == wins

    def test_such_a_four_is_optional_if_any_chongtong_is(self):
        options = "jokers: {chongtong: on}, chongtong_is_optional: on, pays: {chongtong: 10}"
        variant = house(options, keys="deal_checks: {chongtong: off}")
        match = turn(variant, f"{THREE_PINES} triple-joker", "moon", "pine-chaff-2")
        assert offered(after(match, "play triple-joker")) == {f"do win {PINES}", "do play-on"}
        assert changes(after(match, f"do win {PINES}")) == (10, -10)


class TestGoBak:
    """Seat 0 stops on the 3 points of Poetry, with 1 for any Go of its own."""

    @pytest.mark.parametrize(
        ("rule", "callers", "expected"),
        [
            ("first", [1, 2], (6, -6, 0)),
            ("first", [2, 1, 2], (6, 0, -6)),
            ("last-unimproved", [1, 2], (6, 0, -6)),
            ("last-unimproved", [1, 0], (8, -4, -4)),
            ("latest", [1, 0], (8, -8, 0)),
        ],
    )
    def test_who_pays_for_both(self, rule, callers, expected):
        piles = [POETRY, BLUE, GRASS]
        variant = house(game="go-stop", keys=f"liable_caller: {rule}")
        assert finish(variant, "stop", captured=piles, callers=callers).payments == expected

    def test_a_caller_who_has_more_points_now_is_not_liable(self):
        # Seat 1 has 3 points at its Go, and then 4. The rules let it neither stop nor say Go again.
        keys = "liable_caller: last-unimproved\nstop_minimum: 3 + 2 * calls"
        piles = [POETRY, f"{BLUE} willow-ribbon", "boar"]
        hands, stock = ["crane", "iris-ribbon", "moon"], "deer swallow cuckoo"
        layout = {"captured": piles, "callers": [1], "seat": 1}
        moves = "play iris-ribbon", "play moon", "play crane", "stop"
        variant = house(game="go-stop", keys=keys)
        ends = [
            after(turn(variant, hands, table, stock, **layout), *moves)
            for table in ("phoenix", "bridge")
        ]
        assert list(map(changes, ends)) == [(6, -6, 0), (6, -3, -3)]


class TestFiveEmptyTurns:
    RULE = "pays: {empty_turns: base}"

    def fifth(self, table, stock, variant=None, hand="crane", **counters):
        counters = {"empty-turns": 4, "stake": 2, "shakes": 1} | counters
        return after(
            turn(variant or house(self.RULE), hand, table, stock, counters=counters), f"play {hand}"
        )

    @pytest.mark.parametrize(
        ("table", "stock"), [("moon", "deer"), ("pine-chaff-1", "pine-ribbon")]
    )
    def test_the_fifth_is_a_fixed_win_that_only_the_stake_multiplies(self, table, stock):
        assert changes(self.fifth(table, stock)) == (14, -14)

    def test_a_pass_counts(self):
        match = turn(
            house(self.RULE), "crane", "moon", "deer", counters={"empty-turns": 4}, passes=[1, 0]
        )
        assert changes(after(match, "pass")) == (7, -7)

    @pytest.mark.parametrize(
        ("table", "stock"), [("pine-ribbon", "deer"), ("moon", "triple-joker deer")]
    )
    def test_any_capture_ends_the_run_even_a_jokers(self, table, stock):
        match = self.fifth(table, stock)
        assert (len(match.results), match.view(0).counter("empty-turns")) == (0, 0)

    def test_a_third_ppeok_comes_first(self):
        variant = house("pays: {empty_turns: 5, third_ppeok: 10}")
        assert changes(self.fifth("pine-chaff-1", "pine-ribbon", variant, ppeok=2)) == (20, -20)

    def test_a_handicap_applies_to_it(self):
        variant = house(self.RULE, keys="handicaps: {first-seat: {add: 1, times: 2}}")
        assert changes(self.fifth("moon", "deer", variant)) == (30, -30)


class TestBombs:
    @pytest.mark.parametrize(
        ("bombs", "hand", "table", "passes", "score"),
        [
            ("two_cards: plain", "crane pine-ribbon", "pine-chaff-1 pine-chaff-2", 1, 8),
            ("two_cards: doubles", "crane pine-ribbon", "pine-chaff-1 pine-chaff-2", 1, 16),
            ("four_cards: doubles", PINES, "moon", 3, 16),
            ("four_cards: doubles-twice", PINES, "moon", 3, 32),
        ],
    )
    def test_it_steals_once_gives_passes_and_doubles(self, bombs, hand, table, passes, score):
        variant, piles = house(f"bombs: {{{bombs}}}"), [EIGHT_POINTS, SINGLES]
        match = after(turn(variant, hand, table, "boar", captured=piles), f"do bomb {hand}")
        assert (stolen(match), match.view(0).passes, "boar" in field(match)) == (
            {"plum-chaff-1"},
            passes,
            True,
        )
        assert changes(after(match, "stop")) == (score, -score)

    @pytest.mark.parametrize(("hand", "table"), [(THREE_PINES, "pine-chaff-2"), (PINES, "moon")])
    def test_a_compulsory_bomb_leaves_the_other_months_free(self, hand, table):
        variant = house("bombs: {compulsory: on, four_cards: doubles}")
        match = turn(variant, f"{hand} deer", table, "boar", cards_left=len(cards(hand)) + 1)
        assert offered(match) == {f"do bomb {hand}", "play deer"}

    def test_a_compulsory_bomb_may_be_the_only_move(self):
        match = turn(
            house("bombs: {compulsory: on}"), THREE_PINES, "pine-chaff-2", "boar", cards_left=3
        )
        assert offered(match) == {f"do bomb {THREE_PINES}"}

    def test_a_compulsory_pass_comes_before_any_card_joker_or_bomb(self):
        layout = f"{THREE_PINES} triple-joker", "pine-chaff-2", "boar"
        variant = house("bombs: {passes_first: on}")
        assert offered(turn(variant, *layout, cards_left=5, passes=[1, 0])) == {"pass"}


class TestPrices:
    @pytest.mark.parametrize(
        ("options", "paid"),
        [
            ("pays: {first_ppeok: 5}", 5 + 10 + 15 + 7),
            ("pays: {first_ppeok: 5}, third_bonus: 4", 5 + 10 + 20 + 7),
            ("pays: {first_ppeok: off, third_ppeok: 10}", 10),
            ("pays: {first_ttadak: off}", 7 + 14 + 21 + 7),
        ],
    )
    def test_a_run_of_three_ppeok(self, options, paid):
        assert changes(ppeok_run(house(options), 3)) == (paid, -paid)

    def test_play_goes_on_if_a_third_ppeok_is_off(self):
        match = ppeok_run(house("pays: {third_ppeok: off}"), 3)
        assert (len(match.results), totals(match)) == (0, (42, -42))

    @pytest.mark.parametrize(
        ("pays", "paid"),
        [("first_ttadak: 3", 3), ("first_ttadak: off", 0), ("first_ppeok: off", 7)],
    )
    def test_a_first_ttadak(self, pays, paid):
        match = laid_out(house(f"pays: {{{pays}}}"), "crane", *EVENTS["ttadak"], cards_left=10)
        assert totals(after(match, "play crane")) == (paid, -paid)

    def test_play_goes_on_if_a_chongtong_is_off(self):
        match = deal(
            house("pays: {chongtong: off}", keys="deal_checks: {chongtong: off}"), hand=PINES
        )
        assert (len(match.results), "play crane" in offered(match)) == (0, True)

    @pytest.mark.parametrize(
        ("price", "hint"), [("10", '10 * counter("stake")'), ("off", "set chongtong: off")]
    )
    def test_a_price_that_the_deal_check_overrules_is_warned_of(self, price, hint):
        [warning] = house(f"pays: {{chongtong: {price}}}").warnings
        assert (warning.line, hint in warning.hint) == (3, True)


class TestPushing:
    def stopped(self, keys="", game="matgo", **position):
        piles = [EIGHT_POINTS, "boar", "deer"][: house(game=game).players]
        return deal(house("pushes: 2", game, keys), captured=piles, ending="stop", **position)

    def carried(self, match):
        return [match.view(0).counter(name) for name in ("pushes", "stake")]

    def test_the_winner_gives_up_the_settlement_keeps_the_deal_and_resets_the_stake(self):
        match = self.stopped(dealer=1, seat=0, counters={"stake": 4})
        assert offered(match) == {"do collect", "do push"}
        after(match, "do push")
        assert (changes(match), next_dealer(match), self.carried(match)) == ((0, 0), 0, [1, 1])

    def test_the_factor_multiplies_with_the_stake_and_ends_at_a_paid_win(self):
        match = after(self.stopped(counters={"pushes": 1, "stake": 4}), "do collect")
        assert (changes(match), self.carried(match)) == ((64, -64), [0, 1])

    def test_a_third_is_not_offered(self):
        assert changes(self.stopped(counters={"pushes": 2})) == (32, -32)

    def test_the_last_round_has_no_next_to_double(self):
        assert changes(self.stopped(round=12)) == (8, -8)

    def test_the_factor_survives_a_nagari(self):
        match = deal(house("pushes: 2"), counters={"pushes": 2}, ending="exhausted")
        assert self.carried(match) == [2, 2]

    def test_a_pushed_win_pays_no_handicap_or_go_bak(self):
        keys = "handicaps: {first-seat: {add: 5, times: 2}}"
        matches = [self.stopped(keys, "go-stop", callers=[1]) for _ in range(2)]
        assert changes(after(matches[0], "do collect")) == (52, -52, 0)
        assert changes(after(matches[1], "do push")) == (0, 0, 0)

    @pytest.mark.parametrize(("answer", "paid"), [("do collect", 42 + 7), ("do push", 42)])
    def test_a_third_ppeok_may_be_pushed_and_its_bonuses_are_kept(self, answer, paid):
        assert changes(after(ppeok_run(house("pushes: 2"), 3), answer)) == (paid, -paid)

    def test_the_factor_multiplies_a_fixed_win_and_no_bonus(self):
        counters = {"pushes": 2, "stake": 2}
        layout = "crane", "pine-chaff-1", "pine-ribbon"
        third = turn(house("pushes: 2"), *layout, counters=counters | {"ppeok": 2})
        first = turn(house("pushes: 2"), *layout, counters=counters, cards_left=10)
        dealt = deal(house("pushes: 2"), dealt_hands=[PINES], counters=counters)
        assert [after(match, "play crane").totals[0] for match in (third, first)] == [56, 7]
        assert changes(dealt) == (56, -56)

    @pytest.mark.parametrize("bot", ["greedy", "search"])
    def test_a_bot_takes_its_win(self, bot):
        third = ppeok_run(house("pushes: 2"), 3)
        for match in (self.stopped(), third):
            assert str(koikoi.load_bot(bot)(match.view(), random.Random(1))) == "do collect"


IRIS = "either_or_card: bridge\ncards: {bridge: {chaff: 2}, sake-cup: {chaff: off}}"
CIVILIAN7 = (
    "sale: {price: 1, double_chaff: off, three_of_a_month: off, lone_rain_man: on,"
    " yaku: [five-birds, poetry-ribbons, blue-ribbons, grass-ribbons]}"
)


@pytest.mark.parametrize(
    ("options", "keys", "hand", "people", "points"),
    [
        ("", "", "crane moon double-joker-1", 4, 6),
        ("", "", "phoenix yellow-paulownia paulownia-chaff-1", 5, 8),
        ("", "", "sake-cup lightning boar", 6, 4),
        ("", "", f"{PINES} warbler plum-ribbon plum-chaff-1", 5, 4),
        ("", "", "triple-joker double-joker-1 double-joker-2", 5, 6),
        ("", "", "warbler plum-ribbon plum-chaff-1 cuckoo geese", 5, 0),
        ("", "", "rain-man lightning", 4, 2),
        ("", "", "rain-man lightning", 5, 4),
        ("", "", "rain-man moon", 4, 4),
        ("sale: {lone_rain_man: on}", "", "rain-man", 4, 2),
        ("sale: {price: 3}", "", "crane sake-cup", 4, 6),
        ("", IRIS, "bridge", 4, 2),
        ("", IRIS, "sake-cup", 4, 0),
        (CIVILIAN7, "", "rain-man triple-joker lightning swallow warbler cuckoo geese", 4, 7),
        (CIVILIAN7, "", f"{BLUE} crane curtain moon", 5, 6),
    ],
)
def test_what_a_hand_sells_for(options, keys, hand, people, points):
    book = rulebook(house(options, "go-stop", keys))
    lines = book.price_sale(State(book.config), mask_of(koikoi.CardSet(hand)), people)
    assert sum(price for _, price in lines) == points


def test_a_yaku_to_sell_must_exist():
    with pytest.raises(koikoi.KoikoiError, match="no yaku godori to sell"):
        house("sale: {yaku: [godori]}", "go-stop")


@pytest.mark.parametrize(
    ("plain", "entry"),
    [
        ("jokers_steal: on", "steals: {joker: 1}"),
        ("two_card_bombs: on", "bombs: {two_cards: plain}"),
        ("bonuses: off", "pays: {first_ppeok: off, first_ttadak: off}"),
    ],
)
def test_a_plain_form_has_the_sheet_of_its_entries(write, plain, entry):
    assert sheet(write, plain) == sheet(write, entry) != sheet(write, "")


def sheet(write, options, game="go-stop", keys=""):
    write("ours.yaml", text_of(options, game, keys))
    words = " ".join(run("show", "ours.yaml").stdout.split())
    return words[words.index("The deal") :]


@pytest.mark.parametrize(
    ("options", "said", "unsaid"),
    [
        (
            "last_turn: {ppeok: off-in-the-very-last, jjok: off-in-the-very-last,"
            " ttadak: on, stack: off}",
            [
                "In the round's very last turn there is no ppeok.",
                "In the round's very last turn, these steal nothing: a jjok.",
                "In your last turn, these steal nothing: a stack captured and a sweep.",
            ],
            ["In your last turn there is no ppeok"],
        ),
        (
            "last_turn: {ppeok: on, stack: off-with-a-card, own_ppeok: on}",
            ["If you play a card in your last turn, these steal nothing: a stack other than"],
            ["no ppeok"],
        ),
        (
            "steals: {dealt_stack: 0, bomb_on_discard: 2, own_ppeok: 2, joker: 1, laid_joker: 1,"
            " buried_joker: 0, counted_in: chaff},"
            " jokers: {buried: turned-and-laid, chongtong: first-turn}",
            [
                "Capturing a stack that was dealt 0",
                "on the card just discarded 2",
                "Retaking your own ppeok 2",
                "as you lay it down 1",
                "A joker that lay in a ppeok 0",
                "Take the largest card that fits",
                "also buries the jokers that you laid down",
                "In your first turn, four of a month completed by a joker's draw is a chongtong",
            ],
            ["counts for least"],
        ),
        (
            "jokers: {buried: off, chongtong: on}, pushes: 2,"
            " pays: {first_ppeok: off, first_ttadak: 5, third_ppeok: off, empty_turns: 4}",
            [
                "a ppeok never buries it",
                "In any turn, four of a month",
                "At most 2 rounds running may be pushed",
                "pays you 5 at once for a ttadak",
                "The fifth wins 4 times the stake",
            ],
            ["lies with that", "for a ppeok in your first turn", "Your third ppeok"],
        ),
        (
            "bombs: {two_cards: doubles, four_cards: doubles-twice, compulsory: on,"
            f" passes_first: on}}, {CIVILIAN7}",
            [
                "for one pass. It doubles your win.",
                "for three passes. It doubles your win twice.",
                "may not play its cards singly",
                "must spend it before you play any card",
                "sells for 1 for each bright and joker. These sell for their points",
            ],
            ["three-card bombs", "doubles the sale"],
        ),
    ],
    ids=["very last turn", "turn with a card", "thefts", "prices", "bombs"],
)
def test_the_sheet_has_the_rules_in_force_and_no_others(write, options, said, unsaid):
    words = sheet(write, options)
    assert [part for part in said if part not in words] == []
    assert [part for part in unsaid if part in words] == []


def test_the_sheet_says_what_a_ppeok_is_at_once_and_explains_the_stake_once(write):
    words = sheet(write, "", "matgo")
    assert words.index("ppeok") == words.index("as a stack (a ppeok)") + len("as a stack (a ")
    assert (words.count("doubles with each drawn round"), "sells" in words) == (1, False)
