"""What each effect does, and the event that tells of it."""

import pytest

import koikoi
from koikoi.effects import Add, Draw, EndRound, GivePass, Pay, Reset
from koikoi.testing import check_conformance, deal, play, variant_with
from support.house import write_house
from support.positions import names, offered

COUNTERS = """
def koikoi_counters():
    return [Counter("luck", start=2), Counter("pot", per="table"), Counter("fame", lasts="match")]
"""


def act(effects, mods=(), **position):
    """Seat 0 makes a free move that has these effects. Give the match, and their events."""
    source = (
        f"{COUNTERS}def koikoi_moves(): return NewMove('act', free=True)\n"
        f"def koikoi_make_move(table): return [{effects}]"
    )
    cards = {"hands": ["crane", "moon"], "field": "boar", "stock": "deer bridge", "cards_left": 3}
    match = deal(variant_with(write_house(source), mods=mods), **(cards | position))
    events = [event for event in play(match, "act") if event.kind == "effect"]
    assert {event.rule for event in events} <= {"house"}
    return match, events


def told(events):
    return [(event.seat, names(event.cards), event.source) for event in events]


def test_capture_takes_from_the_field_a_hand_and_a_pile():
    match, events = act("Capture('boar crane curtain')", captured=["", "curtain"])
    assert names(match.view(0).captured) == {"boar", "crane", "curtain"}
    assert (len(match.view(0).hand), len(match.view(0).field), len(match.view(1).captured)) == (
        2,
        0,
        0,
    )
    assert told(events) == [(0, {"curtain"}, 1), (0, {"boar", "crane"}, None)]


def test_capture_for_a_partner_fills_the_teams_pile():
    match, events = act("Capture('boar', seat=2)", mods=["teams"])
    assert [len(match.view(seat).captured) for seat in range(4)] == [1, 0, 1, 0]
    assert told(events) == [(2, {"boar"}, None)]


def test_to_hand_from_another_hand_is_face_down():
    match, events = act("ToHand('moon')")
    assert "play moon" in offered(match)
    assert (len(match.view(1).hand), names(match.view(1).shown[0])) == (2, set())
    assert told(events) == [(0, set(), 1)]


def test_to_hand_from_the_field_is_seen():
    match, events = act("ToHand('geese')", field="geese")
    assert names(match.view(1).shown[0]) == {"geese"}
    assert told(events) == [(0, {"geese"}, None)]


def test_to_field_captures_nothing():
    match, events = act("ToField('moon')", field="geese")
    assert names(match.view().field) == {"moon", "geese"}
    assert told(events) == [(1, {"moon"}, 1)]


@pytest.mark.parametrize(("to", "pile"), [("pile", "captured"), ("field", "field")])
def test_a_draw_into_the_open_is_told(to, pile):
    match, events = act(f"Draw(2, to={to!r})", field="")
    assert names(getattr(match.view(0), pile)) == {"deer", "bridge"}
    assert told(events) == [(0, {"deer", "bridge"}, None)]


def test_a_draw_to_a_hand_is_secret():
    match, [event] = act("Draw(seat=1)")
    assert ("deer" in match.view(1).hand, "deer" in match.view(0).unseen) == (True, True)
    assert (event.cards, event.effect) == ((), Draw(1, 1))


def test_a_draw_goes_as_far_as_the_stock_lasts():
    _, [event] = act("Draw(99, to='pile')")
    assert event.effect.count == 48 - 3 - 3 - 1


def test_show_leaves_the_card_in_its_hand():
    match, events = act("Show('moon')")
    assert ("moon" in match.view(1).hand, names(match.view(0).shown[1])) == (True, {"moon"})
    assert told(events) == [(1, {"moon"}, None)]


def test_add_changes_a_sides_counter_or_the_tables():
    match, events = act("Add('luck', -5), Add('pot', 4)")
    assert [match.view(seat).counter("luck") for seat in (0, 1)] == [-3, 2]
    assert [match.view(seat).counter("pot") for seat in (0, 1)] == [4, 4]
    assert [(e.seat, e.effect) for e in events] == [(0, Add("luck", -5, 0)), (None, Add("pot", 4))]


def test_reset_goes_to_the_start_or_to_a_value():
    match, events = act("Reset('luck'), Reset('luck', 7, seat=1)", counters={"luck": 9})
    assert [match.view(seat).counter("luck") for seat in (0, 1)] == [2, 7]
    assert [event.effect for event in events] == [Reset("luck", 2, 0), Reset("luck", 7, 1)]


def test_koikoi_counters_outlast_the_deal_only_if_they_say_so():
    match, _ = act("Add('luck'), Add('fame'), EndRound()")
    assert (match.round, match.view(0).counter("luck"), match.view(0).counter("fame")) == (2, 2, 1)
    assert match.results[0].counters["luck"] == (3, 2)


@pytest.mark.parametrize(
    ("parties", "totals"),
    [({"by": 0, "to": 1}, (7, 13)), ({"to": 1}, (10, 13)), ({"by": 1}, (10, 7))],
)
def test_pay_moves_points_at_once(parties, totals):
    match, [event] = act(f"Pay(3, **{parties})", totals=[10, 10])
    assert (match.totals, event.effect) == (totals, Pay(3, **parties))


def test_a_pass_is_a_turn_of_the_stock_alone():
    match, [event] = act("GivePass()")
    assert (match.view(0).passes, event.effect) == (1, GivePass(1, 0))
    assert [event.kind for event in play(match, "pass")] == ["pass", "draw", "miss"]
    assert (match.view(0).passes, len(match.view(0).hand), match.seat) == (0, 3, 1)


@pytest.mark.parametrize(
    ("ending", "score"), [(EndRound(), 0), (EndRound(1), 5), (EndRound(1, 9), 9)], ids=repr
)
def test_end_round_draws_or_pays_yaku_or_pays_exactly(ending, score):
    match, [event] = act(repr(ending), captured=["", "pine-ribbon plum-ribbon cherry-ribbon"])
    [result] = match.results
    assert (result.winner, result.score, result.void) == (ending.winner, score, False)
    assert (event.effect, match.round) == (ending, 2)


def test_an_effect_that_changes_nothing_makes_no_event():
    assert act("Add('luck', 0), Pay(0, to=1), GivePass(0), Capture([]), ToField('boar')")[1] == []


EVERYTHING = f"""{COUNTERS}
def koikoi_moves(table):
    if table.counter("luck") > 0:
        yield NewMove("swap", list(table.hand)[:1], free=True)
def koikoi_make_move(options, table, move):
    if move.name == "swap":
        yield Add("luck", -1)
        yield from (ToField(move.cards), Draw())
        yield Ask("A toll?", ["toll", "waive"], seat=table.opponents[0])
    elif move.name == "toll":
        yield Pay(options["toll"], by=table.opponents[-1], to=table.seat)
def koikoi_after_card(table, card, taken):
    if card.kind == "bright" and taken:
        yield Capture(list(table.of(table.opponents[0]).captured)[:1])
        yield Show(table.hand)
        yield GivePass()
def koikoi_after_round(result):
    yield Add("fame", seat=result.dealer)
    yield Pay(1, by=result.dealer)
"""


@pytest.mark.parametrize("mods", [[], ["three-players"], ["four-players"], ["teams"]], ids=str)
@pytest.mark.sweep
def test_the_effects_together_conform_at_every_table(mods):
    plugin = write_house(EVERYTHING)
    variant = variant_with(plugin, {"toll": 2}, mods=mods, overrides={"rounds": 2})
    check_conformance(variant, matches=3)
    assert "do swap" in " ".join(offered(koikoi.Match(variant, 1)))
