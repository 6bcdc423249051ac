"""Where matches are saved: the games folder, finding the latest game, and autosave."""

import contextlib
import os
import time
from collections.abc import Iterator
from pathlib import Path

import platformdirs

from koikoi.game.record import Record
from koikoi.game.record_reader import read_json
from koikoi.util.errors import RecordError
from koikoi.util.files import stamp_of, write_atomically

# These files, beside the games folder, hold the path of the last game with a person in it, and of
# the last between bots.
_LAST_PLAYED, _LAST_WATCHED = "latest.txt", "latest-of-bots.txt"
# In a game between bots, saving may take this many seconds, plus this share of the elapsed time.
_FREE_SECONDS, _SHARE_OF_TIME = 0.25, 0.1


def games_folder() -> Path:
    """The folder where games are saved when the user names no file."""
    return platformdirs.user_data_path("koikoi", appauthor=False) / "games"


def new_path() -> Path:
    """An unused file name in the games folder."""
    with contextlib.suppress(OSError):  # the first save reports it
        games_folder().mkdir(parents=True, exist_ok=True)
    while True:
        path = games_folder() / f"{time.strftime('%Y-%m-%d-%H%M')}-{os.urandom(2).hex()}.json"
        if not stamp_of(path):
            return path


def latest_game() -> Path | None:
    """The game that was saved last, whoever played it, finished or not."""
    return max(games_in_folder(_LAST_PLAYED, _LAST_WATCHED), key=_saved_at, default=None)


def latest_unfinished_game() -> Path | None:
    """The most recent unfinished game that a person was playing."""
    # A damaged save is not passed over: opening it will say what is wrong.
    games = games_in_folder(_LAST_PLAYED)
    return next((path for path in games if "totals" not in _document_in(path)), None)


def is_unfinished_game(path: Path) -> bool:
    """Whether a file looks like a record that can be played on."""
    document = _document_in(path)
    return "deals" in document and "totals" not in document


def would_lose_something(path: Path, record: Record, has_person: bool) -> bool:
    """Whether saving a continuation of `record` at this path would destroy anything."""
    if not (stamp_of(path) and path.stat().st_size):
        return False
    there, ours = _document_in(path), record.to_document()
    if any(there.get(key) != ours.get(key) for key in ("variant", "plugins", "seed", "seats")):
        return True
    # The same bots with the same seed will play the same match again. People may not.
    theirs, own = list(_steps(there)), list(_steps(ours))
    shared = len(theirs) if has_person else min(len(theirs), len(own))
    return theirs[:shared] != own[:shared]


class SaveFile:
    """The file of one match. `failure` is why the last save failed, or None if it did not."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.failure: RecordError | None = None
        self._stamp = stamp_of(path)
        self._opened_at = time.monotonic()
        self._seconds_saving = 0.0

    @property
    def is_changed_outside(self) -> bool:
        """Whether something else has written the file since it was opened or saved here."""
        return self._stamp is not None and stamp_of(self.path) not in (None, self._stamp)

    @property
    def is_in_games_folder(self) -> bool:
        return self.path.parent == games_folder()

    @property
    def is_due(self) -> bool:
        """Whether a game between bots should be saved now.

        Each save writes the whole record, so saving after every move would take quadratic time.
        Skipping a save loses nothing, since bots' moves follow from the seed.
        """
        elapsed = time.monotonic() - self._opened_at
        return self._seconds_saving <= _FREE_SECONDS + _SHARE_OF_TIME * elapsed

    def save(self, record: Record) -> None:
        """Overwrite the file with a record. An error is stored in `failure`, not raised."""
        started = time.monotonic()
        try:
            record.save(self.path)
            self.failure = None
        except RecordError as error:
            self.failure = error
        finally:  # even after Ctrl-C, so that our write is not taken for someone else's
            self._stamp = stamp_of(self.path)
            self._seconds_saving += time.monotonic() - started

    def move_to_games_folder(self) -> None:
        """Leave the present file as it is, and save to a new one from here on."""
        self.path, self._stamp = new_path(), None

    def remember(self, has_person: bool) -> None:
        """Note this file's path, so that `latest_game` finds it even outside the games folder."""
        pointer = games_folder().with_name(_LAST_PLAYED if has_person else _LAST_WATCHED)
        with contextlib.suppress(OSError):
            pointer.parent.mkdir(parents=True, exist_ok=True)
            write_atomically(pointer, str(self.path.resolve()))


def games_in_folder(*pointers: str) -> list[Path]:
    """The games in the games folder, newest first, after any that the `pointers` files name."""
    games: list[Path] = []
    for pointer in pointers:
        with contextlib.suppress(OSError, ValueError):
            games.append(Path(games_folder().with_name(pointer).read_text("utf-8")))
    with contextlib.suppress(OSError):
        games += sorted(games_folder().glob("*.json"), key=_saved_at, reverse=True)
    return list(filter(stamp_of, games))


def _saved_at(path: Path) -> int:
    return stamp[0] if (stamp := stamp_of(path)) else 0


def _document_in(path: Path) -> dict[str, object]:
    with contextlib.suppress(RecordError):
        if isinstance(document := read_json(path), dict):
            return document
    return {}


def _steps(document: dict[str, object]) -> Iterator[object]:
    deals = document.get("deals")
    for deal in deals if isinstance(deals, list) else [None]:
        match deal:
            case {"stock": stock, "moves": [*moves]}:
                yield from (stock, *moves)
            case _:
                yield None
