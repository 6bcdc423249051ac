"""A match and its save, in a worker.

The file is the source of truth, since another worker, or `koikoi play`, may have written it last.
"""

import copy
from dataclasses import replace
from pathlib import Path
from typing import Any

from koikoi.game.locks import save_lock
from koikoi.game.match import Match, record_header, referee_of, retrace
from koikoi.game.record import Record, with_seats
from koikoi.game.record_reader import load_record, read_json
from koikoi.game.store import SaveFile
from koikoi.lint.purity import TrialMatch
from koikoi.loader.loading import Recipe
from koikoi.rules.moves import Move
from koikoi.rules.variant import Variant, rulebook
from koikoi.util.errors import KoikoiError
from koikoi.util.files import reason
from koikoi.util.messages import msg
from koikoi.web.refusals import RefusedError, refusing_os_errors
from koikoi.web.tables.tries import is_try
from koikoi.web.workers import cache


class StaleError(RefusedError):
    """A page acted on a table that has changed since."""

    def __init__(self) -> None:
        super().__init__(msg("The table has moved on, so that was not done."), 409)
        self.args = ()  # unpickling passes these to the constructor


class SavedMatch:
    """`match` is this job's own copy, so a change that is not saved leaves no trace."""

    def __init__(self, path: Path) -> None:
        self.file = SaveFile(path)
        self.saved_at = saved_at(path)
        document = read_json(path)
        known = _caught_up(cache.get(path), document)
        self.match = known or _resumed(load_record(path))
        # A record from another program may have no seed, or end between two deals.
        if self.match.is_over or known or _has_all_of(document, self.match):
            cache.put(path, (document, copy.copy(self.match)))
        else:
            self.save()

    @property
    def seats(self) -> tuple[str, ...]:
        """Who plays each seat: `human`, or a bot."""
        return record_header(self.match).seats or ()

    @property
    def version(self) -> str:
        """Changes at each save, even after an undo or a restart. It reveals no hidden card."""
        return f"{sum(map(len, referee_of(self.match).moves))}-{self.saved_at}"

    def apply(self, move: Move) -> None:
        """Make a move. Plugins that watch matches are not told of a try."""
        if is_try(self.file.path):
            retrace(self.match, move)
        else:
            self.match.apply(move)

    def save(self) -> None:
        book = rulebook(self.match.variant)
        if book.watchers and book.config.plugins_act:
            trial_match_of(self.match.variant).check_unchanged()
        record = self.match.record()
        with save_lock(self.file.path):
            if self.file.is_changed_outside:
                raise StaleError
            save(self.file, record)
            self.saved_at = saved_at(self.file.path)
        cache.put(self.file.path, (record.to_document(), copy.copy(self.match)))


def save(file: SaveFile, record: Record) -> None:
    """Save a record. The RefusedError for a failure names no path, since a guest may read it."""
    file.save(record)
    if file.failure and isinstance(cause := file.failure.__cause__, OSError):
        words = msg(
            "The game cannot be saved: {cause}. Nothing has changed, and nothing is lost. "
            "Try again when that is mended.",
            cause=reason(cause),
        )
        raise RefusedError(words, 507)


def trial_match_of(variant: Variant) -> TrialMatch:
    """The cached purity check. It raises PluginError, as an impure plugin's saves do not open."""
    return cache.get_or_create(("trial", Recipe.of(variant)), lambda: TrialMatch(variant))


def saved_at(path: Path) -> int:
    with refusing_os_errors(msg("The save of this game cannot be read"), 404):
        return path.stat().st_mtime_ns


def _resumed(record: Record) -> Match:
    # Tables under the same rules share them, and what the bots have learnt of them.
    variant = cache.get_or_create(Recipe.of(record.variant), lambda: record.variant)
    return Match.resume(replace(with_seats(record), variant=variant))


def _has_all_of(document: Any, match: Match) -> bool:
    """Whether the file has the match's seed, seats and deals, and so need not be saved again.

    Other keys are saved with the next move. Saving now would lose a changed plugin's warning.
    """
    now, keys = match.record().to_document(), ["seed", "seats"]
    # Moves that today's rules do not allow stay in the file until somebody plays on.
    if all(found.saved for found in referee_of(match).differences.values()):
        keys.append("deals")
    return all(document.get(key) == now.get(key) for key in keys)


def _caught_up(known: tuple[dict[str, Any], Match] | None, document: Any) -> Match | None:
    """Replay the newer moves on a copy of a cached match. None unless it then fits the file."""
    if known is None:
        return None
    earlier, match = known[0], copy.copy(known[1])
    if earlier == document:
        return match
    try:
        moves = [move for deal in document["deals"] for move in deal["moves"]]
        for move in moves[sum(len(deal["moves"]) for deal in earlier["deals"]) :]:
            retrace(match, Move.parse(move))
    except (KoikoiError, LookupError, TypeError, AttributeError):
        return None  # reading it afresh will say what is wrong, if anything is
    return match if match.record().to_document() == document else None
