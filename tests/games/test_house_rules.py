"""What a table meets when it changes a related game."""

import pytest

import koikoi
from koikoi.testing import deal
from support import run


@pytest.mark.parametrize(
    ("document", "overrides", "dealt"),
    [
        ({"extends": "standard", "mods": ["teams"]}, {}, 4),
        ({"extends": "standard", "mods": ["teams"], "team_hand_size": 5}, {}, 5),
        ({"extends": "standard", "mods": ["teams"]}, {"team_hand_size": 5}, 5),
        ({"extends": "standard", "team_hand_size": 5}, {}, 8),
        ({"extends": "sakura", "mods": ["teams"]}, {}, 5),
        ({"extends": "sakura", "players": 4, "teams": True}, {}, 5),
        ({"extends": "sakura", "mods": ["teams"], "team_hand_size": 3}, {}, 3),
        ({"extends": "sakura", "mods": ["teams"], "team_hand_size": False}, {}, 4),
        ({"extends": "sakura", "mods": ["teams"], "hand_size": 3}, {}, 3),
        ({"extends": "sakura", "mods": ["teams"]}, {"hand_size": 3}, 3),
        ({"extends": "sakura", "mods": ["teams"], "teams": False}, {}, 4),
    ],
)
def test_the_hand_for_teams_holds_wherever_it_is_written(document, overrides, dealt):
    variant = koikoi.load_variant(document, overrides=overrides)
    assert variant.hand_size == dealt
    assert koikoi.load_variant(variant.to_document()) == variant


def test_the_wild_lightning_brings_its_redeal_to_another_game():
    variant = koikoi.load_variant("hana-awase", overrides={"plugins.mushi": True})
    match = deal(variant, field=["rain-man", "swallow", "willow-ribbon"])
    assert (match.results[0].ending, match.results[0].deal_check) == ("redeal", "three-willows")


def test_a_second_target_for_the_race_is_refused():
    [problem] = koikoi.validate({"extends": "roppyakken", "target_score": 1000})
    assert problem.severity == "error"
    assert "{target: 1000}" in problem.hint


def test_no_mod_is_advised_that_the_deck_cannot_deal():
    players = ("--players", "random,random,random")
    assert "--mod three-players" in run("play", "sakura", *players).stderr
    assert "--mod" not in run("play", "mushi", *players).stderr.partition("Error")[2]


def test_a_sheet_gives_names_and_not_ids_in_the_right_language():
    assert "Dry Four and Seven Ribbons" in " ".join(run("show", "roppyakken").stdout.split())
    assert "hiki then chooses again" in " ".join(run("show", "sakura").stdout.split())
    assert 'lang="ko">오광' in run("show", "go-stop", "--format", "html").stdout
    assert 'lang="ja">花見で一杯' in run("show", "standard", "--format", "html").stdout


def test_the_offer_to_stop_gives_what_all_the_losers_would_pay():
    # Three brights are 3 points. The loser with no bright pays double, and the other does not.
    piles = [["crane", "curtain"], ["phoenix"], ["boar"]]
    laid = {"hands": [["moon"]], "field": ["geese"], "stock": ["iris-chaff-1"], "cards_left": 3}
    match = deal(koikoi.load_variant("go-stop"), captured=piles, **laid)
    match.apply("play moon")
    assert koikoi.describe(match, 0).decision.choices[0].detail == "win 9"
    match.apply("stop")
    assert match.results[0].payments == (9, -3, -6)
