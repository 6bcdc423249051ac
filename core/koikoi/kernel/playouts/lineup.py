"""Seats the bots that a study plays with no View, and asks each for its moves."""

from collections.abc import Sequence

from koikoi.kernel import codes, moves
from koikoi.kernel.bits import zeros
from koikoi.kernel.config import Config
from koikoi.kernel.playouts import policies
from koikoi.kernel.playouts.beginner import Beginner, dice_key
from koikoi.kernel.playouts.planning import Planner
from koikoi.kernel.playouts.weights import WEIGHTS
from koikoi.kernel.rng import Rng
from koikoi.kernel.state import State

COMPILED_BOTS = ("random", "greedy", "easy", "normal")
RANDOM, GREEDY, EASY, NORMAL = 0, 1, 2, 3


class Lineup:
    """`names` has one of COMPILED_BOTS for each seat."""

    def __init__(self, config: Config, names: Sequence[str], beginner: Beginner) -> None:
        self.bots = zeros(codes.MAX_SEATS)
        self.greedy_seats = 0
        for seat, name in enumerate(names):
            self.bots[seat] = COMPILED_BOTS.index(name)
            self.greedy_seats |= (name == "greedy") << seat
        # Whether `policies.play_out` can do the work. It is quicker, and counts no plugin's moves.
        self.is_plain = set(names) <= {"random", "greedy"} and not config.plugins_act
        self.rolls_dice = "easy" in names
        self.key = 0
        self.beginner = beginner
        if "normal" in names:  # a planner is slow to set up
            self.planner = Planner(config, WEIGHTS)

    def start_match(self, seed: int) -> None:
        if self.rolls_dice:
            self.key = dice_key(seed)

    def move(self, state: State, rng: Rng) -> int:
        """The mover's move. The bots are given the true state, and read no hidden card in it."""
        bot = self.bots[state.seat]
        if bot == NORMAL:
            return self.planner.move(state)
        if bot == EASY:
            return self.beginner.move(state, self.key)
        if bot == GREEDY:
            return policies.greedy_move(state)
        return moves.move_at(state, rng.below(moves.move_count(state)))
