"""A price for a point, balances, and settling up."""

import csv
import io
from decimal import Decimal

import pytest

import koikoi
from koikoi.scorebook.changes import with_heading, with_terms
from koikoi.scorebook.debts import netted
from koikoi.scorebook.extras import Payment
from koikoi.scorebook.locked import Locked
from koikoi.scorebook.money import money_for, read_price
from koikoi.scorebook.settling_up import settle_ups
from koikoi.scorebook.standings import rounds_csv, standings_csv
from koikoi.scorebook.terms import keys_for_balance, read_balance, read_terms
from koikoi.util.errors import NotationError
from support.scorekeeper import Keeper, months, reopened

A, B, C, D, E = range(5)
BRIGHTS = "crane curtain moon"
WON = {"price": "100 원"}


@pytest.mark.parametrize(
    ("typed", "amount", "of_1234"),
    [
        ("100 원", "100", "+123,400 원"),
        ("€0.05", "0.05", "+€61.70"),
        ("¥10", "10", "+¥12,340"),
        ("0,5 €", "0.5", "+617,0 €"),
        ("1,000원", "1000", "+1,234,000원"),
        ("1,5", "1.5", "+1.851,0"),
        ("0,125", "0.125", "+154,250"),
        ("1.000,50 kr", "1000.5", "+1.234.617,00 kr"),
        ("1 000 Ft", "1000", "+1 234 000 Ft"),
        ("$.10", "0.1", "+$123.40"),
        ("Rs.5", "5", "+Rs.6,170"),
        ("１００円", "100", "+123,400円"),
        (" 2  sweets ", "2", "+2,468 sweets"),
    ],
)
def test_a_price_is_read_as_it_was_meant_and_money_is_written_likewise(typed, amount, of_1234):
    price = read_price(typed)
    assert (price.amount, money_for(price, 1234)) == (Decimal(amount), of_1234)


@pytest.mark.parametrize(
    ("typed", "problem"),
    [
        ("won", "not one number"),
        ("1,5,0", "not one number"),
        ("1e9", "not one number"),
        ("1/2", "not one number"),
        ("1,000,5", "not one number"),
        ("1.500 €", "could be 1500 or 1.5"),
        ("0", "not above 0"),
        ("-5", "not above 0"),
        ("9" * 13, "12 digits at most"),
    ],
)
def test_a_price_that_is_unclear_is_refused_by_name(typed, problem):
    with pytest.raises(NotationError, match=rf"the price of a point: .*{problem}"):
        read_terms({"price": typed}, ["Aiko", "Ben"])


def test_a_balance_is_in_points_or_in_money():
    price = read_price("100 원")
    typed = ("", "5,000", "5,000원")
    assert [read_balance(text, price) for text in typed] == [None, 5000, 50]
    for text in ("150원", "€5", "1.5"):
        with pytest.raises(NotationError, match="the balance: "):
            read_balance(text, price)


def test_a_handicap_for_nobody_is_refused_by_its_place():
    with pytest.raises(koikoi.RecordError, match=r"match 1: handicaps: .* this is 2"):
        reopened(Keeper(), lambda match: match.update(handicaps=[{"player": 2, "add": 1}]))


def with_balances(**rules):
    """At 100 a point, with 5,000, 10,000 and 10,000 in hand."""
    terms = WON | {"handicaps": [{"player": A, "start": -50}]}
    rules = {"starting_points": 100, "shortfall": "forgiven"} | rules
    return Keeper("go-stop", terms=terms, **rules)


def big_win(keeper, **deal):
    """It is worth +180, -144 and -36."""
    piles = months(1, 4, 6, 8, 12), months(2, 5), months(3, 10, 11)
    sides = [{"captured": pile} for pile in piles] + [{}] * (keeper.sides - 3)
    sides[A]["counters"] = {"shakes": 1}
    draft = keeper.draft(A, sides=sides, **({"calls": [A, A, A]} | deal))
    keeper.add(A, sides=sides, **({"calls": [A, A, A]} | deal))
    return [change.money.replace("\N{MINUS SIGN}", "-") for change in draft.changes]


@pytest.mark.parametrize(
    ("rules", "money"),
    [
        ({}, ["+13,600 원", "-10,000 원", "-3,600 원"]),
        ({"winnings_limit": 1}, ["+8,600 원", "-5,000 원", "-3,600 원"]),
        ({"payment_cap": 40}, ["+7,600 원", "-4,000 원", "-3,600 원"]),
        ({"shortfall": "owed"}, ["+18,000 원", "-14,400 원", "-3,600 원"]),
    ],
)
def test_nobody_pays_more_than_the_limits(rules, money):
    assert big_win(with_balances(**rules)) == money


def test_under_go_bak_both_shares_meet_the_callers_one_balance():
    assert big_win(with_balances(), calls=[C, A, A, A]) == ["+10,000 원", "0 원", "-10,000 원"]


@pytest.mark.parametrize(
    ("shortfall", "totals"),
    [
        ("forgiven", [246, 0, 54, 100]),  # all goes to the dealer, who is owed 180
        ("forgiven-at-once", [226, 0, 54, 120]),  # the sale fell due first
    ],
)
def test_a_sale_is_netted_with_its_round_or_else_paid_first(shortfall, totals):
    keeper = Keeper("go-stop", people=4, starting_points=100, shortfall=shortfall)
    big_win(keeper, playing=[A, B, C], sales=[{"seller": D, "points": 10}])
    assert keeper.totals == totals


def test_debts_are_still_forgiven_after_a_round_with_a_side_payment():
    keeper = with_balances()
    keeper.add(
        C, ending="counted", score=0, side_payments=[{"payer": B, "receiver": C, "points": 1}]
    )
    assert big_win(keeper)[B] == "-9,900 원"


def test_buying_in_again_counts_toward_neither_the_result_nor_the_match():
    keeper = with_balances(rounds=2)
    big_win(keeper)
    [offer] = keeper.tally.upcoming.buy_ins
    assert (offer.player, offer.points) == (B, 100)
    assert "has not bought in" in keeper.draft().slips[0]
    keeper.add(B, ending="counted", score=50, buy_ins=[{"player": B, "points": 100}])
    assert (keeper.totals, keeper.tally.winners) == ([136, 200, 14], (A,))
    assert payments(keeper) == ["Chie pays 8,600 원 to Aiko."]
    assert reopened(keeper).tallies == [keeper.tally]


def payments(*keepers, scope=0):
    settled = settle_ups([keeper.tally for keeper in keepers], 0)[scope]
    return [debt.text for debt in settled.payments]


def five_with_a_nagari(**terms):
    keeper = Keeper("go-stop", people=5, terms=WON | terms)
    keeper.add(playing=[A, C, D], sales=[{"seller": E, "points": 8}])
    keeper.add(C, ending="counted", score=6, playing=[A, C, D])
    return keeper


def test_the_largest_debtor_pays_the_largest_creditor():
    keeper = five_with_a_nagari()
    results = [gain.amount for gain in settle_ups([keeper.tally], 0)[0].results]
    assert results == [
        "\N{MINUS SIGN}600 원",
        "0 원",
        "+400 원",
        "\N{MINUS SIGN}1,400 원",
        "+1,600 원",
    ]
    assert sorted(payments(keeper)) == [
        "Aiko pays 200 원 to Emi.",
        "Aiko pays 400 원 to Chie.",
        "Dan pays 1,400 원 to Emi.",
    ]


def test_each_pair_may_settle_its_own_net():
    assert sorted(payments(five_with_a_nagari(settle="pairs"))) == [
        "Aiko pays 600 원 to Chie.",
        "Chie pays 800 원 to Emi.",
        "Dan pays 600 원 to Chie.",
        "Dan pays 800 원 to Emi.",
    ]


def test_where_totals_do_not_sum_to_zero_each_pair_settles_its_difference():
    keeper = Keeper(people=3, terms={"price": "€0.10"})
    keeper.add(A, ending="counted", score=7, playing=[A, B])
    keeper.add(C, ending="counted", score=3, playing=[A, C])
    assert sorted(payments(keeper)) == [
        "Ben pays €0.30 to Chie.",
        "Ben pays €0.70 to Aiko.",
        "Chie pays €0.40 to Aiko.",
    ]


def aside(payer, receiver, points):
    return [{"payer": payer, "receiver": receiver, "points": points}]


def test_a_side_payment_counts_once_beside_what_the_bank_paid():
    keeper = Keeper()
    keeper.add(B, BRIGHTS, side_payments=aside(A, B, 10))
    assert payments(keeper) == ["Aiko pays 15 to Ben."]
    [keeper.tally] = reopened(keeper, lambda m: m["deals"][0].update(points=[-10, 16])).tallies
    assert payments(keeper) == ["Aiko pays 16 to Ben."]


def test_a_locked_match_is_settled_up_in_the_same_way():
    deal = {"points": [-10, 15, 0], "away": [C], "side_payments": aside(A, B, 10)}
    match = Locked({"players": ["Aiko", "Ben", "Chie"], "deals": [deal]}, "", {})
    assert [debt.text for debt in settle_ups([match], 0)[0].payments] == ["Aiko pays 15 to Ben."]


def test_a_difference_covers_only_the_rounds_that_both_were_there_for():
    keeper = Keeper()
    for winner in (B, A, A):
        keeper.add(winner, BRIGHTS)
    keeper.tally = with_heading(keeper.variant, keeper.tally, ["Aiko", "Ben", "Chie"], A, False)
    assert payments(keeper) == ["Ben pays 5 to Aiko."]
    keeper.add(C, ending="counted", score=3, playing=[A, C], away=[B])
    assert sorted(payments(keeper)) == ["Aiko pays 3 to Chie.", "Ben pays 5 to Aiko."]


def test_someone_who_was_always_away_does_not_win_the_match():
    keeper = Keeper(people=3, payment="deduct", starting_points=30, rounds=2)
    for winner in (A, B):
        keeper.add(winner, BRIGHTS, playing=[A, B], away=[C])
    assert (keeper.totals, keeper.tally.verdict) == ([25, 25, 30], "The match is drawn.")


def sold_and_won(keeper, price, winner, is_counted=False):
    """Dan sells, and the winner has 3 with no bak."""
    deal = {"playing": [A, B, C], "sales": [{"seller": D, "points": price}]}
    if is_counted:
        return keeper.add(winner, ending="counted", score=3, **deal).result.payments
    piles = iter(["phoenix", "rain-man"])
    sides = [{} if n in (winner, D) else {"captured": [next(piles)]} for n in range(4)]
    return keeper.add(winner, BRIGHTS, sides=sides, **deal).result.payments


@pytest.mark.parametrize("is_counted", [False, True])
@pytest.mark.parametrize("shortfall", ["forgiven", "forgiven-at-once"])
def test_a_cap_is_on_the_whole_round(shortfall, is_counted):
    keeper = Keeper("go-stop", people=4, starting_points=100, shortfall=shortfall, payment_cap=8)
    assert sold_and_won(keeper, 8, A, is_counted) == (6, -8, -8, 10)


@pytest.mark.parametrize("deal", [{"cards": BRIGHTS}, {"ending": "counted", "score": 5}])
def test_a_counted_score_falls_due_when_a_tapped_one_does(deal):
    keeper = Keeper(payment="transfer", starting_points=3, shortfall="forgiven-at-once")
    assert keeper.add(B, side_payments=aside(B, A, 4), **deal).result.payments == (1, -1)


def test_forgiveness_reverses_no_debt_between_a_pair():
    rules = {"starting_points": 2, "shortfall": "forgiven"}
    keeper = Keeper("go-stop", people=4, terms={"settle": "pairs"}, **rules)
    assert sold_and_won(keeper, 1, C) == (-2, -2, 4, 0)
    assert sorted(payments(keeper)) == ["Aiko pays 2 to Chie.", "Ben pays 2 to Chie."]


def test_a_loser_pays_whoever_the_rules_pay_first():
    due = [Payment(A, C, 5), Payment(B, D, 5), Payment(D, A, 5, is_refund=True)]
    assert netted(due) == [Payment(B, C, 5)]


def test_a_debt_that_was_forgiven_in_full_is_not_then_reversed():
    due = [Payment(C, B, 3), Payment(C, A, 3), Payment(B, D, 1), Payment(D, E, 8)]
    left = netted([*due, Payment(E, C, 2, is_refund=True)])
    assert {one[:3] for one in left} == {(C, B, 2), (C, A, 2), (D, A, 1), (D, E, 6)}


def test_clearing_the_balance_takes_away_a_limit_that_is_a_multiple_of_it():
    rules = {"payment": "transfer", "shortfall": "forgiven", "starting_points": 30}
    variant = Keeper(winnings_limit=1, **rules).variant
    keeper = Keeper(koikoi.load_variant(variant.to_document() | keys_for_balance(variant, None)))
    assert keeper.add(A, BRIGHTS).result.payments == (5, -5)


@pytest.mark.parametrize(("multiplied", "sale"), [(False, 8), (True, 16)])
def test_a_double_round_doubles_a_sale_only_if_the_rules_say_so(multiplied, sale):
    rules = {"rounds": 1, "sitting_out": {"multiplied": multiplied}}
    keeper = Keeper("go-stop", ["last-round-double"], people=4, **rules)
    assert sold_and_won(keeper, 8, A) == (12, -6 - sale, -6 - sale, 2 * sale)


def test_the_matches_of_a_day_are_settled_together_each_at_its_own_price():
    first, second = (Keeper("matgo", terms={"price": price}) for price in ("100원", "50 원"))
    first.add(A, ending="counted", score=7)
    second.add(B, ending="counted", score=20)
    assert payments(first, second, scope=1) == ["Aiko pays 300 원 to Ben."]
    assert len(settle_ups([first.tally, Keeper(terms={"price": "€1"}).tally], 0)) == 1


def test_the_spreadsheets_have_exact_money():
    keeper = Keeper("matgo", terms={"price": "€0.10"})
    keeper.add(A, ending="counted", score=3)
    for text in (rounds_csv([keeper.tally]), standings_csv([keeper.tally])):
        rows = list(csv.DictReader(io.StringIO(text)))
        assert [(row["money"], row["unit"]) for row in rows] == [("0.30", "€"), ("-0.30", "€")]


def test_a_handicap_that_is_given_later_settles_the_rounds_again():
    keeper = Keeper()
    keeper.add(B, BRIGHTS)
    terms = read_terms(
        {"handicaps": [{"player": B, "start": 10, "times": 2}]}, keeper.tally.players
    )
    keeper.tally = with_terms(keeper.variant, keeper.tally, terms)
    assert keeper.totals == [0, 20]
    assert payments(keeper) == ["Aiko pays 10 to Ben."]
