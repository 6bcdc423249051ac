"""Chooses the first dealer of a match: a fixed seat, a random one, or by cutting the deck."""

from typing import assert_never

from koikoi.kernel import bits, codes
from koikoi.kernel.config import Config
from koikoi.kernel.rng import Rng


def first_dealer(config: Config, rng: Rng, seed: int, cuts: list[list[int]] | None) -> int:
    """The seat that deals first. For each cut, the card that each seat drew goes into `cuts`."""
    rng.restart(seed, 0)
    rule = config.first_dealer
    if rule == codes.FIRST_FIXED:
        return config.fixed_dealer
    if rule == codes.FIRST_RANDOM:
        return rng.below(config.seats)
    if rule in (codes.FIRST_EARLIER, codes.FIRST_LATER):
        dealer: int = codes.NOBODY
        while dealer == codes.NOBODY:
            dealer = _cut(config, rng, cuts)
        return dealer
    assert_never(rule)


def _cut(config: Config, rng: Rng, cuts: list[list[int]] | None) -> int:
    """Each seat draws a card. Return the seat with the best, or NOBODY for a tie."""
    cards = []
    rest = config.deck ^ config.jokers
    winner: int = codes.NOBODY
    best = 0
    for seat in range(config.seats):
        card = bits.nth(rest, rng.below(bits.count(rest)))
        rest ^= card
        if cuts is not None:
            cards.append(card)
        month = bits.index_of(card) // codes.MONTH_SIZE
        if config.first_dealer == codes.FIRST_LATER:
            month = codes.MONTHS - month
        place = month * codes.MONTH_SIZE + config.cut_ranks[bits.index_of(card)]
        if seat == 0 or place < best:
            winner, best = seat, place
        elif place == best:
            winner = codes.NOBODY
    if cuts is not None:
        cuts.append(cards)
    return winner
