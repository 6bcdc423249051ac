"""Converts the kernel's log to events, and defines the `History` that plugins can ask for."""

from collections.abc import Sequence
from functools import cached_property, lru_cache
from typing import Any

from koikoi.kernel import codes
from koikoi.kernel.facts import Snapshot
from koikoi.kernel.state import State
from koikoi.rules.cards import card_at, cards_in
from koikoi.rules.events import Event, EventKind, new_event
from koikoi.rules.result import Result, scoresheet
from koikoi.rules.rulebook import Rulebook
from koikoi.rules.sets import KIND_OF_READING

OF_CARDS: dict[int, EventKind] = {
    codes.LOG_PLAY: "play",
    codes.LOG_DRAW: "draw",
    codes.LOG_CAPTURE: "capture",
    codes.LOG_MISS: "miss",
    codes.LOG_PICK_UP: "pick-up",
    codes.LOG_KEEP: "keep",
    codes.LOG_STACK: "stack",
    codes.LOG_PASS: "pass",
    codes.LOG_STOP: "stop",
    codes.LOG_CLAIM: "claim",
    codes.LOG_REFILL: "refill",
}
_blank_state = lru_cache(maxsize=8)(State)  # copying a state is far quicker than making one


def logged_event(book: Rulebook, round: int, code: int, seat: int, card: int, detail: Any) -> Event:
    """The event for one entry of a state's log."""
    if code in OF_CARDS:
        return event_of_cards(round, code, seat, card, detail)
    if code == codes.LOG_EVENT:
        ready: Event = detail
        return ready
    if code == codes.LOG_KOIKOI:
        state = _blank_state(book.config).copy()
        state.assume(detail)
        state.tracer = None  # this score is only for display, so its reads are not traced
        return new_event("koikoi", round, seat, scoresheet=scoresheet(book, state, seat))
    if code == codes.LOG_CHOOSE:
        return new_event("choose", round, seat, card=card_at(card), name=KIND_OF_READING[detail])
    if code == codes.LOG_DECLARE:
        _, check, points, cards = detail
        names = {"name": book.check_ids[check], "label": book.check_titles[check]}
        return new_event("declare", round, seat, cards=cards_in(cards), points=points, **names)
    assert code == codes.LOG_MOVE
    named = {"name": detail.name, "label": detail.label, "rule": detail.site.plugin}
    return new_event("move", round, seat, cards=cards_in(detail.cards), **named)


@lru_cache(maxsize=2**14)  # as many as twelve rounds of four seats can have
def event_of_cards(round: int, code: int, seat: int, card: int, cards: int) -> Event:
    """The event for a log code in OF_CARDS. Events are immutable, so matches share a cache."""
    shown = card_at(card) if card else None
    return new_event(OF_CARDS[code], round, seat, card=shown, cards=cards_in(cards))


def with_signals(events: Sequence[Event], seen: State, since: int = 0) -> list[Event]:
    """A deal's public events from number `since` on, with the signals of a seat's state among them.

    The deal is followed by an event for each entry of the log, so a signal's place there fixes its
    place here.
    """
    told = list(events[since:])
    if seen.signals:
        deal = [event.kind for event in events].index("deal")
        for signal in reversed(seen.signals):
            if (place := deal + 1 + signal.place - since) > 0:
                told.insert(place, signal.event)
    return told


class History:
    """The public events so far. A hook or rule function gets it through a `history` parameter."""

    def __init__(self, book: Rulebook, facts: Snapshot) -> None:
        self._book = book
        self._facts = facts

    @cached_property
    def events(self) -> tuple[Event, ...]:
        """This deal's events since the cards were dealt, the earliest first."""
        return self._since(0)

    @cached_property
    def this_turn(self) -> tuple[Event, ...]:
        """The events of the current turn, or of the last turn if play is over."""
        return self._since(self._facts.turn_start)

    @property
    def results(self) -> tuple[Result, ...]:
        """How each earlier deal of the match ended, void ones too."""
        facts = self._facts
        return facts.results if facts.tracer is None else facts.tracer.earlier(facts.results)

    def _since(self, start: int) -> tuple[Event, ...]:
        facts = self._facts
        if facts.tracer is not None:
            facts.tracer.note(facts, "turns")
        return tuple(logged_event(self._book, facts.round, *entry) for entry in facts.log[start:])
