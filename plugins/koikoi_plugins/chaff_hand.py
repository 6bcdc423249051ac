"""A dealt hand of chaff alone wins at once, as in Hachi-hachi."""

from collections.abc import Mapping
from typing import Any

from koikoi import DealCheck, Pile, hookimpl
from koikoi_plugins._cards import only_chaff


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


def is_all_chaff(hand: Pile) -> bool:
    """Every card is chaff, and nothing else."""
    return len(only_chaff(hand)) == len(hand)


@hookimpl
def koikoi_deal_checks(options: Mapping[str, Any]) -> list[DealCheck]:
    return [
        DealCheck(
            "chaff-hand",
            name="Chaff Hand",
            in_="hand",
            when=is_all_chaff,
            then="win",
            points=options["points"],
        )
    ]
