"""Who pays whom, how much and why, and what stopping is said to gain."""

import pickle
from dataclasses import fields, replace

import pytest

import koikoi
from koikoi.presentation.scene.hints import hint_for
from koikoi.testing import deal
from support import played, run, standard
from support.scorekeeper import Keeper

NAMES = ["Aki", "Ben", "Cho", "Dae"]
# Seat 0 is about to take the moon, for Three Brights: 5 points in Koi-Koi, and 3 in Korea.
LAID = {"hands": [["moon"]], "field": ["geese"], "stock": ["iris-chaff-1"], "cards_left": 3}
PILES = [["crane", "curtain"], ["phoenix"], ["boar"], ["deer"]]
CARD_VALUES = {"bright": 20, "animal": 10, "ribbon": 5, "chaff": 1}  # in Hana-awase


def asked_to_stop(variant, piles=PILES, **position):
    sides = 2 if variant.teams else variant.players
    match = deal(variant, captured=piles[:sides], **LAID, **position)
    match.apply("play moon")
    return match


def stopped(variant, **position):
    match = asked_to_stop(variant, **position)
    match.apply("stop")
    return match


def scene(match, **how):
    return koikoi.describe(match, 0, names=NAMES[: match.variant.players], **how)


def ledger(match):
    return [(e.payer, e.receiver, e.amount, e.reason) for e in match.results[0].ledger]


@pytest.fixture
def plugin(tmp_path):
    def load(source, **keys):
        head = "from koikoi import hookimpl\nfrom koikoi.effects import *\n\n@hookimpl\n"
        (path := tmp_path / "house.py").write_text(head + source)
        document = {"extends": "standard", "plugins": {"house": True}, **keys}
        return koikoi.load_variant(document, plugin_path=[path])

    return load


@pytest.mark.parametrize(
    ("mods", "payment", "entries", "button"),
    [
        ([], "bank", [(None, 0, 5)], "win 5"),
        (["three-players"], "transfer", [(1, 0, 5), (2, 0, 5)], "win 10"),
        (["three-players"], "deduct", [(1, None, 5), (2, None, 5)], "take 10 off the others"),
        (["three-players"], "caller-pays", [(1, 0, 5), (2, 0, 5)], "win 10"),
        (["teams"], "transfer", [(1, 0, 5)], "win 5"),
    ],
)
def test_each_way_of_paying_for_a_win(mods, payment, entries, button):
    match = asked_to_stop(standard(mods=mods, payment=payment))
    assert scene(match).decision.choices[0].detail == button
    match.apply("stop")
    assert ledger(match) == [(*entry, "yaku") for entry in entries]
    assert (match.results[0].cause, match.results[0].won_by) == ("stopped", "stop")


def test_a_caller_who_loses_pays_the_other_losers_share_and_its_modifier():
    # Cho has no bright, so her share is doubled. Ben called Go, so he pays it.
    match = stopped(koikoi.load_variant("go-stop"), calls=[0, 1, 0])
    own, for_cho = match.results[0].ledger
    assert (own.payer, own.amount, own.on_behalf_of, own.modifiers) == (1, 3, None, ())
    assert (for_cho.payer, for_cho.amount, for_cho.on_behalf_of) == (1, 6, 2)
    assert for_cho.modifiers == (("gwang-bak", 2),)
    assert "in place of seat 2, since seat 1 called last" in for_cho.text
    outcome = scene(match, deal=0).outcome
    assert outcome.notes == (
        "Ben paid 9 to Aki: 3 for the yaku; 6 for the yaku, with Gwang-bak x2, in place of Cho, "
        "since Ben called last.",
        "Totals - Aki: 9 (+9), Ben: -9 (-9), Cho: 0.",
    )
    assert [line.label for line in outcome.scores[0].shares] == ["Share for Cho: Gwang-bak x2"]


def test_a_loser_who_owes_nothing_has_no_entry_and_is_said_to_be_excused():
    match = asked_to_stop(koikoi.load_variant("go-stop"), piles=[*PILES[:2], []])
    [share] = scene(match).decision.score.shares
    assert (share.label, share.amount) == ("Share for Cho: Empty pile x0, Gwang-bak x2", "0")
    match.apply("stop")
    assert ledger(match) == [(1, 0, 3, "yaku")]


@pytest.mark.parametrize(
    ("name", "overrides", "gain"),
    [("standard", {}, 5), ("go-stop", {}, 9), ("matgo", {"stop_minimum": 3}, 3)],
)
def test_the_button_the_hint_and_the_log_give_one_number(name, overrides, gain):
    match = asked_to_stop(koikoi.load_variant(name, overrides=overrides))
    asked = scene(match)
    assert (asked.decision.choices[0].detail, asked.decision.score.score) == (f"win {gain}", gain)
    hint = hint_for(match, asked)
    assert [one.own_gain for one in hint.options if one.move.kind == "stop"] == [gain]
    assert hint.reason.startswith(f"Stopping gains {gain} for sure")
    match.apply("koikoi")
    assert f"passing up {gain} points." in " ".join(told.text for told in scene(match).log)


def test_card_points_and_par_are_the_banks():
    result = played(koikoi.load_variant("hana-awase", overrides={"rounds": 1})).results[-1]
    by_reason = {(e.reason, e.scorer): (e.payer, e.receiver, e.amount) for e in result.ledger}
    for seat, pile in enumerate(result.captured):
        points = sum(CARD_VALUES[card.kind] for card in pile)
        assert by_reason["card-points", seat] == (None, seat, points)
        assert by_reason["par", seat] == (seat, None, 132)
    assert result.won_by == "top-score"


def test_a_lucky_deal_is_paid_in_the_name_of_its_check():
    match = deal(standard(), hand=["crane", "pine-ribbon", "pine-chaff-1", "pine-chaff-2"])
    [entry], result = match.results[0].ledger, match.results[0]
    assert (entry.amount, entry.reason, entry.text) == (6, "deal-check", "for Four in Hand")
    assert (entry.rule, result.cause, result.won_by) == (result.deal_check, *["deal-check"] * 2)


@pytest.mark.parametrize(
    ("keys", "calls", "won_by", "entries"),
    [
        ({"exhausted": "draw"}, [0, 0], None, []),
        ({"exhausted": "dealer-wins", "dealer_privilege": 6}, [0, 0], "dealer", [(0, 6, "dealer")]),
        ({"unfinished_call": "collect"}, [0, 1], "last-call", [(1, 5, "yaku")]),
        ({"unfinished_call": "highest-collects"}, [0, 1], "best-call", [(1, 5, "yaku")]),
        ({"unfinished_call": "lose"}, [0, 1], "failed-call", [(0, 5, "passed-up")]),
    ],
)
def test_why_a_round_is_won_when_the_hands_run_out(keys, calls, won_by, entries):
    piles = [[], ["crane", "curtain", "moon"] if any(calls) else []]
    match = deal(standard(**keys), captured=piles, calls=calls, cards_left=1)
    while not match.results:
        match.apply(match.legal_moves[0])
    result = match.results[0]
    assert (result.cause, result.won_by) == ("hands-empty", won_by)
    assert result.loser == (1 if won_by == "failed-call" else None)
    assert ledger(match) == [(None, *entry) for entry in entries]


@pytest.mark.parametrize(
    ("keys", "cards_left", "cause"), [({}, 1, "last-turn"), ({"may_call": False}, 3, "no-call")]
)
def test_a_forced_stop_says_what_forced_it(keys, cards_left, cause):
    match = deal(standard(**keys), captured=PILES[:2], **LAID | {"cards_left": cards_left})
    match.apply("play moon")
    assert (match.results[0].ending, match.results[0].cause) == ("stop", cause)


def test_a_plugins_pay_is_an_entry_and_is_not_promised_twice(plugin):
    source = "def koikoi_after_turn(table):\n    return Pay(2, by=1, to=0, why='the moon')"
    match = asked_to_stop(plugin(source))
    assert scene(match).decision.payments == (5, 0)
    match.apply("stop")
    assert ledger(match) == [(1, 0, 2, "plugin"), (None, 0, 5, "yaku")]
    notes = scene(match, deal=0).outcome.notes
    assert notes[0] == "Ben paid 2 to Aki during play for the moon (house)."


@pytest.mark.parametrize(
    ("answer", "entries"),
    [
        ("(15, 0)", [(None, 0, 5, "yaku"), (None, 0, 10, "plugin")]),
        ("(8, -3)", [(None, 0, 5, "yaku"), (1, 0, 3, "plugin")]),
        ("result.payments", [(None, 0, 5, "yaku")]),
        ("[]", []),
        ("Pay(1, to=0)", [(None, 0, 1, "plugin")]),
        ("[*result.ledger, Pay(4, by=0, to=1)]", [(None, 0, 5, "yaku"), (0, 1, 4, "plugin")]),
    ],
)
def test_what_the_payments_hook_returns_is_entered_and_promised(plugin, answer, entries):
    match = asked_to_stop(plugin(f"def koikoi_payments(result):\n    return {answer}"))
    promised = scene(match).decision.payments
    match.apply("stop")
    assert (ledger(match), match.totals) == (entries, promised)
    assert all(e.rule == "house" for e in match.results[0].ledger if e.reason == "plugin")


@pytest.mark.parametrize(
    ("answer", "problem"),
    [
        ("[Pay(-1, to=0)]", "wrong Pay: amount must be a whole number"),
        ("[Pay(1, to=5)]", "a seat is 0 or 1, not 5"),
        ("[Pay(1)]", "say who pays"),
        ("[Pay(1, to=0), 3]", "must return a whole number"),
        ("[Capture('moon')]", "or a list of Pay"),
        ("[*result.ledger, *result.ledger]", "changed or repeated entry"),
        ("[__import__('dataclasses').replace(result.ledger[0], amount=9)]", "make a Pay for it"),
    ],
)
def test_a_wrong_item_from_the_payments_hook_is_refused(plugin, answer, problem):
    with pytest.raises(koikoi.PluginError, match=problem):
        stopped(plugin(f"def koikoi_payments(result):\n    return {answer}"))


def test_a_plugin_that_ends_the_round_gives_its_reason(plugin):
    source = "def koikoi_after_turn(table):\n    return EndRound(1, 7, why='patience')"
    match = asked_to_stop(plugin(source))
    result, outcome = match.results[0], scene(match, deal=0).outcome
    assert (result.cause, result.won_by, result.rule) == ("plugin", "plugin", "house")
    assert outcome.headline == "Ben won round 1, for patience (house)."
    assert outcome.notes[0] == "The bank paid 7 to Ben for patience (house)."


@pytest.mark.parametrize(
    "effect", ["Pay(len(table.of(1).hand), to=0)", "Draw(to='pile')", "Ask('Sure?', ['yes'])"]
)
def test_nothing_is_promised_that_turns_on_a_secret_or_an_answer(plugin, effect):
    match = asked_to_stop(plugin(f"def koikoi_before_scoring(table):\n    return {effect}"))
    decision = scene(match).decision
    assert (decision.payments, decision.choices[0].detail) == ((), "end the round")
    assert "may change this score" in decision.risks[0]
    match.apply("koikoi")
    assert "passing up" not in " ".join(told.text for told in scene(match).log)


def test_a_plugin_reads_the_same_ledger_in_a_study_as_at_a_table(plugin):
    source = "def koikoi_payments(result):\n    return Pay(len(result.ledger), to=result.winner)"
    variant = plugin(source, rounds=1, exhausted="dealer-wins")
    assert sorted(played(variant).totals) == [0, 1]
    [found] = koikoi.simulate(variant, matches=20, seed=1, jobs=1).results
    assert found.scores == {1: 20}


def test_saved_points_that_overrule_the_rules_are_the_whole_ledger():
    document = played(standard(rounds=1, payment="transfer")).record().to_document()
    document["deals"][-1]["points"] = document["totals"] = [99, -99]
    result = koikoi.Match.resume(koikoi.load_record(document)).results[-1]
    assert [(e.payer, e.receiver, e.amount, e.reason) for e in result.ledger] == [
        (1, 0, 99, "saved")
    ]


def test_results_that_differ_in_any_field_are_unequal():
    [result] = stopped(koikoi.load_variant("go-stop")).results
    assert {result} == {pickle.loads(pickle.dumps(result))}
    for field in fields(result):
        assert replace(result, **{field.name: object()}) != result, field.name


def test_the_scorebook_says_who_paid_for_whom():
    keeper = Keeper("go-stop")
    sides = [{"captured": [*PILES[0], "moon"], "paid": 6}]
    sides += [{"captured": pile, "paid": -3} for pile in PILES[1:3]]
    outcome = keeper.add(0, calls=[1], sides=sides)
    found = [(e.payer, e.receiver, e.amount, e.on_behalf_of) for e in outcome.result.ledger]
    assert found == [(1, 0, 3, None), (2, 0, 3, None), (1, 0, 3, None), (1, 0, 6, 2)]
    assert outcome.notes[0] == "Ben paid 3 to Aiko during play by the rule go-stop."
    assert "in place of Chie, since Ben called last" in outcome.notes[2]


def test_those_who_win_by_a_failed_call_do_not_pay_each_other():
    variant = standard(mods=["three-players"], unfinished_call="lose", payment="transfer")
    match = deal(variant, captured=[[], [*PILES[0], "moon"], []], calls=[0, 1, 0], cards_left=1)
    while not match.results:
        match.apply(match.legal_moves[0])
    assert ledger(match) == [(1, 0, 5, "passed-up"), (1, 2, 5, "passed-up")]


@pytest.mark.parametrize(
    ("times", "shares", "text"),
    [
        (1, [], "for the yaku"),
        (
            2,
            ["Share for Ben: Spite x2, up to the cap"],
            "for the yaku, with Spite x2, up to the cap",
        ),
    ],
)
def test_a_payers_modifier_is_told_only_as_far_as_it_changes_the_share(times, shares, text):
    modifiers = {"spite": {"name": "Spite", "times": times, "per_payer": True}}
    keys = {"mods": ["three-players"], "score_cap": 8, "payment": "transfer"}
    match = stopped(standard(modifiers=modifiers, **keys))
    assert [line.label for line in scene(match, deal=0).outcome.scores[0].shares][:1] == shares
    assert [entry.text for entry in match.results[0].ledger] == [text] * 2


def test_payments_that_a_plugin_strikes_out_are_said_to_be(plugin):
    match = asked_to_stop(plugin("def koikoi_payments(result):\n    return []"))
    told = "The rule house replaces the usual payments."
    assert told in scene(match).decision.risks
    match.apply("stop")
    assert told in scene(match, deal=0).outcome.notes


def test_card_points_that_decide_a_round_are_shown_even_if_they_are_not_paid():
    match = played(koikoi.load_variant("hana-awase", mods=["round-wins"]))
    for score in scene(match, deal=0).outcome.scores:
        [shown] = [line.amount for line in score.lines if line.label == "Card points"]
        pile = match.results[0].captured[NAMES.index(score.name)]
        assert shown == f"({sum(CARD_VALUES[card.kind] for card in pile)})"


def test_a_payment_that_is_made_again_and_again_is_told_once(plugin):
    source = "def koikoi_after_turn(table):\n    return [Pay(1, by=0, why='tea')] * 3"
    notes = scene(stopped(plugin(source)), deal=0).outcome.notes
    assert notes[:2] == (
        "Aki paid 3 to the bank during play for tea (house).",
        "The bank paid 5 to Aki for the yaku.",
    )


def test_only_the_odd_point_of_a_plugins_numbers_goes_through_the_bank(plugin):
    source = "def koikoi_payments(result):\n    return [change // 2 for change in result.payments]"
    match = stopped(plugin(source, payment="transfer"))
    assert ledger(match) == [(1, 0, 5, "yaku"), (0, 1, 2, "plugin"), (0, None, 1, "plugin")]


def test_where_a_win_only_costs_the_others_all_three_say_how_much():
    match = asked_to_stop(standard(mods=["three-players"], payment="deduct"))
    assert "Stopping takes 10 off the others for sure" in hint_for(match, scene(match)).reason
    match.apply("koikoi")
    assert "would have taken 10 off the others" in " ".join(one.text for one in scene(match).log)


def test_score_pays_a_lucky_hand_at_the_stake_that_is_given():
    told = run("score", "go-stop", "--hand", "pine", "--counter", "stake=2").stdout
    assert "Your total gains 12." in told
