"""A scene is plain data, and tells nothing of where a hidden card is."""

import json
import random
import re

import pytest

import koikoi
from koikoi.testing import deal
from support import ACTING, secrecy, with_meddler
from support.positions import after

RULES = [
    ("standard", []),
    ("yakuza", ["draw-first"]),
    ("three-players", ["miss-to-hand", "rain-and-fog"]),
    ("four-players", ["dealer-takes-four", "both-score"]),
    ("teams", ["play-out-stock", "draw-first"]),
    ("standard", ACTING),
    ("teams", ACTING),
]
NAMES = ["A", "B", "C", "D"]
rules = pytest.mark.parametrize(("base", "mods"), RULES)


def positions(base, mods):
    rounds = 5 if "first-bright" in mods else 2  # with that yaku, rounds end early
    match = koikoi.Match(koikoi.load_variant(base, mods=mods, overrides={"rounds": rounds}), seed=3)
    bot = koikoi.load_bot("random")
    while not match.is_over:
        yield match
        match.apply(match.ask(bot))


def cards_named(scene):
    """Apart from the cards that a yaku is missing, the yaku's own ids, and earlier deals."""
    document = scene.to_document()
    assert json.loads(json.dumps(document)) == document
    del document["results"]
    for side in document["sides"]:
        side["yaku"] = [one["held_back"] for one in side["yaku"]]
    return set(re.findall(r"[\w-]+", json.dumps(document))) & {card.id for card in koikoi.DECK}


@rules
@pytest.mark.sweep
def test_no_scene_names_a_hidden_card(base, mods):
    for match in positions(base, mods):
        views = [match.view(seat) for seat in range(match.variant.players)]
        shown = {card.id for cards in views[0].shown for card in cards}
        hidden = [{card.id for card in view.unseen} - shown for view in views]
        for view, secret in zip(views, hidden, strict=True):
            named = cards_named(koikoi.describe(match, view.seat))
            assert {card.id for card in view.hand | view.field} <= named
            assert not named & secret
        assert not cards_named(koikoi.describe(match, None)) & set.union(*hidden)
    for number, result in enumerate(match.results):
        named = cards_named(koikoi.describe(match, None, deal=number))
        assert {card.id for pile in result.captured for card in pile} <= named


@rules
@pytest.mark.sweep
def test_a_scene_is_the_same_wherever_the_hidden_cards_lie(base, mods):
    rng, moved = random.Random(0), 0
    for match in positions(base, mods):
        names = NAMES[: match.variant.players]
        for seat in range(match.variant.players):
            other = (seat + 1) % match.variant.players
            twin = koikoi.Match.imagine(match.view(seat), rng)
            moved += twin.view(other).hand != match.view(other).hand
            for viewer in (seat, None):
                real, imagined = (koikoi.describe(m, viewer, names=names) for m in (match, twin))
                for part in ("players", "sides", "field", "pending", "hand", "decision", "stock"):
                    assert getattr(real, part) == getattr(imagined, part)
    assert moved > 20


def told_to(match, seat):
    spectators = koikoi.describe(match, None).to_document()
    return secrecy.all_given_to(match, seat), spectators


def twins(variant, hands, card, other_card, **position):
    """Two matches, between which two cards that are named in them have changed places."""
    swap = {card: other_card, other_card: card}

    def swapped(text):
        return [swap.get(name, name) for name in text.split()]

    first = deal(variant, hands=hands, **position)
    position["stock"] = swapped(position["stock"])
    return first, deal(variant, hands=list(map(swapped, hands)), **position)


def test_a_bomb_on_offer_is_seen_by_its_holder_alone():
    position = {"field": "pine-chaff-2", "stock": "boar", "cards_left": 3}
    hands = ["crane pine-ribbon pine-chaff-1", "moon deer bridge"]
    armed, unarmed = twins(koikoi.load_variant("bombs"), hands, "crane", "boar", **position)
    assert (len(armed.legal_moves), len(unarmed.legal_moves)) == (4, 3)
    assert told_to(armed, 1) == told_to(unarmed, 1)


def test_a_card_drawn_face_down_is_seen_by_its_drawer_alone():
    position = {"field": "geese", "stock": "boar deer", "cards_left": 7}
    one, other = twins(with_meddler(), ["", ""], "boar", "deer", **position)
    assert ("boar" in one.view(0).hand, "boar" in other.view(0).hand) == (True, False)
    assert told_to(one, 1) == told_to(other, 1)


def test_a_question_is_seen_by_the_seat_that_is_asked_alone():
    position = {"field": "pine-ribbon", "stock": "swallow boar deer", "cards_left": 7}
    pair = twins(with_meddler(), ["crane cuckoo", "moon bridge"], "moon", "deer", **position)
    one, other = (after(match, "play crane") for match in pair)
    assert (one.seat, one.view(1).question) == (1, "Give a card, or pay?")
    assert one.legal_moves != other.legal_moves
    assert told_to(one, 0) == told_to(other, 0)
    assert "Give a card" not in repr(told_to(one, 0))


def test_a_seat_that_is_asked_is_not_handed_the_card_that_the_mover_drew():
    position = {"field": "pine-ribbon", "stock": "boar swallow", "cards_left": 7}
    match = deal(with_meddler(mods=["draw-first"]), hand="crane cuckoo", **position)
    view = after(match, "play crane", "play cuckoo").view(1)
    assert (view.question, view._state.picked_up) == ("Give a card, or pay?", 0)
