"""The public `Move`, its text notation, and conversion from the kernel's move codes."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Literal

from koikoi.kernel import bits, codes, moves
from koikoi.kernel.offers import Offer
from koikoi.kernel.state import State
from koikoi.rules.cards import (
    KINDS,
    Card,
    CardSet,
    cards_in,
    distinct_cards,
    find_card,
    other_names,
)
from koikoi.rules.sets import KIND_OF_READING
from koikoi.util.errors import NotationError
from koikoi.util.messages import msg
from koikoi.util.text import fold, quote

MoveKind = Literal["play", "take", "choose", "koikoi", "stop", "pass", "do"]
_KINDS: dict[int, MoveKind] = {
    codes.MOVE_PLAY: "play",
    codes.MOVE_TAKE: "take",
    codes.MOVE_CHOOSE: "choose",
    codes.MOVE_STOP: "stop",
    codes.MOVE_KOIKOI: "koikoi",
    codes.MOVE_PASS: "pass",
}
DecisionKind = Literal["play", "take", "choose", "call", "ask"]
DECISIONS: dict[int, DecisionKind] = {
    codes.PHASE_PLAY: "play",
    codes.PHASE_OFFER: "play",
    codes.PHASE_TAKE: "take",
    codes.PHASE_CHOOSE: "choose",
    codes.PHASE_CALL: "call",
    codes.PHASE_ASK: "ask",
}


@dataclass(frozen=True, repr=False)
class Move:
    """A player's decision. `cards` is the one card played, or all that are taken from the field.

    `name` is the kind that an either-or card is to count as, or with `do` a plugin's move, which
    may have cards of its own and has a `label` for people.
    """

    kind: MoveKind
    cards: tuple[Card, ...] = ()
    name: str = ""
    label: str = field(default="", compare=False)

    @classmethod
    def parse(cls, text: str) -> Move:
        """Read `play CARD`, `take CARD...`, `take none`, `koikoi` or `stop`.

        House rules add `choose KIND`, `pass` and `do NAME CARD...`.
        """
        if fold(text) in ("koikoi", "koi-koi", "こいこい"):
            return cls("koikoi")
        if fold(text) in ("stop", "やめた"):
            return cls("stop")
        verb, *names = text.replace(",", " ").lower().split() or [""]
        if verb == "play" and names:
            return cls("play", (find_card(" ".join(names)),))
        if verb == "take" and names:
            [cards] = distinct_cards("" if names == ["none"] else " ".join(names))
            return cls("take", tuple(CardSet(cards)))
        if verb == "choose" and (kind := other_names().get(fold(" ".join(names)))) in KINDS:
            return cls("choose", name=kind)
        if verb == "pass" and not names:
            return cls("pass")
        if verb == "do" and names:
            [cards] = distinct_cards(" ".join(names[1:]))
            return cls("do", tuple(CardSet(cards)), fold(names[0]))
        raise NotationError(
            msg(
                "{text} is not a move. "
                "Moves are play CARD, take CARD, koikoi, stop, choose KIND, pass or do NAME.",
                text=quote(text),
            )
        )

    def __str__(self) -> str:
        words = [self.kind, self.name, *map(str, self.cards)]
        if self.kind == "take" and not self.cards:
            words.append("none")
        return " ".join(filter(None, words))

    def __repr__(self) -> str:
        return f"<Move {self}>"


def offered_move(offer: Offer) -> Move:
    return Move("do", cards_in(offer.cards), offer.name, offer.label)


# A cache of the moves that name at most one card, by kernel code
_CACHED_MOVES: dict[int, Move] = {}


def decode(state: State, code: int) -> Move:
    """The Move for a kernel move code."""
    move = _CACHED_MOVES.get(code)
    if move is not None:
        return move
    mask = code >> codes.KIND_BITS
    if code & codes.KIND_MASK in (codes.MOVE_OFFER, codes.MOVE_ANSWER):
        return offered_move(state.offered[mask])
    kind = _KINDS[code & codes.KIND_MASK]
    is_choice = kind == "choose"
    move = Move(kind, name=KIND_OF_READING[mask]) if is_choice else Move(kind, cards_in(mask))
    if bits.count(mask) <= 1:
        _CACHED_MOVES[code] = move
    return move


def moves_of(state: State) -> tuple[Move, ...]:
    """The legal moves, in deck order."""
    count = moves.move_count(state) if state.phase < codes.PHASE_DEAL else 0
    return tuple([decode(state, moves.move_at(state, number)) for number in range(count)])


def legal_moves(state: State) -> dict[Move, int]:
    """Each legal move with its kernel code."""
    return {move: moves.move_at(state, number) for number, move in enumerate(moves_of(state))}


def number_of(state: State, move: Move) -> int:
    """A move's index among the legal moves, or -1. Its cards may be in any order."""
    legal = moves_of(state)
    for number in range(len(legal)):
        if legal[number] is move:  # usually the cached object, and `is` is much faster than `==`
            return number
    move = Move(move.kind, tuple(CardSet(move.cards)), move.name)
    return legal.index(move) if move in legal else -1
