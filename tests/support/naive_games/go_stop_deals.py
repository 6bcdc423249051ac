"""First deals that lead to what random play of Go-Stop hardly ever meets."""

from . import cards as c
from .hachi_hachi_deals import Layout


def _shuffled_months(rng):
    """Twelve lists of four cards, all in a random order."""
    fours = [rng.sample(sorted(four), 4) for four in c.FOUR.values()]
    return rng.sample(fours, 12)


def four_in_hand(rng, players):
    hands = [[] for _ in range(players)]
    hands[rng.randrange(players)] = _shuffled_months(rng)[0]
    return Layout({"hands": hands}, ())


def four_by_a_joker(rng, players):
    """The dealer lays the joker down in whatever turn. In the first, it draws the fourth."""
    fourth, *three = _shuffled_months(rng)[0]
    return Layout({"hand": [*three, "triple-joker"], "stock": [fourth]}, ())


def five_empty_turns(rng, players):
    """The dealer's two cards always miss, and the next player captures both."""
    months = _shuffled_months(rng)
    held, turned = ([card for four in months[n : n + 3] for card in four] for n in (0, 3))
    spare = [[four[place] for four in months[6:]] for place in range(4)]
    hands = [held[0:10:2], held[1:10:2], spare[0][:5]][:players]
    flips = [turned[0:10:2], turned[1:10:2], spare[1][1:]][:players]
    plays = [card for turn in zip(*hands, strict=True) for card in turn]
    stock = [card for turn in zip(*flips, strict=True) for card in turn]
    # No hand may have enough of a month for a shake or a bomb.
    if players == 2:
        hands, field = [hands[0] + spare[0][:5], hands[1] + spare[1][:5]], spare[2] + spare[3][:2]
    else:
        rests = [spare[3][:2], spare[3][2:4], [spare[0][5], held[10]]]
        hands, field = [hand + rest for hand, rest in zip(hands, rests, strict=True)], spare[2]
    return Layout({"hands": hands, "field": field, "stock": stock}, plays)


RARE_DEALS = (four_in_hand, four_by_a_joker, five_empty_turns)
