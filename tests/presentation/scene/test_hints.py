"""The reason given for a hint is true of the move, whichever move the bot likes."""

import pytest

import koikoi
from koikoi.game.bots.search import Option, SearchBot
from koikoi.presentation.scene.hints import hint_for
from koikoi.testing import deal
from support import standard


@pytest.fixture
def reason(monkeypatch):
    def reason(match, move):
        moves = sorted(match.legal_moves, key=lambda legal: str(legal) != move)
        ranked = [
            Option(legal, expected_points=-n, match_chance=0.5) for n, legal in enumerate(moves)
        ]
        monkeypatch.setattr(SearchBot, "rank", lambda *_: ranked)
        return hint_for(match, koikoi.describe(match, 0, names=["You", "Ben"])).reason

    return reason


def test_a_reason_does_not_mix_two_captures(reason):
    piles = ["crane curtain", "warbler cuckoo bridge boar"]
    match = deal(standard(), captured=piles, hand="pampas-chaff-1", field="moon geese")
    assert (
        reason(match, "play pampas-chaff-1")
        == "Why: the moon counts toward your Three Brights 2/3."
    )


def test_only_a_field_card_is_kept_from_a_rival(reason):
    piles = ["", "crane curtain"]
    held = deal(standard(), captured=piles, hand="moon", field="pampas-chaff-1")
    lying = deal(standard(), captured=piles, hand="pampas-chaff-1", field="moon")
    assert "Ben" not in reason(held, "play moon")
    assert "moon keeps it from Ben, at Three Brights 2/3" in reason(lying, "play pampas-chaff-1")


def test_a_discard_is_explained_by_what_is_left_of_its_month(reason):
    piles = ["crane pine-ribbon", "moon geese"]
    hand = "pine-chaff-1 pine-chaff-2 pampas-chaff-1"
    match = deal(standard(), captured=piles, hand=hand, cards_left=3, field="deer")
    assert reason(match, "play pine-chaff-1").endswith("you hold all that is left of its month.")
    assert reason(match, "play pampas-chaff-1").endswith("has only 1 other card left.")
