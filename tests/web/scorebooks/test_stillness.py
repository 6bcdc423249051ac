"""On a phone, no control in sight moves while a round is being entered."""

import re

import pytest

from support.browsing import LARGE_PHONE, PHONE, middle_of, serious_faults
from support.scorebook_pages import BRIGHTS, Book, Person, at
from support.scorekeeper import NAMES

pytestmark = pytest.mark.slow

expect = pytest.importorskip("playwright.sync_api").expect
# At every frame, compare the place of each control with that which it had before the tap.
WATCH = """(mayScroll) => {
  const dialog = document.querySelector("dialog");
  const places = () => new Map([...dialog.querySelectorAll("button, input, select, summary")]
    .filter((control) => control.checkVisibility({ visibilityProperty: true }))
    .map((control) => {
      const { x, y, width, height } = control.getBoundingClientRect();
      const scrolled = mayScroll && !control.closest("header, footer") ? dialog.scrollTop : 0;
      const tray = control.closest(".facts") ? control.dataset.key : control.dataset.card;
      const name = tray ?? control.dataset.key ?? control.textContent;
      return [name, [x, y + scrolled, width, height]];
    }));
  const [before, moved] = [places(), new Set()];
  // No finger is on its way to a control that is below the screen.
  const bottom = innerHeight + (mayScroll ? dialog.scrollTop : 0);
  for (const [name, [, y]] of before) if (y > bottom) before.delete(name);
  let frame = 0;
  const look = () => {
    for (const [name, place] of places()) {
      if (before.get(name)?.some((was, n) => Math.abs(was - place[n]) > 1)) moved.add(name);
    }
    frame = requestAnimationFrame(look);
  };
  look();
  window.whatMoved = () => {
    cancelAnimationFrame(frame);
    look();
    cancelAnimationFrame(frame);
    return [...moved];
  };
}"""


class Thumb(Person):
    """Touches the screen, and fails if any control then moves."""

    def touch(self, control, may_scroll=False):
        expect(self.dialog).to_have_attribute("aria-busy", "false")
        control.evaluate("control => control.scrollIntoView({block: 'nearest'})")
        spot = middle_of(control)
        self.page.evaluate(WATCH, may_scroll)
        self.page.evaluate("addEventListener('click', () => window.taps++, {once: true}); taps = 0")
        self.page.touchscreen.tap(*spot)
        while not self.page.evaluate("taps"):
            self.page.evaluate("new Promise(requestAnimationFrame)")
        expect(self.dialog).to_have_attribute("aria-busy", "false")
        assert self.page.evaluate("whatMoved()") == []

    def press(self, *names, role="button"):
        for name in names:
            self.touch(self.dialog.get_by_role(role, name=name, exact=isinstance(name, str)))

    def pile(self, cards, chaff=0):
        for card in cards:
            self.touch(self.dialog.locator(f'.trays [data-card="{card}"]'))
        self.press(*[re.compile("chaff: 5 more")] * (chaff // 5))
        self.press(*[re.compile("chaff: 1 more")] * (chaff % 5))

    def answer(self, who, count):
        group = self.dialog.get_by_role("radiogroup", name=re.compile(f"bright.*{who}", re.I))
        self.touch(group.get_by_role("radio", name=count))

    def go_on(self):
        self.touch(self.dialog.locator('[data-key="save"]'), may_scroll=True)

    def begin(self, name):
        self.page.locator("#next").get_by_role("button", name=name).tap()

    def finish(self):
        button = self.dialog.locator('[data-key="save"]')
        while not button.inner_text().startswith("Save"):
            self.go_on()
        expect(button).to_have_text("Save the round")
        button.tap()
        self.dialog.wait_for(state="detached")


@pytest.mark.parametrize("size", [PHONE, LARGE_PHONE])
def test_an_evening_of_go_stop(server, visit, write, size):
    write("evening.yaml", "extends: go-stop\nrounds: 6\n")
    thumb = Thumb(at(Book(server, "./evening.yaml", players=NAMES[:3]), visit, size).page)
    page, dialog = thumb.page, thumb.dialog

    def places():
        page.evaluate("scrollTo(0, 0)")
        return [button.bounding_box() for button in page.locator("#next button").all()]

    first_places = places()

    def expect_totals(*totals):
        thumb.expect_totals(*totals)
        assert places() == first_places

    # Three brights. Ben has none, so he pays double.
    thumb.begin("Aiko")
    thumb.pile(BRIGHTS, 4)
    thumb.answer("Ben", "None")
    thumb.answer("Chie", "1 or more")
    thumb.finish()
    expect_totals(9, -6, -3)

    # A nagari, in which Ben had a bonus.
    thumb.begin("The cards ran out")
    thumb.press(*["Points won or lost during play: Ben: 1 more"] * 6)
    for name in ("Aiko", "Chie"):
        thumb.press(*[f"Points won or lost during play: {name}: 1 fewer"] * 3)
    thumb.finish()
    expect_totals(6, 0, -6)

    # Godori and 11 chaff with the cup make 7, and 8 with a Go. The shake and the nagari each double
    # that. Aiko has pi-bak.
    thumb.begin("Chie")
    thumb.tap("Tap the losers' cards instead")
    thumb.pile(["warbler", "cuckoo", "geese", "sake-cup", "lightning"], 7)
    thumb.go_on()
    thumb.pile(["crane"], 3)
    thumb.go_on()
    thumb.pile(["moon"], 7)
    thumb.press("Calls of Go: Chie: 1 more", "Shakes and bombs: Chie: 1 more")
    thumb.press("animal", "chaff", "whichever is better", role="radio")
    thumb.touch(dialog.get_by_text("Did a rule do more during play?"), may_scroll=True)
    assert serious_faults(page) == []
    thumb.finish()
    expect_totals(6 - 64, -32, -6 + 96)

    # Ben wins with the poetry ribbons after Aiko's Go, so she pays for both.
    thumb.begin("Ben")
    thumb.pile(["pine-ribbon", "plum-ribbon", "cherry-ribbon", "deer", "deer"])
    thumb.press("Show the chaff cards")
    thumb.pile(["pine-chaff-1"])
    thumb.press(
        "Calls of Go: Aiko: 1 more", "Calls of Go: Chie: 1 more", "Calls of Go: Chie: 1 fewer"
    )
    thumb.finish()
    expect_totals(-64, -26, 90)

    # A third ppeok, which the page names.
    thumb.begin("Ppeok reached 3")
    expect(dialog).to_contain_text("Your third in a round wins 3 times the stake")
    thumb.press("Aiko", role="radio")
    thumb.press(*["A fixed score, in place of yaku: 1 more"] * 3)
    thumb.finish()
    expect_totals(-58, -29, 87)

    # A chongtong
    thumb.begin("Lucky hand")
    thumb.press("Ben", role="radio")
    thumb.finish()
    thumb.expect_totals(-61, -23, 84)
    expect(page.locator("#board")).to_contain_text("Chie won the match.")
    dealers = [f"Dealer: {name}" for name in ("Aiko", "Ben", "Chie", "Aiko", "Aiko", "Aiko")]
    expect(page.locator("#ledger .how small")).to_have_text(dealers)


def test_piles_and_questions_that_come_and_go_move_nothing(server, visit, write):
    write(
        "late.yaml",
        """
        extends: standard
        mods: [month-cards]
        modifiers:
          envy: {name: Envy, when: 'captured("moon") and opponent_captured("animal") >= 2', add: 1}
          calm: {name: Calm, when: 'captured("bright") >= 3 and cards_left >= 2', add: 1}
          bold: {name: Bold, when: 'captured("ribbon") >= 1 and calls >= 1', add: 1}
        """,
    )
    thumb = Thumb(at(Book(server, "./late.yaml"), visit).page)
    thumb.begin("Aiko")
    thumb.pile([*BRIGHTS, "pine-ribbon"], 2)
    thumb.go_on()
    thumb.pile(["pine-chaff-1", "pine-chaff-2"])
    thumb.press("Cards still in hand: Aiko: 1 more", "Show the chaff cards")
    thumb.pile(["moon", "moon"])
    thumb.finish()
    thumb.expect_totals(18, 0)


def test_the_piles_of_a_game_played_to_the_end_share_one_place(server, visit):
    thumb = Thumb(at(Book(server, "hana-awase", ["three-players"], NAMES[:3]), visit).page)
    thumb.begin("Enter the captured cards")
    thumb.go_on()
    expect(thumb.dialog.locator("footer p")).to_have_text(
        "No card has been entered for Aiko and Ben."
    )
    expect(thumb.dialog.get_by_role("button", name="Save it anyway")).to_be_visible()
    thumb.pile(["crane", "boar"])
    thumb.press(*["All the other cards go to Ben"] * 2, role="checkbox")
    expect(thumb.dialog.get_by_role("radio", name="Ben (2)")).to_be_checked()
    thumb.press(re.compile("Chie"), re.compile("Aiko"), role="radio")
