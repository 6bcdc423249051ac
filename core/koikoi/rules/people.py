"""The rules that are about people, and not cards: a player's handicap, and who sits out."""

from dataclasses import dataclass
from typing import Literal


@dataclass(frozen=True)
class Handicap:
    """Points to `start` with. Each win then gets `add`, and after that `times`."""

    start: int = 0
    add: int = 0
    times: int = 1


@dataclass(frozen=True)
class SittingOut:
    """What a scorebook does with more people than seats. Attributes are the YAML keys."""

    dealer_plays: bool = True
    sales_paid_by: Literal["nobody", "non-dealers", "all-players", "losers"] = "nobody"
    sales_join_score: bool = False
    drop_out_fee: int = 0
    drop_out_step: int = 0
    drop_out_twice: bool = True
    after_draw: Literal["choose-again", "same-players"] = "choose-again"
    blank_from: int | None = None
    multiplied: bool = False
