"""What a plugin that acts is shown: all that a referee sees, but for the order of the stock.

Cython compiles this with the kernel, since a playout makes one for each hook that it calls.
"""

from __future__ import annotations

from koikoi.kernel import formulas, payouts
from koikoi.kernel.facts import Snapshot
from koikoi.kernel.seats import turns_to_come
from koikoi.kernel.state import State
from koikoi.rules.position import Pile, Position, captures_of, pile_of, read, traced
from koikoi.rules.rulebook import Rulebook
from koikoi.util.errors import NotationError
from koikoi.util.messages import code, msg


class Table(Position):
    """The Position of `seat`, with the hands. `of` gives the same table from any other seat."""

    __slots__ = ("_drawn", "_hands", "_hides_hands", "_mover")

    _drawn: int
    _hands: list[int]
    _hides_hands: bool
    _mover: int

    @property
    def seat(self) -> int:
        """Whose moment this is: the seat that moves or answers, the winner, or else the dealer."""
        return self._facts.seat

    @property
    def mover(self) -> int:
        """Whose turn it is. That differs from `seat` while another seat answers a question."""
        return self._mover

    @property
    def dealer(self) -> int:
        """The seat that dealt."""
        return self._facts.dealer

    @property
    def seats(self) -> tuple[int, ...]:
        """Every seat, in the order of play from the dealer."""
        count = self._config.seats
        return tuple([(self._facts.dealer + turn) % count for turn in range(count)])

    @property
    def next_seat(self) -> int:
        """The seat after `seat`, in the order of play."""
        return self._config.next_seat[self.seat]

    @property
    def opponents(self) -> tuple[int, ...]:
        """A seat of each other side, in the order that they move next."""
        config, seat = self._config, self._facts.seat
        return tuple([(seat + turn) % config.seats for turn in range(1, config.sides)])

    @property
    def hand(self) -> Pile:
        """The seat's hand."""
        if self._hides_hands:
            raise LookupError("the hands are hidden while stopping is only being tried out")
        return traced(pile_of(self._hands[self._facts.seat], self), self._facts, "hand")

    @property
    def drawn(self) -> Pile:
        """The card of `hand` that came last from the stock in this turn, if there is one."""
        read(self, "turns")
        return pile_of(self.hand._mask & self._drawn, self)

    @property
    def taken(self) -> Pile:
        """The cards that the seat has captured in this turn, if it is the seat's own."""
        facts = read(self, "turns")
        taken = formulas.taken_in_turn(facts, facts.side) if facts.seat == self._mover else 0
        return captures_of(taken, self)

    @property
    def multiplier(self) -> int:
        """What the modifiers of `everything` multiply the seat's gains by. `Pay` is not changed."""
        state = State(self._config)
        state.assume(self._facts)
        return payouts.common_factor(state, self.seat)

    @property
    def turn(self) -> int:
        """How many turns the seat has begun in this deal: 1 during its first."""
        count, facts = self._config.seats, read(self, "cards_left")
        return (facts.turns - (facts.seat - facts.dealer) % count + count - 1) // count

    @property
    def is_last_turn(self) -> bool:
        """Whether the seat has no turn after the one under way, as the cards now stand."""
        read(self, "cards_left")
        config, facts = self._config, self._seen_from(self._mover)
        if facts.is_yet_to_play:
            facts.stock_top += 1
            if facts.cards_left[self._mover] + facts.passes[self._mover]:
                facts.cards_left[self._mover] -= 1
        turns_away = (self.seat - self._mover - 1) % config.seats + 1
        return turns_to_come(config, facts) < turns_away

    def of(self, seat: int) -> Table:
        """The table from another seat: `table.of(1).hand`, `table.of(1).counter("sweeps")`."""
        if type(seat) is not int or not 0 <= seat < self._config.seats:
            last, given = len(self.seats) - 1, code(repr(seat))
            problem = msg("the seats go from 0 to {last}, not {value}", last=last, value=given)
            raise NotationError(problem)
        table = _new_table(self._rules, self._seen_from(seat), self._mover)
        table._hands, table._hides_hands = self._hands, self._hides_hands
        table._drawn = self._drawn
        return table

    def _seen_from(self, seat: int) -> Snapshot:
        return self._facts.from_seat(seat, self._config.side_of[seat])


def _new_table(book: Rulebook, facts: Snapshot, mover: int) -> Table:
    table = Table.__new__(Table)  # compiled, this costs far less than `__init__`
    table._place(book, facts, False)
    table._mover = mover
    return table


def table_of(book: Rulebook, state: State, seat: int) -> Table:
    """The table as it stands. Stepping the state afterwards does not change it."""
    table = _new_table(book, state.facts(seat), state.seat)
    table._hands = state.hands[:]
    table._hides_hands, table._drawn = state.is_forecast, state.picked_up
    return table
