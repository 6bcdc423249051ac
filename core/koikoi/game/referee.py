"""Steps the kernel one checked move or deal at a time, and keeps the history.

Cython compiles this with the kernel, since every move of a `Match` goes through it.
"""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

from koikoi.game.record import Deal, Difference
from koikoi.game.view import View
from koikoi.kernel import codes, dealing, declarations, first_dealer, moves, rounds, turns
from koikoi.kernel.rng import Rng
from koikoi.kernel.state import State
from koikoi.rules.cards import BIT_OF, card_at, cards_in, mask_of
from koikoi.rules.events import Event, new_event
from koikoi.rules.history import OF_CARDS, event_of_cards, logged_event
from koikoi.rules.moves import Move, decode, moves_of, number_of
from koikoi.rules.result import Result, result_of, scoresheets_of
from koikoi.rules.stopping import gains_by_stopping
from koikoi.rules.variant import Variant, rulebook
from koikoi.util.errors import IllegalMoveError
from koikoi.util.messages import any_of, msg, verbatim


class Ended(NamedTuple):
    """A deal that is over: its last state, its result, and the count of events so far."""

    state: State
    result: Result
    events: int


class Referee:
    """Each step works on a copy of the state, so a state once left behind never changes."""

    def __init__(self, variant: Variant, dealer: int) -> None:
        self.variant = variant
        self.book = rulebook(variant)
        self.state = State(self.book.config)
        rounds.start_match(self.state, dealer)
        self.events: list[Event] = []
        self.ended: list[Ended] = []
        # For each deal: its moves, and its cards if they were given and not shuffled
        self.moves: list[tuple[Move, ...]] = []
        self._given: list[Deal | None] = []
        # Where a stored match does not follow from today's rules, by the deal's index
        self.differences: dict[int, Difference] = {}
        # Where this deal's events start, and the plays that hint at a hand (see Sampler)
        self._deal_start = 0
        self._plays: tuple[tuple[State, int], ...] = ()
        # The deals that have ended and have been asked for, as a record holds them
        self._written: tuple[Deal, ...] = ()

    @classmethod
    def after_cut(cls, variant: Variant, seed: int) -> Referee:
        """A referee for a new match, whose first dealer is found by the rules."""
        cuts: list[list[int]] = []
        dealer = first_dealer.first_dealer(rulebook(variant).config, Rng(0), seed, cuts)
        referee = cls(variant, dealer)
        for cut in cuts:
            cards = tuple(map(card_at, cut))
            months = tuple(card.month for card in cards)
            shown = cards if variant.tied_cut == "higher-card" else ()
            seat = dealer if cut is cuts[len(cuts) - 1] else None
            referee.events.append(new_event("cut", 1, seat, months=months, cards=shown))
        return referee

    def __copy__(self) -> Referee:
        twin = Referee(self.variant, 0)
        twin.state, twin.events, twin.ended = self.state, self.events[:], self.ended[:]
        twin.moves, twin._given, twin._written = self.moves[:], self._given[:], self._written
        twin._deal_start, twin._plays = self._deal_start, self._plays
        twin.differences = dict(self.differences)
        return twin

    @property
    def needs_deal(self) -> bool:
        return self.state.phase == codes.PHASE_DEAL

    @property
    def is_over(self) -> bool:
        return self.state.phase == codes.PHASE_OVER

    def deals(self) -> tuple[Deal, ...]:
        """The deals so far, as a record holds them."""
        for number in range(len(self._written), len(self.ended)):
            ended = self.ended[number]
            self._written += (self._deal(number, ended.state, ended.result.payments),)
        if len(self.moves) == len(self.ended):
            return self._written
        return (*self._written, self._deal(len(self.ended), self.state, None))

    def _deal(self, number: int, state: State, payments: tuple[int, ...] | None) -> Deal:
        cards = self._given[number] or _dealt_cards(state)
        return replace(cards, moves=self.moves[number], payments=payments)

    def view(self, seat: int) -> View:
        events, plays = tuple(self.events[self._deal_start :]), []
        for before, card in self._plays:
            if before.seat != seat:
                plays.append((before.seen_by(seat), card))
        return View(self.variant, self.state.seen_by(seat), seat, events, plays)

    def deal_shuffled(self, seed: int) -> None:
        state = self.state.refereed_copy()
        dealing.deal_shuffled(state, Rng(0), seed)
        self.open_deal(state, None)

    def deal_given(self, deal: Deal) -> None:
        """Deal known cards. If the deal has its payments, it will be settled on those."""
        state = self.state.refereed_copy()
        state.saved_points = deal.payments
        hands = [mask_of(hand) for hand in deal.hands]
        dealing.deal_given(state, hands, mask_of(deal.field), [BIT_OF[c.id] for c in deal.stock])
        self.open_deal(state, deal)

    def open_deal(self, state: State, given: Deal | None = None) -> None:
        self._deal_start, self._plays = len(self.events), ()
        self.moves.append(())
        self._given.append(given)
        field = cards_in(state.laid_field)
        self.events.append(new_event("deal", state.round, state.dealer, cards=field))
        self._advance_to(state, 0)

    def apply(self, move: Move) -> None:
        """Make a move. Raises IllegalMoveError."""
        before = self.state
        number = number_of(before, move)
        if number < 0:
            raise self._refusal(Move(move.kind, cards_in(mask_of(move.cards)), move.name))
        code, state = moves.move_at(before, number), before.refereed_copy()
        turns.apply(state, code)
        if code & codes.KIND_MASK == codes.MOVE_PLAY:
            self._plays += ((before, code >> codes.KIND_BITS),)
        self.moves[len(self.moves) - 1] += (decode(before, code),)
        first = len(self.events)
        self._advance_to(state, len(before.log))
        if code == codes.MOVE_KOIKOI:
            vars(self.events[first])["payments"] = gains_by_stopping(before)

    def apply_and_deal(self, move: Move, deal_on: Callable[[], None]) -> tuple[Event, ...]:
        """Make a move, call `deal_on` if that ends the deal, and return the new events.

        If anything interrupts this, even Ctrl-C, nothing has changed.
        """
        state, deal_start, plays = self.state, self._deal_start, self._plays
        events, ended, deals = len(self.events), len(self.ended), len(self.moves)
        made = self.moves[deals - 1]
        try:
            self.apply(move)
            if self.state.phase == codes.PHASE_DEAL:
                deal_on()
        except BaseException:
            self.state, self._deal_start, self._plays = state, deal_start, plays
            del self.events[events:], self.ended[ended:], self.moves[deals:], self._given[deals:]
            self.moves[deals - 1] = made
            raise
        return tuple(self.events[events:])

    def end_as_saved(self, deal: Deal, ending: int, winner: int, is_void: bool) -> None:
        """End a stored deal whose other moves today's rules cannot follow. They are all kept."""
        if len(self.ended) < len(self.moves):
            state = self.state.refereed_copy()
            declarations.end_as_saved(state, ending, winner, is_void)
            self._advance_to(state, len(self.state.log))
        self.moves[len(self.moves) - 1] = deal.moves

    def go_on_as_saved(self, dealer: int) -> None:
        """A stored match has a deal by `dealer` after this one, or with NOBODY it ends here."""
        last = self.ended.pop()
        del self.events[last.events - 1 - self.is_over :]
        rounds.go_on_as_saved(last.state, dealer)
        self._end_deal(last.state)

    def ask_again(self) -> None:
        """Give the seat to move its moves, in a state whose hands are imagined."""
        state, told = self.state.refereed_copy(), len(self.state.log)
        turns.ask_again(state)
        self._advance_to(state, told)

    def _refusal(self, move: Move) -> IllegalMoveError:
        if rule := self.book.who_forbids(self.state, move):
            problem = msg(
                "{move} is forbidden by the rule {id}", move=verbatim(move), id=verbatim(rule)
            )
        else:
            problem = msg("{move} is not legal", move=verbatim(move))
        if legal := moves_of(self.state):
            choices = any_of(map(verbatim, legal))
            # Translators: The moves are as they are typed, such as "play moon or play crane".
            instead = msg("seat {seat} is to {moves}", seat=self.state.seat, moves=choices)
        else:
            instead = msg("the match is over") if self.is_over else msg("the deal is over")
        return IllegalMoveError(msg("{problem}: {reason}", problem=problem, reason=instead))

    def _advance_to(self, state: State, already_told: int) -> None:
        for code, seat, card, detail in state.log[already_told:]:
            if code in OF_CARDS:  # the usual case, without the call
                self.events.append(event_of_cards(state.round, code, seat, card, detail))
            else:
                self.events.append(logged_event(self.book, state.round, code, seat, card, detail))
        self.state = state
        if state.phase >= codes.PHASE_DEAL:
            self._end_deal(state)

    def _end_deal(self, state: State) -> None:
        result, sheets = result_of(self.book, state), scoresheets_of(self.book, state)
        own = None if result.winner is None else sheets[result.winner]
        details = {"result": result, "scoresheet": own, "scoresheets": sheets}
        self.events.append(new_event("result", state.round, result.winner, **details))
        if self.is_over:
            champion = None if state.champion == codes.NOBODY else state.champion
            self.events.append(new_event("end", state.round, champion))
        self.ended.append(Ended(state, result, len(self.events)))


def _dealt_cards(state: State) -> Deal:
    """The cards as they were dealt, which play leaves as it is."""
    config = state.config
    hands = tuple(map(cards_in, state.dealt_hands[: config.seats]))
    stock = tuple(map(card_at, filter(None, state.stock[config.dealt_size : config.deck_size])))
    return Deal(state.dealer, hands, cards_in(state.laid_field), stock)
