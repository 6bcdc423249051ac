"""Hana-awase, and its Korean cousin Min-hwatu."""

from typing import ClassVar

from . import cards as c
from .table import Round, expect


class HanaAwase(Round):
    def yaku(self, pile):
        brights = self.tags.whole_sets(pile, bright=100)
        brights += c.held(pile, (c.DRY_FOUR, 60), (c.SPRING, 30), (c.PINE_PAULOWNIA_MOON, 20))
        ribbons = self.tags.count("ribbon", pile - {"willow-ribbon"})
        return (
            max(brights, default=0)
            + (40 if ribbons >= 7 else 30 if ribbons == 6 else 0)
            + (40 if pile >= c.DRINKING else 20 if c.has_viewing(pile) else 0)
            + sum(self.tags.whole_sets(pile, poetry=40, blue=40, grass=20))
            + sum(c.held(pile, (c.BOAR_DEER_BUTTERFLIES, 20)))
            + sum(10 for month in (4, 11, 12) if c.FOUR[month] <= pile)
        )

    def change(self, seat):
        pile = self.piles[seat]
        yaku = (self.players - 1) * self.yaku(pile) - self.others_yaku(seat)
        return self.worth(pile) - self.par() + yaku

    def check_invariants(self, changes):
        expect("uncaptured cards", self.field, set())
        expect("card points", sum(map(self.worth, self.sides)), 264)
        expect("the sum of changes", sum(changes), 0)


class MinHwatu(Round):
    card_values: ClassVar = {"bright": 20, "animal": 10, "ribbon": 5}
    two_player_deal = (10, 8)

    def yaku(self, pile):
        ribbons = sum(self.tags.whole_sets(pile, poetry=30, blue=30, grass=30))
        return ribbons + sum(20 for month in (5, 10, 11) if c.FOUR[month] <= pile)

    def change(self, seat):
        pile = self.piles[seat]
        return self.worth(pile) + (self.players - 1) * self.yaku(pile) - self.others_yaku(seat)

    def check_invariants(self, changes):
        expect("card points", sum(map(self.worth, self.sides)), 240)
        expect("the sum of changes", sum(changes), 240)
