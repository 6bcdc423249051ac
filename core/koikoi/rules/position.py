"""What a plugin's rule sees: the same facts as a formula, under the same names."""

from __future__ import annotations

from typing import TYPE_CHECKING

from koikoi.cards import CardSet
from koikoi.errors import NotationError
from koikoi.kernel import codes, scoring
from koikoi.kernel.state import State
from koikoi.text import fold, quote, suggest

if TYPE_CHECKING:
    from koikoi.rules.rulebook import Rulebook


class Pile(CardSet):
    """A set of cards that can also be called, as in a formula: `position.captured("chaff")`."""

    __slots__ = ("_position",)

    def __init__(self, mask: int, position: Position) -> None:
        self._mask = mask
        self._position = position

    def __call__(self, name: str) -> int:
        """How many of the named set are here, by weight."""
        sets = self._position._rules.sets
        if (set_id := sets.find(name)) is None:
            raise NotationError(f"{quote(name)} is not a card or a set. {sets.hint(name)}")
        return sets.compile_name(set_id).count(self._mask, self._position.month - 1)


class Position:
    """The table as it stands for one player. Read-only, and never changed afterwards."""

    __slots__ = ("_facts", "_inside_yaku", "_rules")

    def __init__(self, rules: Rulebook, facts: tuple[int, ...], inside_yaku: bool = False) -> None:
        self._rules = rules
        self._facts = facts
        self._inside_yaku = inside_yaku

    @property
    def captured(self) -> Pile:
        """The player's captured cards."""
        return Pile(self._facts[0], self)

    @property
    def opponent_captured(self) -> Pile:
        """The opponent's captured cards."""
        return Pile(self._facts[1], self)

    @property
    def field(self) -> Pile:
        """The cards on the field now."""
        return Pile(self._facts[2], self)

    @property
    def on_field(self) -> Pile:
        """`field`, under the name that formulas use."""
        return self.field

    @property
    def dealt_to_field(self) -> Pile:
        """The cards that were on the field after the deal."""
        return Pile(self._facts[3], self)

    @property
    def calls(self) -> int:
        """The player's koi-koi calls in this round."""
        return self._facts[4]

    @property
    def opponent_calls(self) -> int:
        """The opponent's koi-koi calls in this round."""
        return self._facts[5]

    @property
    def cards_left(self) -> int:
        """How many cards the player has in hand."""
        return self._facts[6]

    @property
    def total(self) -> int:
        """The player's match total before this round."""
        return self._facts[8]

    @property
    def opponent_total(self) -> int:
        """The opponent's match total before this round."""
        return self._facts[9]

    @property
    def round(self) -> int:
        """The round's number, from 1."""
        return self._facts[10]

    @property
    def month(self) -> int:
        """The round's month, from 1 to 12."""
        return (self.round - 1) % codes.MONTHS + 1

    @property
    def is_dealer(self) -> bool:
        """Whether the player dealt."""
        return bool(self._facts[11])

    @property
    def points(self) -> int:
        """The sum of the player's yaku. Not available inside a yaku."""
        return sum(self._counted(0).values())

    @property
    def opponent_points(self) -> int:
        """The sum of the opponent's yaku. Not available inside a yaku."""
        return sum(self._counted(1).values())

    def yaku(self, id: str) -> int:
        """One yaku's value, or 0 if it does not count. Not available inside a yaku."""
        rows = self._rules.yaku_rows
        if fold(id) not in rows:
            raise NotationError(f"there is no yaku {quote(id)}. {suggest(id, rows)}")
        return self._counted(0).get(rows[fold(id)], 0)

    def _counted(self, seat: int) -> dict[int, int]:
        if self._inside_yaku:
            raise NotationError("points, opponent_points and yaku() are not available in a yaku")
        state = State(self._rules.tables)
        state.assume(self._facts)
        scoring.count_yaku(state, seat)
        return dict(state.holdings[seat].counted())

    def __repr__(self) -> str:
        return (
            f"<{type(self).__name__} round {self.round}, captured {list(map(str, self.captured))}>"
        )
