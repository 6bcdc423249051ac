"""Turns masks into Card objects and back. It is compiled, since plugins do so at every turn."""

from collections.abc import Callable, Iterator
from typing import Any

from koikoi.kernel import bits, codes

_cards: list[Any] = []
_bit_of: dict[Any, int] = {}
_no_cards: Any = None
_find_card: Any = None
_find_cards: Any = None


def name_bits(
    cards: tuple[Any, ...],
    no_cards: "Masked",
    find_card: Callable[[Any], Any],
    find_cards: Callable[[str], Any],
) -> None:
    """Register each bit's Card, an empty CardSet to make others from, and how names are read."""
    global _no_cards, _find_card, _find_cards
    _cards[:], _no_cards, _find_card, _find_cards = cards, no_cards, find_card, find_cards
    _bit_of.update({card: bits.bit(index) for index, card in enumerate(cards)})


def mask_of(cards: Any) -> int:
    """The mask of a CardSet, of some cards or names, or of a text that names several."""
    mask = 0
    if isinstance(cards, Masked):
        masked = cards
        # Compiled, the typed read goes straight to the field, and a tracer would not see it.
        mask = cards._mask if masked._is_traced else masked._mask
    else:
        for card in _find_cards(cards) if isinstance(cards, str) else cards:
            mask |= bit_of(card)
    return mask


def bit_of(card: Any) -> int:
    """The bit of a card, or of a card's name."""
    bit = _bit_of.get(card) if isinstance(card, (EqualToId, str)) else None
    return _bit_of[_find_card(card)] if bit is None else bit


def card_set(mask: int) -> Any:
    """The CardSet of a mask."""
    return holding(_no_cards, mask, None)


class EqualToId:
    """The base of Card, so that one is compared and hashed without a call into Python."""

    __slots__ = ("_hash", "_id")

    _hash: int
    _id: str

    def __eq__(self, other: object) -> bool:
        # Plugin authors write `card == "moon"`. Returning False would silently disable their rule.
        if isinstance(other, EqualToId):
            card = other
            return self._id == card._id
        return self._id == other

    def __hash__(self) -> int:
        return self._hash


def first_card(mask: int) -> Any:
    """The first card of a mask, or None if it is empty."""
    return _cards[bits.index_of(bits.lowest(mask))] if mask else None


class Walk:
    """The cards of a mask, one at a time, in deck order."""

    rest: int

    def __iter__(self) -> "Walk":
        return self

    def __next__(self) -> Any:
        if not self.rest:
            raise StopIteration
        card = _cards[bits.index_of(bits.lowest(self.rest))]
        self.rest &= self.rest - 1
        return card


def walk(mask: int) -> Iterator[Any]:
    """Iterate over a mask's cards. Compiled, a Walk costs less than a list or a generator."""
    cards = Walk.__new__(Walk)
    cards.rest = mask
    return cards


class Masked:
    """The compiled base of CardSet. `_owner` is the Position that it belongs to, if any."""

    __slots__ = ("_is_traced", "_mask", "_owner")

    _is_traced: bool
    _mask: int
    _owner: Any

    def __iter__(self) -> Iterator[Any]:
        return walk(self._mask)

    def __len__(self) -> int:
        return bits.count(self._mask)

    def __contains__(self, card: object) -> bool:
        # A misspelt name raises an error, because False would silently disable a plugin's rule.
        return isinstance(card, (EqualToId, str)) and self._mask & bit_of(card) != 0

    def __and__(self, other: Any) -> Any:
        return card_set(mask_of(self) & mask_of(other))

    def __or__(self, other: Any) -> Any:
        return card_set(mask_of(self) | mask_of(other))

    def __xor__(self, other: Any) -> Any:
        return card_set(mask_of(self) ^ mask_of(other))

    def __sub__(self, other: Any) -> Any:
        return card_set(mask_of(self) & ~mask_of(other))

    def __rand__(self, other: Any) -> Any:
        return card_set(mask_of(other) & mask_of(self))

    def __ror__(self, other: Any) -> Any:
        return card_set(mask_of(other) | mask_of(self))

    def __rxor__(self, other: Any) -> Any:
        return card_set(mask_of(other) ^ mask_of(self))

    def __rsub__(self, other: Any) -> Any:
        return card_set(mask_of(other) & ~mask_of(self))

    def by_month(self, at_least: int = 1) -> list[Any]:
        """The cards grouped by month, keeping groups of `at_least` cards. Jokers are left out."""
        groups: list[Any] = []
        wanted = (
            0 if at_least > codes.MONTH_SIZE else bits.months_with(self._mask, max(at_least, 1))
        )
        rest = self._mask
        while len(groups) < wanted:
            cards = rest & bits.same_month(bits.lowest(rest))
            rest ^= cards
            if bits.count(cards) >= at_least:
                groups.append(holding(self, cards, self._owner))
        return groups


def holding(like: Masked, mask: int, owner: Any) -> Any:
    """A new Masked of the same class as `like`, without the cost of `__init__`."""
    kind = type(like)  # Cython makes the next line a direct call only for a class found this way
    cards = kind.__new__(kind)
    cards._mask, cards._owner, cards._is_traced = mask, owner, False
    return cards
