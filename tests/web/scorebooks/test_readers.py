"""One scorebook, and readers of several languages."""

import csv
import shutil

import pytest

from koikoi.scorebook.book import scorebooks_folder
from support import ROOT
from support.browsing import PHONE
from support.scorebook_pages import BRIGHTS, Book, Person, at, stop

pytestmark = pytest.mark.slow

expect = pytest.importorskip("playwright.sync_api").expect
FAMILY = ("おばあちゃん", "할머니", "Zoë {who}")


def summary(person):
    return person.dialog.locator("footer p")


def test_three_readers_each_enter_and_follow_in_their_own_language(server, visit):
    book = Book(server, mods=["three-players"], players=FAMILY)
    key = book.invite()
    readers = [at(book, visit, key=key, locale=tag) for tag in ("en-GB", "ja-JP", "ko-KR")]
    english, japanese, korean = readers
    for person, lang in zip(readers, ("en", "ja", "ko"), strict=True):
        expect(person.page.locator("html")).to_have_attribute("lang", lang)
        person.tap("할머니")
        person.tap_cards(BRIGHTS[:2])
    expect(summary(english)).to_have_text("할머니 has no yaku to stop with.")
    expect(summary(japanese)).to_have_text("할머니には、あがれる役がありません。")
    expect(summary(korean)).to_have_text("할머니에게는 스톱할 수 있는 족보가 없습니다.")

    japanese.tap_cards(BRIGHTS[2:])
    expect(japanese.dialog.get_by_role("rowheader").first).to_have_text("三光")  # and only once
    japanese.save("この回を保存")
    expect(summary(english)).to_contain_text("Someone else has just entered this round. 할머니")
    expect(summary(korean)).to_contain_text("다른 사람이 방금 이 판을 입력했습니다.")
    expect(summary(korean)).to_contain_text("할머니가")
    english.save("See the scores")
    korean.tap("다음 판으로 입력")
    korean.tap_cards(["phoenix", "moon"])
    korean.save("이 판 저장")
    yaku = ("Four Brights", "Three Brights"), ("四光", "三光"), ("사광", "삼광")
    for person, names in zip(readers, yaku, strict=True):
        expect(person.page.locator(".open-line")).to_contain_text(list(names))
        expect(person.page.locator("#board .name")).to_have_text(list(FAMILY))


def test_the_file_is_the_same_whoever_entered_it(server):
    files = []
    for lang in ("en", "ko"):
        server.owner.headers["accept-language"] = lang
        book = Book(server, "go-stop", players=FAMILY)
        book.add({"ending": "plugin", "winner": 2, "score": 3}).raise_for_status()
        book.add(stop(0, sides=3) | {"counted_as": "chaff"}).raise_for_status()
        files.append(book.path.read_bytes())
    assert files[0] == files[1]


def test_only_the_words_of_a_spreadsheet_follow_the_language(server):
    book = Book(server)
    book.add(stop(0))

    def rows(lang):
        answer = server.owner.get(f"{book.place}/rounds.csv", headers={"accept-language": lang})
        return list(csv.DictReader(answer.content.decode("utf-8-sig").splitlines()))

    english, korean = rows("en"), rows("ko")
    assert (english[0]["yaku"], korean[0]["yaku"]) == ("Three Brights", "삼광")
    assert english[0]["how"] != korean[0]["how"]
    words = {"yaku": "", "how": ""}
    assert [row | words for row in english] == [row | words for row in korean]


def test_a_scorebook_of_release_1_1_is_shown_translated(server, visit):
    scorebooks_folder().mkdir(parents=True, exist_ok=True)
    frozen = ROOT / "tests/compatibility/format-1/scorebooks/related-games.json"
    shutil.copy(frozen, scorebooks_folder())
    address = f"{server.origin}/scorebooks/related-games?key={server.secret}#match-1"
    page = visit(address, locale="ko-KR")
    expect(page.locator("#board")).to_contain_text("고스톱")
    expect(page.locator("#ledger")).to_contain_text("총통")
    expect(page.locator("#ledger")).to_contain_text("삼광")
    assert (scorebooks_folder() / frozen.name).read_bytes() == frozen.read_bytes()


@pytest.mark.parametrize(
    ("variant", "locale", "last"),
    [
        ("standard", "ja-JP", ["rain-man", "phoenix"]),
        ("standard", "ko-KR", ["phoenix", "rain-man"]),
        ("matgo", "en-GB", ["phoenix", "rain-man"]),
    ],
)
def test_a_tray_has_the_months_in_the_readers_order(server, visit, variant, locale, last):
    person = at(Book(server, variant), visit, locale=locale)
    person.tap("Aiko")
    cards = person.dialog.locator("[data-card]")
    for place, card in enumerate([*BRIGHTS, *last]):
        expect(cards.nth(place)).to_have_attribute("data-card", card)


def test_a_switch_of_language_loses_nothing_that_is_half_made(server, visit):
    page = visit(f"{server.origin}/scorebooks?key={server.secret}", PHONE, locale="en-GB")
    page.get_by_label("Its name").fill("설날")
    page.get_by_label("Name of player 1").fill("할머니")
    page.get_by_label("Player 2 deals first").check()
    page.locator("#language").select_option("ko")
    page.get_by_label("참가자 2 이름").fill("민수")
    person = Person(page)
    person.tap("첫 게임 시작")
    expect(page.locator("#title")).to_have_text("설날")
    expect(page.locator("#board li").last).to_contain_text("민수0선")

    person.tap("할머니")
    person.tap_cards(BRIGHTS)
    page.keyboard.press("Escape")
    page.get_by_role("button", name="입력하던 판 이어 쓰기").wait_for()
    page.locator("#language").select_option("ja")
    person.tap("未保存の入力を続ける")
    person.save("この回を保存")
    person.expect_totals(5, 0)


def test_the_enter_that_ends_a_composition_sends_no_form(server, visit):
    person = at(Book(server), visit, locale="ja-JP")
    page = person.page
    keys = page.context.new_cdp_session(page)
    person.tap("プレイヤー名を変更")
    field = page.get_by_label("新しい名前")
    field.focus()
    keys.send("Input.imeSetComposition", {"text": "あいこ", "selectionStart": 3, "selectionEnd": 3})
    # While it composes, an IME gives every key the code 229.
    enter = {"key": "Enter", "code": "Enter", "windowsVirtualKeyCode": 229}
    keys.send("Input.dispatchKeyEvent", {"type": "rawKeyDown", **enter})
    keys.send("Input.insertText", {"text": "愛子"})
    keys.send("Input.dispatchKeyEvent", {"type": "keyUp", **enter})
    expect(field).to_have_value("愛子")
    page.keyboard.insert_text("さん")
    field.press("Enter")
    expect(page.locator("#board .name")).to_have_text(["愛子さん", "Ben"])
