"""Operations on card masks. Compiled code uses the C versions in `bits.pxd` instead."""

from functools import cache

from koikoi.kernel.codes import MASK_BITS

# Compiled classes get zeroed C arrays for free. Interpreted ones must create their lists.
ARRAYS_ARE_LISTS = True

count = int.bit_count
length = int.bit_length

# The mask of the four cards of a card's month. The result is meaningless for a joker.
same_month = {1 << index: 15 << (index & ~3) for index in range(MASK_BITS)}.__getitem__

# Convert a card's bit to its index in the deck, from 0, and back.
index_of = {1 << index: index for index in range(MASK_BITS)}.__getitem__
bit = tuple(1 << index for index in range(MASK_BITS)).__getitem__


def lowest(cards: int) -> int:
    """The first card of a set."""
    return cards & -cards


def nth(cards: int, number: int) -> int:
    """The card at an index of a set, counting from 0 in deck order."""
    while number:
        cards &= cards - 1
        number -= 1
    return cards & -cards


def months_with(cards: int, least: int) -> int:
    """How many months have at least `least` cards in the set."""
    pairs = cards - ((cards >> 1) & 0x555555555555)
    per_month = (pairs & 0x333333333333) + ((pairs >> 2) & 0x333333333333)
    # Adding 8 - least carries into a month's top bit just when it has enough cards.
    return ((per_month + (8 - least) * 0x111111111111) & 0x888888888888).bit_count()


def copy_as(kind: type, target: object, source: object) -> None:
    """Copy the numbers and arrays that the class `kind` declares, as C copies a struct."""
    numbers, arrays = _attributes(kind)
    old, new = source.__dict__, target.__dict__
    for name in numbers:
        new[name] = old[name]
    for name in arrays:
        new[name] = old[name][:]


@cache
def _attributes(kind: type) -> tuple[list[str], list[str]]:
    values = vars(kind())
    arrays = [name for name, value in values.items() if isinstance(value, list)]
    return [name for name in values if name not in arrays], arrays


def zeros(size: int) -> list[int]:
    """A fresh array. Cython cannot fill a C array from `[0] * size` unless size is a literal."""
    return [0] * size
