"""Sets what each yaku pays beside how often it is made, and finds those out of line."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

from koikoi.rules.rows import Yaku, title_of
from koikoi.rules.sets import Need
from koikoi.rules.variant import Variant
from koikoi.study.statistics import Estimate, Ratio, mean_of, rate_of
from koikoi.util.text import fold

# A yaku is out of line only if it is made, or pays, this many times as much as another.
_LARGE = 1.75
# Points that vary may seem fixed in fewer wins than this.
_FEWEST_TO_PRICE = 10


@dataclass(frozen=True)
class Price:
    """A yaku's `rate` among the wins by yaku, and its `points` in those that have it.

    Points that are not `fixed` are a mean, or None if the yaku was never made. `odd_beside` has
    the ids of the yaku that are clearly rarer and yet pay no more, where either gap is large.
    """

    id: str
    name: str
    rate: float
    points: float | None
    fixed: bool
    odd_beside: tuple[str, ...]


@dataclass(frozen=True)
class _Evidence:
    """`reach` is the rate of a yaku together with those that replace it, and so hide it."""

    rate: Estimate
    reach: Estimate
    points: Estimate


def prices_of(variant: Variant, ratio: Callable[[str, str], Ratio], risk: float) -> list[Price]:
    """The yaku, commonest first. `ratio` gives two counts by name, batch by batch.

    `risk` is the chance that luck makes any of them seem odd.
    """
    # The counts leave out a yaku that is worth nothing.
    rows = {fold(row.id): row for row in variant.yaku.values() if _fixed_points(row) != 0}
    # Each yaku has three intervals.
    each = risk / max(3 * len(rows), 1)
    made = {slot: ratio(f"yaku:{slot}", "yaku_rounds") for slot in rows}
    evidence, points = {}, {}
    for slot, row in rows.items():
        rate = rate_of(made[slot], risk=each)
        if not rate:
            return []
        worth = mean_of(ratio(f"worth:{slot}", f"yaku:{slot}"), each)
        points[slot] = rate.mean, worth.mean if worth else _fixed_points(row)
        reach = rate_of(_together([made[other] for other in _hiding(slot, rows)]), risk=each)
        wins = sum(part for part, _ in made[slot])
        if worth and reach and (_fixed_points(row) or wins >= _FEWEST_TO_PRICE):
            evidence[slot] = _Evidence(rate, reach, worth)
    prices = []
    for slot, row in rows.items():
        own = evidence.get(slot)
        rarer = (rows[other].id for other in evidence if own and _is_odd(own, evidence[other]))
        is_fixed = _fixed_points(row) is not None
        prices.append(Price(row.id, title_of(row), *points[slot], is_fixed, tuple(rarer)))
    return sorted(prices, key=lambda price: -price.rate)


def _fixed_points(yaku: Yaku) -> int | None:
    grows = yaku.for_each or any(Need.read(need).extra for need in yaku.needs)
    return yaku.points if isinstance(yaku.points, int) and not grows else None


def _hiding(slot: str, rows: Mapping[str, Yaku]) -> list[str]:
    """A yaku, and those that replace it."""
    return [other for other, row in rows.items() if slot in (other, *map(fold, row.replaces))]


def _together(rates: Sequence[Ratio]) -> Ratio:
    """The most wins that could have any of some yaku."""
    return [
        (min(sum(part for part, _ in batch), batch[0][1]), batch[0][1])
        for batch in zip(*rates, strict=True)
    ]


def _is_odd(common: _Evidence, rare: _Evidence) -> bool:
    least_often, most_often = common.rate.low, rare.reach.high
    least_paid, most_paid = common.points.low, rare.points.high
    if least_often is None or most_often is None or least_paid is None or most_paid is None:
        return False
    # A penalty is no price, so it has no place in the order.
    is_clear = least_often > most_often and least_paid >= most_paid and rare.points.mean > 0
    return is_clear and (
        common.rate.mean >= _LARGE * rare.reach.mean
        or common.points.mean >= _LARGE * rare.points.mean
    )
