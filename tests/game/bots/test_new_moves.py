"""Bots among the moves and the questions of plugins."""

import random

import pytest

import koikoi
from koikoi.testing import deal
from support import with_meddler
from support.positions import after, offered

thinkers = pytest.mark.parametrize("bot", ["greedy", "normal", "search:200"])
BOMB = "do bomb crane pine-ribbon pine-chaff-1"
OFFERING = """
    from koikoi.effects import *

    @hookimpl
    def koikoi_counters():
        return [Counter("used")]

    @hookimpl
    def koikoi_moves(table):
        return None if table.counter("used") else NewMove("it", free={free})

    @hookimpl
    def koikoi_make_move(table):
        return [Add("used"), {effect}]
"""
ASKING = """
    from koikoi.effects import *

    @hookimpl
    def koikoi_after_deal(table):
        return Ask("How much will you pay?", ["five", "one", "nine"], seat=1)

    @hookimpl
    def koikoi_make_move(table, move):
        return Pay({"one": 1, "five": 5, "nine": 9}[move.name], by=table.seat, to=0)
"""


def choice(match, bot):
    return str(match.ask(koikoi.load_bot(bot)))


@thinkers
def test_a_bomb_is_used_when_it_pays(bot):
    # One card can complete Three Brights or Poetry, and only the bomb completes both.
    match = deal(
        koikoi.load_variant("bombs"),
        hand="crane pine-ribbon pine-chaff-1",
        field="pine-chaff-2",
        captured=["curtain moon plum-ribbon cherry-ribbon", "boar deer peony-ribbon maple-ribbon"],
        cards_left=3,
    )
    assert choice(match, bot) == BOMB


@thinkers
def test_a_bomb_waits_while_a_card_wins_the_round(bot):
    match = deal(
        koikoi.load_variant("bombs"),
        hand="wisteria-chaff-1 wisteria-chaff-2 moon",
        field="cuckoo wisteria-ribbon pampas-chaff-1",
        captured=["crane curtain phoenix sake-cup", "boar deer peony-ribbon maple-ribbon"],
        cards_left=3,
    )
    assert choice(match, bot) == "play moon"


@thinkers
@pytest.mark.parametrize("free", [True, False])
@pytest.mark.parametrize(
    ("effect", "is_taken"),
    [
        ("Pay(20, by=table.seat)", False),
        ("Capture(table.captured, table.opponents[0])", False),
        ("EndRound(table.opponents[0], 10)", False),
        ("EndRound(table.seat, 60)", True),
    ],
)
def test_a_harmful_move_is_declined_and_a_good_one_made(plugin, bot, free, effect, is_taken):
    variant = koikoi.load_variant(**plugin(OFFERING.format(free=free, effect=effect)))
    match = deal(variant, hand="moon", field="geese", captured=["crane curtain"], cards_left=4)
    assert (choice(match, bot) == "do it") == is_taken


@thinkers
def test_the_seat_that_is_asked_answers_for_its_own_good(plugin, bot):
    match = deal(koikoi.load_variant(**plugin(ASKING)))
    assert (match.seat, choice(match, bot)) == (1, "do one")


@pytest.mark.parametrize("bot", ["random", "greedy", "search:20"])
def test_a_pass_that_the_mover_kept_is_no_answer_to_a_question(plugin, bot):
    asking_later = ASKING.replace("after_deal", "after_turn")
    passing = "@hookimpl\n    def koikoi_before_turn(table): return GivePass(table.turn == 1)"
    variant = koikoi.load_variant(**plugin(f"{asking_later}\n    {passing}"))
    match = deal(variant, hand="crane", stock="boar")
    assert "pass" in offered(match)
    assert offered(after(match, "play crane")) == {"do five", "do one", "do nine"}
    assert choice(match, bot) in offered(match)


def test_random_makes_new_moves_too():
    match = deal(koikoi.load_variant("bombs"), hand=BOMB[8:], field="pine-chaff-2", cards_left=3)
    rng, bot = random.Random(0), koikoi.load_bot("random")
    assert {bot(match.view(), rng) for _ in range(100)} == set(match.legal_moves)


def worlds(match, seat):
    rng = random.Random(0)
    return [koikoi.Match.imagine(match.view(seat), rng) for _ in range(60)]


def test_a_shown_phoenix_stays_in_its_hand_in_every_imagined_world():
    match = deal(koikoi.load_variant("oni", mods=["three-players"]), hands=["", "", "phoenix"])
    assert all("phoenix" in world.view(2).hand for world in worlds(match, 0))


def test_imagined_worlds_have_the_passes_and_the_short_hand_of_a_bomber():
    match = deal(koikoi.load_variant("bombs"), hand=BOMB[8:], field="pine-chaff-2", stock="boar")
    views = [world.view(0) for world in worlds(after(match, BOMB), 1)]
    assert {(len(view.hand), view.passes) for view in views} == {(5, 2)}


def test_a_card_drawn_in_secret_is_imagined_like_any_other():
    match = deal(with_meddler(), hand="crane", stock="boar", field="moon", cards_left=7)
    hands = [world.view(0).hand for world in worlds(match, 1)]
    assert {len(hand) for hand in hands} == {8}
    assert {"boar" in hand for hand in hands} == {True, False}


@pytest.mark.parametrize("bot", ["greedy", "normal"])
def test_the_best_free_move_is_made_and_not_the_first(plugin, bot):
    source = """
        from koikoi.effects import Capture, NewMove

        @hookimpl
        def koikoi_moves(table):
            return [NewMove("grab", card, free=True) for card in table.field]

        @hookimpl
        def koikoi_make_move(move):
            return Capture(move.cards, why="a grab")
    """
    variant = koikoi.load_variant(**plugin(source))
    match = koikoi.testing.deal(variant, field="pine-chaff-1 sake-cup", captured=["moon curtain"])
    match.apply(move := match.ask(koikoi.load_bot(bot)))
    assert str(move) == "do grab sake-cup"
    assert koikoi.describe(match, 0).log[-1].text.endswith("sake-cup, for a grab (house).")
