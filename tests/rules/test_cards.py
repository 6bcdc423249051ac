import pytest

import koikoi
from koikoi import DECK, CardSet, NotationError
from koikoi.rules.cards import find_card
from support import naive


def test_the_deck_is_the_traditional_one():
    assert [(card.id, card.month) for card in DECK] == list(naive.MONTH_OF.items())
    assert all(card.id in naive.TAGS[card.kind] for card in DECK)


@pytest.mark.parametrize(
    ("name", "card"),
    [
        ("Sake Cup", "sake-cup"),
        ("RAIN_MAN", "rain-man"),
        ("松に鶴", "crane"),
        ("柳に小野道風", "rain-man"),
        ("matsu ni tsuru", "crane"),
        ("january ribbon", "pine-ribbon"),
        ("牡丹に青短", "peony-ribbon"),
        ("kiri kasu 2", "paulownia-chaff-2"),
        ("ｍｏｏｎ", "moon"),
        ("paulownia-chaff-3", "yellow-paulownia"),
        ("桐のカス３", "yellow-paulownia"),
        ("November plain 1", "lightning"),
        ("willow chaff", "lightning"),
        ("萩にいのしし", "boar"),
        ("ハギにイノシシ", "boar"),
        ("ｲﾉｼｼ", "boar"),
        ("もみじ　鹿", "deer"),
        ("柳にカエル", "rain-man"),
        ("松に赤短冊", "pine-ribbon"),
        ("Pine with Crane", "crane"),
        ("wisteria red ribbon", "wisteria-ribbon"),
        ("maple blue ribbon", "maple-ribbon"),
        *[(name, "moon") for name in ("坊主に月", "坊主", "공산명월", "8광", "芒上月")],
        *[(name, "geese") for name in ("坊主に雁", "芒上雁", "공산 열끗")],
        *[(name, "rain-man") for name in ("雨", "柳に雨", "비광", "柳间小野道风")],
        *[
            (name, "lightning")
            for name in ("gaji", "ガジ", "비쌍피", "비 쌍피", "柳雷雨鼓", "鬼牌")
        ],
        *[(name, "sake-cup") for name in ("국준", "국진", "국화열", "국진 쌍피", "菊上杯")],
        *[(name, "yellow-paulownia") for name in ("똥쌍피", "오동 쌍피", "黄桐")],
        *[(name, "warbler") for name in ("꾀꼬리", "梅上莺")],
        *[(name, "swallow") for name in ("비도리", "柳间燕", "雨に燕")],
        *[(name, "bridge") for name in ("菖蒲八桥", "蒲间八桥", "난초열")],
        *[
            ("松上鹤", "crane"),
            ("樱上幕帘", "curtain"),
            ("桐上凤凰", "phoenix"),
            ("枫间鹿", "deer"),
        ],
        *[("藤上杜鹃", "cuckoo"), ("萩间野猪", "boar"), ("藤上短册", "wisteria-ribbon")],
    ],
)
def test_other_names(name, card):
    assert find_card(name).id == card


@pytest.mark.parametrize(
    ("name", "hint"),
    [
        ("crame", "'crane'"),
        ("pine-chaff", "pine-chaff-1"),
        ("쌍피", "lightning, yellow-paulownia, double-joker-1"),
        ("桐のカス", "yellow-paulownia, paulownia-chaff-1"),
    ],
)
def test_an_unknown_name_gets_a_hint(name, hint):
    with pytest.raises(NotationError, match=hint):
        find_card(name)


@pytest.mark.parametrize("name", ["pine-chaff-3", "willow-chaff-2", "松にいのしし", "梅に青短"])
def test_a_card_that_the_deck_lacks_has_no_name(name):
    with pytest.raises(NotationError):
        find_card(name)


@pytest.mark.parametrize(
    ("name", "meant"),
    [
        *[("坊主", "pampas"), ("雨", "willow"), ("국준", "chrysanthemum"), ("黒豆", "wisteria")],
        *[
            ("赤豆", "clover"),
            ("풍", "maple"),
            ("초", "iris"),
            ("등꽃", "wisteria"),
            ("樱", "cherry"),
        ],
        *[
            ("枫", "maple"),
            ("种", "animal"),
            ("短册", "ribbon"),
            ("皮", "chaff"),
            ("껍데기", "chaff"),
        ],
    ],
)
def test_other_names_of_sets(name, meant):
    variant = koikoi.load_variant(overrides={"yaku.mine": {"needs": [name], "points": 1}})
    assert variant.yaku["mine"].needs == (meant,)


def test_a_card_set_is_a_set_in_deck_order():
    cards = CardSet(["moon", "crane"])
    assert [card.id for card in cards | CardSet(["boar"])] == ["crane", "boar", "moon"]
    assert "Crane" in cards
    assert DECK[1] not in cards
    with pytest.raises(NotationError):
        assert "crame" in cards


def test_cards_and_sets_of_them_take_names():
    cards = koikoi.CardSet("sake cup moon, rain man")
    assert list(cards) == ["moon", "sake-cup", "rain-man"]
    assert cards - {"moon", "cup"} == cards & ["Rain Man", "crane"] == {"rain-man"}
    assert cards ^ {"moon", "crane"} == (cards | {"crane"}) - {"moon"}
    assert cards <= {"moon", "sake-cup", "rain-man", "crane"}
    with pytest.raises(koikoi.NotationError, match="'crane'"):
        cards - {"crain"}
    with pytest.raises(koikoi.NotationError, match="'rain-man'"):
        koikoi.CardSet("crane rain mann")


def test_a_set_is_grouped_by_month():
    cards = koikoi.CardSet(["geese", "crane", "moon", "triple-joker"])
    assert [list(month) for month in cards.by_month()] == [["crane"], ["moon", "geese"]]
    assert [list(month) for month in cards.by_month(2)] == [["moon", "geese"]]
