"""Faults that other Koi-Koi programs have shipped, each with the right answer."""

import pytest

import koikoi
from koikoi.rules.cards import find_card
from koikoi.testing import deal
from support import BLUE, CHAFF, played, replayed, standard

RULES = koikoi.load_variant("counter-double")


def staged(plays, draws="", field="", variant=RULES):
    """Seat 0 plays these cards and turns these. Seat 1 only discards."""
    # Seat 1 holds and turns cards of months that the test does not use, where it can.
    used = {find_card(c).month for c in f"{plays} {draws} {field}".split()}
    idle = [card.id for card in koikoi.DECK if card.month not in used and card.kind == "chaff"]
    turned = draws.split()
    stock = [
        card
        for n in range(len(plays.split()))
        for card in (turned[n] if n < len(turned) else idle.pop(), idle.pop())
    ]
    return deal(variant, hand=plays, field=field, stock=stock)


def turn(match, card):
    """Play seat 0's card, after seat 1 has had its turn, and return the kinds of move then due."""
    while match.seat == 1:
        safe = [move for move in match.legal_moves if move.kind != "stop"]
        on_field = {other.month for other in match.view().field}
        match.apply(min(safe, key=lambda move: any(c.month in on_field for c in move.cards)))
    match.apply(f"play {card}")
    while match.seat == 0 and match.legal_moves[0].kind == "take":
        match.apply(match.legal_moves[-1])
    return [move.kind for move in match.legal_moves] if match.seat == 0 else []


def test_the_rain_man_makes_no_three_brights():
    cards = ["crane", "curtain", "rain-man", "pine-chaff-1"]
    assert RULES.score(cards).yaku == {}
    sheet = RULES.score([*cards, "phoenix"])
    assert (sheet.points, sheet.score) == (7, 14)


def test_a_fourth_bright_after_a_call_replaces_three():
    match = staged(
        "crane curtain phoenix",
        "moon",
        "pine-chaff-1 cherry-chaff-1 pampas-chaff-1 paulownia-chaff-1",
    )
    turn(match, "crane")
    assert turn(match, "curtain") == ["stop", "koikoi"]
    match.apply("koikoi")
    assert turn(match, "phoenix") == ["stop", "koikoi"]
    assert match.view().scoresheet.yaku == {"four-brights": 8}


def test_the_cup_makes_both_viewings_with_one_prompt():
    match = staged(
        "curtain sake-cup", "moon", "cherry-chaff-1 pampas-chaff-1 chrysanthemum-chaff-1"
    )
    assert turn(match, "curtain") == []
    assert turn(match, "sake-cup") == ["stop", "koikoi"]
    assert match.view().points == 10
    match.apply("koikoi")
    assert match.seat == 1


def test_doubling_looks_at_the_points_before_modifiers():
    assert RULES.score(BLUE + CHAFF[:10]).score == 6
    assert RULES.score(BLUE + CHAFF[:11]).score == 14
    assert RULES.score(BLUE + CHAFF[:10], opponent_calls=1).score == 12


def test_a_yaku_that_grows_after_a_call_prompts_again():
    flowers = ["pine", "plum", "cherry", "iris", "peony", "clover"]
    own, lying = ([f"{flower}-chaff-{n}" for flower in flowers] for n in (1, 2))
    match = staged(" ".join(own[:4]), " ".join(own[4:]), " ".join(lying))
    assert [turn(match, card) for card in own[:3]] == [[], [], ["stop", "koikoi"]]
    match.apply("koikoi")
    assert turn(match, own[3]) == ["stop", "koikoi"]
    assert match.view().points == 3


def test_a_capture_that_adds_nothing_brings_no_prompt():
    match = staged(
        "boar deer pine-chaff-1",
        "butterflies",
        "clover-chaff-1 maple-chaff-1 peony-chaff-1 pine-chaff-2",
    )
    turn(match, "boar")
    assert turn(match, "deer") == ["stop", "koikoi"]
    match.apply("koikoi")
    assert turn(match, "pine-chaff-1") == []
    assert "pine-chaff-2" in match.view(0).captured


def test_nothing_leaks_from_one_round_to_the_next():
    match = staged("moon", "sake-cup", "pampas-chaff-1 chrysanthemum-chaff-1")
    turn(match, "moon")
    match.apply("koikoi")
    while not match.results or match.results[-1].void:
        match.apply(match.legal_moves[0])
    # Deal the same cards again, to each player in turn.
    document = match.record().to_document()
    first, dealer = document["deals"][0], document["deals"][-1]["dealer"]
    hands = first["hands"][::-1] if dealer else first["hands"]
    again = {**first, "dealer": dealer, "hands": hands, "moves": ["play moon", "stop"]}
    document["deals"][-1] = again | {"points": [0, 5] if dealer else [5, 0]}
    assert replayed(document).deals[-1].payments == ((0, 5) if dealer else (5, 0))


def test_the_prompt_comes_once_and_after_the_stock_card():
    match = staged("curtain sake-cup", "crane boar", "cherry-chaff-1 chrysanthemum-chaff-1")
    turn(match, "curtain")
    assert turn(match, "sake-cup") == ["stop", "koikoi"]
    assert [(event.kind, event.card.id) for event in match.events[-2:]] == [
        ("draw", "boar"),
        ("miss", "boar"),
    ]


@pytest.mark.parametrize("last_card", ["stop", "choose"])
def test_the_very_last_card_is_played_and_wins_with_no_prompt(last_card):
    variant = standard(hand_size=1, field_size=2, last_card=last_card)
    match = deal(
        variant,
        hand="crane",
        opponent_hand="moon",
        field="pampas-chaff-1 chrysanthemum-chaff-1",
        stock="boar sake-cup",
    )
    match.apply("play crane")
    assert [str(move) for move in match.legal_moves] == ["play moon"]
    match.apply("play moon")
    assert (match.results[0].winner, match.results[0].score) == (1, 5)


def test_with_ten_cards_the_last_stock_card_counts():
    variant = standard(
        hand_size=10, rounds=40, yaku={"chaff": False, "animals": False, "ribbons": False}
    )
    events = played(variant).events
    won_on_last_draw = draws = 0
    for number, event in enumerate(events):
        if event.kind == "deal":
            draws = 0
        draws += event.kind == "draw"
        if event.result and event.result.ending == "exhausted":
            assert draws == 20
        won_on_last_draw += bool(
            event.scoresheet
            and event.result
            and draws == 20
            and events[number - 1].kind == "capture"
        )
    assert won_on_last_draw


@pytest.mark.parametrize(("hand", "stock"), [("crane", "boar"), ("boar", "crane")])
def test_the_fourth_card_takes_a_stack_whole(hand, stock):
    match = deal(RULES, hand=hand, stock=stock, field="pine-ribbon pine-chaff-1 pine-chaff-2")
    match.apply(f"play {hand}")
    view = match.view(0)
    assert (match.seat, view.captured("pine"), view.field("pine")) == (1, 4, 0)
    assert len({*view.hand, *view.field, *view.captured, *view.unseen}) == 48


def test_two_fours_in_a_hand_pay_once():
    [result] = deal(RULES, hand=koikoi.DECK[:8]).results
    assert (result.ending, result.winner, result.score) == ("lucky", 0, 6)


def test_deal_checks_never_look_at_a_part_played_hand():
    check = {"in": "field", "needs": ["crane"], "then": "win", "points": 9}
    match = deal(standard(deal_checks={"crane": check}), hand="crane", stock="boar")
    match.apply("play crane")
    assert "crane" in match.view().field
    assert match.results == ()


def test_viewing_that_is_off_or_needs_company():
    assert koikoi.load_variant("no-viewing").score(["moon", "sake-cup", *BLUE]).score == 5
    sheet = koikoi.load_variant("viewing-needs-company").score(
        "moon warbler cuckoo bridge boar sake-cup"
    )
    assert sheet.yaku == {"moon-viewing": 5, "animals": 1}
