"""The lightning is wild, and never matches a willow."""

from collections.abc import Iterator, Sequence

from koikoi import DECK, Card, CardSet, DealCheck, Position, hookimpl, msg
from koikoi.effects import Capture, Table

WILD = CardSet(["lightning"])
WILLOWS = CardSet(card for card in DECK if card.flower == "willow")


@hookimpl
def koikoi_deal_checks() -> list[DealCheck]:
    # With the lightning no match for them, nothing could ever take these three.
    needs = [card.id for card in WILLOWS - WILD]
    return [
        DealCheck(
            "three-willows", name=msg("Three Willows"), in_="field", needs=needs, then="redeal"
        )
    ]


@hookimpl
def koikoi_wild_cards() -> CardSet:
    return WILD


@hookimpl
def koikoi_captures(
    position: Position, card: Card, captures: Sequence[CardSet]
) -> Sequence[CardSet] | None:
    """Played or turned, it must take any one card but a willow, even out of a stack. As the stock's
    last card it takes the whole field. On the field, the next card turned that is no willow must
    take it and nothing else; a card from the hand cannot.
    """
    field, is_turned = position.field, card == position.turned
    if card in WILD:
        if is_turned and not position.stock:
            return [field]
        return _each_of(field - WILLOWS)
    if card in WILLOWS:
        return _each_of((field & WILLOWS) - WILD)
    return [WILD] if is_turned else captures


def _each_of(cards: CardSet) -> list[CardSet]:
    return [CardSet([card]) for card in cards] or [CardSet()]


@hookimpl
def koikoi_before_scoring(table: Table) -> Iterator[Capture]:
    """Once the stock is used up, willows left on the field go to whoever captured a pair of
    willows, as does the lightning. Other cards left go to whoever has the lightning.
    """
    for seat in () if table.stock else (table.seat, *table.opponents):
        captured = table.of(seat).captured
        if len((captured & WILLOWS) - WILD) >= 2:
            yield Capture(table.field & WILLOWS, seat)
        if captured & WILD:
            yield Capture(table.field - WILLOWS, seat)
