"""Sakura: hiki, and the gaji."""

from typing import ClassVar

from . import cards as c
from .table import Round, expect

YAKU = [
    c.DRINKING,
    c.SPRING,
    {"butterflies", "sake-cup", "deer"},
    {"cuckoo", "bridge", "boar"},
    {"boar", "geese", "deer"},
]


class Sakura(Round):
    card_values: ClassVar = {
        "bright": 20,
        **dict.fromkeys(("ribbon", "yellow-paulownia"), 10),
        **dict.fromkeys(("animal", "rain-man"), 5),
    }
    gaji_user = gaji_month = None

    def is_misdeal(self):
        return False

    def play(self):
        for four in c.FOUR.values():
            if four <= self.field:
                self.seen["the dealer takes a field four"] += 1
                self.capture(self.dealer, four)
        return super().play()

    def hikis(self, seat):
        within_reach = self.hands[seat] | self.field
        return [four for four in c.FOUR.values() if four <= within_reach]

    def take_hiki(self, seat, four):
        self.hands[seat] -= four
        self.capture(seat, four)

    def play_from_hand(self, seat):
        plays, hand = self.plays(seat), self.hands[seat]
        # A hiki of one hand card is the same as playing it on the stack, and is written that way.
        fours = [four for four in self.hikis(seat) if len(four & hand) > 1]
        hikis = {c.written("do hiki", four & hand): four for four in fours}
        move = self.ask(self, seat, plays | hikis)
        if move in hikis:
            self.seen["hiki"] += 1
            self.take_hiki(seat, hikis[move])
        else:
            self.play_card(seat, plays[move])

    def meet_field(self, seat, card, flipped):
        if card == "lightning":
            self.use_gaji(seat)
        else:
            super().meet_field(seat, card, flipped)

    def gaji_targets(self):
        willows = self.field & c.WILLOWS
        if len(willows) == 3:
            return [willows, *({card} for card in self.field - willows)]
        return [{card} for card in self.field]

    def use_gaji(self, seat):
        taken = self.choose(seat, self.gaji_targets())
        while taken:
            month = c.MONTH[min(taken)]
            owners = [o for o in self.order if o != seat and c.FOUR[month] in self.hikis(o)]
            if not owners:
                self.seen["gaji takes"] += 1
                self.capture(seat, taken | {"lightning"})
                self.gaji_user, self.gaji_month = seat, month
                return
            self.seen["gaji meets a hiki"] += 1
            self.take_hiki(owners[0], c.FOUR[month])
            # A second choice is written another way, and is asked even if there is only one.
            moves = {c.written("do gaji", cards): cards for cards in self.gaji_targets()}
            taken = moves[self.ask(self, seat, moves)] if moves else None
        self.seen["gaji stays"] += 1
        self.field.add("lightning")

    def sweep(self):
        if self.gaji_month:
            self.capture(self.gaji_user, self.field & c.FOUR[self.gaji_month])

    def yaku(self, pile):
        ribbons = self.tags.whole_sets(pile, poetry=1, blue=1, grass=1)
        return sum(cards <= pile for cards in YAKU) + len(ribbons)

    def change(self, seat):
        return self.worth(self.piles[seat]) - 50 * self.others_yaku(seat)

    def check_invariants(self, changes):
        expect("card points", sum(map(self.worth, [*self.sides, self.field])), 240)
        expect("dead cards other than willows", self.field - c.WILLOWS, set())
