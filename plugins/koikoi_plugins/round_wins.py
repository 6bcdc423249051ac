"""Each round won pays 1, and the first to win enough rounds takes the match."""

from collections.abc import Mapping
from typing import Any

from koikoi import Problem, Result, Variant, hookimpl


@hookimpl
def koikoi_options_schema() -> dict[str, Any]:
    return {
        "type": "object",
        "additionalProperties": False,
        "properties": {
            "wins": {
                "description": "The rounds that a player must win.",
                "type": "integer",
                "minimum": 1,
                "default": 3,
            }
        },
    }


@hookimpl
def koikoi_validate(options: Mapping[str, Any], variant: Variant) -> list[Problem]:
    sides = 2 if variant.teams else variant.players
    longest = sides * (options["wins"] - 1) + 1
    if variant.rounds is None or variant.rounds >= longest:
        return []
    message = (
        f"the match may end after {variant.rounds} rounds with nobody on {options['wins']} wins"
    )
    return [Problem(message, f"Set rounds to {longest} or more.", "rounds", severity="warning")]


@hookimpl
def koikoi_payments(result: Result) -> list[int]:
    return [int(seat in result.winners) for seat in range(len(result.payments))]


@hookimpl
def koikoi_match_over(options: Mapping[str, Any], result: Result) -> bool | None:
    return True if max(result.wins) >= options["wins"] else None
