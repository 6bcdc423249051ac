"""A scene is plain data, and tells nothing of where a hidden card is."""

import json
import random
import re

import pytest

import koikoi

RULES = [
    ("standard", []),
    ("yakuza", ["draw-first"]),
    ("three-players", ["miss-to-hand", "rain-and-fog"]),
    ("four-players", ["dealer-takes-four", "both-score"]),
    ("teams", ["play-out-stock", "draw-first"]),
]
NAMES = ["A", "B", "C", "D"]
rules = pytest.mark.parametrize(("base", "mods"), RULES)


def positions(base, mods):
    match = koikoi.Match(koikoi.load_variant(base, mods=mods, overrides={"rounds": 2}), seed=3)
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
