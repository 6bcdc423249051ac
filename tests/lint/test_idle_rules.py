"""Tests and mods that the other rules leave with nothing to do."""

import random

import pytest

import koikoi
from koikoi.lint.bounds import bounds_of
from koikoi.rules.formula_analysis import span
from support import GAMES, codes, played, random_rules, run

PLAYED_OUT = [game for game in GAMES if game not in ("go-stop", "hachi-hachi", "matgo")]
SIX = {"rounds": 6}


def with_bonus(when, keys):
    return {"extends": "standard", "modifiers": {"m": {"name": "M", "add": 1, "when": when}}} | keys


@pytest.mark.parametrize(
    ("never", "sometimes", "keys"),
    [
        ("round == 12", "round == 6", SIX),
        ("month == 12", "month == 6", {"mods": ["half-year"]}),
        ("round % 12 == 0", "round % 3 == 0", SIX),
        ("round == 1 or round == 12", "round == 1 or round == 6", SIX),
        ("round == 9", "round == 8", SIX | {"tie": "extra-round", "extra_rounds": 2}),
        ("calls == 8", "calls == 7", {}),
        ("calls == 2", "calls == 1", {"mods": ["one-call"]}),
        ("calls + opponent_calls > 4", "calls + opponent_calls > 3", {"may_call": "calls < 2"}),
        ("opponent_calls", "is_dealer", {"may_call": False}),
        ("cards_left == 8", "cards_left == 7", {}),
        ('captured("bright") == 6', 'captured("bright") == 5', {}),
        ('on_field("pine") > 4', 'on_field("pine") > 2', {}),
        ('captured("chaff") > 26', 'captured("chaff") > 25', {"cards": {"cup": {"chaff": 2}}}),
        ('dealt_to_field("any") == 9', 'dealt_to_field("chaff") == 8', {}),
        ('yaku("three-brights") > 5', 'yaku("three-brights") == 5', {}),
        ('yaku("chaff")', 'yaku("animals")', {"yaku": {"chaff": False}}),
        ("points > 500", "points > 30", {}),
        ("card_points > 0", "points > 0", {}),
        ("total < 0", "total == 0", {}),
        ("total >= 50", "total == 49", {"target_score": 50}),
    ],
)
def test_a_test_that_these_rules_can_never_meet(never, sometimes, keys):
    assert codes(with_bonus(never, keys)) == ["no-effect"]
    assert codes(with_bonus(sometimes, keys)) == []


@pytest.mark.parametrize(
    ("lines", "code"),
    [
        ("modifiers: {m: {name: M, when: round == 12, times: 2}}", "no-effect"),
        ("modifiers: {m: {name: M, times: 2 if round == 12 else 1}}", "no-effect"),
        ("yaku: {chaff: {points: 3 if round == 12 else 1}}", "no-effect"),
        ("stop_minimum: 5 if round == 12 else 1", "no-effect"),
        ("may_call: round == 12", "no-effect"),
        ("yaku: {chaff: {when: round == 12}}", "impossible-yaku"),
    ],
)
def test_the_warning_has_its_line_and_the_limit(write, lines, code):
    [found] = koikoi.validate(write("v.yaml", f"extends: standard\nrounds: 6\n{lines}\n"))
    assert (found.code, found.line, "round is at most 6" in found.message) == (code, 3, True)
    assert run("validate", "--strict", "v.yaml").exit_code == 1


def test_a_bundled_parent_may_be_left_with_an_idle_modifier():
    assert codes({"extends": "dojo", "may_call": False}) == []


@pytest.mark.sweep
@pytest.mark.parametrize("seed", range(40))
def test_play_stays_within_the_bounds(seed):
    variant = koikoi.load_variant(random_rules.variant(random.Random(seed)) | {"rounds": 3})
    bounds = bounds_of(variant)
    for view, move in koikoi.replay(played(variant, seed).record()):
        names = ["round", "month", "calls", "opponent_calls", "total", "points", "card_points"]
        names += ["cards_left"] * (move.kind in ("stop", "koikoi"))
        seen = {name: getattr(view, name) for name in names}
        for pile in ("captured", "opponent_captured", "dealt_to_field"):
            seen |= {f'{pile}("{of}")': getattr(view, pile)(of) for of in ("any", "chaff")}
        for term, value in seen.items():
            low, high = span(term, bounds)
            assert low <= value <= high, term


@pytest.mark.parametrize(
    "mod",
    [
        *("no-viewing", "counter-double", "rising-stakes", "dealer-privilege", "carried-stake"),
        *("own-call-double", "one-call", "cup-by-choice", "double-chaff", "both-score"),
    ],
)
@pytest.mark.parametrize("game", PLAYED_OUT)
@pytest.mark.sweep
def test_a_mod_with_nothing_to_do_in_a_game_that_is_played_out(write, game, mod):
    [found] = koikoi.validate(write("v.yaml", f"extends: {game}\nmods: [{mod}]\n"))
    assert (found.code, found.file, found.line) == ("no-effect", "v.yaml", 2)
    shown = run("show", game, "--mod", mod)
    assert f"the mod {mod} has no effect" in shown.stderr
    assert "call" not in shown.stdout.replace("called the gaji", "")


@pytest.mark.parametrize(
    ("game", "mod", "is_idle"),
    [
        ("matgo", "caller-pays", True),
        ("matgo", "double-chaff", True),
        ("nintendo", "counter-double", True),
        ("sakura", "wild-lightning", True),
        ("hana-awase", "wild-lightning", False),
        ("min-hwatu", "survival", False),
        ("hana-awase", "dealer-takes-four", False),
        ("standard", "caller-pays", False),
    ],
)
def test_only_an_idle_mod_is_warned_of(game, mod, is_idle):
    assert codes(game, mods=[mod]) == ["no-effect"] * is_idle


def test_a_bundled_variants_own_mod_may_be_overruled():
    assert codes("dojo", overrides={"doubling_threshold": 9}) == []


def test_a_mod_that_the_file_overrules():
    assert codes({"extends": "standard", "mods": ["half-year"], "rounds": 11}) == ["no-effect"]
    assert codes({"extends": "standard", "mods": ["half-year"], "rounds": 6}) == []


def test_a_mod_is_not_blamed_for_a_misspelt_parent():
    assert codes({"extends": "nintendo.", "mods": ["cheap-viewing"]}) == ["unknown-variant"]


@pytest.mark.parametrize("lines", ["notes: [Bow.]", "yaku: {chaff: {name: Junk}}"])
def test_a_mod_may_bring_only_words(write, lines):
    assert codes("standard", mods=[write("words.yaml", lines)]) == []
