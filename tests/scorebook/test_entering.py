"""What is asked of a round, and what it comes to."""

import pytest

import koikoi
from koikoi.scorebook.forms import form_of
from koikoi.scorebook.settlement import ImpossibleError
from koikoi.util.errors import NotationError
from support import CHAFF, standard
from support.scorekeeper import Keeper

BRIGHTS = "crane curtain moon"


def asked(draft, is_rare=False):
    return [(q.key, q.whose) for q in draft.questions if q.is_rare == is_rare]


@pytest.mark.parametrize(
    ("mods", "cards", "more"),
    [
        ([], BRIGHTS, []),
        (["counter-double"], BRIGHTS, [("calls", 1)]),
        (["own-call-double"], BRIGHTS, [("calls", 0)]),
        (["rain-and-fog"], BRIGHTS, []),
        (["rain-and-fog"], "moon sake-cup", [("field", None)]),
        (["bright-field"], BRIGHTS, [("dealt_to_field", None)]),
        (["both-score"], BRIGHTS, [("captured", 1)]),
        (["sweep-bonus"], BRIGHTS, [("counters", 0), ("counters", 1)]),
        (["carried-stake"], BRIGHTS, []),
        (["survival"], BRIGHTS, [("paid", 0), ("paid", 1)]),
        (["bombs"], BRIGHTS, []),
        (["round-wins", "own-call-double"], BRIGHTS, [("calls", 0)]),
    ],
)
def test_only_the_facts_that_the_rules_read_are_asked_for(mods, cards, more):
    assert asked(Keeper(mods=mods).draft(0, cards)) == [("captured", 0), *more]


def test_a_draw_asks_for_nothing_unless_somebody_could_be_paid():
    assert asked(Keeper().draft()) == []
    collecting, calls = Keeper(mods=["caller-collects"]), [("calls", 0), ("calls", 1)]
    assert asked(collecting.draft()) == calls
    assert asked(collecting.draft(calls=[0, 1])) == [("captured", 1), *calls]


def test_the_field_offers_only_the_cards_that_a_rule_looks_for():
    _, field = Keeper(mods=["rain-and-fog"]).draft(0, "moon sake-cup").questions
    assert {card.flower for card in field.cards} == {"willow", "paulownia"}


def test_a_yaku_that_does_not_count_says_why():
    draft = Keeper(mods=["rain-and-fog"]).draft(0, "curtain moon sake-cup", field=["lightning"])
    assert [(line.label, line.amount) for line in draft.scores[0].lines] == [("Moon Viewing", "5")]
    [remark] = draft.remarks
    assert remark.startswith("Flower Viewing does not count")
    assert "willow" in remark


@pytest.mark.parametrize(
    ("mods", "deal", "problem"),
    [
        ([], {"cards": "crane curtain rain-man"}, "Ben has no yaku"),
        (["three-to-stop"], {"chaff": 11}, "Ben may not stop: 2 points are too few"),
        ([], {"chaff": 25}, "25 plain chaff are counted, and only 24 are left"),
    ],
)
def test_an_impossible_round_is_refused(mods, deal, problem):
    keeper = Keeper(mods=mods)
    assert keeper.draft(1, **deal).problem.startswith(problem)
    with pytest.raises(ImpossibleError, match=problem):
        keeper.add(1, **deal)
    assert keeper.tally.lines == ()


def test_counted_chaff_are_plain_and_make_no_other_yaku():
    assert Keeper().add(0, "sake-cup", chaff=10).result.score == 2
    doubled = Keeper(mods=["double-chaff"])
    assert "lightning" not in form_of(doubled.variant).plain_chaff
    assert doubled.add(0, chaff=10).result.score == 1
    monthly = Keeper(mods=["month-cards"])
    assert not monthly.draft(0, "moon geese", chaff=10).questions[0].needs_names
    draft = monthly.draft(0, "crane pine-ribbon", chaff=10)
    assert draft.problem == "it matters which chaff Aiko captured: show them, and tap each"
    assert (draft.outcome, draft.questions[0].needs_names) == (None, True)


def test_chaff_that_a_formula_singles_out_are_tapped_and_not_counted():
    bonus = {"name": "Pines", "add": 'captured("pine") + captured("chaff")'}
    form = form_of(standard(modifiers={"pines": bonus}))
    assert len(form.plain_chaff) == 22
    assert Keeper(modifiers={"pines": bonus}).draft(0).questions[0].is_whole
    assert "pine-chaff-1" not in form.plain_chaff


def test_lucky_hands_and_redeals():
    keeper = Keeper()
    keeper.add(ending="deal-check", deal_check="four-on-field")
    assert (
        "Both players were lucky"
        in keeper.add(ending="deal-check", deal_check="four-in-hand").headline
    )
    assert keeper.tally.upcoming.title == "Round 1 of 12, January"
    keeper.add(1, ending="deal-check", deal_check="Four in Hand")
    assert (keeper.totals, keeper.tally.upcoming.dealer) == ([0, 6], 1)


def test_a_lucky_hand_that_is_worth_more_for_more_cards_asks_for_them():
    needs = [{"count": 3, "of": "bright", "extra": 2}]
    check = {"name": "Bright Hand", "in": "hand", "needs": needs, "then": "win", "points": 5}
    keeper, deal = Keeper(standard(deal_checks={"bright": check})), {"ending": "deal-check"}
    draft = keeper.draft(0, deal_check="bright", **deal)
    assert (asked(draft), draft.outcome) == ([("shown", None)], None)
    keeper.add(0, deal_check="bright", shown=[*BRIGHTS.split(), "phoenix"], **deal)
    assert keeper.totals == [7, 0]


def test_a_lucky_field_is_the_dealers_whoever_that_comes_to_be():
    keeper = Keeper(standard(deal_checks={"four-on-field": {"then": "win", "points": 4}}))
    keeper.add(0, BRIGHTS)
    keeper.add(ending="deal-check", deal_check="four-on-field")
    assert keeper.totals == [9, 0]
    keeper.correct(0, 1, BRIGHTS)
    assert keeper.totals == [0, 9]


def test_a_counter_that_lasts_follows_a_correction():
    keeper = Keeper(mods=["carried-stake"])
    keeper.add()
    keeper.add()
    assert [str(count) for count in keeper.tally.upcoming.counters] == ["Stake 4"]
    keeper.add(0, BRIGHTS)
    assert keeper.totals == [20, 0]
    keeper.correct(0, 1, BRIGHTS)
    assert keeper.totals == [10, 5]


def test_a_plugin_may_end_a_round_with_a_fixed_score_or_a_new_deal():
    keeper = Keeper(mods=["bombs", "zero-sum"])
    assert "dealt again" in keeper.add(ending="plugin", void=True).headline
    keeper.add(1, ending="plugin", score=9)
    assert keeper.totals == [-9, 9]
    with pytest.raises(NotationError, match="no plugin"):
        Keeper().add(ending="plugin")


def test_a_plugins_question_is_put_and_answered(plugin):
    rules = plugin("""
        from koikoi.effects import Ask, Pay

        @hookimpl
        def koikoi_before_scoring(winner):
            return Ask("Tip the dealer?", ["tip", "keep"])

        @hookimpl
        def koikoi_make_move(table, move):
            return Pay(1, by=table.seat, to=table.dealer) if move.name == "tip" else None
    """)
    keeper = Keeper(koikoi.load_variant("standard", **rules))
    asking = keeper.draft(1, BRIGHTS).asking
    assert asking.question == "Ben: Tip the dealer?"
    assert [choice.label for choice in asking.choices] == ["Tip", "Keep"]
    keeper.add(1, BRIGHTS, answers=["do tip"])
    assert keeper.totals == [1, 4]


def test_a_counter_that_is_not_shown_is_asked_for_if_it_is_read(plugin):
    rules = plugin("""
        from koikoi import Modifier
        from koikoi.effects import Add, Counter

        @hookimpl
        def koikoi_counters():
            return [Counter("open"), Counter("secret", shown=False)]

        @hookimpl
        def koikoi_modifiers():
            return [Modifier("both", add='counter("open") + counter("secret")')]

        @hookimpl
        def koikoi_after_turn():
            return [Add("open"), Add("secret")]
    """)
    draft = Keeper(koikoi.load_variant("standard", **rules)).draft(0, BRIGHTS)
    assert [q.id for q in draft.questions if q.key == "counters"] == ["open", "secret"]


def test_it_is_said_when_calls_do_not_matter():
    assert Keeper().draft(0, BRIGHTS).unasked == "Calls of koi-koi do not change this score."
    assert Keeper(mods=["counter-double"]).draft(0, BRIGHTS).unasked == ""


def test_a_lost_call_costs_the_score_that_was_passed_up_then():
    haste = {"haste": {"name": "Haste", "add": "cards_left"}}
    keeper, brights = Keeper(unfinished_call="lose", modifiers=haste), {"captured": BRIGHTS.split()}
    questions = keeper.draft(calls=[0], sides=[brights, {}]).questions
    assert [(q.whose, q.base) for q in questions if q.key == "passed_up"] == [(0, 5)]
    keeper.add(calls=[0], sides=[brights | {"passed_up": 5 + 3}, {}])  # with three cards in hand
    assert keeper.totals == [0, 8]
    collecting = Keeper(mods=["caller-collects"]).draft(calls=[0], sides=[brights, {}])
    assert ("passed_up", 0) not in asked(collecting)


@pytest.mark.parametrize(
    ("mods", "possible", "impossible", "problem"),
    [
        ([], {"calls": [0] * 7}, {"calls": [0] * 8}, "Aiko had turns for 7 calls at most"),
        ([], {"calls": [1] * 7}, {"calls": [1] * 9}, "Ben had turns for 8 calls at most"),
        (["play-out-stock"], {"calls": [0] * 11}, {"calls": [0] * 12}, "for 11 calls at most"),
        ([], {"calls": [0], "cards_left": 6}, {"calls": [0], "cards_left": 7}, "for 0 calls"),
        ([], {"cards_left": 7}, {"cards_left": 8}, "a hand has 7 cards at most"),
        ([], {"dealt_to_field": CHAFF[:8]}, {"dealt_to_field": CHAFF[:9]}, "only 8 cards"),
        ([], {}, {"sides": [{"paid": 9}, {}]}, "nothing is paid during play"),
        (["carried-stake"], {}, {"counters": {"stake": 4}}, "Stake does not change during play"),
        (
            ["sweep-bonus"],
            {"sides": [{"counters": {"sweeps": 2}}, {}]},
            {"sides": [{"counters": {"sweeps": -1}}, {}]},
            "Sweeps cannot be under 0",
        ),
    ],
)
def test_facts_that_play_could_not_have_made_are_refused(mods, possible, impossible, problem):
    keeper = Keeper(mods=mods)
    assert problem in keeper.draft(0, BRIGHTS, **impossible).problem
    with pytest.raises(ImpossibleError, match=problem):
        keeper.add(0, BRIGHTS, **impossible)
    assert keeper.add(0, BRIGHTS, **possible).result.winner == 0


def test_a_lucky_hand_cannot_show_more_than_it_was_dealt():
    deal = {"winner": 0, "ending": "deal-check", "deal_check": "four-in-hand"}
    assert "only 8 cards" in Keeper().draft(**deal, shown=CHAFF[:9]).problem
    assert (
        "both to a hand"
        in Keeper().draft(**deal, shown=CHAFF[:4], dealt_to_field=CHAFF[3:5]).problem
    )


def test_a_count_far_beyond_any_that_play_makes_is_remarked_on():
    keeper = Keeper(mods=["sweep-bonus"])
    drafts = [keeper.draft(0, BRIGHTS, sides=[{"counters": {"sweeps": n}}, {}]) for n in (4, 500)]
    assert [len(draft.slips) for draft in drafts] == [0, 1]
