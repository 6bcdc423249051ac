"""95% intervals from batch totals.

Rounds of one match depend on each other, and so do the matches of one shuffle. Batches
of whole shuffles do not, so every interval comes from how much the batches differ.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from math import fsum, inf, sqrt

_NORMAL = 1.959964
# Student's t at 97.5%, for the few degrees of freedom where the series below is off
_SMALL_T = {1: 12.7062, 2: 4.3027, 3: 3.1824, 4: 2.7764, 5: 2.5706}
# One-sided 95% Poisson lower bounds for 1, 2 or 3 events. Wilson's lower end is too high for so
# few (Brown, Cai and DasGupta).
_FEWEST_EXPECTED = {1: 0.0513, 2: 0.3554, 3: 0.8177}
# An event that never showed may still be expected this many times (the rule of three).
_UNSEEN_EVENTS = 3

# A figure's numerator and denominator in each batch
Ratio = Sequence[tuple[int, int]]


@dataclass(frozen=True)
class Estimate:
    """A mean or a rate with its 95% interval. The ends are None if only one match was played."""

    mean: float
    low: float | None
    high: float | None

    @property
    def within_noise(self) -> bool:
        """Whether the interval includes zero."""
        return self.low is None or self.high is None or self.low <= 0 <= self.high


def t_quantile(freedom: int) -> float:
    """Student's t at 97.5%, by the Cornish-Fisher series."""
    z = _NORMAL
    terms = (
        z,
        (z**3 + z) / 4,
        (5 * z**5 + 16 * z**3 + 3 * z) / 96,
        (3 * z**7 + 19 * z**5 + 17 * z**3 - 15 * z) / 384,
    )
    return _SMALL_T.get(freedom) or sum(term / freedom**power for power, term in enumerate(terms))


def mean_of(ratio: Ratio) -> Estimate | None:
    """The ratio of the totals. None if the denominator never happened."""
    if not (spread := _linearised(ratio)):
        return None
    return _around(*spread)


def rate_of(ratio: Ratio, occasions: int = 0) -> Estimate | None:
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
    quantile = t_quantile(len(ratio) - 1)
    low, high = _lower_end(share, trials, quantile), 1 - _lower_end(1 - share, trials, quantile)
    return Estimate(share, min(low, share), max(high, share))


def _lower_end(share: float, trials: float, quantile: float) -> float:
    if not share:
        return 0.0
    pull = quantile**2 / trials
    wilson = (share + pull / 2 - sqrt(pull * share * (1 - share) + pull**2 / 4)) / (1 + pull)
    return max(min(wilson, _FEWEST_EXPECTED.get(round(share * trials), inf) / trials), 0.0)


def difference_of(base: Ratio, other: Ratio, one_event: float = 0) -> Estimate | None:
    """`other` less `base`, batch by batch, so that the luck of shared shuffles cancels.

    If few batches differ, their variance is a poor guide, so the interval allows for three more
    that differ. For a rate, `one_event` is the least by which each of those would move it.
    """
    first, second = _linearised(base), _linearised(other)
    if not (first and second):
        return None
    residuals = [b - a for a, b in zip(first[1], second[1], strict=True)]
    differing = sum(a != b for (a, _), (b, _) in zip(base, other, strict=True))
    typical = fsum(r * r for r in residuals) / (differing or len(residuals))
    return _around(second[0] - first[0], residuals, _UNSEEN_EVENTS * max(typical, one_event**2))


def _linearised(ratio: Ratio) -> tuple[float, list[float]] | None:
    """A ratio of totals, and each batch's residual (the delta method)."""
    parts, wholes = sum(part for part, _ in ratio), sum(whole for _, whole in ratio)
    if not wholes:
        return None
    return parts / wholes, [(part * wholes - parts * whole) / wholes**2 for part, whole in ratio]


def _variance(residuals: list[float]) -> float:
    return fsum(r * r for r in residuals) * len(residuals) / (len(residuals) - 1)


def _around(mean: float, residuals: list[float], unseen_variance: float = 0) -> Estimate:
    if len(residuals) < 2:
        return Estimate(mean, None, None)
    half = t_quantile(len(residuals) - 1) * sqrt(_variance(residuals) + unseen_variance)
    return Estimate(mean, mean - half, mean + half)
