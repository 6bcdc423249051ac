"""The `View`: what one seat may know of a match. It is all that a bot is given."""

from typing import Any

from koikoi.kernel.offers import Question
from koikoi.kernel.playouts.sampling import Sampler
from koikoi.kernel.rng import Rng
from koikoi.kernel.state import State
from koikoi.rules.cards import Card, card_at
from koikoi.rules.events import Event
from koikoi.rules.history import with_signals
from koikoi.rules.moves import Move, moves_of
from koikoi.rules.position import Pile, Position, pile_of
from koikoi.rules.result import Scoresheet, scoresheet
from koikoi.rules.variant import Variant, rulebook


class View(Position):
    """A seat's Position, plus its hand and its legal moves. It contains no hidden cards."""

    __slots__ = ("_events", "_plays", "_seat", "_state", "_variant")

    def __init__(
        self,
        variant: Variant,
        seen: State,
        seat: int,
        events: tuple[Event, ...],
        plays: list[tuple[State, int]],
    ) -> None:
        super().__init__(rulebook(variant), seen.facts(seat))
        self._variant = variant
        self._state = seen
        self._seat = seat
        self._events = events
        self._plays = plays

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
        """How many cards the opponents have in hand, added up."""
        return sum(other.cards_left for other in self.others)

    @property
    def shown(self) -> tuple[Pile, ...]:
        """For each seat, the cards in its hand that were shown to everyone, or to this seat."""
        return tuple(pile_of(cards, self) for cards in shown_hands(self._state, self._seat))

    @property
    def passes(self) -> int:
        """How many passes the seat holds."""
        return self._state.passes[self._seat]

    @property
    def question(self) -> str | None:
        """What a plugin is asking the seat, if its moves are answers."""
        return next((one.text for one in self._state.agenda if isinstance(one, Question)), None)

    @property
    def unseen(self) -> Pile:
        """The cards in the stock and the other hands, together."""
        return pile_of(self._state.unseen_by(self._seat), self)

    @property
    def pending(self) -> Card | None:
        """The played or turned card that waits for a choice of capture."""
        return card_at(self._state.pending) if self._state.pending else None

    @property
    def legal_moves(self) -> tuple[Move, ...]:
        """The seat's moves. Empty when it is not to move."""
        return moves_of(self._state) if self._state.seat == self._seat else ()

    @property
    def events(self) -> tuple[Event, ...]:
        """What has happened in this deal, with any `Show` that was to or by this seat alone."""
        if self._state.signals:
            return tuple(with_signals(self._events, self._state))
        return self._events

    @property
    def scoresheet(self) -> Scoresheet:
        """What stopping would pay as things stand."""
        return scoresheet(self._rules, self._state, self._seat)

    def __reduce__(self) -> tuple[Any, ...]:
        plays = [(before.packed(), card) for before, card in self._plays]
        return _unpickled, (self._variant, self._state.packed(), self._seat, self._events, plays)


def _unpickled(
    variant: Variant, seen: Any, seat: int, events: tuple[Event, ...], plays: list[tuple[Any, int]]
) -> View:
    def unpacked(packed: Any) -> State:
        state = State(rulebook(variant).config)
        state.unpack(packed)
        return state

    return View(variant, unpacked(seen), seat, events, [(unpacked(p), card) for p, card in plays])


def seen_state(view: View) -> State:
    """The kernel state behind a view, with the hidden cards blanked."""
    return view._state


def public_events(view: View) -> tuple[Event, ...]:
    """Those of a view's events that everyone knows of."""
    return view._events


def shown_hands(seen: State, seat: int | None) -> list[int]:
    """By seat, the hand cards that have been shown, in a state as `seat` sees it."""
    hands = seen.hands[: seen.config.seats]
    return [hand & seen.shown[n] if n == seat else hand for n, hand in enumerate(hands)]


def sampler(view: View, seed: int) -> Sampler:
    """A sampler of the hidden cards, consistent with all that the view's seat has seen."""
    return Sampler(view._state, view.seat, view._plays, Rng(seed))
