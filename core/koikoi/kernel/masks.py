# cython: language_level=3, annotation_typing=False, boundscheck=False, wraparound=False
"""A mask as the cards that it stands for. A Python yaku lists some at nearly every turn."""

from collections.abc import Iterator
from typing import Any

from koikoi.kernel import bits

_cards: list[Any] = []


def name_bits(cards: tuple[Any, ...]) -> None:
    """Say which card each bit stands for."""
    _cards[:] = cards


def listed(mask: int) -> list[Any]:
    """The cards of a mask, in deck order."""
    cards = [None] * bits.count(mask)
    for place in range(len(cards)):
        card = bits.lowest(mask)
        mask ^= card
        cards[place] = _cards[bits.index_of(card)]
    return cards


class Masked:
    """What a CardSet holds. `_owner` is the Position that it is part of, if any."""

    __slots__ = ("_mask", "_owner")

    _mask: int
    _owner: Any

    def __iter__(self) -> Iterator[Any]:
        return iter(listed(self._mask))

    def __len__(self) -> int:
        return bits.count(self._mask)


def holding(kind: type[Masked], mask: int, owner: Any) -> Any:
    """A new Masked of this `kind`. Skipping `__init__` saves most of the cost."""
    cards = Masked.__new__(kind)
    cards._mask, cards._owner = mask, owner
    return cards
