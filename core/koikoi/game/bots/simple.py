"""The bots that do not search: random, greedy, easy and normal."""

import random
from collections.abc import Sequence

from koikoi.game.match import DecisionRandom
from koikoi.game.view import View, seen_state
from koikoi.kernel.playouts import policies
from koikoi.kernel.playouts.beginner import Beginner
from koikoi.kernel.playouts.lineup import Lineup
from koikoi.kernel.playouts.planning import Planner
from koikoi.kernel.playouts.weights import WEIGHTS
from koikoi.kernel.state import State
from koikoi.rules.cards import EVERY_CARD, KINDS
from koikoi.rules.moves import Move, decode
from koikoi.rules.variant import Variant, rulebook
from koikoi.util.errors import IllegalMoveError

# To the easy bot, each kind of card is worth twice the next.
_APPEALS = [1 << (len(KINDS) - 1 - KINDS.index(card.kind)) for card in EVERY_CARD]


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
    state = _state_to_move_in(view)
    key = rng.dice_key if isinstance(rng, DecisionRandom) else rng.getrandbits(64)
    return decode(state, Beginner(_APPEALS).move(state, key))


def compiled_lineup(variant: Variant, names: Sequence[str]) -> Lineup:
    """These four bots as the kernel plays them in a study, given a name for each seat."""
    return Lineup(rulebook(variant).config, names, Beginner(_APPEALS))


def _state_to_move_in(view: View) -> State:
    if not view.legal_moves:
        raise IllegalMoveError(f"seat {view.seat} is not to move")
    return seen_state(view).copy()
