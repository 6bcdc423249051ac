"""Plays whole matches and counts what happens in them."""

from koikoi.kernel import bits, codes, dealing, policies, rounds
from koikoi.kernel.bits import zeros
from koikoi.kernel.rng import Rng
from koikoi.kernel.state import State
from koikoi.kernel.tables import Tables


class Tally:
    """Whole-number counts, so that tallies add up the same in any order.

    `first` is the seat of the first player, who need not sit in seat 0.
    """

    def __init__(self, tables: Tables) -> None:
        self.matches = self.match_wins = self.match_ties = 0
        self.deals = self.played_deals = self.turns = 0
        self.rounds = self.won_rounds = self.yaku_rounds = self.doubled = 0
        self.margin = self.score = self.dealer_wins = self.dealer_margin = 0
        self.offers = self.calls = self.paid_calls = 0
        self.first_dealer_wins = self.knockouts = self.targets_reached = self.capped = 0
        self.modifier_wins = [0] * len(tables.modifiers)
        self.endings = zeros(codes.ENDINGS)
        self.yaku_wins = zeros(codes.MAX_YAKU)
        self.yaku_points = zeros(codes.MAX_YAKU)
        self.check_matches = [0] * len(tables.checks)
        self.small_scores = zeros(codes.SMALL_SCORES)
        self.large_scores: dict[int, int] = {}  # rare, so they may allocate

    def add_deal(self, state: State, first: int) -> None:
        """Count a deal that has just ended."""
        self.deals += 1
        self.endings[state.ending] += 1
        turns = 2 * state.tables.hand_size - state.cards_left[0] - state.cards_left[1]
        if turns:
            self.played_deals += 1
            self.turns += turns
        self.offers += state.offers
        self.calls += state.calls[0] + state.calls[1]
        if state.check != codes.NOBODY:
            self._add_checks(state)
        if not rounds.is_void(state):
            self.rounds += 1
        if state.winner != codes.NOBODY:
            self._add_win(state, first)
        if state.phase == codes.PHASE_OVER:
            self._add_match(state, first)

    def _add_match(self, state: State, first: int) -> None:
        leader = rounds.leader(state)
        self.matches += 1
        self.match_wins += leader == first
        self.match_ties += leader == codes.NOBODY
        self.first_dealer_wins += leader == state.first_dealer
        self.knockouts += rounds.is_knockout(state)
        self.targets_reached += rounds.reaches_target(state)

    def _add_checks(self, state: State) -> None:
        for number in range(len(state.tables.checks)):
            for seat in range(codes.SEATS):
                if dealing.check_points(state, state.tables.checks[number], seat) >= 0:
                    self.check_matches[number] += 1

    def _add_win(self, state: State, first: int) -> None:
        score = state.score
        self.won_rounds += 1
        self.score += score
        self.margin += score if state.winner == first else -score
        self.dealer_wins += state.winner == state.dealer
        self.dealer_margin += score if state.winner == state.dealer else -score
        if score < codes.SMALL_SCORES:
            self.small_scores[score] += 1
        else:
            self.large_scores[score] = self.large_scores.get(score, 0) + 1
        if not state.by_yaku:
            return
        self.yaku_rounds += 1
        self.doubled += state.doubled
        self.capped += state.capped
        modified = state.modified
        while modified:
            self.modifier_wins[bits.index_of(bits.lowest(modified))] += 1
            modified &= modified - 1
        self.paid_calls += state.calls[state.winner]
        holding = state.holdings[state.winner]
        for slot in range(holding.size):
            if holding.values[slot]:
                self.yaku_wins[holding.rows[slot]] += 1
                self.yaku_points[holding.rows[slot]] += holding.values[slot]


def match_seed(rng: Rng, seed: int, number: int) -> int:
    """The seed of one match of a study."""
    rng.restart(seed, number)
    return rng.next_word()


def play_matches(
    tally: Tally, state: State, seed: int, numbers: range, first: int, seated: tuple[int, int]
) -> None:
    """Play the numbered matches of a study, with the `seated` policies in seats 0 and 1."""
    rng = Rng(0)
    left, right = seated
    for number in numbers:
        own_seed = match_seed(rng, seed, number)
        rounds.start_match(state, dealing.cut_for_dealer(rng, own_seed, None))
        while state.phase != codes.PHASE_OVER:
            dealing.deal_shuffled(state, rng, own_seed)
            policies.play_out(state, left, right, rng)
            tally.add_deal(state, first)


def play_deals(tally: Tally, state: State, policy: int, deals: int) -> list[int]:
    """Play some deals, through as many matches as it takes. Return each change in the lead."""
    rng = Rng(0)
    swings = []
    seed = 0
    for number in range(deals):
        if number == 0 or state.phase == codes.PHASE_OVER:
            seed = match_seed(rng, 0, number)
            rounds.start_match(state, dealing.cut_for_dealer(rng, seed, None))
        dealing.deal_shuffled(state, rng, seed)
        policies.play_out(state, policy, policy, rng)
        tally.add_deal(state, 0)
        swings.append(state.payments[0] - state.payments[1])
    return swings
