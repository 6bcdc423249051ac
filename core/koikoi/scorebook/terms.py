"""What a match's players agree on besides its rules: a price, how to settle up, and handicaps."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass
from typing import Any, Literal

from koikoi.rules.people import Handicap
from koikoi.rules.settings import SEAT_NAMES
from koikoi.rules.variant import Variant
from koikoi.scorebook.entries import in_field, placed, read_player
from koikoi.scorebook.money import Price, read_price
from koikoi.util.errors import NotationError
from koikoi.util.messages import msg
from koikoi.util.text import fold

_MOST_BALANCE = 100_000_000


@dataclass(frozen=True)
class Terms:
    """`handicaps` pairs a player with theirs. The schema describes each field."""

    price: Price | None = None
    settle: Literal["fewest", "pairs"] = "fewest"
    handicaps: tuple[tuple[int, Handicap], ...] = ()

    def to_document(self) -> dict[str, Any]:
        """The terms as keys of a match, omitting those that have their default values."""
        usual = asdict(Handicap()).items()
        handicaps = [
            {"player": player} | dict(item for item in asdict(one).items() if item not in usual)
            for player, one in self.handicaps
        ]
        document = {
            "price": self.price and self.price.text,
            "settle": self.settle != "fewest" and self.settle,
            "handicaps": handicaps,
        }
        return {key: value for key, value in document.items() if value}


NO_TERMS = Terms()


def read_terms(document: Mapping[str, Any], players: Sequence[str]) -> Terms:
    """The terms among the keys of a match that fits the schema. Raises NotationError."""
    with in_field("price"), placed(msg("the price of a point")):
        price = read_price(document.get("price", ""))
    handicaps: dict[int, Handicap] = {}
    place = msg("handicaps", context="a place in a scorebook")
    for number, given in enumerate(document.get("handicaps", ())):
        with in_field(f"handicaps.{number}"), placed(place):
            player = read_player(len(players), given["player"])
            if player in handicaps:
                raise NotationError(msg("{who} is given twice", who=players[player]))
            steps = {key: int(value) for key, value in given.items() if key != "player"}
            handicaps[player] = Handicap(**steps)
    return Terms(price, document.get("settle", "fewest"), tuple(sorted(handicaps.items())))


def handicaps_of(variant: Variant, terms: Terms, sides: int) -> list[Handicap]:
    """Each side's handicap. One that the rules give a seat goes to the player with its number.

    Raises NotationError.
    """
    by_rules = {SEAT_NAMES.index(seat) % sides: one for seat, one in variant.handicaps.items()}
    agreed = {player % sides: one for player, one in terms.handicaps}
    if len(agreed) < len(terms.handicaps):
        raise NotationError(msg("partners share one handicap: give it to one of them"))
    return [(by_rules | agreed).get(side, Handicap()) for side in range(sides)]


def balance_of(variant: Variant) -> int | None:
    """What everyone starts with, if nobody pays more than they hold."""
    return None if variant.shortfall == "owed" else variant.starting_points


def read_balance(typed: str, price: Price | None) -> int | None:
    """A balance in points, or in the unit of the price. None for a blank. Raises NotationError."""
    with in_field("balance"), placed(msg("the balance")):
        if (given := read_price(typed)) is None:
            return None
        is_money = price and given.unit and fold(given.unit) == fold(price.unit)
        points = given.amount / price.amount if price and is_money else given.amount
        if given.unit and not is_money:
            raise NotationError(msg("write it in points with no unit, or in the unit of the price"))
        if points > _MOST_BALANCE or points % 1:
            raise NotationError(
                msg("it must come to a whole number of points, up to {n:,}", n=_MOST_BALANCE)
            )
    return int(points)


def keys_for_balance(variant: Variant, balance: int | None) -> dict[str, Any]:
    """The keys that give some rules an agreed balance, or with None take theirs away."""
    if balance is None:
        start = variant.starting_points * variant.knockout
        # The limit is a multiple of what a winner holds, so from 0 it would let nobody win a point.
        limit = {} if start else {"winnings_limit": False}
        return {"shortfall": "owed", "starting_points": start} | limit
    shortfall = "forgiven" if variant.shortfall == "owed" else variant.shortfall
    return {"shortfall": shortfall, "starting_points": balance}
