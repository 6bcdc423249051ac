"""What a plugin's rule sees: the same facts as a formula, under the same names.

Cython compiles this with the kernel, since a Python yaku goes through it at every turn.
"""

from __future__ import annotations

from koikoi.cards import Card, Cards, CardSet, set_of
from koikoi.errors import KoikoiError, NotationError
from koikoi.kernel import codes, formulas, masks, scoring, seats
from koikoi.kernel.facts import Snapshot
from koikoi.kernel.state import State
from koikoi.rules.history import History
from koikoi.rules.plugin_code import FAILURES, PluginCode, failure, takes_history
from koikoi.rules.result import seats_of
from koikoi.rules.rulebook import Rulebook
from koikoi.rules.sets import KIND_OF_READING, ROUND_MONTH, SetNames
from koikoi.text import fold, quote, suggest


class Pile(CardSet):
    """A set of cards that can also be called, as in a formula: `position.captured("chaff")`."""

    __slots__ = ()

    def __call__(self, name: str) -> int:
        """How many of the named set are here, by weight."""
        position: Position = self._owner
        sets: SetNames = position._rules.sets
        if (set_id := sets.find(name)) is None:
            raise NotationError(f"{quote(name)} is not a card or a set. {sets.hint(name)}")
        month = _read(position).month if set_id == ROUND_MONTH else 0
        cards, tables, facts = self._mask, position._rules.tables, position._facts
        if sets.either_or and cards & seats.all_captured(tables, facts):
            cards = formulas.as_counted(tables, facts, cards)
        return sets.compile_name(set_id).count(cards, month)


_EMPTY_PILE = Pile()


class Position:
    """The table as it stands for one player. Read-only, and never changed afterwards.

    Captures, calls and totals are those of the player's side. The `opponent_` names cover all
    the other sides together, and `others` gives each apart.
    """

    __slots__ = ("_facts", "_inside_yaku", "_rules")

    def __init__(self, rules: Rulebook, facts: Snapshot) -> None:
        self._rules = rules
        self._facts = facts
        self._inside_yaku = False

    @property
    def captured(self) -> Pile:
        """The player's captured cards."""
        return pile_of(self._facts.captured[self._facts.side], self)

    @property
    def opponent_captured(self) -> Pile:
        """All the opponents' captured cards."""
        return pile_of(seats.rival_cards(self._rules.tables, _read(self), self._facts.side), self)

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
        return pile_of(_read(self).dealt_field, self)

    @property
    def stock(self) -> int:
        """How many cards the stock has."""
        return self._rules.tables.deck_size - _read(self).stock_top

    @property
    def played(self) -> Card | None:
        """The card that the mover has played in this turn, if any. It is never a joker."""
        card: Card | None = masks.first_card(_read(self).last_played)
        return card

    @property
    def turned(self) -> Card | None:
        """The card that the mover has turned in this turn, if any. It is never a joker."""
        card: Card | None = masks.first_card(_read(self).last_turned)
        return card

    @property
    def counted_as(self) -> str | None:
        """The kind that the either-or card counts as, whoever has it, once that is settled."""
        return KIND_OF_READING.get(self._facts.reading)

    @property
    def card_points(self) -> int:
        """The values of the player's captured cards, added up."""
        return formulas.card_points(self._rules.tables, self._facts.captured[self._facts.side])

    def value_of(self, cards: Card | Cards) -> int:
        """The value of a card under `card_values`, or of several added up."""
        return formulas.card_points(self._rules.tables, set_of(cards)._mask)

    @property
    def calls(self) -> int:
        """The player's koi-koi calls in this round."""
        return _read(self).calls[self._facts.side]

    @property
    def opponent_calls(self) -> int:
        """The opponents' koi-koi calls in this round, added up."""
        return seats.rival_calls(self._rules.tables, _read(self), self._facts.side)

    @property
    def cards_left(self) -> int:
        """How many cards the player has in hand."""
        return _read(self).cards_left[self._facts.seat]

    @property
    def total(self) -> int:
        """The player's match total, without this round's score."""
        return _read(self).totals[self._facts.side]

    @property
    def opponent_total(self) -> int:
        """The highest of the opponents' match totals, without this round's score."""
        return seats.rival_total(self._rules.tables, _read(self), self._facts.side)

    @property
    def round(self) -> int:
        """The round's number, from 1."""
        return _read(self).round

    @property
    def month(self) -> int:
        """The round's month, from 1 to 12."""
        return _read(self).month + 1

    @property
    def is_dealer(self) -> bool:
        """Whether the player dealt."""
        return _read(self).dealer == self._facts.seat

    @property
    def others(self) -> tuple[Side, ...]:
        """Each of the other sides, in the order that they move next."""
        sides = self._rules.tables.sides
        facts = _read(self)
        later = [(facts.side + turn) % sides for turn in range(1, sides)]
        return tuple([Side(self, one) for one in later if seats.is_rival(facts, facts.side, one)])

    def counter(self, id: str) -> int:
        """A plugin's counter: the side's own, or the table's."""
        return _counter(self, id, self._facts.side, True)

    def opponent_counter(self, id: str) -> int:
        """The opponents' counters, added up."""
        return _counter(self, id, self._facts.side, False)

    @property
    def points(self) -> int:
        """The sum of the player's yaku. Not available inside a yaku."""
        return sum(self._counted(self._facts.seat).values())

    @property
    def opponent_points(self) -> int:
        """The highest of the opponents' sums of yaku. Not available inside a yaku."""
        return max([other.points for other in self.others])

    def yaku(self, id: str) -> int:
        """One yaku's value, or 0 if it does not count. Not available inside a yaku."""
        rows = self._rules.yaku_rows
        if fold(id) not in rows:
            raise NotationError(f"there is no yaku {quote(id)}. {suggest(id, rows)}")
        return self._counted(self._facts.seat).get(rows[fold(id)], 0)

    def _counted(self, seat: int) -> dict[int, int]:
        if self._inside_yaku:
            raise NotationError("points, opponent_points and yaku() are not available in a yaku")
        state = State(self._rules.tables)
        state.assume(_read(self))
        state.payer = codes.NOBODY
        scoring.count_yaku(state, seat)
        return dict(state.holdings[state.tables.side_of[seat]].counted())

    def __copy__(self) -> Position:
        return self

    def __deepcopy__(self, memo: object) -> Position:
        return self

    def __reduce__(self) -> str | tuple[object, ...]:
        raise KoikoiError("a Position cannot be pickled: pass on the values that you need from it")

    def __repr__(self) -> str:
        return (
            f"<{type(self).__name__} round {self.round}, captured {list(map(str, self.captured))}>"
        )


class Side:
    """One of the other sides, as a position shows it: a lone player, or a team."""

    __slots__ = ("_position", "_side")

    def __init__(self, position: Position, side: int) -> None:
        self._position = position
        self._side = side

    @property
    def seats(self) -> tuple[int, ...]:
        """Its seats."""
        return seats_of(self._position._rules.tables, self._side)

    @property
    def captured(self) -> Pile:
        """Its captured cards."""
        return pile_of(self._position._facts.captured[self._side], self._position)

    @property
    def calls(self) -> int:
        """Its koi-koi calls in this round."""
        return self._position._facts.calls[self._side]

    @property
    def cards_left(self) -> int:
        """How many cards its players have in hand."""
        return sum([self._position._facts.cards_left[seat] for seat in self.seats])

    @property
    def total(self) -> int:
        """Its match total, without this round's score."""
        return self._position._facts.totals[self._side]

    @property
    def is_dealer(self) -> bool:
        """Whether one of its players dealt."""
        return self._position._facts.dealer in self.seats

    @property
    def points(self) -> int:
        """The sum of its yaku. Not available inside a yaku."""
        position = self._position
        seat = seats.first_seat(position._rules.tables, position._facts, self._side)
        return sum(position._counted(seat).values())

    def counter(self, id: str) -> int:
        """Its value of a plugin's counter."""
        return _counter(self._position, id, self._side, True)

    def __repr__(self) -> str:
        return f"<Side of seats {self.seats}, captured {list(map(str, self.captured))}>"


class RuleFunction:
    """A plugin's function of a Position, as the kernel calls it: with `State.facts`."""

    def __init__(self, code: PluginCode, rules: Rulebook, inside_yaku: bool) -> None:
        self.code = code
        self.function = code.function
        self.rules = rules
        self.inside_yaku = inside_yaku
        self.wants_history = takes_history(code.function)

    def answer(self, facts: Snapshot) -> None:
        """Write the function's checked answer in `facts`."""
        code = self.code
        position = Position.__new__(Position)
        position._rules, position._facts = self.rules, facts
        position._inside_yaku = self.inside_yaku
        facts.read_beyond_captured = self.wants_history
        try:
            if self.wants_history:
                value = self.function(position, History(self.rules, facts))
            else:
                value = self.function(position)
        except FAILURES as error:
            raise failure(code.plugin, code.file, code.role, error) from error
        facts.answer = 0 if value is False else 1 if value is True else code.whole_number(value)


def _read(position: Position) -> Snapshot:
    """The facts, for a reader of more than the captured cards."""
    position._facts.read_beyond_captured = True
    return position._facts


def _counter(position: Position, name: str, side: int, is_own: bool) -> int:
    rules, facts = position._rules, _read(position)
    number = rules.counters.code(name)
    return formulas.counter_value(rules.tables, facts, facts.counters, number, side, is_own)


def pile_of(mask: int, position: Position) -> Pile:
    """The cards of a mask, counted by the position's rules."""
    pile: Pile = masks.holding(_EMPTY_PILE, mask, position)
    return pile
