"""What the ledger says of the bundled plugins' payments."""

import pytest

import koikoi
from koikoi.testing import deal, play, variant_with


def entries(match):
    return [(one.payer, one.receiver, one.amount, one.text) for one in match.results[0].ledger]


def won_with_three_brights(variant):
    cards = {"hand": "crane", "field": "pine-chaff-1", "captured": ["curtain moon"]}
    match = deal(variant, **cards, cards_left=3)
    play(match, "play crane", "stop")
    return match


@pytest.mark.parametrize(("mods", "totals"), [([], (1, 0)), (["teams"], (1, 0, 1, 0))])
@pytest.mark.parametrize("plugin", ["round-wins", "lead-wins"])
def test_a_side_is_paid_once_for_a_round(plugin, mods, totals):
    match = won_with_three_brights(variant_with(plugin, mods=mods))
    assert entries(match) == [(None, 0, 1, f"for winning the round ({plugin})")]
    assert match.results[0].payments == totals


def test_each_lead_that_is_reached_is_an_entry():
    match = won_with_three_brights(variant_with("lead-wins", {"two_wins": 5, "three_wins": 11}))
    assert [entry.why for entry in match.results[0].ledger] == [
        "winning the round",
        "a lead of 5 or more",
    ]


def test_a_third_ppeok_says_why_it_won():
    cards = {"hand": "crane", "field": "pine-chaff-1", "stock": "pine-ribbon"}
    match = deal(koikoi.load_variant("matgo"), **cards, cards_left=3, counters={"ppeok": 2})
    play(match, "play crane")
    assert entries(match) == [(1, 0, 7, "for a third ppeok (go-stop)")]
