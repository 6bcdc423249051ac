"""Everything that changes during a match. The other modules step it."""

from typing import Any

from koikoi.kernel import bits, codes
from koikoi.kernel.bits import zeros
from koikoi.kernel.facts import Facts, Numbers
from koikoi.kernel.tables import Tables


class Holding:
    """One side's yaku, as last counted. A copy of a state counts them afresh."""

    def __init__(self) -> None:
        # Patterns depend only on the cards and the month, so they are tested once for each.
        self.cards = 0
        self.month: int = codes.NOBODY
        self.gates = zeros(codes.GATE_WORDS)
        # The rows whose patterns are met fill the first `size` slots.
        self.size = 0
        self.rows = zeros(codes.MAX_YAKU)
        self.times = zeros(codes.MAX_YAKU)
        self.extras = zeros(codes.MAX_YAKU)
        self.values = zeros(codes.MAX_YAKU)
        self.points = 0
        self.prompting_points = 0  # of the yaku that can bring a decision
        self.may_change = False  # whether the values must be worked out again

    def counted(self) -> list[tuple[int, int]]:
        """The row number and value of each yaku that counts."""
        return [
            (self.rows[slot], self.values[slot]) for slot in range(self.size) if self.values[slot]
        ]


class State(Numbers):
    """A match at one moment."""

    def __init__(self, tables: Tables) -> None:
        Numbers.__init__(self)
        self.tables = tables
        self.wide_choices: tuple[int, ...] | None = None  # captures that a plugin offers
        # By side, where `after_call` needs it: each yaku's value at the latest call, by row
        self.called_on: dict[int, dict[int, int]] = {}
        self.void_rule = ""  # the rule to blame if void deals never end
        # None of the rest is copied. Set `log` to a list to be told of each step of a turn.
        self.log: list[tuple[int, int, int, Any]] | None = None
        self.holdings = tuple([Holding() for _ in range(tables.sides)])
        self.stack = zeros(codes.STACK_SIZE)
        self.dropped_rows = zeros(codes.YAKU_WORDS)

    def copy_from(self, other: "State") -> None:
        """Become a copy of `other`. What is shared is replaced, and never changed."""
        bits.copy_as(Numbers, self, other)
        self.wide_choices, self.called_on = other.wide_choices, other.called_on
        self.void_rule = other.void_rule

    def copy(self) -> "State":
        """A state that can be stepped without touching this one."""
        twin = State(self.tables)
        twin.copy_from(self)
        return twin

    def note(self, code: int, card: int, cards: int) -> None:
        """Log a step of the seat to move. Callers test `log` first, to spare the call."""
        if self.log is not None:
            self.log.append((code, self.seat, card, cards))

    def packed(self) -> tuple[Any, ...]:
        """What `copy_from` copies, in a form that pickles."""
        numbers = Numbers()
        bits.copy_as(Numbers, numbers, self)
        return numbers, self.wide_choices, self.called_on, self.void_rule

    def unpack(self, packed: tuple[Any, ...]) -> None:
        """Become the state that gave `packed`."""
        numbers, self.wide_choices, self.called_on, self.void_rule = packed
        bits.copy_as(Numbers, self, numbers)

    def before_payment(self) -> "State":
        """A copy with the totals that formulas saw, if the deal has ended."""
        earlier = self.copy()
        for side in range(self.tables.sides):
            earlier.totals[side] -= earlier.payments[side]
            earlier.payments[side] = 0
        return earlier

    def seen_by(self, seat: int) -> "State":
        """A copy with no trace of the stock or of what is secret in the other hands.

        NOBODY sees what a spectator does.
        """
        seen = self.copy()
        for other in range(self.tables.seats):
            if other != seat:
                seen.hands[other] &= seen.gained[other]
                seen.dealt_hands[other] = 0
        for place in range(codes.DECK_SIZE):
            seen.stock[place] = 0
        if seen.seat != seat:
            seen.picked_up &= seen.gained[seen.seat]
            if seen.phase == codes.PHASE_PLAY:
                seen.choices = 0
        if seen.phase < codes.PHASE_DEAL:
            seen.check = codes.NOBODY  # lucky hands that play on are not shown
        return seen

    def unseen_by(self, seat: int) -> int:
        """The cards that are in the stock or in the other hands."""
        seen = self.field | self.pending | (0 if seat == codes.NOBODY else self.hands[seat])
        for side in range(self.tables.sides):
            seen |= self.captured[side]
        return self.tables.deck & ~seen

    def facts(self, seat: int) -> Facts:
        """The position as it stands for one seat."""
        facts = Facts.__new__(Facts)
        bits.copy_as(Facts, facts, self)
        facts.seat, facts.side = seat, self.tables.side_of[seat]
        return facts

    def assume(self, facts: Facts) -> None:
        """Take on the position that `facts` describes, to score it."""
        bits.copy_as(Facts, self, facts)
