"""Finds a hand that shows what a yaku looks like."""

import random

from koikoi.lint.reach import Reach
from koikoi.rules.cards import EVERY_CARD, FLOWERS, Card, CardSet, find_card
from koikoi.rules.rows import Yaku, conditions_of
from koikoi.rules.variant import Variant
from koikoi.util.errors import RuleError

_RANDOM_HANDS = 400


def sample_hand(yaku: Yaku, variant: Variant) -> tuple[Card, ...]:
    """Few cards that make the yaku in round 1, and no other if that can be helped. May be empty."""
    hand = _meet_clauses(yaku, variant)
    if hand or not yaku.needs:
        hand = _meet_months(hand, yaku, variant)
    hidden_test = any(map(callable, [yaku.points, *conditions_of(yaku)]))
    if hidden_test and yaku.id not in _counted(variant, hand):
        hand = _search(yaku, variant)
    return tuple(CardSet(hand))


def _counted(variant: Variant, hand: list[str]) -> set[str]:
    try:
        sheet = variant.score(hand)
    except RuleError:
        return set()
    return {*sheet.yaku, *sheet.unpaid}


def _meet_clauses(yaku: Yaku, variant: Variant) -> list[str]:
    reach = Reach(yaku.needs, variant, 0)
    if reach.why_impossible(len(EVERY_CARD), len(EVERY_CARD), ""):
        return []
    hand = sorted(reach.forced)
    for weights, count in reach.clauses:
        # Plain members first: the cup is a poor picture of chaff.
        kinds = [find_card(card).kind for card in weights]
        spare = sorted(weights, key=lambda c: (weights[c], -kinds.count(find_card(c).kind)))
        while sum(weights.get(card, 0) for card in hand) < count:
            spare = [card for card in spare if card not in hand]
            allowed = _counted(variant, hand) | {yaku.id}
            hand.append(
                next((c for c in spare if _counted(variant, [*hand, c]) <= allowed), spare[0])
            )
    return hand


def _meet_months(hand: list[str], yaku: Yaku, variant: Variant) -> list[str]:
    """Fill up the months that take the fewest cards, and make the fewest other yaku."""
    deck = list(variant.deck)
    unused = [flower for flower in FLOWERS if any(card.flower == flower for card in deck)]
    for size in sorted(yaku.months, reverse=True):
        hands = {}
        if not unused:
            return []
        for flower in unused:
            lacking = [card.id for card in deck if card.flower == flower and card.id not in hand]
            hands[flower] = hand + lacking[4 - size :]  # a month has four cards
        best = min(
            hands, key=lambda f: (len(hands[f]), len(_counted(variant, hands[f]) - {yaku.id}))
        )
        unused.remove(best)
        hand = hands[best]
    return hand


def _search(yaku: Yaku, variant: Variant) -> list[str]:
    """Try hands at random on a plugin's function, then drop each card that is not needed."""
    rng = random.Random(0)
    for _ in range(_RANDOM_HANDS):
        share = rng.random()
        hand = [card.id for card in variant.deck if rng.random() < share]
        if yaku.id in _counted(variant, hand):
            for card in list(hand):
                if yaku.id in _counted(variant, rest := [other for other in hand if other != card]):
                    hand = rest
            return hand
    return []
