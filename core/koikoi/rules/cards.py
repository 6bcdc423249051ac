"""The 48 cards and the jokers, their names in four languages, and `CardSet`."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Set
from dataclasses import dataclass
from functools import cache
from typing import TYPE_CHECKING, Any, Literal

from koikoi.kernel import masks
from koikoi.rules.card_names import FLOWER_NAMES, JOKER, RIBBON_MONTHS, TAG_NAMES, exact_name
from koikoi.util.errors import NotationError
from koikoi.util.languages import languages
from koikoi.util.messages import any_of, msg, paragraph, render
from koikoi.util.text import STRAY, fold, nearest, quote

Kind = Literal["bright", "animal", "ribbon", "chaff"]
KINDS: tuple[Kind, ...] = ("bright", "animal", "ribbon", "chaff")

# One line for each month: the flower's id, then its aliases. A hiragana alias also matches
# katakana. In Korea the paulownia is the eleventh month, and the willow the twelfth.
_FLOWER_NAMES = (
    "pine january jan matsu 松 まつ 1月 一月 송학 솔 소나무 1월",
    "plum february feb ume plum-blossom 梅 うめ 2月 二月 매조 매화 2월 梅鸟",
    "cherry march mar sakura cherry-blossom 桜 櫻 さくら 3月 三月 벚꽃 사쿠라 3월 樱 樱花",
    "wisteria april apr fuji 藤 ふじ 4月 四月 흑싸리 등나무 등꽃 4월 黒豆 紫藤 黑胡",
    "iris may ayame shobu shoubu shōbu kakitsubata 菖蒲 杜若 あやめ しょうぶ かきつばた 5月 五月"
    " 난초 초 창포 붓꽃 5월 兰草",
    "peony june jun botan 牡丹 ぼたん 6月 六月 모란 목단 6월",
    "clover july jul hagi bush-clover lespedeza 萩 はぎ 7月 七月 홍싸리 싸리 7월 赤豆 红胡",
    "pampas august aug susuki pampas-grass susuki-grass silver-grass 芒 薄 すすき 8月 八月"
    " 坊主 ぼうず bozu bouzu 공산 팔공산 억새 8월 芒草 空山",
    "chrysanthemum september sep sept kiku mum 菊 きく 9月 九月 국진 국준 국화 9월 菊俊",
    "maple october oct momiji 紅葉 楓 もみじ 10月 十月 단풍 풍 10월 枫 红叶 丹枫",
    "willow november nov yanagi 柳 やなぎ 11月 十一月 雨 あめ 비 버들 버드나무 12월",
    "paulownia december dec kiri 桐 きり 12月 十二月 오동 똥 11월 泡桐 梧桐",
)
FLOWERS = tuple(names.split()[0] for names in _FLOWER_NAMES)
MONTH_NAMES = tuple(names.split()[1].title() for names in _FLOWER_NAMES)

# The cards with a picture of their own, in deck order: month, kind, then id and other names
_PICTURES: tuple[tuple[int, Kind, str], ...] = (
    (1, "bright", "crane tsuru 鶴 つる crane-and-sun 학 일광 1광 鹤"),
    (2, "animal", "warbler uguisu 鶯 鴬 うぐいす bush-warbler nightingale 휘파람새 꾀꼬리 莺"),
    (3, "bright", "curtain maku 幕 幔幕 まく camp-curtain 만막 삼광 3광 幕帘"),
    (4, "animal", "cuckoo hototogisu 不如帰 時鳥 杜鵑 郭公 ほととぎす 두견새 杜鹃"),
    (
        5,
        "animal",
        "bridge yatsuhashi 八橋 八ツ橋 八つ橋 八ッ橋 やつはし eight-plank-bridge 다리"
        " 八桥 蒲间八桥 溪间八桥",
    ),
    (6, "animal", "butterflies cho chou chō 蝶 蝶々 ちょう butterfly 나비"),
    (7, "animal", "boar inoshishi 猪 いのしし wild-boar 멧돼지 野猪"),
    (8, "bright", "moon tsuki 月 満月 つき full-moon 달 팔광 8광 명월"),
    (8, "animal", "geese kari 雁 かり がん goose wild-geese 기러기"),
    (9, "animal", "sake-cup sakazuki 盃 杯 さかずき さかづき cup sake 술잔"),
    (10, "animal", "deer shika 鹿 しか stag 사슴"),
    (
        11,
        "bright",
        "rain-man ono-no-michikaze 小野道風 小野道风 道風 おののみちかぜ rainman poet 蛙 かえる",
    ),
    (11, "animal", "swallow tsubame 燕 つばめ 제비 비도리"),
    (
        11,
        "chaff",
        "lightning kaminari onifuda 雷 鬼札 かみなり おにふだ storm gaji がじ 雷雨鼓 鬼牌",
    ),
    (12, "bright", "phoenix hoo houou hōō ho-o hou-ou 鳳凰 ほうおう 봉황 凤凰"),
    (12, "chaff", "yellow-paulownia kigiri 黄桐 きぎり"),
)
# These aliases of flowers also name one card, and mean that card where a single card is expected.
_CARD_OF_FLOWER = {"坊主": "moon", "雨": "rain-man", "국진": "sake-cup", "국준": "sake-cup"}
# Go-Stop's double chaff. With a flower before it, each of these words names one card.
_DOUBLE_NAMES = ("쌍피", "ssangpi", "双皮", "双ぴ", "さんぴー")
_DOUBLES = ("lightning", "yellow-paulownia")
# Other programs number these cards among their month's chaff, so those names are accepted too.
_CHAFF_NUMBERS = {"lightning": "1", "yellow-paulownia": "3"}
_LONGEST_NAME = 6  # in words, as in `yanagi ni ono no michikaze`
_MONTHS_WITHOUT_RIBBON = (8, 12)

_TAG_NAMES = (
    "bright brights light lights hikari 光 光札 ひかり 광 gwang 光牌",
    "animal animals tane seeds 種 種札 たね 열끗 열 끗 멍텅구리 yeolkkeut 种 种牌",
    "ribbon ribbons tan tanzaku scrolls scroll 短冊 短冊札 短 たん たんざく 띠 단 tti 短册",
    "chaff chaffs kasu plain plains junk かす かす札 滓 素札 피 껍데기 pi 皮 粕 渣",
    "poetry poetry-ribbons poetry-ribbon akatan 赤短 赤短冊 赤たん あかたん 홍단 hongdan",
    "blue blue-ribbons blue-ribbon aotan 青短 青短冊 青たん あおたん 청단 cheongdan",
    "grass grass-ribbons grass-ribbon kusa kusatan 草短 草 くさ 초단 chodan",
)
_TO_HIRAGANA = {code + ord("ァ") - ord("ぁ"): code for code in range(ord("ぁ"), ord("ゖ") + 1)}
# The connectors allowed between a flower and the rest of a card's name, as in `matsu-ni-tsuru`
_LINKS = ("", "-", "-ni-", "-no-", "-with-", "に", "の", "-に-", "-の-", "上", "间", "間")


@dataclass(frozen=True, slots=True, repr=False, eq=False)
class Card(masks.EqualToId):
    """One card, which is equal to its id. `month` runs from 1 to 12, and `kind` is as printed.

    A joker has the month 0.
    """

    id: str
    month: int
    kind: Kind

    def __post_init__(self) -> None:
        object.__setattr__(self, "_id", self.id)
        object.__setattr__(self, "_hash", hash(self.id))

    def __reduce__(self) -> tuple[type["Card"], tuple[str, int, Kind]]:
        return Card, (self.id, self.month, self.kind)  # another process has other hashes

    @property
    def flower(self) -> str:
        """The flower of the card's month, such as `pine`, or else `joker`."""
        return FLOWERS[self.month - 1] if self.month else "joker"

    @property
    def flower_name(self) -> str:
        """`flower` for people: as an argument of `msg`, it is in the reader's language."""
        return FLOWER_NAMES.get(self.flower, JOKER)

    def __str__(self) -> str:
        return self.id

    def _as_text(self) -> str:
        return exact_name(self.id)

    def __repr__(self) -> str:
        return f"<Card {self.id}>"


# Cards or their names. One string may hold several ids, with spaces or commas between.
Cards = Iterable[Card | str]


def _month_cards(month: int, flower: str) -> list[Card]:
    cards = [Card(names.split()[0], month, kind) for own, kind, names in _PICTURES if own == month]
    if month not in _MONTHS_WITHOUT_RIBBON:
        cards.append(Card(f"{flower}-ribbon", month, "ribbon"))
    cards += [Card(f"{flower}-chaff-{n + 1}", month, "chaff") for n in range(4 - len(cards))]
    return sorted(cards, key=lambda card: KINDS.index(card.kind))


DECK = tuple(card for n, flower in enumerate(FLOWERS, 1) for card in _month_cards(n, flower))
# How many chaff each joker counts as. A variant's deck has them only if it asks.
JOKER_WEIGHTS = {"double-joker-1": 2, "double-joker-2": 2, "triple-joker": 3}
_JOKER_NAMES = {"투피": "double-joker-1"} | dict.fromkeys(
    ("쓰리피", "すりーぴ", "三皮"), "triple-joker"
)
JOKERS = tuple(Card(name, 0, "chaff") for name in JOKER_WEIGHTS)
EVERY_CARD = DECK + JOKERS
BIT_OF = {card.id: 1 << index for index, card in enumerate(EVERY_CARD)}
MONTH_CARDS = (1 << len(DECK)) - 1


def card_at(bit: int) -> Card:
    """The card that a one-bit mask stands for."""
    return EVERY_CARD[bit.bit_length() - 1]


def mask_of(cards: Iterable[Card]) -> int:
    """The kernel's mask for some cards, with one bit for each."""
    return sum({BIT_OF[card.id] for card in cards})


def cards_in(mask: int) -> tuple[Card, ...]:
    """The cards of a mask, in deck order."""
    return tuple(masks.walk(mask))


FLOWER_MASKS = {flower: 15 << 4 * n for n, flower in enumerate(FLOWERS)}
TAG_MASKS: dict[str, int] = {
    **{kind: mask_of(card for card in EVERY_CARD if card.kind == kind) for kind in KINDS},
    **{
        tag: mask_of(card for card in DECK if card.kind == "ribbon" and card.month in months)
        for tag, months in RIBBON_MONTHS.items()
    },
}


class _Names(Mapping[str, str]):
    """Maps aliases to ids.

    Compounds of a flower and a motif are too many to list, so they are parsed on lookup and left
    out of iteration. So are the catalogues' names, which are read only when the rest have failed.
    """

    def __init__(self) -> None:
        self._simple = {"all": "any"} | {card.id: card.id for card in EVERY_CARD} | _JOKER_NAMES
        lists = [*_FLOWER_NAMES, *_TAG_NAMES, *(names for _, _, names in _PICTURES)]
        for names in map(_split, lists):
            self._simple.update(dict.fromkeys(names, names[0]))
        self._flowers = {name: own for name, own in self._simple.items() if own in FLOWER_MASKS}
        self._longest_flower = max(map(len, self._flowers))
        self._motifs = {(c.flower, motif): c.id for c in DECK for motif in _motif_names(c)}

    def __getitem__(self, name: str) -> str:
        name = name.translate(_TO_HIRAGANA)
        if name in self._simple:
            return self._simple[name]
        for end in range(1, min(len(name), self._longest_flower + 1)):
            if flower := self._flowers.get(name[:end]):
                for link in _LINKS:
                    if card_id := self._motifs.get((flower, name[end:].removeprefix(link))):
                        return card_id
        return _printed_names()[name]

    def __iter__(self) -> Iterator[str]:
        return iter(self._simple)

    def __len__(self) -> int:
        return len(self._simple)


@cache
def other_names() -> Mapping[str, str]:
    """Maps every folded name or alias of a card, flower or built-in tag to its id."""
    return _Names()


@cache
def _printed_names() -> dict[str, str]:
    """What koikoi prints in each language, so that a translator's new name can be typed at once."""
    names = {card.id: exact_name(card.id) for card in EVERY_CARD} | FLOWER_NAMES | TAG_NAMES
    return {
        spelling: own
        for own, name in names.items()
        for lang in languages()
        for folded in [fold(render(name, lang)).translate(_TO_HIRAGANA)]
        for spelling in (folded, folded.replace("-", ""))
        if not STRAY.search(spelling)  # a stray invisible character is always reported
    }


def _split(names: str) -> list[str]:
    return names.translate(_TO_HIRAGANA).split()


def _motif_names(card: Card) -> list[str]:
    """What may follow a flower's name to single out a card, as in `matsu-ni-tsuru`."""
    kind_names = _split(_TAG_NAMES[KINDS.index(card.kind)])
    motifs = [
        name for _, _, names in _PICTURES if names.split()[0] == card.id for name in _split(names)
    ]
    if number := card.id[-1] if card.id[-1].isdigit() else _CHAFF_NUMBERS.get(card.id):
        motifs += [f"{name}{link}{number}" for name in kind_names for link in ("-", "")]
    if sum((other.month, other.kind) == (card.month, card.kind) for other in DECK) == 1:
        motifs += kind_names
    if card.id in (*_DOUBLES, "sake-cup"):
        motifs += _DOUBLE_NAMES
    if card.id == "rain-man":
        motifs.append("雨")
    if card.kind == "ribbon":
        for names in map(_split, _TAG_NAMES[len(KINDS) :]):
            if card.month in RIBBON_MONTHS[names[0]]:
                motifs += names
        motifs.append("purple-ribbon" if card.month in RIBBON_MONTHS["blue"] else "red-ribbon")
    return motifs


def is_card_name(name: str) -> bool:
    """Whether this is the id or an alias of a single card."""
    return other_names().get(fold(name)) in BIT_OF


def single_card(name: str) -> Card | None:
    """The card that a name means where a single card is expected, or None."""
    card_id = name if name in BIT_OF else _CARD_OF_FLOWER.get(fold(name))
    card_id = card_id or other_names().get(fold(name))
    return card_at(BIT_OF[card_id]) if card_id in BIT_OF else None


def double_chaff(name: str) -> int:
    """The mask of the double chaff if the name is a word for them, such as `ssangpi`, or else 0."""
    is_double = fold(name).translate(_TO_HIRAGANA) in _DOUBLE_NAMES
    jokers = [joker for joker, weight in JOKER_WEIGHTS.items() if weight == 2]
    return sum(BIT_OF[card] for card in (*_DOUBLES, *jokers)) if is_double else 0


def find_card(name: Card | str) -> Card:
    """The card with this id or alias. Raises NotationError if there is none."""
    if isinstance(name, Card):
        return name
    if not isinstance(name, str):
        raise NotationError(msg("{name} is not a card or a card's name", name=quote(repr(name))))
    if card := single_card(name):
        return card
    raise _not_a_card(name)


def _not_a_card(name: str) -> NotationError:
    return NotationError(paragraph(msg("{name} is not a card.", name=quote(name)), card_hint(name)))


def cards_named(text: str) -> tuple[Card, ...]:
    """The cards in a text such as `crane, sake cup moon`. The longest name that fits is taken."""
    cards = []
    for words in map(str.split, re.split("[,、，]", text)):
        while words:
            names = [" ".join(words[:size]) for size in range(_LONGEST_NAME, 0, -1)]
            if (name := next(filter(single_card, names), None)) is None:
                # Report two words as the misspelt name, unless the second is a card by itself.
                is_one_word = len(words) > 1 and single_card(words[1])
                raise _not_a_card(words[0] if is_one_word else names[-2])
            cards.append(find_card(name))
            del words[: len(name.split())]
    return tuple(cards)


def _read_pile(pile: Cards) -> tuple[Card, ...]:
    return cards_named(pile) if isinstance(pile, str) else tuple(map(find_card, pile))


def distinct_cards(*piles: Cards) -> list[tuple[Card, ...]]:
    """Read several piles of cards. Raises NotationError if any card appears twice."""
    found = list(map(_read_pile, piles))
    for card, times in Counter(card for pile in found for card in pile).items():
        if times > 1:
            raise NotationError(msg("{card} is given twice, and the deck has only one", card=card))
    return found


def card_hint(name: str) -> str:
    """A hint for the user who gave a name that is not a card's."""
    meant = other_names().get(fold(name), fold(name))
    group = (FLOWER_MASKS | TAG_MASKS).get(meant) or mask_of(
        card for card in EVERY_CARD if card.id.startswith(f"{meant}-") or card.flower == meant
    )
    group = group or double_chaff(name)
    if not group and (first := other_names().get(f"{meant}-1")) in BIT_OF:  # such as 松のカス
        group = FLOWER_MASKS[find_card(first).flower] & TAG_MASKS["chaff"]
    if group.bit_count() > 1:
        examples = any_of(cards_in(group)[:5])
        return msg("It stands for several: name each one, such as {cards}.", cards=examples)
    every_name = [*other_names().items(), *_printed_names().items()]
    simple_names = [other for other, own in every_name if own in BIT_OF]
    if close := nearest(name, BIT_OF) or nearest(name, (n for n in simple_names if "-" not in n)):
        meant_card = msg("'{text}'", context="quotation", text=find_card(close))
        return msg("Did you mean {name}?", name=meant_card)
    return msg("Cards have names like {cards}.", cards=DECK[:3])


class CardSet(masks.Masked, Set[Card]):
    """A read-only set of cards, in deck order. `in` and the operators take cards or names."""

    __slots__ = ()

    def __init__(self, cards: Cards = ()) -> None:
        self._mask, self._owner, self._is_traced = masks.mask_of(cards), None, False

    if TYPE_CHECKING:

        def __and__(self, other: Iterable[Any]) -> "CardSet": ...

        def __or__(self, other: Iterable[Any]) -> "CardSet": ...

        def __xor__(self, other: Iterable[Any]) -> "CardSet": ...

        def __sub__(self, other: Iterable[Any]) -> "CardSet": ...

        def __iter__(self) -> Iterator[Card]: ...

        def by_month(self, at_least: int = 1) -> list["CardSet"]: ...

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Set) and frozenset(self) == frozenset(other)

    def __hash__(self) -> int:
        return hash(frozenset(self))

    def __repr__(self) -> str:
        return f"CardSet({[card.id for card in self]})"

    def __reduce__(self) -> tuple[type["CardSet"], tuple[list[str]]]:
        return CardSet, ([card.id for card in self],)

    def __le__(self, other: Iterable[Any]) -> bool:
        return not self - other

    def __ge__(self, other: Set[Any]) -> bool:
        # Python calls this for `cards <= pile`. A traced pile must see which cards are looked for.
        if isinstance(other, CardSet) and not self._is_traced:
            return not other - self
        return Set.__ge__(self, other)

    @classmethod
    def _from_iterable(cls, cards: Cards) -> "CardSet":  # type: ignore[override]
        return CardSet(cards)


masks.name_bits(EVERY_CARD, CardSet(), find_card, cards_named)
card_set: Callable[[int], CardSet] = masks.card_set


def set_of(cards: Card | Cards) -> CardSet:
    """One card or several, as a CardSet."""
    return card_set(masks.bit_of(cards) if isinstance(cards, Card) else masks.mask_of(cards))
