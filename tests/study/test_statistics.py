import random
from fractions import Fraction
from math import comb

import pytest

import koikoi
from koikoi.kernel import kernel_mode
from koikoi.kernel.playouts.tallies import match_seed
from koikoi.kernel.rng import Rng
from koikoi.study.statistics import difference_of, mean_of, rate_of, t_quantile
from support import played, standard


def four_of_a_month(hand):
    """The exact chance, by inclusion and exclusion."""
    ways = sum(
        (-1) ** (k + 1) * comb(12, k) * comb(48 - 4 * k, hand - 4 * k) for k in (1, 2)[: hand // 4]
    )
    return float(Fraction(ways, comb(48, hand)))


def covers(estimate, value):
    return estimate.low <= value <= estimate.high


@pytest.mark.parametrize(("hand", "percent"), [(7, 0.216), (8, 0.432), (10, 1.294)])
@pytest.mark.slow
def test_the_simulator_meets_the_exact_odds(hand, percent):
    assert round(100 * four_of_a_month(hand), 3) == percent
    # Every deal is won at once, which makes many deals cheap.
    at_once = {"in": "field", "months": [1], "then": "win", "points": 1}
    variant = standard(hand_size=hand, rounds=1000, deal_checks={"at-once": at_once})
    matches = 2000 if kernel_mode() == "compiled" else 20
    [found] = koikoi.simulate(variant, matches=matches, seed=1).results
    expected = four_of_a_month(hand)
    deviation = (expected / (2 * found.deals)) ** 0.5
    assert found.figures["deal_check_rates.four-in-hand"].mean == pytest.approx(
        expected, abs=3.3 * deviation
    )


def test_intervals_cover_known_values_about_95_times_in_100():
    # Equal bots have an expected margin of 0. The winner deals next, so rounds are dependent.
    variant = standard(rounds=4, hand_size=5, exhausted="dealer-wins", dealer_privilege=9)
    studies = [koikoi.simulate(variant, matches=30, seed=seed) for seed in range(300)]
    hits = sum(covers(study.results[0].figures["margin_per_round"], 0) for study in studies)
    assert 272 <= hits <= 296  # 99.9% of samples of 300, at 95%


@pytest.mark.parametrize("chance", [0.02, 0.5])
def test_a_rate_keeps_its_cover_when_trials_come_in_identical_runs(chance):
    rng = random.Random(0)
    samples = [
        [(12 * sum(rng.random() < chance for _ in range(5)), 60) for _ in range(100)]
        for _ in range(600)
    ]
    assert 552 <= sum(covers(rate_of(sample), chance) for sample in samples) <= 588


@pytest.mark.parametrize("expected", [0.17, 0.5, 1, 3])
def test_a_rare_events_rate_keeps_its_cover(expected):
    chance = expected / 50
    cover = 0
    for seen in range(51):
        if covers(rate_of([(1, 1)] * seen + [(0, 1)] * (50 - seen)), chance):
            cover += comb(50, seen) * chance**seen * (1 - chance) ** (50 - seen)
    assert cover >= 0.94


@pytest.mark.parametrize(("before", "after"), [(0.5, 0), (2, 0), (4, 0), (3, 1), (3, 3), (20, 10)])
def test_a_difference_between_rare_events_keeps_its_cover(before, after):
    rng = random.Random(0)

    def sample(expected):
        return [(sum(rng.random() < expected / 200 for _ in range(4)), 4) for _ in range(50)]

    changes = [difference_of(sample(before), sample(after), 1 / 200) for _ in range(600)]
    assert sum(covers(change, (after - before) / 200) for change in changes) >= 564


def test_a_change_that_never_showed_is_not_ruled_out():
    rare = standard(yaku={"five-brights": {"points": 11}})
    study = koikoi.simulate(standard(), against=[rare], matches=3, seed=1)
    change = study.results[1].differences["yaku_shares.five-brights"]
    assert change.low < change.mean == 0 < change.high


def test_an_unseen_event_is_not_ruled_out():
    assert rate_of([(0, 10)] * 100).high == pytest.approx(3.84 / 1000, rel=0.05)


def test_a_mean_has_students_interval():
    estimate = mean_of([(value, 1) for value in (2, 4, 4, 4, 5, 5, 7, 9)])
    half = 2.3646 * (32 / 7 / 8) ** 0.5
    assert (estimate.low, estimate.high) == pytest.approx((5 - half, 5 + half), abs=1e-3)


@pytest.mark.parametrize(("freedom", "table"), [(1, 12.706), (6, 2.447), (29, 2.045), (99, 1.984)])
def test_students_t_matches_the_printed_table(freedom, table):
    assert t_quantile(freedom) == pytest.approx(table, abs=2e-3)


@pytest.mark.parametrize(
    ("freedom", "table"), [(1, 636.62), (2, 31.599), (5, 6.869), (20, 3.850), (60, 3.460)]
)
def test_students_t_holds_far_into_the_tail(freedom, table):
    assert t_quantile(freedom, 0.001) == pytest.approx(table, rel=2e-4)


def test_a_variant_against_itself_differs_by_exactly_nothing():
    study = koikoi.simulate(
        standard(), against=[standard()], players=("random", "greedy"), matches=50
    )
    differences = study.results[1].differences
    assert differences.keys() == study.results[0].figures.keys()
    assert set(differences.values()) == {koikoi.Estimate(0, 0, 0)}


def test_shared_shuffles_narrow_a_difference():
    study = koikoi.simulate(
        standard(), against=[standard(doubling_threshold=8)], matches=200, seed=1
    )
    before, after = (findings.figures["score_per_win"] for findings in study.results)
    # The two overlap, and yet the difference is clear, even with its widened interval.
    assert before.low < after.high
    assert study.results[1].differences["score_per_win"].high < 0


def test_the_figures_are_those_of_the_same_match_played_move_by_move():
    variant = koikoi.load_variant("fuda-wiki", overrides={"rounds": 150, "payment": "deduct"})
    [found] = koikoi.simulate(variant, players="greedy", matches=1, seed=9).results
    match = played(variant, match_seed(Rng(0), 9, 0), ("greedy", "greedy"))
    won = [result for result in match.results if result.winner is not None]
    sheets = [event.scoresheet for event in match.events if event.result and event.scoresheet]
    calls = [event for event in match.events if event.kind == "koikoi"]
    winner_of = {event.round: event.seat for event in match.events if event.result}
    expected = {
        "margin_per_round": sum(-r.score if r.winner else r.score for r in won) / 150,
        "score_per_win": sum(result.score for result in won) / len(won),
        "dealer_wins": sum(result.winner == result.dealer for result in won) / len(won),
        "doubling_rate": sum(sheet.doubled for sheet in sheets) / len(sheets),
        "koikoi_success": sum(winner_of[call.round] == call.seat for call in calls) / len(calls),
        "yaku_rates.chaff": sum("chaff" in sheet.yaku for sheet in sheets) / len(sheets),
        "yaku_shares.chaff": sum(s.yaku.get("chaff", 0) for s in sheets)
        / sum(s.points for s in sheets),
    }
    assert {key: found.figures[key].mean for key in expected} == pytest.approx(expected)
    assert (found.deals, found.rounds) == (len(match.results), 150)
