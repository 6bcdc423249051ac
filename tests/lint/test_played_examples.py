"""Examples that lay out a deal and make moves in it."""

import pytest
import yaml

import koikoi
from support import MODS, ROOT

LAYOUT = """\
extends: standard
examples:
  - hands: [[moon]]
    piles: [[crane, curtain]]
    field: [pampas-chaff-1]
    stock: [iris-chaff-1]
    moves: [{}]
    {}
"""
KEYS_OF_FLOW = {
    *("players", "teams", "draw", "play_until", "either_or_card", "may_stop", "may_call"),
    *("stop_minimum", "after_call", "last_card", "who_scores", "exhausted", "unfinished_call"),
    *("payment", "dealer_after_win", "dealer_after_draw", "deal_checks", "target_score"),
}


@pytest.mark.parametrize(
    ("moves", "key", "right", "wrong"),
    [
        ("play moon", "decision", "call", "play"),
        ("play moon", "offered", "[koikoi, stop]", "[stop]"),
        ("play moon, koikoi", "to_move", "1", "0"),
        ("play moon, stop", "ending", "stop", "exhausted"),
        ("play moon, stop", "payments", "[5, 0]", "[5, -5]"),
        ("play moon, stop", "score", "5", "6"),
        ("play moon, stop", "next_dealer", "0", "1"),
        ("play moon, stop", "match_over", "false", "true"),
    ],
)
def test_each_expectation_can_pass_and_fail(write, moves, key, right, wrong):
    assert not koikoi.validate(write("v.yaml", LAYOUT.format(moves, f"{key}: {right}")))
    [found] = koikoi.validate(write("v.yaml", LAYOUT.format(moves, f"{key}: {wrong}")))
    assert (found.code, found.line) == ("example-failed", 8)
    assert f"expected {key} {wrong}, and the rules give {right}" in found.message


@pytest.mark.parametrize(
    ("moves", "last", "code", "line", "words"),
    [
        ("play moon, play boar", "ending: stop", "example-failed", 7, "is not legal"),
        ("play moon", "ending: stop", "example-failed", 8, "still to"),
        ("dance", "ending: stop", "bad-example", 7, "not a move"),
        ("play moon", "dealer: 0", "bad-example", 3, "expects nothing"),
        ("play moon", "dealer: 2\n    ending: stop", "bad-example", 3, "seat from 0 to 1"),
    ],
)
def test_an_example_that_cannot_be_played(write, moves, last, code, line, words):
    [found] = koikoi.validate(write("v.yaml", LAYOUT.format(moves, last)))
    assert (found.code, found.line) == (code, line)
    assert words in found.message


def test_every_mod_that_changes_the_flow_of_play_lays_out_a_deal():
    def lacks_one(name):
        mod = yaml.safe_load((ROOT / "variants" / "mods" / f"{name}.yaml").read_bytes())
        is_played = any("captured" not in example for example in mod.get("examples", ()))
        return KEYS_OF_FLOW & mod.keys() and not is_played

    assert list(filter(lacks_one, MODS)) == []


def test_a_deal_may_be_laid_out_with_no_moves():
    piles = {"piles": [["crane", "curtain", "moon"]]}
    assert koikoi.validate({"extends": "standard", "examples": [piles | {"to_move": 0}]}) == ()
    [found] = koikoi.validate({"extends": "standard", "examples": [piles | {"score": 5}]})
    assert (found.code, "Add the moves" in found.hint) == ("example-failed", True)


@pytest.mark.parametrize(
    "example",
    [
        "{captured: [poetry, pine], yaku: {poetry-ribbons: 5}}",
        "{captured: [bright], opponent_captured: [青短], yaku: {five-brights: 10}}",
        "{piles: [[pine, cherry], [plum]], hands: [[moon]], field: [geese], cards_left: 2,"
        " stock: [deer], moves: [play moon, stop], score: 5}",
    ],
)
def test_a_set_in_a_pile_stands_for_its_cards(write, example):
    assert not koikoi.validate(write("v.yaml", f"extends: standard\nexamples: [{example}]"))


@pytest.mark.parametrize(
    ("piles", "code", "words"),
    [
        ("[[pine], [crane]]", "bad-example", "is given twice"),
        ("[[crane, crane]]", "bad-example", "is given twice"),
        ("[[paulonia]]", "unknown-card", "Did you mean 'paulownia'?"),
    ],
)
def test_a_pile_with_a_wrong_set(write, piles, code, words):
    text = f"extends: standard\nexamples: [{{piles: {piles}, decision: play}}]"
    [found] = koikoi.validate(write("v.yaml", text))
    assert found.code == code
    assert words in f"{found.message} {found.hint}"
