"""More people than seats, money and settling up, on a phone."""

import re

import pytest

from support.browsing import PHONE, serious_faults
from support.scorebook_pages import BRIGHTS, POETRY, Book, Person, at

pytestmark = pytest.mark.slow

expect = pytest.importorskip("playwright.sync_api").expect
PEOPLE = ["Aiko", "Ben", "Chie", "Dai", "Eun", "Fumi", "Gyu", "Hana", "Isamu", "Jiwoo"]
BLUE = ["peony-ribbon", "chrysanthemum-ribbon", "maple-ribbon"]
FIVE_CHAFF = re.compile("chaff: 5 more")


class Keeper(Person):
    """Keeps one scorebook after another on the same page."""

    def open(self, book):
        self.page.goto(book.address())
        self.page.locator(".total").first.wait_for()

    def played(self, *changes):
        self.tap(*changes, role="checkbox")

    def sell(self, who, cards):
        self.tap(f"Tap the cards that {who} sold")
        self.tap_in(re.compile(f"{who} sells"), cards)

    def dealt_to_field(self, card):
        self.tap_in("Dealt to the field", [card])

    def stop_on_brights_and_poetry(self):
        """Aiko has months 1, 2, 3 and 8 and a Go. Ben has no bright, and Chie has one."""
        self.tap("Aiko")
        self.tap_in("Captured cards", [*BRIGHTS, *POETRY])
        self.tap("Calls of Go: Aiko: 1 more")
        self.holds("Ben", "None")
        self.holds("Chie", "1 or more")

    def play_out(self, first, second):
        """Months 1, 4, 6, 8 and 12; months 2, 5, 7 and 9; and the rest: 116, 68 and 80 points."""
        own = ["crane", "moon", "phoenix", "cuckoo", "butterflies", "geese"]
        self.tap(re.compile(first), role="radio")
        self.tap_in("Captured cards", [*own, "pine-ribbon", "wisteria-ribbon", "peony-ribbon"])
        self.type(re.compile("chaff"), 11)
        self.tap(f"Next: {second}")
        ribbons = [f"{flower}-ribbon" for flower in ("plum", "iris", "clover", "chrysanthemum")]
        self.tap_in("Captured cards", ["warbler", "bridge", "boar", "sake-cup", *ribbons])
        self.type(re.compile("chaff"), 8)

    def expect_payments(self, *payments):
        self.tap("Settle up")
        expect(self.dialog.get_by_role("listitem")).to_have_text(list(payments))


@pytest.fixture
def keeper(server, visit):
    return Keeper(visit(server.address, PHONE))


class Thumb(Person):
    """Never swipes: what is out of sight is reached by "More to answer", which counts as a tap."""

    def reach(self, control):
        in_sight = """(control) => {
            const { x, y, width, height } = control.getBoundingClientRect();
            return control.contains(document.elementFromPoint(x + width / 2, y + height / 2));
        }"""
        self.settled().wait_for()
        while not control.evaluate(in_sight):
            self.tap("More to answer ↓")
        control.tap()
        self.taps += 1


@pytest.mark.parametrize(("people", "taps"), [(3, 13), (5, 13)])
def test_the_taps_of_an_ordinary_go_stop_win(server, visit, people, taps):
    """Poetry and 11 chaff are 5 points, and 6 with a Go. Ben has pi-bak."""
    thumb = Thumb(at(Book(server, "go-stop", players=PEOPLE[:people]), visit).page)
    dialog = thumb.dialog
    thumb.tap("Aiko")
    for card in POETRY:
        thumb.reach(dialog.locator(f'[data-card="{card}"]'))
    for name in (FIVE_CHAFF, FIVE_CHAFF, re.compile("chaff: 1 more"), "Calls of Go: Aiko: 1 more"):
        thumb.reach(dialog.get_by_role("button", name=name))
    for who, chaff in (("Ben", "1 to 5"), ("Chie", "6 or more")):
        # Nothing is assumed about a loser's chaff.
        expect(thumb.settled().locator('[data-key="save"]:enabled', has_text="Save")).to_have_count(
            0
        )
        thumb.reach(dialog.get_by_role("radiogroup", name=who).get_by_role("radio", name=chaff))
    thumb.finish()
    thumb.expect_totals(18, -12, -6, *[0] * (people - 3))
    assert thumb.taps == taps


def test_five_people_keep_an_evening_of_go_stop(server, keeper):
    page, dialog = keeper.page, keeper.dialog
    keeper.tap("Scorebook", role="link")
    page.get_by_label("Name of player 2").wait_for()
    page.get_by_label("Rules", exact=True).select_option("go-stop")
    page.get_by_label("Name of player 3").wait_for()
    keeper.tap("Add a person", "Add a person")
    for number, name in enumerate(PEOPLE[:5], 1):
        page.get_by_label(f"Name of player {number}").fill(name)
    page.get_by_text("Money and handicaps").click()
    page.get_by_label("Price of a point").fill("100 원")
    assert serious_faults(page) == []
    keeper.tap("Start the first match")

    # Ben drops out. Eun sells a bright and a double chaff, doubled for three of a month. A nagari.
    keeper.tap("The cards ran out")
    keeper.played("Ben", "Dai")
    keeper.sell("Eun", ["phoenix", "yellow-paulownia", "paulownia-chaff-1"])
    expect(dialog.locator("footer p")).to_have_text("Chie −8 · Dai −8 · Eun +16")
    assert serious_faults(page) == []
    keeper.finish()
    keeper.expect_totals(0, 0, -8, -8, 16)

    # The same three play again, which takes no tap. Chie's 3 points are doubled, but go to Dai.
    keeper.tap("Dai")
    keeper.tap_cards(POETRY)
    keeper.finish()
    keeper.expect_totals(-6, 0, -14, 4, 16)
    keeper.tap(re.compile("Correct Round 2 "))
    page.get_by_label("How it ended").select_option(label="Chie won")
    keeper.finish("Save the correction")
    keeper.expect_totals(-6, 0, 4, -14, 16)
    expect(page.locator("#board li", has_text="Deals")).to_contain_text("Chie")
    expect(page.locator("#board .cash")).to_contain_text(["600", "0", "+400", "1,400", "+1,600"])
    keeper.expect_payments(
        "Dai pays 1,400 원 to Eun.", "Aiko pays 400 원 to Chie.", "Aiko pays 200 원 to Eun."
    )
    assert serious_faults(page) == []
    keeper.tap("Close")

    # Chie, Dai and Eun play. Ben sells for 2. Eun has counted 5, and 10 from Dai, who owes for tea.
    keeper.tap("Eun")
    for name, plays in zip(PEOPLE, (False, False, True, True, True), strict=False):
        dialog.get_by_role("checkbox", name=name, exact=True).set_checked(plays)
    keeper.tap("Just enter the score")
    keeper.type("Each loser pays", 5)
    keeper.type("Pays: Dai", 10)
    keeper.type("Ben sells", 2)
    keeper.tap("Add a side payment")
    dialog.get_by_label("Who pays").select_option(label="Dai")
    dialog.get_by_label("Who is paid").select_option(label="Aiko")
    keeper.type("Side payment 1: Points", 3)
    dialog.get_by_label("What it was for").press_sequentially("<b>tea</b>")
    page.reload()
    keeper.finish()
    keeper.expect_totals(-6 + 3, 4, 4 - 5, -14 - 10 - 2 - 3, 16 + 15 - 2)
    expect(page.locator("#ledger")).to_contain_text("<b>tea</b>")
    assert serious_faults(page) == []


def test_sales_in_go_stop(server, keeper, write):
    write("all.yaml", "extends: go-stop\nsitting_out: {sales_paid_by: all-players}\n")
    for rules, totals in (("go-stop", (21, -20, -13, 12)), ("./all.yaml", (15, -20, -13, 18))):
        keeper.open(Book(server, rules, players=PEOPLE[:4]))
        keeper.stop_on_brights_and_poetry()
        keeper.sell("Dai", ["crane", "moon", "triple-joker"])
        keeper.finish()
        keeper.expect_totals(*totals)

    # Ben says Go, and Chie stops on 4.
    keeper.open(Book(server, "go-stop", players=PEOPLE[:6]))
    keeper.tap("Chie")
    keeper.tap_cards([*POETRY, "iris-ribbon", "maple-ribbon"])
    keeper.tap("Calls of Go: Ben: 1 more")
    keeper.type("Dai sells", 2)
    keeper.sell("Eun", ["sake-cup", "lightning"])
    keeper.finish()
    keeper.expect_totals(0, -14, 2, 4, 8, 0)


def test_balances(server, keeper, write):
    """Aiko holds 5,000 and the others 10,000. She wins 144 points from Ben and 36 from Chie."""
    write("limit.yaml", "extends: go-stop\nwinnings_limit: 1\n")
    page = keeper.page
    for rules, money in (
        ("./limit.yaml", ["+8,600", "5,000", "3,600"]),
        ("go-stop", ["+13,600", "10,000", "3,600"]),
    ):
        keeper.open(Book(server, rules, players=PEOPLE[:3]))
        keeper.tap("Money and handicaps")
        page.get_by_label("Price of a point").fill("100 원")
        page.get_by_label("Starting balance").fill("10,000 원")
        keeper.tap("Give a player a handicap")
        keeper.type("Extra points at the start", -50)
        keeper.save("Save")
        keeper.expect_totals(50, 100, 100)
        keeper.tap("Aiko")
        keeper.tap_cards(["crane", "moon", "phoenix", "yellow-paulownia"])
        keeper.tap(FIVE_CHAFF, FIVE_CHAFF, "Shakes and bombs: Aiko: 1 more")
        keeper.type("Calls of Go: Aiko", 3)
        for topic, answer in (
            ("right.*Ben", "None"),
            ("haff.*Ben", "1 to 5"),
            ("right.*Chie", "1 or more"),
            ("haff.*Chie", "6 or more"),
        ):
            keeper.holds(topic, answer)
        keeper.finish()
        expect(page.locator("#board .cash")).to_contain_text(money)
    keeper.expect_totals(186, 0, 64)

    page.locator("#next").get_by_role("checkbox", name="Ben").check()
    keeper.tap("The cards ran out")
    keeper.finish()
    keeper.expect_totals(186, 100, 64)
    keeper.expect_payments("Ben pays 10,000 원 to Aiko.", "Chie pays 3,600 원 to Aiko.")


def test_the_endings_of_hachi_hachi(server, keeper):
    def begin(ending):
        keeper.open(Book(server, "hachi-hachi", players=PEOPLE[:3]))
        keeper.tap(ending)

    begin("The cards ran out")
    keeper.play_out("Aiko", "Ben")
    keeper.dealt_to_field("crane")
    keeper.finish()
    keeper.expect_totals(56, -40, -16)

    # Ben shows three plums, and captures all four.
    begin("The cards ran out")
    keeper.play_out("Aiko", "Ben")
    keeper.tap(re.compile("^Ben"), role="checkbox")
    hand = ["warbler", "plum-ribbon", "plum-chaff-1", "curtain", "boar", "deer", "geese"]
    keeper.tap_in(re.compile("hand.*Ben"), hand)
    assert serious_faults(keeper.page) == []
    keeper.tap("Next: which chaff")
    flowers = ("plum", "iris", "clover", "chrysanthemum")
    keeper.tap_in("Captured cards", [f"{one}-chaff-{n}" for one in flowers for n in (1, 2)])
    keeper.finish()
    keeper.expect_totals(-8, 52, -44)

    begin("Aiko")
    keeper.tap_in("Captured cards", POETRY)
    keeper.tap("Calls of sage: Ben: 1 more")
    keeper.dealt_to_field("phoenix")
    keeper.finish()
    keeper.expect_totals(672, -672, 0)

    begin(re.compile("Cancel"))
    keeper.tap("Aiko", role="radio")
    keeper.tap_in("Captured cards", BLUE)
    keeper.finish()
    keeper.expect_totals(84, -42, -42)

    # The hands run out after Ben's sage on Blue, which then pays half.
    begin("The cards ran out")
    keeper.play_out("Aiko", "Ben")
    keeper.tap_in("Captured cards", ["peony-ribbon", "maple-ribbon"])
    keeper.tap("Calls of sage: Ben: 1 more")
    keeper.finish()
    keeper.expect_totals(-42, 84, -42)


def test_fees_and_sales_in_hachi_hachi(server, keeper):
    keeper.open(Book(server, "hachi-hachi", players=PEOPLE[:5]))
    keeper.tap("The cards ran out")
    keeper.played("Ben", "Dai")
    keeper.tap(re.compile("^Dai"), role="radio")
    keeper.tap("All the other cards go to Dai", role="checkbox")
    keeper.play_out("Aiko", "Chie")
    keeper.dealt_to_field("curtain")
    keeper.sell("Eun", ["warbler", "plum-ribbon", "plum-chaff-1", "crane", "moon", "boar", "deer"])
    keeper.finish()
    keeper.expect_totals(80, -24, -76, -52, 72)

    keeper.open(Book(server, "hachi-hachi", players=PEOPLE[:7]))
    keeper.tap("Dai")
    keeper.played("Aiko", "Chie", "Eun")
    keeper.tap_in("Captured cards", POETRY)
    keeper.tap("Gyu", role="radio")
    keeper.sell("Fumi", [*BLUE, "curtain", "boar", "geese", "cuckoo"])
    keeper.finish()
    keeper.expect_totals(-12, -84, -18, 153, -129, 90, 0)


def test_a_bad_value_is_shown_beside_its_field_and_loses_nothing(server, keeper):
    page, dialog = keeper.page, keeper.dialog
    keeper.open(Book(server, "go-stop", players=PEOPLE[:4]))
    keeper.tap("Money and handicaps", "Give a player a handicap")
    keeper.type("Each win is multiplied by", 2)
    price = page.get_by_label("Price of a point")
    price.fill("a lot")
    keeper.tap("Save")
    expect(price).to_have_attribute("aria-invalid", "true")
    expect(price).to_be_focused()
    expect(page.locator("#price-problem")).to_be_in_viewport()
    price.fill("1,5 €")
    keeper.save("Save")

    keeper.tap("Aiko")
    keeper.tap_cards(POETRY)
    keeper.type("Dai sells", 4)
    keeper.played("Chie", "Dai")
    expect(dialog.locator(".sitter + .problem")).to_contain_text("Dai played this round")
    keeper.played("Dai", "Chie")
    expect(dialog.get_by_role("spinbutton", name="Dai sells")).to_have_value("4")
    keeper.played("Chie", "Dai")
    keeper.tap("Remove the sale by Dai", "Add a side payment")
    dialog.get_by_label("What it was for").fill("tea")
    expect(dialog.locator(".note + .problem")).to_contain_text("needs its points")
    keeper.tap("Side payment 1: Points: 1 more")
    dialog.get_by_label("Who pays").select_option(label="Aiko")
    expect(dialog.locator(".note + .problem")).to_contain_text("must go to someone else")
    keeper.tap("Side payment 1: Remove")
    keeper.finish()
    keeper.expect_totals(12, -6, 0, -6)
    expect(page.locator("#board .cash").first).to_contain_text("+18")


def test_ten_people_fit_a_phone_and_two_meet_none_of_it(server, keeper):
    page = keeper.page
    keeper.open(Book(server, "go-stop", players=PEOPLE[:9], terms={"price": "1000 원"}))
    keeper.tap("Someone has joined")
    page.keyboard.type(PEOPLE[9])
    keeper.save("Save")
    keeper.tap("Aiko", "Just enter the score")
    keeper.type("Each loser pays", 128)
    keeper.type("Jiwoo sells", 2)
    keeper.tap("Hana was away", role="checkbox")
    keeper.finish()
    keeper.expect_totals(256, -130, -130, 0, 0, 0, 0, 0, 0, 4)
    cut = """(parts) => parts.filter((part) => part.scrollWidth > part.clientWidth + 1)
        .map((part) => part.textContent)"""
    assert page.locator(":is(#board, #ledger) :is(li, .name)").evaluate_all(cut) == []
    assert page.evaluate("document.documentElement.scrollWidth") == PHONE[0]

    keeper.open(Book(server))
    expect(page.locator("#money")).to_be_empty()
    keeper.taps = 0
    keeper.tap("Aiko")
    keeper.tap_cards(BRIGHTS)
    expect(keeper.settled()).not_to_contain_text(re.compile("payment|played|sells"))
    keeper.save()
    assert keeper.taps == 5
