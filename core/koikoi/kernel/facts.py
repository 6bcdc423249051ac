# cython: auto_pickle=True
"""The plain numbers of a match, which copy as a whole. `State` adds what is not a number.

An array "by side" has an entry for each side, and one "by seat" an entry for each seat. A side
has the number of its lowest seat.
"""

from typing import Any

from koikoi.kernel import bits, codes
from koikoi.kernel.bits import zeros


class Facts:
    """What a rule may read. All of it is public."""

    def __init__(self) -> None:
        # Whose turn it is, or whose position this is
        self.seat = self.side = 0
        self.round = 1
        self.month = 0  # from 0
        self.dealer = 0
        self.field = 0
        self.dealt_field = 0  # as play began
        self.reading = 0  # the bit through which the either-or card is counted
        self.reading_is_final = False  # whether counting must leave that as it is
        self.stock_top = 0
        self.unlisted_stock = 0  # with real cards: how many the stock has, though none is known
        self.turns = 0
        self.held_before = 0  # the mover's pile as this turn began
        self.last_played = self.last_turned = 0  # in this turn, and never a joker
        self.is_yet_to_play = False  # whether the mover still owes this turn a card
        self.turn_start = 0  # where in the log this turn began
        self.payer: int = codes.NOBODY  # while one side's share is priced, the only opponent
        self.stopped = True  # until a round ends in some other way
        # By side
        self.streaks = zeros(codes.MAX_SEATS)  # the rounds won running, before this one
        self.captured = zeros(codes.MAX_SEATS)
        self.calls = zeros(codes.MAX_SEATS)
        self.totals = zeros(codes.MAX_SEATS)
        # By seat
        self.cards_left = zeros(codes.MAX_SEATS)
        self.passes = zeros(codes.MAX_SEATS)


class Snapshot(Facts):
    """The facts for one seat, with what the state remembers for plugins."""

    counters: tuple[int, ...]
    declared: tuple[tuple[int, int, int, int], ...]
    log: tuple[Any, ...]
    results: tuple[Any, ...]
    tracer: Any
    # Set by a rule function: its answer, and whether that rests on more than its own cards
    answer: int
    read_beyond_captured: bool

    def from_seat(self, seat: int, side: int) -> "Snapshot":
        """The same for another seat."""
        twin = Snapshot.__new__(Snapshot)
        bits.copy_as(Facts, twin, self)
        twin.seat, twin.side = seat, side
        twin.counters, twin.log, twin.results = self.counters, self.log, self.results
        twin.declared, twin.tracer = self.declared, self.tracer
        return twin


class Numbers(Facts):
    """The rest, hidden cards included. `State.seen_by` must blank any secret added here."""

    def __init__(self) -> None:
        Facts.__init__(self)
        # The match
        self.next_round = 1
        self.first_dealer = self.next_dealer = 0
        self.void_deals = 0
        self.void_rule_lead = 0
        self.wins = zeros(codes.MAX_SEATS)  # by side
        self.champion: int = codes.NOBODY  # the side that won it
        # These start as the rules have them. A scorebook, whose players change seats, sets its own.
        self.handicap_add = zeros(codes.MAX_SEATS)  # by side
        self.handicap_times = zeros(codes.MAX_SEATS)
        self.forgives = False  # whether `koikoi.kernel.shortfall` is applied
        # The cards
        self.stock = zeros(codes.MAX_CARDS)
        self.laid_field = 0  # before the dealer took any of it
        self.stacked_with = zeros(codes.MAX_JOKERS)  # for a joker in a stack, a card of that
        self.hands = zeros(codes.MAX_SEATS)
        self.dealt_hands = zeros(codes.MAX_SEATS)
        # By seat: the cards seen in a hand, to leave it and to join it, and its untraceable changes
        self.shown = zeros(codes.MAX_SEATS)
        self.played = zeros(codes.MAX_SEATS)
        self.gained = zeros(codes.MAX_SEATS)
        self.secret_draws = zeros(codes.MAX_SEATS)
        # The turn
        self.phase: codes.Phase = codes.PHASE_DEAL
        self.step: codes.TurnStep = codes.STEP_BEGIN
        self.has_captured = self.is_from_hand = self.may_pass = False
        self.picked_up = 0  # the card that joined the hand in this turn
        self.pending = 0  # the played or turned card that waits for a choice of capture
        self.second_card = 0  # of two that lie on the field, the one that is to capture last
        self.choices = 0  # a bit for each card that may be played or taken, or for each reading
        # Where the turn goes on, after questions and after a move that stands for no card
        self.held_seat = 0
        self.held_step: codes.TurnStep = codes.STEP_BEGIN
        self.after_free_move: codes.TurnStep = codes.STEP_BEGIN
        self.waiting = 0  # how many of the agenda's actions are older than the one being run
        self.new_moves = 0  # the plugins' moves, answers and follow-ups in this turn
        self.next_mover: int = codes.NOBODY  # where a plugin has chosen one
        self.paid = zeros(codes.MAX_SEATS)  # by side: what effects have paid in this deal
        # By side, at its latest call: the turn, the seat, its prompting points and its score
        self.called_in = zeros(codes.MAX_SEATS)
        self.callers = zeros(codes.MAX_SEATS)
        self.marks = zeros(codes.MAX_SEATS)
        self.passed_up = zeros(codes.MAX_SEATS)
        self.first_called_in = zeros(codes.MAX_SEATS)  # by side: the turn of its first call
        self.chosen_in = 0  # the turn in which the either-or card was last asked about
        self.offers = 0  # how often a player could have called koi-koi
        # How the deal ended
        self.ending: int = codes.END_REDEAL
        self.cause: int = codes.CAUSE_STOPPED
        self.won_by: int = codes.WON_BY_STOP
        self.check: int = codes.NOBODY  # the deal check that decided, or last matched
        self.winner: int = codes.NOBODY  # a seat
        self.winning_sides = 0  # a bit for each
        self.loser: int = codes.NOBODY  # the seat whose call lost the round
        self.decreed_score = 0  # a fixed win's points, before any modifier
        self.is_decreed_void = False
        # By side: the seat whose yaku were paid, or NOBODY; the score; the change in the total
        self.scorers = zeros(codes.MAX_SEATS)
        self.scores = zeros(codes.MAX_SEATS)
        self.payments = zeros(codes.MAX_SEATS)
        # What happened to the latest payout that was worked out. In the end that is the winner's.
        self.doubled = self.capped = False
        self.cut_off = 0  # what the cap took from it
        self.modified = 0  # a bit for each modifier that changed it
