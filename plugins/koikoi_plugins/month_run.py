"""A yaku for captured cards of one kind in consecutive months."""

from collections.abc import Mapping
from typing import Any

from koikoi import DECK, Position, Problem, Yaku, hookimpl

# The longest runs that the deck holds: animals from April to November, for one
LONGEST = {"bright": 2, "animal": 8, "ribbon": 7, "chaff": 12}


@hookimpl
def koikoi_options_schema() -> dict[str, Any]:
    return {
        "type": "object",
        "additionalProperties": False,
        "properties": {
            "kind": {
                "description": "The kind of card, as printed.",
                "enum": list(LONGEST),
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


@hookimpl
def koikoi_yaku(options: Mapping[str, Any]) -> list[Yaku]:
    kind, length = options["kind"], options["length"]

    def has_run(position: Position) -> bool:
        """They are in consecutive months."""
        months = {card.month for card in position.captured if card.kind == kind}
        months.discard(0)  # a joker's
        return any(months.issuperset(range(month, month + length)) for month in months)

    # `needs` spares most calls of the function. It names cards, since a variant may change tags.
    cards = [card.id for card in DECK if card.kind == kind]
    return [
        Yaku(
            "month-run",
            name="Month Run",
            needs=[{"count": length, "of": cards}],
            when=has_run,
            points=options["points"],
        )
    ]


@hookimpl
def koikoi_validate(options: Mapping[str, Any]) -> list[Problem]:
    kind, longest = options["kind"], LONGEST[options["kind"]]
    if options["length"] <= longest:
        return []
    message = (
        f"length is {options['length']}, and the deck's longest {kind} run is {longest} months"
    )
    return [Problem(message, f"Set length to {longest} or less.", severity="warning")]
