"""Reports a damaged save or a failing plugin. Their messages may name hidden cards."""

import re
import sys
from pathlib import Path

from koikoi.game.invitations import Invitation
from koikoi.rules.cards import EVERY_CARD
from koikoi.util.errors import KoikoiError
from koikoi.util.text import printable
from koikoi.web.refusals import RefusedError, message_of, status_of

_CARD = re.compile(rf"(?<![\w-])({'|'.join(card.id for card in EVERY_CARD)})(?![\w-])")


def redacted(error: KoikoiError, invitation: Invitation | None) -> RefusedError:
    """The error as a page may see it: without cards for the owner, without details for a guest."""
    if isinstance(error, RefusedError):
        return error
    if invitation:
        words = "This game has met a fault in its rules or its save. The host can see what it is."
    else:
        words = _CARD.sub("(a card)", message_of(error))
    return RefusedError(words, status_of(error))


def report(error: KoikoiError, path: Path) -> None:
    """Print the full message on the server's terminal."""
    if not isinstance(error, RefusedError):
        print(printable(f"error: table {path.stem}: {message_of(error)}"), file=sys.stderr)
