import html
import json
import re
from pathlib import Path

import pytest

import koikoi
from koikoi.study.figures import Figure
from koikoi.study.reports import wording as study_words
from support import run, standard

# Nobody may stop, so the hands run out and the dealer takes the round.
DEALER_TAKES_ALL = {
    "stop_minimum": 1000,
    "deal_checks": dict.fromkeys(standard().deal_checks, False),
    "exhausted": "dealer-wins",
    "dealer_privilege": 6,
    "rounds": 3,
}
FAMILY = """
    extends: standard
    score_cap: 1
    yaku:
      birds: {needs: [crane, cuckoo], points: 3}
    modifiers:
      always: {name: Always, times: 2}
"""


def figures(**keys):
    return koikoi.simulate(standard(**keys), matches=40, seed=1).results[0].figures


def opening(*arguments):
    """The words before the method, which must fit on a screen."""
    output = run("simulate", *arguments, "--seed", 1, "--jobs", 1).stdout
    lines = re.split("^Bots played", output, flags=re.MULTILINE)[0]
    assert lines.count("\n") <= 24
    return " ".join(lines.split())


@pytest.mark.parametrize(("next_dealer", "rounds"), [("winner", 2), ("loser", 3)])
def test_the_first_dealers_share(next_dealer, rounds):
    keys = DEALER_TAKES_ALL | {"dealer_after_win": next_dealer, "rounds": rounds}
    assert figures(**keys)["first_dealer_share"].mean == 1


def test_drawn_matches_are_nobodys_share():
    found = figures(**DEALER_TAKES_ALL | {"dealer_after_win": "alternate", "rounds": 2})
    assert (found["drawn_matches"].mean, "first_dealer_share" in found) == (1, False)


def test_how_often_each_rule_applies():
    modifiers = {
        "always": {"name": "A", "times": 2},
        "never": {"name": "N", "add": 1, "when": "round > 100"},
    }
    found = figures(modifiers=modifiers, score_cap=1, target_score=100)
    keys = ("modifier_rates.always", "modifier_rates.never", "cap_rate", "target_rate")
    assert [found[key].mean for key in keys] == [1, 0, 1, 0]
    assert "knockout_rate" not in found
    found = figures(**DEALER_TAKES_ALL, payment="transfer", knockout=True, starting_points=12)
    assert (found["knockout_rate"].mean, found["rounds_per_match"].mean) == (1, 2)


def test_an_unfair_variant_is_called_so(write):
    path = write("v.json", json.dumps({"extends": "standard", **DEALER_TAKES_ALL}))
    assert "Is it fair? - Dealing first helps. The first dealer won 100.0%" in opening(
        path, "--matches", 40
    )


def test_a_small_study_does_not_vouch_for_fairness():
    text = opening("standard", "--matches", 20)
    assert "Too few matches to tell" in text
    assert "bot is" not in text


def test_different_bots_are_ranked():
    text = opening("standard", "--players", "random,greedy", "--matches", 40)
    assert "The random bot is weaker than the greedy bot" in text


@pytest.mark.parametrize("command", ["family.yaml", "standard --against family.yaml"])
def test_the_first_lines_say_what_the_users_rules_did(write, command):
    write("family.yaml", FAMILY)
    text = opening(*command.split(), "--matches", 60, "--html", "page.html")
    page = html.unescape(Path("page.html").read_text("utf-8")).split("<table")[0]
    for words in (
        "Is it fair?",
        "Birds was in ",
        'The modifier "Always" changed 100.0% of wins by yaku.',
        "The cap cut 100.0% of wins by yaku.",
    ):
        assert words in text
        assert words in page


def test_several_modifiers_share_a_sentence():
    modifiers = "modifiers={a: {name: A, times: 2}, b: {name: B, add: 1, when: round > 100}, "
    modifiers += "c: {name: C, add: 1}}"
    text = opening("standard", "--set", modifiers, "--matches", 10)
    assert "each changed a share of the wins by yaku: A (100.0%) and C (100.0%)." in text
    assert "This modifier changed no win: B." in text


def test_a_comparison_says_which_way_things_moved():
    text = opening("standard", "--sweep", "rounds=12,3", "--matches", 30)
    assert "A match has fewer rounds (3.00, from 12.00)" in text
    assert "No clear change" in opening("standard", "--against", "standard", "--matches", 30)


def test_a_long_sweep_opens_with_what_stands_out():
    text = opening("standard", "--sweep", "score_cap=90,80,70,60,1,50,40", "--matches", 30)
    assert "come first. - standard + score_cap=1, against" in text


@pytest.mark.parametrize("is_rate", [True, False])
@pytest.mark.parametrize("end", [-1e-3, -3e-5, -2e-6, -1e-9, -1e-18, 0])
def test_no_difference_is_called_lower_beside_an_end_that_reads_as_zero(end, is_rate):
    change = koikoi.Estimate(-0.1, -0.2, end)
    shown = study_words.interval(change, Figure("", "", "", "", "", is_rate), signed=True)
    if study_words.verdict(change) == "lower":
        assert float(shown.split()[-1].rstrip("%")) < 0
    else:
        assert end == 0


@pytest.mark.parametrize("command", ["family.yaml", "standard --against family.yaml", "standard"])
def test_the_page_never_replaces_a_variant(write, command):
    before = Path(write("family.yaml", FAMILY)).read_bytes()
    result = run("simulate", *command.split(), "--html", "family.yaml")
    assert (result.exit_code, result.stdout, Path("family.yaml").read_bytes()) == (1, "", before)
