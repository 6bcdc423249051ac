"""Tells people from bots in `--players`."""

from koikoi.bots.registry import BUILT_IN
from koikoi.game.record import HUMAN
from koikoi.text import fold, nearest


def seat_and_label(written: str) -> tuple[str, str]:
    """Who plays a seat, `human` or a bot's name, and what to call them.

    A name that does not start with a small letter is a person's, unless it is nearly a bot's.
    Any name at all can follow `human:`.
    """
    kind, colon, name = written.replace("：", ":").partition(":")
    if fold(kind) == HUMAN:
        return HUMAN, name.strip() or HUMAN
    is_like_a_bot = colon or written[0].islower() or nearest(written, [*BUILT_IN, HUMAN])
    return (fold(written), fold(written)) if is_like_a_bot else (HUMAN, written)
