"""When a table lets a person take a move back. The library's `Match.undo` has no such rule."""

from koikoi.game.match import Match, heading_of
from koikoi.game.record import HUMAN
from koikoi.util.errors import IllegalMoveError

ONLY_ALONE = "You can undo only while you play alone against bots."


def seat_that_may_undo(match: Match) -> int | None:
    """That of the only person, until the match is over."""
    people = [seat for seat, kind in enumerate(heading_of(match).seats or ()) if kind == HUMAN]
    return people[0] if len(people) == 1 and not match.is_over else None


def take_back(match: Match, seat: int) -> None:
    """Raises IllegalMoveError, in words for the player."""
    try:
        match.undo(seat)
    except IllegalMoveError:
        raise IllegalMoveError("You have made no move to take back.") from None
