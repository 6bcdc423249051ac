"""Samples the cards that a seat cannot see, consistently with all that it has seen."""

from koikoi.kernel import bits, captures, codes, deal_checks
from koikoi.kernel.bits import zeros
from koikoi.kernel.rng import Rng
from koikoi.kernel.state import State

SWAPS_A_SAMPLE = 4
# Swaps allowed for finding the first hands that fit. Failing that, the closest are used.
SWAPS_TO_START = 2000
# The weight of a card in a hand, until `suspect` lowers it
LIKELY = 256


class Sampler:
    """Draws hidden hands evenly from those that fit two kinds of evidence.

    First, no deal check ended this deal. Second, where a plugin restricts which cards may be
    played, each of the others' plays was legal: `plays` pairs the state before each one with
    the card played. Evidence about a hand is dropped once a card has joined it unseen.
    """

    def __init__(self, seen: State, seat: int, plays: list[tuple[State, int]], rng: Rng) -> None:
        self.seen = seen
        self.seat = seat
        self.plays = plays
        self.rng = rng
        self.trial = seen.copy()
        # By seat: how many cards are hidden, the current sample, and the next proposal
        self.sizes = zeros(codes.MAX_SEATS)
        self.hands = zeros(codes.MAX_SEATS)
        self.proposed = zeros(codes.MAX_SEATS)
        self.heeds_checks = True
        # Each card's weight for each seat, up to LIKELY
        self.likelihoods = [LIKELY for _ in zeros(codes.MAX_SEATS * codes.MAX_CARDS)]
        self.suspects = False
        unseen = seen.unseen_by(seat)
        for other in range(seen.config.seats):
            unseen &= ~seen.hands[other]
            self.sizes[other] = seen.cards_left[other] - bits.count(seen.hands[other])
            if other != seat and seen.secret_draws[other]:
                self.heeds_checks = False
        # The hidden cards, those for the hands first
        self.cards = zeros(codes.MAX_CARDS)
        self.size = bits.count(unseen)
        for place in range(self.size):
            self.cards[place] = bits.nth(unseen, place)
        self.rng.shuffle(self.cards, self.size)
        self._propose_first_cards()
        self.hands[:] = self.proposed
        self.misfits = self._misfits()
        for _attempt in range(SWAPS_TO_START):
            if self.misfits:
                self._try_swaps()

    def suspect(self, seat: int, card: int, percent: int) -> None:
        """Scale a card's chance of being in a seat's hand by `percent`."""
        place = seat * codes.MAX_CARDS + bits.index_of(card)
        self.likelihoods[place] = max(self.likelihoods[place] * percent // 100, LIKELY // 32)
        self.suspects = True

    def fill(self, world: State) -> None:
        """Make `world` the seen state, with a new sample of the hidden cards."""
        self.rng.shuffle(self.cards, self.size)
        self._propose_first_cards()
        if not self._accept():
            # Where few hands fit, walk from the last ones that did (Metropolis's method).
            for _swap in range(SWAPS_A_SAMPLE):
                self._try_swaps()
            self.rng.shuffle(self.cards, self.size)
        world.copy_from(self.seen)
        in_hands = 0
        for seat in range(world.config.seats):
            world.hands[seat] |= self.hands[seat]
            in_hands |= self.hands[seat]
        top = world.stock_top
        for place in range(self.size):
            if not self.cards[place] & in_hands:
                world.stock[top] = self.cards[place]
                top += 1

    def _propose_first_cards(self) -> None:
        place = 0
        for seat in range(self.seen.config.seats):
            self.proposed[seat] = 0
            for _card in range(self.sizes[seat]):
                if self.suspects:
                    self._draw_likely(seat, place)
                self.proposed[seat] |= self.cards[place]
                place += 1

    def _draw_likely(self, seat: int, place: int) -> None:
        """Swap one of the remaining cards into `place`, chosen by rejection on its weight."""
        other = place
        first = seat * codes.MAX_CARDS
        while self.rng.below(LIKELY) >= self.likelihoods[first + bits.index_of(self.cards[other])]:
            other = place + self.rng.below(self.size - place)
        self.cards[place], self.cards[other] = self.cards[other], self.cards[place]

    def _try_swaps(self) -> None:
        """For each hidden hand, try one of its cards in the place of any other."""
        for seat in range(self.seen.config.seats):
            if 0 < self.sizes[seat] < self.size:
                given, taken = self._pick(self.hands[seat]), self._pick(~self.hands[seat])
                for other in range(self.seen.config.seats):
                    self.proposed[other] = self.hands[other]
                    if self.hands[other] & (given | taken):
                        self.proposed[other] ^= given | taken
                self._accept()

    def _pick(self, among: int) -> int:
        while True:
            card = self.cards[self.rng.below(self.size)]
            if card & among:
                return card

    def _accept(self) -> bool:
        misfits = self._misfits()
        if misfits > self.misfits:
            return False
        self.hands[:] = self.proposed
        self.misfits = misfits
        return True

    def _misfits(self) -> int:
        """How many observations the proposed hands contradict."""
        misfits = 0
        if self.heeds_checks:
            for seat in range(self.seen.config.seats):
                if seat != self.seat:
                    self.trial.dealt_hands[seat] = self._ever_held(seat) & ~self.seen.gained[seat]
            misfits += deal_checks.judge_deal(self.trial) != codes.DEAL_PLAY
        for before, card in self.plays if self.seen.config.playable_hook is not None else ():
            seat = before.seat
            if before.secret_draws[seat] == self.seen.secret_draws[seat]:
                not_yet = self.seen.gained[seat] & ~before.gained[seat]
                held = self._ever_held(seat) & ~before.played[seat] & ~not_yet
                misfits += not captures.playable(before, held) & card
        return misfits

    def _ever_held(self, seat: int) -> int:
        return self.proposed[seat] | self.seen.hands[seat] | self.seen.played[seat]
