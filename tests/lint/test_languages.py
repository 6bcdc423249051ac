"""What `koikoi validate` says in other languages, and about texts that are given by language."""

import json

import pytest
from rich.cells import cell_len

import koikoi
from koikoi.lint.diff import differences
from koikoi.util.messages import render
from support import codes, run, standard
from support.pseudo import PSEUDO, unmarked

SIX_BRIGHTS = "extends: standard\nyaku: {六光: {needs: [{count: 6, of: bright}], points: 1}}"
WRONG_EXAMPLE = "extends: standard\nexamples:\n- {captured: [moon, sake-cup], score: 6}"


@pytest.mark.parametrize(
    ("lang", "words"),
    [
        ("ja", ["警告", "役「六光」", "6枚", "警告1件"]),
        ("ko", ["경고", "'六光' 족보", "6장", "경고 1개"]),
        ("zh", ["警告", "役“六光”", "6张", "1个警告"]),
    ],
)
def test_a_warning_is_in_the_readers_language_and_what_to_type_is_not(write, lang, words):
    said = run("validate", write("v.yaml", SIX_BRIGHTS), "--lang", lang).output
    assert [w for w in (*words, "六光: off", "[impossible-yaku]") if w not in said] == []


def test_json_is_english_unless_a_language_is_given_and_only_its_sentences_change(
    write, monkeypatch
):
    monkeypatch.setenv("LANGUAGE", "ja")
    command = ("validate", write("v.yaml", SIX_BRIGHTS), "--format", "json")
    [english] = json.loads(run(*command).output)["diagnostics"]
    [korean] = json.loads(run(*command, "--lang", "ko").output)["diagnostics"]
    assert "can never count" in english["message"]
    assert "족보" in korean["message"]
    assert {key for key in english | korean if english[key] != korean[key]} == {"message", "hint"}


@pytest.mark.parametrize("targets", [["standard"], ["v.yaml", "."], ["empty", "standard"], ["-"]])
def test_the_last_line_has_no_english(write, targets):
    write("v.yaml", WRONG_EXAMPLE)
    write("empty/notes.txt", "")
    said = run("validate", *targets, "--lang", PSEUDO, typed="extends: standard").output
    assert unmarked(said.splitlines()[-1]) == []


@pytest.mark.parametrize("lang", ["ja", "ko", "zh"])
def test_the_headings_of_a_failed_example_stand_over_their_numbers(write, lang):
    [found] = koikoi.validate(write("v.yaml", WRONG_EXAMPLE))
    _, headings, *_, score = render(found.hint, lang).splitlines()
    assert score.startswith("       6       5  score")
    assert cell_len(headings) == len("       6       5")


@pytest.mark.parametrize(
    ("mod", "expected"),
    [
        ("yaku: {chaff: {name: {ko: 껍데기}}}", []),
        ("call: {ko: 고}", []),
        ("yaku: {chaff: {name: {en: Chaff}}}", ["no-effect"]),
    ],
)
def test_a_mod_has_an_effect_if_any_reader_gets_other_words(write, mod, expected):
    assert codes({"extends": "standard"}, mods=[write("mod.yaml", mod)]) == expected


def test_words_for_another_language_are_no_change_of_rules():
    worded = standard(call={"ko": "고"}, yaku={"chaff": {"description": {"ja": "カス10枚"}}})
    assert differences(standard(), worded) == []


@pytest.mark.parametrize(
    ("change", "hint"),
    [
        ("description: {ko: 껍데기 열 장}", None),
        ("points: 3", "Give it a new description"),  # only the Korean states the points
        ("when: is_dealer, description: Ten for the dealer.", None),
        ("when: is_dealer, description: {en: Ten for the dealer., ko: 선의 피 10장}", None),
        ("when: is_dealer, description: {ko: 선의 피 10장}", "in en too"),
    ],
)
def test_a_description_goes_stale_in_every_language(write, change, hint):
    write("told.yaml", "yaku: {chaff: {points: 2, description: {en: Plain cards., ko: 피 2점}}}")
    path = write("v.yaml", f"extends: standard\nmods: [told.yaml]\nyaku: {{chaff: {{{change}}}}}")
    stale = [one for one in koikoi.validate(path) if one.code == "stale-description"]
    assert [hint in one.hint for one in stale] == ([True] if hint else [])
