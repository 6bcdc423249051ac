"""What `normal` weighs for itself: wild cards, jokers, readings, plugins' moves and calls."""

import pytest

import koikoi
from koikoi.testing import deal
from support import standard
from support.naive_games.layouts import game
from support.positions import POETRY, after, moon_taken, offered

TWO_BLUES = "peony-ribbon chrysanthemum-ribbon"
PINES = "crane pine-ribbon pine-chaff-1"


def choice(match):
    return str(match.ask(koikoi.load_bot("normal")))


def test_a_wild_card_takes_the_ribbon_that_a_rival_lacks_and_not_a_bright():
    cards = {"hand": "lightning iris-chaff-1", "field": "crane maple-ribbon", "cards_left": 2}
    match = deal(koikoi.load_variant("wild-lightning"), captured=["", TWO_BLUES], **cards)
    assert choice(match) == "play lightning"
    assert choice(after(match, "play lightning")) == "take maple-ribbon"


def test_a_wild_card_is_not_spent_on_what_a_plain_card_can_take():
    cards = {"hand": "lightning pampas-chaff-1", "field": "moon iris-chaff-1", "cards_left": 2}
    assert choice(deal(koikoi.load_variant("wild-lightning"), **cards)) == "play pampas-chaff-1"


def test_a_joker_is_played_first_since_it_costs_no_turn():
    match = deal(game("matgo"), hand="moon triple-joker", field="geese", cards_left=2)
    assert choice(match) == "play triple-joker"


def test_with_a_pass_in_hand_it_still_blocks_a_yaku():
    cards = {"hand": "maple-chaff-1 pine-chaff-1", "field": "maple-ribbon crane", "cards_left": 2}
    match = deal(koikoi.load_variant("bombs"), captured=["", TWO_BLUES], passes=[1], **cards)
    assert "pass" in offered(match)
    assert choice(match) == "play maple-chaff-1"


def test_a_pass_is_spent_before_a_bright_is_thrown_away():
    cards = {"hand": "moon", "field": "iris-chaff-1", "cards_left": 1}
    assert choice(deal(koikoi.load_variant("bombs"), passes=[1], **cards)) == "pass"


def test_a_card_that_must_be_thrown_is_shaken_for_the_double():
    match = deal(game("matgo"), hand=PINES, field="iris-chaff-1", cards_left=3)
    assert choice(match).startswith("do shake")


@pytest.mark.parametrize(
    ("pile", "given"), [("crane curtain", "boar"), ("deer butterflies", "moon")]
)
def test_it_gives_up_the_card_that_its_own_yaku_do_not_need(plugin, pile, given):
    source = """
        from koikoi.effects import Ask, Capture, NewMove

        @hookimpl
        def koikoi_before_turn(table):
            return Ask("Which?", [NewMove("give", card) for card in ("moon", "boar")])

        @hookimpl
        def koikoi_make_move(table, move):
            return Capture(move.cards, table.opponents[0])
    """
    match = deal(
        koikoi.load_variant(**plugin(source)), captured=[f"{pile} moon boar"], cards_left=4
    )
    assert choice(match) == f"do give {given}"


def test_a_free_move_that_always_pays_is_not_made_without_end(plugin):
    source = """
        from koikoi.effects import NewMove, Pay

        @hookimpl
        def koikoi_moves(table):
            return NewMove("beg", free=True)

        @hookimpl
        def koikoi_make_move(table):
            return Pay(1, to=table.seat)
    """
    match = deal(koikoi.load_variant(**plugin(source)))
    while (move := choice(match)) == "do beg":
        match.apply(move)
    assert move.startswith("play")
    assert match.totals[0] > match.totals[1]


def test_the_cup_is_read_for_the_better_score_and_not_the_most_points():
    # As an animal it makes one point and as chaff two, but five animals multiply a win by ten.
    tenfold = {"m": {"name": "M", "when": 'captured("animal") >= 5', "times": 10}}
    variant = standard(mods=["cup-by-choice"], modifiers=tenfold, yaku={"chaff": {"points": 2}})
    chaff = [
        f"{flower}-chaff-{n}" for flower in ("pine", "plum", "cherry", "peony") for n in (1, 2)
    ]
    pile = " ".join(["warbler cuckoo bridge geese", *chaff])
    cards = {"hand": "sake-cup", "field": "chrysanthemum-chaff-1", "stock": "maple-chaff-1"}
    match = after(deal(variant, captured=[pile], cards_left=2, **cards), "play sake-cup")
    assert choice(match) == "choose animal"


@pytest.mark.parametrize(("minimum", "move"), [(1, "stop"), (5, "koikoi")])
def test_a_rival_whose_yaku_would_be_too_small_to_stop_on_is_no_danger(minimum, move):
    countering = {"m": {"name": "M", "when": "opponent_calls", "times": 10}}
    variant = standard(stop_minimum=minimum, modifiers=countering)
    match = moon_taken(variant, others={1: "warbler cuckoo bridge swallow"}, cards_left=4)
    assert choice(match) == move


@pytest.mark.parametrize(("times", "move"), [(1, "koikoi"), (50, "stop")])
def test_it_fears_a_multiplier_that_is_worked_out_for_each_payer(times, move):
    row = {"name": "M", "when": "opponent_calls", "times": times, "per_payer": True}
    variant = standard(mods=["three-players"], modifiers={"m": row})
    assert choice(moon_taken(variant, others={1: "boar"})) == move


@pytest.mark.parametrize(
    ("own", "rivals", "cancels"),
    [("", "crane curtain moon", True), (TWO_BLUES, "boar", False)],
)
def test_a_sage_is_cancelled_when_a_rival_is_nearer_a_yaku(own, rivals, cancels):
    match = deal(game("hachi-hachi"), captured=[f"{POETRY} {own}", rivals], calls=[1], cards_left=4)
    assert (choice(match) == "do cancel") == cancels


def test_the_rules_are_not_asked_to_price_calls_that_cannot_be_made(plugin):
    source = """
        from koikoi import Modifier

        @hookimpl
        def koikoi_may_call(position):
            return not position.calls

        @hookimpl
        def koikoi_modifiers():
            return [Modifier("m", name="M", times=lambda position: (1, 9)[position.calls])]
    """
    assert choice(moon_taken(koikoi.load_variant(**plugin(source)))) == "koikoi"


def test_it_pays_no_fine_to_put_off_a_bad_discard(plugin):
    source = """
        from koikoi.effects import NewMove, Pay

        @hookimpl
        def koikoi_moves(table):
            return NewMove("fine")

        @hookimpl
        def koikoi_make_move(table):
            return Pay(3, by=table.seat)
    """
    cards = {"hand": "moon", "field": "iris-chaff-1", "captured": ["", "crane curtain sake-cup"]}
    match = deal(koikoi.load_variant(**plugin(source)), cards_left=1, **cards)
    assert (offered(match), choice(match)) == ({"play moon", "do fine"}, "play moon")
