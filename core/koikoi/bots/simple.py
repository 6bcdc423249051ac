"""The random and greedy bots."""

import random

from koikoi.game.moves import Move, decode
from koikoi.game.view import View, seen_state
from koikoi.kernel import policies


def random_bot(view: View, rng: random.Random) -> Move:
    """Any legal move, each as likely as the next."""
    moves = view.legal_moves
    # Python promises the same numbers in every version from `random()` alone.
    return moves[int(rng.random() * len(moves))]


def greedy_bot(view: View, rng: random.Random) -> Move:
    """The move that takes the most worth now, by the variant's own yaku table."""
    state = seen_state(view)
    return decode(state, policies.greedy_move(state))
