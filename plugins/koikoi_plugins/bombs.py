"""Holding all of a month that is not on the field, you may capture the four at once: a bomb.

The idea is Go-Stop's.
"""

from collections.abc import Iterator, Mapping
from typing import Any

from koikoi import DECK, CardSet, Move, hookimpl
from koikoi.effects import Capture, Effect, GivePass, NewMove, Table

MONTHS = {card.flower: CardSet(c for c in DECK if c.month == card.month) for card in DECK}


@hookimpl
def koikoi_options_schema() -> dict[str, Any]:
    return {
        "type": "object",
        "additionalProperties": False,
        "properties": {
            "three_cards_only": {
                "description": "A bomb needs three cards in the hand, and two will not do.",
                "type": "boolean",
                "default": False,
            },
            "compulsory": {
                "description": "A player who can bomb must.",
                "type": "boolean",
                "default": False,
            },
        },
    }


@hookimpl
def koikoi_moves(options: Mapping[str, Any], table: Table) -> Iterator[NewMove]:
    """It takes two or three cards from your hand, in the place of playing one."""
    sizes = (3,) if options["three_cards_only"] else (2, 3)
    flowers = [card.flower for card in table.hand]
    for flower in dict.fromkeys(flowers):
        if flowers.count(flower) in sizes and MONTHS[flower] <= table.hand | table.field:
            held = MONTHS[flower] & table.hand
            yield NewMove("bomb", held, label=f"Bomb the {flower}", required=options["compulsory"])


@hookimpl
def koikoi_make_move(move: Move) -> Iterator[Effect]:
    """For each card beyond the first you gain a pass: a later turn of the stock alone."""
    yield Capture(MONTHS[move.cards[0].flower])
    yield GivePass(len(move.cards) - 1)
