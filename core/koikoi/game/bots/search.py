"""The search bot: it samples the hidden cards, and plays each move out in the kernel."""

import random
from dataclasses import dataclass

from koikoi.game.bots.calibration import calibrate
from koikoi.game.bots.evaluation import Evaluator, decides_match
from koikoi.game.bots.playout_budget import PlayoutAllocator
from koikoi.game.view import View
from koikoi.kernel import kernel_mode
from koikoi.rules.moves import Move
from koikoi.rules.variant import Variant, rulebook

# The same compiled and interpreted, so that a seed gives one match everywhere
DEFAULT_PLAYOUTS = 12_000
# The interpreted kernel takes seconds for that many, which is too slow for interactive play.
_PLAYOUTS_INTERPRETED, _INTERPRETED_WITH_PLUGINS = 3000, 500
# Playouts cost far more where they call plugins. A decision then gets about this many hook calls
# and effects, with the rest of a playout counted as _OTHER_WORK. A count, and not a clock, lets a
# seed give one match everywhere.
_PLUGIN_WORK, _OTHER_WORK, _FEWEST_PLAYOUTS = 115_000, 20, 100
MAX_PLAYOUTS = 10_000_000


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
        judge = Evaluator(view, rng.getrandbits(64))
        moves, usual = judge.moves, judge.usual
        allocator = PlayoutAllocator(judge.search, judge.candidates(), judge.merit, usual.spread)
        budget = self.playouts or usual_playouts(view.variant)
        if self.is_interactive and kernel_mode() != "compiled":
            is_slow = rulebook(view.variant).calls_python
            budget = min(budget, _INTERPRETED_WITH_PLUGINS if is_slow else _PLAYOUTS_INTERPRETED)
        ranked = allocator.run(budget, favourite=judge.planner.move(judge.seen.copy()))
        if any(move.kind == "stop" for move in moves.values()):
            ranked.sort(key=lambda one: -decides_match(one) * (moves[one.move].kind == "stop"))
        return [Option(moves[one.move], one.gain(), one.chance(), *one.changes()) for one in ranked]


def usual_playouts(variant: Variant) -> int:
    """The search bot's limit for one decision."""
    if not rulebook(variant).calls_python:
        return DEFAULT_PLAYOUTS
    work = calibrate(variant).plugin_work + _OTHER_WORK
    return max(round(_PLUGIN_WORK / work), _FEWEST_PLAYOUTS)
