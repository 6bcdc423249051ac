# cython: cdivision=True
"""A seeded generator: SplitMix64 (Steele, Lea and Flood), with unbiased draws and shuffles."""

import math

from koikoi.kernel import codes

GAMMA = 0x9E3779B97F4A7C15
FIRST_MULTIPLIER = 0xBF58476D1CE4E5B9
SECOND_MULTIPLIER = 0x94D049BB133111EB
LOW_64 = 0xFFFFFFFFFFFFFFFF
FRACTION = 2**54 - 1
# The number of outcomes of a shuffle's next eight swaps, indexed by the number of cards left
WAYS = [math.perm(size, min(size, 8)) for size in range(codes.MASK_BITS)]


class Rng:
    """The same seed gives the same numbers, compiled or interpreted, on any machine."""

    def __init__(self, seed: int) -> None:
        self.state = seed
        # `below` uses 16 bits at a time, and keeps the rest of the 64-bit word here.
        self.spare = 0
        self.spare_parts = 0

    def restart(self, seed: int, stream: int) -> None:
        """Jump to one of a seed's independent streams."""
        self.state = stream
        self.state = seed ^ self.next_word()
        self.state = self.next_word()
        self.spare_parts = 0

    def next_word(self) -> int:
        """64 random bits."""
        word = self.state = (self.state + GAMMA) & LOW_64
        word = ((word ^ (word >> 30)) * FIRST_MULTIPLIER) & LOW_64
        word = ((word ^ (word >> 27)) * SECOND_MULTIPLIER) & LOW_64
        return word ^ (word >> 31)

    def below(self, bound: int) -> int:
        """A number from 0 up to, and not including, `bound`, which is at most 65,536."""
        while True:
            if not self.spare_parts:
                self.spare, self.spare_parts = self.next_word(), 4
            scaled = (self.spare & 0xFFFF) * bound
            self.spare >>= 16
            self.spare_parts -= 1
            # Lemire's method: refuse the few values that would make some numbers likelier.
            if scaled & 0xFFFF >= bound or scaled & 0xFFFF >= 0x10000 % bound:
                return scaled >> 16

    def shuffle(self, cards: list[int], size: int) -> None:
        """Shuffle the first `size` cards (Fisher-Yates), eight swaps to one random word."""
        fraction = FRACTION  # compiled, a global would be read again after every swap
        while size > 1:
            # Each swap scales a fraction by the cards left, and takes the whole part.
            scaled = self.next_word() & FRACTION
            ways = WAYS[size]
            rest = (scaled * ways) & FRACTION
            if rest >= ways or rest >= (FRACTION + 1) % ways:  # Lemire's method, for all eight
                stop = size - 8 if size > 8 else 1
                while size > stop:
                    scaled = (scaled & fraction) * size
                    size -= 1
                    other = scaled >> 54
                    cards[size], cards[other] = cards[other], cards[size]
