"""A comment stays with the value that it is about, and switching a row off loses nothing."""

import io

import pytest

import koikoi
from koikoi.editor.composite_edits import changed_as_meant
from support.drafts import draft

START = "extends: standard\n"
HAND, POINTS = ("hand_size",), ("yaku", "three-brights", "points")
MOON = ("yaku", "moon-viewing")


def after(text, *changes):
    made = draft(START + text)
    for route, value in changes:
        made = changed_as_meant(made, route, value)
    return made.text.removeprefix(START)


def rules(text):
    assert koikoi.validate(io.StringIO(START + text)) == ()
    return koikoi.load_variant(io.StringIO(START + text))


# Each passes through the value of `standard`: 8 cards, 5 points, and a minimum of 1.
@pytest.mark.parametrize(
    ("text", "route", "values"),
    [
        ("hand_size: @  # Dad insists\nrounds: 6\n", HAND, (9, 8, 7)),
        ("# Dad insists\nHand Size : @\nrounds: 6\n", HAND, (9, 8, 7)),
        ("hand_size: @\n  # Dad insists\nrounds: 6\n", HAND, (9, 8, 7)),
        ("hand_size:  # Dad insists\n  @\nrounds: 6\n", HAND, (9, 8, 7)),
        ("yaku:  # ours\n  three-brights:\n    points: @\nrounds: 6\n", POINTS, (6, 5, 4)),
        ("yaku:\n  # ours\n  three-brights: {points: @}\n  chaff: off\n", POINTS, (6, 5, 4)),
        ("yaku:\n  three-brights: {points: @, name: Sanko}  # ours\n", POINTS, (6, 5, 4)),
        ("yaku: {three-brights: {points: @}, chaff: off}  # ours\n", POINTS, (6, 5, 4)),
        ("yaku: {\n  three-brights: {points: @},  # ours\n  chaff: off}\n", POINTS, (6, 5, 4)),
        ("stop_minimum:\n  formula: @  # ours\n", ("stop_minimum", "formula"), (3, 2, 1, 2)),
        ("cards:\n  雷: {chaff: @}  # ours\n", ("cards", "lightning", "chaff"), (2, 1, 2)),
        (
            "plugins:\n  month-run:\n    length: @  # ours\n",
            ("plugins", "month-run", "length"),
            (4, 3, 2),
        ),
        (
            "yaku:\n  chaff:\n    needs:\n    - {count: @, of: chaff, extra: 1}  # ours\n",
            ("yaku", "chaff", "needs", 0, "count"),
            (11, 10, 9),
        ),
    ],
)
def test_stepping_a_value_changes_that_value_alone(text, route, values):
    now = text.replace("@", str(values[0]))
    for value in values[1:]:
        now = after(now, (route, value))
        assert now == text.replace("@", str(value))


def test_a_switch_with_a_comment_keeps_its_line():
    text = "yaku:\n  moon-viewing: off  # too easy\n  chaff: off\n"
    assert after(text, (MOON, True)) == text.replace("off", "on", 1)
    assert after(text, (MOON, True), (MOON, False)) == text


@pytest.mark.parametrize(
    ("text", "route", "value", "expected"),
    [
        ("hand_size: 9  # Dad\nrounds: 6\n", HAND, None, "# Was: hand_size: 9  # Dad\nrounds: 6\n"),
        ("# Dad\nhand_size: 9\nrounds: 6\n", HAND, None, "# Dad\n# Was: hand_size: 9\nrounds: 6\n"),
        ("# Title\n\nhand_size: 9\nrounds: 6\n", HAND, None, "# Title\n\nrounds: 6\n"),
        (
            "mods:\n- half-year\n- oni  # 鬼\n",
            ("mods",),
            ["half-year", "bombs"],
            "mods:\n- half-year\n# Was: - oni  # 鬼\n- bombs\n",
        ),
        ("mods:\n# 鬼\n- oni\n", ("mods",), ["bombs", "oni"], "mods:\n- bombs\n# 鬼\n- oni\n"),
        (
            "mods: [\n  # 鬼\n  oni]\n",
            ("mods",),
            ["bombs", "oni"],
            "mods: [\n  bombs,\n  # 鬼\n  oni]\n",
        ),
        (
            "source: >-  # ask Nana\n  A book\n",
            ("source",),
            "Nana",
            "source: Nana\n# Was: source: >-  # ask Nana\n#    |   A book\n",
        ),
    ],
)
def test_a_comment_never_passes_to_another_value(text, route, value, expected):
    assert after(text, (route, value)) == expected


@pytest.mark.parametrize(
    "text",
    [
        "yaku:\n  Moon Viewing:  # ours\n    # cheap\n\n    points: 3  # since May\n  chaff: off\n",
        "yaku:\n  moon-viewing: {points: 3}  # cheap\n  chaff: off\n",
        "yaku: {moon-viewing: {points: 3}, chaff: off}\n",
        "yaku:\n  moon-viewing:\n    points: 3",
    ],
)
def test_a_yaku_that_is_switched_off_and_on_has_its_changes_again(text):
    off = after(text, (MOON, False))
    assert "moon-viewing" not in rules(off).yaku
    assert after(off, (MOON, True)) == text
    later = after(off, (("yaku", "animals"), False), (HAND, 7), (MOON, True))
    assert rules(later).score(["moon", "sake-cup"]).score == 3


def test_a_plugin_that_is_switched_off_and_on_has_its_options_again():
    plugin = ("plugins", "month-run")
    off = after("plugins:\n  month-run:\n    length: 4  # ours\n", (plugin, False))
    assert not rules(off).plugins
    on = after(off, (plugin, True))
    assert rules(on).plugins["month-run"]["length"] == 4
    assert "    length: 4  # ours\n" in on


def test_changes_to_a_yaku_wait_while_a_mod_has_it_off():
    ticked = after("yaku:\n  moon-viewing: {points: 3}\n", (("mods",), ["no-viewing"]))
    assert "moon-viewing" not in rules(ticked).yaku
    assert rules(after(ticked, (("mods",), []))).score(["moon", "sake-cup"]).score == 3


def test_the_number_of_players_keeps_its_comment_and_gets_its_deal():
    text = after("players: 3  # with Nana\n", (("players",), 4))
    assert text == "players: 4  # with Nana\nmods: [four-players]\n"
