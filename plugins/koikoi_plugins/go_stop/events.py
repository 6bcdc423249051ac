"""Recognises the special events of a turn, from the cards that it left behind."""

from enum import IntEnum, auto

from koikoi import DECK, Card, CardSet, Options
from koikoi.effects import Table

MONTHS = dict(enumerate(CardSet(DECK).by_month(), 1))
JOKERS = CardSet(["double-joker-1", "double-joker-2", "triple-joker"])


class TurnEvent(IntEnum):
    FOUR = auto()  # a bomb, or a stack captured
    OWN_PPEOK = auto()  # a ppeok retaken by its maker, under own_ppeok_steals_more
    PPEOK = auto()  # both cards stay on the field, in a stack with a third
    LAST_PPEOK = auto()  # the same cards in a last turn, which makes no stack
    JJOK = auto()  # the turned card takes the played one
    TTADAK = auto()  # the two cards take the other two of their month
    SWEEP = auto()  # the field is left empty
    JOKER = auto()


def events_of_turn(options: Options, table: Table) -> list[TurnEvent]:
    """What happened in the turn that is ending, in order. Most turns have no event."""
    played, turned, taken = table.played, table.turned, table.taken
    events = []
    if played and turned and played.month == turned.month:
        events = _pair_events(table, played, turned)
    if not taken:
        return events
    if (fours := taken.by_month(4)) and TurnEvent.TTADAK not in events:
        if len(fours) > 1:  # in the order of their capture: a bomb, the played card, the turned one
            fours.sort(key=lambda four: 2 if turned in four else 1 if played in four else 0)
        own = table.counter_cards("ppeok-months")
        events += [TurnEvent.OWN_PPEOK if own and own & four else TurnEvent.FOUR for four in fours]
    if not table.field:
        events.append(TurnEvent.SWEEP)
    if options["jokers_steal"]:
        events += [TurnEvent.JOKER] * len(taken & JOKERS)
    return events


def _pair_events(table: Table, played: Card, turned: Card) -> list[TurnEvent]:
    """For two cards of one month. A wild card may have parted them, so the whole month decides."""
    left = table.field & MONTHS[played.month]
    if len(left) == 3 and played in left and turned in left:
        return [TurnEvent.PPEOK]
    won = table.taken & MONTHS[played.month]
    if len(won) == 4:
        return [TurnEvent.TTADAK]
    # The two cards took each other, and nothing else.
    if not left and played in won and turned in won and len(table.taken - JOKERS) == 2:
        return [TurnEvent.JJOK]
    # With no stack in a last turn, the played card took its match, and the turned one stayed.
    if len(won) == 2 and turned in left and is_out_of_cards(table):
        return [TurnEvent.LAST_PPEOK]
    return []


def is_out_of_cards(table: Table) -> bool:
    """Whether the player has no card or pass left, which makes this their last turn."""
    return not (table.cards_left or table.passes)
