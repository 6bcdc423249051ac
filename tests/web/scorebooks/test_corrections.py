"""Correcting a saved round of Go-Stop on the page."""

import re

import pytest

from support.scorebook_pages import BRIGHTS, Book, at
from support.scorekeeper import NAMES

pytestmark = pytest.mark.slow

SIDES = [{"captured": [*BRIGHTS, "phoenix"]}, {"captured": ["rain-man"]}, {"chaff": 6}]
# 4 points. Chie has gwang-bak, and Ben said Go, so he pays for both.
WIN = {"ending": "stop", "winner": 0, "sides": SIDES, "calls": [1]}


@pytest.fixture
def book(server):
    book = Book(server, "go-stop", players=NAMES[:3])
    book.add(WIN).raise_for_status()
    return book


def test_passing_through_other_winners_swaps_only_the_first_and_the_last(book, visit):
    person = at(book, visit)
    person.tap(re.compile("Correct Round 1 "))
    ending = person.dialog.get_by_role("combobox", name="How it ended")
    for seat in "12":
        ending.select_option(seat)
    person.dialog.get_by_text("Ben −12 · Chie +12").wait_for()
    ending.select_option("0")
    person.dialog.get_by_text("Aiko +12 · Ben −12").wait_for()


def test_a_correction_that_was_closed_comes_back_with_its_round(book, visit):
    person = at(book, visit)
    person.tap(re.compile("Correct Round 1 "))
    person.tap_cards(["boar"])
    person.tap("Close", re.compile("Correct Round 1 "))
    person.dialog.locator('[data-card="boar"][aria-pressed="true"]').wait_for()


def test_a_fixed_score_can_be_confirmed_after_its_stake_has_changed(book, visit):
    book.add({"ending": "plugin", "winner": 2, "score": 3}).raise_for_status()
    old = {key: value for key, value in book.deals[0].items() if key != "points"}
    book.add({"ending": "exhausted"}, place=0, old=old).raise_for_status()
    assert "points" not in book.deals[1]
    person = at(book, visit)
    person.tap("Correct that round")
    person.dialog.get_by_role("spinbutton", name=re.compile("A fixed score")).fill("6")
    person.dialog.get_by_text("Aiko −6 · Ben −6 · Chie +12").wait_for()
