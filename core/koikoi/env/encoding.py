"""What a seat sees as an array, and its moves as numbers."""

import operator
import zlib
from typing import Any, SupportsIndex, TypedDict

import numpy as np
from numpy.typing import NDArray

from koikoi.cards import EVERY_CARD, KINDS, mask_of
from koikoi.errors import ArgumentError, IllegalMoveError, KoikoiError
from koikoi.game.view import View, seen_state
from koikoi.kernel import codes, scoring
from koikoi.kernel.state import State
from koikoi.rules.moves import DECISIONS, Move, moves_of
from koikoi.rules.sets import KIND_OF_READING
from koikoi.rules.variant import Variant, rulebook
from koikoi.text import join_words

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
# A spare action shows its cards, and these bits of a hash of its name.
_NAME_BITS = 13


class Observation(TypedDict):
    observation: NDArray[np.float32]
    action_mask: NDArray[np.int8]


class Encoding:
    """A variant's arrays. `layout` has the slice of an observation that each of its parts takes.

    `moves` has the moves with an action of their own. Any other, such as a plugin's, takes the
    next of the `spare_actions`, which exist only under rules that can have such moves.
    """

    moves = _FIXED

    def __init__(self, variant: Variant, spare_actions: int = SPARE_ACTIONS) -> None:
        if type(spare_actions) is not int or spare_actions < 0:
            raise ArgumentError(f"spare_actions must be 0 or more, not {spare_actions!r}")
        book = rulebook(variant)
        tables = book.tables
        needs_spares = tables.plugins_act or tables.watched_cards
        self._spares = spare_actions if needs_spares else 0
        self.actions = len(_FIXED) + self._spares
        seats, sides = tables.seats, tables.sides
        # Seats and sides go in the order of play, from the observer's own.
        self._seats = [[(own + n) % seats for n in range(seats)] for own in range(seats)]
        self._sides = [[tables.side_of[seat] for seat in order[:sides]] for order in self._seats]
        self._counters = [
            [book.counters.place(row.id, side) for side in order for row in book.counters.rows]
            for order in self._sides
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
        """The move that an action stands for. Raises IllegalMoveError if the mask bars it."""
        return move_for(self, view.legal_moves, action)

    def action(self, view: View, move: Move) -> int:
        """The action for a legal move. Raises IllegalMoveError for any other."""
        if move not in (legal := view.legal_moves):
            raise IllegalMoveError(f"{move} is not among the moves of seat {view.seat}")
        return _actions_of(self, legal)[legal.index(move)]


# By the identity of the moves that the library makes once, since a Move is slow to hash
_KNOWN: dict[int, tuple[int, Move]] = {}


def _actions_of(encoding: Encoding, legal: tuple[Move, ...]) -> list[int]:
    actions, spare = [], len(_FIXED)
    for move in legal:
        if known := _KNOWN.get(id(move)):
            actions.append(known[0])
        elif move in _ACTION_OF:
            _KNOWN[id(move)] = _ACTION_OF[move], move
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
        allowed = join_words(
            (f"{n} ({move})" for n, move in zip(actions, legal, strict=True)), "or"
        )
        instead = f"the mask allows {allowed}" if legal else "the seat is not to move"
        raise IllegalMoveError(f"the action {action!r} is not legal: {instead}") from None


def observe(encoding: Encoding, seen: State, seat: int) -> Observation:
    """`seen` is a copy that holds only what the seat may see."""
    at, seats, sides = encoding._at, encoding._seats[seat], encoding._sides[seat]
    hands, shown, played, captured = seen.hands, seen.shown, seen.played, seen.captured
    planes = [hands[seat], seen.field, seen.pending, seen.last_played | seen.last_turned]
    planes += seen.unseen_by(seat), seen.dealt_field
    planes += [captured[side] for side in sides]
    planes += [hands[other] & shown[other] for other in seats]
    planes += [played[other] for other in seats]
    flags = 0
    for plane in reversed(planes):
        flags = flags << _CARDS | plane
    flags |= 1 << at["dealer"] + seats.index(seen.dealer) | 1 << at["month"] + seen.month
    if kind := KIND_OF_READING.get(seen.reading):
        flags |= 1 << at["counted_as"] + KINDS.index(kind)
    mask = bytearray(encoding.actions)
    if decision := DECISIONS.get(seen.phase):
        flags |= 1 << at["to_move"] + seats.index(seen.seat)
        if seen.seat == seat:
            flags |= 1 << at["decision"] + _DECISIONS.index(decision)
            legal = moves_of(seen)
            for move, action in zip(legal, _actions_of(encoding, legal), strict=True):
                mask[action] = 1
                if action >= len(_FIXED):
                    place = at["spare_actions"] + (action - len(_FIXED)) * (_CARDS + _NAME_BITS)
                    name = zlib.crc32(f"{move.kind} {move.name}".encode()) % 2**_NAME_BITS
                    flags |= (name << _CARDS | mask_of(move.cards)) << place

    totals, calls, marks = seen.totals, seen.calls, seen.marks
    left, passes, counters = seen.cards_left, seen.passes, seen.counters
    numbers = [seen.round, seen.tables.deck_size - seen.stock_top]
    numbers += [totals[side] for side in sides]
    numbers += [scoring.count_yaku(seen, other) for other in seats[: len(sides)]]
    numbers += [by_side[side] for by_side in (calls, marks) for side in sides]
    numbers += [by_seat[other] for by_seat in (left, passes) for other in seats]
    numbers += [counters[place] for place in encoding._counters[seat]]

    packed = np.frombuffer(flags.to_bytes(encoding.size // 8 + 1, "little"), np.uint8)
    array = np.unpackbits(packed, count=encoding.size, bitorder="little").astype(np.float32)
    array[encoding._flags :] = numbers
    return {"observation": array, "action_mask": np.frombuffer(mask, np.int8)}


def bounds(encoding: Encoding) -> tuple[NDArray[np.float32], NDArray[np.float32]]:
    """The least and the most of each entry of an observation."""
    low, high = np.zeros(encoding.size, np.float32), np.ones(encoding.size, np.float32)
    low[encoding._flags :], high[encoding._flags :] = -(2.0**63), 2.0**63
    return low, high
