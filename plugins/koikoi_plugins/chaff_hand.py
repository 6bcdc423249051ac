"""A dealt hand of chaff alone wins at once, as in Hachi-hachi."""

from collections.abc import Mapping
from typing import Any

from koikoi import CardSet, DealCheck, hookimpl


@hookimpl
def koikoi_options_schema() -> dict[str, Any]:
    return {
        "type": "object",
        "additionalProperties": False,
        "properties": {
            "points": {
                "description": "What the hand wins.",
                "type": "integer",
                "minimum": 1,
                "maximum": 1_000_000,
                "default": 6,
            }
        },
    }


def only_chaff(hand: CardSet) -> bool:
    """Every card is printed as chaff."""
    return all(card.kind == "chaff" for card in hand)


@hookimpl
def koikoi_deal_checks(options: Mapping[str, Any]) -> list[DealCheck]:
    return [
        DealCheck(
            "chaff-hand",
            name="Chaff Hand",
            in_="hand",
            when=only_chaff,
            then="win",
            points=options["points"],
        )
    ]
