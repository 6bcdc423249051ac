"""Moves, and their notation in records."""

from dataclasses import dataclass
from typing import Literal

from koikoi.cards import Card, CardSet, cards_in, distinct_cards, find_card
from koikoi.errors import NotationError
from koikoi.kernel import codes, turns
from koikoi.kernel.state import State
from koikoi.text import fold, quote


@dataclass(frozen=True, repr=False)
class Move:
    """A decision. `cards` is the one card played, or all that are taken from the field."""

    kind: Literal["play", "take", "koikoi", "stop"]
    cards: tuple[Card, ...] = ()

    @classmethod
    def parse(cls, text: str) -> "Move":
        """Read `play CARD`, `take CARD...`, `take none`, `koikoi` or `stop`."""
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
        forms = "play CARD, take CARD, koikoi or stop"
        raise NotationError(f"{quote(text)} is not a move. Moves are {forms}.")

    def __str__(self) -> str:
        names = [*map(str, self.cards)] or ["none"] * (self.kind == "take")
        return " ".join([self.kind, *names])

    def __repr__(self) -> str:
        return f"<Move {self}>"


def decode(state: State, code: int) -> Move:
    """The Move for one of the kernel's."""
    if state.phase == codes.PHASE_CALL:
        return Move("stop" if code == codes.MOVE_STOP else "koikoi")
    return Move("play" if state.phase == codes.PHASE_PLAY else "take", cards_in(code))


def legal_moves(state: State) -> dict[Move, int]:
    """Each legal move with its kernel code, in deck order."""
    if state.phase >= codes.PHASE_DEAL:
        return {}
    found = [turns.move_at(state, number) for number in range(turns.move_count(state))]
    return {decode(state, code): code for code in found}
