"""Roppyakken: a race to 600, with a wild rain man."""

from typing import ClassVar

from . import cards as c
from .table import Round, expect


class Roppyakken(Round):
    card_values: ClassVar = {
        **dict.fromkeys(("animal", "ribbon", "yellow-paulownia"), 10),
        **dict.fromkeys(("bright", "warbler"), 50),
    }

    def has_seven_ribbons(self, pile):
        return self.tags.count("ribbon", pile) >= 7

    def is_misdeal(self):
        return any(map(c.has_four, [self.field, *self.hands]))

    def is_over(self):
        return not any(self.hands)

    def captures(self, card, flipped):
        if card == "rain-man":
            targets = [t for t in self.field - c.WILLOWS if self.values[t] and not self.in_stack(t)]
            stack = [self.matches(card)] if self.in_stack(card) else []
            self.seen["rain man takes" if targets or stack else "rain man stays"] += 1
            return [{target} for target in targets] + stack
        captures = super().captures(card, flipped)
        is_exposed = "rain-man" in self.field and not self.in_stack("rain-man")
        if is_exposed and card not in c.WILLOWS and self.values[card]:
            self.seen["another month may take the rain man"] += 1
            captures.append({"rain-man"})
        return captures

    def yaku(self, pile):
        return (
            sum(c.held(pile, (c.DRY_FOUR, 600), (c.BOAR_DEER_BUTTERFLIES, 300), (c.WILLOWS, 200)))
            + 600 * self.has_seven_ribbons(pile)
            + (300 if pile >= c.DRINKING else 100 if c.has_viewing(pile) else 0)
            + sum(150 for cards in (c.SPRING, c.PINE_PAULOWNIA_MOON) if cards <= pile)
            + sum(self.tags.whole_sets(pile, poetry=100, blue=100, grass=100))
            + sum(50 for month in (1, 2, 3, 4, 8, 10, 12) if c.FOUR[month] <= pile)
        )

    def change(self, seat):
        return self.worth(self.piles[seat]) + self.yaku(self.piles[seat])

    def check_invariants(self, changes):
        expect("card points", sum(map(self.worth, [*self.sides, self.field, self.stock])), 490)

    def winners(self, totals, rounds):
        if max(totals) < 600:
            return None
        leaders = self.leaders(totals)
        for decides in (c.DRY_FOUR.issubset, self.has_seven_ribbons):
            # Double ribbons can give two players seven. Then the round's winner comes first.
            seats = [(self.winner + step) % self.players for step in range(self.players)]
            if holders := [seat for seat in seats if decides(self.piles[seat])][:1]:
                if holders != leaders:
                    self.seen["a yaku beats the highest total"] += 1
                return holders
        if not leaders:
            self.seen["a tie plays on"] += 1
        return leaders or None
