"""Rounds with a call, a yaku's worth, and the moves that plugins offer."""

from collections import Counter

import pytest

import koikoi
from koikoi.kernel.playouts.move_counts import MOST_NAMES
from koikoi.kernel.playouts.tallies import match_seed
from koikoi.kernel.rng import Rng
from koikoi.loader.loading import Recipe
from koikoi.study.schedule import Schedule
from koikoi.study.worker import Plan, play_piece
from support import played, standard, with_meddler

# Beside `wave`, it offers moves whose names hardly ever come again.
INVENTS_NAMES = """
    from koikoi.effects import NewMove

    @hookimpl
    def koikoi_moves(table):
        name = "-".join(str(card.month) for card in [*table.hand, *table.field])
        return [NewMove("wave"), NewMove(f"hand-{name}")] if table.hand else []

    @hookimpl
    def koikoi_make_move(table, move):
        return []
"""
FIRST_SEED = match_seed(Rng(0), 1, 0)


def one_match(variant, bot="normal"):
    [found] = koikoi.simulate(variant, matches=1, players=bot, seed=1).results
    return {key: estimate.mean for key, estimate in found.figures.items()}


def test_a_round_with_several_calls_counts_once_and_a_void_deal_not_at_all():
    variant = standard(rounds=60)
    calls, by_round = 0, {}
    for event in played(variant, FIRST_SEED, ["greedy"]).events:
        calls = 0 if event.kind == "deal" else calls + (event.kind == "koikoi")
        by_round[event.round] = calls  # a round's last deal is the one that counts
    assert max(by_round.values()) > 1
    expected = sum(calls > 0 for calls in by_round.values()) / 60
    assert one_match(variant, "greedy")["call_rate"] == pytest.approx(expected)


def test_a_game_with_no_stopping_has_no_figure_for_calls():
    assert "call_rate" not in one_match(koikoi.load_variant("hana-awase"))


def test_a_yaku_has_its_worth_even_where_only_the_best_is_paid():
    plan = Plan((Recipe.of(standard(yaku_paid="best")),), ("normal",) * 2, (), 1, 50)
    [counts] = play_piece(plan, range(50)).counts
    assert counts["worth:moon-viewing"] == 5 * counts["yaku:moon-viewing"]
    assert counts["worth:moon-viewing"] > counts["points:moon-viewing"]


@pytest.mark.parametrize("name", ["greedy", "normal", "easy"])
def test_moves_and_answers_count_once_for_each_decision_that_offers_them(name):
    variant = with_meddler(rounds=4)
    match, offered, taken = koikoi.Match(variant, FIRST_SEED), Counter(), Counter()
    while not match.is_over:
        key = "answer_rates.meddler:{}" if match.view().question else "move_rates.meddler:{}"
        offered.update({key.format(move.name) for move in match.legal_moves if move.kind == "do"})
        move = match.ask(koikoi.load_bot(name))
        taken[key.format(move.name)] += 1
        match.apply(move)
    assert len(offered) == 4
    found = {key: mean for key, mean in one_match(variant, name).items() if "meddler:" in key}
    assert found == pytest.approx({key: taken[key] / offered[key] for key in offered})


def test_names_without_end_are_bounded_however_the_study_is_cut_up(plugin):
    variant = koikoi.load_variant({"extends": "standard", "rounds": 1}, **plugin(INVENTS_NAMES))
    plan = Plan((Recipe.of(variant),), ("easy",) * 2, (), 1, 10**6)
    numbers, schedule = range(0, 15_000, 100), Schedule(plan)  # all of one batch
    for start in range(0, len(numbers), 10):
        schedule._add(play_piece(plan, numbers[start : start + 10]))
    [at_once], [in_pieces] = play_piece(plan, numbers).counts, schedule.batches[0]
    assert at_once == in_pieces
    assert sum(name.startswith("offered:") for name in in_pieces) == MOST_NAMES
    assert in_pieces["offered:house:move:wave"] == in_pieces["turns"]


@pytest.mark.parametrize(
    ("keys", "has_shares"),
    [({}, False), ({"first_dealer": "second-seat"}, True), ({"mods": ["bombs"]}, True)],
)
def test_seats_have_figures_wherever_the_rules_may_favour_one(keys, has_shares):
    [found] = koikoi.simulate(standard(rounds=1, **keys), matches=9, seed=1).results
    assert ("seat_shares.second-seat" in found.figures) == has_shares
