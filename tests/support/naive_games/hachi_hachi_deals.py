"""Deals of Hachi-hachi that reach what shuffled ones hardly ever do."""

from dataclasses import dataclass, field

from . import cards as c
from .hachi_hachi import BY_MONTH, CHAFF, captured_yaku

VALUES = [(c.BRIGHTS, 20), (c.ANIMALS, 10), (c.RIBBONS, 5), (c.CHAFF, 1)]


@dataclass
class Layout:
    """The arguments of `koikoi.testing.deal`, and any cards that must be played, in order."""

    cards: dict
    plays: list = field(default_factory=list)


def worth(pile):
    return sum(value * len(pile & kind) for kind, value in VALUES)


def yaku_in(piles):
    return sum(len(captured_yaku(pile, has_boar=True)) for pile in piles)


def random_goal(rng):
    """A function for how far three piles are from some rare ending, or from just missing it."""
    seat, points, chaff = rng.randrange(3), rng.randint(167, 171), rng.randint(15, 18)
    sets = [c.BRIGHTS, c.DRY_FOUR, c.POETRY, c.BLUE, c.BOAR_DEER_BUTTERFLIES]
    sets.append(set(rng.sample(sorted(c.RIBBONS), 7)))
    wanted, owners = [], rng.choice([[0, 1, 2, 0, 1], rng.choices(range(3), k=5)])
    for cards in rng.sample(sets, rng.randint(2, 5)):
        if not any(cards & taken for taken, _ in wanted):
            wanted.append((cards, owners[len(wanted)]))

    def with_no_yaku(distance):
        return lambda piles: distance(piles) + 9 * yaku_in(piles)

    def making_yaku(piles):
        return sum(len(cards - piles[owner]) for cards, owner in wanted)

    return rng.choice(
        [
            with_no_yaku(lambda piles: sum(abs(worth(pile) - 88) for pile in piles)),
            with_no_yaku(lambda piles: abs(worth(piles[seat]) - points)),
            with_no_yaku(lambda piles: abs(len(piles[seat] & CHAFF) - chaff)),
            with_no_yaku(lambda piles: abs(worth(piles[seat]) - worth(piles[seat - 1]))),
            *[making_yaku] * 3,
        ]
    )


def pairs_toward(goal, rng):
    """(owner, two cards of a month) for the whole deck, by hill climbing. It may fall short."""

    def shared_out(month):
        four = rng.sample(sorted(c.FOUR[month]), 4)
        return [(rng.randrange(3), four[:2]), (rng.randrange(3), four[2:])]

    def distance(months):
        piles = [set(), set(), set()]
        for pairs in months.values():
            for owner, pair in pairs:
                piles[owner].update(pair)
        # A seat has only 14 cards to capture with.
        return goal(piles) + sum(max(len(pile) - 24, 0) for pile in piles)

    best = {month: shared_out(month) for month in c.FOUR}
    nearest = distance(best)
    for _ in range(1500):
        if not nearest:
            break
        tried = best | {month: shared_out(month) for month in rng.sample(list(c.FOUR), 2)}
        if (found := distance(tried)) <= nearest:
            best, nearest = tried, found
    return [one for pairs in best.values() for one in pairs]


def capturing(pairs, dealer, rng):
    """A layout in which each pair goes to its owner, or None if this try finds none."""
    waiting, lying, cards = rng.sample(pairs, len(pairs)), {}, []
    seats = [None] * 6 + [(dealer + turn // 2) % 3 for turn in range(42)]
    for seat in seats:
        own = [month for month, (owner, _) in lying.items() if owner == seat]
        free = [one for one in waiting if c.MONTH[one[1][0]] not in lying]
        # A capture is sometimes put off, or else no hand would hold both cards of a pair.
        if own and not (free and rng.random() < 0.15):
            cards.append(lying.pop(own[0])[1])
        elif free:
            owner, (first, second) = free[0]
            waiting.remove(free[0])
            lying[c.MONTH[first]] = owner, second
            cards.append(first)
        else:
            return None
    plays = cards[6::2]
    hands = [plays[(seat - dealer) % 3 :: 3] for seat in range(3)]
    return Layout(
        {"hands": hands, "field": cards[:6], "stock": cards[7::2], "dealer": dealer}, plays
    )


def rare_ending(rng):
    while True:
        pairs = pairs_toward(random_goal(rng), rng)
        for _ in range(40):
            if layout := capturing(pairs, rng.randrange(3), rng):
                return layout


def rare_hand(rng, deck):
    """Seven cards of the deck that are likely to be a hand yaku, or to be one card off."""
    if rng.random() < 0.4:
        others = rng.choice([c.BRIGHTS, c.ANIMALS, c.RIBBONS, c.RIBBONS, c.DECK]) & deck - CHAFF
        hand = rng.sample(sorted(others), min(rng.choice([0, 1, 1, 2, 3]), len(others)))
        return hand + rng.sample(sorted(deck & CHAFF), 7 - len(hand))
    months = rng.choice([list(c.FOUR), [4, 5, 7, 11, 12]])
    sizes, hand = rng.choice(list(BY_MONTH)), []
    for size, month in zip(sizes, rng.sample(months, 3), strict=False):
        left = sorted(deck & c.FOUR[month])
        hand += rng.sample(left, min(size, len(left)))
    return hand + rng.sample(sorted(deck - set(hand)), 7 - len(hand))


def rare_hands(rng):
    deck, hands = set(c.DECK), []
    for _ in range(3):
        hands.append(rare_hand(rng, deck))
        deck -= set(hands[-1])
    rest = rng.sample(sorted(deck), len(deck))
    cards = {"hands": rng.sample(hands, 3), "field": rest[:6], "stock": rest[6:]}
    return Layout(cards | {"dealer": rng.randrange(3)})
