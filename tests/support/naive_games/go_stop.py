"""Go-Stop and Matgo, with any of their house rules."""

from typing import ClassVar

from support.naive_payments import settled

from . import cards as c
from .go_stop_houses import NO_LIMITS, House
from .table import Outcome, Round, expect
from .tags import printed_kind


class GoStop(Round):
    deck = c.DECK | set(c.JOKERS)
    minimum, pi_bak_limit = 3, 5
    usual_cards: ClassVar = {
        "cards": {card: {"chaff": 2} for card in ("lightning", "yellow-paulownia", "sake-cup")},
        "either_or_card": "sake-cup",
    }

    def __init__(self, *layout, house, **others):
        super().__init__(*layout, house=house, **others)
        self.house = House(house, self.minimum, self.players)
        before = self.previous
        self.stake = self.next_stake = before.next_stake if before else 1
        self.pushes = self.next_pushes = before.next_pushes if before else 0
        self.round = self.next_round = before.next_round if before else 1
        self.start = before.balances() if before else [self.house.start] * self.players

    def play(self):
        self.kind = self.printed = self.tags.either_or and printed_kind(self.tags.either_or)
        self.ppeok_maker, self.stuck_jokers = {}, {}  # by month
        self.gos = []  # (seat, points then), in order
        self.shaken = set()
        self.doublings = [0] * self.players
        self.ppeok_turns = [[] for _ in self.order]
        self.empty_turns = [0] * self.players
        self.discard = None
        turns = len(self.hands[0])

        while jokers := self.field & set(c.JOKERS):
            self.seen["joker dealt to the field"] += len(jokers)
            self.capture(self.dealer, jokers)
            self.field |= {self.stock.pop(0) for _ in jokers}
        holders = [seat for seat in self.order if c.has_four(self.hands[seat])]
        holders *= bool(self.house.prices["chongtong"])
        if c.has_four(self.field) or len(holders) > 1:
            return self.redeal()
        self.next_round += 1
        if holders and self.shows_chongtong(holders[0], self.hands[holders[0]]):
            # Nobody is asked anything in a round that a deal check ends.
            return self.fixed_win(holders[0], "chongtong", self.house.chongtong_is_optional)

        for turn in range(1, turns + 1):
            for seat in self.order:
                self.is_last = turn == turns
                self.is_very_last = self.is_last and seat == self.order[-1]
                if won_by := self.take_numbered_turn(seat, turn):
                    return self.fixed_win(seat, won_by)
                expect("turns left", len(self.hands[seat]) + self.passes[seat], turns - turn)
                if self.stops(seat, self.is_last):
                    self.read_for_payment(seat)
                    return self.win(seat, self.debts(seat), self.is_pushed(seat))
        expect("month cards in the stock", set(self.stock) & c.DECK, set())
        self.check_cards()
        self.seen["nagari"] += 1
        self.seen.update(["a push survives a nagari"] * bool(self.pushes))
        self.next_stake = min(8, 2 * self.stake)
        return Outcome(self.changes_with({}), self.dealer)

    def shows_chongtong(self, seat, cards):
        self.seen["chongtong"] += 1
        if not self.house.chongtong_is_optional:
            return True
        four = next(four for four in c.FOUR.values() if four <= cards)
        return self.ask(self, seat, [c.written("do win", four), "do play-on"]) != "do play-on"

    # The turn

    def take_numbered_turn(self, seat, turn):
        """Gives the kind of fixed win that the turn has made, if any."""
        self.laid, self.played, house = set(), None, self.house
        self.events = []  # each that steals, in order
        if not self.act(seat, turn):
            return "chongtong"
        played, jokers = self.played, set()
        while (flipped := self.stock.pop(0)) in c.JOKERS:
            self.seen["joker flipped"] += 1
            jokers.add(flipped)
        before = set(self.piles[seat])

        is_pair = played and c.MONTH[played] == c.MONTH[flipped]
        freed = set()
        if is_pair and len(self.matches(played)) == 1 and self.holds("ppeok"):
            buried = {False: set(), "turned": jokers, "turned-and-laid": jokers | self.laid}
            stuck = buried[house.buried]
            self.seen.update(["a laid joker is buried"] * len(stuck & self.laid))
            self.seen.update(["a ppeok spares a joker"] * len(jokers - stuck))
            self.piles[seat] -= stuck
            jokers, self.laid = jokers - stuck, self.laid - stuck
            self.ppeok(seat, turn, {played, flipped}, stuck)
        elif is_pair:
            self.meet_together(seat, turn, played, flipped)
        else:
            for card in filter(None, (played, flipped)):
                if len(self.meet_field(seat, card, card == flipped)) == 3:
                    freed |= self.take_stack(seat, c.MONTH[card])
        self.capture(seat, jokers)
        if not self.field and self.holds("sweep"):
            self.seen["sweep"] += 1
            self.events.append("sweep")
        late = jokers if "laid_joker" in house.steals else jokers | self.laid
        of_jokers = ["joker"] * len(late) + ["buried_joker"] * len(freed)
        events = self.events + of_jokers if house.buried else of_jokers + self.events

        has_captured = self.has_bombed or self.laid or self.piles[seat] - before
        self.empty_turns[seat] = 0 if has_captured else self.empty_turns[seat] + 1
        self.discard = played if played in self.field else None
        won_by = None
        if len(self.ppeok_turns[seat]) == 3 and house.prices["third_ppeok"]:
            won_by = "third_ppeok"
        elif self.empty_turns[seat] == 5 and house.prices["empty_turns"]:
            won_by = "empty_turns"
        if not (won_by and house.victim_picks):  # nobody picks a card once the round is won
            self.steal_for(seat, events)
        return won_by

    def holds(self, event):
        """Whether a ppeok happens in this turn, or another event steals."""
        when = self.house.last_turn[event]
        is_off = {
            True: False,
            False: self.is_last,
            "off-with-a-card": self.is_last and self.played is not None,
            "off-in-the-very-last": self.is_very_last,
        }[when]
        if self.is_last:
            self.seen[f"last turn: {event} {'off' if is_off else 'on'}"] += 1
        return not is_off

    def meet_together(self, seat, turn, played, flipped):
        matches = self.matches(played)
        if len(matches) == 1:
            self.field.add(flipped)
            third = {flipped} if self.house.last_ppeok_captures else set()
            self.capture(seat, matches | {played} | third)
            return
        event = "ttadak" if matches else "jjok"
        self.seen[event] += 1
        self.capture(seat, matches | {played, flipped})
        self.events += [event] * self.holds(event)
        if matches and turn == 1:
            self.seen["first-turn ttadak"] += 1
            self.collect(seat, self.house.prices["first_ttadak"])

    def take_stack(self, seat, month):
        """Gives the jokers that lay in it."""
        maker = self.ppeok_maker.get(month)
        event = "dealt_stack" if maker is None else "own_ppeok" if maker == seat else "stack"
        self.seen[f"{event} captured"] += 1
        self.events += [event] * self.holds("own_ppeok" if maker == seat else "stack")
        jokers = self.stuck_jokers.get(month, set())
        self.capture(seat, jokers)
        return jokers

    def moves(self, seat):
        hand, house = self.hands[seat], self.house
        moves = {"pass": ("pass", None)} if self.passes[seat] else {}
        if moves and house.passes_first:
            self.seen["compulsory pass"] += 1
            return moves
        singly = set(hand)
        for month, four in c.FOUR.items():
            mine = hand & four
            if len(mine) in house.bombs and four <= mine | self.field:
                moves[c.written("do bomb", mine)] = ("bomb", mine)
                if house.must_bomb:
                    self.seen["compulsory bomb"] += 1
                    singly -= four
            if len(singly & four) >= 3 and not self.field & four and month not in self.shaken:
                moves |= {f"do shake {card}": ("shake", card) for card in mine}
        return moves | {f"play {card}": ("play", card) for card in singly}

    def act(self, seat, turn):
        """Lay down jokers, then play, bomb or pass. False if a joker has won the round instead."""
        hand, self.has_bombed = self.hands[seat], False
        while True:
            moves = self.moves(seat)
            kind, what = moves[self.ask(self, seat, moves) if hand else "pass"]
            if kind == "pass":
                self.passes[seat] -= 1
                return True
            if kind == "bomb":
                self.bomb(seat, what)
                return True
            hand.remove(what)
            if kind == "shake":
                self.seen["shake"] += 1
                self.shaken.add(c.MONTH[what])
                self.doublings[seat] += 1
            if what not in c.JOKERS:
                self.played = what
                return True
            if self.lay_joker(seat, turn, what):
                return False

    def bomb(self, seat, cards):
        four = c.FOUR[c.MONTH[min(cards)]]
        is_on_discard = len(cards) == 3 and self.discard in four
        self.seen.update(["bomb", f"bomb of {len(cards)}"])
        self.events.append("bomb_on_discard" if is_on_discard else "bomb")
        self.hands[seat] -= cards
        self.capture(seat, four)
        self.passes[seat] += len(cards) - 1
        self.doublings[seat] += self.house.bombs[len(cards)]
        self.has_bombed = True

    def lay_joker(self, seat, turn, joker):
        """Gives whether its replacement wins the round as a chongtong."""
        house, hand = self.house, self.hands[seat]
        self.seen["joker laid down"] += 1
        self.capture(seat, {joker})
        self.laid.add(joker)
        hand.add(drawn := self.stock.pop(0))
        thefts = ["laid_joker"] * ("laid_joker" in house.steals)
        if not house.victim_picks:
            self.steal_for(seat, thefts)
        counts = {False: False, "first-turn": turn == 1, True: True}[house.joker_chongtong]
        four = c.FOUR[c.MONTH[drawn]] if drawn in c.DECK else None
        if counts and house.prices["chongtong"] and four and four <= hand:
            self.seen["chongtong by a joker"] += 1
            if self.shows_chongtong(seat, four):
                return True
        if house.victim_picks:
            self.steal_for(seat, thefts)
        return False

    def ppeok(self, seat, turn, pair, jokers):
        self.seen["ppeok with a joker" if jokers else "ppeok"] += 1
        month = c.MONTH[min(pair)]
        self.field |= pair | jokers
        self.ppeok_maker[month], self.stuck_jokers[month] = seat, jokers
        self.ppeok_turns[seat].append(turn)
        if len(self.ppeok_turns[seat]) == turn and turn <= 3:
            self.seen[f"ppeok bonus {turn}"] += 1
            self.collect(
                seat, (1, 2, self.house.third_bonus)[turn - 1] * self.house.prices["first_ppeok"]
            )

    def steal_for(self, seat, events):
        house = self.house
        self.seen.update(
            f"{event} steals {house.steals[event]}" for event in events if event in house.steals
        )
        for victim in self.opponents(seat):
            if house.adds_up:
                due = sum(map(house.cards_for, events))
                while due > 0 and (value := self.steal(seat, victim, due)):
                    due -= value
                continue
            for event in events:
                if event == "own_ppeok" and house.own_steals_more:
                    if self.steal(seat, victim, 2) == 1:
                        self.steal(seat, victim, 1)
                else:
                    for _ in range(house.cards_for(event)):
                        self.steal(seat, victim, 1)

    def steal(self, seat, victim, due):
        """One card towards so many chaff. Gives its value."""
        values = self.tags.of("chaff", self.piles[victim], self.kind)
        if self.house.cup_is_safe:
            values.pop(self.tags.either_or, None)
        if not values:
            return 0
        in_order = sorted(values, key=c.ORDER.index)
        fitting = [card for card in in_order if values[card] <= due]
        if self.house.victim_picks:
            verb = {1: "give", 2: "give-first"}.get(due, f"give-towards-{due}")
            card = self.ask(self, victim, [f"do {verb} {card}" for card in values]).split()[-1]
        elif self.house.adds_up and fitting:
            card = max(fitting, key=values.get)
            self.seen.update(["a double pays for two"] * (values[card] > 1))
        else:
            card = min(in_order, key=values.get)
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
            debts = self.debts(winner)
            owed = sum(debts.values())
            own = owed if is_winner else -debts.get(holders[0], 0)
            return own, 0 if is_winner else -owed, self.points(pile, kind)

        if not is_winner:
            self.kind, self.seen = max(tags.kinds, key=merit), seen
            self.seen.update(["a loser's cup converts"] * (self.kind != before))
        elif tags.is_always_best:
            kinds = [kind for kind in tags.kinds if self.points(pile, kind) >= self.minimum]
            self.kind, self.seen = max(kinds, key=merit), seen
            self.seen.update(["payment decides the reading"] * (self.kind != before))

    def opponents(self, seat):
        return [(seat + step) % self.players for step in range(1, self.players)]

    def balances(self):
        return [start + change for start, change in zip(self.start, self.paid, strict=True)]

    def limited(self, limits, debts, balances):
        """Each seat's change from some (payer, payee, amount), within what the limits allow."""
        changes = settled(limits, debts, balances, self.order)
        owed = settled(NO_LIMITS, debts, balances, self.order)
        self.seen.update(["a debt is forgiven"] * (changes != owed))
        return changes

    def pay(self, debts):
        """Only a payer's balance can limit one payment. The other limits are on a whole round."""
        is_capped = self.house.limits["shortfall"] == "forgiven-at-once"
        limits = NO_LIMITS | {"shortfall": "forgiven" if is_capped else "owed"}
        changes = self.limited(limits, debts, self.balances())
        self.paid = [so_far + change for so_far, change in zip(self.paid, changes, strict=True)]

    def collect(self, seat, amount):
        for payer in self.opponents(seat):
            self.pay([(payer, seat, amount)])

    def changes_with(self, debts, winner=None):
        """The round's changes, once the winner is paid."""
        self.pay([(payer, winner, amount) for payer, amount in debts.items()])
        # Only each seat's net matters, so it is all written as owed by the dealer.
        net = [(self.dealer, seat, change) for seat, change in enumerate(self.paid)]
        self.paid = self.limited(self.house.limits, net, self.start)
        return self.paid

    def is_pushed(self, seat):
        if self.pushes >= self.house.pushes or self.round == 12:
            return False
        return self.ask(self, seat, ["do collect", "do push"]) == "do push"

    def fixed_win(self, seat, kind, may_push=True):
        self.seen[f"won by {kind}"] += 1
        debts = dict.fromkeys(self.opponents(seat), self.house.prices[kind] * self.factor())
        return self.win(seat, debts, may_push and self.is_pushed(seat))

    def factor(self):
        return self.stake * 2**self.pushes

    def win(self, seat, debts, is_pushed):
        self.check_cards()
        changes = self.changes_with({} if is_pushed else debts, seat)
        expect("the sum of changes", sum(changes), 0)
        if self.stake > 1:
            self.seen[f"win at a stake of {self.stake}"] += 1
        if is_pushed or self.pushes:
            self.seen["push" if is_pushed else f"win after {self.pushes} pushes"] += 1
        self.next_stake, self.next_pushes = 1, self.pushes + 1 if is_pushed else 0
        return Outcome(changes, seat)

    def winners(self, totals, rounds):
        if self.house.knockout and min(totals) <= 0:
            return self.leaders(totals)
        return super().winners(totals, rounds)

    def debts(self, winner):
        pile = self.piles[winner]
        gos = sum(caller == winner for caller, _ in self.gos)
        has_seven_animals = self.tags.count("animal", pile, self.kind) >= 7
        self.seen.update(["three or more gos"] * (gos >= 3) + ["seven animals"] * has_seven_animals)
        doublings = max(0, gos - 2) + self.doublings[winner] + has_seven_animals
        score = (self.points(pile, self.kind) + gos) * 2**doublings * self.factor()
        debts = {loser: score * self.baks(pile, loser) for loser in self.opponents(winner)}
        callers = [caller for caller, _ in self.gos if caller != winner]
        if not callers:
            return debts
        if self.players == 2:
            self.seen["go-bak"] += 1
            return {callers[0]: 2 * debts[callers[0]]}
        liable = callers[0] if self.house.liable == "first" else callers[-1]
        if self.house.liable == "last-unimproved":
            latest, then = self.gos[-1]
            if latest == winner or self.points(self.piles[latest], self.kind) > then:
                self.seen["go-bak escaped"] += 1
                return debts
        self.seen["go-bak" if len(set(callers)) == 1 else "go-bak of two callers"] += 1
        return {liable: sum(debts.values())}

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
