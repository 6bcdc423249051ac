"""A rule sheet says what is in force, and nothing that has been switched off or changed."""

import re

import pytest

import koikoi
from support import codes, run


def sheet(variant, *settings):
    flags = [word for setting in settings for word in ("--set", setting)]
    result = run("show", variant, "--format", "markdown", *flags)
    assert result.exit_code == 0, result.output
    return result.stdout


@pytest.mark.parametrize(
    ("variant", "setting", "words"),
    [
        ("matgo", "modifiers.carried-stake=off", "Multiply by the stake"),
        ("carried-stake", "modifiers.carried-stake=off", "drawn round, up to"),
        ("carried-stake", "modifiers.carried-stake=off", "The stake starts at 1"),
        ("matgo", "modifiers.shakes=off", "Each doubles your win"),
        ("matgo", "modifiers.shakes.times=3", "Each doubles your win"),
        ("matgo", "modifiers.pi-bak=off", "1 to 7 pays double"),
        ("matgo", "modifiers.go-bak=off", "who said Go pays double"),
        ("matgo", "modifiers.gwang-bak.times=3", "a loser with none pays double"),
        ("month-run", "yaku.month-run=off", "consecutive months"),
        ("month-run", "yaku.month-run.points=9", "is worth: 3"),
        ("first-bright", "yaku.first-bright=off", "first bright"),
        ("chaff-hand", "deal_checks.chaff-hand=off", "chaff alone"),
        ("chaff-hand", "deal_checks.chaff-hand={then: redeal, points: off}", "chaff alone wins"),
        ("sweep-bonus", "modifiers.sweep-bonus=off", "its maker's win"),
        ("standard", "doubling_threshold=off", "pay double"),
        ("dojo", "may_call=off", "multiply by"),
        ("four-pairs", "hand_size=7", "four pairs of different months"),
        ("standard", "leave_out=[clover]", "The boar, the deer"),
    ],
)
def test_a_sentence_goes_with_its_rule(variant, setting, words):
    assert words in sheet(variant)
    assert words not in sheet(variant, setting)


def test_without_nagari_the_stake_is_still_explained_for_the_rules_that_use_it():
    text = sheet("matgo", "modifiers.carried-stake=off")
    assert "doubles the next win" not in text
    assert "doubles with each drawn round" in text


def test_jokers_that_the_game_usually_has_are_to_be_taken_out(write):
    run("show", "matgo", "--set", "jokers=off", "--output", "built.yaml")
    assert "Take the jokers out of the deck." in sheet("built.yaml")
    assert "Leave out the rest: 1 triple joker." in sheet("matgo", "jokers=[double-joker-1]")
    assert not re.findall("Take the|Leave out", sheet("go-stop") + sheet("standard"))


def test_a_sheet_opens_with_what_differs_from_the_parent(write):
    write("v.yaml", "extends: matgo\njokers: off\nrounds: 5\nmodifiers: {go-bak: off}")
    assert sheet("v.yaml").split("## ")[1].strip().splitlines() == [
        "What differs from matgo",
        "",
        "- Jokers: 1 double joker and 1 triple joker → none.",
        "- Rounds in a match: 12 → 5.",
        "- Go-bak: not played.",
    ]
    assert "What differs from matgo" in run("show", "v.yaml", "--format", "html").stdout
    assert "What differs" not in sheet("standard")


@pytest.mark.parametrize(
    ("change", "kept"),
    [
        ("{needs: [{count: 9, of: chaff}]}", ""),
        ("{prompts: off}", ""),
        ("{points: 1 + calls}", ""),
        ("{points: 2, name: Junk}", "Ten plain cards."),
        ("{alone: on, needs: [{count: 10, of: chaff, extra: 1}]}", "Ten plain cards."),
        ("{when: is_dealer, description: The dealer's ten.}", "The dealer's ten."),
        ("{when: is_dealer, description: off}", ""),
    ],
)
def test_an_inherited_description_gives_way_when_its_rule_changes(write, change, kept):
    write("told.yaml", "extends: standard\nyaku: {chaff: {description: Ten plain cards.}}")
    variant = koikoi.load_variant(write("v.yaml", f"extends: told.yaml\nyaku:\n  chaff: {change}"))
    assert (variant.yaku["chaff"].description, codes("v.yaml")) == (kept, [])


@pytest.mark.parametrize(
    "words", ["Three brights, worth 5.", "Five points for three.", "三光は５点"]
)
def test_a_description_that_states_the_points_gives_way_to_new_points(write, words):
    write("told.yaml", f"extends: standard\nyaku: {{three-brights: {{description: '{words}'}}}}")
    assert words in sheet("told.yaml")
    assert words not in sheet("told.yaml", "yaku.three-brights.points=6")


def test_a_plugins_description_stays_away_in_the_built_variant():
    variant = koikoi.load_variant("matgo", overrides={"modifiers.pi-bak.times": 3})
    again = koikoi.load_variant(variant.to_document())
    assert (again, again.modifiers["pi-bak"].description) == (variant, "")


@pytest.mark.parametrize("typed", ["off", "'off'", "Off", "OFF", "“off”"])
def test_off_is_never_a_description(write, typed):
    lines = f"description: {typed}\nmodifiers: {{gwang-bak: {{times: 3, description: {typed}}}}}"
    variant = koikoi.load_variant(write("v.yaml", f"extends: matgo\n{lines}"))
    assert (variant.description, variant.modifiers["gwang-bak"].description) == ("", "")
    assert "multiply by 3" in sheet("v.yaml")
