"""Shows a record move by move, on the same table as play."""

from collections.abc import Iterator
from dataclasses import replace

from koikoi.cli.output import note
from koikoi.cli.session.keyboard import QuitError, ask, is_typed, word_of
from koikoi.game.record import Record, people_of
from koikoi.game.replay import replay_to_end, steps
from koikoi.game.store import games_folder, latest_game
from koikoi.presentation.scene.builder import scene_of
from koikoi.presentation.scene.differences import difference_messages
from koikoi.presentation.scene.names import seat_names
from koikoi.presentation.scene.parts import Scene
from koikoi.presentation.terminal.board import TableDrawing
from koikoi.presentation.terminal.guide import COMMANDS
from koikoi.presentation.terminal.scores import scoreboard
from koikoi.presentation.terminal.screen import Screen
from koikoi.presentation.terminal.story import log_lines, outcome_lines
from koikoi.util.errors import KoikoiError
from koikoi.util.messages import all_of, code, msg

_NEXT = msg("next", context="a command of a replay")
_BACK = msg("back", context="a command of a replay")
_NEXT_ROUND = msg("next round", context="a command of a replay")
_QUIT = COMMANDS["quit"][0]
_PROMPT = msg(
    "[Enter: {next}, b: {back}, r: {round}, a round's number, q: {quit}]",
    next=_NEXT,
    back=_BACK,
    round=_NEXT_ROUND,
    quit=_QUIT,
)


def latest_record(command: str) -> str:
    """The file that a command opens when it is given none."""
    if (path := latest_game()) is None:
        raise KoikoiError(
            msg(
                "there is no game in {folder}. Name one: {command}",
                folder=code(games_folder()),
                command=code(f"koikoi {command} FILE"),
            )
        )
    return str(path)


def warn_of_plugins(record: Record, file: str) -> None:
    for warning in record.warnings:
        note(msg("warning: {file}: {problem}", file=code(file), problem=warning))


def show_replay(
    record: Record, first_round: int, screen: Screen, stepping: bool, reveal: bool, has_guests: bool
) -> bool:
    """Show a verified record. Return False if the viewer quit."""
    people = people_of(record)
    end = replay_to_end(record)
    # A deal still being played would be spoilt. Even a bot's seat can be resumed by a person.
    is_secret = not (reveal or end.needs_deal or end.is_over)
    # While friends play by their links, no hand of any deal is shown.
    is_private = has_guests and not (reveal or end.is_over)
    frames = list(_frames(record, is_secret, people, is_private))
    last_round = frames[-1].round if frames else 1
    if first_round > last_round:
        raise KoikoiError(
            msg(
                "there is no round {n}: the record ends in round {last}",
                n=first_round,
                last=last_round,
            )
        )
    names = seat_names(record, None)
    sides = [side_view.name for side_view in frames[0].sides] if frames else names
    who, others, rules = sides[0], all_of(sides[1:]), record.variant.name
    screen.say(msg("{who} against {others}, playing {rules}.", who=who, others=others, rules=rules))
    place, differences = _first_frame(frames, first_round), difference_messages(end)
    while place < len(frames):
        _show(frames[place], screen, stepping, min(people, default=0), differences)
        try:
            is_waiting = stepping and place < len(frames) - 1
            place = _next_place(frames, place, screen) if is_waiting else place + 1
        except QuitError:
            return False
    if frames and frames[-1].results:
        screen.show(scoreboard(frames[-1], screen))
    if in_play := differences.get(len(end.ended)):
        screen.say(in_play, "yellow")
    if record.totals is None:
        screen.say(msg("The record ends here: the match is unfinished."))
    if is_secret:
        screen.say(
            msg("Hands in the deal still in play are kept hidden. To see them all, add --reveal.")
        )
    return True


def _frames(
    record: Record, is_secret: bool, people: list[int], is_private: bool
) -> Iterator[Scene]:
    """The scene after each step, as the player to move next sees it."""
    names, told = seat_names(record, None), 0
    for referee, _ in steps(record):
        if len(referee.events) > told:
            seat: int | None = referee.state.seat
            if is_secret and len(referee.moves) == len(record.deals):
                seat = people[0] if len(people) == 1 else None
            yield scene_of(referee, None if is_private else seat, names, None, told)
        told = len(referee.events)


def _show(
    scene: Scene, screen: Screen, stepping: bool, nearest: int, differences: dict[int, str]
) -> None:
    if scene.outcome and (words := differences.get(len(scene.results) - 1)):
        scene = replace(scene, outcome=replace(scene.outcome, notes=(*scene.outcome.notes, words)))
    news = log_lines(scene.log, screen)
    outcome = outcome_lines(scene.outcome, screen) if scene.outcome else []
    room = screen.console.height - len(news) - len(outcome) - 1 if stepping else None
    screen.show([*news, *TableDrawing(scene, screen, nearest).lines(room), *outcome])
    if outcome and not stepping:
        screen.say()


def _first_frame(frames: list[Scene], round_number: int) -> int:
    return next(
        (n for n, frame in enumerate(frames) if frame.round >= round_number),
        max(len(frames) - 1, 0),
    )


def _next_place(frames: list[Scene], place: int, screen: Screen) -> int:
    while True:
        word = word_of(ask(_PROMPT, screen))
        if not word or is_typed(word, "n", _NEXT):
            return place + 1
        if is_typed(word, "b", _BACK):
            return max(place - 1, 0)
        if is_typed(word, "r", "round", _NEXT_ROUND):
            return _first_frame(frames, frames[place].round + 1)
        if is_typed(word, "q", "exit", _QUIT):
            raise QuitError
        if word.isdecimal() and len(word) < 8 and 1 <= int(word) <= frames[-1].round:
            return _first_frame(frames, int(word))
        advice = msg("Press Enter, or type b, r, q or a round from 1 to {n}.", n=frames[-1].round)
        screen.say(advice, "yellow")
