"""The names that koikoi prints for cards, flowers, kinds and months, and typing them back."""

import pytest

import koikoi
from koikoi.rules.card_names import FLOWER_NAMES, TAG_NAMES, month_name, month_number
from koikoi.rules.cards import EVERY_CARD, card_hint, cards_named, find_card
from koikoi.rules.sets import SetNames
from koikoi.util.messages import as_text, render

LANGUAGES = ("en", "ja", "ko", "zh")
# Other names in use among players and guides
NICKNAMES = {
    "crane": "松に鶴, 鶴, 송학 광, 1광, 일광, 학, 松上鹤",
    "curtain": "桜に幕, 幕, 벚꽃 광, 3광, 삼광, 만막, 樱上幕, 樱上幕帘",
    "moon": "芒に月, 月, 坊主, 공산 광, 8광, 팔광, 공산명월, 芒上月",
    "rain-man": "柳に小野道風, 雨, 柳に雨, 柳に蛙, 비광, 柳间小野道风, 小野道风",
    "phoenix": "桐に鳳凰, 鳳凰, 오동 광, 똥광, 봉황, 桐上凤凰",
    "warbler": "梅に鶯, 梅に鴬, 梅にウグイス, 매조 열끗, 휘파람새, 꾀꼬리, 梅上莺",
    "cuckoo": "藤に不如帰, 藤に時鳥, 藤にホトトギス, 흑싸리 열끗, 두견새, 藤上杜鹃",
    "bridge": "菖蒲に八橋, 菖蒲に八つ橋, 난초 열끗, 난초열, 다리, 菖蒲八桥, 蒲间八桥, 溪间八桥",
    "butterflies": "牡丹に蝶, 모란 열끗, 나비, 牡丹蝶, 牡丹上蝶",
    "boar": "萩に猪, 홍싸리 열끗, 멧돼지, 萩间野猪",
    "geese": "芒に雁, 공산 열끗, 기러기, 芒上雁",
    "sake-cup": "菊に盃, 菊に杯, 국진, 국준, 국화열, 술잔, 菊上杯",
    "deer": "紅葉に鹿, 단풍 열끗, 사슴, 枫间鹿",
    "swallow": "柳に燕, 비 열끗, 제비, 비도리, 柳间燕, 柳上燕",
    "lightning": "鬼札, 柳に雷, 柳のカス, ガジ, 비쌍피, 비 쌍피, 柳间雷, 柳雷雨鼓, 鬼牌",
    "yellow-paulownia": "黄桐, 오동 쌍피, 똥쌍피",
    "pine-ribbon": "松に赤短, 송학 홍단, 松上赤短",
    "wisteria-ribbon": "藤に短冊, 藤上短册",
    "willow-ribbon": "비띠",
}


@pytest.mark.parametrize("lang", LANGUAGES)
def test_every_card_can_be_typed_as_it_is_printed(lang):
    names = [render(as_text(card), lang) for card in EVERY_CARD]
    assert tuple(map(find_card, names)) == EVERY_CARD
    assert cards_named(" ".join(names)) == cards_named("、".join(names)) == EVERY_CARD
    assert list(map(SetNames({}).find, names)) == [card.id for card in EVERY_CARD]


@pytest.mark.parametrize("lang", LANGUAGES)
def test_every_flower_and_kind_can_be_typed_as_it_is_printed(lang):
    for own, name in (FLOWER_NAMES | TAG_NAMES).items():
        assert SetNames({}).find(render(name, lang)) == own


@pytest.mark.parametrize("card", NICKNAMES)
def test_a_card_can_be_typed_by_its_nicknames(card):
    for name in NICKNAMES[card].split(", "):
        assert find_card(name) == card, name
        assert cards_named(name) == (card,), name


def test_printed_names_work_in_a_variant_and_in_a_score():
    yaku = {"needs": ["공산 광", "국진 열끗", {"count": 1, "of": "短册"}], "points": 9}
    variant = koikoi.load_variant({"yaku": {"feast": yaku}})
    assert variant.score("芒上月 菊に盃 송학 홍단").yaku == {"feast": 9}


def test_a_misspelt_card_gets_a_hint_in_the_readers_language():
    assert render(card_hint("柳に小野道"), "ja") == "「柳に小野道風」の間違いではありませんか？"


@pytest.mark.parametrize(
    ("eleventh", "lang", "willow", "paulownia"),
    [
        ("willow", "en", (11, "November"), (12, "December")),
        ("willow", "ja", (11, "11月"), (12, "12月")),
        ("willow", "ko", (12, "12월"), (11, "11월")),
        ("paulownia", "en", (12, "December"), (11, "November")),
        ("paulownia", "zh", (12, "12月"), (11, "11月")),
        ("paulownia", "ko", (12, "12월"), (11, "11월")),
    ],
)
def test_koreans_and_their_games_count_the_paulownia_first(eleventh, lang, willow, paulownia):
    def shown(card):
        month = find_card(card).month
        return month_number(month, eleventh, lang), render(month_name(month, eleventh), lang)

    assert (shown("swallow"), shown("phoenix")) == (willow, paulownia)
    assert shown("deer")[0] == 10


def test_only_the_korean_games_show_the_paulownia_first():
    korean = {"go-stop", "matgo", "min-hwatu"}
    for name in (*korean, "standard", "hana-awase", "mushi", "roppyakken", "sakura"):
        assert (koikoi.load_variant(name).eleventh_month == "paulownia") == (name in korean)
