"""Recognises the special events of a turn, from the cards that it left behind."""

from typing import Literal

from koikoi import Card, CardSet, Options
from koikoi.effects import Table
from koikoi_plugins._cards import MONTHS
from koikoi_plugins.go_stop.house import House
from koikoi_plugins.go_stop.options import IN_THE_VERY_LAST, SAME, WITH_A_CARD

JOKERS = CardSet(["double-joker-1", "double-joker-2", "triple-joker"])
# Hidden counters. One side's holds its ppeok, each as its month and the jokers buried with it.
PPEOK_CARDS = "ppeok-months"
# The table's: jokers laid from a hand, the cards that those stole, and the last turn's discard
LAID, STOLEN_EARLY, DISCARD = "laid-jokers", "stolen-early", "discard"

# All but the first two may steal, and are named as in the option `steals`.
TurnEvent = Literal[
    "ppeok",  # both cards stay on the field, in a stack with a third
    "last_ppeok",  # the same cards in a last turn, where they make no stack
    "bomb",
    "bomb_on_discard",
    "stack",  # another player's ppeok captured
    "dealt_stack",
    "own_ppeok",
    "jjok",  # the turned card takes the played one
    "ttadak",  # the two cards take the other two of their month
    "sweep",  # the field is left empty
    "joker",
    "laid_joker",
    "buried_joker",
]
# The entry of `last_turn` for each event that a last turn may not allow
_LAST_TURN_ENTRY = {
    "dealt_stack": "stack",
    **{name: name for name in ("ppeok", "stack", "own_ppeok", "jjok", "ttadak", "sweep")},
}


def captured_in_turn(house: House, table: Table) -> CardSet:
    """What the mover has taken, without what their jokers have stolen already."""
    if house.steals_as_laid:
        return table.taken - table.counter_cards(STOLEN_EARLY)
    return table.taken


def may_have_events(house: House) -> str:
    """A formula that is true after every turn in which `events_of_turn` finds any."""
    tests = ["same_month(played, turned) == 2", "same_month(taken) == 4", 'not on_field("any")']
    if house.jokers_steal:
        tests += [f'taken("{joker}")' for joker in JOKERS]
    return " or ".join(tests)


def events_of_turn(house: House, table: Table, taken: CardSet) -> list[TurnEvent]:
    """What happened in the turn that is ending, in order. Most turns have no event."""
    played, turned = table.played, table.turned
    events: list[TurnEvent] = []
    if played and turned and played.month == turned.month:
        events = _pair_events(table, taken, played, turned)
    if not taken:
        return events
    if (fours := taken.by_month(4)) and "ttadak" not in events:
        if len(fours) > 1:
            fours = _in_order_of_capture(table, fours)
        for four in fours:
            events.append(_event_of_four(house, table, four))
    if not table.field:
        events.append("sweep")
    if house.jokers_steal and (jokers := taken & JOKERS):
        of_jokers = _joker_events(house, table, jokers)
        # A joker that cannot be buried is captured as it is turned, before the other cards.
        return events + of_jokers if house.options["jokers"]["buried"] else of_jokers + events
    return events


def holds_now(options: Options, table: Table, event: TurnEvent) -> bool:
    """False if this is a last turn in which, by `last_turn`, the event does not count."""
    if not is_out_of_cards(table) or event not in _LAST_TURN_ENTRY:
        return True
    when = when_it_holds(options, event)
    if when == WITH_A_CARD:
        return table.played is None
    if when == IN_THE_VERY_LAST:
        return not all(is_out_of_cards(table.of(seat)) for seat in table.seats)
    return bool(when)


def when_it_holds(options: Options, event: TurnEvent) -> str | bool:
    """What the event's entry of `last_turn` comes to."""
    when: str | bool = options["last_turn"][_LAST_TURN_ENTRY[event]]
    return when_it_holds(options, "stack") if when == SAME else when


def is_out_of_cards(table: Table) -> bool:
    """Whether the player has no card or pass left, which makes this their last turn."""
    return not (table.cards_left or table.passes)


def _pair_events(table: Table, taken: CardSet, played: Card, turned: Card) -> list[TurnEvent]:
    """For two cards of one month. A wild card may have parted them, so the whole month decides."""
    month = MONTHS[played.month]
    left = table.field & month
    if len(left) == 3 and played in left and turned in left:
        return ["ppeok"]
    won = taken & month
    if len(won) == 4:
        return ["ttadak"]
    # The two cards took each other, and nothing else.
    if not left and played in won and turned in won and len(taken - JOKERS) == 2:
        return ["jjok"]
    # With no stack in a last turn, the played card took its match, and the turned one stayed.
    if len(won) == 2 and turned in left and is_out_of_cards(table):
        return ["last_ppeok"]
    return []


def _in_order_of_capture(table: Table, fours: list[CardSet]) -> list[CardSet]:
    """A bomb comes first, then the played card, and then the turned one."""
    return sorted(fours, key=lambda four: 2 if table.turned in four else table.played in four)


def _event_of_four(house: House, table: Table, four: CardSet) -> TurnEvent:
    if (own := table.counter_cards(PPEOK_CARDS)) and own & four:
        return "own_ppeok"
    if table.played is None and table.turned not in four:
        is_on_discard = house.watches_discards and four & table.counter_cards(DISCARD)
        return "bomb_on_discard" if is_on_discard else "bomb"
    # Telling a dealt stack from a ppeok is slow, and most rules do not ask for it.
    if not house.tells_dealt_stacks or four & _every_ppeok(table):
        return "stack"
    return "dealt_stack"


def _joker_events(house: House, table: Table, jokers: CardSet) -> list[TurnEvent]:
    buried = jokers & _every_ppeok(table)
    others = jokers - buried
    if house.steals_as_laid:
        others -= table.counter_cards(LAID)
    return ["buried_joker" if joker in buried else "joker" for joker in (*others, *buried)]


def _every_ppeok(table: Table) -> CardSet:
    cards: CardSet = table.counter_cards(PPEOK_CARDS)
    for side in table.others:
        cards |= side.counter_cards(PPEOK_CARDS)
    return cards
