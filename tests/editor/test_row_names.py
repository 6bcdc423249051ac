"""Editing a file that calls its rows by name."""

from pathlib import Path

import pytest

from koikoi.editor.changes import changed
from koikoi.editor.draft import Draft
from koikoi.editor.move_to_parent import with_changes_of
from koikoi.hooks.discovery import Catalogue
from koikoi.web.editor.drafts import DraftText
from koikoi.web.editor.views import problems
from support.drafts import controls, draft

START = "extends: standard\nyaku:\n"
THREE = ("yaku", "three-brights")
SIX = "  三光: {points: 6}  # 家の決まり\n  カス: off\n"


def test_the_controls_show_the_entry_at_its_row():
    shown = controls(draft(START + SIX))
    assert (shown[*THREE, "points"].value, shown[*THREE, "points"].is_own) == (6, True)
    assert shown["yaku", "chaff"].value is False
    assert ("yaku", "三光") not in shown


@pytest.mark.parametrize(
    ("route", "value", "after"),
    [
        ((*THREE, "points"), 7, SIX.replace("6", "7")),
        ((*THREE, "alone"), False, SIX.replace("6", "6, alone: off")),
        (("yaku", "chaff"), True, SIX.replace("  カス: off\n", "")),
        (("yaku", "chaff", "points"), 2, SIX.replace("off", "{points: 2}")),
        # Under its name, a whole row would be a new one.
        (
            (*THREE, "needs"),
            ["moon"],
            SIX.replace("三光: {points: 6", "three-brights: {points: 6, needs: [moon]"),
        ),
    ],
)
def test_a_change_goes_to_that_entry(route, value, after):
    assert changed(draft(START + SIX), route, value).text == START + after


def test_switching_the_row_off_and_on_brings_its_entry_back():
    off = changed(draft(START + SIX), THREE, False)
    assert off.own["yaku"] == {"三光": False, "カス": False}
    assert changed(off, THREE, True).text == START + SIX


def test_a_problem_is_shown_at_the_rows_control():
    [found] = problems(DraftText(Path("draft.yaml"), START + "  三光: {points: 1.5}\n"))
    assert found["route"] == [*THREE, "points"]


def test_moving_a_change_finds_the_parents_entry_under_another_name(write):
    write("nana.yaml", START + SIX)
    base = Draft(START + SIX, Path("nana.yaml"), Catalogue())
    moved = with_changes_of(draft("extends: nana.yaml\nyaku: {삼광: {points: 8}}\n"), base, "")
    assert moved.text == START + SIX.replace("6", "8")
