"""Piles typed as the readers of each language type them."""

from collections import Counter

import pytest

import koikoi
from koikoi.rules.card_names import FLOWER_NAMES, TAG_NAMES, card_name, exact_name
from koikoi.rules.cards import FLOWER_MASKS, TAG_MASKS, cards_in
from koikoi.rules.rows import title_of
from koikoi.scorebook.calculator.pile_parser import choose_meanings, read_terms
from koikoi.scorebook.calculator.score import calculate
from koikoi.util.messages import render
from support import GAMES, MODS, RULE_SETS, run, standard

LANGUAGES = ("en", "ja", "ko", "zh")


def kinds(typed):
    return Counter(card.kind for card in calculate(standard(), typed).cards)


@pytest.mark.parametrize(
    "typed",
    [
        *(
            "カス10枚",
            "カス　１０枚",
            "カス十枚",
            "カスが10枚",
            "カス6枚、カス4枚",
            "鬼札、ほかにカス9枚",
        ),
        *("피 10장", "피10장", "피 10 장", "피 10개", "피 열 장", "10장의 피", "비쌍피, 피 9장 더"),
        *("10张皮", "１０张皮", "十张皮", "皮10张", "八张皮，两张皮", "柳间雷；另外9张皮"),
    ],
)
def test_ten_chaff_are_counted_in_each_language(typed):
    assert kinds(typed) == {"chaff": 10}


@pytest.mark.parametrize(
    "typed",
    [
        *("カス11枚 タネ5枚", "カス11枚タネ5枚", "カス11枚とタネ5枚", "カス十一枚・タネ五枚"),
        *("피 11장 열끗 5장", "피11장열끗5장", "피 열한 장과 열끗 다섯 장"),
        *("11张皮 5张种", "11张皮5张种", "十一张皮和五张种"),
    ],
)
def test_counts_need_no_comma_between(typed):
    assert kinds(typed) == {"chaff": 11, "animal": 5}


def test_the_cup_before_a_count_of_chaff_is_the_cup():
    assert kinds("국진 피 9장") == {"animal": 1, "chaff": 9}


def test_a_korean_count_belongs_to_the_word_before_it():
    assert kinds("띠 3장 공산") == {"ribbon": 3, "bright": 1, "animal": 1, "chaff": 2}


@pytest.mark.parametrize(
    ("typed", "cards"),
    [
        ("송학 광 공산 광", "crane moon"),
        ("송학 광 똥광 비광 국진", "crane phoenix rain-man sake-cup"),
        ("松に鶴　芒に月、菊に盃", "crane moon sake-cup"),
        ("松に鶴と芒に月、ほととぎす", "crane moon cuckoo"),
        ("坊主 雨", "moon rain-man"),
        ("松上鹤，芒上月、菊上杯", "crane moon sake-cup"),
        ("松上鹤和芒上月", "crane moon"),
    ],
)
def test_cards_are_named_one_after_another(typed, cards):
    assert {card.id for card in calculate(standard(), typed).cards} == set(cards.split())


@pytest.mark.parametrize(
    ("variant", "typed", "yaku"),
    [
        ("standard", "花見酒、赤タン", {"flower-viewing": 5, "poetry-ribbons": 5}),
        ("standard", "雨入り四光", {"rainy-four-brights": 7}),
        ("standard", "이노시카초 달맞이술", {"boar-deer-butterflies": 5, "moon-viewing": 5}),
        ("standard", "月见酒，青短", {"moon-viewing": 5, "blue-ribbons": 5}),
        ("go-stop", "ゴドリ ホンダン", {"five-birds": 5, "poetry-ribbons": 3}),
        ("go-stop", "비 3광", {"wet-three-brights": 2}),
        ("go-stop", "3광 deer", {"three-brights": 3}),
        ("go-stop", "1광 8광 똥광", {"three-brights": 3}),
        ("go-stop", "5광", {"five-brights": 15}),
    ],
)
def test_yaku_go_by_their_names_and_nicknames(variant, typed, yaku):
    assert calculate(koikoi.load_variant(variant), typed).sheet.yaku == yaku


def test_a_name_of_both_a_card_and_a_yaku_is_the_card_among_other_cards():
    go_stop = koikoi.load_variant("go-stop")
    assert calculate(go_stop, "삼광 홍단").sheet.yaku == {"three-brights": 3, "poetry-ribbons": 3}
    assert "three-brights" in calculate(go_stop, "삼광 홍단 국진").sheet.yaku
    assert calculate(go_stop, "삼광 국진").cards == ("curtain", "sake-cup")
    assert calculate(go_stop, "일광 삼광 홍단").sheet.yaku == {"poetry-ribbons": 3}
    assert calculate(go_stop, "삼광", is_hand=True).cards == ("curtain",)
    assert "For the card, type curtain" in run("score", "go-stop", "삼광").stdout
    assert "type three-brights" in run("score", "go-stop", "일광", "삼광").stdout
    assert "Read " not in run("score", "go-stop", "사광").stdout


@pytest.mark.parametrize("name", [*RULE_SETS, *GAMES, *MODS])
def test_every_bundled_yaku_is_typed_as_it_is_printed(name):
    variant = koikoi.load_variant(name)
    for row in variant.yaku.values():
        for lang in LANGUAGES:
            typed = render(title_of(row), lang)
            terms, _ = choose_meanings(variant, typed, read_terms(variant, typed, 0), True)
            assert terms == [row], typed


@pytest.mark.parametrize("lang", LANGUAGES)
def test_every_card_flower_and_kind_is_typed_as_it_is_printed(lang):
    variant = koikoi.load_variant("go-stop")
    for card in variant.deck:
        assert read_terms(variant, render(exact_name(card.id), lang), 0) == [card]
        [term] = read_terms(variant, render(card_name(card.id), lang), 0)
        assert term == card or (term.number == 1 and card in cards_in(term.cards))
    for group, name in (FLOWER_NAMES | TAG_NAMES).items():
        [count] = read_terms(variant, f"{render(name, lang)} x2", 0)
        assert (count.cards, count.number) == ((FLOWER_MASKS | TAG_MASKS)[group], 2)
