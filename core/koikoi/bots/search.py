"""The search bot: it imagines the hidden cards and plays each move out in the kernel."""

import random
from dataclasses import dataclass
from functools import lru_cache, partial
from math import ceil, log2, sqrt

from koikoi.errors import RuleError
from koikoi.game.view import View, sampler, seen_state
from koikoi.kernel.state import State
from koikoi.kernel.tables import Tables
from koikoi.playouts import policies, search, tallies
from koikoi.playouts.search import Candidate
from koikoi.rules.moves import Move, legal_moves
from koikoi.rules.variant import rulebook

# The same compiled and interpreted, so that a seed gives one match everywhere
DEFAULT_PLAYOUTS = 4000
# Playouts cost far more where they call plugins.
PLAYOUTS_WITH_PLUGINS = 1000
# Busier plugins get fewer still: about this many hook calls and effects for a decision. A count,
# and not a clock, lets a seed give one match everywhere.
_PLUGIN_WORK, _FEWEST_PLAYOUTS = 30_000, 100
# So few playouts are noisy. Greedy's move starts ahead, by this many deviations of a round in all.
_HEAD_START = 7
MAX_PLAYOUTS = 10_000_000
# With this few rounds to come, only winning the match matters.
LATE_ROUNDS = 2
# A lead of this many standard deviations of the rounds to come counts as safe.
_SAFE_DEVIATIONS = 2.5
_DEALS_TO_GAUGE = 100
# What to expect of a match with no limit of rounds
_ROUNDS_AHEAD = 12
# Compiled code does not see Ctrl-C, so it comes back after this many.
_WORLDS_AT_A_TIME = 1000


@dataclass(frozen=True)
class Option:
    """A move, its expected gain over an opponent this round, and the match chance after it."""

    move: Move
    expected_points: float
    match_chance: float


@dataclass(frozen=True)
class SearchBot:
    """`playouts` is the number of imagined games for each decision."""

    playouts: int | None = None

    def __call__(self, view: View, rng: random.Random) -> Move:
        moves = view.legal_moves
        return moves[0] if len(moves) == 1 else self.rank(view, rng)[0].move

    def rank(self, view: View, rng: random.Random) -> list[Option]:
        """Every legal move, the best first."""
        book = rulebook(view.variant)
        swing, affordable = _gauge(book.tables)
        budget = self.playouts or (affordable if book.calls_python else DEFAULT_PLAYOUTS)
        worlds = sampler(view, rng.getrandbits(64))
        moves = {code: move for move, code in legal_moves(seen_state(view)).items()}
        rounds = view.variant.rounds
        to_come = max(rounds - view.round, 0) if rounds else _ROUNDS_AHEAD
        safe_lead = ceil(_SAFE_DEVIATIONS * swing * sqrt(max(to_come, 1)))
        # Early on, points lead, and the match chance speaks up for knockouts and targets.
        # Late, points only settle moves that give the same chance.
        chance_weight = swing * (100 if to_come <= LATE_ROUNDS else 4)
        head_starts = {}
        if book.calls_python:
            merit_of_a_point = 1 + chance_weight / safe_lead
            greedy = policies.greedy_move(seen_state(view).copy())
            head_starts[greedy] = _HEAD_START * swing * merit_of_a_point

        def merit(played: int, candidate: Candidate) -> float:
            head_start = head_starts.get(candidate.move, 0) / played
            return candidate.gain() + chance_weight * candidate.chance() + head_start

        # Successive halving: each stage drops the worse half, and the rest get their playouts.
        ranked = [Candidate(code) for code in moves]
        stages = max(ceil(log2(len(ranked))), 1)
        left, played = len(ranked), 0
        for _ in range(stages):
            each = max(budget // (stages * left), 1)
            for rest in range(each, 0, -_WORLDS_AT_A_TIME):
                search.weigh(worlds, ranked[:left], min(rest, _WORLDS_AT_A_TIME), safe_lead)
            played += each
            ranked[:left] = sorted(ranked[:left], key=partial(merit, played), reverse=True)
            left = ceil(left / 2)
        return [Option(moves[c.move], c.gain(), c.chance()) for c in ranked]


@lru_cache(maxsize=16)
def _gauge(tables: Tables) -> tuple[float, int]:
    """The standard deviation of one round's change in the lead, and the playouts to use if they
    call plugins. Both come from greedy self-play.
    """
    state = State(tables)
    try:
        swings = tallies.play_deals(tallies.Tally(tables), state, True, _DEALS_TO_GAUGE)
    except RuleError:
        return 1.0, PLAYOUTS_WITH_PLUGINS  # the real match will report the fault, if it meets it
    affordable = _PLUGIN_WORK * _DEALS_TO_GAUGE // max(state.plugin_work, 1)
    playouts = min(max(affordable, _FEWEST_PLAYOUTS), PLAYOUTS_WITH_PLUGINS)
    return max(sqrt(sum(swing * swing for swing in swings) / len(swings)), 1.0), playouts
