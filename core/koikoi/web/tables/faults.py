"""Reports a damaged save or a failing plugin. Their messages may name hidden cards."""

import re
import sys
from pathlib import Path

from koikoi.game.invitations import Invitation
from koikoi.rules.card_names import card_name
from koikoi.rules.cards import EVERY_CARD
from koikoi.util.errors import KoikoiError
from koikoi.util.messages import Text, code, joined, msg, render, substituted
from koikoi.util.text import printable
from koikoi.web.refusals import RefusedError, message_of, status_of

_IDS = [card.id for card in EVERY_CARD]
# A plugin's own text may have an id right beside a word of Japanese or Chinese.
_ANY_ID = re.compile(rf"(?<![\w-])(?:{'|'.join(_IDS)})(?![\w-])", re.ASCII)
# A text is equal to its English, so these stand for a card's name in every language.
_NAMES = {*_IDS, *map(card_name, _IDS)}
_HIDDEN = msg("(a card)", context="in the place of a card that must stay hidden")
_FOR_GUESTS = msg(
    "This game has met a fault in its rules or its save. The host can see what it is."
)


def redacted(error: KoikoiError, invitation: Invitation | None) -> RefusedError:
    """The error as a page may see it: without cards for the owner, without details for a guest."""
    if isinstance(error, RefusedError):
        return error
    words = _FOR_GUESTS if invitation else substituted(message_of(error), _without_cards)
    return RefusedError(words, status_of(error))


def _without_cards(part: str) -> str | None:
    if part in _NAMES:
        return _HIDDEN
    return None if isinstance(part, Text) else joined(_ANY_ID.split(part), _HIDDEN)


def report(error: KoikoiError, path: Path, lang: str) -> None:
    """Print the full message on the server's terminal."""
    if not isinstance(error, RefusedError):
        words = msg(
            "error: table {table}: {problem}", table=code(path.stem), problem=message_of(error)
        )
        print(printable(render(words, lang)), file=sys.stderr)
