"""The chaff that a turn's events steal from each opponent."""

from collections.abc import Iterator
from functools import lru_cache

from koikoi import Card, Move, Options, msg
from koikoi.effects import Ask, Capture, Effect, NewMove, Table
from koikoi_plugins.go_stop.events import TurnEvent, is_out_of_cards
from koikoi_plugins.go_stop.text import REASONS

STEAL_IN_A_LAST_TURN = {TurnEvent.FOUR, TurnEvent.OWN_PPEOK, TurnEvent.JOKER}
STEAL = STEAL_IN_A_LAST_TURN | {TurnEvent.JJOK, TurnEvent.TTADAK, TurnEvent.SWEEP}
GIVE, GIVE_FIRST = "give", "give-first"  # a victim's answers; the second may cost another card
QUESTION, GIVE_LABEL = msg("Which chaff do you give up?"), msg("Give", context="a move")
Chaff = dict[Card, int]  # each card, and how many chaff it counts as


def thefts_for(events: list[TurnEvent], options: Options, table: Table) -> Iterator[Effect]:
    stealing = STEAL_IN_A_LAST_TURN if is_out_of_cards(table) else STEAL
    thefts = tuple([event for event in events if event in stealing])
    if not thefts:
        return
    for victim in table.opponents:
        chaff = _stealable(options, table.of(victim))
        if chaff and options["victim_picks"]:
            # Each question may offer every card: koikoi drops an answer once its card has moved.
            for theft in thefts:
                yield _ask(victim, chaff, GIVE_FIRST if theft is TurnEvent.OWN_PPEOK else GIVE)
        elif chaff:
            yield _theft_of(_cheapest(chaff, thefts), thefts)


def give_up(options: Options, table: Table, move: Move) -> list[Effect]:
    """The victim's answer. If GIVE_FIRST gave a card that counts as one, they owe another."""
    rest = _stealable(options, table)
    weight = rest.pop(move.cards[0], 0)
    theft = Capture(move.cards, table.mover, why=msg("a theft"))
    if move.name == GIVE_FIRST and weight == 1 and rest:
        return [theft, _ask(table.seat, rest, GIVE)]
    return [theft]


def _stealable(options: Options, victim: Table) -> Chaff:
    chaff = victim.captured.weights("chaff")
    if options["cup_is_safe"]:
        safe = victim.either_or_card or "sake-cup"
        return {card: weight for card, weight in chaff.items() if card != safe}
    return chaff


def _cheapest(chaff: Chaff, thefts: tuple[TurnEvent, ...]) -> tuple[Card, ...]:
    # Equals stay in the deck's order, which goes by month and ends with the jokers.
    ranked = sorted(chaff, key=chaff.__getitem__)
    count = 0
    for theft in thefts:
        next_is_single = count < len(ranked) and chaff[ranked[count]] == 1
        count += 2 if next_is_single and theft is TurnEvent.OWN_PPEOK else 1
    return tuple(ranked[:count])


@lru_cache(maxsize=4096)  # an effect never changes, so it can be made once and used again
def _theft_of(cards: tuple[Card, ...], thefts: tuple[TurnEvent, ...]) -> Capture:
    reasons = [REASONS[theft] for theft in dict.fromkeys(thefts)]
    return Capture(cards, why=msg("{reasons}", context="why chaff is stolen", reasons=reasons))


def _ask(victim: int, chaff: Chaff, answer: str) -> Ask:
    answers = [NewMove(answer, card, label=GIVE_LABEL) for card in chaff]
    return Ask(QUESTION, answers, victim)
