"""Reads hands from plays: a player seldom holds a card that would have done better."""

from koikoi.kernel import bits, codes
from koikoi.kernel.playouts.planning import Planner
from koikoi.kernel.playouts.sampling import Sampler
from koikoi.kernel.state import State
from koikoi.rules.cards import MONTH_CARDS

# How likely a card still is, in percent, if it would have done far better than the one played; and
# the lead, in average cards, that goes half-way to that. They fit 40 of the recorded matches.
_LEAST, _HALF_WAY = 10, 1.3


def suspect_hands(worlds: Sampler, planner: Planner, seat: int) -> None:
    """Have `worlds` deal each hidden hand the cards that its owner's plays leave likely."""
    seen = worlds.seen
    hidden = seen.unseen_by(seat) & MONTH_CARDS
    for before, played in worlds.plays:
        # A card that has joined a hand since was not there to be played.
        is_same_hand = before.secret_draws[before.seat] == seen.secret_draws[before.seat]
        if is_same_hand and played & MONTH_CARDS and before.phase == codes.PHASE_PLAY:
            for card, lead in _leads_over(played, before, hidden, planner):
                if lead > 0:
                    doubt = (100 - _LEAST) * lead / (lead + _HALF_WAY)
                    worlds.suspect(before.seat, card, round(100 - doubt))


def _leads_over(
    played: int, before: State, cards: int, planner: Planner
) -> list[tuple[int, float]]:
    """How much better each of some cards would have been, in average cards."""
    unseen = before.unseen_by(codes.NOBODY)
    planner.appraise(before, MONTH_CARDS)
    free = (unseen | before.field) & MONTH_CARDS
    average = 100 * planner.worth_of(free) / bits.count(free)

    def merit(card: int) -> int:
        return planner.merit_of(card, card, before.field, unseen)

    each = [bits.nth(cards, number) for number in range(bits.count(cards))]
    made = merit(played)
    return [(card, (merit(card) - made) / average) for card in each]
