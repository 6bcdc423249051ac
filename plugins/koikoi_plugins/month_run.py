"""A yaku for captured cards of one kind in consecutive months."""

from collections.abc import Iterable, Mapping
from typing import Any

from koikoi import Card, Position, Problem, Variant, Yaku, hookimpl


@hookimpl
def koikoi_options_schema() -> dict[str, Any]:
    return {
        "type": "object",
        "additionalProperties": False,
        "properties": {
            "kind": {
                "description": "The kind of card.",
                "enum": ["bright", "animal", "ribbon", "chaff"],
                "default": "animal",
            },
            "length": {
                "description": "How many months in a row.",
                "type": "integer",
                "minimum": 2,
                "maximum": 12,
                "default": 3,
            },
            "points": {
                "description": "What the yaku is worth.",
                "type": "integer",
                "minimum": 1,
                "maximum": 1_000_000,
                "default": 3,
            },
        },
    }


def longest_run(cards: Iterable[Card]) -> int:
    months = {card.month for card in cards}
    longest = run = 0
    for month in range(1, 13):
        run = run + 1 if month in months else 0
        longest = max(longest, run)
    return longest


@hookimpl
def koikoi_yaku(options: Mapping[str, Any]) -> list[Yaku]:
    kind, length = options["kind"], options["length"]

    def has_run(position: Position) -> bool:
        """They are in consecutive months."""
        return bool(longest_run(position.captured.weights(kind)) >= length)

    # `needs` spares most calls of the function.
    return [
        Yaku(
            "month-run",
            name="Month Run",
            needs=[{"count": length, "of": kind}],
            when=has_run,
            points=options["points"],
        )
    ]


@hookimpl
def koikoi_validate(options: Mapping[str, Any], variant: Variant) -> list[Problem]:
    kind = options["kind"]
    longest = longest_run(variant.deck.weights(kind))
    if options["length"] <= longest:
        return []
    message = (
        f"length is {options['length']}, and the deck's longest {kind} run is {longest} months"
    )
    return [Problem(message, f"Set length to {longest} or less.", severity="warning")]
