"""A hook's `when`: what it skips, its names, its mistakes, and the check that it hides no rule."""

import pytest

import koikoi
from koikoi.kernel.playouts.tallies import Tally, play_deals
from koikoi.kernel.state import State
from koikoi.rules.variant import rulebook
from koikoi.testing import check_conformance, deal, finish
from support import refusal

# With the line that the fixture adds, the decorator is on line 3.
HOOK = """from koikoi.effects import *
@hookimpl(when={when})
def koikoi_{head}:
    return {answer}
"""
MAKE_MOVE = "@hookimpl\ndef koikoi_make_move():\n    return None\n"
# For each hook that may have a `when`: something that it can do in any round
ACTS = {
    "captures(captures)": "[*captures, []]",
    "playable(playable)": "[*playable][:1]",
    "stack(stack)": "[]",
    "may_stop()": "False",
    "may_call()": "False",
    "payments()": "(1, -1)",
    "next_dealer(dealer)": "1 - dealer",
    "match_over()": "True",
    "match_winner()": "0",
    "after_deal()": "Pay(1, to=0)",
    "before_turn()": "Pay(1, to=0)",
    "moves()": "NewMove('wait')",
    "after_card()": "Pay(1, to=0)",
    "after_joker()": "Pay(1, to=0)",
    "after_turn()": "Pay(1, to=0)",
    "before_scoring()": "Pay(1, to=0)",
    "after_round()": "Pay(1, to=0)",
}


@pytest.fixture
def loading(plugin):
    def loading(when, head, answer="None", **keys):
        arguments = plugin(HOOK.format(when=when, head=head, answer=answer) + MAKE_MOVE)
        arguments["overrides"] |= {"capture": "after-flip", "jokers": ["triple-joker"], **keys}
        return arguments

    return loading


def study(variant):
    [result] = koikoi.simulate(variant, matches=3, players="random", seed=1, jobs=1).results
    return result


@pytest.mark.parametrize("when", ["'round > 99'", "lambda options: False"])
@pytest.mark.parametrize("head", ACTS)
def test_a_study_does_not_call_a_hook_whose_when_is_false(loading, head, when):
    assert study(koikoi.load_variant(**loading(when, head, "1 / 0"))).deals >= 3


@pytest.mark.parametrize("head", ACTS)
def test_a_study_calls_a_hook_whose_when_is_true(loading, head):
    with pytest.raises(koikoi.PluginError, match="ZeroDivisionError"):
        study(koikoi.load_variant(**loading("'round < 3'", head, "1 / 0")))


@pytest.mark.sweep
@pytest.mark.parametrize("when", ["'round > 99'", "lambda options: False"])
@pytest.mark.parametrize("head", ACTS)
def test_validate_catches_a_hook_that_acts_where_its_when_is_false(loading, head, when):
    found = koikoi.validate("standard", **loading(when, head, ACTS[head]))
    [error] = [one for one in found if one.severity == "error"]
    assert error.code == "trial-failed"
    assert f"house.py:3: plugin house: koikoi_{head.partition('(')[0]} returned" in error.message
    assert "Widen the when" in error.message
    assert "That was for seat" in error.message


def test_a_plugin_is_checked_even_if_all_its_hooks_are_off(plugin):
    when = "lambda options: options.get('absent')"
    source = HOOK.format(when=when, head="may_call()", answer="False")
    [error] = koikoi.validate("standard", **plugin(source))
    assert "its when is false under these options" in error.message


def test_a_when_that_is_wrong_in_few_deals_is_caught(loading):
    answer = "Pay(1, to=0) if table.played == 'crane' and table.turned == 'moon' else None"
    arguments = loading("'not played(\"crane\")'", "after_turn(table)", answer)
    with pytest.raises(AssertionError, match=r"played: \[crane\], turned: \[moon\]"):
        check_conformance(koikoi.load_variant(**arguments), matches=1)


def test_a_real_match_stops_at_a_wrong_when_and_shows_no_hand(loading):
    variant = koikoi.load_variant(**loading("'calls'", "after_turn()", "Pay(1, to=0)"))
    match = deal(variant, hand="crane moon")
    with pytest.raises(koikoi.PluginError, match="its when, calls, is false") as caught:
        match.apply("play crane")
    assert "moon" not in str(caught.value)


@pytest.mark.parametrize(
    ("head", "answer"),
    [
        ("captures(captures)", "captures"),
        ("playable(playable)", "playable"),
        ("stack(stack)", "stack"),
        ("may_stop(allowed)", "allowed"),
        ("payments(result)", "result.ledger"),
        ("payments(result)", "result.payments"),
        ("next_dealer(dealer)", "dealer"),
        ("match_over()", "False"),
        ("after_turn()", "[]"),
    ],
)
def test_the_answer_so_far_is_as_good_as_none(loading, head, answer):
    match = koikoi.Match(koikoi.load_variant(**loading("'0'", head, answer, rounds=2)), 1)
    while not match.is_over:
        match.apply(match.legal_moves[0])
    assert len(match.results) >= 2


MOST = "max(map(len, CardSet({}).by_month()), default=0)"
IN_PYTHON = {
    'hand("bright") == 1': 'table.hand("bright") == 1',
    'taken("chaff") > 1': 'table.taken("chaff") > 1',
    'played("ribbon") or turned("pine")': (
        "getattr(table.played, 'kind', '') == 'ribbon' or getattr(table.turned, 'month', 0) == 1"
    ),
    'not card("animal") and 1 <= on_field("any") - 3 < 4': (
        "card.kind != 'animal' and 4 <= len(table.field) < 7"
    ),
    "same_month(hand) == 2": MOST.format("table.hand") + " == 2",
    "same_month(hand, on_field) == 3": MOST.format("table.hand | table.field") + " == 3",
    "same_month(captured) == 4": MOST.format("table.captured") + " == 4",
    "same_month(taken, card) < 2": MOST.format("table.taken | [card]") + " < 2",
}


@pytest.mark.parametrize("formula", IN_PYTHON)
def test_a_when_is_true_just_where_the_table_says_so(loading, formula):
    """The hook pays where Python finds it true, and fails if it is called anywhere else."""
    head, test = "after_card(table, card)", IN_PYTHON[formula]
    guarded = loading(repr(formula), head, f"Pay(1, to=0) if {test} else 1 / 0")
    skipping = totals_of(koikoi.load_variant(**guarded))
    plain = loading(True, head, f"Pay(1, to=0) if {test} else None")
    assert skipping == totals_of(koikoi.load_variant(**plain))
    assert skipping != totals_of(koikoi.load_variant(**loading(True, head)))


def totals_of(variant):
    config = rulebook(variant).config
    return play_deals(Tally(config), State(config), False, 12)


def test_has_winner_is_false_after_a_drawn_round(loading):
    answer = "1 / 0 if result.winner is not None else Pay(1, to=0)"
    keys = {"exhausted": "draw", "stop_minimum": 3}
    paying = koikoi.load_variant(
        **loading("'not has_winner'", "after_round(result)", answer, **keys)
    )
    assert 1 in totals_of(paying)


@pytest.mark.parametrize(
    ("when", "head", "words"),
    [
        ("'cals > 0'", "after_turn()", "Did you mean 'calls'?"),
        ("'calls = 1'", "after_turn()", "Compare with =="),
        ("'hand(\"brigth\")'", "after_turn()", "'brigth' is not a card or a set"),
        ("'counter(\"sweeps\")'", "after_turn()", "there is no counter 'sweeps'"),
        ("'same_month(\"hand\")'", "moves()", "with no quotes"),
        ("'same_month > 2'", "moves()", "same_month(hand, on_field)"),
        ("'points > 3'", "after_turn()", "points is not available here"),
        ("'card(\"moon\")'", "after_turn()", "card is not available here"),
        ("'same_month(hand) > 1'", "captures()", "hand is not available here"),
        ("'has_winner'", "after_turn()", "has_winner is not available here"),
        ("None", "after_turn()", "must be a formula, True or False, not None"),
        ("lambda options: [1]", "after_turn()", "not [1]"),
        ("lambda table: table.calls", "after_turn()", "must take options alone"),
        ("dict", "after_turn()", "must take options alone"),
        ("lambda options: options['nothing']", "after_turn()", "raised KeyError"),
        ("'calls'", "yaku()", "takes no when"),
        ("False", "event()", "takes no when"),
    ],
)
def test_a_mistake_in_a_when_is_an_error_at_its_line(loading, when, head, words):
    [error] = refusal("standard", **loading(when, head))
    assert f"house.py:3: plugin house: koikoi_{head[:-2]}" in error.message
    assert words in error.message


def test_a_helper_can_cache_what_it_works_out_from_the_options(plugin):
    source = """
        from functools import cache
        from koikoi.effects import Pay

        @cache
        def fine(options):
            return Pay(options["fine"], by=0)

        @hookimpl
        def koikoi_after_deal(options):
            return fine(options)
    """
    arguments = plugin(source)
    for fine in (2, 5):
        arguments["overrides"] = {"plugins.house": {"fine": fine}, "starting_points": 10}
        assert deal(koikoi.load_variant(**arguments)).totals == (10 - fine, 10)


def test_a_when_holds_after_an_earlier_plugin_has_ended_the_round(loading, plugin):
    ending = HOOK.format(when=True, head="before_scoring()", answer="EndRound()")
    first = plugin(ending, "drawing")["overrides"]
    answer = "None if winner is None else Pay(1, to=winner)"
    arguments = loading("'has_winner'", "before_scoring(winner)", answer)
    arguments["overrides"] = first | arguments["overrides"]
    variant = koikoi.load_variant(**arguments)
    assert finish(variant, "stop", captured=["poetry"]).payments == (1, 0)
    assert any(totals_of(variant))


def test_a_variants_own_formulas_do_not_have_the_hands():
    [error] = refusal("standard", overrides={"may_stop": 'hand("bright") > 0'})
    assert error.code == "unknown-name"
