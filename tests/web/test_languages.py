"""Each reader at the server has their own language."""

import json
from pathlib import Path

import pytest
from playwright.sync_api import expect

from support import browsing
from support.clicking import answer, moment, open_table, sticking_out
from support.page_words import PageWords
from support.pseudo import PSEUDO
from support.serving import FIRST_SEAT_DEALS, Seat, eventually, laid_table, save_of


def in_language(lang):
    return {"Accept-Language": lang}


@pytest.mark.parametrize(
    ("query", "headers", "tag"),
    [
        ("", {}, "en"),
        ("", in_language("fr-FR,ko;q=0.8,en;q=0.5"), "ko"),
        ("", in_language("zh-CN"), "zh-Hans"),
        ("", in_language("ko") | {"Cookie": "koikoi-lang=ja"}, "ja"),
        ("", in_language("ko") | {"Cookie": "koikoi-lang=../ja"}, "ko"),
        ("?lang=ko", {"Cookie": "koikoi-lang=ja"}, "ko"),
    ],
)
def test_a_refusal_is_in_the_readers_language_and_is_not_cached(server, query, headers, tag):
    refused = server.guest.get(f"/{query}", headers=headers | {"Accept": "text/html"})
    assert f'<html lang="{tag}"' in refused.text
    assert ("needs a key" in refused.text) == (tag == "en")
    assert refused.headers["cache-control"] == "no-store"
    assert all(name in refused.text for name in ("English", "日本語", "한국어", "简体中文"))


def test_the_deck_has_each_readers_names_and_months(server):
    def seen(lang, eleventh="willow"):
        # A page's own language counts, though another tab has switched since.
        headers = {"Koikoi-Language": lang, "Cookie": "koikoi-lang=zh"}
        sent = server.guest.get("/cards/deck.json", headers=headers)
        assert sent.headers["cache-control"] == "no-store"
        [card] = [card for card in sent.json()["cards"] if card["id"] == "rain-man"]
        month = sent.json()["months"][eleventh][card["month"] - 1]
        return card["title"], card["flower_name"], card["kind_name"], month["name"], month["number"]

    assert seen("en") == ("Rain man", "willow", "bright", "November", 11)
    assert seen("en", "paulownia") == ("Rain man", "willow", "bright", "December", 12)
    assert seen("ja") == ("柳に小野道風", "柳", "光", "11月", 11)
    assert seen("ko") == ("비광", "비", "광", "12월", 12)


def test_a_game_is_saved_alike_whoever_starts_it_and_is_named_for_each_reader(server):
    asked = {"rules": {"variant": "standard", "mods": ["bombs"]}, "players": None}
    saves = []
    for lang in ("en", "ko"):
        place = server.owner.post("/tables", json=asked, headers=in_language(lang)).json()["go"]
        saves.append(json.loads(save_of(place).read_bytes()))
    assert saves[0]["variant"] == saves[1]["variant"]
    assert saves[0]["players"] == saves[1]["players"]
    for lang, name in (("en", "standard + bombs"), ("ja", "標準 + 爆弾")):
        games = server.owner.get("/games", headers=in_language(lang)).json()["games"]
        assert [game["rules"] for game in games] == [name, name]


def test_a_bad_upload_is_refused_under_its_own_name(server):
    refused = server.owner.post("/games?name=祖母.json", content=b"", headers=in_language("ja"))
    assert refused.json()["refused"].startswith("祖母.json")
    assert "record.json" not in refused.text
    assert "empty" not in refused.text


@pytest.mark.slow
def test_three_readers_at_one_table_each_have_their_own_language(visit, server):
    names = ["Zoë {n}", "おばあちゃん", "<b>민준"]
    rules = {"mods": ["three-players"], "overrides": FIRST_SEAT_DEALS | {"rounds": 1}}
    place = laid_table(["human"] * 3, seed=16, names=names, **rules)
    host = Seat(server, place)
    links = [f"{server.origin}{place}?key={host.invite(seat)}" for seat in (1, 2)]
    pages = english, japanese, korean = (
        open_table(visit, server, place, locale="en-GB"),
        visit(links[0], browsing.PHONE, locale="ja-JP"),
        visit(links[1], browsing.PHONE, locale="ko-KR"),
    )
    for page, tag, dealer in zip(pages, ("en", "ja", "ko"), ("Dealer", "親", "선"), strict=True):
        expect(page.locator("html")).to_have_attribute("lang", tag)
        expect(page.locator('.player[data-seat="0"] .badge')).to_have_text([dealer])
        assert sorted(page.locator(".player .name").all_text_contents()) == sorted(names)
    expect(english.locator("#prompt")).to_contain_text("Your turn.")
    expect(japanese.locator("#prompt")).to_have_text("Zoë {n}を待っています。")
    expect(korean.locator("#prompt")).to_have_text("Zoë {n} 님을 기다리고 있습니다.")

    while any(moment(page, wait=False) != "over" for page in pages):
        for page in pages:
            # The first look may fall between two drawings. A page that asks then stays as it is.
            kind = moment(page, wait=False) and moment(page, wait=False)
            if kind not in (None, "over"):
                assert sticking_out(page) == []
                answer(page, kind)
        english.wait_for_timeout(50)
    save = json.loads(save_of(place).read_bytes())
    first = save["deals"][-1]["moves"][0].removeprefix("play ")
    for page, lang in zip(pages, ("en", "ja", "ko"), strict=True):
        deck = server.guest.get("/cards/deck.json", headers=in_language(lang)).json()["cards"]
        [title] = [card["title"] for card in deck if card["id"] == first]
        expect(page.locator("#log .turn .card-name").first).to_have_text(title)
        expect(page.locator("#panel .tally").last.locator("thead")).to_contain_text("".join(names))
        assert sticking_out(page) == []
    totals = [page.locator("#panel .sum").last.locator("td").all_text_contents() for page in pages]
    assert totals == [[*map(str, save["totals"]), ""]] * 3
    for page in (japanese, korean):
        words = page.locator("#table").text_content().replace(names[0], "").replace(names[2], "")
        assert not [letter for letter in words if letter.isascii() and letter.isalpha()]
    for seat in (1, 2):
        host.send("withdraw", seat=seat)
    expect(japanese.locator("#panel")).to_contain_text("ホストがこの招待を取り消しました。")
    expect(korean.locator("#panel")).to_contain_text("방장이 초대를 취소했습니다.")
    korean.reload()
    expect(korean.get_by_role("heading")).to_have_text("페이지를 표시할 수 없습니다")


@pytest.mark.slow
def test_the_switch_is_remembered_and_loses_nothing(visit, server):
    page = visit(server.address, browsing.PHONE, locale="ja-JP")
    page.get_by_label("プレイヤー1の名前").fill("花子")
    page.get_by_label("プレイヤー2", exact=True).select_option("easy")
    page.get_by_label("言語").select_option(label="한국어")
    expect(page.get_by_label("플레이어 1 이름")).to_have_value("花子")
    expect(page.get_by_label("플레이어 2", exact=True)).to_have_value("easy")
    expect(page.get_by_label("언어")).to_be_focused()

    other = page.context.new_page()
    other.goto(f"{server.origin}/no-such-page")
    expect(other.locator("html")).to_have_attribute("lang", "ko")
    other.get_by_label("언어").select_option(label="简体中文")
    expect(other.get_by_role("main")).to_contain_text("没有这个页面。")
    [cookie] = [one for one in page.context.cookies() if one["name"] == "koikoi-lang"]
    assert cookie["expires"] > 0  # it outlasts the browser

    page.goto(f"{server.origin}{laid_table(overrides=FIRST_SEAT_DEALS)}?lang=ja")
    answer(page, moment(page))
    moment(page)
    hand = "cards => cards.map(card => card.dataset.key)"
    held = page.locator(".held-card").evaluate_all(hand)
    page.get_by_role("button", name="メニュー").tap()
    page.get_by_label("言語").tap()
    page.get_by_label("言語").select_option(label="English")
    expect(page.get_by_role("button", name="Menu")).to_be_visible()
    moment(page)
    assert page.locator(".held-card").evaluate_all(hand) == held


@pytest.mark.slow
@pytest.mark.parametrize(
    ("locale", "variant", "button", "last_two"),
    [
        ("ja-JP", "standard", "遊び方", ["11月 柳", "12月 桐"]),
        ("ja-JP", "matgo", "遊び方", ["11月 桐", "12月 柳"]),
        ("ko-KR", "standard", "도움말", ["11월 오동", "12월 비"]),
    ],
)
def test_the_months_are_in_the_order_of_the_reader_or_the_game(
    visit, server, locale, variant, button, last_two
):
    page = open_table(visit, server, laid_table(variant=variant), locale=locale)
    moment(page)
    page.get_by_role("button", name=button, exact=True).click()
    assert page.locator(".months p").all_text_contents()[-2:] == last_two


@pytest.mark.slow
def test_a_name_is_typed_through_an_input_method_whose_enter_is_its_own(visit, server):
    page = visit(server.address, locale="ja-JP")
    page.evaluate("keys = []; document.addEventListener('keydown', ({key}) => keys.push(key))")
    (name := page.get_by_label("プレイヤー1の名前")).focus()
    ime = page.context.new_cdp_session(page)
    enter = {"type": "rawKeyDown", "key": "Enter", "code": "Enter"}
    for text in ("はな", "はなこ", "花子"):
        end = {"selectionStart": len(text), "selectionEnd": len(text)}
        ime.send("Input.imeSetComposition", {"text": text, **end})
    ime.send("Input.dispatchKeyEvent", enter | {"windowsVirtualKeyCode": 13})
    ime.send("Input.insertText", {"text": "花子"})
    # Safari sends it after the composition has ended.
    ime.send("Input.dispatchKeyEvent", enter | {"windowsVirtualKeyCode": 229})
    expect(name).to_have_value("花子")
    assert page.evaluate("keys") == []
    expect(page.get_by_role("button", name="札を配る")).to_be_enabled()
    name.press("Enter")
    expect(page.locator('.player[data-seat="0"] .name')).to_have_text("花子")


@pytest.mark.slow
def test_unmarked_english_on_a_page_is_caught(browser, server):
    words, page = PageWords(Path.cwd()), browsing.new_page(browser, locale=PSEUDO)
    words.watch(page.context)
    page.goto(server.address)
    page.get_by_label("Name of player 1").fill("Dealer")
    page.evaluate("""() => {
      const deal = document.getElementById("deal");
      deal.after("Deal the cards", " Dealer");
      deal.title = "Shuffle first";
      deal.insertAdjacentHTML("beforebegin", '<p translate="no">Your turn</p>');
      document.title = "Play";
    }""")
    eventually(lambda: page.title() and "Play" in words.unmarked())
    page.context.close()
    assert words.unmarked() == {
        "Deal the cards": ["Deal", "cards", "the"],
        "Shuffle first": ["Shuffle", "first"],
        "Play": ["Play"],
    }
