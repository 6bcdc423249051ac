"""Lines that load, and are not what their author sees."""

import json
import sys
import unicodedata

import pytest

import koikoi
from koikoi.util.text import quote
from support import played, run, standard

ROW = "{needs: [{count: 3, of: bright, except: rain-man}], points: 9}"


@pytest.fixture
def check(write):
    return lambda text: koikoi.validate(write("v.yaml", f"extends: standard\n{text}\n".encode()))


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("yaku:\n  three-brights: {name: 三光、points：9}", ["'points'", "、", "："]),
        ("yaku:\n  three-brights: {japanese: 三光，Points=9}", ["'Points'", "，", "="]),
        ("yaku:\n  three-brights: {name: Three points:9}", ["'points'", "no space"]),
        ("deal_checks:\n  four-in-hand: {name: 手四；points：9}", ["'points'", "；"]),
        ("name: 花札\u3000Hand Size：7", ["'Hand Size'", "full-width space"]),
        ("description: Ours\n  rounds：6", ["'rounds'", "："]),
        ("description: |\n  Ours\n  rounds: 6", ["'rounds'", "line of the description"]),
        (f"yaku: {{chaff：off、mine: {ROW}}}", ["'chaff'", "、"]),
        ("name: Table #1", ["'Table'", "'#1'"]),
        ("yaku:\n  chaff:\n    name: Rule # 2", ["'Rule'", "'# 2'"]),
        ("name: Ours\u00a0# for Fridays", ["no-break space"]),
    ],
)
def test_misread_text_gets_a_warning_as_it_loads(check, text, words):
    [found] = check(text)
    assert (found.code, found.severity) == ("misread-text", "warning")
    assert [word for word in words if word not in found.message + found.hint] == []
    assert koikoi.load_variant("v.yaml").warnings == (found,)


@pytest.mark.parametrize(
    "text",
    [
        "yaku:\n  three-brights: {name: '三光、points：9'}",
        "yaku:\n  three-brights: {description: 三光、points：9, points: 9}",
        "description: 注意：三光、四光",
        "description: |\n  Rounds: 6\n  cards: as at home\nrounds: 6",
        "source: https://example.org/?page=1&rounds=6#top",
        "name: 'Table #1'",
        "name: C# club # for Fridays",
        "name: Ours   #comment",
    ],
)
def test_text_that_is_meant_gets_none(check, text):
    assert check(text) == ()


@pytest.mark.parametrize("stray", "\u200b\u200d\xad\u2060\ufeff\u200e\ufe0f\u115f\U000e0041")
@pytest.mark.parametrize(
    "text",
    [
        f"yaku:\n  three-brights@: {ROW}",
        "yaku: {three-@brights: {points: 9}}",
        "yaku: {chaff: {points@: 9}}",
        "yaku: {chaff: {needs: [crane@]}}",
        "yaku: {chaff: {replaces: [animals@]}}",
        "yaku: {chaff: {when: {mine@: calls}}}",
        "modifiers: {m@: {name: M, add: 1}}",
        "cards: {boar@: {chaff: 1}}",
        "cards: {boar: {chaff@: 1}}",
        "rounds@: 6",
        "rounds: 6@",
        "payment: bank@",
        "mods: [half-year@]",
        "plugins: {month-run@: on}",
        "may_call: calls@ < 1",
        "may_call: captured('bright@')",
    ],
)
def test_an_invisible_character_is_named(check, text, stray):
    assert f"U+{ord(stray):04X}" in check(text.replace("@", stray))[0].message


def test_every_format_character_that_has_no_glyph_is_named():
    formats = [c for c in map(chr, range(sys.maxunicode)) if unicodedata.category(c) == "Cf"]
    unnamed = [c for c in formats if "U+" not in quote(f"crane{c}")]
    # The rest are visible signs that span the digits after them.
    assert {unicodedata.name(c).split()[0] for c in unnamed} <= {"ARABIC", "SYRIAC", "KAITHI"}


@pytest.mark.parametrize("name", ["👨\u200d👩\u200d👧", "☀\ufe0f", "می\u200cخواهم", "葛\U000e0100"])
def test_joiners_that_spell_an_id_are_not_stray(check, name):
    assert check(f"yaku:\n  {name}: {ROW}") == ()


def test_an_id_that_looks_just_like_another_is_named(check):
    [found] = check(f"yaku:\n  夜光: {ROW}\n  夜光\ufe0f: {ROW}")
    assert (found.line, "U+FE0F" in found.message) == (4, True)


def test_a_record_with_two_ids_that_look_alike_keeps_both(write):
    variant = standard(yaku={"chaff\u200b": {"needs": [{"count": 4, "of": "any"}], "points": 2}})
    record = played(variant).record()
    loaded = koikoi.load_record(write("g.json", json.dumps(record.to_document())))
    assert {"chaff", "chaff\u200b"} <= loaded.variant.yaku.keys()
    assert loaded.totals == record.totals


def test_an_invisible_character_is_named_on_the_command_line():
    assert "zero width space" in run("score", "standard", "crane\u200b").output
