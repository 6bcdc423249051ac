import pytest

import koikoi
from koikoi.testing import deal, variant_with
from support import codes, played
from support.positions import after, moon_taken, run_out

DRAWS = {"exhausted": "draw"}


@pytest.mark.parametrize(
    ("options", "before", "then"),
    [({}, 1, 2), ({}, 2, 4), ({}, 4, 8), ({}, 8, 8), ({"most": 32}, 8, 16), ({"most": 3}, 2, 3)],
)
def test_a_drawn_round_doubles_the_stake_up_to_the_limit(options, before, then):
    variant = variant_with("carried-stake", options, overrides=DRAWS)
    match = deal(variant, cards_left=1, counters={"stake": before})
    assert run_out(match).payments == (0, 0)
    assert [match.view(seat).counter("stake") for seat in (0, 1)] == [then, then]


@pytest.mark.parametrize("winner", [0, 1])
def test_the_stake_multiplies_anyones_win_and_the_win_ends_the_run(winner):
    match = moon_taken(koikoi.load_variant("carried-stake"), winner, counters={"stake": 4})
    assert after(match, "stop").results[0].scores[winner] == 5 * 4
    assert match.view().counter("stake") == 1


def test_through_whole_matches_each_win_is_doubled_for_each_draw_before_it():
    variant, seen = koikoi.load_variant("carried-stake", overrides={"stop_minimum": 5}), set()
    for seed in range(4):
        draws = 0
        for event in played(variant, seed).events:
            if event.kind == "result" and not event.result.void:
                if sheet := event.scoresheet:
                    plain = sheet.points * (2 if sheet.points >= 7 else 1)
                    assert event.result.score == plain * min(2**draws, 8)
                    seen.add(min(draws, 3))
                draws = draws + 1 if event.result.winner is None else 0
    assert seen == {0, 1, 2, 3}


def test_it_warns_where_no_round_is_drawn():
    assert codes("standard", overrides={"plugins.carried-stake": True}) == ["plugin-problem"]
