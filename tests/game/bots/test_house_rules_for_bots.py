"""Bots under handicaps and forced passes, and in Hachi-hachi."""

import pytest

import koikoi
from koikoi.testing import deal
from support import standard
from support.naive_games.layouts import game
from support.positions import POETRY, after, moon_taken, offered


def choice(match, bot="greedy"):
    return str(match.ask(koikoi.load_bot(bot)))


@pytest.mark.parametrize("bot", ["random", "greedy", "easy", "normal", "search:20"])
def test_a_pass_that_must_be_spent_is_spent(plugin, bot):
    source = """
        from koikoi.effects import GivePass

        @hookimpl
        def koikoi_after_turn(table):
            return GivePass(table.turn == 1)

        @hookimpl
        def koikoi_playable(position, playable):
            return [] if position.passes else playable
    """
    variant = koikoi.load_variant(**plugin(source))
    match = deal(variant, passes=[1, 1], cards_left=3)
    assert (offered(match), choice(match, bot)) == ({"pass"}, "pass")
    match = koikoi.Match(variant, 1)
    while not match.results:
        match.apply(choice(match, bot))
    assert "pass" in {event.kind for event in match.events}


@pytest.mark.parametrize(("times", "move"), [(1, "koikoi"), (50, "stop")])
def test_the_planner_fears_a_rival_whose_wins_are_multiplied(times, move):
    variant = standard(handicaps={"second-seat": {"times": times}})
    match = moon_taken(variant, others={1: "boar"})
    assert choice(match, "normal") == move


def test_greedy_takes_the_most_card_points():
    hand, field = "pine-chaff-1 iris-chaff-1 clover-chaff-1", "crane iris-ribbon boar"
    match = deal(game("hachi-hachi"), hand=hand, field=field, cards_left=3)
    assert choice(match) == "play pine-chaff-1"


@pytest.mark.parametrize(("field", "move"), [("maple-ribbon", "koikoi"), ("", "stop")])
def test_greedy_calls_sage_only_with_another_yaku_in_sight(field, move):
    match = deal(
        game("hachi-hachi"),
        hand="cherry-ribbon deer",
        captured=["pine-ribbon plum-ribbon peony-ribbon chrysanthemum-ribbon"],
        field=f"cherry-chaff-1 {field}",
        stock="lightning",
        cards_left=4,
    )
    assert choice(after(match, "play cherry-ribbon")) == move


@pytest.mark.parametrize(("rivals", "cancels"), [("crane curtain moon", True), ("boar", False)])
def test_greedy_cancels_only_when_a_rival_is_near_a_yaku(rivals, cancels):
    captured = [f"{POETRY} peony-ribbon", rivals]
    match = deal(game("hachi-hachi"), captured=captured, calls=[1], cards_left=4)
    assert "do cancel" in offered(match)
    assert (choice(match) == "do cancel") == cancels


def test_greedy_beats_random_at_hachi_hachi():
    study = koikoi.simulate(game("hachi-hachi"), players="greedy,random,random", matches=45, seed=1)
    assert study.results[0].figures["margin_per_round"].low > 0
