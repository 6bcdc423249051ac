"""Tries: play against bots from a position of a finished match.

A try is a save like any other, in a folder that no list of games reads. Each visitor has one at
each table, and its address lies under the table's, so that a guest's invitation covers it.
"""

import contextlib
import hashlib
import os
import time
from dataclasses import replace
from pathlib import Path

from koikoi.game.bots.registry import LEVELS, load_bot
from koikoi.game.invitations import Invitation
from koikoi.game.match import Match, new_seed
from koikoi.game.record import HUMAN, Record, reseated
from koikoi.game.replay import before_move
from koikoi.game.store import SaveFile, games_folder
from koikoi.game.undo import with_undo_floor
from koikoi.util.errors import KoikoiError
from koikoi.util.messages import msg
from koikoi.web import limits
from koikoi.web.refusals import RefusedError, refusing_os_errors


def folder() -> Path:
    return games_folder().with_name("tries")


def is_try(path: Path) -> bool:
    return path.parent == folder()


def path_of(game: Path, invitation: Invitation | None) -> Path:
    """Where a visitor's try at a game is saved."""
    whose = os.fsencode(f"{game.name}/{invitation.key if invitation else ''}")
    return folder() / f"{hashlib.sha256(whose).hexdigest()[:32]}.json"


def from_position(record: Record, deal: int, move: int) -> Record:
    """A match that stands before one of a record's moves, with bots in all the other seats.

    That deal's cards lie as they did. Later deals are shuffled afresh, as the player has seen them.
    """
    if deal >= len(record.deals) or move >= len(record.deals[deal].moves):
        raise RefusedError(msg("The match has no such move."), 404)
    cut = replace(before_move(record, deal, move), seed=new_seed())
    match = Match.resume(with_undo_floor(cut, deal, move))
    cut = match.record()
    if len(cut.deals) != deal + 1 or len(cut.deals[deal].moves) != move:
        raise RefusedError(msg("Today's rules do not lead to that position."), 409)
    for seat, kind in enumerate(record.seats or ()):
        cut = reseated(cut, seat, HUMAN if seat == match.seat else _bot_for(kind))
    return cut


def file_for(path: Path) -> SaveFile:
    """Make room for a try, and delete those that nobody has played for long."""
    with refusing_os_errors(msg("The try cannot be saved"), 507):
        folder().mkdir(parents=True, exist_ok=True)
    for old in folder().glob("*.json"):
        with contextlib.suppress(OSError):
            if time.time() - old.stat().st_mtime > limits.TRY_DAYS * 24 * 3600:
                old.unlink()
    return SaveFile(path)


def _bot_for(kind: str) -> str:
    """A bot keeps its seat. The strongest stands in for a person, or for a bot that is not here."""
    with contextlib.suppress(KoikoiError):
        load_bot(kind)
        return kind
    return next(iter(LEVELS))
