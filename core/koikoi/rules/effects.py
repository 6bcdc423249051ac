"""What a plugin's hook can ask to happen. Making one does nothing: the hook must return it.

A `seat` left out is `table.seat`.
"""

import sys
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from functools import wraps
from typing import ClassVar, Literal

from koikoi.rules.cards import Card, Cards, CardSet, set_of
from koikoi.util.errors import NotationError
from koikoi.util.messages import Wording, code, msg, translated


@dataclass(frozen=True)
class _Written:
    """Records the source line that created it, so that an error can point there."""

    # The fields that people read, which may be given as mappings by language
    _TEXTS: ClassVar[tuple[str, ...]] = ("why",)
    _line: tuple[str, int] = field(init=False, repr=False, compare=False)

    def __post_init__(self) -> None:
        caller = sys._getframe(2)  # past this method and `__init__`
        own = self.__dict__
        own["_line"] = caller.f_code.co_filename, caller.f_lineno
        if "answers" in own and isinstance(own["answers"], Iterator):
            own["answers"] = tuple(own["answers"])
        if "cards" in own and type(own["cards"]) is not CardSet:
            own["cards"] = set_of(own["cards"])
        for key in self._TEXTS:
            if not isinstance(text := own[key], str):
                own[key] = translated(text) if isinstance(text, Mapping) else str(text or "")


@dataclass(frozen=True)
class Effect(_Written):
    """The base of every effect. `why` is for the log and the ledger, such as "a sweep"."""

    why: Wording = field(default="", kw_only=True, repr=False)


@dataclass(frozen=True)
class Capture(Effect):
    """Cards go to a seat's pile, from the field, a hand or another pile."""

    cards: Card | Cards
    seat: int | None = None


@dataclass(frozen=True)
class ToHand(Effect):
    """Cards go to a seat's hand from the field, a pile, or face down from another hand."""

    cards: Card | Cards
    seat: int | None = None


@dataclass(frozen=True)
class ToField(Effect):
    """Cards go to the field from a hand or a pile. They lie there, and capture nothing."""

    cards: Card | Cards


@dataclass(frozen=True)
class Draw(Effect):
    """Cards go from the stock, as far as it lasts, to a seat's hand or pile or to the field."""

    count: int = 1
    seat: int | None = None
    _: KW_ONLY
    to: Literal["hand", "pile", "field"] = "hand"


@dataclass(frozen=True)
class Flip(Effect):
    """The mover turns one more stock card, if there is one, and it meets the field as usual."""


@dataclass(frozen=True)
class Play(Effect):
    """The mover plays a card from the hand, just as though they had chosen it."""

    card: Card | str


@dataclass(frozen=True)
class Show(Effect):
    """Everyone sees these cards, or only the seat `to` does. They stay in their hands."""

    cards: Card | Cards
    to: int | None = None


@dataclass(frozen=True)
class Add(Effect):
    """A counter goes up by `amount`, which may be negative."""

    counter: str
    amount: int = 1
    seat: int | None = None


@dataclass(frozen=True)
class AddCards(Effect):
    """A counter that holds cards gains these. The cards themselves stay where they are."""

    counter: str
    cards: Card | Cards
    seat: int | None = None


@dataclass(frozen=True)
class RemoveCards(Effect):
    """A counter that holds cards loses any of these that it has."""

    counter: str
    cards: Card | Cards
    seat: int | None = None


@dataclass(frozen=True)
class Reset(Effect):
    """A counter is set to `value`, or without one goes back to its start, or is emptied."""

    counter: str
    value: int | None = None
    seat: int | None = None


@dataclass(frozen=True)
class Pay(Effect):
    """Points change hands at once, however the deal ends. The seat left out is the bank."""

    amount: int
    _: KW_ONLY
    by: int | None = None
    to: int | None = None


def _with_named_seats(plain: Callable[..., None]) -> Callable[..., None]:
    """Python's own error for `Pay(1, 0)` counts arguments, and does not say what to write."""

    @wraps(plain)
    def start(self: Pay, *unnamed: object, **named: object) -> None:
        if len(unnamed) > 1:
            example = code(f"Pay({unnamed[0]!r}, by=SEAT, to=SEAT)")
            raise NotationError(msg("name who pays and who is paid: {example}", example=example))
        plain(self, *unnamed, **named)
        caller = sys._getframe(1)
        self.__dict__["_line"] = caller.f_code.co_filename, caller.f_lineno

    return start


Pay.__init__ = _with_named_seats(Pay.__init__)  # type: ignore[method-assign]


@dataclass(frozen=True)
class GivePass(Effect):
    """A seat gains passes. Each stands for a hand card, and makes a turn of the stock alone."""

    count: int = 1
    seat: int | None = None


@dataclass(frozen=True)
class EndRound(Effect):
    """The round ends: drawn, or won by a seat, for its yaku or for exactly `score`."""

    winner: int | None = None
    score: int | None = None


@dataclass(frozen=True)
class Redeal(Effect):
    """The deal is void, and the same round is dealt again."""


@dataclass(frozen=True)
class NextTurn(Effect):
    """The turn after this one is this seat's, and play goes on from there."""

    seat: int | None = None


@dataclass(frozen=True)
class NewMove(_Written):
    """A move to offer, or an answer to a question. Unless it is `secret`, making it shows it
    and its `cards` to everyone.

    A `free` move is made beside playing a card, and any other instead. While a `required` move is
    on offer, no card may be played.
    """

    _TEXTS = ("label",)
    name: str
    cards: Card | Cards = ()
    _: KW_ONLY
    label: Wording = ""
    free: bool = False
    required: bool = False
    secret: bool = False


@dataclass(frozen=True)
class Ask(Effect):
    """A seat must choose one of `answers`, once this moment's other effects are done."""

    _TEXTS = ("why", "question")
    question: Wording
    answers: Sequence[NewMove | str]
    seat: int | None = None


@dataclass(frozen=True)
class Then(Effect):
    """Your `koikoi_make_move` gets this move and a fresh table, after any earlier questions.

    Nobody decides it, and nobody is told of it.
    """

    name: str
    cards: Card | Cards = ()
    seat: int | None = None
