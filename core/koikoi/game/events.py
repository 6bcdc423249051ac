"""What happens in a match, as both players see it."""

from dataclasses import dataclass
from typing import Literal

from koikoi.cards import Card
from koikoi.rules.result import Result, Scoresheet

EventKind = Literal[
    "cut", "deal", "play", "draw", "capture", "miss", "koikoi", "stop", "result", "end"
]


@dataclass(frozen=True)
class Event:
    """One public step of a match. No event shows a hidden card.

    cut      `months` has the month that each seat cut; equal months cut again
    deal     `seat` dealt for `round`, and `cards` is the field
    play     `seat` played `card` from the hand
    draw     `seat` turned `card` from the stock
    capture  that `card` took `cards` from the field
    miss     that `card` stays on the field
    koikoi   `seat` called, where stopping would have paid `scoresheet`
    stop     `seat` chose to stop; a stop that the rules force has only its result
    result   the deal ended in `result`; a win by yaku also has a `scoresheet`
    end      the match is over, and `seat` won it, or None if it is drawn
    """

    kind: EventKind
    round: int
    seat: int | None = None
    card: Card | None = None
    cards: tuple[Card, ...] = ()
    months: tuple[int, ...] = ()
    result: Result | None = None
    scoresheet: Scoresheet | None = None
