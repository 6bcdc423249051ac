import io

import koikoi
from koikoi.render.narration import Narrator
from koikoi.render.progress import progress_of
from koikoi.render.screen import Screen
from koikoi.render.table import TableDrawing
from koikoi.testing import deal
from support import standard

NAMES = ["You", "bot"]


def drawn(match):
    lines = TableDrawing(match.view(), NAMES, Screen(io.StringIO())).lines()
    return [" ".join(line.plain.split()) for line in lines]


def told(variant, events):
    lines = Narrator(variant, NAMES, Screen(io.StringIO())).tell(events)
    return " ".join(" ".join(line.plain for line in lines).split())


def test_each_hand_card_shows_its_month_kind_and_capture():
    field = "pine-ribbon pine-chaff-1 pine-chaff-2 geese pampas-chaff-1 clover-ribbon"
    match = deal(standard(hand_size=4, field_size=6), hand="crane moon boar deer", field=field)
    lines = drawn(match)
    assert "1 Pine: [stack: ribbon (poetry), chaff-1, chaff-2]" in " ".join(lines)
    assert lines[-4:] == [
        "Hand 1) 1 Pine crane (bright) takes all 3",
        "2) 7 Clover boar (animal) takes ribbon",
        "3) 8 Pampas moon (bright) takes geese or chaff-1",
        "4) 10 Maple deer (animal)",
    ]


def test_progress_leaves_out_what_the_opponent_has_spoilt():
    match = deal(standard(), hand="moon", field="pampas-chaff-1 boar", stock="clover-ribbon")
    match.apply("play moon")
    own, other = (list(map(str, progress_of(match.view(), seat))) for seat in (0, 1))
    assert {"Moon Viewing 1/2", "Three Brights 1/3", "Boar-Deer-Butterflies 1/3"} <= set(own)
    spoilt = ("Moon Viewing", "Five Brights", "Four Brights", "Boar")
    assert [line for line in other if line.startswith(spoilt)] == []
    assert "Three Brights 0/3" in other


def test_a_chosen_stop_is_told_apart_from_a_forced_one():
    cards = {"hand": "moon", "field": "pampas-chaff-1 sake-cup", "stock": "chrysanthemum-ribbon"}
    free, bound = deal(standard(), **cards), deal(standard(may_call=False), **cards)
    story = told(free.variant, free.apply("play moon") + free.apply("stop"))
    assert "You played moon and took pampas-chaff-1; turned chrysanthemum-ribbon and" in story
    assert "You stopped and won round 1. Moon Viewing 月見で一杯 5 Score 5" in story
    assert "no koi-koi left to call" in told(bound.variant, bound.apply("play moon"))


def test_a_redeal_and_a_lucky_hand_are_told():
    pines = [card for card in koikoi.DECK if card.flower == "pine"]
    assert "dealt again" in told(standard(), deal(standard(), field=pines).events)
    story = told(standard(), deal(standard(), opponent_hand=pines).events)
    assert "bot won 6 points at once" in story
    assert "a hand has four of a month" in story
