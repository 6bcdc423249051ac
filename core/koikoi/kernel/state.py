"""Everything that changes during a match. The other modules step it."""

from typing import Any, NamedTuple

from koikoi.kernel import bits, codes
from koikoi.kernel.bits import zeros
from koikoi.kernel.config import Config
from koikoi.kernel.facts import Facts, Numbers, Snapshot
from koikoi.kernel.offers import ExtraPlay, FollowUp, Offer, PendingAction, Question


class Signal(NamedTuple):
    """Cards of a hand that were shown to one seat, when the log had `place` entries."""

    holder: int
    to: int
    cards: int  # none, once that seat cannot be sure that they are still there
    place: int
    event: Any  # None where no log is kept


class Holding:
    """One side's yaku, as last counted. A copy of a state counts them afresh."""

    def __init__(self) -> None:
        # Patterns depend only on the cards and the month, so they are tested once for each.
        self.cards = 0
        self.month: int = codes.NOBODY
        # The rows whose patterns are met fill the first `size` slots.
        self.size = 0
        if bits.ARRAYS_ARE_LISTS:
            self.gates = zeros(codes.GATE_WORDS)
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

    def __init__(self, config: Config) -> None:
        Numbers.__init__(self)
        self._equip(config)
        self.forgives = config.forgives
        for side in range(codes.MAX_SEATS):
            self.handicap_add[side] = config.handicap_add[side]
            self.handicap_times[side] = config.handicap_times[side]

    def _equip(self, config: Config) -> None:
        self.config = config
        self.wide_choices: tuple[int, ...] | None = None  # captures that a plugin offers
        # By side, where `after_call` needs it: each yaku's value at the latest call, by row
        self.called_on: dict[int, dict[int, int]] = {}
        self.void_rule = ""  # the rule to blame if void deals never end
        self.log: tuple[tuple[int, int, int, Any], ...] = ()  # this deal's steps, all public
        self.ledger: tuple[Any, ...] = ()  # this deal's payments. See `koikoi.kernel.ledger`.
        # The seat, row, points and shown cards of each deal check that pays at the round's end
        self.declared: tuple[tuple[int, int, int, int], ...] = ()
        # For plugins
        self.signals: tuple[Signal, ...] = ()  # this deal's, which only their two seats know of
        self.decree = ("", "")  # the plugin that has ended this deal, and its reason
        self.cancelled_by = ""  # the plugin that has struck payments out of this deal's settlement
        self.counters = config.counter_starts
        self.results: tuple[Any, ...] = ()  # of earlier deals, if any plugin reads history
        self.offered: tuple[Offer, ...] = ()  # beside the cards, or as answers to a question
        self.agenda: tuple[PendingAction, ...] = ()  # a question being asked stays at its head
        self.prolonged_by: Any = None  # the Site to blame if the deal never ends
        # Outside a match, it is told of each fact that a rule reads. See `koikoi.rules.tracing`.
        self.tracer: Any = None
        # None of the rest is copied. A refereed state keeps a log, and asks plugins twice.
        self.is_refereed = False
        self.plugin_work = 0  # the calls of hooks on this state, and what they returned
        self.hook_card = 0  # while a hook's `when` is tested, the card that the hook is given
        self.scored: Snapshot | None = None  # as the round was priced; not kept in playouts
        # By side: what a stored file says that this deal paid, where that is to stand, and what
        # the rules gave instead, if they gave something else
        self.saved_points: tuple[int, ...] | None = None
        self.points_due: tuple[int, ...] | None = None
        self.is_logging = config.keeps_history
        self.keeps_ledger = config.shows_results or config.keeps_history
        self.is_forecast = False  # see `forecast_copy`
        self.holdings = tuple([Holding() for _ in range(config.sides)])
        if bits.ARRAYS_ARE_LISTS:
            self.stack = zeros(codes.STACK_SIZE)
            self.dropped_rows = zeros(codes.YAKU_WORDS)

    def copy_from(self, other: "State") -> None:
        """Become a copy of `other`. What is shared is replaced, and never changed."""
        bits.copy_as(Numbers, self, other)
        self.wide_choices, self.called_on = other.wide_choices, other.called_on
        self.void_rule, self.log, self.ledger = other.void_rule, other.log, other.ledger
        self.cancelled_by, self.declared = other.cancelled_by, other.declared
        if self.config.plugins_act or self.config.keeps_history or other.counters:
            self.counters, self.results = other.counters, other.results
            self.offered, self.agenda, self.signals = other.offered, other.agenda, other.signals
            self.prolonged_by, self.decree = other.prolonged_by, other.decree

    def copy(self) -> "State":
        """A state that can be stepped without touching this one."""
        twin = State.__new__(State)  # its numbers are about to be copied
        twin._equip(self.config)
        twin.copy_from(self)
        twin.tracer = self.tracer
        return twin

    def refereed_copy(self) -> "State":
        """A copy for a real match to step."""
        twin = self.copy()
        twin.is_refereed = twin.is_logging = twin.keeps_ledger = True
        twin.saved_points = self.saved_points
        return twin

    def forecast_copy(self) -> "State":
        """A copy on which to try a move out for all to see. Plugins cannot read its hands."""
        twin = self.copy()
        twin.keeps_ledger = twin.is_forecast = True
        return twin

    def note(self, code: int, card: int, cards: int) -> None:
        """Log a step of the seat to move. The busiest callers test `is_logging` first."""
        if self.is_logging:
            self.log = (*self.log, (code, self.seat, card, cards))

    def note_detail(self, code: int, seat: int, detail: object) -> None:
        """Log something that cards alone cannot tell."""
        if self.is_logging:
            self.log = (*self.log, (code, seat, 0, detail))

    def packed(self) -> tuple[Any, ...]:
        """What a view's bots need of a state, in a form that pickles."""
        numbers = Numbers()
        bits.copy_as(Numbers, numbers, self)
        memory = (self.log, self.ledger, self.counters, self.results, self.offered, self.agenda)
        shown = (self.declared, self.signals)
        return numbers, self.wide_choices, self.called_on, shown, self.prolonged_by, memory

    def unpack(self, packed: tuple[Any, ...]) -> None:
        """Become the state that gave `packed`."""
        numbers, self.wide_choices, self.called_on, shown, self.prolonged_by, memory = packed
        self.declared, self.signals = shown
        self.log, self.ledger, self.counters, self.results, self.offered, self.agenda = memory
        bits.copy_as(Numbers, self, numbers)

    def seen_by(self, seat: int) -> "State":
        """A copy with no trace of the stock or of what is secret in the other hands.

        NOBODY sees what a spectator does.
        """
        seen = self.copy()
        for other in range(self.config.seats):
            if other != seat:
                seen.hands[other] &= seen.shown[other]
                seen.dealt_hands[other] = 0
        if seen.signals:
            seen.signals = tuple([one for one in seen.signals if seat in (one.holder, one.to)])
            for signal in seen.signals:
                other = signal.holder
                seen.hands[other] |= self.hands[other] & signal.cards
        for place in range(codes.MAX_CARDS):
            seen.stock[place] = 0
        # What a plugin offers or asks may tell of a hand, so only the seat being asked sees it.
        if seen.agenda:
            seen.agenda = seen.agenda_seen_by(seat)
        mover = seen.held_seat if seen.phase == codes.PHASE_ASK else seen.seat
        if mover != seat:
            seen.picked_up &= seen.shown[mover]
        if seen.seat != seat:
            seen.offered, seen.may_pass = (), False
            if seen.phase in (codes.PHASE_PLAY, codes.PHASE_OFFER):
                seen.phase, seen.choices = codes.PHASE_PLAY, 0
        if seen.phase < codes.PHASE_DEAL:
            seen.check = codes.NOBODY  # lucky hands that play on are not shown
        return seen

    def agenda_seen_by(self, seat: int) -> tuple[PendingAction, ...]:
        """The question that a seat is being asked, and the actions that name no hidden card."""
        hidden = self.unseen_by(seat)
        for other in range(self.config.seats):
            hidden &= ~self.shown[other]
        known = list(self.agenda[:1]) if self.seat == seat else []
        for action in self.agenda[1:]:
            is_secret = isinstance(action, FollowUp) and action.offer.cards & hidden
            is_secret = is_secret or (isinstance(action, ExtraPlay) and action.card & hidden)
            if not (is_secret or isinstance(action, Question)):
                known.append(action)
        return tuple(known)

    def unseen_by(self, seat: int) -> int:
        """The cards that are in the stock or in the other hands."""
        seen = self.field | self.pending | (0 if seat == codes.NOBODY else self.hands[seat])
        for side in range(self.config.sides):
            seen |= self.captured[side]
        return self.config.deck & ~seen

    def facts(self, seat: int) -> Snapshot:
        """The position as it stands for one seat."""
        facts = Snapshot.__new__(Snapshot)
        bits.copy_as(Facts, facts, self)
        facts.seat, facts.side = seat, self.config.side_of[seat]
        facts.counters, facts.log, facts.results = self.counters, self.log, self.results
        facts.declared, facts.tracer = self.declared, self.tracer
        return facts

    def assume(self, facts: Snapshot) -> None:
        """Take on the position that `facts` describes, to score it."""
        bits.copy_as(Facts, self, facts)
        self.counters, self.log, self.results = facts.counters, facts.log, facts.results
        self.declared, self.tracer = facts.declared, facts.tracer
