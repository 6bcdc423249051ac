"""Tells where a saved match does not follow from today's rules."""

from koikoi.game.referee import Referee


def differences_told(referee: Referee) -> dict[int, str]:
    """A sentence for each such deal, by its index. They name no card, so anyone may read them."""
    ended, told = referee.ended, {}
    for deal, difference in sorted(referee.differences.items()):
        number = ended[deal].result.round if deal < len(ended) else referee.state.round
        told[deal] = f"Round {number}: {difference}"
    return told


def may_rescore(referee: Referee) -> bool:
    """Whether today's rules give other points for some deal."""
    return any(difference.due for difference in referee.differences.values())
