"""Shows a record move by move, on the same table as play."""

from collections.abc import Iterator
from dataclasses import dataclass

from koikoi.cli.session.keyboard import QuitError, ask
from koikoi.errors import KoikoiError
from koikoi.game.events import Event
from koikoi.game.record import Record
from koikoi.game.verifying import steps
from koikoi.game.view import View
from koikoi.render.narration import Narrator, seat_names
from koikoi.render.scores import scoreboard
from koikoi.render.screen import Screen
from koikoi.render.table import TableDrawing
from koikoi.text import fold

_PROMPT = "[Enter: next, b: back, r: next round, a round's number, q: quit]"


@dataclass(frozen=True)
class _Frame:
    """What has just happened, and the view of the player to move next, unless the deal ended."""

    round: int
    events: list[Event]
    view: View | None


def show_replay(record: Record, first_round: int, screen: Screen, stepping: bool) -> bool:
    """Show a verified record. Return False if the viewer quit."""
    frames = list(_frames(record))
    last_round = frames[-1].round if frames else 1
    if first_round > last_round:
        raise KoikoiError(f"there is no round {first_round}: the record ends in round {last_round}")
    names = seat_names(record.players, people_are_here=False)
    narrator = Narrator(record.variant, names, screen)
    screen.say(f"{names[0]} against {names[1]}, playing {record.variant.name}.")
    place = _first_frame(frames, first_round)
    while place < len(frames):
        frame = frames[place]
        screen.show(told := narrator.tell(frame.events))
        if frame.view:
            room = screen.console.height - len(told) - 1 if stepping else None
            screen.show(TableDrawing(frame.view, names, screen).lines(room))
        try:
            place = (
                _next_place(frames, place, screen)
                if stepping and frame is not frames[-1]
                else place + 1
            )
        except QuitError:
            return False
    if results := [event.result for frame in frames for event in frame.events if event.result]:
        screen.show(scoreboard(results, record.variant, names, screen))
    if record.totals is None:
        screen.say("The record ends here: the match is unfinished.")
    return True


def _frames(record: Record) -> Iterator[_Frame]:
    told = 0
    for referee, _ in steps(record):
        if len(referee.events) > told:
            in_play = not (referee.needs_deal or referee.is_over)
            view = referee.view(referee.state.seat) if in_play else None
            yield _Frame(referee.state.round, referee.events[told:], view)
        told = len(referee.events)


def _first_frame(frames: list[_Frame], round_number: int) -> int:
    return next(
        (n for n, frame in enumerate(frames) if frame.round >= round_number),
        max(len(frames) - 1, 0),
    )


def _next_place(frames: list[_Frame], place: int, screen: Screen) -> int:
    while True:
        word = fold(ask(_PROMPT, screen))
        if word in ("", "n", "next"):
            return place + 1
        if word in ("b", "back"):
            return max(place - 1, 0)
        if word in ("r", "round"):
            return _first_frame(frames, frames[place].round + 1)
        if word in ("q", "quit", "exit"):
            raise QuitError
        if word.isdecimal() and len(word) < 5 and 1 <= int(word) <= frames[-1].round:
            return _first_frame(frames, int(word))
        screen.say(
            f"Press Enter, or type b, r, q or a round from 1 to {frames[-1].round}.", "yellow"
        )
