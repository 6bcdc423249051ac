"""House rules that are built in a browser, with no formula typed."""

import json
import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

import koikoi
from support.browsing import LAPTOP, PHONE, serious_faults
from support.editor_pages import FAMILY, box, button, unfold

pytestmark = pytest.mark.slow


def at(page, *slot):
    """A control, and not its copy on a row's line."""
    text = json.dumps(slot, separators=(",", ":"))
    return page.locator(f"[data-slot='{text}']:not(.line *)")


def menu(within, name):
    return within.get_by_role("combobox", name=name, exact=True)


def choose(within, name, words):
    menu(within, name).select_option(label=words)


def pick_cards(page, within, *names):
    within.get_by_role("button", name="Pick cards").click()
    for name in names:
        page.locator("dialog").get_by_role("button", name=re.compile(f"^{name}(, |$)")).click()
    button(page, "Done").click()


def saved(page):
    expect(page.locator("#health")).to_have_text("No problems")
    button(page, "Save").click()
    expect(page.locator("#saved")).to_have_text("Saved")
    return koikoi.load_variant("family.yaml")


@pytest.mark.parametrize("size", [LAPTOP, PHONE], ids=["mouse", "finger"])
def test_three_house_rules_by_clicks_alone(editor, size):
    page = editor(size=size)
    for name, slot in (("Flower Viewing", "flower-viewing"), ("Moon Viewing", "moon-viewing")):
        button(page, f"Details of {name}").click()
        when = at(page, "yaku", slot, "when")
        choose(when, "Counts", "Not if…")
        pick_cards(page, when, "Rain man")
        expect(when.locator(".on-sheet")).to_contain_text("you have not captured the rain man")

    unfold(page, "Scoring a round")
    button(page, "+ Add bonus or multiplier").click()
    button(page, "Double the score").click()
    when = at(page, "modifiers", "house-rule-1", "when")
    choose(when, "Applies", "Only if…")
    choose(when, "Who", "Your opponent")
    choose(when, "What", "has called koi-koi")
    expect(when.locator(".on-sheet")).to_contain_text("opponent has called koi-koi, multiply by 2")
    panes = page.locator("html, .pane:visible")
    assert panes.evaluate_all("all => all.every(one => one.scrollWidth <= one.clientWidth)")

    unfold(page, "Handicaps")
    expect(at(page, "handicaps", "third-seat")).to_have_count(0)
    child = at(page, "handicaps", "second-seat")
    button(child, "Head start: more").click(click_count=2)
    button(child, "Each win multiplied by: more").click()

    variant = saved(page)
    viewing = ["curtain", "moon", "sake-cup"]
    assert variant.score(viewing).points == 10
    assert variant.score([*viewing, "rain-man"]).score == 0
    assert variant.score(["moon", "sake-cup"], opponent_calls=1).score == 10
    assert variant.starting_totals == (0, 10)
    assert variant.handicaps["second-seat"].times == 2


def test_several_clauses_and_an_amount_for_each_are_built_and_open_as_they_were_left(editor):
    page = editor(FAMILY + "modifiers: {ours: {name: Ours, add: 1}}\n")
    unfold(page, "Scoring a round")
    button(page, "Details of Ours").click()
    when, add = (at(page, "modifiers", "ours", key) for key in ("when", "add"))
    choose(when, "Applies", "Only if…")
    pick_cards(page, when, "Boar", "Deer", "Butterflies")
    choose(when, "How many", "at least")
    button(when, "+ And, or…").click()
    second = when.get_by_role("group", name="Condition 2")
    choose(second, "What", "are behind in the match by")
    choose(second, "Number", "20")
    button(second, "Number: more").click()
    choose(when, "Joined by", "or")
    choose(add, "Points to add: how it is worked out", "So much for each…")
    choose(add, "What is counted", "card that you have of")
    button(add, "The number for each: more").click()

    assert serious_faults(page) == []

    variant, pile = saved(page), ["moon", "sake-cup", "crane"]
    assert variant.score([*pile, "boar", "deer"]).added == {"ours": 4}
    assert variant.score([*pile, "boar"], opponent_total=20).added == {}
    assert variant.score(pile, opponent_total=21).added == {"ours": 4}

    page.reload()
    unfold(page, "Scoring a round")
    button(page, "Details of Ours").click()
    expect(menu(second, "Number").locator(":checked")).to_have_text("21")
    expect(menu(add, "The number for each").locator(":checked")).to_have_text("2")
    expect(page.locator("#saved")).to_have_text("Saved")
    button(when, "Remove Condition 1").click()
    expect(box(page, "The file")).to_have_value(re.compile("when: opponent_total - total >= 21"))


def test_the_keyboard_builds_a_condition_and_a_formula_beyond_the_menus_stays_as_text(editor):
    text = FAMILY + "may_stop: round % 2 == 0\nstop_minimum: calls+2\n"
    page = editor(text)
    unfold(page, "Turns and calls")
    expect(at(page, "may-stop", "formula").get_by_role("textbox")).to_have_value("round % 2 == 0")
    expect(menu(page, "What is counted")).to_be_visible()
    expect(box(page, "The file")).to_have_value(text)

    may_call = at(page, "may-call", "formula")
    may_call.get_by_role("combobox").focus()
    for key in ("o", "Tab", "Tab", "ArrowUp", "Tab", "ArrowDown", "ArrowDown", "Tab", "ArrowDown"):
        page.keyboard.press(key)
    expect(box(page, "The file")).to_have_value(text + "may_call: calls <= 3\n")
    expect(menu(may_call, "Number")).to_be_focused()
    button(page, "Undo").click()
    expect(menu(may_call, "Number")).to_have_count(0)


def test_a_handicap_for_an_empty_seat_has_its_error_at_that_seat_and_can_be_removed(editor):
    page = editor(FAMILY + "handicaps:\n  third-seat: {start: 10}\n")
    unfold(page, "Handicaps")
    expect(at(page, "handicaps", "third-seat").locator(".fault.error")).to_be_visible()
    expect(page.locator("#lines .error")).to_contain_text("third-seat")
    button(page, "Remove Third seat").click()
    saved(page)
    assert Path("family.yaml").read_text("utf-8") == FAMILY


def test_the_tables_of_a_plugins_options_are_set_by_mouse(editor):
    page = editor("extends: go-stop\n", PHONE)
    unfold(page, "Plugins")
    at(page, "plugins", "go-stop").locator("> .line .more").click()
    for table in ("What each event steals", "What holds in a last turn"):
        button(page, f"Details of {table}").click()
    steals = at(page, "plugins", "go-stop", "steals")
    choose(steals, "Retaking your own ppeok", "1")
    button(steals, "Retaking your own ppeok: more").click()
    choose(steals, "A sweep", "Nothing")
    choose(page, "A ttadak steals", "Yes, as in any turn")
    panes = page.locator("html, .pane:visible")
    assert panes.evaluate_all("all => all.every(one => one.scrollWidth <= one.clientWidth)")
    options = saved(page).plugins["go-stop"]
    assert (options["steals"]["own_ppeok"], options["steals"]["sweep"]) == (2, False)
    assert options["last_turn"]["ttadak"] is True


def test_hachi_hachi_opens_and_its_rules_for_sitting_out_are_set_by_mouse(editor):
    page = editor("extends: hachi-hachi\n")
    unfold(page, "Balances and sitting out")
    button(page, "Fee for dropping out: more").click()
    choose(page, "Who pays for a sale", "Each player")
    sitting_out = saved(page).sitting_out
    assert (sitting_out.drop_out_fee, sitting_out.sales_paid_by) == (13, "all-players")
