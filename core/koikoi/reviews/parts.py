"""A review and its parts: plain data, with the sentences written."""

from dataclasses import dataclass
from typing import Any, Literal

from koikoi.presentation.scene.parts import as_plain
from koikoi.rules.cards import Card
from koikoi.rules.moves import Move

Verdict = Literal["best", "close", "mistake"]


@dataclass(frozen=True)
class Loss:
    """What a move gave up beside the best, in points of lead, with a 95% interval."""

    mean: float
    low: float
    high: float


NO_LOSS = Loss(0.0, 0.0, 0.0)


@dataclass(frozen=True)
class ReviewedMove:
    """A decision: the `move` is `record.deals[deal].moves[index]`.

    Where the match was at stake, `chance_lost` is how much of the chance to win it the move gave
    up, and `loss` counts that chance as points. Elsewhere it is None. `cost` gives the verdict
    and the loss in words.
    """

    deal: int
    index: int
    round: int
    turn: int
    seat: int
    hand: tuple[Card, ...]
    field: tuple[Card, ...]
    move: Move
    best: Move
    verdict: Verdict
    loss: Loss
    chance_lost: float | None
    move_text: str
    best_text: str
    cost: str
    reason: str


@dataclass(frozen=True)
class Chance:
    """A seat's chance to win the match after a move, or with `index` None after a deal.

    The first is from before deal 0, and has the `deal` -1 and the `round` 0. `at` counts the deals
    played by then, with a fraction for one that is under way.
    """

    deal: int
    index: int | None
    round: int
    at: float
    chance: float


@dataclass(frozen=True)
class Luck:
    """What a side gained on its average opponent, `result`, and the three parts that make it."""

    result: float
    own_mistakes: float
    others_mistakes: float
    luck: float
    text: str


@dataclass(frozen=True)
class SeatReview:
    """The summary for one seat. `costliest` has up to three mistakes, the worst first.

    `luck` is None until a whole deal has been reviewed.
    """

    seat: int
    name: str
    headline: str
    costliest: tuple[ReviewedMove, ...]
    chances: tuple[Chance, ...]
    luck: Luck | None


@dataclass(frozen=True)
class Review:
    """Each decision of the reviewed seats in the order of play, and a summary for each seat.

    `notes` say what was left out. It `is_complete` unless it was interrupted.
    """

    seed: int
    is_complete: bool
    notes: tuple[str, ...]
    seats: tuple[SeatReview, ...]
    decisions: tuple[ReviewedMove, ...]

    def to_document(self) -> dict[str, Any]:
        """The review as data for JSON. Moves become their text."""
        document: dict[str, Any] = as_plain(self)
        return document
