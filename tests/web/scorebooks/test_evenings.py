"""Evenings at a real table, in a browser."""

import re

import pytest

from support.browsing import LAPTOP, PHONE, serious_faults
from support.scorebook_pages import BRIGHTS, Book, Person, stop
from support.scorekeeper import NAMES

expect = pytest.importorskip("playwright.sync_api").expect
FIVE_BRIGHTS = [*BRIGHTS, "rain-man", "phoenix"]  # 10, doubled


def at(book, visit, size=PHONE, key=None, **options):
    person = Person(visit(book.address(key), size, **options))
    person.page.locator(".total").first.wait_for()
    return person


def test_three_players_from_a_new_scorebook_to_a_second_match(server, visit, write):
    write("short.yaml", "extends: three-players\nmods: [zero-sum]\nrounds: 2\n")
    page = visit(server.address, PHONE)
    page.get_by_role("link", name="Scorebook").click()
    page.get_by_label("Name of player 2").wait_for()
    page.get_by_label("Rules", exact=True).select_option("./short.yaml")
    for seat, name in enumerate(NAMES[:3], 1):
        page.get_by_label(f"Name of player {seat}").fill(name)
    page.get_by_label("Player 2 deals first").check()
    assert serious_faults(page) == []
    person = Person(page)
    person.tap("Start the first match")
    expect(page.locator("#board li", has_text="Deals")).to_contain_text("Ben")

    person.taps = 0
    person.enter("Chie", ["warbler", "cuckoo", "bridge", "geese", "swallow"])
    assert person.taps == 7
    person.expect_totals(-1, -1, 2)
    expect(page.locator("#board li", has_text="Deals")).to_contain_text("Chie")

    person.taps = 0
    person.tap("Aiko", "Plain chaff: 5 more", "Plain chaff: 5 more", "Plain chaff: 1 more")
    person.save()
    assert person.taps == 5
    person.expect_totals(3, -3, 0)
    expect(page.locator("#board")).to_contain_text("Aiko won the match.")

    person.tap("Start the next match", "Start the match")
    person.expect_totals(0, 0, 0)
    expect(page.locator("#standings tbody tr").first).to_have_text("Aiko1 of 113")


def test_teams_a_lucky_hand_and_a_draw(server, visit):
    person = at(Book(server, mods=["teams", "carried-stake"], players=NAMES), visit)
    board = person.page.locator("#board")
    person.tap("Lucky hand")
    person.tap("Dan", role="radio")
    person.save()
    assert person.taps == 3
    person.expect_totals(0, 6)
    expect(board).to_contain_text("Dan deals")

    person.tap("Nobody stopped")
    person.save()
    expect(board).to_contain_text("Round 3 of 12, March")
    expect(board).to_contain_text("Stake 2")
    person.enter("Chie")
    person.expect_totals(10, 6)
    expect(board).to_contain_text("Chie deals")


def test_a_corrected_early_round_and_a_knockout(server, visit, write):
    write("sudden.yaml", "extends: zero-sum\nstarting_points: 20\nknockout: on\n")
    book = Book(server, "./sudden.yaml")
    for winner in (0, 1, 1):
        book.add(stop(winner)).raise_for_status()
    person = at(book, visit, LAPTOP)
    page, first_round = person.page, re.compile("Correct Round 1 ")
    person.expect_totals(15, 25)

    person.tap(first_round)
    person.tap_cards(["rain-man", "phoenix"])
    person.save("Save the correction")
    person.expect_totals(40, 0)
    expect(page.locator("#board")).to_contain_text("Aiko won the match.")
    expect(page.get_by_text("Not counted: the match was over after round 1.")).to_have_count(2)

    person.tap(first_round)
    person.tap_cards(["rain-man", "phoenix"])
    page.get_by_label("How it ended").select_option(label="Ben won")
    person.save("Save the correction")
    person.expect_totals(5, 35)

    person.tap(first_round, "Remove this round", "Yes, remove it")
    person.expect_totals(10, 30)
    person.enter("Ben", FIVE_BRIGHTS)
    person.expect_totals(-10, 50)
    expect(page.locator("#board li", has_text="Winner")).to_contain_text("Ben")


def test_a_round_that_is_made_impossible_is_kept_until_it_is_put_right(server, visit):
    book = Book(server, mods=["month-cards"])
    book.add(stop(0)).raise_for_status()
    person = at(book, visit)
    page = person.page
    person.tap("Ben")
    person.tap_cards(["warbler", "plum-ribbon"])
    person.tap("Plain chaff: 1 more", "Plain chaff: 1 more")
    expect(person.dialog).to_contain_text("It may matter here which chaff they are")
    person.tap_cards(["plum-chaff-1", "plum-chaff-2"])
    expect(person.dialog.get_by_role("spinbutton")).to_have_value("2")
    person.save()
    person.expect_totals(5, 4)

    person.tap(re.compile("Correct Round 1 "), "Remove this round", "Yes, remove it")
    expect(page.locator("#next")).to_contain_text("no longer possible: Ben has no yaku")
    person.expect_totals(0, 0)
    person.tap("Correct that round", "Add a missed round before it")
    person.tap_cards(BRIGHTS)
    person.save()
    person.expect_totals(5, 4)

    person.tap("Share")
    guest = Person(visit(page.get_by_label("Link for this scorebook").input_value(), PHONE))
    guest.tap("Change the names or the first dealer")
    guest.page.get_by_label("Name of player 2").fill("Benji")
    guest.save("Save")
    expect(page.locator("#board")).to_contain_text("Benji")
    assert serious_faults(page) == []
    person.tap("Withdraw the link")
    expect(guest.page.locator("#trouble")).to_contain_text("withdrawn")


def test_two_phones_that_enter_the_same_round_make_one(server, visit):
    book = Book(server)
    first, second = (at(book, visit, key=book.invite()) for _ in range(2))
    held = []
    for person in (first, second):
        person.page.route("**/rounds?*", lambda route: held.append(route))
        person.tap("Aiko")
        person.tap_cards(BRIGHTS)
        sent = len(held)
        person.tap("Save the round")
        while len(held) == sent:
            expect(person.dialog).to_be_visible()  # Playwright hears of a request only in a call
    # Both have pressed Save, and neither request has reached the server.
    held[0].continue_()
    first.expect_totals(5, 0)
    held[1].continue_()
    expect(second.dialog).to_contain_text("Someone else has just entered this round. Aiko stopped")
    assert len(book.deals) == 1
    second.tap("See the scores")
    second.expect_totals(5, 0)


@pytest.mark.parametrize(("size", "scheme"), [(PHONE, "dark"), (LAPTOP, "light")])
def test_the_facts_that_the_rules_read(server, visit, size, scheme):
    mods = ["rain-and-fog", "counter-double", "sweep-bonus", "both-score"]
    book = Book(server, mods=mods, players=["<b>Aiko</b>", "Ben"])
    person = at(book, visit, size, color_scheme=scheme)
    page, dialog = person.page, person.dialog
    person.tap("<b>Aiko</b>")
    person.tap_cards(["curtain", "moon", "sake-cup"])
    if size == PHONE:  # where they are out of sight, and must not be passed over
        expect(dialog).to_have_attribute("aria-busy", "false")
        person.tap("More to answer ↓")
    dialog.get_by_role("group", name="Left on the field").get_by_label("Swallow").click()
    expect(dialog).to_contain_text("Flower Viewing does not count")
    person.tap("Koi-koi calls: Ben: 1 more", "Sweeps: <b>Aiko</b>: 1 more")
    person.tap("Ben (0)", role="radio")
    dialog.get_by_role("spinbutton", name="Plain chaff").press_sequentially("12")
    expect(dialog.locator("footer p")).to_have_text("<b>Aiko</b> +16 · Ben +3")
    assert serious_faults(page) == []
    assert dialog.evaluate("dialog => dialog.scrollWidth <= dialog.clientWidth")
    person.save()
    person.expect_totals(16, 3)
    assert serious_faults(page) == []
    assert page.evaluate("document.documentElement.scrollWidth") == size[0]


def test_a_round_by_keyboard_alone(server, visit):
    person = at(Book(server), visit, LAPTOP)
    page = person.page

    def press_until_at(control):
        control.wait_for()
        for _ in range(60):
            if control.evaluate("control => control === document.activeElement"):
                return
            page.keyboard.press("Tab")
        pytest.fail("Tab never gets there")

    press_until_at(page.get_by_role("button", name="Ben", exact=True))
    page.keyboard.press("Enter")
    press_until_at(page.locator('[data-card="crane"]'))
    for key in ("Space", "ArrowRight", "Space", "ArrowRight", "Space"):
        page.keyboard.press(key)
    expect(person.dialog).to_contain_text("Three Brights")
    press_until_at(page.get_by_role("button", name="Save the round"))
    page.keyboard.press("Enter")
    person.expect_totals(0, 5)
