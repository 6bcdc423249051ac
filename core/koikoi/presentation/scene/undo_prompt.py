"""The warning before an undo that would reopen a finished round."""

from koikoi.game.referee import Referee
from koikoi.game.undo import deal_last_played
from koikoi.util.messages import msg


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
