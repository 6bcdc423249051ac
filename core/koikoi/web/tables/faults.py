"""Tells of a damaged save or a failing plugin, whose own words may name hidden cards."""

import re
import sys
from pathlib import Path

from koikoi.game.invitations import Invitation
from koikoi.rules.cards import EVERY_CARD
from koikoi.util.errors import KoikoiError
from koikoi.util.text import printable
from koikoi.web.refusals import RefusedError, status_of, words_of

_CARD = re.compile(rf"(?<![\w-])({'|'.join(card.id for card in EVERY_CARD)})(?![\w-])")


def fit_to_send(error: KoikoiError, invitation: Invitation | None) -> RefusedError:
    """The owner is told the place and the cause, with no card. A guest is told no path either."""
    if isinstance(error, RefusedError):
        return error
    if invitation:
        words = "This game has met a fault in its rules or its save. The host can see what it is."
    else:
        words = _CARD.sub("(a card)", words_of(error))
    return RefusedError(words, status_of(error))


def report(error: KoikoiError, path: Path) -> None:
    """The whole of it goes to the server's terminal."""
    if not isinstance(error, RefusedError):
        print(printable(f"error: table {path.stem}: {words_of(error)}"), file=sys.stderr)
