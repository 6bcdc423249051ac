"""Holding all of a month that is not on the field, you may capture the four at once: a bomb.

The idea is Go-Stop's.
"""

from collections.abc import Iterator

from koikoi import DECK, Move, Options, Schema, hookimpl, msg
from koikoi.effects import Capture, Effect, GivePass, NewMove, Table
from koikoi_plugins._cards import MONTHS

LABELS = {card.month: msg("Bomb the {flower}", flower=card.flower_name) for card in DECK}


@hookimpl
def koikoi_options_schema() -> Schema:
    return Schema(
        three_cards_only=Schema.switch(
            msg("A bomb needs three cards in the hand, and not just two.")
        ),
        compulsory=Schema.switch(msg("A player who can bomb must.")),
    )


@hookimpl(when="same_month(hand, on_field) == 4")
def koikoi_moves(options: Options, table: Table) -> Iterator[NewMove]:
    """It takes two or three cards from your hand, in the place of playing one."""
    for held in table.hand.by_month(3 if options["three_cards_only"] else 2):
        first, *_ = held
        if len(held) < 4 and MONTHS[first.month] - held <= table.field:
            yield NewMove("bomb", held, label=LABELS[first.month], required=options["compulsory"])


@hookimpl
def koikoi_make_move(move: Move) -> Iterator[Effect]:
    """For each card beyond the first you gain a pass: a later turn of the stock alone."""
    yield Capture(MONTHS[move.cards[0].month])
    yield GivePass(len(move.cards) - 1)
