"""Intervals from batch totals.

Rounds of one match depend on each other, and so do the matches of one shuffle. Batches
of whole shuffles do not, so every interval comes from how much the batches differ.

An interval's `risk` is its chance of missing the true value.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from math import cos, exp, factorial, fsum, pi, sin, sqrt, tan

RISK = 0.05
# For this many events or fewer, Wilson's lower end is too high, and a one-sided Poisson bound
# takes its place (Brown, Cai and DasGupta).
_FEW_EVENTS = 3
# An event that never showed may still be expected this many times (the rule of three).
_UNSEEN_EVENTS = 3

# A figure's numerator and denominator in each batch
Ratio = Sequence[tuple[int, int]]


@dataclass(frozen=True)
class Estimate:
    """A mean or a rate with its 95% interval. The ends are None if only one match was played.

    The intervals of a study's differences are simultaneous: the 95% is for all of them at once.
    """

    mean: float
    low: float | None
    high: float | None

    @property
    def within_noise(self) -> bool:
        """Whether the interval includes zero."""
        return self.low is None or self.high is None or self.low <= 0 <= self.high


@lru_cache(maxsize=256)
def t_quantile(freedom: int, risk: float = RISK) -> float:
    """The value that Student's t passes, on either side, with the chance `risk`."""
    angle = _solve(lambda angle: _t_within(freedom, angle), 1 - risk, pi / 2)
    return sqrt(freedom) * tan(angle)


def _t_within(freedom: int, angle: float) -> float:
    """The chance that |t| is below sqrt(freedom) * tan(angle), by the exact finite series."""
    is_odd = freedom % 2
    total, term = 0.0, cos(angle) if is_odd else 1.0
    for power in range(is_odd, freedom - 1, 2):
        total += term
        term *= cos(angle) ** 2 * (power + 1) / (power + 2)
    return (angle + sin(angle) * total) * 2 / pi if is_odd else sin(angle) * total


@lru_cache(maxsize=256)
def _fewest_expected(events: int, risk: float) -> float:
    """The Poisson mean at which so many events, or more, have the chance `risk`."""

    def chance(mean: float) -> float:
        return 1 - exp(-mean) * sum(mean**fewer / factorial(fewer) for fewer in range(events))

    return _solve(chance, risk, events)


def _solve(rising: Callable[[float], float], value: float, most: float) -> float:
    """Where between 0 and `most` a function reaches a value, by bisection."""
    low, high = 0.0, most
    while low < (middle := (low + high) / 2) < high:
        low, high = (middle, high) if rising(middle) < value else (low, middle)
    return high


def mean_of(ratio: Ratio, risk: float = RISK) -> Estimate | None:
    """The ratio of the totals. None if the denominator never happened."""
    if not (spread := _linearised(ratio)):
        return None
    return _around(*spread, _freedom(ratio), risk)


def rate_of(ratio: Ratio, occasions: int = 0, risk: float = RISK) -> Estimate | None:
    """A share from 0 to 1, with Wilson's interval, which holds for rare or unseen events too.

    `occasions` is the number of trials, if the denominator counts something else.
    """
    if not (spread := _linearised(ratio)):
        return None
    share, residuals = spread
    if len(ratio) < 2:
        return Estimate(share, None, None)
    # The effective sample size: how many independent trials would vary as much (Korn and Graubard)
    variance = _variance(residuals)
    occasions = occasions or sum(whole for _, whole in ratio)
    trials = share * (1 - share) / variance if variance else occasions
    low, missed = (_lower_end(part, trials, len(ratio) - 1, risk) for part in (share, 1 - share))
    return Estimate(share, min(low, share), max(1 - missed, share))


def _lower_end(share: float, trials: float, freedom: int, risk: float) -> float:
    if not share:
        return 0.0
    pull = t_quantile(freedom, risk) ** 2 / trials
    end = (share + pull / 2 - sqrt(pull * share * (1 - share) + pull**2 / 4)) / (1 + pull)
    if 0 < (events := round(share * trials)) <= _FEW_EVENTS:
        end = min(end, _fewest_expected(events, risk) / trials)
    return max(end, 0.0)


def difference_of(
    base: Ratio, other: Ratio, one_event: float = 0, risk: float = RISK
) -> Estimate | None:
    """`other` less `base`, batch by batch, so that the luck of shared shuffles cancels.

    If few batches differ, their variance is a poor guide, so the interval allows for three more
    that differ. `one_event` is the least by which each of those would move the figure.
    """
    first, second = _linearised(base), _linearised(other)
    if not (first and second):
        return None
    residuals = [b - a for a, b in zip(first[1], second[1], strict=True)]
    differing = sum(a != b for (a, _), (b, _) in zip(base, other, strict=True))
    typical = fsum(r * r for r in residuals) / (differing or len(residuals))
    unseen = _UNSEEN_EVENTS * max(typical, one_event**2)
    freedom = min(_freedom(base), _freedom(other))
    return _around(second[0] - first[0], residuals, freedom, risk, unseen)


def _linearised(ratio: Ratio) -> tuple[float, list[float]] | None:
    """A ratio of totals, and each batch's residual (the delta method)."""
    parts, wholes = sum(part for part, _ in ratio), sum(whole for _, whole in ratio)
    if not wholes:
        return None
    return parts / wholes, [(part * wholes - parts * whole) / wholes**2 for part, whole in ratio]


def _variance(residuals: list[float]) -> float:
    return fsum(r * r for r in residuals) * len(residuals) / (len(residuals) - 1)


def _freedom(ratio: Ratio) -> int:
    """The degrees of freedom. A batch in which the occasion never arose adds none."""
    return max(sum(whole != 0 for _, whole in ratio) - 1, 1)


def _around(
    mean: float, residuals: list[float], freedom: int, risk: float, unseen_variance: float = 0
) -> Estimate:
    if len(residuals) < 2:
        return Estimate(mean, None, None)
    half = t_quantile(freedom, risk) * sqrt(_variance(residuals) + unseen_variance)
    return Estimate(mean, mean - half, mean + half)
