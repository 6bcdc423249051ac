"""Asks a person for a move, and answers their questions on the way."""

from collections.abc import Sequence

from rich.text import Text

from koikoi.bots.search import SearchBot
from koikoi.cli.session.answers import options_of, read_answer
from koikoi.cli.session.keyboard import QuitError, ask, show_pages
from koikoi.errors import NotationError
from koikoi.game.match import Match, next_rng
from koikoi.game.moves import Move
from koikoi.game.view import View
from koikoi.render import guide
from koikoi.render.card_text import full_name, listed, month_label, with_kind
from koikoi.render.progress import close_to
from koikoi.render.rule_sheet import rule_sheet
from koikoi.render.scores import score_lines
from koikoi.render.screen import Screen
from koikoi.render.sheet_formats import sheet_lines
from koikoi.render.table import TableDrawing
from koikoi.text import counted, fold

_ROOM_TO_TYPE = 8
_SHORT_FORMS = {"?": "help", "h": "help", "q": "quit", "exit": "quit"}


class Person:
    """The keyboard's side of a match."""

    def __init__(self, match: Match, names: Sequence[str], screen: Screen) -> None:
        self.match = match
        self.names = names
        self.screen = screen

    def choose(self, news: list[Text]) -> Move:
        """Show what has just happened and the table, and ask for a move."""
        view = self.match.view()
        self._show(view, news)
        count = len(options_of(view))
        verb = {"play": "Play", "take": "Take"}.get(view.legal_moves[0].kind, "Stop or koi-koi?")
        numbers = "1" if count == 1 else f"1-{count}"
        prompt = f"{verb} [{numbers}, hint, yaku, rules, help, quit]:"
        if len(prompt) + _ROOM_TO_TYPE > self.screen.width:
            prompt = f"{verb} [{numbers}, help, quit]:"
        while True:
            answer = ask(prompt, self.screen)
            if not self._obeys(answer, view):
                try:
                    return read_answer(answer, view)
                except NotationError as error:
                    self.screen.say(str(error), "yellow")

    def pause(self, prompt: str) -> None:
        """Wait for Enter. Nothing shown here gives a hand away."""
        while self._obeys(ask(prompt, self.screen), None):
            pass

    def _obeys(self, answer: str, view: View | None) -> bool:
        screen, word = self.screen, fold(answer).removeprefix("help-")
        command = _SHORT_FORMS.get(word, word)
        if command == "quit":
            raise QuitError
        if command == "help":
            show_pages(guide.help_lines(screen), screen)
        elif command == "cards":
            show_pages(guide.deck_lines(screen), screen)
        elif command == "rules":
            show_pages(sheet_lines(rule_sheet(self.match.variant), screen), screen)
        elif command not in ("hint", "yaku", "table"):
            return False
        elif view is None:
            screen.say("There is nothing to decide yet: press Enter first.")
        elif command == "hint":
            ranked = SearchBot().rank(view, next_rng(self.match))
            screen.show(guide.hint_lines(ranked, options_of(view), screen))
        elif command == "table":
            self._show(view, [])
        else:
            show_pages(guide.yaku_lines(view, self.names, screen), screen)
        return True

    def _show(self, view: View, news: list[Text]) -> None:
        screen = self.screen
        questions = {"take": self._capture_choice, "stop": self._call_choice}
        question = questions.get(view.legal_moves[0].kind)
        below = question(view) if question else []
        room = screen.console.height - len(news) - len(below) - 1 if screen.is_terminal else None
        table = TableDrawing(view, self.names, screen).lines(room)
        # Where not all of it fits, the top of the table is better lost than the last move.
        fits = room is None or len(table) <= room
        screen.show([*news, *table, *below] if fits else [*table, *news, *below])

    def _capture_choice(self, view: View) -> list[Text]:
        choices = []
        for number, move in enumerate(view.legal_moves, 1):
            cards = (
                with_kind(card)
                if view.pending and card.month == view.pending.month
                else Text.assemble(f"{month_label(card.month)}: ", with_kind(card))
                for card in move.cards
            )
            choices.append(Text.assemble((f"{number}) ", "bold"), listed(cards)))
        lead = Text.assemble(full_name(view.pending) if view.pending else "", " can take:")
        return self.screen.flow("", [lead, *choices], "   ", indent=2)

    def _call_choice(self, view: View) -> list[Text]:
        screen, sheet, other = self.screen, view.scoresheet, 1 - view.seat
        lines = score_lines(sheet, view.variant, screen, total="Stopping now pays")
        threats = [screen.text(str(p)) for p in close_to(view, other)] or [Text("nothing")]
        lines += screen.flow(f"{self.names[other]} is close to: ", threats, ", ")
        stop = f"1) stop{screen.either(' やめた')}: win {sheet.score}"
        left = counted(view.cards_left, "card")
        call = f"2) koi-koi{screen.either(' こいこい')}: play on, {left} left"
        return lines + screen.flow("", [Text(stop, "bold"), Text(call, "bold")], "    ")
