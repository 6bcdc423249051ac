"""What a plugin's rule sees: the same facts as a formula, under the same names.

Cython compiles this with the kernel, since a Python yaku goes through it at every turn.
"""

from __future__ import annotations

from koikoi.cards import CardSet
from koikoi.errors import NotationError
from koikoi.kernel import codes, masks, scoring
from koikoi.kernel.facts import Facts
from koikoi.kernel.state import State
from koikoi.rules.plugin_code import FAILURES, PluginCode, failure
from koikoi.rules.rulebook import Rulebook
from koikoi.rules.sets import ROUND_MONTH, SetNames
from koikoi.text import fold, quote, suggest


class Pile(CardSet):
    """A set of cards that can also be called, as in a formula: `position.captured("chaff")`."""

    __slots__ = ()

    def __call__(self, name: str) -> int:
        """How many of the named set are here, by weight."""
        sets: SetNames = self._owner._rules.sets
        if (set_id := sets.find(name)) is None:
            raise NotationError(f"{quote(name)} is not a card or a set. {sets.hint(name)}")
        month = self._owner.month if set_id == ROUND_MONTH else 1
        return sets.compile_name(set_id).count(self._mask, month - 1)


_EMPTY_PILE = Pile()


class Position:
    """The table as it stands for one player. Read-only, and never changed afterwards."""

    __slots__ = ("_facts", "_inside_yaku", "_rules")

    def __init__(self, rules: Rulebook, facts: Facts) -> None:
        self._rules = rules
        self._facts = facts
        self._inside_yaku = False

    @property
    def captured(self) -> Pile:
        """The player's captured cards."""
        return pile_of(self._facts.captured, self)

    @property
    def opponent_captured(self) -> Pile:
        """The opponent's captured cards."""
        return pile_of(_read(self).opponent_captured, self)

    @property
    def field(self) -> Pile:
        """The cards on the field now."""
        return pile_of(_read(self).field, self)

    @property
    def on_field(self) -> Pile:
        """`field`, under the name that formulas use."""
        return self.field

    @property
    def dealt_to_field(self) -> Pile:
        """The cards that were on the field after the deal."""
        return pile_of(_read(self).dealt_to_field, self)

    @property
    def calls(self) -> int:
        """The player's koi-koi calls in this round."""
        return _read(self).calls

    @property
    def opponent_calls(self) -> int:
        """The opponent's koi-koi calls in this round."""
        return _read(self).opponent_calls

    @property
    def cards_left(self) -> int:
        """How many cards the player has in hand."""
        return _read(self).cards_left

    @property
    def total(self) -> int:
        """The player's match total before this round."""
        return _read(self).total

    @property
    def opponent_total(self) -> int:
        """The opponent's match total before this round."""
        return _read(self).opponent_total

    @property
    def round(self) -> int:
        """The round's number, from 1."""
        return _read(self).round

    @property
    def month(self) -> int:
        """The round's month, from 1 to 12."""
        return (self.round - 1) % codes.MONTHS + 1

    @property
    def is_dealer(self) -> bool:
        """Whether the player dealt."""
        return _read(self).is_dealer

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
        state.assume(_read(self))
        scoring.count_yaku(state, seat)
        return dict(state.holdings[seat].counted())

    def __copy__(self) -> Position:
        return self

    def __deepcopy__(self, memo: object) -> Position:
        return self

    def __repr__(self) -> str:
        return (
            f"<{type(self).__name__} round {self.round}, captured {list(map(str, self.captured))}>"
        )


class RuleFunction:
    """A plugin's function of a Position, as the kernel calls it: with `State.facts`."""

    def __init__(self, code: PluginCode, rules: Rulebook, inside_yaku: bool) -> None:
        self.code = code
        self.function = code.function
        self.rules = rules
        self.inside_yaku = inside_yaku

    def answer(self, facts: Facts) -> None:
        """Write the function's checked answer in `facts`."""
        code = self.code
        position = Position.__new__(Position)
        position._rules, position._facts = self.rules, facts
        position._inside_yaku = self.inside_yaku
        facts.read_beyond_captured = False
        try:
            value = self.function(position)
        except FAILURES as error:
            raise failure(code.plugin, code.file, code.role, error) from error
        facts.answer = 0 if value is False else 1 if value is True else code.whole_number(value)


def _read(position: Position) -> Facts:
    """The facts, for a reader of more than the captured cards."""
    position._facts.read_beyond_captured = True
    return position._facts


def pile_of(mask: int, position: Position) -> Pile:
    """The cards of a mask, counted by the position's rules."""
    pile: Pile = masks.holding(_EMPTY_PILE, mask, position)
    return pile
