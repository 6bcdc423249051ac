"""Estimates how useful each card is under a variant's yaku, for the greedy bot."""

from collections.abc import Iterable
from functools import cache
from math import comb, prod

from koikoi.kernel import codes
from koikoi.kernel.config import Config
from koikoi.rules.cards import EVERY_CARD
from koikoi.rules.rows import Yaku
from koikoi.rules.sets import Need, SetNames

# Roughly the share of the deck that a player has captured when a round ends
_CAPTURE_CHANCE = 0.3
# Any yaku can end the round, which is worth something beyond its points.
_WIN_BONUS = 3
# The points assumed for a yaku whose value comes from a formula or a plugin
_TYPICAL_POINTS = 3
# A cap on a yaku's points. More would overflow the sums, and hardly change the ranking.
_MOST_POINTS = 100
_MOST_VALUE = 10_000  # the cap on card values, and on yaku in games that have card values
_SCALE = 200


def card_worth(table: Iterable[Yaku], sets: SetNames, config: Config) -> list[int]:
    """A flat table of each card's worth in each month.

    The worth is the card's own value, plus each yaku's points times the chance that this card is
    the one that completes it.
    """
    values = zip(EVERY_CARD, config.card_values, strict=True)
    every_month = {card.id: 1 + _SCALE * min(value, _MOST_VALUE) for card, value in values}
    most = _MOST_VALUE if config.values_cards else _MOST_POINTS
    by_month = [dict.fromkeys(every_month, 0) for _ in range(codes.MONTHS)]
    for yaku in table:
        needs = [Need.read(clause) for clause in yaku.needs]
        points = yaku.points if isinstance(yaku.points, int) else _TYPICAL_POINTS
        prize = _SCALE * min(points + _WIN_BONUS, most) * (points > 0)
        monthly = any(len(need.months) > 1 for need in needs)
        for month, worth in enumerate(by_month if monthly else [every_month]):
            for card, chance in _deciding_chances(needs, sets, month).items():
                # Whole numbers, so that the order of the table cannot change a sum
                worth[card] += round(prize * min(chance, 1))
    return [every_month[card] + worth[card] for worth in by_month for card in every_month]


def _deciding_chances(needs: list[Need], sets: SetNames, month: int) -> dict[str, float]:
    clauses = [(sets.weights(need, month), sets.size(need)) for need in needs]
    holds = [_at_least(count, sum(weights.values())) for weights, count in clauses]
    all_hold = prod(holds)
    chances: dict[str, float] = {}
    for (weights, count), own in zip(clauses, holds, strict=True):
        others = sum(weights.values()) - 1
        decides = _at_least(count - 1, others) - _at_least(count, others)
        for card, weight in weights.items() if all_hold else ():
            chances[card] = chances.get(card, 0) + weight * decides * all_hold / own
    return chances


@cache
def _at_least(count: int, among: int) -> float:
    """The binomial chance of capturing at least `count` of `among` cards."""
    chance = _CAPTURE_CHANCE
    terms = (
        comb(among, n) * chance**n * (1 - chance) ** (among - n) for n in range(count, among + 1)
    )
    return sum(terms)
