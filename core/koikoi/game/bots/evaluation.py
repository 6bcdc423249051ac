"""Sets up the playouts for one decision, and says what their results are worth."""

from math import ceil, sqrt

from koikoi.game.bots.calibration import calibrate
from koikoi.game.bots.hand_inference import infer_hands
from koikoi.game.view import View, sampler, seen_state
from koikoi.kernel.playouts.planning import Planner
from koikoi.kernel.playouts.search import PARTS, Candidate, Search
from koikoi.kernel.playouts.weights import WEIGHTS
from koikoi.rules.moves import Move, legal_moves
from koikoi.rules.variant import rulebook

# With this few rounds to come, only winning the match matters.
LATE_ROUNDS = 2
# A lead of this many spreads of the rounds to come counts as safe.
_SAFE_DEVIATIONS = 2.5
# Beyond this many spreads, a round's margin is scaled down.
_LARGE_MARGIN = 2
# The rounds assumed to remain in a match that has no limit
ROUNDS_AHEAD = 12


class Evaluator:
    """Judges the moves of the seat that is to move, from its view alone.

    `search.weigh` plays candidates out, and `merit` says how good each has proved.
    """

    def __init__(self, view: View, seed: int) -> None:
        self.seen = seen_state(view)
        self.usual = calibrate(view.variant)
        self.planner = Planner(rulebook(view.variant).config, WEIGHTS, is_hasty=True)
        # The legal moves, by their codes in the kernel
        self.moves: dict[int, Move] = {code: move for move, code in legal_moves(self.seen).items()}
        self.worlds = sampler(view, seed)
        infer_hands(self.worlds, self.planner.cards, view.seat)
        rounds, spread = view.variant.rounds, self.usual.spread
        to_come = max(rounds - view.round, 0) if rounds else ROUNDS_AHEAD
        safe_lead = _SAFE_DEVIATIONS * spread * sqrt(max(to_come, 1))
        dealers_edge = round(PARTS * self.usual.dealers_edge)
        large = ceil(PARTS * _LARGE_MARGIN * spread)
        self.search = Search(
            self.worlds, self.planner, ceil(PARTS * safe_lead), dealers_edge, large
        )
        # Early in a match, points matter most, and the chance of winning it accounts for knockouts
        # and targets. Late in a match, points only break ties in that chance.
        self.is_late = to_come <= LATE_ROUNDS
        self._chance_weight = spread * (100 if self.is_late else 4)
        self._merit_of_a_point = 1 + self._chance_weight / safe_lead

    def candidates(self) -> list[Candidate]:
        """One for each legal move, with no playouts yet."""
        return list(map(Candidate, self.moves))

    def merit(self, one: Candidate) -> float:
        """The mean worth of a candidate's playouts. A unit is about a point in an even match."""
        worth = self.bounded_points(one) + self._chance_weight * one.chance()
        return worth / self._merit_of_a_point

    def bounded_points(self, one: Candidate) -> float:
        """As `points`, with huge payments scaled down."""
        return (one.bounded_margin / PARTS + self.usual.dealers_edge * one.next_deals) / one.rivals

    def points(self, one: Candidate) -> float:
        """The mean gain over an opponent, with the worth of dealing next, whatever the totals."""
        return (one.margin + self.usual.dealers_edge * one.next_deals) / one.rivals


def decides_match(stop: Candidate) -> int:
    """1 for a stop that wins the match, and -1 for one that loses it. No points outweigh either."""
    return (stop.matches_won == stop.playouts) - (stop.matches_lost == stop.playouts)
