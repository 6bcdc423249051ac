"""Keeps a match saved, and never at the cost of another file."""

import contextlib
import os
import time
from collections.abc import Iterator, Sequence
from pathlib import Path

import platformdirs

from koikoi.cli.options import HUMAN
from koikoi.cli.output import note, screen, shell_word
from koikoi.cli.session.keyboard import QuitError, ask, at_terminal
from koikoi.errors import KoikoiError, RecordError
from koikoi.files import write_atomically
from koikoi.game.match import Match
from koikoi.game.reading import read_json
from koikoi.render.screen import Screen


def games_folder() -> Path:
    """Where games go when no file is named."""
    return platformdirs.user_data_path("koikoi", appauthor=False) / "games"


def _pointer() -> Path:
    """A file that holds the path of the game played last, wherever that was saved."""
    return games_folder().with_name("latest.txt")


def latest_game() -> Path:
    """The unfinished game that was played last."""
    games: list[Path] = []
    with contextlib.suppress(OSError, ValueError):
        games += sorted(games_folder().glob("*.json"), key=lambda path: -path.stat().st_mtime_ns)
        games.insert(0, Path(_pointer().read_text("utf-8")))
    for path in games:
        # A damaged save is not passed over: opening it will say what is wrong.
        if path.is_file() and "totals" not in _document_in(path):
            return path
    raise KoikoiError(f"there is no unfinished game in {games_folder()}. Name one: --resume FILE")


class Saves:
    """Where one match is saved. With no `path`, nothing is."""

    def __init__(
        self, path: Path | None, is_chosen: bool, has_person: bool, plugin_path: Sequence[str]
    ) -> None:
        self.path = path
        self._is_chosen = is_chosen
        self._has_person = has_person
        self._plugin_path = plugin_path
        self._stamp = _stamp(path) if path else None
        self._failure: RecordError | None = None

    @classmethod
    def for_match(
        cls,
        match: Match,
        chosen: Path | None,
        resumed: Path | None,
        overwrite: bool,
        plugin_path: Sequence[str],
    ) -> "Saves":
        """Settle on a file, asking before anything else is overwritten."""
        has_person = HUMAN in (match.record().seats or ())
        if chosen and not overwrite and _would_lose_something(chosen, resumed, match, has_person):
            _confirm_overwrite(chosen)
        if resumed and match.is_over and not chosen:
            return cls(None, False, has_person, plugin_path)  # nothing will change
        path = chosen or resumed or (_new_path() if has_person else None)
        return cls(path, chosen is not None, has_person, plugin_path)

    def begin(self, match: Match) -> None:
        """The first save. If the file asked for cannot be written, the match does not start."""
        if self.path and self._is_chosen:
            match.record().save(self.path)
            self._stamp = _stamp(self.path)
        self.save(match)
        self._remember()

    def save(self, match: Match) -> None:
        """Save after a move. People are told of a failure and play on; bots stop."""
        if self.path is None:
            return
        if self._stamp and _stamp(self.path) not in (None, self._stamp):
            note(f"warning: something else has changed {self.path}, so it is left alone")
            self._move_to_new_file()
        try:
            match.record().save(self.path)
        except RecordError as error:
            if not self._has_person:
                self.path = None
                raise
            if self._failure is None:
                note(f"error: {error}. Any earlier save is whole. Trying again after each move.")
            self._failure = error
        else:
            if self._failure:
                note(f"Saving to {self.path} works again.")
            self._stamp, self._failure = _stamp(self.path), None

    def end(self, match: Match, out: Screen) -> bool:
        """Save a last time and say how to come back. Return whether all is where it should be."""
        self.save(match)
        failed = self._failure is not None
        if failed and self.path and self.path.parent != games_folder():
            self._move_to_new_file()
            self.save(match)
        if self.path is None:
            return True
        if self._failure:
            note(f"error: {self._failure}. The latest moves are not saved.")
            return False
        extras = "".join(f" --plugin-path {shell_word(path)}" for path in self._plugin_path)
        command = "replay" if match.is_over else "play --resume"
        out.say_whole(
            "The match is saved. To see it again:"
            if match.is_over
            else "The game is saved. To resume it:"
        )
        out.say_whole(f"  koikoi {command} {shell_word(self.path)}{extras}")
        return not failed

    def _move_to_new_file(self) -> None:
        self.path, self._stamp = _new_path(), None
        self._remember()

    def _remember(self) -> None:
        if self.path and self._has_person:
            with contextlib.suppress(OSError):
                _pointer().parent.mkdir(parents=True, exist_ok=True)
                write_atomically(_pointer(), str(self.path.resolve()))


def _new_path() -> Path:
    with contextlib.suppress(OSError):  # the first save reports it
        games_folder().mkdir(parents=True, exist_ok=True)
    return games_folder() / f"{time.strftime('%Y-%m-%d-%H%M')}-{os.urandom(2).hex()}.json"


def _stamp(path: Path) -> tuple[int, int] | None:
    """Something that changes when a file is written."""
    with contextlib.suppress(OSError):
        if path.is_file():
            return path.stat().st_mtime_ns, path.stat().st_size
    return None


def _document_in(path: Path) -> dict[str, object]:
    with contextlib.suppress(RecordError):
        if isinstance(document := read_json(path), dict):
            return document
    return {}


def _would_lose_something(path: Path, resumed: Path | None, match: Match, has_person: bool) -> bool:
    if not (stamp := _stamp(path)) or not stamp[1] or (resumed and path.samefile(resumed)):
        return False
    there, ours = _document_in(path), match.record().to_document()
    if any(there.get(key) != ours.get(key) for key in ("variant", "plugins", "seed", "seats")):
        return True
    # The same bots with the same seed will play the same match again. People may not.
    theirs, own = list(_steps(there)), list(_steps(ours))
    shared = len(theirs) if has_person else min(len(theirs), len(own))
    return theirs[:shared] != own[:shared]


def _steps(document: dict[str, object]) -> Iterator[object]:
    deals = document.get("deals")
    for deal in deals if isinstance(deals, list) else [None]:
        match deal:
            case {"stock": stock, "moves": [*moves]}:
                yield from (stock, *moves)
            case _:
                yield None


def _confirm_overwrite(path: Path) -> None:
    out = screen()
    with contextlib.suppress(QuitError):
        if at_terminal(out) and ask(
            f"{path} holds another game or file. Overwrite it? [y/N]", out
        ).lower() in ("y", "yes"):
            return
    advice = "Go on with it with --resume, choose another name, or pass --overwrite."
    raise KoikoiError(f"{path} exists already, and is left as it is. {advice}")
