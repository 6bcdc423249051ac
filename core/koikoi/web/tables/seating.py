"""Changes of who plays a seat, and how far back undo may then go."""

from dataclasses import replace

from koikoi.game.match import Match, record_header, referee_of
from koikoi.game.record import Record
from koikoi.presentation.scene.undo_prompt import deal_last_played

# A key of the save: a deal's index, and how many of its moves cannot be taken back
_FLOOR = "undo_floor"
WHOLE_DEAL = 9999


def reseated(record: Record, seat: int, kind: str) -> Record:
    """The record with a seat given to a person or a bot. A name that somebody chose stays."""
    seats, labels = list(record.seats or ()), list(record.players)
    if labels[seat] == seats[seat]:
        labels[seat] = kind
    seats[seat] = kind
    return replace(record, seats=tuple(seats), players=tuple(labels))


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
