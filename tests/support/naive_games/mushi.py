"""Mushi: forty cards, and a wild lightning."""

from . import cards as c
from .table import Round, expect

ORDINARY_WILLOWS = c.WILLOWS - {"lightning"}


class Mushi(Round):
    deck = c.DECK - c.months(6, 7)

    def is_misdeal(self):
        return c.has_four(self.field) or self.field >= ORDINARY_WILLOWS

    def captures(self, card, flipped):
        if card == "lightning":
            if flipped and not self.stock:
                self.seen["lightning is the last card"] += 1
                return [set(self.field)]
            targets = self.field - c.WILLOWS
            self.seen["lightning takes" if targets else "lightning stays"] += 1
            return [{target} for target in targets]
        if card in c.WILLOWS:
            return [{willow} for willow in self.field & ORDINARY_WILLOWS]
        if flipped and "lightning" in self.field:
            self.seen["a flip takes the lightning"] += 1
            return [{"lightning"}]
        return super().captures(card, flipped)

    def sweep(self):
        for seat in self.order:
            if len(self.piles[seat] & ORDINARY_WILLOWS) >= 2:
                self.capture(seat, self.field & c.WILLOWS)
        for seat in self.order:
            if "lightning" in self.piles[seat] and self.field:
                self.seen["the lightning's owner sweeps"] += 1
                self.capture(seat, self.field)

    def yaku(self, pile):
        named = c.held(pile, (c.SPRING, 25), (c.FOUR[4], 10), (c.FOUR[12], 10))
        return sum(named + self.tags.whole_sets(pile, bright=30))

    def change(self, seat):
        pile = self.piles[seat]
        return self.worth(pile) - self.par() + self.yaku(pile) - self.others_yaku(seat)

    def check_invariants(self, changes):
        expect("card points", sum(map(self.worth, self.sides)), 230)
        expect("the sum of changes", sum(changes), 0)
