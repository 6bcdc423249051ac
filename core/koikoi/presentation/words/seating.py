"""Words the set-up of a game: how many cards to deal, and who are partners."""

from dataclasses import dataclass

from koikoi.rules.variant import Variant
from koikoi.util.text import counted


@dataclass(frozen=True)
class Seating:
    """`deal` and `partners` are sentences. With no teams, `partners` is empty."""

    players: int
    teams: bool
    deal: str
    partners: str


def seating_of(variant: Variant) -> Seating:
    partners = "Players 1 and 3 are a team, against players 2 and 4." if variant.teams else ""
    return Seating(variant.players, variant.teams, f"{cards_to_deal(variant)}.", partners)


def cards_to_deal(variant: Variant) -> str:
    return (
        f"Deal {counted(variant.hand_size, 'card')} to each player and "
        f"{variant.field_size or 'none'} face up to the field"
    )
