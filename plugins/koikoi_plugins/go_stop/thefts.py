"""The chaff that a turn's events steal from each opponent.

A theft is for an amount, which the victim makes up with cards. Any one card is enough for 1.
"""

from collections.abc import Iterator, Sequence
from functools import cache, lru_cache

from koikoi import Card, CardSet, Move, Options, msg
from koikoi.effects import AddCards, Ask, Capture, Effect, NewMove, Table
from koikoi_plugins.go_stop.events import STOLEN_EARLY, TurnEvent, holds_now, is_out_of_cards
from koikoi_plugins.go_stop.options import THEFTS, own_ppeok_steals_more, steals_as_laid, stolen_for
from koikoi_plugins.go_stop.text import REASONS

# A victim's answer, by the amount that is due. Records hold these names.
GIVE = "give"
_ANSWERS, _TOWARDS = {1: GIVE, 2: "give-first"}, "give-towards-"
_DUE = {answer: due for due, answer in _ANSWERS.items()}
QUESTION, GIVE_LABEL = msg("Which chaff do you give up?"), msg("Give", context="a move")
[SAKE_CUP] = CardSet(["sake-cup"])
Chaff = dict[Card, int]  # each card, and how many chaff it counts as


def thefts_for(events: Sequence[TurnEvent], options: Options, table: Table) -> list[Effect]:
    amounts, reasons, is_last_turn = [], [], is_out_of_cards(table)
    for event in events:
        if event in THEFTS and (not is_last_turn or holds_now(options, table, event)):
            if event == "own_ppeok" and own_ppeok_steals_more(options):
                amounts.append(2)
            elif count := stolen_for(options, event):
                amounts += [1] * count
            else:
                continue
            reasons.append(REASONS[event])
    effects: list[Effect] = []
    if not amounts:
        return effects
    adds_up = options["steals"]["counted_in"] == "chaff"
    if adds_up:
        amounts = [sum(amounts)]
    for victim in table.opponents:
        chaff = _stealable(options, table.of(victim))
        if chaff and options["victim_picks"]:
            # Each question may offer every card: koikoi drops an answer once its card has moved.
            for due in amounts:
                effects.append(_ask(victim, chaff, due))
        elif chaff:
            cards = _best_fit(chaff, amounts[0]) if adds_up else _cheapest(chaff, amounts)
            effects.append(_theft_of(cards, *reasons))
            if "laid_joker" in events:
                effects.append(AddCards(STOLEN_EARLY, cards))
    return effects


def give_up(options: Options, table: Table, move: Move) -> Iterator[Effect]:
    """The victim's answer. If the card counts for less than was due, they owe another."""
    due = _DUE.get(move.name) or int(move.name.removeprefix(_TOWARDS))
    rest = _stealable(options, table)
    due -= rest.pop(move.cards[0], due)
    yield Capture(move.cards, table.mover, why=msg("a theft"))
    if steals_as_laid(options):
        yield AddCards(STOLEN_EARLY, move.cards)
    if due > 0 and rest:
        yield _ask(table.seat, rest, due)


def _stealable(options: Options, victim: Table) -> Chaff:
    chaff = victim.captured.weights("chaff")
    if options["cup_is_safe"]:
        chaff.pop(victim.either_or_card or SAKE_CUP, None)
    return chaff


def _cheapest(chaff: Chaff, amounts: list[int]) -> tuple[Card, ...]:
    # Equals stay in the deck's order, which goes by month and ends with the jokers.
    if amounts == [1]:  # the usual theft, which seldom needs the sorting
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
def _theft_of(cards: tuple[Card, ...], *reasons: str) -> Capture:
    return Capture(cards, why=_why(*dict.fromkeys(reasons)))


@cache
def _why(*reasons: str) -> str:
    return msg("{reasons}", context="why chaff is stolen", reasons=reasons)


def _ask(victim: int, chaff: Chaff, due: int) -> Ask:
    answer = _ANSWERS.get(due) or f"{_TOWARDS}{due}"
    return Ask(QUESTION, [NewMove(answer, card, label=GIVE_LABEL) for card in chaff], victim)
