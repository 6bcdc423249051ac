"""Steps the kernel one checked move or deal at a time, and keeps the history."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace

from koikoi.cards import BIT_OF, CardSet, card_at, cards_in, mask_of
from koikoi.errors import IllegalMoveError
from koikoi.game.events import Event, EventKind
from koikoi.game.moves import Move, legal_moves
from koikoi.game.record import Deal
from koikoi.game.view import View
from koikoi.kernel import codes, dealing, rounds, turns
from koikoi.kernel.rng import Rng
from koikoi.kernel.state import State
from koikoi.rules.result import result_of, scoresheet
from koikoi.rules.variant import Variant, rulebook
from koikoi.text import join_words

_TURN_EVENTS: dict[int, EventKind] = {
    codes.LOG_PLAY: "play",
    codes.LOG_DRAW: "draw",
    codes.LOG_CAPTURE: "capture",
    codes.LOG_MISS: "miss",
}


class Referee:
    """Each step works on a copy of the state, so a state once left behind never changes."""

    def __init__(self, variant: Variant, dealer: int) -> None:
        self.variant = variant
        self.book = rulebook(variant)
        self.state = State(self.book.tables)
        rounds.start_match(self.state, dealer)
        self.events: list[Event] = []
        self.deals: list[Deal] = []
        # Where this deal's events start, and the plays that hint at a hand (see Sampler)
        self._deal_start = 0
        self._plays: list[tuple[State, int]] = []

    def __copy__(self) -> "Referee":
        twin = Referee.__new__(Referee)
        twin.__dict__ = self.__dict__ | {"events": self.events[:], "deals": self.deals[:]}
        return twin

    @property
    def needs_deal(self) -> bool:
        return self.state.phase == codes.PHASE_DEAL

    @property
    def is_over(self) -> bool:
        return self.state.phase == codes.PHASE_OVER

    def view(self, seat: int) -> View:
        events = tuple(self.events[self._deal_start :])
        return View(self.variant, self.state, seat, events, self._plays)

    def deal_shuffled(self, seed: int) -> None:
        state = self.state.copy()
        dealing.deal_shuffled(state, Rng(0), seed)
        self.open_deal(state, dealt_cards(state))

    def deal_given(self, deal: Deal) -> None:
        state = self.state.copy()
        hands = [mask_of(hand) for hand in deal.hands]
        dealing.deal_given(state, hands, mask_of(deal.field), [BIT_OF[c.id] for c in deal.stock])
        self.open_deal(state, replace(deal, moves=(), payments=None))

    def open_deal(self, state: State, deal: Deal) -> None:
        self._deal_start, self._plays = len(self.events), []
        self.deals.append(deal)
        self.events.append(
            Event("deal", state.round, state.dealer, cards=cards_in(state.dealt_field))
        )
        self._advance_to(state)

    def apply(self, move: Move) -> None:
        """Make a move. Raises IllegalMoveError."""
        before = self.state
        legal = legal_moves(before)
        move = replace(move, cards=tuple(CardSet(move.cards)))  # in deck order
        if move not in legal:
            raise IllegalMoveError(f"{move} is not legal: {self._what_is_legal(legal)}")
        state = before.copy()
        state.log = []
        turns.apply(state, legal[move])
        self.events += [self._event(state, *entry) for entry in state.log]
        if move.kind == "stop":
            self.events.append(Event("stop", state.round, before.seat))
        if move.kind == "play" and self.book.tables.playable_hook is not None:
            self._plays = [*self._plays, (before, legal[move])]
        self.deals[-1] = replace(self.deals[-1], moves=(*self.deals[-1].moves, move))
        self._advance_to(state)

    @contextmanager
    def all_or_nothing(self) -> Iterator[None]:
        """Undo the steps taken inside if anything, even Ctrl-C, interrupts them."""
        before = (self.state, self._deal_start, self._plays)
        events, deals, last_deal = len(self.events), len(self.deals), self.deals[-1:]
        try:
            yield
        except BaseException:
            self.state, self._deal_start, self._plays = before
            del self.events[events:]
            self.deals[deals - len(last_deal) :] = last_deal
            raise

    def _what_is_legal(self, legal: dict[Move, int]) -> str:
        if not legal:
            return f"the {'match' if self.is_over else 'deal'} is over"
        return f"seat {self.state.seat} is to {join_words(map(str, legal), 'or')}"

    def _event(self, state: State, code: int, seat: int, card: int, taken: int) -> Event:
        if code != codes.LOG_KOIKOI:
            return Event(_TURN_EVENTS[code], state.round, seat, card_at(card), cards_in(taken))
        forgone = scoresheet(self.book, state.before_call(seat), seat)
        return Event("koikoi", state.round, seat, scoresheet=forgone)

    def _advance_to(self, state: State) -> None:
        self.state = state
        if state.phase < codes.PHASE_DEAL:
            return
        result = result_of(self.book, state)
        sheet = (
            scoresheet(self.book, state.before_payment(), state.winner) if state.by_yaku else None
        )
        self.deals[-1] = replace(self.deals[-1], payments=result.payments)
        self.events.append(
            Event("result", state.round, result.winner, result=result, scoresheet=sheet)
        )
        if self.is_over:
            leader = rounds.leader(state)
            self.events.append(
                Event("end", state.round, None if leader == codes.NOBODY else leader)
            )


def dealt_cards(state: State) -> Deal:
    """The deal that a state is in, with the cards still in its stock."""
    hands = tuple(map(cards_in, state.dealt_hands))
    stock = tuple(map(card_at, state.stock[state.stock_top :]))
    return Deal(state.dealer, hands, cards_in(state.dealt_field), stock)
