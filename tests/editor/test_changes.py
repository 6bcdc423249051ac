import io
import json

import pytest

import koikoi
from koikoi.editor.changes import changed
from koikoi.editor.composite_edits import (
    changed_as_meant,
    known_yaku,
    with_example,
    with_row,
    with_yaku,
)
from koikoi.editor.file_bytes import encoded_like
from koikoi.editor.rewrite import EditError
from support.drafts import draft

START = "extends: standard\n"
POINTS = ("yaku", "three-brights", "points")
MOON = ("yaku", "moon-viewing")


@pytest.mark.parametrize(
    ("before", "route", "value", "after"),
    [
        ("Hand Size :  07  # 七\n", ("hand_size",), 9, "Hand Size :  9  # 七\n"),
        ("hand_size: 7\nrounds: 6\n", ("hand_size",), 8, "rounds: 6\n"),
        ("hand_size:\n", ("hand_size",), 9, "hand_size: 9\n"),
        ("hand_size: many\nhnad: 1\n", ("hand_size",), 9, "hand_size: 9\nhnad: 1\n"),
        ("mods: [half-year]\nrounds: 3\n", ("rounds",), 6, "mods: [half-year]\n"),
        ("mods: half-year\n", ("mods",), ["half-year", "oni"], "mods: [half-year, oni]\n"),
        ("mods:\n- oni  # 鬼\n", ("mods",), ["bombs", "oni"], "mods:\n- bombs\n- oni  # 鬼\n"),
        ("mods: [oni]\n", ("mods",), [], ""),
        ("", ("name",), "No", "name: 'No'\n"),
        ("notes: |\n  a\n\n", ("rounds",), 6, "rounds: 6\nnotes: |\n  a\n\n"),
        ("", POINTS, 6, "yaku:\n  three-brights: {points: 6}\n"),
        ("yaku:\n    Three Brights:\n        points: 6\n", POINTS, 5, ""),
        ("yaku: {chaff: off}\n", MOON, False, "yaku: {chaff: off, moon-viewing: off}\n"),
        ("yaku: {moon-viewing: no, chaff: off}\n", MOON, True, "yaku: {chaff: off}\n"),
        ("mods: [no-viewing]\n", MOON, True, "mods: [no-viewing]\nyaku:\n  moon-viewing: on\n"),
        (
            "",
            ("yaku", "chaff", "needs", 0, "count"),
            9,
            "yaku:\n  chaff:\n    needs: [{count: 9, of: chaff, extra: 1}]\n",
        ),
        ("yaku: {moon-viewing: {needs: [moon]}}\n", (*MOON, "needs"), ["盃", "moon"], ""),
        ("", ("plugins", "oni"), True, "plugins:\n  oni: on\n"),
        ("plugins: {oni: on}\n", ("plugins", "oni"), False, ""),
        (
            "plugins: {month-run: {length: 4}}\n",
            ("plugins", "month-run", "length"),
            3,
            "plugins: {month-run: on}\n",
        ),
        (
            "cards: {雷: {chaff: 2}}\n",
            ("cards", "lightning", "chaff"),
            3,
            "cards: {雷: {chaff: 3}}\n",
        ),
        ("cards: {雷: {chaff: 2}}\n", ("cards", "lightning", "chaff"), 1, ""),
        (
            "may_call: calls < 1\n",
            ("may_call", "description"),
            "Once.",
            "may_call:\n  formula: calls < 1\n  description: Once.\n",
        ),
        (
            "modifiers: {x: {name: X, add: 1}}\n",
            ("modifiers", "x", "times"),
            2,
            "modifiers: {x: {name: X, times: 2}}\n",
        ),
        (
            "examples:\n  - calls: 1\n    captured: [moon]\n",
            ("examples", 0, "calls"),
            None,
            "examples:\n  -\n    captured: [moon]\n",
        ),
        (
            "yaku:\n  chaff: &p {points: 2}\n  three-brights: *p\n",
            POINTS,
            3,
            "yaku:\n  chaff: &p {points: 2}\n  three-brights: {points: 3}\n",
        ),
    ],
)
def test_a_change_writes_just_this(before, route, value, after):
    assert changed(draft(START + before), route, value).text == START + after


def test_a_row_that_a_mod_switched_off_is_written_whole_and_then_shrinks_again():
    restored = changed(draft(START + "mods: [no-viewing]\n"), MOON, True)
    dearer = changed(restored, (*MOON, "points"), 7)
    variant = koikoi.load_variant(io.StringIO(dearer.text))
    assert dict(variant.score(["moon", "sake-cup"]).yaku) == {"moon-viewing": 7}
    for way_back in (5, None):
        assert changed(dearer, (*MOON, "points"), way_back).text == restored.text


def test_one_yaku_can_be_brought_back_from_a_table_that_is_off():
    text = changed(draft(START + "yaku: off\n"), MOON, True).text
    assert list(koikoi.load_variant(io.StringIO(text)).yaku) == ["moon-viewing"]


def test_json_stays_json():
    text = json.dumps({"name": "🎴", "extends": "standard", "rounds": 6}, indent="\t")
    edited = changed(changed(draft(text), ("rounds",), 12), MOON, False).text
    assert json.loads(edited) == {
        "name": "🎴",
        "extends": "standard",
        "yaku": {"moon-viewing": False},
    }
    assert edited.split("\n")[:3] == text.split("\n")[:3]


@pytest.mark.parametrize("text", ["", "# 家\n", "# 家", "---\n"])
def test_a_text_with_no_keys_yet_can_be_given_one(text):
    edited = changed(draft(text), ("extends",), "standard").text
    assert edited.splitlines() == [*text.splitlines(), "extends: standard"]


def test_a_value_that_an_alias_shares_is_not_changed_behind_the_authors_back():
    shared = draft(START + "yaku:\n  three-brights: &p {points: 2}\n  chaff: *p\n")
    with pytest.raises(EditError, match=r"Line 3 .*&p"):
        changed(shared, POINTS, 3)


@pytest.mark.parametrize(
    ("text", "code", "line"),
    [
        ("rounds: 6\nyaku: {chaff: off\n", "syntax", 2),
        ("rounds: 6\nrounds: 7\n", "duplicate-key", 2),
        ("yaku:\n\tchaff: off\n", "bad-character", 2),
        ("- rounds: 6\n", "not-a-mapping", 1),
    ],
)
def test_text_that_does_not_parse_is_no_draft_and_says_why(text, code, line):
    with pytest.raises(koikoi.VariantError) as caught:
        draft(text)
    assert (caught.value.diagnostics[0].code, caught.value.diagnostics[0].line) == (code, line)


def test_a_draft_that_makes_no_game_can_still_be_mended():
    mended = changed(draft(START + "hand_size: 12\nyaku: {mine: {points: 2}}\n"), ("hand_size",), 8)
    mended = changed(mended, ("yaku", "mine", "needs"), ["moon"])
    assert koikoi.validate(io.StringIO(mended.text)) == ()


def test_yaku_and_examples_are_made_from_cards():
    birds = ["crane", "warbler", "cuckoo", "geese"]
    made = with_yaku(draft(START), "鳥", birds, 4, any_of=3)
    made = with_yaku(made, "鳥", ["boar", "deer"], 2)
    made = with_row(made, "yaku", known_yaku()["five-birds"])
    made = with_example(made, birds[:3], 4)
    variant = koikoi.load_variant(io.StringIO(made.text))
    assert dict(variant.score(birds[1:]).yaku) == {"鳥": 4, "five-birds": 5}
    assert dict(variant.score([*birds[:2], "boar", "deer"]).yaku) == {"鳥-2": 2}
    assert koikoi.validate(io.StringIO(made.text)) == ()
    wrong = with_example(made, birds[:2], 4)
    assert [found.code for found in koikoi.validate(io.StringIO(wrong.text))] == ["example-failed"]


@pytest.mark.parametrize(("cards", "any_of"), [([], None), (["moon"], 2)])
def test_too_few_cards_make_no_yaku(cards, any_of):
    with pytest.raises(EditError, match="card"):
        with_yaku(draft(START), "Few", cards, 1, any_of)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le", "utf-16-be", "utf-32-be"])
@pytest.mark.parametrize("mark", ["", "\ufeff"])
def test_a_saved_file_keeps_its_encoding_and_each_lines_ending(encoding, mark):
    original = f"{mark}name: 家\r\nrounds: 6\r\ntie: draw\n# 終\rteams: no".encode(encoding)
    saved = encoded_like(original, "name: 家\nrounds: 3\ntie: draw\n# 終\nteams: no")
    assert saved == f"{mark}name: 家\r\nrounds: 3\r\ntie: draw\n# 終\rteams: no".encode(encoding)


@pytest.mark.parametrize(
    ("start", "players", "deal"),
    [
        ("extends: standard\nmods: [half-year]\n", 3, (7, 6)),
        ("extends: standard\nmods: [teams]\n", 3, (7, 6)),
        ("extends: standard\nplayers: 3\n", 4, (5, 8)),
        ("extends: standard\nmods: [three-players]\n", 2, (8, 8)),
        ("extends: go-stop\n", 2, (7, 6)),
    ],
)
def test_another_number_of_players_brings_its_deal(start, players, deal):
    made = changed_as_meant(draft(start), ("players",), players)
    variant = koikoi.load_variant(io.StringIO(made.text))
    assert (variant.players, variant.hand_size, variant.field_size) == (players, *deal)
    assert (variant.rounds == 6) == ("half-year" in start)
    assert not variant.teams


def test_one_seating_mod_takes_the_place_of_another():
    text = "extends: standard\nmods: [three-players, half-year]  # keep this\ntie: extra-round\n"
    for start in (text, text.replace(", half-year", "")):
        made = changed_as_meant(draft(start), ("players",), 4)
        assert made.text == start.replace("three", "four")


def test_a_changed_line_keeps_its_own_ending():
    saved = encoded_like(b"name: A\r\nrounds: 6\ntie: draw\r\n", "name: A\nrounds: 3\ntie: draw\n")
    assert saved == b"name: A\r\nrounds: 3\ntie: draw\r\n"
