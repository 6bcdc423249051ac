"""Steps the kernel one checked move or deal at a time, and keeps the history."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace

from koikoi.cards import BIT_OF, CardSet, card_at, cards_in, mask_of
from koikoi.errors import IllegalMoveError
from koikoi.game.record import Deal
from koikoi.game.view import View
from koikoi.kernel import codes, cutting, dealing, rounds, turns
from koikoi.kernel.rng import Rng
from koikoi.kernel.state import State
from koikoi.rules.events import Event, new_event
from koikoi.rules.history import logged_event
from koikoi.rules.moves import Move, legal_moves
from koikoi.rules.result import Result, by_seat, result_of, scoresheet
from koikoi.rules.variant import Variant, rulebook
from koikoi.text import join_words


@dataclass(frozen=True)
class Ended:
    """A deal that is over: its last state, that which was priced, and the events so far."""

    state: State
    priced: State
    result: Result
    events: int


class Referee:
    """Each step works on a copy of the state, so a state once left behind never changes."""

    def __init__(self, variant: Variant, dealer: int) -> None:
        self.variant = variant
        self.book = rulebook(variant)
        self.state = State(self.book.tables)
        rounds.start_match(self.state, dealer)
        self.events: list[Event] = []
        self.deals: list[Deal] = []
        self.ended: list[Ended] = []
        # Where this deal's events start, and the plays that hint at a hand (see Sampler)
        self._deal_start = 0
        self._plays: list[tuple[State, int]] = []

    @classmethod
    def after_cut(cls, variant: Variant, seed: int) -> "Referee":
        """A referee for a new match, whose first dealer is found by the rules."""
        cuts: list[list[int]] = []
        dealer = cutting.first_dealer(rulebook(variant).tables, Rng(0), seed, cuts)
        referee = cls(variant, dealer)
        for cut in cuts:
            cards = tuple(map(card_at, cut))
            months = tuple(card.month for card in cards)
            shown = cards if variant.tied_cut == "higher-card" else ()
            seat = dealer if cut is cuts[-1] else None
            referee.events.append(new_event("cut", 1, seat, months=months, cards=shown))
        return referee

    def __copy__(self) -> "Referee":
        twin = Referee.__new__(Referee)
        growing = {name: getattr(self, name)[:] for name in ("events", "deals", "ended")}
        twin.__dict__ = self.__dict__ | growing
        return twin

    @property
    def needs_deal(self) -> bool:
        return self.state.phase == codes.PHASE_DEAL

    @property
    def is_over(self) -> bool:
        return self.state.phase == codes.PHASE_OVER

    def view(self, seat: int) -> View:
        events = tuple(self.events[self._deal_start :])
        plays = [(state.seen_by(seat), card) for state, card in self._plays if state.seat != seat]
        return View(self.variant, self.state.seen_by(seat), seat, events, plays)

    def deal_shuffled(self, seed: int) -> None:
        state = self.state.refereed_copy()
        dealing.deal_shuffled(state, Rng(0), seed)
        self.open_deal(state, dealt_cards(state))

    def deal_given(self, deal: Deal) -> None:
        state = self.state.refereed_copy()
        hands = [mask_of(hand) for hand in deal.hands]
        dealing.deal_given(state, hands, mask_of(deal.field), [BIT_OF[c.id] for c in deal.stock])
        self.open_deal(state, replace(deal, moves=(), payments=None))

    def open_deal(self, state: State, deal: Deal) -> None:
        self._deal_start, self._plays = len(self.events), []
        self.deals.append(deal)
        field = cards_in(state.laid_field)
        self.events.append(new_event("deal", state.round, state.dealer, cards=field))
        self._advance_to(state, 0)

    def apply(self, move: Move) -> None:
        """Make a move. Raises IllegalMoveError."""
        before = self.state
        legal = legal_moves(before)
        move = replace(move, cards=tuple(CardSet(move.cards)))  # in deck order
        if move not in legal:
            rule = self.book.who_forbids(before, move)
            problem = f"is forbidden by the rule {rule}" if rule else "is not legal"
            raise IllegalMoveError(f"{move} {problem}: {self._what_is_legal(legal)}")
        state = self.state.refereed_copy()
        turns.apply(state, legal[move])
        if move.kind == "play" and self.book.tables.playable_hook is not None:
            self._plays = [*self._plays, (before, mask_of(move.cards))]
        self.deals[-1] = replace(self.deals[-1], moves=(*self.deals[-1].moves, move))
        self._advance_to(state, len(before.log))

    def ask_again(self) -> None:
        """Give the seat to move its moves, in a state whose hands are imagined."""
        state, told = self.state.refereed_copy(), len(self.state.log)
        turns.ask_again(state)
        self._advance_to(state, told)

    @contextmanager
    def all_or_nothing(self) -> Iterator[None]:
        """Undo the steps taken inside if anything, even Ctrl-C, interrupts them."""
        before = (self.state, self._deal_start, self._plays)
        events, ended = len(self.events), len(self.ended)
        deals, last_deal = len(self.deals), self.deals[-1:]
        try:
            yield
        except BaseException:
            self.state, self._deal_start, self._plays = before
            del self.events[events:], self.ended[ended:]
            self.deals[deals - len(last_deal) :] = last_deal
            raise

    def _what_is_legal(self, legal: dict[Move, int]) -> str:
        if not legal:
            return f"the {'match' if self.is_over else 'deal'} is over"
        return f"seat {self.state.seat} is to {join_words(map(str, legal), 'or')}"

    def _advance_to(self, state: State, already_told: int) -> None:
        news = state.log[already_told:]
        self.events += [logged_event(self.book, state.round, *entry) for entry in news]
        self.state = state
        if state.phase >= codes.PHASE_DEAL:
            self._end_deal(state)

    def _end_deal(self, state: State) -> None:
        result, unpaid = result_of(self.book, state), state.copy()
        if state.scored:
            unpaid.assume(state.scored)
        by_side = [
            None if seat == codes.NOBODY else scoresheet(self.book, unpaid, seat)
            for seat in state.scorers[: state.tables.sides]
        ]
        sheets = by_seat(state.tables, by_side)
        own = None if result.winner is None else sheets[result.winner]
        self.deals[-1] = replace(self.deals[-1], payments=result.payments)
        details = {"result": result, "scoresheet": own, "scoresheets": sheets}
        self.events.append(new_event("result", state.round, result.winner, **details))
        if self.is_over:
            champion = None if state.champion == codes.NOBODY else state.champion
            self.events.append(new_event("end", state.round, champion))
        self.ended.append(Ended(state, unpaid, result, len(self.events)))


def dealt_cards(state: State) -> Deal:
    """The cards as they were dealt, for a state that has just been."""
    tables = state.tables
    hands = tuple(map(cards_in, state.dealt_hands[: tables.seats]))
    stock = tuple(map(card_at, filter(None, state.stock[tables.dealt_size : tables.deck_size])))
    return Deal(state.dealer, hands, cards_in(state.laid_field), stock)
