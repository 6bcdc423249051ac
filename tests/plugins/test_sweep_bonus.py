import pytest

from koikoi.testing import deal, variant_with
from support.positions import POETRY, after, moon_taken, names


def sweeping(options=None, mods=(), **position):
    """The moon takes one of two field cards, and by default the flip takes the other."""
    usual = {"field": "pampas-chaff-1 iris-chaff-1", "stock": "iris-chaff-2", "cards_left": 3}
    variant = variant_with("sweep-bonus", options, mods=mods)
    return after(deal(variant, hand="moon", **usual | position), "play moon")


@pytest.mark.parametrize(("options", "score"), [({}, 5 + 3), ({"points": 1}, 5 + 1)])
def test_a_sweep_adds_to_the_sweepers_win(options, score):
    match = sweeping(options, captured=["crane curtain"])
    assert after(match, "stop").results[0].payments == (score, 0)


def test_each_sweep_counts():
    match = sweeping(captured=["crane curtain"], counters={"sweeps": 2})
    assert after(match, "stop").results[0].score == 5 + 3 * 3


def test_a_sweep_is_no_yaku():
    match = sweeping()
    assert (match.seat, match.view(0).counter("sweeps"), match.totals) == (1, 1, (0, 0))


@pytest.mark.parametrize("field", ["pampas-chaff-1", "pampas-chaff-1 iris-chaff-1 boar"])
def test_a_card_left_on_the_field_is_no_sweep(field):
    assert sweeping(field=field).view(0).counter("sweeps") == 0


@pytest.mark.parametrize(("mods", "losers_score"), [([], 0), (["both-score"], 5)])
def test_a_sweeper_who_loses_gains_nothing_by_it(mods, losers_score):
    variant = variant_with("sweep-bonus", mods=mods)
    match = moon_taken(variant, others={1: POETRY}, calls=[0, 0], counters=[{}, {"sweeps": 1}])
    assert after(match, "stop").results[0].scores == (5, losers_score)


def test_sweeps_last_for_one_round():
    match = after(sweeping(captured=["crane curtain"]), "stop")
    assert (match.round, match.view(0).counter("sweeps")) == (2, 0)


def test_a_sweep_may_steal_a_chaff_instead():
    match = sweeping({"steal": True}, captured=["crane curtain", "boar plum-chaff-1 plum-chaff-2"])
    view = match.view(0)
    assert (view.captured("plum"), view.opponent_captured("plum")) == (1, 1)
    assert after(match, "stop").results[0].score == 5


@pytest.mark.parametrize(
    ("seating", "piles", "stolen"),
    [
        ("four-players", ["", "plum-chaff-1", "boar", "plum-chaff-2"], 2),
        ("teams", ["", "plum-chaff-1", "", "plum-chaff-2 boar"], 1),
    ],
)
def test_it_steals_from_each_other_side_that_has_a_chaff(seating, piles, stolen):
    view = sweeping({"steal": True}, [seating], captured=piles).view(0)
    assert view.captured("plum") == stolen
    assert "boar" in names(view.opponent_captured)
