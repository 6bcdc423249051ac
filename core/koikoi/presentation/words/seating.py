"""Words the set-up of a game: how many cards to deal, and who are partners."""

from dataclasses import dataclass

from koikoi.presentation.words.phrases import with_full_stop
from koikoi.rules.variant import Variant
from koikoi.util.messages import msg


@dataclass(frozen=True)
class Seating:
    """`deal` and `partners` are sentences. With no teams, `partners` is empty."""

    players: int
    teams: bool
    deal: str
    partners: str


def seating_of(variant: Variant) -> Seating:
    partners = msg("Players 1 and 3 are a team, against players 2 and 4.") if variant.teams else ""
    return Seating(variant.players, variant.teams, with_full_stop(cards_to_deal(variant)), partners)


def cards_to_deal(variant: Variant) -> str:
    if not variant.field_size:
        return msg(
            "Deal {n} card to each player and none to the field",
            "Deal {n} cards to each player and none to the field",
            n=variant.hand_size,
        )
    return msg(
        "Deal {n} card to each player and {field} face up to the field",
        "Deal {n} cards to each player and {field} face up to the field",
        n=variant.hand_size,
        field=variant.field_size,
    )
