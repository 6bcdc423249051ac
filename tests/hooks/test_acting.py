"""When each hook that acts is called, what it is shown, and the moves that it may offer."""

import sys

import pytest

import koikoi
from koikoi.testing import deal, play, variant_with
from support.house import write_house
from support.positions import POETRY, moon_taken, names, offered

CARDS = {"hand": "crane", "opponent_hand": "moon", "field": "pine-ribbon", "stock": "deer"}


def house(source, **keys):
    return variant_with(write_house(source), **keys)


@pytest.fixture
def heard(monkeypatch):
    """What hooks pass to `sys.hear`, once each however often they are asked."""
    notes = {}
    monkeypatch.setattr(sys, "hear", lambda *note: notes.update({note: None}), raising=False)
    return notes


def test_the_moments_of_a_turn_come_in_order(heard):
    variant = house("""
        import sys
        def koikoi_after_deal(table): sys.hear("deal", table.seat)
        def koikoi_before_turn(table): sys.hear("before", table.seat, table.turn)
        def koikoi_moves(table): sys.hear("moves", table.seat)
        def koikoi_after_card(card, taken, from_hand):
            sys.hear(card.id, *map(str, taken), from_hand)
        def koikoi_after_turn(table): sys.hear("after", *map(str, table.taken), table.stock)
    """)
    play(deal(variant, **CARDS), "play crane")
    assert list(heard) == [
        *[("deal", 0), ("before", 0, 1), ("moves", 0)],
        *[("crane", "pine-ribbon", True), ("deer", False), ("after", "crane", "pine-ribbon", 23)],
        *[("before", 1, 1), ("moves", 1)],
    ]


def test_koikoi_before_turn_sees_every_hand_and_the_order_of_play(heard):
    variant = house(
        """
        import sys
        def koikoi_before_turn(table):
            sys.hear(table.seats, table.opponents, "moon" in table.of(0).hand, table.of(2).passes)
            sys.hear(table.turn, table.of(1).turn, table.of(0).turn)
        """,
        mods=["three-players"],
    )
    deal(variant, hands=["moon"], dealer=1, seat=2, cards_left=0, passes=[0, 0, 1])
    last = variant.hand_size
    assert list(heard)[:2] == [((1, 2, 0), (0, 1), True, 1), (last, last, last - 1)]


def test_the_last_turn_is_known_once_its_card_is_down():
    variant = house("def koikoi_after_turn(table): return Pay(int(table.is_last_turn), to=0)")
    for cards_left, paid in ((2, 0), (1, 1)):
        match = deal(variant, **CARDS, cards_left=cards_left, totals=[0, 0])
        play(match, "play crane")
        assert match.totals == (paid, 0)


def test_history_has_the_deal_the_turn_and_earlier_results(heard):
    variant = house("""
        import sys
        def koikoi_after_turn(table, history):
            sys.hear(len(history.events), *(event.kind for event in history.this_turn))
            return EndRound(1, 4) if table.seat == 1 else None
        def koikoi_after_deal(history):
            sys.hear(*(result.score for result in history.results))
    """)
    play(deal(variant, **CARDS | {"stock": "deer boar"}), "play crane", "play moon")
    first, second = (4, "play", "capture", "draw", "miss"), (8, "play", "miss", "draw", "miss")
    assert list(heard) == [(), first, second, (4,)]


def test_koikoi_after_turn_captures_in_time_to_score():
    match = deal(
        house("def koikoi_after_turn(): return Capture('cherry-ribbon')"),
        **CARDS,
        captured=["plum-ribbon", "cherry-ribbon"],
    )
    play(match, "play crane")
    assert offered(match) == {"stop", "koikoi"}


def test_koikoi_before_scoring_may_still_change_the_winners_pile():
    source = "def koikoi_before_scoring(winner): return Capture('phoenix', winner)"
    match = moon_taken(house(source), others={1: "phoenix"})
    play(match, "stop")
    [ending] = [event for event in match.events if event.kind == "result"]
    assert list(ending.scoresheet.yaku) == ["four-brights"]


def test_koikoi_after_round_is_given_the_result_and_may_pay():
    source = "def koikoi_after_round(result): return Pay(result.score * 10, to=1)"
    match = moon_taken(house(source), totals=[0, 0])
    play(match, "stop")
    plain = moon_taken(koikoi.load_variant(), totals=[0, 0])
    play(plain, "stop")
    assert match.totals == (plain.totals[0], plain.totals[1] + 10 * plain.results[0].score)


def test_koikoi_after_deal_sees_what_an_earlier_plugin_did():
    first = write_house("def koikoi_after_deal(): return Draw(2, to='pile')", "first.py")
    second = write_house("def koikoi_after_deal(table): return Pay(len(table.captured), to=0)")
    gains = [deal(variant_with(order)).totals for order in ([first, second], [second, first])]
    assert [mine - theirs for mine, theirs in gains] == [2, 0]


def offering(keywords):
    source = f"""
        def koikoi_moves(table, history):
            if not any(event.kind == "move" for event in history.events):
                return NewMove("wave", "crane", label="Wave it", {keywords})
        def koikoi_make_move(): pass
    """
    return deal(house(source), **CARDS)


def test_koikoi_moves_stand_for_a_card_and_show_their_own():
    match = offering("")
    assert {"do wave crane", "play crane"} <= offered(match)
    move, *rest = play(match, "do wave crane")
    assert (move.kind, move.name, move.label, move.rule) == ("move", "wave", "Wave it", "house")
    assert ([event.kind for event in rest], match.seat) == (["draw", "miss"], 1)
    assert names(match.view(1).shown[0]) == {"crane"}


def test_a_free_move_leaves_the_card_to_play():
    match = offering("free=True")
    assert [event.kind for event in play(match, "wave")] == ["move"]
    assert (match.seat, len(match.legal_moves)) == (0, 8)


def test_a_required_move_forbids_the_cards_by_name():
    match = offering("required=True")
    assert offered(match) == {"do wave crane"}
    with pytest.raises(koikoi.IllegalMoveError, match="forbidden by the rule house"):
        match.apply("play crane")


def test_koikoi_after_card_asks_another_seat_and_the_turn_comes_back():
    variant = house("""
        def koikoi_after_card(table, from_hand):
            if from_hand:
                return Ask("A tip?", (name for name in ("yes", "no")), seat=table.opponents[0])
        def koikoi_make_move(table, move):
            return Pay(2, by=table.seat) if move.name == "yes" else None
    """)
    match = deal(variant, **CARDS)
    play(match, "play crane")
    assert (match.seat, match.view().question, offered(match)) == (1, "A tip?", {"do yes", "do no"})
    match = koikoi.Match.resume(match.record())
    told = [(event.kind, event.seat) for event in play(match, "yes")]
    assert told == [("move", 1), ("effect", 1), ("draw", 0), ("miss", 0)]
    assert match.totals[0] - match.totals[1] == 2


def test_koikoi_make_move_is_called_for_its_own_plugins_move_alone():
    source = """
        def koikoi_moves(): return NewMove("{0}", free=True)
        def koikoi_make_move(): return Pay({1}, to=0)
    """
    files = [write_house(source.format(n, pay), f"{n}.py") for n, pay in (("a", 1), ("b", 10))]
    match = deal(variant_with(files), totals=[0, 0])
    play(match, "b")
    assert match.totals == (10, 0)


def test_payments_see_the_final_piles_and_counters():
    variant = house("""
        def koikoi_counters(): return [Counter("luck")]
        def koikoi_payments(table): return len(table.captured), table.of(1).counter("luck")
    """)
    match = moon_taken(variant, counters=[{}, {"luck": -7}])
    [event] = [event for event in play(match, "stop") if event.kind == "payments"]
    assert (event.rule, event.payments, match.results[0].payments) == ("house", (4, -7), (4, -7))


def test_a_modifier_may_fall_on_one_payer():
    source = """
        def koikoi_modifiers():
            bare = lambda position: not position.opponent_captured
            return [Modifier("bare", times=3, when=bare, per_payer=True)]
    """
    variant = house(source, mods=["three-players"], overrides={"payment": "transfer"})
    match = moon_taken(variant, others={1: POETRY})
    points = match.view().points
    play(match, "stop")
    assert match.results[0].payments == (4 * points, -points, -3 * points)
