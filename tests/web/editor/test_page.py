"""The editor in a browser, used as a person uses it."""

import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

import koikoi
from support import run
from support.browsing import LAPTOP, PHONE, serious_faults
from support.clicking import moment
from support.editor_pages import FAMILY, box, button, unfold

pytestmark = pytest.mark.slow


@pytest.mark.parametrize("size", [LAPTOP, PHONE], ids=["mouse", "finger"])
def test_house_rules_are_made_seen_studied_played_and_saved_with_no_typing(visit, server, size):
    page = visit(server.address, size)

    def press(name, role="button", times=1):
        control = page.get_by_role(role, name=name, exact=isinstance(name, str))
        for _ in range(times):
            control.tap() if size == PHONE else control.click()

    press("House rules", "link")
    press("standard", "link")
    press("Cards in each hand: more", times=2)
    press("Rounds in a match: less", times=6)
    press("Moon Viewing", "switch")
    press("+ Add yaku")
    if size == PHONE:
        press(re.compile("^Five Birds"))
        press("Rule sheet", "radio")
    else:
        for bird in ("Warbler", "Cuckoo", "Geese"):
            press(re.compile(f"^{bird}, "))
        press("Add the yaku")
    expect(page.locator("#differences li")).to_have_count(4)
    expect(page.locator("#sheet article", has_text="Five Birds")).to_be_visible()
    expect(page.locator("#sheet")).not_to_contain_text("Moon Viewing")

    press("See the effect")
    report = page.frame_locator("dialog iframe")
    expect(report.locator("h2").first).to_have_text("Which house rules matter?")
    expect(report.locator(".answers").first).to_contain_text("Rounds in a match: 12 → 6")
    expect(report.get_by_role("heading", name="Is it fair?")).to_be_visible()
    comparison = report.locator(".answers", has_text=", against standard: ")
    expect(comparison).to_contain_text("Five Birds was in")
    expect(report.locator(".chart").first).to_be_attached()
    press("Close")

    press("Play")
    moment(page)
    expect(page.locator(".held-card")).to_have_count(10)
    page.go_back()

    press("Save")
    press("Save the file")
    expect(page.locator("#saved")).to_have_text("Saved")
    assert len(Path("our-rules.yaml").read_text("utf-8").splitlines()) <= 12
    assert run("validate", "--strict", "our-rules.yaml").exit_code == 0
    variant = koikoi.load_variant("our-rules.yaml")
    assert (variant.hand_size, variant.rounds) == (10, 6)
    pile = ["warbler", "cuckoo", "geese", "moon", "sake-cup"]
    assert dict(variant.score(pile).yaku) == {"five-birds": 5}


def test_text_and_controls_change_each_other_and_unreadable_text_is_kept(editor):
    page = editor()
    text, hand = box(page, "The file"), box(page, "Cards in each hand")
    text.fill(FAMILY + "hand_size: 7\n")
    expect(hand).to_have_value("7")
    hand.press("ArrowUp")
    expect(text).to_have_value(FAMILY)

    broken = FAMILY + "yaku: {chaff: off\n"
    text.fill(broken)
    expect(page.locator("#waiting")).to_contain_text("bracket is not closed")
    expect(page.locator("#controls")).to_have_attribute("inert", "")
    expect(page.locator("#lines .error")).to_have_text("yaku: {chaff: off")
    page.reload()
    expect(text).to_have_value(broken)
    expect(page.locator("#waiting")).to_contain_text("Line 4")

    text.fill(FAMILY + "hand_size: 12\n")
    expect(page.locator('[data-slot*="hand-size"] .fault')).to_contain_text("in each hand” to 10")
    button(page, "Back to 8").click()
    expect(page.locator("#saved")).to_have_text("Saved")
    button(page, "Undo").click()
    expect(hand).to_have_value("12")
    assert Path("family.yaml").read_text("utf-8") == FAMILY


def test_any_of_some_cards_an_example_a_mod_and_an_option_by_keyboard(editor):
    page = editor()
    button(page, "+ Add yaku").press("Enter")
    page.locator(".deck button").first.focus()
    for key in ("Space", "ArrowDown", "Space", "ArrowDown", "Space"):  # crane, warbler, curtain
        page.keyboard.press(key)
    page.keyboard.press("Tab")
    page.keyboard.type("<b>春</b>")
    for key in ("Tab", "ArrowDown", "Tab", "ArrowDown", "Enter"):  # any 2, for 4 points
        page.keyboard.press(key)
    expect(page.locator("#sheet")).to_contain_text("<b>春</b>")

    unfold(page, "Examples")
    button(page, "+ Add example").press("Enter")
    for card in ("Crane", "Curtain"):
        page.get_by_role("button", name=f"{card}, ").press("Space")
    button(page, "Add the example").press("Enter")
    expect(box(page, "Expected score")).to_have_value("4")
    button(page, "Details of Example 1").press("Enter")
    button(page, "Pick cards").press("Enter")
    page.get_by_role("button", name="Curtain, ").press("Space")
    button(page, "Done").press("Enter")
    expect(page.locator("#problems")).to_contain_text("expected score 4, and the rules give 0")
    button(page, "Remove Example 1").press("Enter")

    unfold(page, "Ready-made")
    page.get_by_role("checkbox", name=re.compile("^sweep.bonus", re.I)).press("Space")
    unfold(page, "Plugins")
    plugin = page.locator('[data-slot=\'["plugins","sweep-bonus"]\']')
    plugin.get_by_role("button", name="Details of").press("Enter")
    plugin.get_by_role("textbox").fill("４")
    page.keyboard.press("Control+s")
    expect(page.locator("#saved")).to_have_text("Saved")
    variant = koikoi.load_variant("family.yaml")
    assert variant.score(["warbler", "curtain"]).score == 4
    assert variant.plugins["sweep-bonus"]["points"] == 4
    assert Path("family.yaml").read_text("utf-8").startswith(FAMILY)


def test_a_file_changed_elsewhere_is_asked_about_and_the_draft_downloads_and_prints(editor):
    page, theirs = editor(), "extends: nintendo\n"
    button(page, "Rounds in a match: more").click()
    mine = FAMILY.replace("6", "7")
    with page.expect_download() as download:
        button(page, "Download").click()
    assert Path(download.value.path()).read_text("utf-8") == mine
    button(page, "Print").click()
    expect(page.frame_locator("iframe").locator("body")).to_contain_text("7 rounds")

    Path("family.yaml").write_text(theirs)
    button(page, "Save").click()
    button(page, "Open theirs instead").click()
    expect(box(page, "The file")).to_have_value(theirs)
    button(page, "Undo").click()
    Path("family.yaml").write_text(theirs + "# again\n")
    button(page, "Save").click()
    expect(page.locator("dialog")).to_contain_text("changed elsewhere")
    assert Path("family.yaml").read_text() == theirs + "# again\n"
    button(page, "Replace it with mine").click()
    expect(page.locator("#saved")).to_have_text("Saved")
    assert Path("family.yaml").read_text("utf-8") == mine


def test_a_study_shows_its_progress_and_can_be_cancelled(editor):
    page = editor("extends: standard\nrounds: 1000\nstop_minimum: 12\n")
    button(page, "See the effect").click()
    expect(page.locator("dialog")).to_contain_text(re.compile(r"\d+ of \d+ matches"))
    button(page, "Cancel").click()
    box(page, "The file").fill(FAMILY)
    button(
        page, "See the effect"
    ).click()  # there is one worker for studies, so the first has ended
    expect(page.frame_locator("dialog iframe").locator("body")).to_contain_text("fewer rounds")


def test_a_file_from_the_device_becomes_a_draft_that_waits_on_the_front_page(visit, server):
    page = visit(f"{server.origin}/editor?key={server.secret}")
    sent = {"name": "家.yaml", "mimeType": "text/plain", "buffer": FAMILY.encode("utf-16")}
    page.locator("#file").set_input_files(sent)
    expect(box(page, "Rounds in a match")).to_have_value("6")
    page.get_by_role("link", name="House rules").click()
    page.get_by_role("link", name="Keep editing").click()
    expect(box(page, "The file")).to_have_value(FAMILY)


@pytest.mark.parametrize(("size", "scheme"), [(LAPTOP, "light"), (PHONE, "dark")])
def test_nothing_sticks_out_and_axe_finds_nothing_serious(editor, size, scheme):
    page = editor(FAMILY + "examples: [{captured: [moon], score: 1}]\n", size, color_scheme=scheme)

    def check():
        assert serious_faults(page) == []
        boxes = page.locator("html, .pane:visible, dialog")
        assert boxes.evaluate_all("all => all.every(one => one.scrollWidth <= one.clientWidth)")

    for title in ("Turns and calls", "Plugins", "Examples"):
        unfold(page, title)
    for name in ("Animals", "Group of cards 1", "Example 1"):
        button(page, f"Details of {name}").click()
    check()
    button(page, "+ Add yaku").click()
    check()
    button(page, "Close").click()
    for tab in ("As text", "Rule sheet") if size == PHONE else ():
        page.get_by_role("radio", name=tab).click()
        check()
    page.get_by_role("link", name="House rules").click()
    page.get_by_role("link", name="standard", exact=True).wait_for()
    check()
