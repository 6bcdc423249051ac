"""Asks a person for a move, and answers their questions on the way."""

from collections.abc import Sequence

from rich.text import Text

from koikoi.bots.search import SearchBot
from koikoi.cli.session.answers import options_of, read_answer
from koikoi.cli.session.keyboard import QuitError, ask
from koikoi.errors import NotationError
from koikoi.game.match import Match, next_rng
from koikoi.game.moves import Move
from koikoi.game.view import View
from koikoi.render.card_text import full_name, listed, month_label, with_kind
from koikoi.render.progress import close_to, progress_of
from koikoi.render.rule_sheet import rule_sheet
from koikoi.render.scores import score_lines
from koikoi.render.screen import Screen
from koikoi.render.sheet_formats import sheet_lines
from koikoi.render.table import TableDrawing
from koikoi.text import counted, fold

_HOW_TO_PLAY = (
    "Cards match by month: each month has a number, a flower and four cards. Play a card from "
    "your hand, and it captures a field card of its month, or else stays on the field. Then a "
    "card from the stock does the same.",
    "Captured cards make yaku. 'Three Brights 2/3' means two of the three cards are in, and "
    "'= 5' that it is made. With a yaku, stop and score it, or call koi-koi to play on for more, "
    "at the risk that your opponent scores first and you get nothing.",
)
_COMMANDS = (
    ("1, 2, ...", "choose by number, or by a card's name: crane, pine ribbon"),
    ("hint", "what the search bot would do, and the points it expects"),
    ("rules", "this variant's rules and yaku"),
    ("yaku", "both players' progress toward every yaku"),
    ("table", "show the table again"),
    ("quit", "leave; the game is saved"),
)
_SHORT_FORMS = {"?": "help", "h": "help", "q": "quit", "exit": "quit"}


class Person:
    """The keyboard's side of a match."""

    def __init__(self, match: Match, names: Sequence[str], screen: Screen) -> None:
        self.match = match
        self.names = names
        self.screen = screen

    def choose(self, lines_to_keep: int) -> Move:
        """Show the table, keeping the last lines printed in sight, and ask for a move."""
        view = self.match.view()
        self._show(view, lines_to_keep)
        count = len(options_of(view))
        verb = {"play": "Play", "take": "Take"}.get(view.legal_moves[0].kind, "Stop or koi-koi?")
        prompt = f"{verb} [{'1' if count == 1 else f'1-{count}'}, hint, yaku, rules, help, quit]:"
        while True:
            answer = ask(prompt, self.screen)
            if not self._obeys(answer, view):
                try:
                    return read_answer(answer, view)
                except NotationError as error:
                    self.screen.say(str(error), "yellow")

    def pause(self, prompt: str, view: View | None = None) -> None:
        """Wait for Enter. Nothing shown here gives a hand away."""
        while self._obeys(ask(prompt, self.screen), view):
            pass

    def _obeys(self, answer: str, view: View | None) -> bool:
        screen = self.screen
        command = _SHORT_FORMS.get(fold(answer), fold(answer))
        if command == "quit":
            raise QuitError
        if command == "help":
            for paragraph in _HOW_TO_PLAY:
                screen.say(paragraph)
            screen.show(
                screen.lines(
                    screen.grid(["", Text(word, "bold"), does] for word, does in _COMMANDS)
                )
            )
        elif command == "rules":
            screen.show(sheet_lines(rule_sheet(self.match.variant), screen))
        elif command not in ("hint", "yaku", "table"):
            return False
        elif view is None:
            screen.say("There is nothing to decide yet: press Enter first.")
        elif command == "hint":
            self._hint(view)
        elif command == "table":
            self._show(view, 0)
        else:
            for seat in (1 - view.seat, view.seat):
                screen.show(
                    screen.flow(
                        f"{self.names[seat]}: ",
                        [screen.text(str(p)) for p in progress_of(view, seat)],
                        ", ",
                    )
                )
        return True

    def _show(self, view: View, lines_to_keep: int) -> None:
        screen = self.screen
        question = {"take": self._capture_choice, "stop": self._call_choice}.get(
            view.legal_moves[0].kind
        )
        below = question(view) if question else []
        room = (
            screen.console.height - lines_to_keep - len(below) - 1 if screen.is_terminal else None
        )
        screen.show([*TableDrawing(view, self.names, screen).lines(room), *below])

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

    def _hint(self, view: View) -> None:
        ranked = SearchBot().rank(view, next_rng(self.match))
        numbers = {move: f"{number})" for number, move in enumerate(options_of(view), 1)}
        rows: list[list[str | Text]] = [
            [Text(t, "dim") for t in ("", "", "expected points", "match chance")]
        ]
        rows += [
            [numbers[o.move], str(o.move), f"{o.expected_points:+z.1f}", f"{o.match_chance:.0%}"]
            for o in ranked
        ]
        self.screen.say(
            f"Hint: {ranked[0].move}. Points are your gain over the opponent in this round."
        )
        self.screen.show(self.screen.lines(self.screen.grid(rows, right=[0, 2, 3])))
