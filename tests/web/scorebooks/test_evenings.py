"""Evenings at a real table, in a browser."""

import re

import pytest

from support.browsing import LAPTOP, PHONE, serious_faults
from support.scorebook_pages import BRIGHTS, Book, Person, at, stop
from support.scorekeeper import NAMES

pytestmark = pytest.mark.slow

expect = pytest.importorskip("playwright.sync_api").expect
FIVE_BRIGHTS = [*BRIGHTS, "rain-man", "phoenix"]  # 10, doubled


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
    person.tap("Lucky hand Four in Hand")
    person.tap("Dan", role="radio")
    person.save()
    assert person.taps == 3
    person.expect_totals(0, 6)
    expect(board).to_contain_text("Dan deals")

    person.tap("The cards ran out")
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


def test_a_round_that_is_made_impossible_is_kept_until_it_is_put_right(server, visit, page_words):
    page_words.excused.add("Ben")  # who is no longer in the file at the end
    book = Book(server, mods=["month-cards"])
    book.add(stop(0)).raise_for_status()
    person = at(book, visit)
    page = person.page
    person.tap("Ben")
    person.tap_cards(["warbler", "plum-ribbon"])
    person.tap("Plain chaff: 1 more", "Plain chaff: 1 more")
    expect(person.dialog).to_contain_text("It matters which chaff Ben captured")
    person.tap("Next: which chaff")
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
    person.tap("Stop sharing")
    expect(guest.page.locator("#trouble")).to_contain_text("withdrawn")


def test_two_phones_that_enter_the_same_round_make_one(server, visit):
    book = Book(server)
    first, second = (at(book, visit, key=book.invite()) for _ in range(2))
    held = []
    for person, cards in ((first, BRIGHTS), (second, FIVE_BRIGHTS)):
        person.page.route("**/rounds?*", lambda route: held.append(route))
        person.tap("Aiko")
        person.tap_cards(cards)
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
    expect(dialog).to_have_attribute("aria-busy", "false")
    person.tap("Next: Ben")
    if size == PHONE:  # where they are out of sight, and must not be passed over
        person.tap("More to answer ↓")
    dialog.get_by_role("group", name="Left on the field").get_by_label("Swallow").click()
    expect(dialog).to_contain_text("Flower Viewing does not count")
    person.tap("Calls of koi-koi: Ben: 1 more", "Sweeps: <b>Aiko</b>: 1 more")
    dialog.get_by_role("spinbutton", name="Plain chaff").press_sequentially("12")
    expect(dialog.locator("footer p")).to_have_text("<b>Aiko</b> +16 · Ben +3")
    assert serious_faults(page) == []
    assert dialog.evaluate("dialog => dialog.scrollWidth <= dialog.clientWidth")
    if size == PHONE:  # Ben's chaff have raised more questions
        person.tap("More to answer ↓")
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


def test_a_game_that_is_played_to_the_end(server, visit):
    person = at(Book(server, "mushi"), visit)
    dialog = person.dialog
    expect(person.page.get_by_role("button", name="Aiko", exact=True)).to_have_count(0)
    person.tap("Enter the captured cards")
    person.tap_cards(["crane", "curtain", "warbler", "geese", "swallow"])
    person.tap_cards(["pine-ribbon", "plum-ribbon", "cherry-ribbon"])
    person.tap("Other chaff: 5 more", "Other chaff: 5 more")
    expect(dialog.locator('[data-card="boar"]')).to_have_count(0)
    expect(dialog.locator("footer p")).to_have_text("Aiko −15 · Ben +15")  # with two whole months
    person.tap_cards(["yellow-paulownia"])
    person.tap("Other chaff: 1 fewer")
    expect(dialog.locator("footer p")).to_have_text("Aiko −5 · Ben +5")
    # Scrolled away from the score, a person is offered the way to it.
    dialog.evaluate("dialog => dialog.scrollTo(0, 0)")
    to_score = dialog.get_by_text("How it adds up ↓")
    last_row = dialog.locator(".preview tr").last
    expect(to_score).to_be_visible()
    to_score.focus()
    assert dialog.evaluate("dialog => dialog.scrollTop") == 0
    expect(last_row).not_to_be_in_viewport()
    to_score.click()
    expect(last_row).to_be_in_viewport()
    expect(dialog.get_by_role("row", name="Card points +135")).to_be_in_viewport()
    assert serious_faults(person.page) == []
    person.save()
    person.expect_totals(-5, 5)


def test_what_has_the_focus_is_never_under_the_footer(server, visit):
    person = at(Book(server, "standard"), visit, (360, 480))
    person.tap("Aiko")
    person.dialog.locator('[data-card="crane"]').wait_for()
    hidden = person.dialog.evaluate(
        """dialog => [...dialog.querySelectorAll("[data-card]")].filter((card) => {
            card.focus();
            const edge = dialog.querySelector("footer").getBoundingClientRect().top;
            return card.getBoundingClientRect().top >= edge;
        }).map((card) => card.dataset.card)"""
    )
    assert person.dialog.evaluate("dialog => dialog.scrollTop") > 0
    assert hidden == []


def test_no_pile_is_passed_over_and_any_may_be_the_rest(server, visit):
    person = at(Book(server, "sakura", ["three-players"], NAMES[:3]), visit, LAPTOP)
    person.tap("Enter the captured cards")
    person.tap("All the other cards go to Aiko", role="checkbox")
    person.tap("Next: Ben")
    person.tap_cards(["crane", "pine-ribbon"])
    person.tap("Next: Chie")
    person.tap_cards(["geese"])
    person.tap("Next: Left over")
    person.tap_cards(["swallow"])
    person.save()
    person.expect_totals(200, 30 - 5 * 50, 5 - 5 * 50)


def test_go_stop_after_a_nagari_with_a_bonus(server, visit):
    person = at(Book(server, "go-stop", players=NAMES[:3]), visit)
    dialog = person.dialog
    person.tap("The cards ran out")
    dialog.get_by_role("spinbutton", name="during play: Aiko").fill("6")
    expect(dialog.locator("footer p")).to_contain_text("add up to +6, not to 0")
    for name in ("Ben", "Chie"):
        dialog.get_by_role("spinbutton", name=f"during play: {name}").fill("-3")
    expect(dialog.locator("footer p")).to_have_text("Aiko +6 · Ben −3 · Chie −3")
    person.save()
    expect(person.page.locator("#board")).to_contain_text("Stake 2")

    person.tap("Aiko", "Tap the losers' cards instead")
    person.tap_cards([*BRIGHTS, "triple-joker", "double-joker-1"])
    person.tap("Other chaff: 5 more", "Next: Ben")
    expect(dialog.get_by_role("spinbutton", name="Other chaff")).to_be_in_viewport()
    expect(dialog.locator("footer p")).to_have_text("More piles to enter.")
    person.tap("Other chaff: 1 more", "Next: Chie")
    person.tap_cards(["phoenix"])
    person.tap("More to answer ↓", "Calls of Go: Aiko: 1 more", "Shakes and bombs: Aiko: 1 more")
    # 3 + 1 points and a Go, doubled for the shake and the nagari. Ben has both baks.
    expect(dialog.locator("footer p")).to_have_text("Aiko +100 · Ben −80 · Chie −20")
    expect(dialog).to_contain_text("Ben paid 80 to Aiko for the yaku, with Gwang-bak x2 and Pi-bak")
    assert serious_faults(person.page) == []
    person.save()
    person.expect_totals(106, -83, -23)


def test_ending_removing_and_renaming(server, visit, page_words):
    page_words.excused |= {"Ben", "Friday club"}  # which are no longer in the file at the end
    book = Book(server)
    book.add(stop(1))
    person = at(book, visit)
    page = person.page
    person.tap("End the match early")
    person.save("End it")
    expect(page.locator("#board")).to_contain_text("Ben won the match, which ended early.")
    person.tap("Start the next match", "Choose other rules")
    person.tap("3", role="radio")
    expect(person.dialog).to_contain_text("Deal 7 cards to each player and 6 face up to the field.")
    page.get_by_label("Name of player 3").fill("Chie")
    assert serious_faults(page) == []
    person.save("Start the match")
    person.expect_totals(0, 0, 0)
    person.tap("Remove this empty match")
    person.expect_totals(0, 5)
    person.tap("Rename a player")
    page.get_by_label("New name").fill("Benji")
    person.save("Save")
    expect(page.locator("#board")).to_contain_text("Benji won the match")
    person.tap("Rename the scorebook")
    page.get_by_label("The scorebook's name").fill("<b>Ours</b>")
    person.save("Save")
    expect(page.locator("h1")).to_have_text("<b>Ours</b>")


def test_a_round_that_is_being_entered_as_the_players_change_seats(server, visit):
    book = Book(server)
    person = at(book, visit)
    person.tap("Aiko")
    person.tap_cards(BRIGHTS)
    book.post("players", book.seen | {"players": ["Ben", "Aiko"], "dealer": 0})
    expect(person.dialog).to_contain_text("just changed the players")
    expect(person.dialog.locator("footer .row button")).to_have_text(["See the scores"])
