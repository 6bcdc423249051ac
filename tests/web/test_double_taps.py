"""The second tap of a double tap does no harm, and quick deliberate taps all count."""

import pytest
from playwright.sync_api import expect

from support.browsing import PHONE, at_once, double_tap, middle_of
from support.clicking import moment, open_table
from support.scorebook_pages import Book, stop
from support.serving import FIRST_SEAT_DEALS, laid_table, moves_saved

pytestmark = pytest.mark.slow

_CONTROLS = """async () => {
  const { button, el, fill } = await import("/static/common/dom.js");
  window.pressed = [];
  const named = (name, attributes, then = () => {}) =>
    button(name, () => { pressed.push(name); then(); }, attributes);
  const asking = el("div");
  fill(asking, named("Remove", {}, () => fill(asking, named("Really", { "data-repeats": true }))));
  const narrow = [named("a", { class: "" }), named("b", { class: "" })];
  const stepper = el("div", { class: "stepper" }, named("More"));
  fill(document.querySelector("main"), asking, named("Add"), stepper, el("div", {}, narrow));
}"""


@pytest.fixture
def controls(server, visit, page_words):
    page_words.excused.add("Remove Really Add More")
    page = visit(server.address, PHONE)
    page.evaluate(_CONTROLS)
    return page


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


@pytest.mark.parametrize(
    ("name", "pressed"), [("Remove", ["Remove"]), ("Add", ["Add"]), ("More", ["More", "More"])]
)
def test_only_a_stepper_takes_both_taps(controls, name, pressed):
    double_tap(button(controls, name))
    assert controls.evaluate("pressed") == pressed


def test_neighbours_the_keyboard_and_later_taps_all_count(controls):
    with at_once(controls):
        button(controls, "a").tap()
        button(controls, "b").tap()
        button(controls, "Add").tap()
        button(controls, "Add").press("Enter")
        button(controls, "Add").press("Space")
    button(controls, "Add").tap()
    assert controls.evaluate("pressed") == ["a", "b", *["Add"] * 4]


def test_a_round_survives_a_double_tap_on_remove(server, visit):
    book = Book(server)
    book.add(stop(0)).raise_for_status()
    page = visit(book.address(), PHONE)
    page.locator(".open-line").tap()
    double_tap(button(page, "Remove this round"))
    expect(button(page, "Keep it")).to_be_visible()
    assert len(book.deals) == 1


def test_a_dialog_stays_open_after_a_double_click_and_closes_at_a_click_outside(server, visit):
    page = open_table(visit, server, laid_table(overrides=FIRST_SEAT_DEALS))
    moment(page)
    spot = middle_of(button(page, "Scores"))
    double_tap(button(page, "Scores"))
    expect(page.get_by_role("dialog")).to_have_count(1)
    page.mouse.click(*spot)
    expect(page.get_by_role("dialog")).to_have_count(0)


def test_two_quick_taps_play_a_card(server, visit):
    page = open_table(visit, server, place := laid_table(overrides=FIRST_SEAT_DEALS), PHONE)
    moment(page)
    held = page.locator(".held-card").first
    card, spot = held.get_attribute("data-key"), middle_of(held)
    with at_once(page):
        page.touchscreen.tap(*spot)
        page.touchscreen.tap(*spot)
    page.locator("#log", has_text="You played").wait_for(state="attached")
    assert moves_saved(place)[0] == f"play {card}"


def test_the_second_tap_does_not_reach_the_page_that_the_first_opened(server, visit):
    page = visit(server.address)
    link = page.get_by_role("link", name="Scorebook", exact=True)

    def arrive():
        page.wait_for_url("**/scorebooks")
        page.evaluate("window.isClockStopped = true; window.clicks = 0")
        page.evaluate("document.addEventListener('click', () => clicks++)")

    double_tap(link, arrive)
    assert page.evaluate("clicks") == 0
