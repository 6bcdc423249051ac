"""The numbers and cards that a plugin keeps in the state of a match.

Cython compiles this with the kernel, since plugins look their counters up by name in every turn.
"""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass
from typing import Literal

from koikoi.kernel import codes
from koikoi.rules.cards import Cards, set_of
from koikoi.rules.row_names import Named, RowNames
from koikoi.util.errors import NotationError
from koikoi.util.messages import msg
from koikoi.util.text import fold, quote


@dataclass(frozen=True)
class Counter:
    """A number for each side, or one for the table, that starts afresh with each deal or match.

    It is public. With `shown` off it is a note of the plugin's own, which no table displays.
    The scorebook takes no value under `least`. With `holds="cards"` it keeps a set of cards, and
    its number is how many.
    """

    id: str
    _: KW_ONLY
    name: str = ""
    holds: Literal["number", "cards"] = "number"
    per: Literal["side", "table"] = "side"
    lasts: Literal["deal", "match"] = "deal"
    start: int = 0
    least: int | None = None
    shown: bool = True
    description: str = ""

    @property
    def title(self) -> str:
        """Its name, or one made from its id."""
        return self.name or self.id.replace("-", " ").capitalize()


class Counters:
    """A variant's counters, and where the kernel keeps each.

    `State.counters` has MAX_SEATS places for each one's number. After those come as many again for
    each that holds cards, with their masks.
    """

    def __init__(self, counters: Iterable[Counter]) -> None:
        self.rows = tuple(counters)
        self._blocks = [*self.rows, *(row for row in self.rows if row.holds == "cards")]
        last_block = {row.id: n for n, row in enumerate(self._blocks)}
        # By row: the block that has its cards, or else its own, and whether the table has just one
        self._last_blocks = tuple([last_block[row.id] for row in self.rows])
        self._are_shared = tuple([row.per == "table" for row in self.rows])
        self._numbers = {fold(row.id): n for n, row in enumerate(self.rows)}
        self._numbers |= {row.id: n for n, row in enumerate(self.rows)}
        self._names = RowNames(Named(row.id, row.name) for row in self.rows)

    def index(self, name: str) -> int:
        """A counter's place in `rows`, by its id or its name. Raises NotationError."""
        number = self._numbers.get(name) if isinstance(name, str) else None
        if number is None and (number := self._numbers.get(fold(str(name)))) is None:
            if found := self._names.find(str(name)):
                return self._numbers[found]
            hint = self._names.hint(str(name))
            raise NotationError(msg("there is no counter {id}. {hint}", id=quote(name), hint=hint))
        return number

    def row(self, name: str) -> Counter:
        """Raises NotationError."""
        return self.rows[self.index(name)]

    def code(self, name: str) -> int:
        """A counter as `formulas.counter_value` takes it."""
        number = self.index(name)
        return ~number if self._are_shared[number] else number

    def place(self, name: str, side: int) -> int:
        """Where a side's value lies in a state's counters."""
        number = self.index(name)
        return number * codes.MAX_SEATS + (0 if self._are_shared[number] else side)

    def holds_cards(self, name: str) -> bool:
        """Raises NotationError."""
        number = self.index(name)
        return self._last_blocks[number] != number

    def cards_place(self, name: str, side: int) -> int:
        """Where the mask of a side's cards lies in a state's counters. Raises NotationError."""
        number = self.index(name)
        block = self._last_blocks[number]
        if block == number:
            written = quote(self.rows[number].id)
            raise NotationError(msg("the counter {id} holds a number, and no cards", id=written))
        return block * codes.MAX_SEATS + (0 if self._are_shared[number] else side)

    def starts(self) -> tuple[int, ...]:
        return tuple(row.start for row in self._blocks for _ in range(codes.MAX_SEATS))

    def lasting_places(self) -> frozenset[int]:
        places = range(len(self._blocks) * codes.MAX_SEATS)
        return frozenset(p for p in places if self._blocks[p // codes.MAX_SEATS].lasts == "match")

    def given(self, by_side: Sequence[Mapping[str, int | Cards]]) -> tuple[int, ...]:
        """A state's counters, from some values for each side. Raises NotationError."""
        values = list(self.starts())
        for side, named in enumerate(by_side):
            for name, value in named.items():
                if not isinstance(value, int) and self.holds_cards(name):
                    values[self.cards_place(name, side)] = mask = set_of(value)._mask
                    value = mask.bit_count()
                if not isinstance(value, int) or abs(value) > codes.MAX_VALUE:
                    raise NotationError(
                        msg(
                            "the counter {id} must be a whole number within ±{limit:,}",
                            id=quote(name),
                            limit=codes.MAX_VALUE,
                        )
                    )
                values[self.place(name, side)] = int(value)
        return tuple(values)
