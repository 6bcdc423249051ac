"""The loop of a match at the terminal."""

import time
from collections.abc import Sequence
from contextlib import nullcontext
from dataclasses import dataclass

import click

from koikoi.cli.session.keyboard import QuitError, at_terminal
from koikoi.cli.session.person import Person, UndoError
from koikoi.cli.session.saves import Saves
from koikoi.game.match import Bot, Match, record_header, referee_of
from koikoi.game.undo import take_back
from koikoi.presentation.scene.builder import scene_for
from koikoi.presentation.scene.names import seat_names
from koikoi.presentation.scene.narration import sentences
from koikoi.presentation.scene.parts import Scene
from koikoi.presentation.terminal.board import TableDrawing
from koikoi.presentation.terminal.guide import COMMANDS
from koikoi.presentation.terminal.scores import scoreboard
from koikoi.presentation.terminal.screen import Screen
from koikoi.presentation.terminal.story import log_lines, outcome_lines
from koikoi.rules.events import Event
from koikoi.rules.variant import rulebook
from koikoi.util.errors import IllegalMoveError
from koikoi.util.messages import all_of, as_text, msg, paragraph


@dataclass
class Session:
    """Plays one match at the terminal. `bots` has None for each seat that a person plays."""

    match: Match
    bots: Sequence[Bot | None]
    saves: Saves
    screen: Screen
    pace: float
    is_resumed: bool

    def __post_init__(self) -> None:
        self.people = [seat for seat, bot in enumerate(self.bots) if bot is None]
        self.names = seat_names(record_header(self.match), min(self.people, default=None))
        self.person = Person(self.match, self.screen)
        # How many events and ended deals have been shown
        self._told = self._deals_told = 0
        self._at_keyboard: int | None = None
        if self.is_resumed:
            self._retell()

    def play(self, title: str) -> None:
        """Play until the match ends or someone leaves. However it ends, the game is saved."""
        match = self.match
        self.saves.begin(match)
        try:
            self._welcome(title)
            while True:
                try:
                    self._tell_ended_deals()
                    if match.is_over:
                        break
                    self._move()
                except UndoError:
                    self._undo()
                self.saves.save(match)
            self.screen.show(scoreboard(self._scene(None), self.screen))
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
        length = msg("with no limit of rounds")
        if variant.rounds:
            length = msg(
                "{n:,} round", "{n:,} rounds", context="a match's length", n=variant.rounds
            )
        words = [
            msg("Resuming {rules}, {length}.", rules=title, length=length)
            if self.is_resumed
            else msg("{game}: {rules}, {length}.", game=variant.game, rules=title, length=length)
        ]
        if len(self.people) == 1:
            [you] = self.people
            partner = (you + 2) % variant.players if variant.teams else you
            if partner != you:
                words.append(msg("Your partner is {who}.", who=self.names[partner]))
            rivals = (name for seat, name in enumerate(self.names) if seat not in (you, partner))
            words.append(msg("You play against {who}.", who=all_of(rivals)))
        if self.people:
            words.append(msg("New to the game? Type {help}.", help=COMMANDS["help"][0]))
        else:  # The seed gives every deal away, so people are not shown it.
            words.append(msg("Seed {seed}.", seed=self.match.seed))
        self.screen.say(paragraph(*words))

    def _move(self) -> None:
        match = self.match
        self.saves.check_no_guests()
        if bot := self.bots[match.seat]:
            self._watch()
            is_slow = rulebook(match.variant).config.plugins_act
            thinking = self.screen.waiting(msg("{who} is thinking", who=self.names[match.seat]))
            with thinking if is_slow else nullcontext():
                move = match.ask(bot)
        else:
            self._hand_over()
            move = self.person.choose(self._scene(match.seat))
        self.saves.check_no_guests()
        match.apply(move)

    def _scene(self, seat: int | None, deal: int | None = None) -> Scene:
        """A scene whose log has the events not yet shown. The caller must show them."""
        scene = scene_for(self.match, seat, self.names, deal, self._told)
        self._told = scene.told
        return scene

    def _tell_ended_deals(self) -> None:
        screen, ended = self.screen, len(referee_of(self.match).ended)
        while self._deals_told < ended:
            if len(self.people) > 1 and at_terminal(screen) and self._at_keyboard is not None:
                screen.clear()
                self._at_keyboard = None
            scene = self._scene(None, self._deals_told)
            self._deals_told += 1
            assert scene.outcome is not None
            news, outcome = log_lines(scene.log, screen), outcome_lines(scene.outcome, screen)
            table = []
            if (self.people or self.pace) and not scene.outcome.result.deal_check:
                room = screen.console.height - len(news) - len(outcome) - 2
                drawing = TableDrawing(scene, screen, min(self.people, default=0))
                table = drawing.lines(room if screen.is_terminal else None)
            screen.show([*news, *table, *outcome])
            screen.say()
            if self.people and at_terminal(screen):
                prompt = msg("Press Enter for the next deal:")
                if scene.outcome.verdict:
                    prompt = msg("Press Enter for the scoreboard:")
                self.person.pause(prompt, self._deals_told - 1)

    def _watch(self) -> None:
        """With bots alone, tell each turn as it ends. A deal or a paced turn shows the table."""
        match, screen, referee = self.match, self.screen, referee_of(self.match)
        is_new_deal = not referee.moves[-1]
        if self.people or (referee.events[-1].seat == match.seat and not is_new_deal):
            return
        untold, self._told = referee.events[self._told :], len(referee.events)
        screen.show(news := log_lines(sentences(match.variant, self.names, untold), screen))
        if is_new_deal or self.pace:
            room = screen.console.height - len(news) - 1 if screen.is_terminal else None
            screen.show(TableDrawing(self._scene(match.seat), screen, nearest=0).lines(room))
            time.sleep(self.pace)

    def _hand_over(self) -> None:
        """With several people, wipe one's hand from the screen before the next sits down."""
        seat, screen = self.match.seat, self.screen
        if len(self.people) < 2 or self._at_keyboard == seat:
            return
        who = self.names[seat]
        if at_terminal(screen) and self._at_keyboard is not None:
            screen.clear()
        screen.show(log_lines(self._scene(None).log, screen))
        if at_terminal(screen):
            prompt = msg("Pass the keyboard to {who}, then press Enter:", who=who)
            self.person.pause(prompt, self._deals_told)
            self.saves.check_no_guests()
            screen.clear()
            self._retell()
        else:
            screen.say(msg("Pass the keyboard to {who}.", who=who))
        self._at_keyboard = seat

    def _undo(self) -> None:
        self.saves.check_no_guests()
        try:
            take_back(self.match, self.people[0])
        except IllegalMoveError as error:
            self.screen.say(as_text(error), "yellow")
        else:
            self.screen.say(msg("Your last move is taken back."), "yellow")
            self._retell()

    def _retell(self) -> None:
        """Mark the events since the current seat's last turn to be shown again."""
        referee = referee_of(self.match)
        self._deals_told = len(referee.ended) - referee.is_over
        self._told = _start_of_last_turns(referee.events, self.match.variant.players - 1)


def _start_of_last_turns(events: Sequence[Event], turns: int) -> int:
    place = len(events) - 1
    while events[place].kind != "deal":
        earlier = events[place - 1]
        if earlier.seat != events[place].seat and (turns := turns - 1) == 0:
            break
        place -= 1
    return place
