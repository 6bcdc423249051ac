"""Turns masks into Card objects. It is compiled, since a Python yaku does so at every turn."""

from collections.abc import Iterator
from typing import Any

from koikoi.kernel import bits, codes

_cards: list[Any] = []
_no_cards: Any = None


def name_bits(cards: tuple[Any, ...], no_cards: "Masked") -> None:
    """Register the Card that each bit stands for, and an empty CardSet to make others from."""
    global _no_cards
    _cards[:], _no_cards = cards, no_cards


def card_set(mask: int) -> Any:
    """The CardSet of a mask."""
    return holding(_no_cards, mask, None)


class HashedById:
    """The base of Card, so that a dict or a set hashes one without a call into Python."""

    __slots__ = ()

    def __hash__(self: Any) -> int:
        return hash(self.id)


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

    __slots__ = ("_mask", "_owner")

    _mask: int
    _owner: Any

    def __iter__(self) -> Iterator[Any]:
        return walk(self._mask)

    def __len__(self) -> int:
        return bits.count(self._mask)

    def by_month(self, at_least: int = 1) -> list[Any]:
        """The cards grouped by month, keeping groups of `at_least` cards. Jokers are left out."""
        groups: list[Any] = []
        if 0 < at_least <= codes.MONTH_SIZE and not bits.months_with(self._mask, at_least):
            return groups
        for month in range(codes.MONTHS):
            cards = self._mask & bits.same_month(bits.bit(month * codes.MONTH_SIZE))
            if cards and bits.count(cards) >= at_least:
                groups.append(holding(self, cards, self._owner))
        return groups


def holding(like: Masked, mask: int, owner: Any) -> Any:
    """A new Masked of the same class as `like`, without the cost of `__init__`."""
    kind = type(like)  # Cython makes the next line a direct call only for a class found this way
    cards = kind.__new__(kind)
    cards._mask, cards._owner = mask, owner
    return cards
