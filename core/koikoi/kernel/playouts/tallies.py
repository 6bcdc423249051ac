"""Plays whole matches and counts what happens in them."""

from typing import Any

from koikoi.kernel import bits, codes, deal_checks, dealing, first_dealer, payouts, rounds, turns
from koikoi.kernel.bits import zeros
from koikoi.kernel.config import Config
from koikoi.kernel.playouts import policies
from koikoi.kernel.playouts.lineup import Lineup
from koikoi.kernel.playouts.move_counts import kept_names
from koikoi.kernel.rng import Rng
from koikoi.kernel.state import State

MOST_NAMES_HELD = 1000


class Tally:
    """Whole-number counts, so that tallies add up the same in any order.

    `first` is the seat of the first player, who need not sit in seat 0. A margin is the change
    in a side's total less the change in another's, added up over all the other sides. `score`
    adds up what the wins paid, and the two `_scores` tables count the wins by that amount.
    """

    def __init__(self, config: Config) -> None:
        self.matches = self.match_wins = self.match_ties = 0
        self.first_dealer_wins = self.knockouts = self.targets_reached = 0
        self.deals = self.played_deals = self.turns = 0
        self.rounds = self.won_rounds = self.yaku_rounds = self.doubled = self.capped = 0
        self.margin = self.score = self.dealer_wins = self.dealer_margin = 0
        self.offers = self.calls = self.winning_calls = self.called_rounds = 0
        self.side_wins = zeros(codes.MAX_SEATS)  # matches
        self.endings = zeros(codes.ENDINGS)
        self.yaku_wins = zeros(codes.MAX_YAKU)
        self.yaku_points = zeros(codes.MAX_YAKU)
        self.unpaid_points = zeros(codes.MAX_YAKU)  # where only the best yaku is paid
        self.modifier_wins = [0] * len(config.modifiers)
        self.check_matches = [0] * len(config.checks)
        self.small_scores = zeros(codes.SMALL_SCORES)
        self.other_scores: dict[int, int] = {}  # large or negative, and too rare to be slow
        self.decisions_with_offers = 0
        # By plugin, kind and name: the decisions that offered such a move, and those that took it
        self.offered: dict[Any, int] = {}
        self.taken: dict[Any, int] = {}

    def add_decision(self, state: State, move: int) -> None:
        """Count the plugins' moves among those of the seat to move, which has chosen `move`."""
        if state.phase in (codes.PHASE_OFFER, codes.PHASE_ASK) and state.offered:
            self._add_offers(state, move)

    def _add_offers(self, state: State, move: int) -> None:
        self.decisions_with_offers += 1
        kind = "answer" if state.phase == codes.PHASE_ASK else "move"
        counted = []
        for offer in state.offered:
            name = offer.site.plugin, kind, offer.name
            if name not in counted:
                counted.append(name)
                self.offered[name] = self.offered.get(name, 0) + 1
        if move & codes.KIND_MASK in (codes.MOVE_OFFER, codes.MOVE_ANSWER):
            offer = state.offered[move >> codes.KIND_BITS]
            name = offer.site.plugin, kind, offer.name
            self.taken[name] = self.taken.get(name, 0) + 1
        if len(self.offered) > MOST_NAMES_HELD:
            kept = kept_names(self.offered)
            self.offered = {name: self.offered[name] for name in kept}
            self.taken = {name: self.taken.get(name, 0) for name in kept}

    def add_deal(self, state: State, first: int) -> None:
        """Count a deal that has just ended."""
        self.deals += 1
        self.endings[state.ending] += 1
        self.played_deals += state.turns > 0
        self.turns += state.turns
        self.offers += state.offers
        self._add_sides(state, first)
        if state.check != codes.NOBODY or state.laid_field != state.dealt_field:
            self._add_checks(state)
        if state.config.checks_pay:
            for declaration in state.declared:
                self.check_matches[declaration[1]] += 1
        if state.winner != codes.NOBODY:
            self._add_win(state)
        if state.phase == codes.PHASE_OVER:
            self._add_match(state, first)

    def _add_sides(self, state: State, first: int) -> None:
        """Count the round, its calls and its margins, in one pass over the sides."""
        sides, calls, gains = state.config.sides, 0, 0
        for side in range(sides):
            calls += state.calls[side]
            self.winning_calls += state.calls[side] * _has_won(state, side)
            gains += _gain(state, side)
        self.calls += calls
        self.margin += sides * _gain(state, state.config.side_of[first]) - gains
        self.dealer_margin += sides * _gain(state, state.config.side_of[state.dealer]) - gains
        if not state.void_deals:
            self.rounds += 1
            self.called_rounds += calls > 0

    def _add_match(self, state: State, first: int) -> None:
        self.matches += 1
        self.match_wins += state.champion == state.config.side_of[first]
        if state.champion == codes.NOBODY:
            self.match_ties += 1
        else:
            self.side_wins[state.champion] += 1
        self.first_dealer_wins += state.champion == state.config.side_of[state.first_dealer]
        self.knockouts += rounds.is_knockout(state)
        self.targets_reached += rounds.reaches_target(state)

    def _add_checks(self, state: State) -> None:
        for number in range(len(state.config.checks)):
            row = state.config.checks[number]
            if row.verdict == codes.DEAL_PLAY:
                points = deal_checks.points_for(state, row, state.laid_field, state.dealer)
                self.check_matches[number] += points >= 0
            elif row.verdict != codes.DEAL_PAY:  # those count only as they are declared
                for seat in range(state.config.seats):
                    self.check_matches[number] += deal_checks.check_points(state, row, seat) >= 0

    def _add_win(self, state: State) -> None:
        side = state.config.side_of[state.winner]
        score = _winnings(state, side)
        self.won_rounds += 1
        self.score += score
        self.dealer_wins += _has_won(state, state.config.side_of[state.dealer])
        if 0 <= score < codes.SMALL_SCORES:
            self.small_scores[score] += 1
        else:
            self.other_scores[score] = self.other_scores.get(score, 0) + 1
        holding = state.holdings[side]
        is_by_cards_alone = state.config.cards_need_exhaustion and not state.config.everyone_scores
        if is_by_cards_alone and payouts.pays_cards(state):
            return
        if state.scorers[side] != codes.NOBODY and holding.points:
            self._add_yaku(state, side)

    def _add_yaku(self, state: State, side: int) -> None:
        self.yaku_rounds += 1
        self.doubled += state.doubled
        self.capped += state.capped
        modified = state.modified
        while modified:
            self.modifier_wins[bits.index_of(bits.lowest(modified))] += 1
            modified &= modified - 1
        holding = state.holdings[side]
        for slot in range(holding.size):
            is_paid = not state.config.pays_best_yaku or slot == payouts.best_slot(state, holding)
            if holding.values[slot]:
                self.yaku_wins[holding.rows[slot]] += 1
                if is_paid:
                    self.yaku_points[holding.rows[slot]] += holding.values[slot]
                else:
                    self.unpaid_points[holding.rows[slot]] += holding.values[slot]


def _gain(state: State, side: int) -> int:
    """How far a side's total moved in this deal: by the settlement, and by payments in play."""
    return state.payments[side] + state.paid[side]


def _has_won(state: State, side: int) -> int:
    return state.winning_sides >> side & 1


def _winnings(state: State, winner: int) -> int:
    """What a win paid: the winner's gain, or under `deduct` the losers' loss if that is more."""
    if state.config.payment != codes.PAY_DEDUCT:
        return _gain(state, winner)
    lost = 0
    for side in range(state.config.sides):
        if not _has_won(state, side):
            lost -= _gain(state, side)
    return max(_gain(state, winner), lost)


def match_seed(rng: Rng, seed: int, number: int) -> int:
    """The seed of one match of a study."""
    rng.restart(seed, number)
    return rng.next_word()


def play_matches(
    tally: Tally, state: State, seed: int, numbers: range, first: int, lineup: Lineup
) -> None:
    """Play the numbered matches of a study."""
    rng = Rng(0)
    for number in numbers:
        own_seed = match_seed(rng, seed, number)
        rounds.start_match(state, first_dealer.first_dealer(state.config, rng, own_seed, None))
        lineup.start_match(own_seed)
        while state.phase != codes.PHASE_OVER:
            dealing.deal_shuffled(state, rng, own_seed)
            if lineup.is_plain:
                policies.play_out(state, lineup.greedy_seats, rng)
            else:
                _play_out(tally, state, lineup, rng)
            tally.add_deal(state, first)


def _play_out(tally: Tally, state: State, lineup: Lineup, rng: Rng) -> None:
    while state.phase < codes.PHASE_DEAL:
        move = lineup.move(state, rng)
        tally.add_decision(state, move)
        turns.apply(state, move)


def play_deals(tally: Tally, state: State, is_greedy: bool, deals: int) -> list[int]:
    """Play deals, match after match. Return what each did to side 0's lead over side 1."""
    rng = Rng(0)
    swings = []
    seed = 0
    for number in range(deals):
        if number == 0 or state.phase == codes.PHASE_OVER:
            seed = match_seed(rng, 0, number)
            rounds.start_match(state, first_dealer.first_dealer(state.config, rng, seed, None))
        dealing.deal_shuffled(state, rng, seed)
        policies.play_out(state, (1 << state.config.seats) - 1 if is_greedy else 0, rng)
        tally.add_deal(state, 0)
        swings.append(_gain(state, 0) - _gain(state, 1))
    return swings
