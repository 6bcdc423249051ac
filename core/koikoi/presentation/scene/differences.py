"""Messages about saved deals that the current rules would play or score differently."""

from koikoi.game.referee import Referee
from koikoi.util.messages import msg


def difference_messages(referee: Referee) -> dict[int, str]:
    """A sentence for each such deal, by index. None names a card, so any player may see them."""
    ended = referee.ended
    told: dict[int, str] = {}
    for deal, difference in sorted(referee.differences.items()):
        number = ended[deal].result.round if deal < len(ended) else referee.state.round
        told[deal] = msg("Round {n}: {difference}", n=number, difference=difference)
    return told


def may_rescore(referee: Referee) -> bool:
    """Whether the current rules give different points for some deal."""
    return any(difference.due for difference in referee.differences.values())
