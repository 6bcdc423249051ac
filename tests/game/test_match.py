import copy
import pickle
import random
from dataclasses import replace

import pytest

import koikoi
from koikoi.testing import deal
from support import played, replayed, standard


def snapshot(match):
    return match.record(), match.events, match.legal_moves, match.totals


def test_the_five_line_example():
    match = koikoi.Match(koikoi.load_variant("ten-hand"), seed=7)
    while not match.is_over:
        match.apply(match.legal_moves[0])
    assert [result.round for result in match.results if not result.void] == list(range(1, 13))
    assert match.legal_moves == ()
    assert match.totals[match.winner] == max(match.totals)
    with pytest.raises(koikoi.IllegalMoveError, match="over"):
        match.apply("stop")


def test_a_seed_decides_the_match():
    assert played(standard(), 5).record() == played(standard(), 5).record()
    assert played(standard(), 5).record().deals != played(standard(), 6).record().deals


@pytest.mark.parametrize(
    ("move", "error"),
    [
        ("play moon", koikoi.IllegalMoveError),
        ("take pine-ribbon", koikoi.IllegalMoveError),
        ("stop", koikoi.IllegalMoveError),
        (koikoi.Move("play"), koikoi.IllegalMoveError),
        ("play crain", koikoi.NotationError),
        ("dance", koikoi.NotationError),
        ("", koikoi.NotationError),
        (3, koikoi.NotationError),
    ],
)
def test_a_refused_move_changes_nothing(move, error):
    match = deal(standard(), hand="crane", opponent_hand="moon", field="pine-ribbon")
    before = snapshot(match)
    with pytest.raises(error):
        match.apply(move)
    assert snapshot(match) == before


def test_a_move_that_breaks_a_rule_midway_changes_nothing():
    variant = standard(yaku={"huge": {"needs": ["crane"], "points": "100000 * 100000"}})
    match = deal(variant, hand="crane", field="pine-ribbon", stock="moon")
    before = snapshot(match)
    with pytest.raises(koikoi.RuleError):
        match.apply("play crane")
    assert snapshot(match) == before


def test_a_turn_is_told_step_by_step():
    match = deal(standard(), hand="crane", field="pine-ribbon", stock="moon")
    events = match.apply("play Crane")
    assert [(e.kind, e.seat, str(e.card), list(map(str, e.cards))) for e in events] == [
        ("play", 0, "crane", []),
        ("capture", 0, "crane", ["pine-ribbon"]),
        ("draw", 0, "moon", []),
        ("miss", 0, "moon", []),
    ]


def test_a_view_never_changes_and_the_waiting_seat_has_no_moves():
    match = deal(standard(), hand="crane", field="pine-ribbon", stock="moon")
    view = match.view()
    assert match.view(1).legal_moves == ()
    match.apply("play crane")
    assert ("crane" in view.hand, len(view.captured), len(view.legal_moves)) == (True, 0, 8)


def test_a_match_resumes_at_every_decision_and_ends_the_same():
    bots = [koikoi.load_bot("random"), koikoi.load_bot("search:8")]
    whole = koikoi.Match(standard(rounds=3), seed=4)
    whole.play_out(bots)
    broken = koikoi.Match(standard(rounds=3), seed=4)
    while not broken.is_over:
        broken.apply(broken.ask(bots[broken.seat]))
        broken = koikoi.Match.resume(broken.record())
    assert broken.record() == whole.record()


def test_a_record_with_no_seed_can_be_played_on():
    match = koikoi.Match(standard(), seed=1)
    resumed = koikoi.Match.resume(replace(match.record(), seed=None))
    assert resumed.legal_moves == match.legal_moves
    resumed.play_out([koikoi.load_bot("greedy")] * 2)
    assert replayed(resumed.record().to_document()).totals == resumed.totals


def test_an_imagined_match_fits_the_view_and_leaves_the_real_one_alone():
    match = koikoi.Match(standard(), seed=2)
    view, before, rng = match.view(), snapshot(match), random.Random(0)
    worlds = [koikoi.Match.imagine(view, rng) for _ in range(5)]
    assert all((w.view().hand, w.view().field) == (view.hand, view.field) for w in worlds)
    assert len({world.view(1 - view.seat).hand for world in worlds}) == 5
    worlds[0].play_out([koikoi.load_bot("random")] * 2)
    assert snapshot(match) == before


def test_the_waiting_seat_can_imagine_too():
    match = koikoi.Match(standard(), seed=2)
    world = koikoi.Match.imagine(match.view(1 - match.seat), random.Random(0))
    assert (world.seat, len(world.legal_moves)) == (match.seat, 8)


@pytest.mark.parametrize(
    "twin_of", [copy.copy, copy.deepcopy, lambda m: pickle.loads(pickle.dumps(m))]
)
def test_a_copy_plays_on_by_itself(twin_of):
    match = koikoi.Match(koikoi.load_variant("month-run"), seed=2)
    before, twin = snapshot(match), twin_of(match)
    assert copy.copy(twin.view()).hand == match.view().hand
    twin.play_out([koikoi.load_bot("random")] * 2)
    assert snapshot(match) == before
    assert twin.record() == played(match.variant, seed=2).record()


def test_a_variant_is_changed_by_loading_and_never_in_place():
    variant = standard(rounds=3)
    with pytest.raises(TypeError, match="load_variant"):
        replace(variant, hand_size=10)
    changed = koikoi.load_variant(variant, overrides={"hand_size": 10})
    assert (len(koikoi.Match(changed).view().hand), changed.rounds) == (10, 3)


def test_undo_takes_back_a_move_and_all_that_followed_even_into_an_earlier_deal():
    match, earlier = koikoi.Match(koikoi.load_variant("three-players"), seed=1), []
    while len(match.results) < 2:
        if match.seat == 2:
            earlier.append((snapshot(match), match.results))
        match.apply(match.legal_moves[0])
    while earlier:
        match.undo(2)
        assert (snapshot(match), match.results) == earlier.pop()
    with pytest.raises(koikoi.IllegalMoveError, match="no move"):
        match.undo(2)
    with pytest.raises(ValueError, match="seats are"):
        match.undo(3)


def test_a_finished_match_can_be_undone_and_ends_the_same_again():
    match = played(standard(rounds=2))
    whole = snapshot(match)
    match.undo(0)
    assert (match.is_over, match.seat, match.winners) == (False, 0, ())
    match.play_out(koikoi.load_bot("random"))
    assert snapshot(match) == whole


def test_both_partners_win_a_match_and_nobody_a_drawn_one():
    cards = {"field": "pampas-chaff-1", "stock": "iris-chaff-1", "round": 12, "seat": 3}
    cards |= {"hands": ["", "", "", "moon"], "captured": ["", "crane curtain"], "cards_left": 1}
    won = deal(koikoi.load_variant("teams"), **cards)
    drawn = deal(koikoi.load_variant("teams"), totals=[5], **cards)
    for match in (won, drawn):
        match.apply("play moon")
    assert (won.winners, won.winner, won.totals) == ((1, 3), 1, (0, 5, 0, 5))
    assert (drawn.is_over, drawn.winners, drawn.winner) == (True, (), None)


def test_one_bot_can_play_every_seat():
    match = koikoi.Match(koikoi.load_variant("three-players"), seed=0)
    with pytest.raises(koikoi.KoikoiError, match="each of the 3 seats"):
        match.play_out([koikoi.load_bot("random")] * 2)
    match.play_out(koikoi.load_bot("random"))
    assert match.record() == played(match.variant, players=["random"] * 3).record()


def test_a_bot_that_returns_nothing_is_told_what_to_return():
    match = koikoi.Match(standard(), seed=0)
    before = snapshot(match)
    with pytest.raises(koikoi.KoikoiError, match=r"returned None.*legal_moves"):
        match.play_out(lambda view, rng: None)
    assert snapshot(match) == before


@pytest.mark.parametrize("name", ["standard", "must-capture", "miss-to-hand", "teams", "yakuza"])
def test_a_pickled_view_gives_the_same_moves(name):
    match, bot = koikoi.Match(koikoi.load_variant(name), seed=1), koikoi.load_bot("search:16")
    for _ in range(12):
        view = match.view()
        twin = pickle.loads(pickle.dumps(view))
        assert (twin.hand, twin.events, twin.shown) == (view.hand, view.events, view.shown)
        move = bot(view, random.Random(0))
        assert bot(twin, random.Random(0)) == move
        match.apply(move)


@pytest.mark.parametrize(
    "call",
    [
        lambda: koikoi.Match("standard"),
        lambda: koikoi.Match(koikoi.load_variant(), seed="x"),
        lambda: koikoi.Match.resume("game.json"),
        lambda: koikoi.Match.imagine(koikoi.Match(koikoi.load_variant()), None),
        lambda: koikoi.load_variant(5),
        lambda: koikoi.testing.deal("standard"),
        lambda: koikoi.testing.check_conformance("plugin.py"),
    ],
)
def test_an_argument_of_the_wrong_type_gets_the_librarys_error(call):
    with pytest.raises(koikoi.KoikoiError) as raised:
        call()
    assert isinstance(raised.value, TypeError)
