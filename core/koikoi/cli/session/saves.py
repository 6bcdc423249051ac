"""Saves a match that is played at the terminal, with the prompts and messages about that."""

import contextlib
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from koikoi.cli.output import note, screen, shell_word
from koikoi.cli.session.guests import check_no_guests
from koikoi.cli.session.keyboard import QuitError, at_terminal, confirm
from koikoi.game.locks import save_lock
from koikoi.game.match import Match
from koikoi.game.record import HUMAN, Record
from koikoi.game.store import SaveFile, is_unfinished_game, new_path, would_lose_something
from koikoi.lint.purity import TrialMatch
from koikoi.presentation.terminal.screen import Screen
from koikoi.rules.variant import rulebook
from koikoi.util.errors import KoikoiError
from koikoi.util.messages import code, joined, msg, paragraph


@dataclass
class Saves:
    """Where one match is saved. With no `file`, nothing is."""

    _file: SaveFile | None
    _is_chosen: bool  # whether `--save` named the file
    _has_person: bool
    _plugin_path: Sequence[str]
    _trial: TrialMatch | None = None
    _written: Record | None = None

    @classmethod
    def for_match(
        cls,
        match: Match,
        chosen: Path | None,
        resumed: SaveFile | None,
        overwrite: bool,
        plugin_path: Sequence[str],
    ) -> "Saves":
        """Settle on a file, asking before anything else is overwritten."""
        record = match.record()
        has_person = HUMAN in (record.seats or ())
        file = resumed
        if chosen is None:
            if resumed and match.is_over:
                file = None  # nothing will change
            elif not resumed and has_person:
                file = SaveFile(new_path())
        elif not (resumed and chosen.is_file() and chosen.samefile(resumed.path)):
            file = SaveFile(chosen)
            if not overwrite and would_lose_something(chosen, record, has_person):
                _confirm_overwrite(chosen)
        return cls(file, chosen is not None, has_person, plugin_path)

    def begin(self, match: Match) -> None:
        """Make the first save, and try out any plugins that act.

        The match does not start if the chosen file cannot be written, or if such a plugin fails.
        Moves made under a faulty plugin might never replay, even once it is corrected.
        """
        if file := self._file:
            self._write(file, match, must_work=self._is_chosen)
            file.remember(self._has_person)
        if rulebook(match.variant).config.plugins_act and not match.is_over:
            self._trial = TrialMatch(match.variant)

    def check_no_guests(self) -> None:
        """Stop if a friend has been invited in the browser, where the game then goes on."""
        if file := self._file:
            try:
                check_no_guests(file.path)
            except KoikoiError:
                self._file = None
                raise

    def save(self, match: Match) -> None:
        """Save after a move: always with a person, and between bots as often as is cheap."""
        if self._file and (self._has_person or self._file.is_due):
            self._write(self._file, match)
        if self._trial and rulebook(match.variant).watchers:
            self._trial.check_unchanged()  # before a rule can act on what a watcher has kept

    def end(self, match: Match, out: Screen) -> bool:
        """Save a last time and say how to come back. Return whether all is where it should be."""
        if (file := self._file) is None:
            return True
        self._write(file, match)
        failed = file.failure is not None
        if failed and not file.is_in_games_folder:
            self._move(file)
            self._write(file, match)
        if file.failure:
            note(msg("error: {problem}. The latest moves are not saved.", problem=file.failure))
            return False
        file.remember(self._has_person)  # another game may have been opened meanwhile
        words, command = msg("The game is saved. To resume it:"), "play --resume"
        if match.is_over:
            if self._has_person:
                mention_review(file.path, self._plugin_path, out)
            words, command = msg("The match is saved. To see it again:"), "replay"
        out.say_whole(words)
        out.say_whole(joined(("  ", command_line(command, file.path, self._plugin_path))))
        return not failed

    def _write(self, file: SaveFile, match: Match, must_work: bool = False) -> None:
        """Save the match. On a failure, people are warned and play on, and a game of bots stops."""
        record, earlier = match.record(), file.failure
        with save_lock(file.path):
            if file.is_changed_outside:
                if record == self._written:
                    return  # Nothing is new here, and a copy would hide the moves made elsewhere.
                note(
                    msg(
                        "warning: something else has changed {file}, so it is left alone",
                        file=code(file.path),
                    )
                )
                self._move(file)
            file.save(record)
        self._written = None if file.failure else record
        if file.failure and (must_work or not self._has_person):
            self._file = None
            raise file.failure
        if file.failure and not earlier:
            note(
                msg(
                    "error: {problem}. Any earlier save is whole. Trying again after each move.",
                    problem=file.failure,
                )
            )
        elif earlier and not file.failure:
            note(msg("Saving to {file} works again.", file=code(file.path)))

    def _move(self, file: SaveFile) -> None:
        file.move_to_games_folder()
        file.remember(self._has_person)


def mention_review(path: Path, plugin_path: Sequence[str], out: Screen) -> None:
    out.say_whole(msg("To find the mistakes, and how much was luck:"))
    out.say_whole(joined(("  ", command_line("review", path, plugin_path))))


def command_line(command: str, path: Path, plugin_path: Sequence[str]) -> str:
    """What to type to run a command on a saved game."""
    extras = "".join(f" --plugin-path {shell_word(folder)}" for folder in plugin_path)
    return code(f"koikoi {command} {shell_word(path)}{extras}")


def _confirm_overwrite(path: Path) -> None:
    out = screen()
    question = msg("{file} holds another game or file. Overwrite it?", file=code(path))
    with contextlib.suppress(QuitError):
        if at_terminal(out) and confirm(question, out):
            return
    advice = msg("Choose another name, or pass --overwrite.")
    if is_unfinished_game(path):
        advice = msg("Go on with it with --resume, choose another name, or pass --overwrite.")
    problem = msg("{file} exists already, and is left as it is.", file=code(path))
    raise KoikoiError(paragraph(problem, advice))
