"""Handicaps, the match's last round and streaks, and limits on payments."""

import pytest

import koikoi
from koikoi.testing import deal
from support import standard
from support.house import write_house
from support.naive_games.layouts import PINES, changes
from support.positions import POETRY, after, moon_taken, run_out

THREE = ["three-players"]
NO_YAKU = {"may_stop": False, "deal_checks": dict.fromkeys(standard().deal_checks, False)}


def three_brights(seat=0, position=None, **keys):
    """The seat stops on 5 points."""
    return after(moon_taken(standard(**keys), seat, **position or {}), "stop")


def given(**handicap):
    return {"handicaps": {"first-seat": handicap}}


def test_a_head_start_adds_to_the_starting_points():
    variant = standard(starting_points=30, handicaps={"second-seat": {"start": 10}})
    assert variant.starting_totals == koikoi.Match(variant, 1).totals == (30, 40)


def test_a_team_has_the_handicap_of_either_partner():
    keys = {"mods": ["teams"], "handicaps": {"third-seat": {"start": 3, "times": 2}}}
    assert three_brights(**keys).totals == (13, 0, 13, 0)


@pytest.mark.parametrize(
    ("keys", "expected"),
    [
        (given(add=1, times=2), (12, 0)),
        (given(add=1, times=2) | {"modifiers": {"m": {"name": "M", "times": 3}}}, (32, 0)),
        (given(add=2), (7, 0)),  # which is not doubled for reaching 7
        (given(add=-9), (0, 0)),
        (given(times=3) | {"score_cap": 12}, (12, 0)),
        (given(add=-1) | {"score_cap": 3}, (3, 0)),
        (given(times=2) | {"mods": THREE, "payment": "transfer"}, (20, -10, -10)),
        ({"handicaps": {"second-seat": {"times": 2}}, "payment": "transfer"}, (5, -5)),
    ],
)
def test_a_handicap_comes_after_the_modifiers_and_before_the_cap(keys, expected):
    assert changes(three_brights(**keys)) == expected


@pytest.mark.parametrize(("cap", "paid"), [(False, 14), (10, 10), (4, 6)])
def test_a_lucky_hand_has_the_handicap_but_is_not_lifted_past_the_cap(cap, paid):
    match = deal(standard(score_cap=cap, **given(add=1, times=2)), hand=PINES)
    assert changes(match) == (paid, 0)


def test_a_side_that_scores_without_winning_has_no_handicap():
    keys = {"who_scores": "everyone", "handicaps": {"second-seat": {"times": 3}}}
    assert changes(three_brights(position={"others": {1: POETRY}}, **keys)) == (5, 5)


def test_a_handicap_leaves_card_points_alone():
    assert changes(three_brights(card_values={"bright": 20}, **given(times=2))) == (70, 0)


def test_a_failed_calls_stake_has_the_winners_handicap_and_not_the_callers():
    handicaps = {"first-seat": {"times": 10}, "second-seat": {"add": 1}}
    variant = standard(unfinished_call="lose", last_card="choose", handicaps=handicaps)
    match = after(moon_taken(variant, cards_left=1), "koikoi")
    assert run_out(match).payments == (0, 6)


@pytest.mark.parametrize("payment", ["transfer", "caller-pays"])
def test_those_who_win_by_a_failed_call_pay_each_other_no_handicap(payment):
    keys = {"mods": THREE, "payment": payment, "handicaps": {"second-seat": {"times": 2}}}
    variant = standard(unfinished_call="lose", last_card="choose", **keys)
    match = after(moon_taken(variant, cards_left=1), "koikoi")
    assert run_out(match).payments == (-15, 10, 5)


@pytest.mark.parametrize(("rounds", "paid"), [(3, 10), (4, 5), (False, 5)])
def test_the_last_round_doubles_however_long_the_match_is(rounds, paid):
    keys = {"mods": ["last-round-double"], "rounds": rounds, "target_score": 100}
    assert changes(three_brights(position={"round": 3}, **keys)) == (paid, 0)


def test_the_last_round_doubles_a_lucky_hand():
    assert changes(deal(standard(mods=["last-round-double"], rounds=1), hand=PINES)) == (12, 0)


def dealers_wins(seed=0, **keys):
    """What each deal pays its winner, where the dealer wins 6 whenever the hands run out."""
    match = koikoi.Match(standard(**NO_YAKU | {"exhausted": "dealer-wins"} | keys), seed)
    match.play_out(koikoi.load_bot("random"))
    return [max(result.payments) for result in match.results]


def test_a_ties_extra_rounds_are_last_rounds():
    keys = {"mods": ["last-round-double"], "dealer_after_win": "alternate", "tie": "extra-round"}
    handicaps = {"first-seat": {"start": 6}}
    paid = dealers_wins(rounds=2, first_dealer="first-seat", handicaps=handicaps, **keys)
    assert paid == [6, 12, 12]


STREAK = {"streak": {"name": "S", "add": "wins_in_a_row", "applies_to": "everything"}}


def test_a_streak_grows_with_each_win_and_ends_with_a_loss():
    assert dealers_wins(rounds=3, modifiers=STREAK) == [6, 7, 8]
    assert dealers_wins(rounds=3, modifiers=STREAK, dealer_after_win="alternate") == [6, 6, 6]


@pytest.mark.parametrize("then", ["draw", "redeal"])
def test_a_drawn_round_ends_a_streak_and_a_void_deal_does_not(then):
    checks = NO_YAKU["deal_checks"] | {"c": {"in": "field", "needs": ["crane"], "then": then}}
    paid = dealers_wins(seed=1, rounds=12, modifiers=STREAK, deal_checks=checks)
    assert 0 in paid[1:-1]
    streak = 0
    for amount in paid:
        assert amount in (0, 6 + streak)
        streak = streak + 1 if amount else 0 if then == "draw" else streak


def settled(amounts, totals, dealer=0, in_play=(), **keys):
    """The totals after a round that changes them by `amounts`, and by (by, to, amount) in play."""
    source = f"""
        def koikoi_after_turn(table):
            return [Pay(amount, by=by, to=to) for by, to, amount in {list(in_play)}]

        def koikoi_payments(result):
            return {list(amounts)}
    """
    keys |= {"extends": "standard", "mods": THREE, "plugins": {"house": True}}
    variant = koikoi.load_variant(keys, plugin_path=[write_house(source)])
    match = after(moon_taken(variant, totals=totals, dealer=dealer), "stop")
    return match.results[0].totals


FORGIVEN = {"shortfall": "forgiven"}


@pytest.mark.parametrize(
    ("keys", "expected"),
    [
        ({}, (230, -44, 64)),
        (FORGIVEN, (186, 0, 64)),
        (FORGIVEN | {"winnings_limit": 1}, (136, 50, 64)),
        (FORGIVEN | {"winnings_limit": 2}, (186, 0, 64)),
        ({"payment_cap": 30}, (110, 70, 70)),
    ],
)
def test_each_loser_is_capped_separately(keys, expected):
    assert settled((180, -144, -36), (50, 100, 100), **keys) == expected


@pytest.mark.parametrize(("dealer", "expected"), [(0, (8, 2, 0)), (1, (4, 6, 0))])
def test_several_gainers_are_paid_in_turn_from_the_dealer(dealer, expected):
    assert settled((8, 6, -14), (0, 0, 10), dealer, **FORGIVEN) == expected


def test_the_bank_is_paid_last():
    assert settled((8, 0, -14), (0, 0, 10), **FORGIVEN) == (8, 0, 0)


@pytest.mark.parametrize(
    ("shortfall", "expected"), [("forgiven", (5, 17, 0)), ("forgiven-at-once", (10, 12, 0))]
)
def test_a_payment_in_play_is_netted_with_the_round_or_capped_at_once(shortfall, expected):
    found = settled((10, -10, 0), (2, 20, 0), in_play=[(0, 1, 7)], shortfall=shortfall)
    assert found == expected


@pytest.mark.parametrize("shortfall", ["owed", "forgiven", "forgiven-at-once"])
def test_the_cap_on_a_loss_is_for_all_of_a_rounds_payments(shortfall):
    keys = {"in_play": [(1, 0, 7)], "shortfall": shortfall, "payment_cap": 10}
    assert settled((8, -8, 0), (50, 50, 50), **keys) == (60, 40, 50)


def test_a_caller_who_pays_both_shares_has_only_one_balance():
    position = {"calls": [0, 1], "totals": [0, 7, 50], "cards_left": 3}
    match = three_brights(position=position, mods=THREE, payment="caller-pays", **FORGIVEN)
    assert match.results[0].totals == (7, 0, 50)


PAYING = {
    "triple": {"in": "hand", "months": [3], "then": "pay", "points": 2, "group": "months"},
    "pair": {"in": "hand", "months": [2], "then": "pay", "points": 1, "group": "months"},
    "crane": {"in": "hand", "needs": ["crane"], "then": "pay", "points": 10},
}


@pytest.mark.parametrize(
    ("keys", "expected"),
    [
        ({}, (-12, 12)),
        ({"payment": "bank"}, (0, 12)),
        ({"handicaps": {"second-seat": {"times": 2}}}, (-12, 12)),
        ({"modifiers": {"m": {"name": "M", "times": 3}}}, (-12, 12)),
        ({"modifiers": {"m": {"name": "M", "times": 3, "applies_to": "everything"}}}, (-36, 36)),
        ({"modifiers": {"m": {"name": "M", "add": 3, "applies_to": "everything"}}}, (-12, 12)),
    ],
)
def test_the_best_check_of_each_group_is_paid_even_in_a_drawn_round(keys, expected):
    rules = {"may_stop": False, "exhausted": "draw", "payment": "transfer", "deal_checks": PAYING}
    singles = "warbler curtain cuckoo bridge butterflies boar moon deer"
    hands = [singles, "crane pine-ribbon pine-chaff-1"]
    result = run_out(deal(standard(**rules | keys), hands=hands))
    assert (result.payments, result.winner) == (expected, None)
