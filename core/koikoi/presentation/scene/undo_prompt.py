"""The warning before an undo that would reopen a finished round."""

from collections.abc import Collection

from koikoi.game.referee import Referee
from koikoi.util.messages import msg

_DECISIONS = ("play", "pass", "move", "choose", "koikoi", "stop")


def deal_last_played(referee: Referee, seats: Collection[int]) -> int | None:
    """The latest deal in which one of these seats has moved, counted from 0."""
    deal = len(referee.moves) - 1
    for event in reversed(referee.events):
        if event.kind in _DECISIONS and event.seat in seats:
            return deal
        deal -= event.kind == "deal"
    return None


def undo_warning(referee: Referee, seat: int, shown_deal: int) -> str:
    """The warning, or "" if the seat's last move is in the displayed deal or it has made none."""
    deal = deal_last_played(referee, [seat])
    if deal is None or deal >= shown_deal:
        return ""
    return msg(
        "Your last move was in round {n}, which is over. "
        "Undoing it reopens that round and takes back its score.",
        n=referee.ended[deal].result.round,
    )
