# cython: language_level=3, annotation_typing=False, boundscheck=False, wraparound=False
"""A seeded generator: SplitMix64 (Steele, Lea and Flood), with unbiased draws and shuffles."""

GAMMA = 0x9E3779B97F4A7C15
FIRST_MULTIPLIER = 0xBF58476D1CE4E5B9
SECOND_MULTIPLIER = 0x94D049BB133111EB
LOW_64 = 0xFFFFFFFFFFFFFFFF
LOW_32 = 0xFFFFFFFF


class Rng:
    """The same seed gives the same numbers, compiled or interpreted, on any machine."""

    def __init__(self, seed: int) -> None:
        self.state = seed

    def restart(self, seed: int, stream: int) -> None:
        """Jump to one of a seed's independent streams."""
        self.state = stream
        self.state = seed ^ self.next_word()
        self.state = self.next_word()

    def next_word(self) -> int:
        """64 random bits."""
        word = self.state = (self.state + GAMMA) & LOW_64
        word = ((word ^ (word >> 30)) * FIRST_MULTIPLIER) & LOW_64
        word = ((word ^ (word >> 27)) * SECOND_MULTIPLIER) & LOW_64
        return word ^ (word >> 31)

    def _fraction(self, bound: int) -> int:
        """32 bits that scale to each number below `bound` equally often (Lemire's method)."""
        while True:
            fraction = self.next_word() >> 32
            rest = (fraction * bound) & LOW_32
            if rest >= bound or rest >= (LOW_32 + 1) % bound:
                return fraction

    def below(self, bound: int) -> int:
        """A number from 0 up to, and not including, `bound`."""
        return (self._fraction(bound) * bound) >> 32

    def shuffle(self, cards: list[int], size: int) -> None:
        """Shuffle the first `size` cards (Fisher-Yates), four swaps to one random word."""
        while size > 1:
            if size > 4:
                stop = size - 4
                fraction = self._fraction(size * (size - 1) * (size - 2) * (size - 3))
            else:
                stop = size - 1
                fraction = self._fraction(size)
            while size > stop:
                fraction *= size
                size -= 1
                other = fraction >> 32
                fraction &= LOW_32
                cards[size], cards[other] = cards[other], cards[size]
