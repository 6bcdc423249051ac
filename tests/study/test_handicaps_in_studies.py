"""A study keeps each bot in its seat where a seat has a handicap, and says how that seat does."""

import json

import pytest

import koikoi
from support import run, standard

# The dealer wins each round for 6, and the deal alternates, so a match is tied but for a handicap.
TIED = {
    "may_stop": False,
    "deal_checks": dict.fromkeys(standard().deal_checks, False),
    "exhausted": "dealer-wins",
    "dealer_after_win": "alternate",
    "rounds": 2,
    "tie": "draw",
}
CHILD = "extends: standard\nrounds: 3\nhandicaps: {second-seat: {start: 1000}}\n"


def means(findings):
    return {key: estimate.mean for key, estimate in findings.figures.items()}


def text_of(*arguments):
    result = run("simulate", *arguments, "--matches", 40, "--seed", 1, "--jobs", 1)
    assert result.exit_code == 0, result.output
    return " ".join(result.stdout.split())


@pytest.mark.parametrize("players", ["greedy,greedy", "greedy,random", "normal,easy"])
@pytest.mark.parametrize(("handicap", "margin"), [({"start": 1}, 0), ({"times": 2}, -3)])
def test_the_handicap_stays_with_the_player_in_its_seat(players, handicap, margin):
    variant = standard(**TIED, handicaps={"second-seat": handicap})
    [found] = koikoi.simulate(variant, players=players, matches=7).results
    keys = "seat_shares.first-seat", "seat_shares.second-seat", "first_player_share"
    assert [means(found)[key] for key in keys] == [0, 1, 0]
    assert (found.matches, means(found)["margin_per_round"]) == (7, margin)


def test_only_a_study_with_a_handicap_has_figures_for_seats():
    [found] = koikoi.simulate(standard(rounds=1), matches=5).results
    assert [key for key in found.figures if key.startswith("seat_shares")] == []


def test_partners_share_a_figure_and_a_missing_seat_has_none():
    teams = standard(**TIED, mods=["teams"], handicaps={"fourth-seat": {"start": 1}})
    two, four = koikoi.simulate(standard(rounds=1), against=teams, matches=9, seed=1).results
    shares = [share for key, share in means(four).items() if key.startswith("seat_shares")]
    assert (shares, "seat_shares.third-seat" in two.figures) == ([0, 1, 0, 1], False)


def test_the_report_says_how_the_handicapped_seat_does(write):
    text = text_of(write("child.yaml", CHILD), "--players", "greedy,random")
    assert "The odds favour the random bot in seat 2." in text
    assert "0.0% to the greedy bot in seat 1 and 100.0% to the random bot in seat 2." in text
    assert "They kept their seats" in text
    assert [
        words for words in ("weaker than", "Dealing first", "every seat") if words in text
    ] == []


def test_a_comparison_shows_the_seat_with_and_without_it(write):
    text = text_of(
        "standard", "--against", write("child.yaml", CHILD), "--players", "greedy,random"
    )
    assert "The odds are against the random bot in seat 2" in text
    assert "The random bot in seat 2 wins more (100.0%, from" in text


def test_json_names_the_seats(write):
    [found] = json.loads(text_of(write("child.yaml", CHILD), "--format", "json"))["results"]
    assert found["handicapped"] == ["second-seat"]
    assert found["seat_shares"]["second-seat"]["mean"] == 1


@pytest.mark.parametrize("players", ["greedy", "easy"])
def test_of_a_group_of_checks_that_pay_only_the_best_is_counted(players):
    anything = {"in": "hand", "needs": [{"count": 1, "of": "any"}], "then": "pay", "group": "g"}
    checks = {"low": anything | {"points": 1}, "high": anything | {"points": 2}}
    # A check that decides nothing makes the tally look at every other.
    checks["claim"] = {"in": "field", "needs": ["crane"], "then": "capture"}
    variant = standard(**TIED | {"deal_checks": TIED["deal_checks"] | checks})
    found = means(koikoi.simulate(variant, players=players, matches=12, seed=1).results[0])
    assert (found["deal_check_rates.low"], found["deal_check_rates.high"]) == (0, 1)
    assert found["deal_check_rates.claim"] > 0
