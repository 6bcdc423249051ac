"""Imagines the cards that a seat cannot see, in keeping with all that it has seen."""

from koikoi.kernel import bits, codes, dealing, turns
from koikoi.kernel.bits import zeros
from koikoi.kernel.rng import Rng
from koikoi.kernel.state import State

SWAPS_A_SAMPLE = 4
# Swaps allowed for finding the first hand that fits. If none is found, the nearest serves.
SWAPS_TO_START = 2000


class Sampler:
    """Draws hidden hands evenly from those that fit two kinds of evidence.

    The deal checks let this deal be played. And where a plugin narrows which cards may be
    played, each of the opponent's plays was legal: `plays` pairs the state before each one
    with the card played.
    """

    def __init__(self, seen: State, seat: int, plays: list[tuple[State, int]], rng: Rng) -> None:
        self.seen = seen
        self.other = 1 - seat
        self.plays = plays
        self.rng = rng
        self.trial = seen.copy()
        # The hidden cards, the opponent's hand first
        self.cards = zeros(codes.DECK_SIZE)
        self.size = 0
        unseen = seen.unseen_by(seat)
        while unseen:
            self.cards[self.size] = bits.lowest(unseen)
            unseen &= unseen - 1
            self.size += 1
        self.hand_size = seen.cards_left[self.other]
        self.rng.shuffle(self.cards, self.size)
        self.hand = self._first_cards()
        self.misfits = self._misfits(self.hand)
        for _attempt in range(SWAPS_TO_START):
            if self.misfits:
                self._try_swap()

    def fill(self, world: State) -> None:
        """Make `world` the seen state, with newly imagined hidden cards."""
        self.rng.shuffle(self.cards, self.size)
        if not self._accept(self._first_cards()):
            # Where few hands fit, walk from the last one that did (Metropolis's method).
            for _swap in range(SWAPS_A_SAMPLE):
                self._try_swap()
            self.rng.shuffle(self.cards, self.size)
        world.copy_from(self.seen)
        world.hands[self.other] = self.hand
        world.dealt_hands[self.other] |= self.hand
        top = world.stock_top
        for place in range(self.size):
            if not self.cards[place] & self.hand:
                world.stock[top] = self.cards[place]
                top += 1

    def _first_cards(self) -> int:
        hand = 0
        for place in range(self.hand_size):
            hand |= self.cards[place]
        return hand

    def _try_swap(self) -> None:
        if 0 < self.hand_size < self.size:
            self._accept(self.hand ^ self._pick(self.hand) ^ self._pick(~self.hand))

    def _pick(self, among: int) -> int:
        while True:
            card = self.cards[self.rng.below(self.size)]
            if card & among:
                return card

    def _accept(self, hand: int) -> bool:
        misfits = self._misfits(hand)
        if misfits > self.misfits:
            return False
        self.hand, self.misfits = hand, misfits
        return True

    def _misfits(self, hand: int) -> int:
        """How many of the things seen could not have happened with this hidden hand."""
        held = self.trial.dealt_hands[self.other] = self.seen.dealt_hands[self.other] | hand
        misfits = 0 if dealing.judge_deal(self.trial) == codes.DEAL_PLAY else 1
        for before, card in self.plays:
            if not turns.playable(before, held) & card:
                misfits += 1
            held ^= card
        return misfits
