"""Encodes a seat's view as a NumPy array, and its moves as action numbers.

Cython compiles this with the kernel, since each step of an episode makes an observation.
"""

import operator
import zlib
from typing import Any, SupportsIndex, TypedDict

import numpy as np
from numpy.typing import NDArray

from koikoi.game.view import View, seen_state
from koikoi.kernel import bits, codes, payouts, scoring
from koikoi.kernel.state import State
from koikoi.rules.cards import EVERY_CARD, KINDS, mask_of
from koikoi.rules.moves import DECISIONS, Move, moves_of
from koikoi.rules.sets import KIND_OF_READING
from koikoi.rules.variant import Variant, rulebook
from koikoi.rules.variant_queries import formula_steps, handicaps_wins
from koikoi.util.errors import ArgumentError, IllegalMoveError, KoikoiError
from koikoi.util.messages import any_of

SPARE_ACTIONS = 32
_FIXED = (
    *(Move("play", (card,)) for card in EVERY_CARD),
    *(Move("take", (card,)) for card in EVERY_CARD),
    *(Move("take"), Move("stop"), Move("koikoi"), Move("pass")),
    *(Move("choose", name=kind) for kind in KINDS),
)
_ACTION_OF = {move: action for action, move in enumerate(_FIXED)}
_DECISIONS = tuple(dict.fromkeys(DECISIONS.values()))
_CARDS = len(EVERY_CARD)
# An observation describes a spare action by its cards and this many bits of its name's hash.
_NAME_BITS = 13
# Built once, because NumPy would otherwise convert the class to a dtype on every call.
_INT8, _FLOAT32 = np.dtype(np.int8), np.dtype(np.float32)


class Observation(TypedDict):
    observation: NDArray[np.float32]
    action_mask: NDArray[np.int8]


class Encoding:
    """A variant's observations and actions. `layout` has the slice for each part of an observation.

    `moves` has the moves with an action of their own. Any other, such as a plugin's, takes the
    next of the `spare_actions`, which exist only under rules that can have such moves.
    """

    moves = _FIXED

    def __init__(self, variant: Variant, spare_actions: int = SPARE_ACTIONS) -> None:
        if type(spare_actions) is not int or spare_actions < 0:
            raise ArgumentError(f"spare_actions must be 0 or more, not {spare_actions!r}")
        book = rulebook(variant)
        config = book.config
        needs_spares = config.plugins_act or config.watched_cards
        self._spares = spare_actions if needs_spares else 0
        self.actions = len(_FIXED) + self._spares
        seats, sides = config.seats, config.sides
        # Seats and sides go in the order of play, from the observer's own.
        orders = [[(own + turn) % sides for turn in range(sides)] for own in range(seats)]
        self._counters = [
            [book.counters.place(row.id, side) for side in order for row in book.counters.rows]
            for order in orders
        ]
        flags = dict.fromkeys(("hand", "field", "pending", "this_turn", "unseen"), _CARDS)
        flags |= {"dealt_to_field": _CARDS, "captured": sides * _CARDS}
        flags |= {"shown": seats * _CARDS, "played": seats * _CARDS}
        flags |= {"dealer": seats, "to_move": seats, "decision": len(_DECISIONS)}
        flags |= {"month": codes.MONTHS, "counted_as": len(KINDS)}
        flags |= {"spare_actions": self._spares * (_CARDS + _NAME_BITS)}
        numbers = {"round": 1, "stock": 1}
        numbers |= dict.fromkeys(("totals", "points", "calls", "called_on"), sides)
        numbers |= {"cards_left": seats, "passes": seats, "counters": len(self._counters[0])}
        # These are empty under rules that have no use for them, whose arrays so keep their shape.
        paying = [n for n, check in enumerate(variant.deal_checks.values()) if check.then == "pay"]
        self._paying = {check: place for place, check in enumerate(paying)}
        reads_streaks = any(step.reads == "wins_in_a_row" for step in formula_steps(variant))
        optional = {
            "declared": seats * len(paying),
            "multiplier": sides * config.modifies_everything,
            "wins_in_a_row": sides * reads_streaks,
            "handicap_add": sides * handicaps_wins(variant),
            "handicap_times": sides * handicaps_wins(variant),
        }
        numbers |= optional
        self._optional = frozenset(name for name, width in optional.items() if width)
        self.layout: dict[str, slice] = {}
        self.size = 0
        for name, width in (flags | numbers).items():
            self.layout[name] = slice(self.size, self.size + width)
            self.size += width
        self._flags = sum(flags.values())
        self._at = {name: part.start for name, part in self.layout.items()}

    def observe(self, view: View) -> Observation:
        """A view as the environment would show it."""
        return observe(self, seen_state(view).copy(), view.seat)

    def move(self, view: View, action: SupportsIndex) -> Move:
        """The move for an action. Raises IllegalMoveError if the action mask forbids it."""
        return move_for(self, view.legal_moves, action)

    def action(self, view: View, move: Move) -> int:
        """The action for a legal move. Raises IllegalMoveError for any other."""
        if move not in (legal := view.legal_moves):
            raise IllegalMoveError(f"{move} is not among the moves of seat {view.seat}")
        return _actions_of(self, legal)[legal.index(move)]


# A cache of actions by `id(move)`, since a Move is slow to hash. Keeping the Move keeps its id
# valid.
_CACHED_ACTIONS: dict[int, tuple[int, Move]] = {}


def _actions_of(encoding: Encoding, legal: tuple[Move, ...]) -> list[int]:
    actions, spare = [], len(_FIXED)
    for move in legal:
        if known := _CACHED_ACTIONS.get(id(move)):
            actions.append(known[0])
        elif move in _ACTION_OF:
            _CACHED_ACTIONS[id(move)] = _ACTION_OF[move], move
            actions.append(_ACTION_OF[move])
        else:
            actions.append(spare)
            spare += 1
    if spare > encoding.actions:
        needed = spare - len(_FIXED)
        raise KoikoiError(f"this decision needs {needed} spare actions: raise spare_actions")
    return actions


def move_for(encoding: Encoding, legal: tuple[Move, ...], action: Any) -> Move:
    actions = _actions_of(encoding, legal)
    try:
        return legal[actions.index(operator.index(action))]
    except (TypeError, ValueError):
        allowed = str(any_of(f"{n} ({move})" for n, move in zip(actions, legal, strict=True)))
        instead = f"the mask allows {allowed}" if legal else "the seat is not to move"
        raise IllegalMoveError(f"the action {action!r} is not legal: {instead}") from None


def observe(encoding: Encoding, seen: State, seat: int) -> Observation:
    """Encode a seat's observation. `seen` is a copy of the state without the hidden cards."""
    array, mask = np.zeros(encoding.size, _FLOAT32), bytearray(encoding.actions)
    out, at, config = array, encoding._at, seen.config
    _mark(out, at["hand"], seen.hands[seat])
    _mark(out, at["field"], seen.field)
    _mark(out, at["pending"], seen.pending)
    _mark(out, at["this_turn"], seen.last_played | seen.last_turned)
    _mark(out, at["unseen"], seen.unseen_by(seat))
    _mark(out, at["dealt_to_field"], seen.dealt_field)
    out[at["round"]], out[at["stock"]] = seen.round, config.deck_size - seen.stock_top
    _mark(out, at["month"], bits.bit(seen.month))
    if kind := KIND_OF_READING.get(seen.reading):
        out[at["counted_as"] + KINDS.index(kind)] = 1
    for turn in range(config.seats):
        _show_seat(out, at, seen, (seat + turn) % config.seats, turn)
    for number, place in enumerate(encoding._counters[seat], at["counters"]):
        out[number] = seen.counters[place]
    if encoding._optional:
        _show_optional(out, encoding, seen, seat)
    if seen.seat == seat and seen.phase < codes.PHASE_DEAL:
        out[at["decision"] + _DECISIONS.index(DECISIONS[seen.phase])] = 1
        legal = moves_of(seen)
        for number, action in enumerate(_actions_of(encoding, legal)):
            mask[action] = 1
            if action >= len(_FIXED):
                start = at["spare_actions"] + (action - len(_FIXED)) * (_CARDS + _NAME_BITS)
                _mark(out, start, _description(legal[number]))
    return {"observation": array, "action_mask": np.frombuffer(mask, _INT8)}


def _show_seat(
    out: NDArray[np.float32], at: dict[str, int], seen: State, seat: int, turn: int
) -> None:
    """Encode the seat `turn` places after the observer, and its side if that is not done yet."""
    # All that is left of another's hand has been shown, if only to the observer.
    shown = seen.hands[seat] if turn else seen.hands[seat] & seen.shown[seat]
    _mark(out, at["shown"] + turn * _CARDS, shown)
    _mark(out, at["played"] + turn * _CARDS, seen.played[seat])
    out[at["dealer"] + turn] = seen.dealer == seat
    out[at["to_move"] + turn] = seen.seat == seat and seen.phase < codes.PHASE_DEAL
    out[at["cards_left"] + turn] = seen.cards_left[seat]
    out[at["passes"] + turn] = seen.passes[seat]
    if turn < seen.config.sides:
        side = seen.config.side_of[seat]
        _mark(out, at["captured"] + turn * _CARDS, seen.captured[side])
        out[at["totals"] + turn] = seen.totals[side]
        out[at["points"] + turn] = scoring.count_yaku(seen, seat)
        out[at["calls"] + turn] = seen.calls[side]
        out[at["called_on"] + turn] = seen.marks[side]


def _show_optional(out: NDArray[np.float32], encoding: Encoding, seen: State, seat: int) -> None:
    """Encode the parts that only some rules have."""
    at, config, paying = encoding._at, seen.config, encoding._paying
    for declarer, check, points, _cards in seen.declared:
        turn = (declarer + config.seats - seat) % config.seats
        out[at["declared"] + turn * len(paying) + paying[check]] = points
    for turn in range(config.sides):
        other = (seat + turn) % config.seats
        side = config.side_of[other]
        if "multiplier" in encoding._optional:
            out[at["multiplier"] + turn] = payouts.common_factor(seen, other)
        if "wins_in_a_row" in encoding._optional:
            out[at["wins_in_a_row"] + turn] = seen.streaks[side]
        if "handicap_add" in encoding._optional:
            out[at["handicap_add"] + turn] = seen.handicap_add[side]
            out[at["handicap_times"] + turn] = seen.handicap_times[side]


def _mark(out: NDArray[np.float32], start: int, flags: int) -> None:
    while flags:
        out[start + bits.index_of(bits.lowest(flags))] = 1
        flags &= flags - 1


def _description(move: Move) -> int:
    name = zlib.crc32(f"{move.kind} {move.name}".encode()) % 2**_NAME_BITS
    return int(name << _CARDS | mask_of(move.cards))


def bounds(encoding: Encoding) -> tuple[NDArray[np.float32], NDArray[np.float32]]:
    """The lower and upper bound of each entry of an observation."""
    low, high = np.zeros(encoding.size, np.float32), np.ones(encoding.size, np.float32)
    low[encoding._flags :], high[encoding._flags :] = -(2.0**63), 2.0**63
    return low, high
