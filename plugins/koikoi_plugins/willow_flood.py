"""If anyone captures all four willows, no yaku is paid in that round."""

from koikoi import Modifier, Position, hookimpl, msg


def is_flooded(position: Position) -> bool:
    """Someone has all four willows."""
    piles = (position.captured, *(other.captured for other in position.others))
    return any(pile("willow") == 4 for pile in piles)


@hookimpl
def koikoi_modifiers() -> list[Modifier]:
    return [Modifier("willow-flood", name=msg("Willow flood"), when=is_flooded, times=0)]
