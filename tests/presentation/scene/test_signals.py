"""`Show(cards, to=seat)` is known to that seat and to the holder, and leaves no other trace."""

import pickle
import random

import pytest

import koikoi
from koikoi.effects import Show
from koikoi.testing import check_conformance, deal, play, variant_with
from support import secrecy
from support.house import write_house
from support.positions import names

NAMES = ("Aki", "Ben", "Chie", "Dai")
SIGNAL = '''
def koikoi_after_turn(table, history):
    """After your turn, your partner sees your brights."""
    assert not [event for event in history.events if isinstance(event.effect, Show)]
    return Show(table.hand & CardSet(["crane", "moon"]), to=(table.seat + 2) % 4)
'''


def teams(source=SIGNAL):
    return variant_with(write_house(source), mods=["teams"])


def signalled(variant, held="crane", hidden="swallow"):
    """Seat 0 has had a turn, and still has `held`. Seat 3 has `hidden`."""
    hands = [f"boar {held}", "bridge cuckoo", "warbler curtain", f"butterflies {hidden}"]
    match = deal(variant, hands=hands, field="geese", stock="deer phoenix", cards_left=2)
    play(match, "play boar")
    return match


def log_of(match, seat, since=0):
    return [told.text for told in koikoi.describe(match, seat, names=NAMES, since=since).log]


def test_the_seat_sees_the_cards_in_its_view_its_events_its_scene_and_its_worlds():
    match = signalled(teams())
    view = match.view(2)
    assert list(map(names, view.shown)) == [{"crane"}, set(), set(), set()]
    assert (view.events[-1].seat, view.events[-1].effect) == (0, Show("crane", to=2))
    assert koikoi.describe(match, 2).players[0].shown == ("crane",)
    assert log_of(match, 2)[-1] == log_of(match, 0)[-1] == "Aki showed crane only to Chie (house)."
    assert not match.view(0).shown[0]  # it is still a secret from the table
    assert secrecy.contents(pickle.loads(pickle.dumps(view)))["events"] == view.events
    for seed in range(10):
        world = koikoi.Match.imagine(view, random.Random(seed))
        assert names(world.view(0).hand) == {"crane"}
        assert world.view(2).events == view.events
        assert not world.view(1).shown[0]


def test_a_signal_is_told_once_and_in_its_place():
    match = signalled(teams())
    told = len(match.events)
    play(match, "play bridge")
    assert ["only to" in text for text in log_of(match, 2)] == [False, False, True, False]
    assert log_of(match, 2, told) == log_of(match, 2)[-1:]


def test_nobody_else_can_tell_even_that_there_was_a_signal():
    variant = teams()
    one, other = signalled(variant), signalled(variant, held="swallow", hidden="crane")
    assert one.events == other.events
    assert koikoi.describe(one, None) == koikoi.describe(other, None)
    assert secrecy.all_given_to(one, 1) == secrecy.all_given_to(other, 1)
    assert pickle.dumps(one.view(1)) == pickle.dumps(other.view(1))
    assert secrecy.all_given_to(one, 2) != secrecy.all_given_to(other, 2)


def test_the_seat_cannot_tell_which_card_then_leaves_that_hand_face_down():
    source = """
def koikoi_after_turn(table):
    return [Show("crane", to=2), ToHand(table.hand & CardSet("{given}"), seat=1)]
"""
    for given in ("crane", "moon"):
        hands = ["boar crane moon"]
        variant = teams(source.format(given=given))
        match = deal(variant, hands=hands, field="geese", stock="deer", cards_left=3)
        play(match, "play boar")
        assert not any(match.view(2).shown)


def test_a_signal_ends_with_its_deal():
    variant = teams("def koikoi_after_turn(table): return Show(table.hand, to=table.next_seat)")
    match, signals = koikoi.Match(variant, seed=1), 0
    while len(match.results) < 2:
        ended = len(match.results)
        signals += any(any(match.view(seat).shown) for seat in range(4))
        match.apply(match.legal_moves[0])
        if len(match.results) > ended:
            for view in map(match.view, range(4)):
                assert ([event.kind for event in view.events], any(view.shown)) == (["deal"], False)
    assert signals


def test_a_signal_to_no_seat_is_an_error():
    with pytest.raises(koikoi.PluginError, match="a seat is 0, 1, 2 or 3, not 4"):
        signalled(teams("def koikoi_after_turn(table): return Show(table.hand, to=4)"))


@pytest.mark.slow
def test_a_plugin_that_signals_conforms():
    check_conformance(teams())
