"""The search's scale and merit, where a few rounds pay hugely."""

from statistics import NormalDist

import pytest

from koikoi.game.bots.calibration import robust_spread
from koikoi.game.bots.evaluation import Evaluator
from support import standard
from support.positions import moon_taken

NORMAL = [round(NormalDist(0, 100).inv_cdf((place + 0.5) / 300)) for place in range(300)]


def test_the_spread_of_normal_rounds_is_their_standard_deviation():
    assert robust_spread(NORMAL) == pytest.approx(100, rel=0.02)


def test_a_few_huge_rounds_hardly_move_the_spread():
    assert robust_spread([*NORMAL, 10**6, -(10**6), 10**5]) == pytest.approx(100, rel=0.05)


def test_rounds_that_seldom_pay_still_have_a_spread():
    assert robust_spread([0] * 297 + [500, -500, 500]) > 1
    assert robust_spread([0] * 300) == 0


@pytest.mark.parametrize(("times", "is_scaled_down"), [(1, False), (1000, True)])
def test_a_rare_huge_win_counts_for_no_more_than_a_few_rounds(times, is_scaled_down):
    rare = 'yaku("three-brights") and opponent_captured("any") == 0'
    match = moon_taken(standard(modifiers={"m": {"name": "M", "when": rare, "times": times}}))
    judge = Evaluator(match.view(), 0)
    [stop] = [one for one in judge.candidates() if judge.moves[one.move].kind == "stop"]
    judge.search.weigh([stop], 3)
    assert judge.points(stop) == pytest.approx(5 * times + judge.usual.dealers_edge)
    assert (judge.bounded_points(stop) < judge.points(stop)) == is_scaled_down
    assert 5 <= judge.bounded_points(stop) < 5 * judge.usual.spread
