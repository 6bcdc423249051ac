"""Oni Koi-Koi: the phoenix is wild, but not for chaff."""

from collections.abc import Iterator, Sequence

from koikoi import Card, CardSet, Options, Position, Schema, hookimpl, msg
from koikoi.effects import Capture, Effect, Show, Table
from koikoi_plugins._cards import only_chaff

ONI = "phoenix"


@hookimpl
def koikoi_options_schema() -> Schema:
    return Schema(straight_to_pile=Schema.switch(msg("A dealt phoenix goes straight to the pile.")))


@hookimpl
def koikoi_after_deal(options: Options, table: Table) -> Iterator[Effect]:
    """Everyone is told who is dealt it."""
    for seat in table.seats:
        if ONI in table.of(seat).hand:
            yield Capture(ONI, seat) if options["straight_to_pile"] else Show(ONI)


@hookimpl
def koikoi_wild_cards() -> list[str]:
    return [ONI]


@hookimpl
def koikoi_captures(
    position: Position, card: Card, captures: Sequence[CardSet]
) -> list[CardSet] | None:
    """Played or turned, it takes its usual match, or any one card but chaff outside a stack.
    On the field outside a stack, any card but chaff may take it. A card that can capture must.
    """
    chaff = only_chaff(position.deck) - [ONI]
    if card in chaff:
        return None
    stacked = [other for stack in position.field.by_month(3) for other in stack]
    loose = position.field - chaff - stacked
    wild = [CardSet([other]) for other in loose if ONI in (card, other)]
    return [cards for cards in captures if cards] + wild or None
