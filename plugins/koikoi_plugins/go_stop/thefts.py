"""The chaff that a turn's events steal from each opponent.

A theft is for an amount, which the victim makes up with cards. Any one card is enough for 1.
"""

from collections.abc import Iterator, Sequence
from functools import lru_cache

from koikoi import Card, CardSet, Move, msg
from koikoi.effects import AddCards, Ask, Capture, Effect, NewMove, Table
from koikoi_plugins.go_stop.events import STOLEN_EARLY, TurnEvent, holds_now, is_out_of_cards
from koikoi_plugins.go_stop.house import House
from koikoi_plugins.go_stop.text import REASONS

# A victim's answer, by the amount that is due. Records hold these names.
GIVE = "give"
_ANSWERS, _TOWARDS = {1: GIVE, 2: "give-first"}, "give-towards-"
_DUE = {answer: due for due, answer in _ANSWERS.items()}
QUESTION, GIVE_LABEL = msg("Which chaff do you give up?"), msg("Give", context="a move")
[SAKE_CUP] = CardSet(["sake-cup"])
Chaff = dict[Card, int]  # each card, and how many chaff it counts as


def thefts_for(events: Sequence[TurnEvent], house: House, table: Table) -> list[Effect]:
    if is_out_of_cards(table):
        events = _of_a_last_turn(events, house, table)
    amounts, why = _due_for(house, *events)
    effects: list[Effect] = []
    for victim in table.opponents if amounts else ():
        chaff = _stealable(house, table.of(victim))
        if chaff and house.victim_picks:
            # Each question may offer every card: koikoi drops an answer once its card has moved.
            for due in amounts:
                effects.append(_ask(victim, chaff, due))
        elif chaff:
            adds_up = house.adds_thefts_up
            cards = _best_fit(chaff, amounts[0]) if adds_up else _cheapest(chaff, amounts)
            effects.append(_theft_of(cards, why))
            if "laid_joker" in events:
                effects.append(AddCards(STOLEN_EARLY, cards))
    return effects


def _of_a_last_turn(events: Sequence[TurnEvent], house: House, table: Table) -> list[TurnEvent]:
    return [event for event in events if holds_now(house.options, table, event)]


@lru_cache(maxsize=1024)
def _due_for(house: House, *events: TurnEvent) -> tuple[tuple[int, ...], str]:
    """The amount of each theft that some events bring, and the reason to give."""
    stealing = [event for event in events if house.thefts.get(event)]
    if not stealing:
        return (), ""
    amounts = [amount for event in stealing for amount in house.thefts[event]]
    reasons = [*dict.fromkeys(REASONS[event] for event in stealing)]
    why = msg("{reasons}", context="why chaff is stolen", reasons=reasons)
    return (sum(amounts),) if house.adds_thefts_up else tuple(amounts), why


def give_up(house: House, table: Table, move: Move) -> Iterator[Effect]:
    """The victim's answer. If the card counts for less than was due, they owe another."""
    due = _DUE.get(move.name) or int(move.name.removeprefix(_TOWARDS))
    rest = _stealable(house, table)
    due -= rest.pop(move.cards[0], due)
    yield Capture(move.cards, table.mover, why=msg("a theft"))
    if house.steals_as_laid:
        yield AddCards(STOLEN_EARLY, move.cards)
    if due > 0 and rest:
        yield _ask(table.seat, rest, due)


def _stealable(house: House, victim: Table) -> Chaff:
    chaff = victim.captured.weights("chaff")
    if house.cup_is_safe:
        chaff.pop(victim.either_or_card or SAKE_CUP, None)
    return chaff


def _cheapest(chaff: Chaff, amounts: tuple[int, ...]) -> tuple[Card, ...]:
    # Equals stay in the deck's order, which goes by month and ends with the jokers.
    if amounts == (1,):  # the usual theft, which seldom needs the sorting
        for card, weight in chaff.items():
            if weight == 1:
                return (card,)
    ranked = sorted(chaff, key=chaff.__getitem__)
    count = 0
    for due in amounts:
        next_is_too_small = count < len(ranked) and chaff[ranked[count]] < due
        count += 2 if next_is_too_small else 1
    return tuple(ranked[:count])


def _best_fit(chaff: Chaff, due: int) -> tuple[Card, ...]:
    """Each time the largest card that fits what is still due, or else the smallest."""
    rest, cards = dict(chaff), []
    while due > 0 and rest:
        fitting = [card for card, weight in rest.items() if weight <= due]
        card = max(fitting, key=rest.__getitem__) if fitting else min(rest, key=rest.__getitem__)
        due -= rest.pop(card)
        cards.append(card)
    return tuple(cards)


@lru_cache(maxsize=4096)  # an effect never changes, so it can be made once and used again
def _theft_of(cards: tuple[Card, ...], why: str) -> Capture:
    return Capture(cards, why=why)


def _ask(victim: int, chaff: Chaff, due: int) -> Ask:
    answer = _ANSWERS.get(due) or f"{_TOWARDS}{due}"
    return Ask(QUESTION, [NewMove(answer, card, label=GIVE_LABEL) for card in chaff], victim)
