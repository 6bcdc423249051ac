"""The plugins that act, alone and all at once, in everything that a match can be put through."""

import json
import random

import pytest

import koikoi
from koikoi.presentation.scene.hints import hint_for
from koikoi.testing import check_conformance
from support import ACTING, played, replayed, run, secrecy
from support.harness import SEATINGS

each_and_all = pytest.mark.parametrize("mods", [*([name] for name in ACTING), ACTING], ids="+".join)


def short(mods):
    return koikoi.load_variant(mods=mods, overrides={"rounds": 3})


@each_and_all
@pytest.mark.parametrize("seating", SEATINGS, ids=str)
@pytest.mark.sweep
def test_conformance_at_every_table(mods, seating):
    check_conformance(short([*mods, *seating]), matches=3)


@each_and_all
@pytest.mark.sweep
def test_a_match_saved_resumed_and_undone_at_each_move_is_the_same_match(mods):
    whole = played(koikoi.load_variant(mods=mods, overrides={"rounds": 2}), seed=4)
    match = koikoi.Match(whole.variant, seed=4)
    for view, move in koikoi.replay(whole.record()):
        before = secrecy.contents(match.view())
        assert before["legal_moves"] == view.legal_moves
        match.apply(move)
        match.undo(view.seat)
        assert secrecy.contents(match.view()) == before
        match.apply(move)
        saved = json.loads(json.dumps(match.record().to_document()))
        match = koikoi.Match.resume(replayed(saved))
    assert (match.results, match.totals) == (whole.results, whole.totals)


@each_and_all
def test_a_hint_ranks_every_legal_move(mods):
    match, rng = koikoi.Match(short(mods), seed=4), random.Random(0)
    for _ in range(6):
        match.apply(rng.choice(match.legal_moves))
    hint = hint_for(match, koikoi.describe(match, match.seat))
    assert sorted(str(option.move) for option in hint.options) == sorted(
        map(str, match.legal_moves)
    )


@each_and_all
def test_the_replay_command_shows_a_saved_match(mods, write):
    match = played(short(mods), seed=4)
    result = run("replay", write("game.json", json.dumps(match.record().to_document())))
    assert result.exit_code == 0
    assert all(str(total) in result.stdout for total in match.totals)
