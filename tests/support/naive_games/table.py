"""What the games have in common: a round of ordinary turns, and a match of twelve."""

from dataclasses import dataclass
from typing import ClassVar

from .cards import DECK, FOUR, MONTH, has_four, written
from .tags import Tags


class DisagreementError(AssertionError):
    pass


def expect(what, found, expected):
    if found != expected:
        raise DisagreementError(f"{what}: found {found}, but the rules give {expected}")


@dataclass
class Outcome:
    changes: list
    next_dealer: int
    void: bool = False


class Round:
    """One deal. `ask(round, seat, moves)` gives the move made, and `seen` counts rare events.

    `house` has any changes to the cards, as a variant file writes them.
    """

    deck = DECK
    card_values: ClassVar = {"bright": 20, "animal": 10, "ribbon": 5, "chaff": 1}
    usual_cards: ClassVar = {}
    two_player_deal = (8, 8)

    def __init__(self, hands, field, stock, dealer, *, teams, previous, ask, seen, house):
        self.tags = Tags(self.deck, self.usual_cards, house)
        self.values, self.is_usual = self.tags.values(self.card_values), not house
        self.hands = [set(hand) for hand in hands]
        self.field, self.stock, self.dealer = set(field), list(stock), dealer
        self.players = len(hands)
        self.order = [(dealer + step) % self.players for step in range(self.players)]
        self.sides = [set() for _ in range(2 if teams else self.players)]
        # Partners hold the very same set.
        self.piles = [self.sides[seat % len(self.sides)] for seat in range(self.players)]
        self.passes, self.paid = [0] * self.players, [0] * self.players
        self.previous, self.ask, self.seen = previous, ask, seen

        sizes = {2: self.two_player_deal, 3: (7, 6), 4: (5, 8)}[self.players]
        expect("the deal", {(len(hand), len(field)) for hand in hands}, {sizes})
        self.check_cards()

    def check_cards(self):
        places = [*self.hands, *self.sides, self.field, self.stock]
        expect("the cards", sorted(card for place in places for card in place), sorted(self.deck))

    def play(self):
        if self.is_misdeal():
            return self.redeal()
        turn = 0
        while not self.is_over():
            self.take_turn(self.order[turn % self.players])
            turn += 1
        self.sweep()
        self.check_cards()
        changes = [self.change(seat) for seat in range(self.players)]
        if self.is_usual:
            self.check_invariants(changes)
        if changes.count(max(changes)) > self.players // len(self.sides):
            self.seen["tie for the deal"] += 1
        self.winner = max(self.order, key=changes.__getitem__)
        return Outcome(changes, self.winner)

    def redeal(self):
        self.seen["redeal"] += 1
        return Outcome([0] * self.players, self.dealer, void=True)

    def is_misdeal(self):
        return has_four(self.field)

    def is_over(self):
        return not self.stock and not any(self.hands)

    def take_turn(self, seat):
        if self.hands[seat]:
            self.play_from_hand(seat)
        if self.stock:
            self.meet_field(seat, self.stock.pop(0), flipped=True)

    def plays(self, seat):
        return {f"play {card}": card for card in self.hands[seat]}

    def play_from_hand(self, seat):
        plays = self.plays(seat)
        self.play_card(seat, plays[self.ask(self, seat, plays)])

    def play_card(self, seat, card):
        self.hands[seat].remove(card)
        self.meet_field(seat, card, flipped=False)

    def matches(self, card):
        return self.field & FOUR[MONTH[card]]

    def in_stack(self, card):
        return len(self.matches(card)) == 3

    def captures(self, card, flipped):
        """Each set of field cards that the card could take."""
        matches = self.matches(card)
        return [matches] if len(matches) == 3 else [{match} for match in matches]

    def choose(self, seat, captures):
        if len(captures) < 2:
            return captures[0] if captures else set()
        moves = {written("take", cards): cards for cards in captures}
        return moves[self.ask(self, seat, moves)]

    def meet_field(self, seat, card, flipped):
        taken = self.choose(seat, self.captures(card, flipped))
        if taken:
            self.capture(seat, taken | {card})
        else:
            self.field.add(card)
        return taken

    def capture(self, seat, cards):
        self.piles[seat].update(cards)
        self.field = self.field - cards

    def sweep(self):
        """Most games leave the leftovers where they are."""

    def worth(self, cards):
        return sum(self.values[card] for card in cards)

    def par(self):
        return self.worth(self.deck) // len(self.sides)

    def others_yaku(self, seat):
        return sum(self.yaku(pile) for pile in self.sides if pile is not self.piles[seat])

    def winners(self, totals, rounds):
        """The seats that won the match with this round: none for a tie, and None if it goes on."""
        return self.leaders(totals) if rounds == 12 else None

    def leaders(self, totals):
        seats = [seat for seat, total in enumerate(totals) if total == max(totals)]
        return seats if len(seats) == self.players // len(self.sides) else []
