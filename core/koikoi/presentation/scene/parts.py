"""A scene and its parts: plain data, with no rule left to apply and no sentence to write."""

from collections.abc import Mapping
from dataclasses import dataclass, fields, is_dataclass
from typing import Any, Literal

from koikoi.rules.cards import Card, CardSet, Kind
from koikoi.rules.moves import DecisionKind, Move
from koikoi.rules.result import Result
from koikoi.util.messages import msg

SentenceKind = Literal["cut", "deal", "turn", "choose", "koikoi", "rule"]


def figure_of(title: str, figure: str | int) -> str:
    # Translators: A yaku, a counter or a player, and then a figure, such as "2/3" or "x2".
    return msg("{title} {figure}", title=title, figure=figure)


@dataclass(frozen=True)
class Declared:
    """A deal check that was shown after the deal, and pays `points` at the round's end."""

    id: str
    title: str
    japanese: str
    points: int
    cards: tuple[Card, ...]

    def _as_text(self) -> str:
        return figure_of(self.title, f"= {self.points}")

    def __str__(self) -> str:
        return str(self._as_text())


@dataclass(frozen=True)
class Player:
    """One seat. `shown` has the cards in its hand that the scene's seat has been shown.

    `is_called_you` tells the word "You" from a name.
    """

    seat: int
    name: str
    is_dealer: bool
    is_to_move: bool
    cards_left: int
    shown: tuple[Card, ...]
    passes: int
    is_called_you: bool = False
    declared: tuple[Declared, ...] = ()


@dataclass(frozen=True)
class Progress:
    """How near a side is to a yaku. `needed` is 0 if a plugin's function alone decides.

    `missing` has the uncaptured cards that would bring it nearer. `held_back` says why it does
    not count, if its cards are there.
    """

    id: str
    title: str
    japanese: str
    have: int
    needed: int
    value: int
    missing: tuple[Card, ...]
    held_back: str
    standing: str

    def _as_text(self) -> str:
        return figure_of(self.title, self.standing)

    def __str__(self) -> str:
        return str(self._as_text())

    @property
    def is_near(self) -> bool:
        """Whether it is made, or begun and within two cards or a third of its cards."""
        lacking = self.needed - self.have
        return bool(self.value or (self.have and lacking <= max(2, self.needed // 3)))


@dataclass(frozen=True)
class KindPile:
    """The captured cards printed as one kind. `note` says why the rules count them otherwise.

    `noted` has the cards that the note names.
    """

    kind: Kind
    cards: tuple[Card, ...]
    count: int
    note: str
    noted: tuple[Card, ...] = ()


@dataclass(frozen=True)
class Count:
    """Where a plugin's counter stands."""

    id: str
    title: str
    value: int

    def _as_text(self) -> str:
        return figure_of(self.title, self.value)

    def __str__(self) -> str:
        return str(self._as_text())


@dataclass(frozen=True)
class SideView:
    """A side: a lone player or a team. Its yaku come with those made first, then the nearest.

    `start` is its total before round 1. `handicap` tells of its handicap, if it has one.
    """

    name: str
    seats: tuple[int, ...]
    total: int
    calls: int
    piles: tuple[KindPile, ...]
    yaku: tuple[Progress, ...]
    counters: tuple[Count, ...]
    start: int = 0
    handicap: str = ""


@dataclass(frozen=True)
class HandCard:
    """A card of one's own. `takes` lists each choice of field cards that playing it would give.

    `forbidden_by` names the rule, if the card may not be played. `note` says what playing it
    does, if that is not to meet the field.
    """

    card: Card
    takes: tuple[tuple[Card, ...], ...]
    is_forbidden: bool
    forbidden_by: str
    note: str = ""


@dataclass(frozen=True)
class ScoreLine:
    """One step of a score, such as a yaku and `5`, or doubling and `x2`.

    `times` is that factor as a number, or None if the step multiplies nothing.
    """

    label: str
    japanese: str
    amount: str
    times: int | None = None


@dataclass(frozen=True)
class Score:
    """What a side's yaku pay, line by line. `shares` has each payer who owes something else."""

    name: str
    lines: tuple[ScoreLine, ...]
    score: int
    shares: tuple[ScoreLine, ...] = ()


@dataclass(frozen=True)
class Choice:
    """A legal move, in words. `detail` says what comes of it."""

    move: Move
    label: str
    detail: str = ""
    japanese: str = ""


@dataclass(frozen=True)
class Decision:
    """What the seat is asked. For a call, `score` is what stopping gains, and `risks` the danger.

    `payments` has the change in each seat's total for stopping, unless a plugin would have a hidden
    say. `forbidden` has the captures that a house rule has taken away, each labelled with the rule.
    """

    kind: DecisionKind
    question: str
    note: str
    choices: tuple[Choice, ...]
    score: Score | None = None
    risks: tuple[str, ...] = ()
    forbidden: tuple[Choice, ...] = ()
    payments: tuple[int, ...] = ()


@dataclass(frozen=True)
class Sentence:
    """Some events in words, which name the `cards`: in plain English, by their ids.

    `kind` tells a whole turn from the events that stand alone, as what a `rule` did.
    """

    kind: SentenceKind
    seat: int | None
    text: str
    cards: tuple[Card, ...] = ()


@dataclass(frozen=True)
class Outcome:
    """How a deal ended. `verdict` tells how the match did, if this deal was its last."""

    result: Result
    headline: str
    notes: tuple[str, ...]
    scores: tuple[Score, ...]
    verdict: str


@dataclass(frozen=True)
class Scene:
    """The table as one seat sees it, or with `seat` None as a spectator does.

    It has a `decision` if that seat is to move, and an `outcome` if the deal is over. `results`
    has the deals that have ended by then, and `told` counts the match's events up to there.
    `call` is the word for playing on, and is empty where nobody ever stops. `month` is as the
    rules count it, with the willow as 11. `eleventh_month` is the variant's, for naming months.
    """

    seat: int | None
    title: str
    round: int
    month: int
    stock: int
    players: tuple[Player, ...]
    sides: tuple[SideView, ...]
    counters: tuple[Count, ...]
    field: tuple[Card, ...]
    pending: Card | None
    hand: tuple[HandCard, ...]
    decision: Decision | None
    log: tuple[Sentence, ...]
    outcome: Outcome | None
    starting_points: int
    results: tuple[Result, ...]
    told: int
    call: str
    eleventh_month: str

    def to_document(self) -> dict[str, Any]:
        """The scene as data for JSON. Cards become their ids, and moves their text."""
        document: dict[str, Any] = as_plain(self)
        return document


def as_plain(value: object) -> Any:
    """A scene, or any part of one, as data for JSON."""
    if isinstance(value, Card | Move):
        return str(value)
    if is_dataclass(value):
        return {field.name: as_plain(getattr(value, field.name)) for field in fields(value)}
    if isinstance(value, Mapping):
        return {key: as_plain(item) for key, item in value.items()}
    return list(map(as_plain, value)) if isinstance(value, tuple | CardSet) else value
