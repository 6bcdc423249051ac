import json
from collections import Counter
from pathlib import Path

import pytest

import koikoi
from support import run


def one_round(name, **keys):
    return koikoi.load_variant({"extends": name, "rounds": 1, **keys})


def text_of(*arguments):
    result = run("simulate", *arguments, "--seed", 1, "--jobs", 1)
    assert result.exit_code == 0, result.output
    return " ".join(result.stdout.split())


@pytest.mark.parametrize(("name", "seats"), [("three-players", 3), ("teams", 4)])
def test_each_shuffle_goes_through_every_seat(name, seats):
    first_hands = {}

    def bot(player):
        def move(view, rng):
            if len(view.hand) == rules.hand_size:
                first_hands.setdefault(view.hand, set()).add((player, view.seat))
            return view.legal_moves[0]

        return move

    rules = one_round(name, exhausted="draw", deal_checks={"four-in-hand": False})
    koikoi.simulate(rules, players=[bot(n) for n in range(seats)], matches=2 * seats, seed=1)
    assert len(first_hands) == 2 * seats
    for held_by in first_hands.values():
        assert sorted(player for player, _ in held_by) == list(range(seats))
        assert len({seat for _, seat in held_by}) == 1


@pytest.mark.parametrize("matches", [1, 2, 3, 4, 302])
def test_the_number_of_matches_is_exact(matches):
    players = "greedy,random,random"
    study = koikoi.simulate(one_round("three-players"), players=players, matches=matches)
    assert (study.results[0].matches, study.partial) == (matches, False)


def test_a_margin_is_over_the_mean_of_the_other_sides():
    # Only the dealer can score, and every round pays the dealer 6.
    rules = one_round(
        "four-players",
        may_stop=0,
        exhausted="dealer-wins",
        dealer_privilege=6,
        deal_checks={"four-in-hand": False},
    )
    [found] = koikoi.simulate(rules, players="greedy,random,random,random", matches=40).results
    means = {key: estimate.mean for key, estimate in found.figures.items()}
    assert (means["dealer_edge"], means["margin_per_round"]) == (6, 0)
    assert (means["first_player_wins"], means["second_player_wins"]) == (0.25, 0.75)


def test_the_default_fills_every_seat():
    assert koikoi.simulate(one_round("teams"), matches=2).players == ("normal",) * 4
    output = run("simulate", "three-players", "--matches", 2, "--format", "json").stdout
    assert Counter(json.loads(output)["players"]) == {"normal": 3}


def test_a_wrong_count_names_the_mod_that_fits():
    result = run("simulate", "standard", "--players", "greedy,random,random")
    assert (result.exit_code, "--mod three-players" in result.output) == (2, True)


def test_only_equal_bots_compare_tables_of_different_sizes():
    compared = ("standard", "--against", "three-players", "--matches", 30)
    text = text_of(*compared, "--players", "random,random")
    assert "under standard. A fair share is 50%" in text
    assert "under three-players. A fair share is 33.3%" in text
    assert "the first dealer wins fewer" not in text
    refused = run("simulate", *compared, "--players", "greedy,random")
    assert (refused.exit_code, "seat 2 and 3 players" in refused.output) == (2, True)
    with pytest.raises(koikoi.KoikoiError, match="same bot in every seat"):
        koikoi.simulate(one_round("standard"), against=one_round("teams"), players="greedy,random")


@pytest.mark.parametrize(
    ("name", "phrases"),
    [
        ("four-players", ["Another player wins", "A fair share is 25%", "from every seat"]),
        ("teams", ["Second team wins", "A fair share is 50%", "team of 2 greedy bots is str"]),
    ],
)
def test_the_report_and_the_page_speak_of_the_sides(name, phrases):
    players = ("--players", "greedy,random,greedy,random")
    text = text_of(name, *players, "--matches", 200, "--html", "study.html")
    for report in (text, Path("study.html").read_text("utf-8")):
        assert [phrase for phrase in phrases if phrase not in report] == []
        assert "Second player" not in report
