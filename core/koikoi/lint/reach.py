"""Bounds on which piles can meet a row's `needs`. When unsure, a pile is taken to be possible."""

from collections.abc import Callable
from fractions import Fraction
from itertools import accumulate, zip_longest

from koikoi.kernel import codes
from koikoi.rules.cards import BIT_OF, find_card
from koikoi.rules.formula_analysis import UNBOUNDED, Bounds, span, usual_bounds
from koikoi.rules.rows import DealCheck, Needs, Yaku
from koikoi.rules.sets import UNDECIDED, Need
from koikoi.rules.variant import Variant, rulebook
from koikoi.rules.variant_queries import last_round
from koikoi.util.messages import all_of, code, msg

Clause = tuple[dict[str, int], int]


class Reach:
    """A row's clauses in one month: each as its cards' weights and the count to reach."""

    def __init__(self, needs: Needs, variant: Variant, month: int) -> None:
        sets = rulebook(variant).sets
        self.needs = [Need.read(clause) for clause in needs]
        self.clauses: list[Clause] = [
            (_weights(n, variant, month, max), sets.size(n)) for n in self.needs
        ]
        # The clauses again, with the least weight that an either-or card can have
        self.sure_clauses = [(_weights(n, variant, month, min), sets.size(n)) for n in self.needs]
        # The cards without which some clause cannot hold
        self.forced = {
            card
            for weights, count in self.clauses
            for spare in [sum(weights.values()) - count]
            for card, weight in weights.items()
            if weight > spare
        }

    def why_impossible(self, most_cards: int, most_months: int, holder: str) -> str:
        """Why no pile of that many cards and months meets the clauses, or "" if one might."""
        fewest, apart = len(self.forced), 0
        used: set[str] = set()
        for need, (weights, count) in zip(self.needs, self.clauses, strict=True):
            sums = list(accumulate(sorted(weights.values(), reverse=True), initial=0))
            if sums[-1] < count:
                return msg(
                    "it needs {n} of {sets}, and the deck has {most}",
                    n=count,
                    sets=all_of(map(code, need.of)),
                    most=sums[-1],
                )
            size = next(size for size, total in enumerate(sums) if total >= count)
            if used.isdisjoint(weights):  # clauses that share no card each need their own
                used.update(weights)
                apart += size
            fewest = max(fewest, size, apart)
        if fewest > most_cards:
            return too_many_cards(fewest, holder, most_cards)
        if (months := len({find_card(card).month for card in self.forced})) > most_months:
            return too_many_months(months, holder, most_months)
        return ""

    def most_extra(self) -> int:
        """The extra points for holding the whole deck."""
        pairs = zip(self.needs, self.clauses, strict=True)
        return sum(
            need.extra * max(sum(weights.values()) - count, 0) for need, (weights, count) in pairs
        )

    def implies(self, other: "Reach") -> bool:
        """Whether any cards that meet these clauses surely meet the other's."""
        return all(
            any(self._least(weights, own) > count - 1 for own in [({}, 0), *self.clauses])
            for weights, count in other.sure_clauses
        )

    def _least(self, costs: dict[str, int], clause: Clause) -> Fraction:
        """A lower bound on what cards that meet `clause` weigh by `costs` (fractional knapsack)."""
        weights, count = clause
        least = Fraction(sum(costs.get(card, 0) for card in self.forced))
        count -= sum(weights.get(card, 0) for card in self.forced)
        for card in sorted(
            weights.keys() - self.forced, key=lambda c: costs.get(c, 0) / weights[c]
        ):
            if count > 0 and card in costs:
                least += Fraction(costs[card] * min(count, weights[card]), weights[card])
            count -= weights[card]
        return least


def too_many_cards(n: int, holder: str, most: int) -> str:
    return msg("it needs {n} cards, and {holder} has at most {most}", n=n, holder=holder, most=most)


def too_many_months(n: int, holder: str, most: int) -> str:
    return msg(
        "it needs cards of {n} months, and {holder} has at most {most}",
        n=n,
        holder=holder,
        most=most,
    )


def _weights(
    need: Need, variant: Variant, month: int, pick: Callable[[list[int]], int]
) -> dict[str, int]:
    """A clause's weights, with one picked from those that the either-or card may have."""
    sets, deck = rulebook(variant).sets, rulebook(variant).config.deck
    weights = sets.weights(need, month)
    if card := sets.either_or:
        by_bit = sets.bit_weights(need, month)
        weights[card] = pick([by_bit.get(b, 0) for b in (BIT_OF[card], UNDECIDED, *sets.readings)])
    return {card: weight for card, weight in weights.items() if weight and BIT_OF[card] & deck}


def pile_limits(variant: Variant) -> tuple[int, int]:
    """The most cards that one side can capture in a round, and the most months among them."""
    config = rulebook(variant).config
    if config.dealer_claims or config.plays_out_stock or config.plugins_act:
        return config.deck_size, codes.MONTHS + codes.MAX_JOKERS * bool(config.jokers)
    cards = variant.field_size + 2 * variant.players * variant.hand_size
    if config.captures_hook is not None:
        return cards, codes.MONTHS
    turns = variant.hand_size * config.seats // config.sides
    captures = turns if variant.draw == "after-miss" else 2 * turns
    return min(cards, codes.MONTH_SIZE * captures), captures


def months_to_try(variant: Variant, *needs: Needs) -> range:
    """The months that a match can reach, or just one if the clauses are the same in all."""
    distinct = max((len(Need.read(c).months) for clauses in needs for c in clauses), default=1)
    return range(min(distinct, last_round(variant) or distinct))


def always_meets(row: Yaku | DealCheck, other: Yaku | DealCheck, variant: Variant) -> bool:
    """Whether any cards that a row asks for surely are what the other asks for too."""
    own, theirs = (sorted(one.months, reverse=True) for one in (row, other))
    return all(a >= b for a, b in zip_longest(own, theirs, fillvalue=0)) and all(
        Reach(row.needs, variant, month).implies(Reach(other.needs, variant, month))
        for month in months_to_try(variant, row.needs, other.needs)
    )


def most_points(
    row: Yaku | DealCheck, variant: Variant, bounds: Bounds = usual_bounds
) -> int | None:
    """The most that a yaku or a deal check can be worth, or None if no limit is known."""
    if (points := span(row.points, bounds)[1]) >= UNBOUNDED:
        return None
    if isinstance(row, Yaku) and row.for_each and row.months and points > 0:
        points *= codes.MONTHS // len(row.months)
    elif isinstance(row, DealCheck):
        points = max(points, 0)
    months = months_to_try(variant, row.needs)
    return points + max(Reach(row.needs, variant, month).most_extra() for month in months)


def most_in_all(variant: Variant) -> int | None:
    """The most that all the yaku together can be worth, or None if no limit is known."""
    values = [most_points(yaku, variant) for yaku in variant.yaku.values()]
    return None if None in values else sum(max(value or 0, 0) for value in values)
