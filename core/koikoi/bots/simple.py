"""The random and greedy bots."""

import random

from koikoi.errors import IllegalMoveError
from koikoi.game.moves import Move, decode
from koikoi.game.view import View, seen_state
from koikoi.playouts import policies


def random_bot(view: View, rng: random.Random) -> Move:
    """Any legal move, each as likely as the next."""
    moves = view.legal_moves
    # Python promises the same numbers in every version from `random()` alone.
    return moves[int(rng.random() * len(moves))]


def greedy_bot(view: View, rng: random.Random) -> Move:
    """The move that takes the most worth now, by the variant's own yaku table."""
    if not view.legal_moves:
        raise IllegalMoveError(f"seat {view.seat} is not to move")
    return decode(policies.greedy_move(seen_state(view).copy()))
