"""Infers hidden hands from past plays: a player seldom holds a card that was a better play."""

from koikoi.kernel import bits, codes
from koikoi.kernel.playouts.appraisal import Appraiser
from koikoi.kernel.playouts.sampling import Sampler
from koikoi.kernel.state import State
from koikoi.rules.cards import MONTH_CARDS

# A card that would have been a far better play keeps _LEAST percent of its chance of being in the
# hand. One that was better by _HALF_WAY average cards loses half as much. Both were fitted to 40
# recorded matches.
_LEAST, _HALF_WAY = 10, 1.3


def infer_hands(worlds: Sampler, appraiser: Appraiser, seat: int) -> None:
    """Make `worlds` less likely to deal a player a card that they would probably have played."""
    seen = worlds.seen
    hidden = seen.unseen_by(seat) & MONTH_CARDS
    for before, played in worlds.plays:
        # Skip a play if the player has since drawn a hidden card, which they could not have played.
        is_same_hand = before.secret_draws[before.seat] == seen.secret_draws[before.seat]
        if is_same_hand and played & MONTH_CARDS and before.phase == codes.PHASE_PLAY:
            for card, lead in _leads_over(played, before, hidden, appraiser):
                if lead > 0:
                    doubt = (100 - _LEAST) * lead / (lead + _HALF_WAY)
                    worlds.suspect(before.seat, card, round(100 - doubt))


def _leads_over(
    played: int, before: State, cards: int, appraiser: Appraiser
) -> list[tuple[int, float]]:
    """How much better than `played` each of `cards` was, in units of an average card's worth."""
    unseen = before.unseen_by(codes.NOBODY)
    appraiser.appraise(before, MONTH_CARDS)
    free = (unseen | before.field) & MONTH_CARDS
    average = 100 * appraiser.worth_of(free) / bits.count(free)

    def merit(card: int) -> int:
        return appraiser.merit_of(card, card, before, unseen)

    each = [bits.nth(cards, number) for number in range(bits.count(cards))]
    made = merit(played)
    return [(card, (merit(card) - made) / average) for card in each]
