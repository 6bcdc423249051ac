"""Oni Koi-Koi: the phoenix is wild, but not for chaff."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from koikoi import Card, CardSet, Position, hookimpl
from koikoi.effects import Capture, Effect, Show, Table
from koikoi_plugins._cards import only_chaff

ONI = "phoenix"


@hookimpl
def koikoi_options_schema() -> dict[str, Any]:
    return {
        "type": "object",
        "additionalProperties": False,
        "properties": {
            "straight_to_pile": {
                "description": "A phoenix dealt to a hand goes straight to its holder's pile.",
                "type": "boolean",
                "default": False,
            }
        },
    }


@hookimpl
def koikoi_after_deal(options: Mapping[str, Any], table: Table) -> Iterator[Effect]:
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
    lying = Counter(other.month for other in position.field)
    loose = [other for other in position.field - chaff if lying[other.month] < 3]
    wild = [CardSet([other]) for other in loose if ONI in (card, other)]
    return [cards for cards in captures if cards] + wild or None
