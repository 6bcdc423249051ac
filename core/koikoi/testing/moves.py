"""Several moves in one line, each named as briefly as tells it from the rest."""

from koikoi.game.match import Match
from koikoi.rules.events import Event
from koikoi.rules.moves import Move
from koikoi.util.errors import NotationError
from koikoi.util.messages import any_of
from koikoi.util.text import fold, quote


def play(match: Match, *moves: Move | str) -> tuple[Event, ...]:
    """Make moves in turn, whichever seat is to move, and give the events that they lead to.

    Beside the text of a record, a plugin's move or answer may be just its name or its label.
    """
    return tuple(event for move in moves for event in match.apply(_meant(match, move)))


def _meant(match: Match, move: Move | str) -> Move:
    if isinstance(move, Move):
        return move
    legal = match.legal_moves
    meant = [one for one in legal if fold(move) == fold(str(one))] or [
        one
        for one in legal
        if one.kind == "do"
        and fold(move) in map(fold, (one.name, f"do {one.name}", str(one.label)))
    ]
    if len(meant) > 1:
        raise NotationError(f"{quote(move)!s} could be {any_of(map(str, meant))!s}")
    try:
        return meant[0] if meant else Move.parse(move)
    except NotationError as error:
        choices = str(any_of(map(str, legal))) if legal else "do nothing: the match is over"
        raise NotationError(f"{error} Seat {match.seat} is to {choices}.") from None
