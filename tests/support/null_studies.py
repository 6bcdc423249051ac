"""Studies in which nothing really differs, so that every clear finding is false."""

import random
from collections import Counter

from koikoi.loader.loading import Recipe
from koikoi.study.figures import figures_for
from koikoi.study.findings import details_of, summarise
from koikoi.study.reports.wording import side_seats, standing
from koikoi.study.schedule import Schedule
from koikoi.study.worker import Plan, play_piece


class NullStudies:
    """Plays a pool of batches once, and then draws each variant's batches from it at random.

    That is a variant against itself under other seeds, at a fraction of the cost.
    """

    def __init__(self, variant, batch_size, pool_size):
        self._variant = variant
        plan = self._plan(1, batch_size * pool_size)
        starts = range(0, plan.matches, batch_size)
        self._pool = [play_piece(plan, range(n, n + batch_size)).counts[0] for n in starts]
        self._total = Counter()
        for counts in self._pool:
            self._total.update(counts)
        self._figures = figures_for([variant], +self._total, keeps_seats=True)
        self._rng = random.Random(0)

    def _plan(self, variants, matches):
        players = ("normal",) * self._variant.players
        return Plan((Recipe.of(self._variant),) * variants, players, (), 1, matches)

    def draw(self, variants, batches):
        schedule = Schedule(self._plan(variants, batches))
        schedule.batches = [self._rng.choices(self._pool, k=variants) for _ in range(batches)]
        return summarise([self._variant] * variants, self._figures, schedule)

    def has_false_finding(self, variants, batches):
        return any(map(self._misleads, self.draw(variants, batches)))

    def _misleads(self, findings):
        shares = ["first_player_share", *(f"seat_shares.{seat}" for seat in side_seats(findings))]
        return (
            any(not change.within_noise for change in findings.differences.values())
            or any(standing(findings, key) in ("above", "below") for key in shares)
            or any(
                self._total[f"yaku:{price.id}"] <= self._total[f"yaku:{rarer}"]
                for price in details_of(findings).prices
                for rarer in price.odd_beside
            )
        )
