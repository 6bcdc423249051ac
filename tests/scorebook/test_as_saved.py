"""Deals whose saved points no longer follow from the rules."""

import csv
import io
import json
from pathlib import Path

import pytest

import koikoi
from koikoi.game.record import rules_document
from koikoi.scorebook.book import KeptMatch
from koikoi.scorebook.changes import ConflictError, rescored
from koikoi.scorebook.standings import rounds_csv, standings
from support.scorekeeper import NAMES, Keeper, load_scorebook, reopened

PATH = Path("club.json")
BRIGHTS = "crane curtain moon"  # 5
DRAW = {"ending": "exhausted", "points": [0, 0]}


def win(winner, points, cards=BRIGHTS, **more):
    sides = [{"captured": cards.split()} if seat == winner else {} for seat in range(len(points))]
    return {"ending": "stop", "winner": winner, "sides": sides, "points": points} | more


def opened(keeper, *deals, **heading):
    """The keeper, going on from a file with these deals, which it writes back the same."""
    match = {"players": [*NAMES[: keeper.variant.players]], "dealer": 0, "deals": [*deals]}
    document = {"format": 1, **rules_document(keeper.variant), "matches": [match | heading]}
    PATH.write_text(json.dumps(document))
    book = load_scorebook(PATH)
    assert book.to_document() == json.loads(PATH.read_bytes())
    [keeper.tally] = book.tallies
    return keeper


def reopen(keeper):
    [keeper.tally] = reopened(keeper).tallies


def points(keeper):
    return [line.outcome and list(line.outcome.result.payments) for line in keeper.tally.lines]


def test_saved_points_count_everywhere_and_the_match_goes_on_from_them():
    keeper = opened(Keeper(), win(0, [7, 0]), win(1, [0, 5]))
    assert [line.difference and line.difference.points for line in keeper.tally.lines] == [
        (5, 0),
        None,
    ]
    assert keeper.draft(0, BRIGHTS).outcome.result.totals == (12, 5)
    keeper.add(0, BRIGHTS)
    assert [(row.rounds_won, row.points) for row in standings([keeper.tally])] == [(2, 12), (1, 5)]
    row = next(csv.DictReader(io.StringIO(rounds_csv([keeper.tally]))))
    assert (row["points"], row["total"], row["yaku"]) == ("7", "7", "Three Brights")


def test_a_deal_that_is_now_refused_keeps_its_points_and_its_winner():
    keeper = opened(Keeper(), win(1, [0, 3], "crane curtain"))
    assert keeper.tally.lines[0].difference.problem == "Ben has no yaku to stop with"
    assert (keeper.totals, keeper.tally.upcoming.dealer) == ([0, 3], 1)
    assert rescored(keeper.variant, keeper.tally) == keeper.tally
    keeper.correct(0, 1, BRIGHTS)
    assert (keeper.totals, keeper.tally.lines[0].difference) == ([0, 5], None)


@pytest.mark.parametrize("paid_by", ["nobody", "non-dealers", "all-players"])
@pytest.mark.parametrize("saved", [[-1, -7, -8, 16], [-9, -7, -8, 24]])
def test_a_saved_nagari_with_other_payments_is_still_won_by_nobody(paid_by, saved):
    deal = {
        "ending": "exhausted",
        "playing": [0, 1, 2],
        "sales": [{"seller": 3, "points": 5}],
        "side_payments": [{"payer": 0, "receiver": 1, "points": 1}],
        "points": saved,
    }
    keeper = Keeper("go-stop", people=4, sitting_out={"sales_paid_by": paid_by})
    [keeper.tally] = reopened(keeper, lambda match: match.update(deals=[deal])).tallies
    assert (keeper.totals, keeper.tally.lines[0].outcome.result.winner) == (saved, None)
    assert [count.value for count in keeper.tally.upcoming.counters] == [2]


def test_a_correction_settles_again_only_the_deals_that_followed_from_the_rules():
    deals = DRAW, win(0, [10, 0]), DRAW, win(1, [0, 14])
    keeper = opened(Keeper(mods=["carried-stake"]), *deals)
    keeper.correct(0, 1, BRIGHTS)  # so the next win is no longer doubled
    assert points(keeper) == [[0, 5], [5, 0], [0, 0], [0, 14]]
    keeper.change(2, keeper.tally.entries[2], None)
    assert points(keeper) == [[0, 5], [5, 0], [0, 14]]
    keeper.correct(2, 1, BRIGHTS)
    assert keeper.totals == [5, 10]


def test_saved_points_come_back_after_a_correction_has_stopped_them_counting():
    keeper = Keeper(mods=["zero-sum"], starting_points=20, knockout=True)
    opened(keeper, win(0, [5, -5]), win(1, [-7, 7]))
    keeper.correct(0, 0, f"{BRIGHTS} rain-man phoenix")
    reopen(keeper)
    assert (points(keeper), keeper.tally.winners) == ([[20, -20], None], (0,))
    keeper.correct(0, 0, BRIGHTS)
    reopen(keeper)
    assert points(keeper) == [[5, -5], [-7, 7]]


def test_the_end_of_a_match_is_judged_on_the_saved_totals():
    over = opened(Keeper(target_score=7), win(1, [0, 5]), win(0, [7, 0])).tally
    assert (over.winners, over.verdict) == ((0,), "Aiko won the match.")
    assert not opened(Keeper(target_score=5), win(0, [4, 0])).tally.is_over


def test_deals_after_what_is_now_the_end_still_count():
    keeper = opened(Keeper(rounds=1), win(0, [5, 0]), win(1, [0, 5]), win(1, [0, 5]))
    assert (keeper.totals, keeper.tally.verdict) == ([5, 10], "Ben won the match.")
    assert keeper.tally.lines[1].difference.problem == "the match was over after round 1"
    keeper.correct(0, 1, BRIGHTS)
    assert keeper.totals == [0, 15]
    keeper.tally = rescored(keeper.variant, keeper.tally)
    assert points(keeper) == [[0, 5], None, None]


def test_a_match_that_was_saved_as_over_keeps_its_winner():
    keeper = Keeper(rounds=1)
    keeper.add(1, BRIGHTS)
    assert KeptMatch({}, keeper.tally).document["winners"] == [1]
    keeper = opened(Keeper(), win(0, [5, 0]), winners=[1])
    assert (keeper.tally.winners, keeper.tally.other_verdict) == ((1,), "The match is not over.")
    with pytest.raises(ConflictError, match="saved as over"):
        keeper.add(0, BRIGHTS)
    assert not rescored(keeper.variant, keeper.tally).is_over


def test_where_the_cards_ran_out_the_saved_points_name_the_winner():
    deal = {"ending": "exhausted", "sides": [{"captured": ["crane"]}, {"rest": True}]}
    keeper = opened(Keeper("mushi"), deal | {"points": [9, -9]})
    assert (keeper.tally.lines[0].outcome.result.winner, keeper.totals) == (0, [9, -9])


@pytest.mark.parametrize(
    "deal",
    [
        win(1, [0, 9], counters={"luck": 1}),
        {"ending": "plugin", "winner": 1, "score": 9, "points": [0, 9]},
        {"ending": "deal-check", "winner": 1, "deal_check": "all-red", "points": [0, 9]},
    ],
)
def test_a_deal_that_names_what_a_plugin_has_lost_is_kept_whole(deal):
    keeper = opened(Keeper(mods=["carried-stake"]), deal)
    keeper.add(0, BRIGHTS)
    assert (keeper.totals, keeper.tally.lines[1].outcome.result.dealer) == ([5, 9], 1)
    assert KeptMatch({}, keeper.tally).document["deals"][0] == deal
    keeper.correct(0, 1, BRIGHTS)
    assert keeper.totals == [5, 5]


def test_a_plugin_is_no_excuse_for_damage():
    with pytest.raises(koikoi.RecordError, match="match 1, deal 1: sides: 'crain' is not a card"):
        opened(Keeper(mods=["carried-stake"]), win(0, [5, 0], "crain curtain moon"))
