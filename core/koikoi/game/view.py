"""What one seat may know."""

from koikoi.cards import Card, card_at
from koikoi.game.events import Event
from koikoi.game.moves import Move, legal_moves
from koikoi.kernel.rng import Rng
from koikoi.kernel.sampling import Sampler
from koikoi.kernel.state import State
from koikoi.rules.position import Pile, Position, pile_of
from koikoi.rules.result import Scoresheet, scoresheet
from koikoi.rules.variant import Variant, rulebook


class View(Position):
    """A seat's Position, with its hand and its moves. The hidden cards are not in it at all."""

    __slots__ = ("_events", "_plays", "_seat", "_state", "_variant")

    def __init__(
        self,
        variant: Variant,
        state: State,
        seat: int,
        events: tuple[Event, ...],
        plays: list[tuple[State, int]],
    ) -> None:
        super().__init__(rulebook(variant), state.facts(seat))
        self._variant = variant
        self._state = state.seen_by(seat)
        self._seat = seat
        self._events = events
        self._plays = [
            (before.seen_by(seat), card) for before, card in plays if before.seat != seat
        ]

    @property
    def variant(self) -> Variant:
        """The rules being played."""
        return self._variant

    @property
    def seat(self) -> int:
        """Whose view this is."""
        return self._seat

    @property
    def hand(self) -> Pile:
        """The seat's own hand."""
        return pile_of(self._state.hands[self._seat], self)

    @property
    def opponent_cards_left(self) -> int:
        """How many cards the opponent has in hand."""
        return self._state.cards_left[1 - self._seat]

    @property
    def unseen(self) -> Pile:
        """The cards in the stock and the opponent's hand, together."""
        return pile_of(self._state.unseen_by(self._seat), self)

    @property
    def pending(self) -> Card | None:
        """The played or turned card that waits for a choice of capture."""
        return card_at(self._state.pending) if self._state.pending else None

    @property
    def legal_moves(self) -> tuple[Move, ...]:
        """The seat's moves. Empty when it is not to move."""
        return tuple(legal_moves(self._state)) if self._state.seat == self._seat else ()

    @property
    def events(self) -> tuple[Event, ...]:
        """What has happened in this deal."""
        return self._events

    @property
    def scoresheet(self) -> Scoresheet:
        """What stopping would pay as things stand."""
        return scoresheet(self._rules, self._state, self._seat)


def seen_state(view: View) -> State:
    """The kernel state behind a view, with the hidden cards blanked."""
    return view._state


def sampler(view: View, seed: int) -> Sampler:
    """A source of imagined worlds that fit all that the view's seat has seen."""
    return Sampler(view._state, view.seat, view._plays, Rng(seed))
