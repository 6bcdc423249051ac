"""The `Event` type: the public steps of a match, such as a play, a capture or a call."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Literal, TypeAlias, cast

from koikoi.rules.cards import Card
from koikoi.rules.effects import Effect
from koikoi.rules.result import Result, Scoresheet

EventKind = Literal[
    "cut",
    "deal",
    "claim",
    "refill",
    "play",
    "draw",
    "pick-up",
    "capture",
    "miss",
    "keep",
    "stack",
    "choose",
    "pass",
    "move",
    "effect",
    "payments",
    "koikoi",
    "stop",
    "result",
    "end",
]


@dataclass(frozen=True)
class AnyEvent:
    """One public step of a match. No event shows a hidden card.

    cut      `months` has the month that each seat cut, and `seat` deals, or is None for a tie;
             where the higher card breaks a tie, `cards` has the cards
    deal     `seat` dealt for `round`, and `cards` is the field
    claim    `seat`, the dealer, took `cards` from the field by a deal check
    refill   `cards` were turned from the stock in their place
    play     `seat` played `card` from the hand
    draw     `seat` turned `card` from the stock
    pick-up  `seat` took the stock's card into the hand: `card`, or None if it was face down
    capture  a played or turned `card` took `cards` from the field
    miss     a played or turned `card` stays on the field
    keep     `seat` captured the jokers `cards`, by playing or turning them
    stack    the played and the turned card stay on the field, in the stack `cards`
    choose   `seat` counts the either-or `card` as the kind `name`
    pass     `seat` spent a pass
    move     `seat` made the move `name` of the plugin `rule`, with its `label` and `cards`;
             a secret move has none of the three
    effect   the plugin `rule` brought about `effect` for `seat`; `cards` are those that it moved
             or showed, and `source` is the seat that lost them, if another did
    payments the plugin `rule` changed what the round pays each seat to `payments`
    koikoi   `seat` called on `scoresheet`; stopping would have changed the totals by `payments`,
             which is empty if the call was forced, or if a plugin would have had a hidden say
    stop     `seat` chose to stop; a stop that the rules force has only its result
    result   the deal ended in `result`; a win by yaku also has a `scoresheet`, and
             `scoresheets` has one for each seat whose yaku were paid, or None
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
    name: str = ""
    scoresheets: tuple[Scoresheet | None, ...] = ()
    rule: str = ""
    label: str = ""
    effect: Effect | None = None
    source: int | None = None
    payments: tuple[int, ...] = ()


if TYPE_CHECKING:
    # Type checkers can narrow only a union, so they see a class for each group of kinds. At run
    # time there is one class.
    class _OfTable(AnyEvent):
        kind: Literal["cut", "payments", "end"]

    class _OfSeat(AnyEvent):
        kind: Literal["deal", "claim", "refill", "pick-up", "pass", "move", "stop", "keep", "stack"]
        seat: int

    class _OfCard(AnyEvent):
        kind: Literal["play", "draw", "capture", "miss", "choose"]
        seat: int
        card: Card

    class _OfCall(AnyEvent):
        kind: Literal["koikoi"]
        seat: int
        scoresheet: Scoresheet

    class _OfEffect(AnyEvent):
        kind: Literal["effect"]
        effect: Effect

    class _OfResult(AnyEvent):
        kind: Literal["result"]
        result: Result

    Event: TypeAlias = _OfTable | _OfSeat | _OfCard | _OfCall | _OfEffect | _OfResult
else:
    Event = AnyEvent
    Event.__name__ = Event.__qualname__ = "Event"


def new_event(kind: EventKind, round: int, seat: int | None = None, **details: Any) -> Event:
    """Create an event. The caller must pass the fields that AnyEvent lists for its kind."""
    event = object.__new__(AnyEvent)
    # This takes a fifth of the time and memory of `__init__`. Omitted fields use the class's
    # defaults.
    vars(event).update(details, kind=kind, round=round, seat=seat)
    return cast("Event", event)
