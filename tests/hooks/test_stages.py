"""Rules that take several steps: the order of questions, follow-ups, secrets and changed turns."""

import pickle
import random

import pytest

import koikoi
from koikoi.testing import check_conformance, deal, variant_with

HEADER = "from koikoi import hookimpl\nfrom koikoi.effects import *\n"
PASSING = """
@hookimpl
def koikoi_after_deal(table):
    return [Draw(), Then("drawn")]

@hookimpl
def koikoi_make_move(table, move):
    if move.name == "drawn":
        return Ask("Which?", [NewMove("give", card, secret=True) for card in table.hand])
    return ToHand(move.cards, seat=table.opponents[0])
"""


@pytest.fixture
def rules(write):
    def made(source, name="rule", base="standard"):
        return variant_with(write(f"{name}.py", HEADER + source), base=base)

    return made


def offered(match):
    return [str(move) for move in match.legal_moves]


def test_a_follow_up_sees_what_earlier_effects_left(rules):
    match = deal(rules(PASSING), stock="moon")
    assert "do give moon" in offered(match)
    assert len(offered(match)) == 9


def test_a_card_passed_face_down_is_known_to_no_third_seat(rules):
    variant, seen = rules(PASSING, base="three-players"), []
    for card in ("crane", "moon"):
        match = deal(variant, hand="crane moon")
        match.apply(f"do give {card}")
        assert card in match.view(1).hand
        view = match.view(2)
        seen.append((koikoi.describe(match, 2), view.events, view.shown))
    assert seen[0] == seen[1]
    log = [sentence.text for sentence in koikoi.describe(match, 2, names=[*"ABC"]).log]
    assert log[-2:] == [
        "A made a secret choice (rule).",
        "B took a card from A into the hand (rule).",
    ]
    check_conformance(variant, matches=2)


def test_a_shown_card_stays_shown_in_its_new_hand(rules):
    source = "@hookimpl\ndef koikoi_after_deal(): return [Show('moon'), ToHand('moon', seat=1)]"
    assert deal(rules(source), hand="moon").view(0).shown[1] == {"moon"}


def test_an_answers_own_question_comes_before_those_waiting(rules):
    source = """
@hookimpl
def koikoi_after_deal():
    return [Ask("?", ["a"]), Ask("?", ["b"])]

@hookimpl
def koikoi_make_move(move):
    return Ask("?", ["after-a"]) if move.name == "a" else None
"""
    match = deal(rules(source))
    for name in ("a", "after-a", "b"):
        assert offered(match) == [f"do {name}"]
        match.apply(f"do {name}")
    assert match.legal_moves[0].kind == "play"


def test_an_answer_whose_card_has_moved_is_dropped(rules):
    source = """
@hookimpl
def koikoi_after_deal():
    gifts = [NewMove("get", "crane"), NewMove("get", "moon")]
    return [Ask("?", gifts, seat=seat) for seat in (0, 1, 0)]

@hookimpl
def koikoi_make_move(move):
    return Capture(move.cards)
"""
    match = deal(rules(source), field="crane moon")
    match.apply("do get crane")
    assert (match.seat, offered(match)) == (1, ["do get moon"])
    match.apply("do get moon")
    assert (match.seat, match.legal_moves[0].kind) == (0, "play")


def test_a_later_plugin_waits_for_an_earlier_ones_answers(rules):
    asking = """
@hookimpl
def koikoi_after_deal():
    return Ask("?", ["get"])

@hookimpl
def koikoi_make_move():
    return Capture("moon")
"""
    paying = "@hookimpl\ndef koikoi_after_deal(table): return Pay(len(table.captured), to=0)"
    match = deal(rules(paying, "second", rules(asking, "first")), field="moon")
    imagined = koikoi.Match.imagine(pickle.loads(pickle.dumps(match.view())), random.Random(1))
    for one in (match, imagined):
        one.apply("do get")
        assert one.view(0).total == 1


def test_a_pass_in_hand_is_no_answer_to_a_question(rules):
    source = """
@hookimpl
def koikoi_after_deal():
    return GivePass()

@hookimpl
def koikoi_after_card():
    return Ask("?", ["yes"])

@hookimpl
def koikoi_make_move(history):
    assert history.this_turn[-1].name == "yes"
"""
    match = deal(rules(source), hand="crane")
    match.apply("play crane")
    assert offered(match) == ["do yes"]
    assert koikoi.simulate(match.variant, matches=2, players=["greedy", "random"]).results


def test_an_empty_hand_is_offered_new_moves(rules):
    source = """
@hookimpl
def koikoi_after_deal(table):
    return ToField(table.hand)

@hookimpl
def koikoi_moves(table):
    return NewMove("wait")

@hookimpl
def koikoi_make_move():
    return None
"""
    match = deal(rules(source))
    assert offered(match) == ["pass", "do wait"]
    assert match.apply("pass")[0].kind == "draw"


def test_a_turn_can_be_skipped(rules):
    source = """
@hookimpl
def koikoi_after_card(card):
    return NextTurn(2) if card == "crane" else None

@hookimpl
def koikoi_before_turn(table):
    return Pay(table.turn, to=table.seat)
"""
    match = deal(rules(source, base="three-players"), hand="crane", stock="moon")
    match.apply("play crane")
    assert (match.seat, match.view(2).total, match.view(1).total) == (2, 1, 0)
    check_conformance(match.variant, matches=2)


def test_a_redeal_uses_up_no_round(rules):
    source = """
@hookimpl
def koikoi_after_deal():
    return Ask("Keep?", ["keep", "again"])

@hookimpl
def koikoi_make_move(move):
    return Redeal() if move.name == "again" else None
"""
    match = deal(rules(source))
    match.apply("do again")
    assert (match.round, match.results[0].void, match.results[0].ending) == (1, True, "plugin")
    headline = koikoi.describe(match, 0, deal=0).outcome.headline
    assert headline == "The cards are dealt again, by the rule rule."
    check_conformance(match.variant, matches=2)


def test_redeals_without_end_name_their_line(rules):
    unlucky = {f"deal_checks.{check}": False for check in koikoi.load_variant().deal_checks}
    base = koikoi.load_variant(overrides=unlucky)
    variant = rules("@hookimpl\ndef koikoi_after_deal():\n    return Redeal()", base=base)
    with pytest.raises(koikoi.PluginError, match="koikoi_after_deal has made 1,000 deals") as info:
        koikoi.Match(variant, seed=1)
    assert info.value.line == 5


def test_payments_may_be_given_by_seat(rules):
    match = koikoi.Match(rules("@hookimpl\ndef koikoi_payments(): return {1: 2, 0: 1}"), seed=1)
    match.play_out(koikoi.load_bot("greedy"))
    assert match.totals == (12, 24)


def test_a_flip_meets_the_field_as_usual(rules):
    source = """
@hookimpl
def koikoi_after_card(card):
    return [Flip(), Pay(1, to=0)] if card == "moon" else None
"""
    match = deal(rules(source), hand="deer", field="pine-ribbon pine-chaff-1", stock="moon crane")
    match.apply("play deer")
    assert offered(match) == ["take pine-ribbon", "take pine-chaff-1"]
    match.apply("take pine-ribbon")
    assert (match.seat, match.view(0).captured) == (1, {"crane", "pine-ribbon"})
    check_conformance(match.variant, matches=2)


@pytest.mark.parametrize(("cards", "is_last"), [(1, 1), (2, 0)])
def test_a_last_turn_is_known_from_its_start(rules, cards, is_last):
    source = """
@hookimpl
def koikoi_before_turn(table):
    return Pay(table.is_last_turn, to=table.seat)

@hookimpl
def koikoi_after_turn(table):
    return Pay(10 * table.is_last_turn, to=table.seat)
"""
    match = deal(rules(source), hand="crane", cards_left=cards)
    match.apply("play crane")
    assert match.view(0).total == 11 * is_last
