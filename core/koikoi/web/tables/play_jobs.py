"""The jobs of a match in play. Each change is saved before anything is shown of it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from koikoi.game.bots.registry import load_bot
from koikoi.game.match import Match, record_header
from koikoi.game.record import HUMAN, reseated
from koikoi.game.replay import rescored
from koikoi.game.undo import ONLY_ALONE, WHOLE_DEAL, seat_that_may_undo, take_back, with_undo_floor
from koikoi.presentation.scene.builder import scene_for
from koikoi.presentation.scene.hints import hint_for
from koikoi.presentation.scene.names import move_words, seat_names
from koikoi.rules.moves import Move
from koikoi.util.errors import IllegalMoveError, NotationError
from koikoi.util.messages import AsSpans, as_text, msg
from koikoi.web.refusals import RefusedError
from koikoi.web.tables.saved import SavedMatch, StaleError
from koikoi.web.tables.views import Viewer, view_of


@dataclass(frozen=True)
class Snapshot:
    """A table's state, with a view for each page. `mover` is None once the match is over."""

    version: str
    saved_at: int
    rules: str
    warnings: tuple[str, ...]
    seats: tuple[str, ...]
    names: tuple[str, ...]
    labels: tuple[str, ...]
    mover: int | None
    views: Mapping[Viewer, dict[str, Any]]


def look(path: Path, viewers: Sequence[Viewer]) -> Snapshot:
    return _snapshot(SavedMatch(path), viewers)


def move(path: Path, viewers: Sequence[Viewer], version: str, seat: int, text: str) -> Snapshot:
    """A person's move."""
    saved = _at_turn(path, version, seat)
    try:
        saved.apply(Move.parse(text))
    except (IllegalMoveError, NotationError) as error:
        raise RefusedError(msg("That move cannot be made: {problem}", problem=error)) from error
    saved.save()
    return _snapshot(saved, viewers)


def bot_move(path: Path, viewers: Sequence[Viewer], version: str, chosen: Move) -> Snapshot:
    saved = _at_version(path, version)
    saved.apply(chosen)
    saved.save()
    return _snapshot(saved, viewers)


def undo(path: Path, viewers: Sequence[Viewer], version: str, seat: int) -> Snapshot:
    saved = _at_version(path, version)
    if seat_that_may_undo(saved.match) != seat:
        raise RefusedError(ONLY_ALONE, 403)
    try:
        take_back(saved.match, seat)
    except IllegalMoveError as error:
        raise RefusedError(as_text(error)) from None
    saved.save()
    return _snapshot(saved, viewers)


def reseat(
    path: Path, viewers: Sequence[Viewer], seat: int, kind: str, was_friends: bool
) -> Snapshot:
    """Give a seat to a person or a bot."""
    saved = SavedMatch(path)
    if saved.match.is_over:
        raise RefusedError(msg("The match is over."))
    if kind != HUMAN:
        load_bot(kind)
    record = reseated(saved.match.record(), seat, kind)
    if was_friends:
        # The friend may come back to this hand. Undoing a play from it would leave a card known.
        record = with_undo_floor(record, len(record.deals) - 1, WHOLE_DEAL)
    saved.match = Match.resume(record)
    saved.save()
    return _snapshot(saved, viewers)


def rescore(path: Path) -> None:
    """Save the match with the points of today's rules. Its open pages follow the save."""
    saved = SavedMatch(path)
    saved.match = Match.resume(rescored(saved.match.record()))
    saved.save()


def think(path: Path, version: str) -> Move:
    """What the bot to move would do."""
    saved = _at_version(path, version)
    return saved.match.ask(load_bot(saved.seats[saved.match.seat]))


def hint(path: Path, version: str, seat: int) -> dict[str, Any]:
    match = _at_turn(path, version, seat).match
    found = hint_for(match, scene_for(match, seat))
    best = found.options[0].move
    advice = move_words(best, match.variant.call)
    # Translators: The move is a phrase such as "play the moon", and whole sentences say why.
    words = msg("{move}. {why}", context="a hint", move=advice, why=found.reason)
    return {"version": version, "move": str(best), "words": AsSpans(words)}


def _at_version(path: Path, version: str) -> SavedMatch:
    if (saved := SavedMatch(path)).version != version:
        raise StaleError
    return saved


def _at_turn(path: Path, version: str, seat: int) -> SavedMatch:
    saved = _at_version(path, version)
    if saved.match.is_over or saved.match.seat != seat or saved.seats[seat] != HUMAN:
        raise RefusedError(msg("It is not your turn."), 409)
    return saved


def _snapshot(saved: SavedMatch, viewers: Sequence[Viewer]) -> Snapshot:
    match, heading = saved.match, record_header(saved.match)
    return Snapshot(
        version=saved.version,
        saved_at=saved.saved_at,
        rules=match.variant.name,
        warnings=heading.warnings,
        seats=saved.seats,
        names=seat_names(heading, None),
        labels=heading.players,
        mover=None if match.is_over else match.seat,
        views={viewer: view_of(match, viewer) for viewer in set(viewers)},
    )
