"""Hachi-hachi. Its options are read from `house`, where a variant file would have them."""

from math import prod

from . import cards as c
from .table import Outcome, Round, expect

OPTIONS = {"kan": 12, "carry_tokens": True, "boar_deer_butterflies": False}
TOKENS = {"crane": 2, "curtain": 2, "moon": 2, "rain-man": 4, "phoenix": 4}
CHAFF = c.CHAFF | c.WILLOWS
CANCEL = "do cancel"
# By the sizes of a hand's months, leaving out single cards
BY_MONTH = {
    (3,): ("a triple", 2),
    (3, 2): ("a triple", 2),
    (2, 2, 2): ("three pairs", 4),
    (4,): ("four of a month", 6),
    (3, 3): ("two triples", 6),
    (3, 2, 2): ("a triple and two pairs", 7),
    (4, 2): ("four and a pair", 8),
    (4, 3): ("four and a triple", 20),
}


def triples(hand):
    return [hand & four for four in c.FOUR.values() if len(hand & four) == 3]


def is_standing(triple):
    return triple <= c.months(4, 5, 7) or triple == c.FOUR[12] - {"phoenix"}


def by_month(hand):
    """The name and kan of a hand's best yaku of this group, or None and 0."""
    sizes = sorted((len(hand & four) for four in c.FOUR.values()), reverse=True)
    name, kan = BY_MONTH.get(tuple(size for size in sizes if size > 1), (None, 0))
    if name in ("a triple", "two triples") and (standing := sum(map(is_standing, triples(hand)))):
        return f"{name}, {standing} standing", kan + standing
    return name, kan


def by_chaff(hand):
    others = hand - CHAFF
    if not others:
        return "seven chaff", 4
    if len(others) > 1:
        return ("ribbons and chaff", 2) if others <= c.RIBBONS else (None, 0)
    if others <= c.BRIGHTS:
        return "six and a bright", 4
    return "six and an animal" if others <= c.ANIMALS else "six and a ribbon", 3


def captured_yaku(pile, has_boar=False):
    """Kan, by name."""
    is_made = {
        ("five brights", 12): pile >= c.BRIGHTS,
        ("dry four", 10): pile & c.BRIGHTS == c.DRY_FOUR,
        ("seven ribbons", 10): len(pile & c.RIBBONS - c.WILLOWS) >= 7,
        ("poetry", 7): pile >= c.POETRY,
        ("blue", 7): pile >= c.BLUE,
        ("boar-deer-butterflies", 7): has_boar and pile >= c.BOAR_DEER_BUTTERFLIES,
    }
    return dict(yaku for yaku, holds in is_made.items() if holds)


class HachiHachi(Round):
    def __init__(self, *layout, house, **context):
        super().__init__(*layout, house=house, **context)
        self.options = OPTIONS | house.get("plugins", {}).get("hachi-hachi", {})
        self.rounds, self.kan = house.get("rounds", 12), self.options["kan"]
        self.dealt = [set(hand) for hand in self.hands]
        self.carried = list(self.previous.carried) if self.previous else []
        self.callers, self.changes = [], [0, 0, 0]

    def play(self):
        if self.is_misdeal():
            return self.redeal()
        self.multiplier = self.spend_token()
        self.seen[f"x{self.multiplier}"] += 1
        winner = self.play_turns()
        if winner is None:
            winner = self.special_case()
            if winner is not None:
                return Outcome(self.changes, winner)
            winner = self.by_card_points()
        for seat in self.order:
            self.pay_for_hand(seat)
        expect("the sum of changes", sum(self.changes), 0)
        return Outcome(self.changes, winner)

    def spend_token(self):
        new = sorted(TOKENS[card] for card in self.field & c.BRIGHTS)
        if not self.options["carry_tokens"]:
            return prod(new)
        if self.carried:
            self.seen["a carried token is spent"] += 1
        spent = (self.carried or new or [1]).pop()
        self.carried = sorted(self.carried + new)
        return spent

    def yaku(self, seat):
        return captured_yaku(self.piles[seat], self.options["boar_deer_butterflies"])

    def points(self, seat):
        return sum(self.yaku(seat).values()) * self.kan

    def collect(self, seat, points, only_from=None):
        for other in set(self.order) - {seat}:
            self.changes[other if only_from is None else only_from] -= points * self.multiplier
            self.changes[seat] += points * self.multiplier

    def play_turns(self):
        """The winner, if anyone made a captured yaku."""
        for seat in self.order * 7:
            before, plays = self.points(seat), self.plays(seat)
            move = self.ask(self, seat, [*plays, *[CANCEL] * (seat in self.callers)])
            if move == CANCEL:
                self.seen.update(["cancel", *self.yaku(seat)])
                self.collect(seat, before // 2)
                return seat
            self.play_card(seat, plays[move])
            self.meet_field(seat, self.stock.pop(0), flipped=True)
            if self.points(seat) > before:
                if not self.hands[seat] or self.ask(self, seat, ["stop", "koikoi"]) == "stop":
                    return self.stop(seat)
                self.callers.append(seat)
        self.check_cards()
        expect("card points", sum(map(self.worth, self.piles)), 264)
        if not self.callers:
            return None
        self.seen[f"hands empty after a sage by {len(set(self.callers))}"] += 1
        for seat in self.order:
            self.collect(seat, self.points(seat) // 2)
        return self.callers[0]

    def stop(self, seat):
        called = set(self.callers) - {seat}
        self.seen.update([f"stop after a sage by {len(called)} others", *self.yaku(seat)])
        self.collect(seat, self.points(seat), only_from=called.pop() if len(called) == 1 else None)
        return seat

    def special_case(self):
        """Its collector, if there is one."""
        points, chaff = list(map(self.worth, self.piles)), [len(p & CHAFF) for p in self.piles]
        if points == [88, 88, 88]:
            name, seat, kan = "all 88", self.dealer, 10
        elif max(points) >= 168:
            name, seat, kan = "168 or more", points.index(max(points)), 10 + max(points) - 168
        elif max(chaff) >= 16:
            name, seat, kan = "16 chaff", chaff.index(max(chaff)), 12 + 2 * (max(chaff) - 16)
        else:
            return None
        self.seen[name] += 1
        if any(by_month(hand)[1] or by_chaff(hand)[1] for hand in self.dealt):
            self.seen["a special case cancels a hand yaku"] += 1
        self.collect(seat, kan * self.kan)
        return seat

    def by_card_points(self):
        points = list(map(self.worth, self.piles))
        self.seen["card points"] += 1
        if points.count(max(points)) > 1:
            self.seen["tie for the deal"] += 1
        self.changes = [(own - 88) * self.multiplier for own in points]
        return max(self.order, key=points.__getitem__)

    def pay_for_hand(self, seat):
        hand, pile = self.dealt[seat], self.piles[seat]
        earned = dict([by_month(hand), chaff_yaku := by_chaff(hand)])
        whole = [triple for triple in triples(hand) if c.FOUR[c.MONTH[min(triple)]] <= pile]
        if whole and not c.has_four(hand):
            earned["bonus for a triple"] = 1
        if chaff_yaku[0] not in (None, "six and a bright") and self.worth(pile) >= 89:
            earned["bonus for 89"] = 1
        self.seen.update(filter(None, earned))
        self.collect(seat, sum(earned.values()) * self.kan)

    def winners(self, totals, rounds):
        return self.leaders(totals) if rounds == self.rounds else None
