"""In a browser, no change is lost, moved or ignored."""

import json
import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

import koikoi
from support.browsing import PHONE, double_tap
from support.editor_pages import FAMILY, box, button, unfold
from support.serving import eventually

pytestmark = pytest.mark.slow

NANA = "extends: standard\nrounds: 6  # ours\nyaku:\n  geese: {needs: [geese, moon], points: 4}\n"


def kept_by(server):
    return server.owner.get("/editor/drafts").json()


def test_new_rules_saved_under_their_parents_name_go_into_it(visit, server, write, page_words):
    page_words.excused.add("Geese")  # the sheet makes this title from the id in the file
    write("nana.yaml", NANA)
    page = visit(f"{server.origin}/editor?key={server.secret}", PHONE)
    page.get_by_role("link", name="Start new rules from it").tap()
    button(page, "Rounds in a match: more").tap()
    with page.expect_download() as download:
        page.get_by_role("radio", name="As text").tap()
        button(page, "Download").tap()
    assert download.value.suggested_filename == "our-rules.yaml"
    button(page, "Save").tap()
    box(page, "File name").fill("nana")
    button(page, "Save the file").tap()
    expect(page.locator("dialog")).to_contain_text("built on nana.yaml")
    expect(page.get_by_role("button", name="Replace")).to_have_count(0)
    button(page, "Put my changes into nana.yaml").tap()
    expect(page.locator("#saved")).to_have_text("Saved")
    assert Path("nana.yaml").read_text() == NANA.replace("6", "7")
    eventually(lambda: kept_by(server) == [])


def test_a_save_that_breaks_another_file_names_it_first(editor, write, page_words):
    page_words.excused.add("Geese")  # the sheet makes this title from the id in the file
    write("child.yaml", "extends: family.yaml\nyaku: {geese: {points: 9}}\n")
    page = editor(NANA)
    button(page, "Remove Geese").click()
    button(page, "Save").click()
    expect(page.locator("dialog")).to_contain_text("It would break child.yaml")
    assert Path("family.yaml").read_text() == NANA
    button(page, "Replace it anyway").click()
    expect(page.locator("#saved")).to_have_text("Saved")
    assert "geese" not in Path("family.yaml").read_text()


@pytest.mark.parametrize("comment", ["", "  # Dad insists"])
def test_a_value_stepped_past_the_inherited_one_keeps_its_line(editor, comment):
    text = f"extends: standard\nHand Size: 9{comment}\nrounds: 6\n"
    page = editor(text)
    for size in ("8", "7"):
        button(page, "Cards in each hand: less").click()
        expect(page.locator("#sheet")).to_contain_text(f"{size} cards")
        expect(box(page, "The file")).not_to_have_value(text)
    expect(box(page, "The file")).to_have_value(text.replace("9", "7"))
    double_tap(button(page, "Cards in each hand: more"))
    expect(box(page, "The file")).to_have_value(text)


def test_a_tick_that_ones_own_number_overrides_says_so_and_can_win(editor):
    page = editor("extends: standard\nrounds: 11\n")
    unfold(page, "Ready-made")
    page.get_by_role("checkbox", name=re.compile("^half.year", re.I)).check()
    expect(page.locator(".overrides")).to_contain_text("“Rounds in a match: 11” wins")
    button(page, "Drop mine").click()
    expect(box(page, "Rounds in a match")).to_have_value("6")
    expect(page.locator(".overrides")).to_have_count(0)


@pytest.mark.parametrize("is_copied", [False, True], ids=["opened twice", "tab duplicated"])
def test_saving_in_one_tab_keeps_the_others_draft(editor, server, is_copied):
    first = editor()
    address, mine = first.url, FAMILY + "hand_size: 7\n"
    box(first, "The file").fill(mine)
    eventually(lambda: kept_by(server))
    second = first.context.new_page()
    second.goto(first.url if is_copied else address)
    expect(box(second, "The file")).to_have_value(mine if is_copied else FAMILY)
    box(second, "The file").fill(FAMILY + "hand_size: 9\n")
    button(second, "Save").click()
    expect(second.locator("#saved")).to_have_text("Saved")
    first.reload()
    expect(box(first, "The file")).to_have_value(mine)
    second.goto(address)
    second.get_by_role("link", name="Keep editing").click()
    expect(box(second, "The file")).to_have_value(mine)
    assert koikoi.load_variant("family.yaml").hand_size == 9


def test_a_draft_is_listed_with_its_date_on_another_port_until_it_is_discarded(
    editor, server, serve, visit
):
    page, mine = editor(), FAMILY + "hand_size: 7\n"
    box(page, "The file").fill(mine)
    eventually(lambda: kept_by(server))
    page.close()
    other = serve(limits={"READY_FOR_MOVES": 0, "READY_FOR_BOTS": 0})
    page = visit(f"{other.origin}/editor?key={other.secret}")
    expect(page.locator("#drafts time")).to_contain_text(page.evaluate("`${new Date().getDate()}`"))
    page.get_by_role("link", name="Keep editing").click()
    button(page, "Cards in each hand: less").click()
    expect(box(page, "The file")).to_have_value(mine.replace("7", "6"))
    page.get_by_role("link", name="House rules").click()
    button(page, "Discard").click()
    button(page, "Discard it").click()
    expect(page.locator("#unsaved")).to_be_hidden()
    assert kept_by(server) == []


def test_what_is_typed_while_the_server_is_down_outlasts_the_tab(editor, server):
    page, mine = editor(), FAMILY + "hand_size: 7\n"
    server.kill()
    box(page, "The file").fill(mine)
    later = page.context.new_page()
    page.close()
    server.start()
    later.goto(f"{server.origin}/editor")
    later.get_by_role("link", name="Keep editing").click()
    expect(box(later, "The file")).to_have_value(mine)
    assert len(kept_by(server)) == 1


def test_a_draft_that_the_last_release_left_in_the_browser_opens(editor):
    page = editor()
    folder = json.loads(page.locator("#page-data").text_content())["folder"]
    old = {"file": "family.yaml", "text": NANA, "version": "0" * 64, "saved": FAMILY}
    item = [f"koikoi-draft {folder} file=family.yaml", json.dumps(old)]
    page.evaluate("item => localStorage.setItem(...item)", item)
    page.get_by_role("link", name="House rules").click()
    page.get_by_role("link", name="Keep editing").click()
    expect(box(page, "The file")).to_have_value(NANA)
