"""Slips of the finger and of the network, in a browser. No tap is lost, and none counts twice."""

import json
import re

import pytest

from support.browsing import double_tap, serious_faults
from support.scorebook_pages import BRIGHTS, Book, at, stop
from support.scorekeeper import NAMES

pytestmark = pytest.mark.slow

expect = pytest.importorskip("playwright.sync_api").expect
FIRST_ROUND = re.compile("Correct Round 1 ")


def expect_summary(person, words):
    expect(person.dialog.locator("footer p")).to_have_text(words)


def test_an_entry_outlives_reload_back_close_and_a_wrong_ending(server, visit):
    person = at(Book(server), visit)
    page = person.page
    person.tap("Aiko")
    person.tap_cards(BRIGHTS)
    page.reload()
    expect_summary(person, "Aiko +5")
    page.goto(f"{server.origin}/scorebooks")
    page.go_back()
    expect_summary(person, "Aiko +5")
    person.tap("Close")
    page.reload()
    person.tap("Go on with your unsaved round")
    expect_summary(person, "Aiko +5")
    for ending in ("Lucky hand (Four in Hand)", "The cards ran out", "Ben won"):
        page.get_by_label("How it ended").select_option(label=ending)
    expect_summary(person, "Ben +5")
    person.tap("Close", "Lucky hand Four in Hand", "Close", "Aiko")
    person.save()
    person.expect_totals(5, 0)
    expect(page.locator("#unsaved")).to_be_empty()

    person.tap("Ben")
    person.tap_cards(BRIGHTS)
    person.tap("Close", "Discard", "Ben")
    expect_summary(person, "No yaku yet.")


def lose_the_answer(page):
    def lose(route):
        route.fetch()
        route.abort()

    page.route("**/rounds", lose, times=1)


def test_a_save_whose_answer_is_lost_is_recognised(server, visit):
    book = Book(server)
    person = at(book, visit)
    lose_the_answer(person.page)
    person.enter("Aiko")
    expect(person.page.locator("#notices")).to_contain_text("That round has been saved.")
    person.expect_totals(5, 0)
    assert len(book.deals) == 1


def test_taps_after_a_lost_answer_correct_the_round_that_was_saved(server, visit):
    book = Book(server)
    person = at(book, visit)
    page = person.page
    person.tap("Aiko")
    person.tap_cards(BRIGHTS)
    expect_summary(person, "Aiko +5")
    lose_the_answer(page)
    page.route("**/draft", lambda route: route.abort())
    person.tap("Save the round")
    expect_summary(person, re.compile("does not answer"))
    person.tap_cards(["phoenix"])
    page.unroute("**/draft")
    page.reload()
    person.save("Save the correction")
    assert [deal["points"] for deal in book.deals] == [[16, 0]]


def test_guests_follow_to_a_new_match_or_are_asked(server, visit):
    book = Book(server)
    book.add(stop(0))
    idle, busy, asleep = (at(book, visit, key=book.invite()) for _ in range(3))
    address = asleep.page.url
    asleep.page.goto("about:blank")
    busy.tap("Ben")
    busy.tap_cards(BRIGHTS)
    book.start().raise_for_status()
    expect(idle.page.locator("#board")).to_contain_text("Match 2")

    expect_summary(busy, "Match 2 has been started. Which match is this round for?")
    busy.tap("Match 2")
    expect_summary(busy, "Ben +5")
    busy.save()
    idle.expect_totals(0, 5)

    asleep.page.goto(address)
    expect(asleep.page.locator("#next")).to_contain_text("Match 2 has been started since this one.")
    expect(asleep.page.get_by_role("button", name="Aiko", exact=True)).to_have_count(0)
    asleep.page.get_by_text("Add a round to match 1 all the same").click()
    asleep.enter("Aiko")
    asleep.expect_totals(10, 0)


def test_correcting_the_winner_moves_the_win_and_leaves_the_bonuses(server, visit):
    book = Book(server, "go-stop", players=NAMES[:3])
    own = {"captured": [*BRIGHTS, "phoenix"], "counters": {"shakes": 1}, "paid": -3}
    sides = [own, {"captured": ["boar"], "paid": -3}, {"captured": ["rain-man"], "paid": 6}]
    book.add({"ending": "stop", "winner": 0, "calls": [0], "sides": sides}).raise_for_status()
    person = at(book, visit)
    # Four brights and a Go, doubled for the shake, are 10. The loser with no bright pays double.
    person.expect_totals(30 - 3, -20 - 3, -10 + 6)
    person.tap(FIRST_ROUND)
    person.page.get_by_label("How it ended").select_option(label="Chie won")
    expect_summary(person, "Aiko −13 · Ben −23 · Chie +36")


def test_a_double_tap_removes_no_round(server, visit):
    book = Book(server)
    book.add(stop(0))
    person = at(book, visit)
    person.tap(FIRST_ROUND)
    remove = person.dialog.get_by_role("button", name="Remove this round")
    place = remove.bounding_box()
    double_tap(remove)
    assert person.dialog.get_by_role("button", name="Keep it").bounding_box() == place
    assert len(book.deals) == 1
    person.save("Yes, remove it")
    assert book.deals == []


def test_a_typed_count_shows_what_is_scored(server, visit):
    person = at(Book(server), visit)
    person.tap("Aiko")
    field = person.dialog.get_by_role("spinbutton", name="Plain chaff")
    field.press_sequentially("110")
    expect(field).to_have_value("24")
    expect_summary(person, "Aiko +30")  # 15, doubled
    field.fill("11")
    field.press("Tab")
    expect(person.dialog.get_by_role("radio", name="Aiko (11)")).to_be_checked()
    expect(person.dialog.get_by_role("button", name="Plain chaff: 1 more")).to_be_focused()
    for typed in ("", "11.2"):
        field.fill(typed)
        field.press("Tab")
        expect(field).to_have_value("11")
    expect_summary(person, "Aiko +2")


def test_four_long_names_fit_a_phone(server, visit):
    names = [f"{name}-Bartholomew Featherstonehaugh" for name in NAMES]
    book = Book(server, "four-players", ["zero-sum"], names)
    book.add(stop(3, [*BRIGHTS, "rain-man", "phoenix"], 4)).raise_for_status()
    person = at(book, visit)
    page = person.page
    person.expect_totals(-20, -20, -20, 60)
    last = page.locator("#ledger tbody td").last.bounding_box()
    assert last["x"] + last["width"] <= page.viewport_size["width"]
    assert page.evaluate("document.documentElement.scrollWidth") == page.viewport_size["width"]
    person.tap(FIRST_ROUND)
    expect(person.dialog).to_have_attribute("aria-busy", "false")
    assert person.dialog.evaluate("dialog => dialog.scrollWidth <= dialog.clientWidth")


def test_rounds_that_todays_rules_would_change_are_marked_and_scored_again(server, visit):
    book = Book(server)
    saved = json.loads(book.path.read_bytes())
    refused = stop(1, BRIGHTS[:2]) | {"points": [0, 2]}
    saved["matches"][0]["deals"] = [*[stop(0) | {"points": [7, 0]}] * 2, refused]
    book.path.write_text(json.dumps(saved))
    person = at(book, visit)
    page, notes = person.page, person.page.locator(".difference")
    person.expect_totals(14, 2)
    given = "Today's rules give: Aiko +5."
    expect(notes).to_contain_text(["refuse it: Ben has no yaku to stop with.", given, given])
    assert serious_faults(page) == []
    notes.last.get_by_role("button").click()
    expect(person.dialog).to_contain_text("Saved as: Aiko +7.")
    person.save("Score it again")
    person.expect_totals(12, 2)
    person.tap("Score the whole match again")
    person.save("Replace the points")
    person.expect_totals(10, 2)


def test_a_match_whose_plugin_has_gone_is_shown_as_saved(server, visit):
    book = Book(server, mods=["carried-stake"])
    book.add(stop(0))
    book.path.write_text(book.path.read_text().replace("carried-stake", "gone"))
    person = at(book, visit)
    expect(person.page.locator("#board")).to_contain_text("This match is locked")
    person.expect_totals(5, 0)
    expect(person.page.locator("#ledger")).to_contain_text("+5")
    assert serious_faults(person.page) == []
