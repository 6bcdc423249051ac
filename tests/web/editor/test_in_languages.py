"""The editor for readers of Japanese, Korean and Chinese, who type through an input method."""

import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

from support.browsing import PHONE
from support.editor_pages import FAMILY, box, button

pytestmark = pytest.mark.slow


class InputMethod:
    """Types in the focused box as an IME does."""

    def __init__(self, page):
        self._send = page.context.new_cdp_session(page).send

    def compose(self, text):
        ends = {"selectionStart": len(text), "selectionEnd": len(text)}
        self._send("Input.imeSetComposition", {"text": text, **ends})

    def press(self, key):
        event = {"key": key, "windowsVirtualKeyCode": 229}
        self._send("Input.dispatchKeyEvent", {"type": "rawKeyDown", **event})

    def commit(self, text):
        self.press("Enter")
        self._send("Input.insertText", {"text": text})


def test_nothing_is_sent_or_redrawn_until_a_composition_ends(editor):
    page = editor(locale="ja-JP")
    ime, text, sent = InputMethod(page), page.locator("#text"), []
    page.on("request", lambda one: one.method == "POST" and sent.append(one.post_data))
    name = box(page, "名前")
    name.focus()
    for part in ("そ", "そぼ"):
        ime.compose(part)
    # An answer from the server arrives in mid-composition.
    page.get_by_role("switch", name="月見で一杯").evaluate("box => box.click()")
    expect(page.locator("#differences li")).to_have_count(2)
    ime.compose("そぼの")
    ime.commit("祖母の")
    expect(text).to_have_value(re.compile("name: 祖母の\n"))
    expect(name).to_have_value("祖母の")

    rounds = page.locator("""[data-slot='["rounds"]'] input""")
    rounds.select_text()
    ime.compose("３")
    ime.press("ArrowDown")
    ime.commit("３")
    rounds.blur()
    expect(text).to_have_value(re.compile("rounds: 3 "))

    text.focus()
    page.keyboard.press("Control+End")
    page.keyboard.type("description: ")
    ime.compose("ㅎ")
    expect(page.locator("#lines div").last).to_have_text("description: ㅎ")
    ime.compose("하")
    ime.commit("한")
    expect(page.locator("#sheet")).to_contain_text("한")
    expect(text).to_have_value(re.compile("description: 한$"))
    assert [body for body in sent if re.search("そ|ㅎ|하", body)] == []


def test_a_yaku_and_its_file_are_named_through_an_input_method(visit, server):
    page = visit(f"{server.origin}/editor/draft?from=standard&key={server.secret}", locale="ja-JP")
    ime = InputMethod(page)
    expect(box(page, "名前")).to_have_value("うちのルール")
    button(page, "+ 役を追加").click()
    page.get_by_role("button", name=re.compile("^松に鶴")).click()
    box(page.locator("dialog"), "名前").focus()
    ime.compose("つる")
    ime.commit("鶴の　恩返し")
    expect(page.locator("dialog")).to_be_visible()
    page.keyboard.press("Enter")
    expect(page.locator("#sheet")).to_contain_text("恩返し")

    button(page, "保存").click()
    expect(box(page, "ファイル名")).to_have_value("うちのルール.yaml")
    box(page, "ファイル名").fill("祖母の　家。ｙａｍｌ")
    button(page, "ファイルを保存").click()
    expect(page.locator("#saved")).to_have_text("保存済み")
    assert "鶴の-恩返し:" in Path("祖母の　家.yaml").read_text("utf-8")
    page.get_by_role("link", name="ローカルルール").click()
    page.get_by_role("link", name="祖母の　家").click()
    expect(page.locator("#file-name")).to_have_text("祖母の　家.yaml")


def test_the_same_presses_write_the_same_file_in_every_language(editor):
    written = set()
    for locale in ("en-GB", "ko-KR"):
        page = editor(locale=locale)
        adding = page.locator("""[data-slot='["yaku"]'] > .adding button""")
        for cards in (["warbler", "cuckoo", "geese"], ["crane", "moon"]):
            adding.click()
            for card in cards:
                page.locator(f".deck button:has([src$='/{card}.svg'])").click()
            page.locator("dialog .primary").click()
        adding.click()
        page.locator(".known button").last.click()
        expect(page.locator("#differences li")).to_have_count(4)
        written.add(page.locator("#text").input_value())
    assert len(written) == 1


def test_a_language_is_added_changed_and_removed_with_the_mouse(editor):
    plain = FAMILY + "name: 祖母の家  # 昭和から\n"
    page = editor(plain, PHONE, locale="ja-JP")
    text = page.locator("#text")
    button(page, "言語を追加").tap()
    page.get_by_label("追加する言語").select_option(label="한국어")
    box(page, "その言語での表記").fill("할머니")
    button(page, "追加").tap()
    expect(box(page, "日本語")).to_have_value("祖母の家")
    korean = box(page, "한국어")
    korean.fill("")
    korean.press_sequentially("외할머니")
    expect(text).to_have_value(re.compile("ja: 祖母の家.*ko: 외할머니", re.DOTALL))
    expect(text).to_have_value(re.compile("# 昭和から"))
    button(page, "削除").last.tap()
    expect(box(page, "名前")).to_have_value("祖母の家")
    expect(text).to_have_value(re.compile("name: 祖母の家"))


def test_a_switch_of_language_keeps_even_the_number_that_was_being_typed(editor):
    page = editor(locale="en-GB")
    held = []
    page.route("**/editor/edit", lambda route: held.append(route))
    box(page, "Cards in each hand").fill("7")
    with page.expect_request("**/editor/edit"):
        page.locator("#language").focus()
    page.locator("#language").select_option("ko")
    held[0].continue_()
    expect(page.locator("html")).to_have_attribute("lang", "ko")
    expect(page.locator("#text")).to_have_value(re.compile("hand_size: 7"))
    expect(page.locator("#differences li")).to_have_count(2)
    page.locator("#language").select_option("zh")
    page.get_by_role("link", name="自定义规则").click()
    expect(page.locator("#drafts")).to_contain_text("手牌")


@pytest.mark.parametrize(
    ("locale", "parent", "eleventh"),
    [("ja-JP", "standard", "柳"), ("ja-JP", "go-stop", "桐"), ("ko-KR", "standard", "오동")],
)
def test_the_deck_is_in_the_order_of_the_months_that_are_shown(editor, locale, parent, eleventh):
    page = editor(f"extends: {parent}\n", locale=locale)
    page.locator("""[data-slot='["yaku"]'] > .adding button""").click()
    expect(page.locator(".deck p").nth(10)).to_have_text(re.compile(f"^11. {eleventh}$"))


def test_every_section_and_dialog_is_in_the_readers_language(editor, page_words):
    page = editor(FAMILY + "mods: [half-year, month-run]\nname: {ja: 家, ko: 집}\nnotes: [あ]\n")
    for section in page.locator(".section > summary").all():
        section.click()
    page.locator("""[data-slot='["plugins","month-run"]'] .more""").click()
    for opener in ("+ Add bonus or multiplier", "+ Add value", "Add a language", "Pick cards"):
        button(page, opener).first.click()
        expect(page.locator("dialog :is(form, .starters)")).to_be_visible()
        button(page, "Close").click()
    assert page_words.unmarked() == {}
