"""Go-Stop and Matgo."""

from typing import ClassVar

from . import cards as c
from .table import Outcome, Round, expect
from .tags import printed_kind


class GoStop(Round):
    deck = c.DECK | set(c.JOKERS)
    minimum, pi_bak_limit = 3, 5
    usual_cards: ClassVar = {
        "cards": {card: {"chaff": 2} for card in ("lightning", "yellow-paulownia", "sake-cup")},
        "either_or_card": "sake-cup",
    }

    def play(self):
        self.stake = self.next_stake = self.previous.next_stake if self.previous else 1
        self.kind = self.printed = self.tags.either_or and printed_kind(self.tags.either_or)
        self.ppeok_maker, self.stuck_jokers = {}, {}  # by month
        self.gos = []  # (seat, points then), in order
        self.shaken = set()
        self.doublings = [0] * self.players
        self.ppeok_turns = [[] for _ in self.order]
        turns = len(self.hands[0])

        while jokers := self.field & set(c.JOKERS):
            self.seen["joker dealt to the field"] += len(jokers)
            self.capture(self.dealer, jokers)
            self.field |= {self.stock.pop(0) for _ in jokers}
        holders = [seat for seat in self.order if c.has_four(self.hands[seat])]
        if c.has_four(self.field) or len(holders) > 1:
            return self.redeal()
        if holders:
            self.seen["chongtong"] += 1
            return self.fixed_win(holders[0])

        for turn in range(1, turns + 1):
            for seat in self.order:
                self.take_numbered_turn(seat, turn, is_last=turn == turns)
                expect("turns left", len(self.hands[seat]) + self.passes[seat], turns - turn)
                if len(self.ppeok_turns[seat]) == 3:
                    self.seen["third ppeok"] += 1
                    return self.fixed_win(seat)
                if self.stops(seat, is_last=turn == turns):
                    self.read_for_payment(seat)
                    return self.win(seat, self.debts(seat))
        expect("month cards in the stock", set(self.stock) & c.DECK, set())
        self.check_cards()
        self.seen["nagari"] += 1
        self.next_stake = min(8, 2 * self.stake)
        return Outcome(self.paid, self.dealer)

    # The turn

    def take_numbered_turn(self, seat, turn, is_last):
        played, bombed = self.act(seat)
        jokers = set()
        while (flipped := self.stock.pop(0)) in c.JOKERS:
            self.seen["joker flipped"] += 1
            jokers.add(flipped)

        # The thefts earned, in order. Each is true if it is for the player's own ppeok.
        thefts = [False] * bombed
        if played and c.MONTH[played] == c.MONTH[flipped]:
            matches = self.matches(played)
            if len(matches) == 1 and not is_last:
                self.ppeok(seat, turn, {played, flipped}, jokers)
                return
            if len(matches) == 1:
                self.seen["no ppeok on a last turn"] += 1
                self.capture(seat, matches | {played})
                self.field.add(flipped)
            else:
                self.seen["ttadak" if matches else "jjok"] += 1
                self.capture(seat, matches | {played, flipped})
                thefts += [] if is_last else [False]
                if matches and turn == 1:
                    self.seen["first-turn ttadak"] += 1
                    self.collect(seat, self.minimum)
        else:
            for card in filter(None, (played, flipped)):
                if len(self.meet_field(seat, card, card == flipped)) == 3:
                    is_own = self.ppeok_maker.get(c.MONTH[card]) == seat
                    self.seen["own ppeok captured" if is_own else "other stack captured"] += 1
                    self.capture(seat, self.stuck_jokers.get(c.MONTH[card], set()))
                    thefts.append(is_own)
        self.capture(seat, jokers)
        if not self.field and not is_last:
            self.seen["sweep"] += 1
            thefts.append(False)
        for is_own in thefts:
            for victim in self.opponents(seat):
                if self.steal(seat, victim) == 1 and is_own and self.players == 2:
                    self.steal(seat, victim)

    def act(self, seat):
        """Lay down jokers, then play, bomb or pass. Gives the card played, and if it bombed."""
        hand = self.hands[seat]
        while True:
            moves = {move: ("play", card) for move, card in self.plays(seat).items()}
            for month, four in c.FOUR.items():
                mine = hand & four
                if len(mine) == 3 and self.field & four:
                    moves[c.written("do bomb", mine)] = ("bomb", four)
                elif len(mine) >= 3 and not self.field & four and month not in self.shaken:
                    moves |= {f"do shake {card}": ("shake", card) for card in mine}
            if self.passes[seat]:
                moves["pass"] = ("pass", None)
            kind, what = moves[self.ask(self, seat, moves) if hand else "pass"]
            if kind == "pass":
                self.passes[seat] -= 1
                return None, False
            if kind == "bomb":
                self.seen["bomb"] += 1
                hand -= what
                self.capture(seat, what)
                self.passes[seat] += 2
                self.doublings[seat] += 1
                return None, True
            hand.remove(what)
            if kind == "shake":
                self.seen["shake"] += 1
                self.shaken.add(c.MONTH[what])
                self.doublings[seat] += 1
            if what not in c.JOKERS:
                return what, False
            self.seen["joker laid down"] += 1
            self.capture(seat, {what})
            hand.add(self.stock.pop(0))

    def ppeok(self, seat, turn, pair, jokers):
        self.seen["ppeok with a joker" if jokers else "ppeok"] += 1
        month = c.MONTH[min(pair)]
        self.field |= pair | jokers
        self.ppeok_maker[month], self.stuck_jokers[month] = seat, jokers
        self.ppeok_turns[seat].append(turn)
        if len(self.ppeok_turns[seat]) == turn:
            self.seen[f"ppeok bonus {turn}"] += 1
            self.collect(seat, turn * self.minimum)

    def steal(self, seat, victim):
        """Gives the value of the card stolen."""
        values = self.tags.of("chaff", self.piles[victim], self.kind)
        if not values:
            return 0
        card = min(values, key=lambda card: (values[card], c.ORDER.index(card)))
        self.seen["cup stolen" if card == self.tags.either_or else "theft"] += 1
        self.piles[victim].remove(card)
        self.piles[seat].add(card)
        return values[card]

    def stops(self, seat, is_last):
        pile = self.piles[seat]
        needed = max([self.minimum, *(then + 1 for caller, then in self.gos if caller == seat)])
        kinds = self.tags.kinds
        if self.tags.is_always_best:
            for held in self.piles:
                if self.tags.either_or in held:
                    self.kind = max(kinds, key=lambda kind, held=held: self.points(held, kind))
        may_convert = self.tags.either_or in pile and self.kind == self.printed
        if may_convert and not self.tags.is_always_best and self.points(pile, "chaff") >= needed:
            answer = self.ask(self, seat, [f"choose {kind}" for kind in kinds])
            self.kind = answer.removeprefix("choose ")
            self.seen["cup converted" if self.kind == "chaff" else "cup kept"] += 1
        if self.points(pile, self.kind) < needed:
            return False
        if is_last or self.ask(self, seat, ["stop", "koikoi"]) == "stop":
            return True
        self.gos.append((seat, self.points(pile, self.kind)))
        return False

    def points(self, pile, kind):
        """`kind` is what the either-or card counts as."""
        tags = self.tags
        brights, dry = (tags.count("bright", cards, kind) for cards in (pile, pile - {"rain-man"}))
        wet = "rain-man" in pile and brights >= 3
        of_brights = [(tags.has_all("bright", pile, kind), 15), (brights >= 4, 4), (dry >= 3, 3)]
        return (
            max((worth for is_met, worth in [*of_brights, (wet, 2)] if is_met), default=0)
            + sum(c.held(pile, (c.FIVE_BIRDS, 5)))
            + sum(tags.whole_sets(pile, poetry=3, blue=3, grass=3))
            + max(0, tags.count("animal", pile, kind) - 4)
            + max(0, tags.count("ribbon", pile, kind) - 4)
            + max(0, tags.count("chaff", pile, kind) - 9)
        )

    # The settlement

    def read_for_payment(self, winner):
        """The winner's better reading is paid more, and has the points to stop.

        A loser's is the one by which they owe less, and theirs may still be converted.
        """
        tags, before, seen = self.tags, self.kind, self.seen
        holders = [seat for seat in self.order if tags.either_or in self.piles[seat]]
        if not holders or not (tags.is_always_best or before == self.printed):
            return
        pile, is_winner = self.piles[holders[0]], holders == [winner]

        def merit(kind):
            self.kind, self.seen = kind, seen.copy()
            owed = sum(self.debts(winner).values())
            return owed if is_winner else -owed, self.points(pile, kind)

        if not is_winner:
            self.kind, self.seen = max(tags.kinds, key=merit), seen
            self.seen.update(["a loser's cup converts"] * (self.kind != before))
        elif tags.is_always_best:
            kinds = [kind for kind in tags.kinds if self.points(pile, kind) >= self.minimum]
            self.kind, self.seen = max(kinds, key=merit), seen
            self.seen.update(["payment decides the reading"] * (self.kind != before))

    def opponents(self, seat):
        return [other for other in self.order if other != seat]

    def pay(self, payer, payee, amount):
        self.paid[payer] -= amount
        self.paid[payee] += amount

    def collect(self, seat, amount):
        for payer in self.opponents(seat):
            self.pay(payer, seat, amount)

    def fixed_win(self, seat):
        return self.win(seat, dict.fromkeys(self.opponents(seat), self.minimum * self.stake))

    def win(self, seat, debts):
        for payer, amount in debts.items():
            self.pay(payer, seat, amount)
        self.check_cards()
        expect("the sum of changes", sum(self.paid), 0)
        if self.stake > 1:
            self.seen[f"win at a stake of {self.stake}"] += 1
        self.next_stake = 1
        return Outcome(self.paid, seat)

    def debts(self, winner):
        pile = self.piles[winner]
        gos = sum(caller == winner for caller, _ in self.gos)
        has_seven_animals = self.tags.count("animal", pile, self.kind) >= 7
        self.seen.update(["three or more gos"] * (gos >= 3) + ["seven animals"] * has_seven_animals)
        doublings = max(0, gos - 2) + self.doublings[winner] + has_seven_animals
        score = (self.points(pile, self.kind) + gos) * 2**doublings * self.stake
        debts = {loser: score * self.baks(pile, loser) for loser in self.opponents(winner)}
        callers = [caller for caller, _ in self.gos if caller != winner]
        if not callers:
            return debts
        self.seen["go-bak" if len(set(callers)) == 1 else "go-bak of two callers"] += 1
        return {callers[-1]: sum(debts.values()) * (2 if self.players == 2 else 1)}

    def baks(self, winning_pile, loser):
        """How many times the score a loser owes."""
        pile = self.piles[loser]
        if not pile:
            self.seen["empty pile"] += 1
            return 0
        count, kind = self.tags.count, self.kind
        gwang_bak = count("bright", winning_pile, kind) >= 3 and not count("bright", pile, kind)
        is_short = 1 <= count("chaff", pile, kind) <= self.pi_bak_limit
        pi_bak = count("chaff", winning_pile, kind) >= 10 and is_short
        self.seen.update(["gwang-bak"] * gwang_bak + ["pi-bak"] * pi_bak)
        return 2 ** (gwang_bak + pi_bak)


class Matgo(GoStop):
    deck = c.DECK | {"double-joker-1", "triple-joker"}
    two_player_deal = (10, 8)
    minimum, pi_bak_limit = 7, 7
