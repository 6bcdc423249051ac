"""Everything that changes during a match. The other modules step it."""

from koikoi.kernel import bits, codes
from koikoi.kernel.bits import zeros
from koikoi.kernel.facts import Facts
from koikoi.kernel.tables import Tables


class Holding:
    """One seat's yaku, as last counted."""

    def __init__(self) -> None:
        # Clauses depend only on the cards and the month, so they are tested once for each.
        self.cards = 0
        self.month = codes.NOBODY
        self.gates = zeros(codes.GATE_WORDS)
        # The rows whose clauses hold fill the first `size` slots.
        self.size = 0
        self.rows = zeros(codes.MAX_YAKU)
        self.extras = zeros(codes.MAX_YAKU)
        self.values = zeros(codes.MAX_YAKU)
        self.points = 0
        # What the seat had when it last called koi-koi
        self.mark = 0
        self.marked_rows = zeros(codes.YAKU_WORDS)

    def copy_from(self, other: "Holding") -> None:
        """Become a copy of `other`."""
        self.cards = other.cards
        self.month = other.month
        self.gates[:] = other.gates
        self.size = other.size
        for slot in range(other.size):
            self.rows[slot] = other.rows[slot]
            self.extras[slot] = other.extras[slot]
            self.values[slot] = other.values[slot]
        self.points = other.points
        self.mark = other.mark
        self.marked_rows[:] = other.marked_rows

    def counted(self) -> list[tuple[int, int]]:
        """The row number and value of each yaku that counts."""
        return [
            (self.rows[slot], self.values[slot]) for slot in range(self.size) if self.values[slot]
        ]


class State:
    """A match at one moment. Lists of two have an entry for each seat."""

    def __init__(self, tables: Tables) -> None:
        self.tables = tables
        self.holdings = (Holding(), Holding())
        # Working space
        self.stack = zeros(codes.STACK_SIZE)
        self.dropped_rows = zeros(codes.YAKU_WORDS)
        # Set to a list to be told of each step of a turn
        self.log: list[tuple[int, int, int, int]] | None = None
        # The match
        self.round = self.next_round = 1
        self.month = 0
        self.dealer = self.next_dealer = self.first_dealer = 0
        self.void_deals = 0
        self.void_rule = ""  # the rule to blame if they never end
        self.void_rule_lead = 0
        self.totals = [0, 0]
        self.wins = [0, 0]
        # The cards
        self.stock = zeros(codes.DECK_SIZE)
        self.stock_top = 0
        self.hands = [0, 0]
        self.cards_left = [0, 0]
        self.captured = [0, 0]
        self.field = 0
        self.dealt_hands = [0, 0]
        self.dealt_field = 0
        # The turn
        self.phase = codes.PHASE_DEAL
        self.seat = 0
        self.has_drawn = False
        self.pending = 0  # the played or turned card that waits for a choice of capture
        self.choices = 0  # the cards that may be played, or taken one at a time
        self.wide_choices: tuple[int, ...] | None = None  # captures that a plugin offers
        self.calls = [0, 0]
        self.last_caller = codes.NOBODY
        self.offers = 0  # how often a player could have called koi-koi
        # How the deal ended
        self.ending = codes.END_REDEAL
        self.winner = codes.NOBODY
        self.score = 0
        self.by_yaku = False
        self.doubled = self.capped = False
        self.modified = 0  # a bit for each modifier that changed the latest payout
        self.check = codes.NOBODY  # the deal check that decided, or last matched
        self.payments = [0, 0]

    def copy_from(self, other: "State") -> None:
        """Become a copy of `other`, but for its log."""
        for seat in range(codes.SEATS):
            holding = self.holdings[seat]
            holding.copy_from(other.holdings[seat])
            self.totals[seat] = other.totals[seat]
            self.wins[seat] = other.wins[seat]
            self.hands[seat] = other.hands[seat]
            self.cards_left[seat] = other.cards_left[seat]
            self.captured[seat] = other.captured[seat]
            self.dealt_hands[seat] = other.dealt_hands[seat]
            self.calls[seat] = other.calls[seat]
            self.payments[seat] = other.payments[seat]
        self.round, self.next_round, self.month = other.round, other.next_round, other.month
        self.dealer, self.next_dealer = other.dealer, other.next_dealer
        self.void_deals, self.first_dealer = other.void_deals, other.first_dealer
        self.capped, self.modified = other.capped, other.modified
        self.void_rule, self.void_rule_lead = other.void_rule, other.void_rule_lead
        self.stock[:] = other.stock
        self.stock_top = other.stock_top
        self.field, self.dealt_field = other.field, other.dealt_field
        self.phase, self.seat, self.has_drawn = other.phase, other.seat, other.has_drawn
        self.pending, self.choices = other.pending, other.choices
        self.wide_choices = other.wide_choices
        self.last_caller, self.offers = other.last_caller, other.offers
        self.ending, self.winner, self.score = other.ending, other.winner, other.score
        self.by_yaku, self.doubled, self.check = other.by_yaku, other.doubled, other.check

    def copy(self) -> "State":
        """A state that can be stepped without touching this one."""
        twin = State(self.tables)
        twin.copy_from(self)
        return twin

    def before_call(self, seat: int) -> "State":
        """A copy as things stood when `seat` could have stopped, if it has just called."""
        earlier = self.before_payment()
        earlier.calls[seat] -= 1
        return earlier

    def before_payment(self) -> "State":
        """A copy with the totals that formulas saw, if the deal has ended."""
        earlier = self.copy()
        for seat in range(codes.SEATS):
            earlier.totals[seat] -= earlier.payments[seat]
            earlier.payments[seat] = 0
        return earlier

    def seen_by(self, seat: int) -> "State":
        """A copy with no trace of the stock or of the other seat's hand."""
        seen = self.copy()
        other = 1 - seat
        seen.dealt_hands[other] ^= seen.hands[other]
        seen.hands[other] = 0
        for place in range(codes.DECK_SIZE):
            seen.stock[place] = 0
        if seen.phase == codes.PHASE_PLAY and seen.seat == other:
            seen.choices = 0
        return seen

    def unseen_by(self, seat: int) -> int:
        """The cards that, for all `seat` knows, are in the stock or the other hand."""
        seen = self.hands[seat] | self.field | self.captured[0] | self.captured[1] | self.pending
        return (bits.bit(codes.DECK_SIZE) - 1) ^ seen

    def facts(self, seat: int) -> Facts:
        """The position as it stands for one seat."""
        other = 1 - seat
        facts = Facts.__new__(Facts)
        facts.captured, facts.opponent_captured = self.captured[seat], self.captured[other]
        facts.field, facts.dealt_to_field = self.field, self.dealt_field
        facts.calls, facts.opponent_calls = self.calls[seat], self.calls[other]
        facts.cards_left, facts.opponent_cards_left = self.cards_left[seat], self.cards_left[other]
        facts.total, facts.opponent_total = self.totals[seat], self.totals[other]
        facts.round, facts.is_dealer = self.round, self.dealer == seat
        return facts

    def assume(self, facts: Facts) -> None:
        """Put seat 0 in the position that `facts` describes, to score it."""
        self.captured[0], self.captured[1] = facts.captured, facts.opponent_captured
        self.field, self.dealt_field = facts.field, facts.dealt_to_field
        self.calls[0], self.calls[1] = facts.calls, facts.opponent_calls
        self.cards_left[0], self.cards_left[1] = facts.cards_left, facts.opponent_cards_left
        self.totals[0], self.totals[1] = facts.total, facts.opponent_total
        self.round, self.dealer = facts.round, 0 if facts.is_dealer else 1
        self.month = (self.round - 1) % codes.MONTHS
