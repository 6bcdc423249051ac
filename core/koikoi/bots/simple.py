"""The random and greedy bots."""

import random

from koikoi.errors import IllegalMoveError
from koikoi.game.view import View, seen_state
from koikoi.playouts import policies
from koikoi.rules.moves import Move, decode


def random_bot(view: View, rng: random.Random) -> Move:
    """Any legal move, each as likely as the next."""
    moves = view.legal_moves
    # Python promises the same numbers in every version from `random()` alone.
    return moves[int(rng.random() * len(moves))]


def greedy_bot(view: View, rng: random.Random) -> Move:
    """The move that takes the most worth now, by the variant's own yaku table."""
    if not view.legal_moves:
        raise IllegalMoveError(f"seat {view.seat} is not to move")
    state = seen_state(view).copy()
    return decode(state, policies.greedy_move(state))
