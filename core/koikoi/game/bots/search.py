"""The search bot: it samples the hidden cards, and plays each move out in the kernel."""

import random
from dataclasses import dataclass
from math import ceil, sqrt

from koikoi.game.bots.calibration import calibrate
from koikoi.game.bots.hand_inference import infer_hands
from koikoi.game.bots.playout_budget import PlayoutAllocator
from koikoi.game.view import View, sampler, seen_state
from koikoi.kernel import kernel_mode
from koikoi.kernel.playouts.planning import Planner
from koikoi.kernel.playouts.search import PARTS, Candidate, Search
from koikoi.kernel.playouts.weights import WEIGHTS
from koikoi.rules.moves import Move, legal_moves
from koikoi.rules.variant import rulebook

# The same compiled and interpreted, so that a seed gives one match everywhere
DEFAULT_PLAYOUTS = 12_000
# The interpreted kernel takes seconds for that many, which is too slow for interactive play.
_PLAYOUTS_INTERPRETED = 3000
# Playouts cost far more where they call plugins.
PLAYOUTS_WITH_PLUGINS = 1000
# Busier plugins get fewer still: about this many hook calls and effects for a decision. A count,
# and not a clock, lets a seed give one match everywhere.
_PLUGIN_WORK, _FEWEST_PLAYOUTS = 30_000, 100
MAX_PLAYOUTS = 10_000_000
# With this few rounds to come, only winning the match matters.
LATE_ROUNDS = 2
# A lead of this many standard deviations of the rounds to come counts as safe.
_SAFE_DEVIATIONS = 2.5
# The rounds assumed to remain in a match that has no limit
_ROUNDS_AHEAD = 12


@dataclass(frozen=True)
class Option:
    """A move, its expected gain over an opponent this round, and the match chance after it.

    `own_gain` and `rivals_gain` are the mean changes from now on in its side's total, and in an
    opponent's.
    """

    move: Move
    expected_points: float
    match_chance: float
    own_gain: float = 0
    rivals_gain: float = 0


@dataclass(frozen=True)
class SearchBot:
    """A Monte Carlo bot. `playouts` is the limit for one decision; a clear one takes fewer.

    `is_interactive` means that a person is waiting, so an interpreted kernel plays fewer.
    """

    playouts: int | None = None
    is_interactive: bool = False

    def __call__(self, view: View, rng: random.Random) -> Move:
        moves = view.legal_moves
        return moves[0] if len(moves) == 1 else self.rank(view, rng)[0].move

    def rank(self, view: View, rng: random.Random) -> list[Option]:
        """Every legal move, the best first."""
        book, seen = rulebook(view.variant), seen_state(view)
        usual, planner = calibrate(view.variant), Planner(book.config, WEIGHTS)
        worlds = sampler(view, rng.getrandbits(64))
        infer_hands(worlds, planner, view.seat)
        rounds = view.variant.rounds
        to_come = max(rounds - view.round, 0) if rounds else _ROUNDS_AHEAD
        safe_lead = _SAFE_DEVIATIONS * usual.spread * sqrt(max(to_come, 1))
        search = Search(worlds, planner, ceil(PARTS * safe_lead), round(PARTS * usual.dealers_edge))
        # Early in a match, points matter most, and the chance of winning it accounts for knockouts
        # and targets. Late in a match, points only break ties in that chance.
        chance_weight = usual.spread * (100 if to_come <= LATE_ROUNDS else 4)
        merit_of_a_point = 1 + chance_weight / safe_lead

        def merit(one: Candidate) -> float:
            points = (one.margin + usual.dealers_edge * one.next_deals) / one.rivals
            return (points + chance_weight * one.chance()) / merit_of_a_point

        moves = {code: move for move, code in legal_moves(seen).items()}
        allocator = PlayoutAllocator(search, list(map(Candidate, moves)), merit, usual.spread)
        budget = self.playouts or _affordable(usual.plugin_work, book.calls_python)
        if self.is_interactive and kernel_mode() != "compiled":
            budget = min(budget, _PLAYOUTS_INTERPRETED)
        ranked = allocator.run(budget, favourite=planner.move(seen.copy()))
        if any(move.kind == "stop" for move in moves.values()):
            ranked.sort(key=lambda one: -_decides_match(one) * (moves[one.move].kind == "stop"))
        return [Option(moves[one.move], one.gain(), one.chance(), *one.changes()) for one in ranked]


def _affordable(plugin_work: float, calls_python: bool) -> int:
    if not calls_python:
        return DEFAULT_PLAYOUTS
    playouts = round(_PLUGIN_WORK / max(plugin_work, 1))
    return min(max(playouts, _FEWEST_PLAYOUTS), PLAYOUTS_WITH_PLUGINS)


def _decides_match(stop: Candidate) -> int:
    """1 for a stop that wins the match, and -1 for one that loses it. No points outweigh either."""
    return (stop.matches_won == stop.playouts) - (stop.matches_lost == stop.playouts)
