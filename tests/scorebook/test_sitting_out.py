"""More people than seats. The examples are those of the games' rules, with A to G as 0 to 6."""

from collections import Counter

import pytest

import koikoi
from koikoi.scorebook.changes import with_heading
from koikoi.scorebook.settlement import ImpossibleError
from koikoi.util.errors import NotationError
from support.random_evenings import check_sitting_out
from support.scorekeeper import PEOPLE, Keeper, months, reopened

A, B, C, D, E, F, G = range(7)
BRIGHTS, POETRY = "crane curtain moon", "pine-ribbon plum-ribbon cherry-ribbon"
BLUE = "peony-ribbon chrysanthemum-ribbon maple-ribbon"
Q3 = (1, 4, 6, 8, 12), (2, 5, 7, 9), (3, 10, 11)
PLUM_TRIPLE = "warbler plum-ribbon plum-chaff-1 crane moon boar deer"


def sides(people, by_player):
    return [{"captured": by_player.get(player, [])} for player in range(people)]


def sale(seller, cards):
    return {"seller": seller, "cards": cards.split()}


def paid(outcome):
    return list(outcome.result.payments)


def stop(keeper, winner, cards, playing, **deal):
    """A win with no bak: each loser has a bright, and six chaff."""
    holds = {"holds": {"bright": 1, "chaff": 6}}
    losers = [holds if n in playing and n != winner else {} for n in range(keeper.sides)]
    return keeper.add(winner, cards, playing=playing, brief=True, sides=losers, **deal)


def first_example(keeper, sold="crane moon double-joker-1"):
    piles = sides(4, {A: months(1, 2, 3, 8), B: months(4), C: months(12)})
    return keeper.add(A, sides=piles, calls=[A], playing=[A, B, C], sales=[sale(D, sold)])


@pytest.mark.parametrize(
    ("rules", "changes"),
    [
        ({}, [21, -20, -13, 12]),
        ({"sales_paid_by": "all-players"}, [15, -20, -13, 18]),
        ({"sales_paid_by": "losers"}, [21, -20, -13, 12]),
        ({"sales_join_score": True}, [39, -32, -19, 12]),  # 7 + 6, and twice that for gwang-bak
    ],
)
def test_go_stop_with_four(rules, changes):
    assert paid(first_example(Keeper("go-stop", people=4, sitting_out=rules))) == changes


def test_every_payment_is_told_with_its_reason():
    keeper = Keeper("go-stop", people=4)
    notes = first_example(keeper, "crane").notes
    assert [note.partition(" (")[0] for note in keeper.tally.lines[0].extras] == [
        "Ben paid 2 to Dan for the sale",
        "Chie paid 2 to Dan for the sale",
    ]
    assert [note for note in notes if note.startswith("Totals")] == [
        "Totals - Aiko: 21 (+21), Ben: -16 (-16), Chie: -9 (-9), Dan: 4 (+4)."
    ]


def nagari(keeper):
    sold = sale(E, "phoenix yellow-paulownia paulownia-chaff-1")
    return keeper.add(playing=[A, C, D], sales=[sold])


def test_go_stop_with_five_and_a_nagari():
    keeper = Keeper("go-stop", people=5, terms={"price": "100"})
    assert paid(nagari(keeper)) == [0, 0, -8, -8, 16]
    assert keeper.tally.upcoming.start["playing"] == (A, C, D)
    with pytest.raises(ImpossibleError, match="no new sale"):
        nagari(keeper)
    assert "play again" in keeper.draft(playing=[A, B, C]).slips[0]
    assert paid(stop(keeper, C, POETRY, [A, C, D])) == [-6, 0, 12, -6, 0]
    assert keeper.tally.upcoming.dealer == C
    assert reopened(keeper).tallies == [keeper.tally]


def test_go_stop_with_six_and_a_go_bak():
    sales = [sale(D, "curtain"), sale(E, "sake-cup lightning"), sale(F, "")]
    keeper = Keeper("go-stop", people=6)
    outcome = stop(keeper, C, f"{BRIGHTS} phoenix", [A, B, C], calls=[B], sales=sales)
    assert paid(outcome) == [0, -14, 2, 4, 8, 0]


def test_a_nagari_voids_a_sale_that_the_losers_pay():
    assert not any(
        paid(nagari(Keeper("go-stop", people=5, sitting_out={"sales_paid_by": "losers"})))
    )


def test_where_all_choose_afresh_the_stake_falls_on_whoever_plays():
    keeper = Keeper("go-stop", people=5, sitting_out={"after_draw": "choose-again"})
    nagari(keeper)
    outcome = stop(keeper, B, POETRY, [A, B, C], sales=[{"seller": D, "points": 2}])
    assert paid(outcome) == [-6, 10, -8, 4, 0]


@pytest.mark.parametrize(("people", "price"), [(4, 0), (5, 2)])
def test_a_lone_rain_man_does_not_sell_among_four(people, price):
    keeper = Keeper("go-stop", people=people)
    assert paid(keeper.add(playing=[A, B, C], sales=[sale(D, "rain-man")]))[D] == 2 * price


def test_only_dropping_out_by_choice_may_not_be_done_twice_running():
    keeper = Keeper("go-stop", people=5, sitting_out={"drop_out_twice": False})
    stop(keeper, A, POETRY, [A, C, D])
    assert keeper.tally.upcoming.start["playing"] == (A, B, C)
    with pytest.raises(ImpossibleError, match="Ben dropped out last time"):
        stop(keeper, A, POETRY, [A, C, D])
    stop(keeper, C, POETRY, [A, B, C])  # Emi is forced out again
    stop(keeper, C, POETRY, [A, C, D])  # and may still drop out


def test_hachi_hachi_with_five():
    keeper = Keeper("hachi-hachi", people=5)
    piles = sides(5, dict(zip((A, C, D), (months(*pile) for pile in Q3), strict=True)))
    deal = {"sides": piles, "playing": [A, C, D], "dealt_to_field": ["curtain"]}
    draft = keeper.draft(**deal, sales=[sale(E, PLUM_TRIPLE)])
    assert paid(draft.outcome) == [80, -24, -76, -52, 72]
    assert [one.role for one in draft.people] == ["plays", "dropped", "plays", "plays", "forced"]
    assert draft.people[B].label == "Dropped out, and pays the winner 24"
    assert draft.sales[0].summary == "36 (x2) each from Chie and Dan"
    assert paid(keeper.add(**deal, sales=[{"seller": E, "points": 18}])) == paid(draft.outcome)


def test_hachi_hachi_with_seven():
    keeper = Keeper("hachi-hachi", people=7)
    deal = {"playing": [B, D, E], "sales": [sale(F, f"{BLUE} curtain boar geese cuckoo")]}
    assert "blank card" in keeper.draft(D, POETRY, **deal).problem
    outcome = keeper.add(D, POETRY, blank=G, **deal)
    assert (paid(outcome), outcome.result.dealer) == ([-12, -84, -18, 153, -129, 90, 0], B)


def test_a_special_case_cancels_neither_fees_nor_sales():
    piles = sides(5, {A: months(1, 3, 8, 10, 11, 12, 2), C: months(4, 5, 6), D: months(7, 9)})
    keeper, sold = Keeper("hachi-hachi", people=5), [{"seller": E, "points": 3}]
    # 179 card points are 21 kan
    outcome = keeper.add(sides=piles, playing=[A, C, D], sales=sold)
    assert paid(outcome) == [2 * 252 + 12, -12, -255, -255, 6]


def test_whoever_is_away_pays_no_fee():
    keeper = Keeper("hachi-hachi", people=5)
    assert paid(keeper.add(A, POETRY, playing=[A, D, E], away=[B])) == [180, 0, -12, -84, -84]


@pytest.mark.parametrize(
    ("deal", "problem", "at"),
    [
        ({"sales": [sale(C, "crane")]}, "Chie played this round, and so cannot sell", "sales.2"),
        ({"sales": [sale(B, "crane")]}, "Ben was not forced out, and so cannot sell", "sales.1"),
        ({"sales": [sale(E, "crane"), sale(E, "moon")]}, "Emi has two sales", "sales.4"),
        ({"playing": [B, C, D]}, "Aiko has the deal, and must play", ""),
        ({"playing": [A, C]}, "3 people play each round, not 2", ""),
        ({"calls": [B]}, "Ben did not play this round", ""),
        ({"away": [C]}, "Chie cannot both play and sit out", ""),
        ({"blank": B}, "there is no blank card in this round", ""),
        (
            {"side_payments": [{"payer": B, "receiver": B, "points": 1}]},
            "a side payment by Ben must go to someone else",
            "side_payments.0",
        ),
    ],
)
def test_a_part_that_someone_cannot_have_had_is_refused(deal, problem, at):
    keeper, deal = Keeper("go-stop", people=5), {"playing": [A, C, D]} | deal
    draft = keeper.draft(**deal)
    assert (draft.problem, draft.at) == (problem, at)
    with pytest.raises(ImpossibleError, match=problem):
        keeper.add(**deal)


def test_a_file_with_a_sale_by_a_player_is_refused_by_its_place():
    keeper = Keeper("go-stop", people=5)
    nagari(keeper)
    with pytest.raises(koikoi.RecordError, match="match 1, deal 1: Chie played this round"):
        reopened(keeper, lambda match: match["deals"][0]["sales"][0].update(seller=C))


def test_saved_points_stand_for_those_who_sat_out():
    keeper, points = Keeper("go-stop", people=5), [0, 0, -9, -9, 18]
    nagari(keeper)
    [tally] = reopened(keeper, lambda match: match["deals"][0].update(points=points)).tallies
    assert [side.total for side in tally.sides] == points
    assert tally.lines[0].difference.points == (0, 0, -8, -8, 16)


def test_teams_cannot_sit_out():
    with pytest.raises(NotationError, match="nobody can sit out"):
        Keeper(people=5, players=4, teams=True, hand_size=5)


def test_with_no_rules_for_it_the_dealer_meets_whoever_has_waited_longest():
    keeper, met = Keeper(people=4), []
    for winner in (A, C, D, D, A):
        met.append(playing := keeper.tally.upcoming.start["playing"])
        keeper.add(winner, BRIGHTS, playing=list(playing))
    assert met == [(A, B), (A, C), (C, D), (B, D), (A, D)]


def test_streaks_and_handicaps_follow_the_person():
    terms = {"handicaps": [{"player": C, "start": 10, "times": 2}]}
    keeper = Keeper(
        mods=["winning-streak"], people=3, terms=terms, handicaps={"second-seat": {"add": 1}}
    )
    wins = [(B, [A, B]), (B, [B, C]), (C, [A, C]), (B, [A, B]), (C, [B, C])]
    scores = [max(paid(keeper.add(winner, BRIGHTS, playing=playing))) for winner, playing in wins]
    assert scores == [5 + 1, 5 + 1 + 1, 5 * 2, 5 + 2 + 1, (5 + 1) * 2]
    assert keeper.totals == [0, 21, 32]


def test_lasting_counters_follow_the_person(plugin):
    source = """
        from koikoi.effects import Add, Counter

        @hookimpl
        def koikoi_counters():
            return [Counter("stars", lasts="match")]

        @hookimpl
        def koikoi_after_round(result):
            return Add("stars", seat=result.winner)
    """
    rules = {
        "extends": "standard",
        "modifiers": {"stars": {"name": "Stars", "add": 'counter("stars")'}},
    }
    keeper = Keeper(koikoi.load_variant(rules, **plugin(source)), people=3)
    for winner, playing in [(B, [A, B]), (B, [B, C]), (C, [A, C]), (B, [B, C])]:
        keeper.add(winner, BRIGHTS, playing=playing)
    assert keeper.totals == [0, 5 + 6 + 7, 5]
    assert [side.counters[0].value for side in keeper.tally.sides] == [0, 3, 1]


def test_the_match_may_be_won_by_someone_who_sat_out_its_last_round():
    keeper = Keeper(people=3, rounds=2)
    keeper.add(A, f"{BRIGHTS} phoenix", playing=[A, B])
    outcome = keeper.add(C, BRIGHTS, playing=[B, C])
    assert (keeper.tally.winners, outcome.verdict) == ((A,), "Aiko won the match.")


def test_a_side_payment_can_reach_the_target_or_undo_that():
    gift = [{"payer": A, "receiver": B, "points": 3, "note": "{tea} <b>"}]
    keeper = Keeper(target_score=5, exhausted="draw")
    keeper.add(A, BRIGHTS, side_payments=gift)
    assert keeper.tally.lines[0].extras == ("Aiko paid 3 to Ben as a side payment ({tea} <b>).",)
    assert not keeper.tally.is_over
    keeper.add(side_payments=gift)
    assert (keeper.totals, keeper.tally.winners) == ([-1, 6], (B,))


def test_a_correction_settles_the_later_rounds_again_and_loses_none():
    keeper = Keeper("go-stop", people=5)
    nagari(keeper)
    stop(keeper, C, POETRY, [A, C, D])
    stop(keeper, E, POETRY, [B, C, E])
    before = keeper.totals
    keeper.correct(1, D, ending="counted", score=6, playing=[A, C, D])
    assert keeper.tally.lines[2].problem == "Dan has the deal, and must play"
    keeper.correct(1, C, ending="counted", score=6, playing=[A, C, D])
    assert keeper.totals == before


def test_a_late_arrival_was_away_until_now():
    keeper = Keeper("hachi-hachi")
    keeper.add(C, POETRY)
    keeper.add(A, POETRY)
    keeper.tally = with_heading(keeper.variant, keeper.tally, PEOPLE[:4], 0, False)
    assert keeper.totals == [84, -168, 84, 0]
    assert not any(line.difference for line in keeper.tally.lines)
    assert keeper.tally.upcoming.start["away"] == ()
    assert reopened(keeper).tallies == [keeper.tally]


@pytest.mark.parametrize("seed", range(20))
@pytest.mark.sweep
def test_random_evenings_pay_what_the_rules_say(seed):
    check_sitting_out(seed, counts := Counter())
    assert counts.total() >= 6
