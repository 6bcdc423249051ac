"""Asks a person for a move, and answers their questions on the way."""

from rich.text import Text

from koikoi.cli.session.answers import options_of, read_answer
from koikoi.cli.session.keyboard import QuitError, ask, confirm, is_typed, show_pages
from koikoi.game.match import Match, referee_of
from koikoi.game.undo import ONLY_ALONE, seat_that_may_undo
from koikoi.presentation.scene.hints import hint_for
from koikoi.presentation.scene.parts import Scene
from koikoi.presentation.scene.undo_prompt import undo_warning
from koikoi.presentation.sheets.formats import sheet_lines
from koikoi.presentation.sheets.rule_sheet import rule_sheet
from koikoi.presentation.terminal import guide
from koikoi.presentation.terminal.board import TableDrawing
from koikoi.presentation.terminal.card_text import in_readers_order
from koikoi.presentation.terminal.screen import Screen
from koikoi.presentation.terminal.story import log_lines, question_lines
from koikoi.rules.moves import Move
from koikoi.util.errors import NotationError
from koikoi.util.messages import as_text, listed, msg
from koikoi.util.text import fold

_ROOM_TO_TYPE = 8
_LINES_OF_A_TURN = 2
_SHORT_FORMS = {"?": "help", "h": "help", "q": "quit", "exit": "quit", "u": "undo"}


class UndoError(Exception):
    """The player typed undo."""


class Person:
    """Prompts whoever is at the keyboard, and runs commands such as `hint` and `rules`."""

    def __init__(self, match: Match, screen: Screen) -> None:
        self.match = match
        self.screen = screen
        self._undoing_seat = seat_that_may_undo(match)

    def choose(self, scene: Scene) -> Move:
        """Show what has just happened and the table, and ask for a move."""
        scene = in_readers_order(scene, self.screen.lang)
        assert scene.decision is not None
        self._show(scene, log_lines(scene.log, self.screen))
        count, question = len(options_of(scene)), scene.decision.question
        numbers = "1" if count == 1 else f"1-{count}"
        undo = () if self._undoing_seat is None else ("undo",)
        prompt = _prompt(question, numbers, "hint", *undo, "yaku", "rules", "help", "quit")
        if self.screen.text(prompt).cell_len + _ROOM_TO_TYPE > self.screen.width:
            prompt = _prompt(question, numbers, "help", "quit")
        while True:
            answer = ask(prompt, self.screen)
            if not self._run_command(answer, scene, len(referee_of(self.match).ended)):
                try:
                    return read_answer(answer, scene, self.screen.lang)
                except NotationError as error:
                    self.screen.say(as_text(error), "yellow")

    def pause(self, prompt: str, deal: int) -> None:
        """Wait for Enter, with a deal on show. Nothing shown here gives a hand away."""
        while self._run_command(ask(prompt, self.screen), None, deal):
            pass

    def _run_command(self, answer: str, scene: Scene | None, deal: int) -> bool:
        """Run the answer if it is a command, and return whether it was."""
        screen, command = self.screen, _command_of(answer)
        if command == "quit":
            raise QuitError
        if command == "undo":
            self._ask_to_undo(deal)
        elif command == "help":
            show_pages(guide.help_lines(self.match.variant, screen), screen)
        elif command == "cards":
            show_pages(guide.deck_lines(self.match.variant, screen), screen)
        elif command == "rules":
            show_pages(sheet_lines(rule_sheet(self.match.variant), screen), screen)
        elif command is None:
            return False
        elif scene is None:
            screen.say(msg("There is nothing to decide yet: press Enter first."))
        elif command == "hint":
            hint = hint_for(self.match, scene)
            screen.show(guide.hint_lines(hint, options_of(scene), scene.call, screen))
        elif command == "table":
            self._show(scene, [], whole=True)
        else:
            show_pages(guide.yaku_lines(scene, self.match.variant, screen), screen)
        return True

    def _ask_to_undo(self, deal: int) -> None:
        """Raises UndoError, unless it is not allowed or the player thinks better of it."""
        if self._undoing_seat is None:
            self.screen.say(ONLY_ALONE, "yellow")
            return
        if warning := undo_warning(referee_of(self.match), self._undoing_seat, deal):
            self.screen.say(warning, "yellow")
            if not confirm(msg("Reopen that round?"), self.screen):
                return
        raise UndoError

    def _show(self, scene: Scene, news: list[Text], whole: bool = False) -> None:
        assert scene.decision is not None
        screen = self.screen
        below = question_lines(scene, scene.decision, screen)
        room = screen.console.height - len(news) - len(below) - 1
        fitted = screen.is_terminal and not whole
        table = TableDrawing(scene, screen).lines(room if fitted else None)
        # Where not all of it fits, the oldest news is lost first, and then the top of the table.
        fits = not fitted or len(table) <= room + len(news[:-_LINES_OF_A_TURN])
        screen.show([*news, *table, *below] if fits else [*table, *news, *below])


def _prompt(question: str, numbers: str, *commands: str) -> str:
    answers = listed([numbers, *(guide.COMMANDS[command][0] for command in commands)])
    return msg("{question} [{answers}]:", question=question, answers=answers)


def _command_of(answer: str) -> str | None:
    word = fold(answer).removeprefix("help-")
    named = (command for command, (typed, _) in guide.COMMANDS.items() if is_typed(word, typed))
    return _SHORT_FORMS.get(word) or next(named, None)
