"""A dealt hand of chaff alone wins at once, as in Hachi-hachi."""

from koikoi import DealCheck, Options, Pile, Schema, hookimpl, msg
from koikoi_plugins._cards import only_chaff


@hookimpl
def koikoi_options_schema() -> Schema:
    return Schema(points=Schema.number(msg("What the hand wins."), 6))


def is_all_chaff(hand: Pile) -> bool:
    """Every card is chaff, and nothing else."""
    return len(only_chaff(hand)) == len(hand)


@hookimpl
def koikoi_deal_checks(options: Options) -> list[DealCheck]:
    return [
        DealCheck(
            "chaff-hand",
            name=msg("Chaff Hand"),
            in_="hand",
            when=is_all_chaff,
            then="win",
            points=options["points"],
        )
    ]
