"""When a player may undo, at the terminal and in the browser. `Match.undo` has no such limit."""

from collections.abc import Collection
from dataclasses import replace

from koikoi.game.match import Match, record_header, referee_of
from koikoi.game.record import HUMAN, Record
from koikoi.game.referee import Referee
from koikoi.util.errors import IllegalMoveError
from koikoi.util.messages import msg

ONLY_ALONE = msg("You can undo only while you play alone against bots.")
# A key of the save: a deal's index, and how many of its moves cannot be taken back
_FLOOR = "undo_floor"
WHOLE_DEAL = 9999
_DECISIONS = ("play", "pass", "move", "choose", "koikoi", "stop")


def seat_that_may_undo(match: Match) -> int | None:
    """The seat of the only person in the match. None if there are others, or it is over."""
    people = [seat for seat, kind in enumerate(record_header(match).seats or ()) if kind == HUMAN]
    return people[0] if len(people) == 1 and not match.is_over else None


def deal_last_played(referee: Referee, seats: Collection[int]) -> int | None:
    """The latest deal in which one of these seats has moved, counted from 0."""
    deal = len(referee.moves) - 1
    for event in reversed(referee.events):
        if event.kind in _DECISIONS and event.seat in seats:
            return deal
        deal -= event.kind == "deal"
    return None


def with_undo_floor(record: Record, deal: int, moves: int) -> Record:
    return replace(record, _others={**record._others, _FLOOR: [deal, moves]})


def undo_floor(match: Match) -> tuple[int, int]:
    match record_header(match)._others.get(_FLOOR):
        case [int(deal), int(moves)]:
            return deal, moves
    return 0, 0


def has_move_to_undo(match: Match, seat: int) -> bool:
    referee = referee_of(match)
    deal = deal_last_played(referee, [seat])
    return deal is not None and (deal, len(referee.moves[deal])) > undo_floor(match)


def take_back(match: Match, seat: int) -> None:
    """Undo a seat's last move. Raises IllegalMoveError with a message for the player."""
    if not has_move_to_undo(match, seat):
        raise IllegalMoveError(msg("You have made no move that can be taken back."))
    match.undo(seat)
