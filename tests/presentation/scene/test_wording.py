"""A scene's words agree with its cards, and call them by their names."""

import random
import re

import pytest

import koikoi
from koikoi.testing import deal
from support import CHAFF, GAMES

_ID = re.compile("|".join(card.id for card in koikoi.DECK if "-" in card.id))


def test_the_cup_is_not_counted_as_chaff_while_it_is_an_animal():
    plain = [card for card in CHAFF if card[-1].isdigit()][:8]
    match = deal(koikoi.load_variant("matgo"), captured=[["sake-cup", *plain]])
    side = koikoi.describe(match, 0).sides[0]
    [chaff] = [yaku for yaku in side.yaku if yaku.title == "Chaff"]
    assert (chaff.have, str(chaff)) == (8, "Chaff 8/10 + sake cup")
    assert side.piles[-1].count == 8


def prose_of(scene):
    """All of its sentences but the log's, where an id marks the place of a card's picture."""
    scores = []
    for side in scene.sides:
        yield from (pile.note for pile in side.piles)
        yield from (yaku.held_back + yaku.standing for yaku in side.yaku)
    if decision := scene.decision:
        yield from (decision.note, *decision.risks, *(one.detail for one in decision.choices))
        scores += filter(None, [decision.score])
    if outcome := scene.outcome:
        yield from (outcome.headline, *outcome.notes)
        scores += outcome.scores
    yield from (line.label for score in scores for line in score.lines)


@pytest.mark.parametrize("name", [*GAMES, "cup-by-choice", "cup-best-reading", "draw-first"])
def test_no_sentence_has_a_cards_id(name):
    match, rng, prose = koikoi.Match(koikoi.load_variant(name), 1), random.Random(1), set()
    while len(match.results) < 3:
        prose.update(prose_of(koikoi.describe(match, match.seat)))
        match.apply(rng.choice(match.legal_moves))
    for number in range(3):
        prose.update(prose_of(koikoi.describe(match, 0, deal=number)))
    assert list(filter(_ID.search, prose)) == []
