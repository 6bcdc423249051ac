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
    "declare",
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
    """One step of a match. No event shows a card that is hidden from whoever is given it.

    The table under "Events" in docs/library.md says which fields each kind has.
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
    points: int = 0


if TYPE_CHECKING:
    # Type checkers can narrow only a union, so they see a class for each group of kinds. At run
    # time there is one class.
    class _OfTable(AnyEvent):
        kind: Literal["cut", "payments", "end"]

    class _OfSeat(AnyEvent):
        kind: Literal[
            "deal", "claim", "refill", "declare", "pick-up", "pass", "move", "stop", "keep", "stack"
        ]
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
