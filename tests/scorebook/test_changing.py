"""Corrections, changes that cross, and what a group's matches add up to."""

import csv
import io
from dataclasses import astuple

import pytest

from koikoi.scorebook.changes import Change, ConflictError, changed, checked_tally
from koikoi.scorebook.settlement import ImpossibleError
from koikoi.scorebook.standings import rounds_csv, standings, standings_csv
from koikoi.util.errors import NotationError
from support import standard
from support.scorekeeper import Keeper

PAIR = ("Aiko", "Ben")
BRIGHTS = "crane curtain moon"  # 5
FIVE_BRIGHTS = f"{BRIGHTS} rain-man phoenix"  # 10, doubled


def test_rounds_after_a_corrected_knockout_are_kept_and_count_again():
    keeper = Keeper(mods=["zero-sum"], starting_points=20, knockout=True)
    for winner in (0, 1, 1):
        keeper.add(winner, BRIGHTS)
    keeper.correct(0, 0, FIVE_BRIGHTS)
    assert (keeper.totals, keeper.tally.winners) == ([40, 0], (0,))
    over = "the match was over after round 1"
    assert [line.problem for line in keeper.tally.lines] == ["", over, over]
    with pytest.raises(ImpossibleError, match=over):
        keeper.add(0, BRIGHTS)
    keeper.correct(0, 0, BRIGHTS)
    assert (keeper.totals, keeper.tally.is_over) == ([15, 25], False)


def test_a_round_that_a_removal_makes_impossible_holds_up_the_later_ones():
    keeper = Keeper(mods=["month-cards"])
    first = keeper.entry(0, BRIGHTS)
    keeper.change(0, None, first)
    keeper.add(1, "warbler plum-ribbon plum-chaff-1 plum-chaff-2")
    keeper.add(0, BRIGHTS)
    before = keeper.tally
    keeper.change(0, first, None)
    assert [line.problem for line in keeper.tally.lines] == [
        "Ben has no yaku to stop with",
        "it waits for round 1 to be corrected",
    ]
    assert (keeper.totals, keeper.tally.upcoming) == ([0, 0], None)
    keeper.change(0, None, first)
    assert keeper.tally == before


def test_a_change_to_a_match_that_has_moved_on_is_refused():
    keeper = Keeper()
    ours, theirs = keeper.entry(0, BRIGHTS), keeper.entry(1, BRIGHTS)
    keeper.change(0, None, theirs)
    with pytest.raises(ConflictError, match=r"just entered this round\. Ben stopped"):
        changed(keeper.variant, keeper.tally, Change(PAIR, 0, 0, None, ours))
    keeper.change(1, None, theirs)
    for stale in (
        Change(PAIR, 0, 2, ours, theirs),
        Change(PAIR, 0, 3, theirs, None),
        Change(PAIR, 5, 2, None, ours),
    ):
        with pytest.raises(ConflictError, match="just changed"):
            changed(keeper.variant, keeper.tally, stale)
    corrected = changed(keeper.variant, keeper.tally, Change(PAIR, 0, 1, theirs, ours))
    assert corrected.entries == (ours, theirs)


@pytest.mark.parametrize(
    ("players", "problem"),
    [
        (["Aiko", "aiko "], "two players are called"),
        (["Aiko", "\u200b "], "player 2 has no name"),
        (["Aiko"], "for 2 players"),
        (list("ABCDEFGHIJK"), "10 people at most, not 11"),
    ],
)
def test_players_can_be_told_apart(players, problem):
    with pytest.raises(NotationError, match=problem):
        checked_tally(standard(), players, 0, [], "")


def match_of(players, *winners):
    keeper = Keeper(rounds=2, starting_points=10)
    entries = [keeper.entry(winner, BRIGHTS) for winner in winners]
    return checked_tally(keeper.variant, players, 0, entries, "2026-01-09")


def test_standings_add_up_a_groups_matches():
    matches = [match_of(["Aiko", "Ben"], 0, 1), match_of(["ben", "Chie"], 1, 1)]
    matches.append(match_of(["Ben", "Aiko"], 0))
    assert list(map(astuple, standings(matches))) == [
        ("Chie", 1, 1, 0, 2, 10, 0),
        ("Ben", 2, 0, 1, 2, 10, 0),
        ("Aiko", 1, 0, 1, 1, 5, 0),
    ]


def test_names_stay_text_in_a_spreadsheet():
    matches = [match_of(["=1+1", 'Ben, "B"'], 0)]
    first, second = csv.DictReader(io.StringIO(rounds_csv(matches)))
    assert (first["player"], first["points"], first["total"]) == ("'=1+1", "5", "15")
    assert first["how"].startswith("'=1+1 stopped")
    assert second["player"] == 'Ben, "B"'
    assert standings_csv(matches).splitlines()[1] == "'=1+1,0,0,0,1,5"


def test_a_spreadsheet_has_each_players_yaku():
    keeper = Keeper(mods=["both-score"])
    keeper.add(0, f"{BRIGHTS} boar deer butterflies", sides=[{}, {"chaff": 10}])
    keeper.add(1, BRIGHTS)
    rows = csv.DictReader(io.StringIO(rounds_csv([keeper.tally])))
    yaku = [row["yaku"] for row in rows]
    assert yaku == ["Boar-Deer-Butterflies; Three Brights", "Chaff", "", "Three Brights"]


@pytest.mark.parametrize(("rounds", "winners"), [([1], (1,)), ([1, 0], ())])
def test_a_match_that_is_ended_early_goes_to_the_highest_total(rounds, winners):
    keeper = Keeper()
    entries = [keeper.entry(winner, BRIGHTS) for winner in rounds]
    keeper.tally = checked_tally(keeper.variant, PAIR, 0, entries, "", ended=True)
    assert (keeper.tally.is_over, keeper.tally.winners) == (True, winners)
    with pytest.raises(ConflictError, match="has been ended"):
        keeper.add(0, BRIGHTS)
    keeper.correct(0, 0, BRIGHTS)
    assert keeper.tally.winners == (0,)


def test_a_fixed_score_waits_to_be_checked_while_its_stake_is_another():
    keeper, win = Keeper("go-stop"), {"sides": [{}, {"chaff": 6}, {"chaff": 6}]}
    keeper.add(0, "crane curtain moon", **win)
    keeper.add(2, ending="plugin", score=3)
    totals = keeper.totals
    keeper.correct(0)  # a nagari, which doubles the stake
    assert (
        keeper.tally.lines[1].problem == "its fixed score needs checking, since Stake has changed"
    )
    assert keeper.totals == [0, 0, 0]
    keeper.correct(0, 0, "crane curtain moon", **win)
    assert keeper.totals == totals
    keeper.correct(0)
    keeper.correct(1, 2, ending="plugin", score=6)
    assert keeper.totals == [-6, -6, 12]
