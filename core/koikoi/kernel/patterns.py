"""What a yaku or a deal check asks of a pile of cards."""

from collections.abc import Sequence

from koikoi.kernel import bits, codes
from koikoi.kernel.bits import zeros


class WeightedSet:
    """A set of cards with weights from 1 to 9. Both may depend on the round's month."""

    def __init__(self, planes_by_month: Sequence[Sequence[int]]) -> None:
        # Plane n of a month holds the cards whose weight has bit n set.
        self.planes = [plane for planes in planes_by_month for plane in planes]
        self.weighted = any([any(planes[1:]) for planes in planes_by_month])  # noqa: C419

    def count(self, cards: int, month: int) -> int:
        """Add up the weights of `cards`. Months count from 0."""
        first = month * codes.WEIGHT_BITS
        total = bits.count(cards & self.planes[first])
        if self.weighted:
            for plane in range(1, codes.WEIGHT_BITS):
                total += bits.count(cards & self.planes[first + plane]) << plane
        return total

    def members(self, month: int) -> int:
        """Every card that counts."""
        cards = 0
        for plane in range(codes.WEIGHT_BITS):
            cards |= self.planes[month * codes.WEIGHT_BITS + plane]
        return cards


class Clause:
    """At least `count` of some cards, and `extra` points for each one more."""

    def __init__(self, cards: WeightedSet, count: int, extra: int) -> None:
        self.cards = cards
        self.count = count
        self.extra = extra


class Pattern:
    """Clauses that must all hold, and the least sizes of groups from different months."""

    def __init__(self, clauses: tuple[Clause, ...], groups: Sequence[int]) -> None:
        self.clauses = clauses
        self.groups = tuple(sorted(groups, reverse=True))
        self.largest_group = max(groups, default=0)
        # Entry n is how many months must have more than n cards.
        self.months_needed = zeros(codes.MONTH_SIZE)
        for size in set(groups):
            self.months_needed[size - 1] = len([other for other in groups if other >= size])

    def extras(self, cards: int, month: int) -> int:
        """The extra points that the cards earn, or -1 if a clause does not hold."""
        extras = 0
        for clause in self.clauses:
            beyond = clause.cards.count(cards, month) - clause.count
            if beyond < 0:
                return -1
            extras += beyond * clause.extra
        return extras

    def times_grouped(self, cards: int) -> int:
        """How many times over the cards contain the groups. A pattern with no groups gives 1."""
        times: int = codes.MONTHS if self.largest_group else 1
        size = self.largest_group
        while size and times:
            if needed := self.months_needed[size - 1]:
                months = bits.months_with(cards, size)
                times = min(times, months // needed) if months >= needed else 0
            size -= 1
        return times

    def telling_cards(self, cards: int, month: int) -> int:
        """Of cards that meet the pattern, those that count toward it. An empty one takes all."""
        if not (self.clauses or self.groups):
            return cards
        telling = 0
        for clause in self.clauses:
            telling |= clause.cards.members(month)
        for first in range(0, codes.DECK_SIZE if self.groups else 0, codes.MONTH_SIZE):
            whole_month = bits.same_month(bits.bit(first))
            if bits.count(cards & whole_month) >= min(self.groups):
                telling |= whole_month
        return cards & telling

    def shortfall(self, held: int, free: int, month: int) -> int:
        """The most cards that `held` lacks for a clause or the groups; -1 if `free` has too few."""
        missing = 0
        for clause in self.clauses:
            if clause.cards.count(held | free, month) < clause.count:
                return -1
            missing = max(missing, clause.count - clause.cards.count(held, month))
        if not self.largest_group:
            return missing
        if not self.times_grouped(held | free):
            return -1
        return max(missing, bits.count(self.cards_to_group(held, free)))

    def cards_to_group(self, held: int, free: int) -> int:
        """Free cards that would complete the groups. Each group takes the fullest month left."""
        wanted = used = 0
        for size in self.groups:
            best = 0
            for first in range(0, codes.DECK_SIZE, codes.MONTH_SIZE):
                within_reach = (held | free) & bits.same_month(bits.bit(first)) & ~used
                is_fuller = not best or bits.count(within_reach & held) > bits.count(best & held)
                if is_fuller and bits.count(within_reach) >= size:
                    best = within_reach
            used |= best
            for number in range(size - bits.count(best & held)):
                wanted |= bits.nth(best & ~held, number)
        return wanted
