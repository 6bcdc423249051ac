"""When a player may undo, at the terminal and in the browser. `Match.undo` has no such limit."""

from koikoi.game.match import Match, record_header
from koikoi.game.record import HUMAN
from koikoi.util.errors import IllegalMoveError
from koikoi.util.messages import msg

ONLY_ALONE = msg("You can undo only while you play alone against bots.")


def seat_that_may_undo(match: Match) -> int | None:
    """The seat of the only person in the match. None if there are others, or it is over."""
    people = [seat for seat, kind in enumerate(record_header(match).seats or ()) if kind == HUMAN]
    return people[0] if len(people) == 1 and not match.is_over else None


def take_back(match: Match, seat: int) -> None:
    """Undo a seat's last move. Raises IllegalMoveError with a message for the player."""
    try:
        match.undo(seat)
    except IllegalMoveError:
        raise IllegalMoveError(msg("You have made no move to take back.")) from None
