import io

import koikoi
from koikoi.presentation.terminal.board import TableDrawing
from koikoi.presentation.terminal.screen import Screen
from koikoi.presentation.terminal.story import log_lines, outcome_lines
from koikoi.testing import deal
from support import CHAFF, standard

NAMES = ["You", "bot"]


def drawn(match):
    lines = TableDrawing(koikoi.describe(match, match.seat), Screen(io.StringIO())).lines()
    return [" ".join(line.plain.split()) for line in lines]


def told(match):
    """The story of the first deal."""
    scene, screen = koikoi.describe(match, 0, deal=0, names=NAMES), Screen(io.StringIO())
    lines = log_lines(scene.log, screen) + outcome_lines(scene.outcome, screen)
    return " ".join(" ".join(line.plain for line in lines).split())


def test_each_hand_card_shows_its_month_kind_and_capture():
    field = "pine-ribbon pine-chaff-1 pine-chaff-2 geese pampas-chaff-1 clover-ribbon"
    match = deal(standard(hand_size=4, field_size=6), hand="crane moon boar deer", field=field)
    lines = drawn(match)
    assert "Jan Pine: [stack: ribbon (poetry), chaff-1, chaff-2]" in " ".join(lines)
    assert lines[-4:] == [
        "Hand 1) Jan Pine crane (bright) takes all 3",
        "2) Jul Clover boar (animal) takes ribbon",
        "3) Aug Pampas moon (bright) takes geese or chaff-1",
        "4) Oct Maple deer (animal)",
    ]


def test_progress_leaves_out_what_the_opponent_has_spoilt():
    match = deal(standard(), hand="moon", field="pampas-chaff-1 boar", stock="clover-ribbon")
    match.apply("play moon")
    own, other = (list(map(str, side.yaku)) for side in koikoi.describe(match, 0).sides)
    assert {"Moon Viewing 1/2", "Three Brights 1/3", "Boar-Deer-Butterflies 1/3"} <= set(own)
    spoilt = ("Moon Viewing", "Five Brights", "Four Brights", "Boar")
    assert [line for line in other if line.startswith(spoilt)] == []
    assert "Three Brights 0/3" in other


def test_a_chosen_stop_is_told_apart_from_a_forced_one():
    cards = {"hand": "moon", "field": "pampas-chaff-1 sake-cup", "stock": "chrysanthemum-ribbon"}
    free, bound = deal(standard(), **cards), deal(standard(may_call=False), **cards)
    free.apply("play moon")
    free.apply("stop")
    bound.apply("play moon")
    story = told(free)
    assert "You played moon and took pampas-chaff-1; turned chrysanthemum-ribbon and" in story
    assert "You stopped and won round 1. Moon Viewing 月見で一杯 5 Score 5" in story
    assert "the rules allowed no koi-koi" in told(bound)


def test_a_redeal_and_a_lucky_hand_are_told():
    pines = [card for card in koikoi.DECK if card.flower == "pine"]
    assert "dealt again" in told(deal(standard(), field=pines))
    story = told(deal(standard(), opponent_hand=pines))
    assert "bot won with Four in Hand" in story
    assert "The bank paid 6 to bot for Four in Hand." in story
    assert "bot showed crane, pine ribbon, pine chaff and pine chaff." in story
    assert "a hand has four of a month" in story


def test_a_count_agrees_with_its_yaku_and_no_yaku_is_listed_before_it_is_begun():
    plain = [card for card in CHAFF if card[-1].isdigit()][:8]
    table = " ".join(drawn(deal(standard(), captured=[["sake-cup", *plain]])))
    assert "9 chaff (with sake cup)" in table
    assert "Chaff 9/10" in table
    assert " 0/" not in table
