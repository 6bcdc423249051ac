"""The loop of a match at the terminal."""

import time
from collections.abc import Sequence

import click
from rich.text import Text

from koikoi.cli.session.keyboard import QuitError, at_terminal
from koikoi.cli.session.person import Person
from koikoi.cli.session.saves import Saves
from koikoi.game.events import Event
from koikoi.game.match import Bot, Match
from koikoi.render.narration import Narrator, seat_names
from koikoi.render.scores import scoreboard
from koikoi.render.screen import Screen
from koikoi.render.table import TableDrawing
from koikoi.text import counted


class Sitting:
    """`bots` has None for each seat that a person plays."""

    def __init__(
        self,
        match: Match,
        bots: Sequence[Bot | None],
        saves: Saves,
        screen: Screen,
        pace: float,
        is_resumed: bool,
    ) -> None:
        self.match = match
        self.bots = bots
        self.saves = saves
        self.screen = screen
        self.pace = pace
        self.people = bots.count(None)
        self.names = seat_names(match.record().players)
        self.narrator = Narrator(match.variant, self.names, screen)
        self.person = Person(match, self.names, screen)
        self.is_resumed = is_resumed
        # How many events have been told. A resumed game retells the last turn.
        self._told = _start_of_last_turn(match.events) if is_resumed else 0
        self._at_keyboard: int | None = None

    def play(self, title: str) -> None:
        """Play until the match ends or someone leaves. However it ends, the game is saved."""
        match = self.match
        self.saves.begin(match)
        try:
            self._welcome(title)
            while not match.is_over:
                bot = self.bots[match.seat]
                if bot is None:
                    self._hand_over()
                    match.apply(self.person.choose(self._news()))
                else:
                    self._watch()
                    match.apply(match.ask(bot))
                self.saves.save(match)
            self._tell()
            self.screen.show(scoreboard(match.results, match.variant, self.names, self.screen))
        except QuitError:
            pass
        except KeyboardInterrupt:
            self.screen.say()
            raise
        finally:
            is_safe = self.saves.end(match, self.screen)
        if not is_safe:
            raise click.exceptions.Exit(1)

    def _welcome(self, title: str) -> None:
        variant = self.match.variant
        lead = "Resuming" if self.is_resumed else "Koi-Koi:"
        # The seed gives every deal away, so people are not shown it.
        ending = "New to the game? Type help." if self.people else f"Seed {self.match.seed}."
        if self.people == 1:
            computer = self.names[1 - self.bots.index(None)]
            ending = f"Your opponent is the computer, as {computer}. {ending}"
        self.screen.say(f"{lead} {title}, {counted(variant.rounds, 'round')}. {ending}")

    def _tell(self) -> int:
        """Tell what has happened since last time. Return the lines that should stay in sight."""
        self.screen.show(lines := self._news())
        return len(lines)

    def _news(self) -> list[Text]:
        """Tell of any deals that have ended, and return the rest of what is still untold."""
        events = self.match.events[self._told :]
        self._told += len(events)
        while self.people and at_terminal(self.screen):
            # Stop at the end of each deal, before the next one pushes it off the screen.
            end = next(
                (
                    n
                    for n, event in enumerate(events[:-1], 1)
                    if event.result and events[n].kind == "deal"
                ),
                0,
            )
            if not end:
                break
            self.screen.show(self.narrator.tell(events[:end]))
            self.person.pause("Press Enter for the next deal:")
            events = events[end:]
        return self.narrator.tell(events)

    def _watch(self) -> None:
        """With two bots, tell each turn as it ends, and show the table when it is wanted."""
        if self.people or self.match.legal_moves[0].kind != "play":
            return
        is_new_deal = self.match.events[-1].kind == "deal"
        told = self._tell()
        if self.pace or is_new_deal:
            room = self.screen.console.height - told - 1 if self.screen.is_terminal else None
            self.screen.show(TableDrawing(self.match.view(), self.names, self.screen).lines(room))
            time.sleep(self.pace)

    def _hand_over(self) -> None:
        """With two people, wipe one's hand from the screen before the other sits down."""
        seat = self.match.seat
        if self.people < 2 or self._at_keyboard == seat:
            return
        prompt = f"Pass the keyboard to {self.names[seat]}"
        if at_terminal(self.screen):
            if self._at_keyboard is not None:
                self.screen.clear()
            self._tell()
            self.person.pause(f"{prompt}, then press Enter:")
            self.screen.clear()
            self._told = _start_of_last_turn(self.match.events)
        else:
            self._tell()
            self.screen.say(f"{prompt}.")
        self._at_keyboard = seat


def _start_of_last_turn(events: Sequence[Event]) -> int:
    return max(n for n, event in enumerate(events) if event.kind in ("deal", "play"))
