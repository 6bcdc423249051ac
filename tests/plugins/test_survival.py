import pytest

import koikoi
from koikoi.testing import deal
from support import played, refusal
from support.positions import after, moon_taken


def survival(*mods, **keys):
    return koikoi.load_variant("survival", mods=mods, overrides=keys)


@pytest.mark.parametrize("field", ["pine-chaff-1", "moon"])
def test_a_hand_card_costs_a_point_whether_or_not_it_captures_and_a_flip_is_free(field):
    match = deal(survival(), hand="crane", field=field, stock="boar", cards_left=3)
    assert after(match, "play crane").totals == (49, 50)


def test_a_win_comes_on_top_of_the_cost():
    assert after(moon_taken(survival()), "stop").totals == (50 - 1 + 5, 50)


@pytest.mark.parametrize(("total", "is_over"), [(2, False), (1, True)])
def test_the_match_ends_as_soon_as_a_total_is_0(total, is_over):
    match = after(deal(survival(), hand="crane", totals=[total, 9], cards_left=5), "play crane")
    assert (match.totals, match.is_over) == ((total - 1, 9), is_over)
    assert match.winner == (1 if is_over else None)


def test_a_loss_that_leaves_nothing_ends_it_too():
    match = after(moon_taken(survival(payment="transfer"), totals=[9, 5]), "stop")
    assert (match.totals, match.winner) == ((13, 0), 0)


def test_partners_pay_from_one_total():
    match = deal(survival("teams"), hands=["", "", "crane"], seat=2, totals=[7, 9])
    assert after(match, "play crane").totals == (6, 9, 6, 9)


@pytest.mark.parametrize("mods", [[], ["draw-first"], ["three-players"]], ids=str)
def test_through_a_match_a_total_is_the_start_plus_wins_less_cards(mods):
    match = played(survival(*mods), seed=2)
    for seat, total in enumerate(match.totals):
        cards = sum(event.kind == "play" and event.seat == seat for event in match.events)
        assert total == 50 + sum(result.scores[seat] for result in match.results) - cards


def test_it_needs_points_to_start_on():
    [error] = refusal("standard", overrides={"plugins.survival": True})
    assert "first card" in error.message
