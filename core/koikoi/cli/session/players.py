"""Tells people from bots in `--players`."""

from difflib import get_close_matches

from koikoi.game.bots.registry import BUILT_IN, LEVELS
from koikoi.game.record import HUMAN
from koikoi.util.text import fold

# A bot's name with one wrong letter is at least this similar to it. Sarah, Randy and Reed are less
# so.
_LIKENESS = 0.82
# Norma and Hardy are as close to `normal` and `hard` as a typo is, so a level must be spelt right.
_MISTYPED = [name for name in BUILT_IN if name not in LEVELS]


def seat_and_label(written: str) -> tuple[str, str]:
    """Who plays a seat, `human` or a bot's name, and what to call them.

    A name that does not start with a small letter is a person's, unless it is nearly a bot's.
    Any name at all can follow `human:`.
    """
    kind, colon, name = written.replace("：", ":").partition(":")
    if fold(kind) == HUMAN:
        return HUMAN, name.strip() or HUMAN
    folded = fold(written)
    is_bots = folded in LEVELS or get_close_matches(folded, _MISTYPED, cutoff=_LIKENESS)
    if colon or written[0].islower() or is_bots:
        return folded, folded
    return HUMAN, written
