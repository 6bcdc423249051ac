"""The bots that do not search: random, greedy, easy and normal."""

import random

from koikoi.game.view import View, seen_state
from koikoi.kernel.playouts import policies
from koikoi.kernel.playouts.planning import Planner
from koikoi.kernel.playouts.weights import WEIGHTS
from koikoi.kernel.state import State
from koikoi.rules.cards import KINDS, Card
from koikoi.rules.moves import Move, decode
from koikoi.util.errors import IllegalMoveError

# The chances that the easy bot overlooks a match, and that it calls when it could stop
_OVERLOOKS, _DARES = 0.2, 0.25


def random_bot(view: View, rng: random.Random) -> Move:
    """Any legal move, each as likely as the next."""
    moves = view.legal_moves
    # Only `random()` is guaranteed to give the same numbers in every Python version.
    return moves[int(rng.random() * len(moves))]


def greedy_bot(view: View, rng: random.Random) -> Move:
    """The move that captures the most valuable cards now, judged by the variant's yaku."""
    state = _state_to_move_in(view)
    return decode(state, policies.greedy_move(state))


def normal_bot(view: View, rng: random.Random) -> Move:
    """The search bot's heuristic alone: it weighs both sides' captures, without playouts."""
    state = _state_to_move_in(view)
    return decode(state, Planner(state.config, WEIGHTS).move(state))


def easy_bot(view: View, rng: random.Random) -> Move:
    """A beginner, who takes the highest kinds of card and pays no attention to yaku."""
    moves = view.legal_moves

    def appeal(move: Move) -> int:
        if move.kind == "take":
            return sum(map(_kind_value, move.cards))
        [card] = move.cards
        matches = [other for other in view.field if other.month == card.month]
        if matches and rng.random() >= _OVERLOOKS:
            return _kind_value(card) + max(map(_kind_value, matches))
        return -_kind_value(card)

    if cards := [move for move in moves if move.kind in ("play", "take")]:
        return max(cards, key=appeal)
    if Move("stop") in moves:
        return Move("koikoi" if rng.random() < _DARES else "stop")
    return greedy_bot(view, rng)


def _kind_value(card: Card) -> int:
    return 1 << (len(KINDS) - 1 - KINDS.index(card.kind))


def _state_to_move_in(view: View) -> State:
    if not view.legal_moves:
        raise IllegalMoveError(f"seat {view.seat} is not to move")
    return seen_state(view).copy()
