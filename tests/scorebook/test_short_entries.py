"""Entries that spare the players work: a counted score, piles in brief, and dealt hands."""

import pytest

import koikoi
from koikoi.scorebook.brief_piles import cuts_of
from koikoi.scorebook.forms import form_of
from koikoi.scorebook.settlement import ImpossibleError
from support.scorekeeper import Keeper, months

A, B, C = range(3)
BRIGHTS, POETRY = "crane curtain moon", "pine-ribbon plum-ribbon cherry-ribbon"
BLUE = "peony-ribbon chrysanthemum-ribbon maple-ribbon"
Q3 = [{"captured": months(*pile)} for pile in ((1, 4, 6, 8, 12), (2, 5, 7, 9), (3, 10, 11))]


def paid(outcome):
    return list(outcome.result.payments)


def test_a_counted_score_is_final_and_all_else_follows_from_it():
    terms = {"handicaps": [{"player": B, "times": 3}]}
    keeper = Keeper("go-stop", mods=["winning-streak"], terms=terms)
    keeper.add()
    outcome = keeper.add(B, ending="counted", score=6, sides=[{}, {}, {"owes": 12}])
    assert (paid(outcome), keeper.tally.upcoming.dealer) == ([-6, 18, -12], B)
    assert outcome.notes[1] == "Chie paid 12 to Ben for the score that was counted."
    keeper.change(0, keeper.tally.entries[0], None)
    assert keeper.totals == [-6, 18, -12]
    assert paid(keeper.add(B, POETRY, brief=True)) == [-12, 24, -12]  # (3 + 1) x 3, with no stake


@pytest.mark.parametrize(
    ("payment", "changes"), [("bank", [7, 0]), ("transfer", [7, -7]), ("deduct", [0, -7])]
)
def test_a_counted_score_is_paid_as_the_rules_pay(payment, changes):
    keeper = Keeper(payment=payment, mods=["last-round-double"], rounds=1)
    assert keeper.draft(A, ending="counted").problem == "it needs a score"
    assert paid(keeper.add(A, ending="counted", score=7)) == changes


def asked_of_losers(draft):
    questions = [one for one in draft.questions if one.key in ("holds", "captured")]
    return [(one.whose, one.id, one.chosen) for one in questions if one.whose != A]


def test_a_loser_is_asked_only_what_changes_the_payment():
    keeper = Keeper("go-stop")
    plain = keeper.draft(A, POETRY, brief=True)
    assert asked_of_losers(plain) == [(B, "any", 1), (C, "any", 1)]
    assert paid(plain.outcome) == [6, -3, -3]
    brights = keeper.draft(A, BRIGHTS, brief=True)
    assert asked_of_losers(brights) == [(B, "bright", None), (C, "bright", None)]
    chaff = keeper.draft(A, chaff=12, brief=True)
    assert asked_of_losers(chaff) == [(B, "chaff", None), (C, "chaff", None)]
    [_, of_ben, *_] = chaff.questions
    assert [choice.label for choice in of_ben.choices] == ["None", "1 to 5", "6 or more"]
    assert paid(keeper.draft(A, f"{BRIGHTS} phoenix rain-man", brief=True).outcome)[B] == -30


@pytest.mark.parametrize(
    ("when", "is_whole"),
    [('captured("ribbon") >= 6', False), ('captured("ribbon") >= 2', True), ("card_points", True)],
)
def test_cards_that_score_nothing_are_wanted_only_if_a_rule_counts_them(when, is_whole):
    keeper = Keeper("go-stop", modifiers={"own": {"name": "Own", "add": 1, "when": when}})
    assert keeper.draft(A, POETRY, brief=True).questions[0].is_whole == is_whole


def test_no_count_that_matters_is_assumed():
    keeper, sides = Keeper("go-stop"), [{}, {"holds": {"bright": 0}}, {}]
    with pytest.raises(ImpossibleError, match="it matters what Chie captured"):
        keeper.add(A, BRIGHTS, brief=True, sides=sides)
    sides[C] = {"holds": {"bright": 0, "any": 0}}
    assert paid(keeper.add(A, BRIGHTS, brief=True, sides=sides)) == [6, -6, 0]


def test_the_chaff_are_asked_for_where_the_cup_could_make_ten():
    draft = Keeper("go-stop").draft(A, f"{POETRY} sake-cup", chaff=8, brief=True)
    assert asked_of_losers(draft) == [(B, "chaff", None), (C, "chaff", None)]


@pytest.mark.parametrize(
    ("row", "cuts"),
    [
        ({"when": '2 < opponent_captured("ribbon") < 5'}, {"ribbon": (0, 3, 5)}),
        ({"when": 'opponent_captured("crane") == 1 or calls'}, {"crane": (0, 1, 2)}),
        ({"when": 'opponent_captured("ribbon") < captured("ribbon")'}, {}),
        ({"when": 'opponent_captured("ribbon") and opponent_points'}, {}),
        ({"when": 'opponent_captured("ribbon")', "per_payer": False}, {}),
        ({"add": 'opponent_captured("ribbon")'}, {}),
    ],
)
def test_counts_stand_for_a_pile_only_where_they_tell_all(row, cuts):
    modifiers = {"own": {"name": "Own", "add": 1, "per_payer": True} | row}
    assert cuts_of(koikoi.load_variant({"extends": "standard", "modifiers": modifiers})) == cuts


@pytest.mark.parametrize(
    ("rule", "calls", "improved", "changes"),
    [
        ("first", [C, B, C], False, [6, 0, -6]),
        ("last-unimproved", [B], False, [6, -6, 0]),
        ("last-unimproved", [B], True, [6, -3, -3]),
        ("last-unimproved", [B, A], False, [8, -4, -4]),
    ],
)
def test_whoever_is_liable_for_a_call_pays(rule, calls, improved, changes):
    keeper = Keeper("go-stop", liable_caller=rule)
    deal = {"brief": True, "calls": calls, "sides": [{}, {"improved": improved}, {}]}
    draft = keeper.draft(A, POETRY, **deal)
    assert paid(draft.outcome) == changes
    assert ("improved" in {one.key for one in draft.questions}) == (calls == [B])


def test_a_winner_may_push():
    keeper = Keeper("matgo", plugins={"go-stop": {"pushes": 2}})
    win = {"cards": f"{POETRY} {BLUE}", "brief": True}  # 6, and 2 for six ribbons
    take, push = (str(choice.move) for choice in keeper.draft(A, **win).asking.choices)
    assert paid(keeper.add(A, **win, answers=[push])) == [0, 0]
    assert paid(keeper.add(B, **win, answers=[take])) == [-16, 16]


def test_five_empty_turns_are_offered_as_an_ending():
    keeper = Keeper("go-stop", plugins={"go-stop": {"pays": {"empty_turns": 1}}})
    assert "Empty turns reached 5" in [one.title for one in form_of(keeper.variant).plugin_endings]
    assert paid(keeper.add(B, ending="plugin", score=3, calls=[A])) == [-3, 6, -3]


def test_hachi_hachi_from_the_cards_alone():
    keeper = Keeper("hachi-hachi")
    assert paid(keeper.add(sides=Q3, dealt_to_field=["moon"])) == [56, -40, -16]
    triple = ["warbler", "plum-ribbon", "plum-chaff-1", "crane", "moon", "boar", "deer"]
    assert "tap them all" in keeper.draft(sides=Q3, dealt_hands=[[], triple[:3], []]).problem
    assert paid(keeper.add(sides=Q3, dealt_hands=[[], triple, []])) == [-8, 52, -44]
    assert paid(keeper.add(A, POETRY, calls=[B], dealt_to_field=["phoenix"])) == [672, -672, 0]
    assert paid(keeper.add(A, BLUE, ending="plugin", calls=[A])) == [84, -42, -42]


def test_a_yaku_in_a_round_that_ran_out_is_pointed_out():
    sides = [{"captured": POETRY.split()}, {"captured": ["crane"]}, {"rest": True}]
    slips = Keeper("hachi-hachi").draft(sides=sides, calls=[C]).slips
    assert slips == ("Aiko has a yaku, and so should have stopped or called.",)


def test_a_token_is_carried_from_a_counted_round():
    keeper = Keeper("hachi-hachi")
    deal = {"ending": "counted", "score": 10}
    assert "dealt_to_field" in {one.key for one in keeper.draft(A, **deal).questions}
    keeper.add(A, **deal, dealt_to_field=["crane", "phoenix"])
    assert paid(keeper.add(A, POETRY)) == [336, -168, -168]
