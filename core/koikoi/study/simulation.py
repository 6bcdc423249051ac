"""Runs a balance study."""

import operator
import time
from collections.abc import Callable, Iterable, Sequence
from contextlib import AbstractContextManager
from dataclasses import replace

from koikoi.game.match import Bot, kernel_seed, new_seed
from koikoi.hooks.discovery import Catalogue, StrPath
from koikoi.loader.loading import Recipe
from koikoi.rules.variant import Variant
from koikoi.study import aiming
from koikoi.study.arguments import (
    DEFAULT_PLAYERS,
    are_equal,
    checked_player,
    is_quick,
    line_up,
    listed_players,
    listed_variants,
    whole_number,
)
from koikoi.study.figures import figures_for
from koikoi.study.findings import Study, summarise
from koikoi.study.house_rules import house_rules
from koikoi.study.interrupts import one_interrupt
from koikoi.study.reports.nearest import aim_advice
from koikoi.study.reports.ranking import ranking
from koikoi.study.reports.rule_effects import in_order_of, ranked_effects
from koikoi.study.schedule import Schedule, Workers
from koikoi.study.worker import Plan, cached_variant
from koikoi.study.workload import affordable_matches, usual_matches
from koikoi.util.errors import ArgumentError

MAX_MATCHES = 10**12


class StudyInterrupt(KeyboardInterrupt):
    """Ctrl-C during a study. `study` has what was finished, marked as partial."""

    def __init__(self, study: Study) -> None:
        super().__init__()
        self.study = study


def simulate(
    variant: Variant,
    *,
    against: Variant | Iterable[Variant] = (),
    matches: int = 1000,
    players: str | Bot | Sequence[str | Bot] = DEFAULT_PLAYERS,
    seed: int | None = None,
    jobs: int = 1,
    cluster: str | None = None,
    plugin_path: Iterable[StrPath] = (),
    progress: Callable[[int], None] | None = None,
    fixed_seats: bool = False,
    explain: bool = False,
    aim: str | tuple[str, float] | None = None,
) -> Study:
    """Play `matches` matches of each variant on the same shuffles, and report what happened.

    `players` has a bot for each seat. One alone fills them all, and so does the default.
    The same seed gives the same figures for any `jobs`, and on the Dask scheduler `cluster`.
    `plugin_path` is for bots named `plugin:name`. `progress` is told how many matches are done.

    `fixed_seats` keeps each player in its seat. `explain` adds a result for each house rule of
    `variant`, played without it, in ranked order. `aim` is a figure and a value: the variant that
    comes nearest is played as often again, on fresh shuffles.
    """
    matches = whole_number("matches", matches, MAX_MATCHES)
    jobs = whole_number("jobs", jobs, MAX_MATCHES)
    if progress and not callable(progress):
        raise ArgumentError(f"progress must be a function of the matches done, not {progress!r}")
    simulation = Simulation(
        listed_variants(variant, against),
        matches=matches,
        players=players,
        seed=seed,
        plugin_path=plugin_path,
        fixed_seats=fixed_seats,
        explain=explain,
        aim=aim,
    )
    return simulation.run(jobs, cluster, progress or (lambda done: None))


class Simulation:
    """A study that is ready to run. Its `matches` may be changed until then.

    The arguments are those of `simulate`. With no `matches`, it chooses how many to play. `pause`
    is called between the steps of finding the house rules, and may raise to stop that.
    """

    def __init__(
        self,
        variants: Sequence[Variant],
        *,
        matches: int | None = None,
        players: str | Bot | Sequence[str | Bot] = DEFAULT_PLAYERS,
        seed: int | None = None,
        plugin_path: Iterable[StrPath] = (),
        fixed_seats: bool = False,
        explain: bool = False,
        aim: str | tuple[str, float] | None = None,
        pause: Callable[[], None] = lambda: None,
    ) -> None:
        given = listed_players(players, variants)
        self.seed = _whole_seed(new_seed() if seed is None else seed)
        self._paths = Catalogue(plugin_path).paths if any(":" in str(p) for p in given) else ()
        self._seats = line_up([checked_player(player, self._paths) for player in given], variants)
        if aim is not None and (explain or len(variants) < 2):
            raise ArgumentError("aim chooses among variants: give against, and leave out explain")
        self._house = house_rules(variants[0], are_equal(self._seats), pause) if explain else None
        withouts = [rule.without for rule in self._house.rules] if self._house else []
        self.variants = [*variants, *withouts]
        self._keeps_seats = bool(fixed_seats) or any(v.handicaps for v in self.variants)
        self._target = None
        if aim is not None:
            self._target = aiming.read_target(aim, variants, self._keeps_seats)
        self.matches = matches or self._default_matches()

    def _default_matches(self) -> int:
        if self._house:
            return affordable_matches(self.variants, self._seats)
        if self._target and not is_quick(self._seats):
            # Any one of the variants stands for the nearest, which is played again.
            return affordable_matches([*self.variants, self.variants[0]], self._seats)
        return usual_matches(self._seats)

    @property
    def total(self) -> int:
        """The number that progress will count up to."""
        return 2 * self.matches if self._target else self.matches

    def played(self, done: int) -> int:
        """The matches of all the variants together, when progress has counted to `done`."""
        return done + min(done, self.matches) * (len(self.variants) - 1)

    def run(self, jobs: int, cluster: str | None, progress: Callable[[int], None]) -> Study:
        """Play the study. On Ctrl-C, raise StudyInterrupt with what is finished."""
        main, fresh = self._run_of(self.variants, self.seed), None
        with one_interrupt():
            try:
                main.play(jobs, cluster, progress)
                if self._target and (found := aiming.estimates_of(self._target, main.study())):
                    nearest = self.variants[aiming.nearest_to(self._target, found)]
                    fresh = self._run_of([nearest], self.seed + 1)
                    fresh.play(jobs, cluster, lambda done: progress(self.matches + done))
                return self._with_advice(main.study(), fresh)
            except KeyboardInterrupt:
                raise StudyInterrupt(self._with_advice(main.study(), fresh)) from None

    def _run_of(self, variants: Sequence[Variant], seed: int) -> "_Run":
        recipes = tuple(map(Recipe.of, variants))
        plan = Plan(
            recipes, self._seats, self._paths, kernel_seed(seed), self.matches, self._keeps_seats
        )
        return _Run(variants, plan, seed)

    def _with_advice(self, study: Study, fresh: "_Run | None") -> Study:
        if self._house:
            effects = ranked_effects(study, self._house)
            advice = ranking(study, self._house, effects)
            return replace(in_order_of(effects, study), advice=(advice,))
        if self._target:
            study = aiming.with_aim(study, self._target, fresh.study() if fresh else None)
            return replace(study, advice=(aim_advice(study, self._target, self.variants),))
        return study


class _Run:
    """Some variants on one set of shuffles."""

    def __init__(self, variants: Sequence[Variant], plan: Plan, seed: int) -> None:
        self.variants, self._plan, self._seed = variants, plan, seed
        self._schedule = Schedule(plan)
        self._seconds = 0.0

    def play(self, jobs: int, cluster: str | None, progress: Callable[[int], None]) -> None:
        for recipe in self._plan.recipes:
            cached_variant(recipe)  # so that forked workers inherit the cache
        started = time.perf_counter()
        try:
            with _workers(self._plan, jobs, cluster) as workers:
                self._schedule.run(workers, progress)
        finally:
            self._seconds = time.perf_counter() - started

    def study(self) -> Study:
        """The findings so far."""
        plan, schedule = self._plan, self._schedule
        each = (counts for batch in schedule.batches for counts in batch)
        seen = {name for counts in each for name, count in counts.items() if count > 0}
        figures = figures_for(self.variants, seen, plan.keeps_seats)
        results = summarise(self.variants, figures, schedule)
        # Share the wall-clock time among the variants, in proportion to the workers' time on each.
        scale = self._seconds / (sum(schedule.seconds) or 1)
        return Study(
            tuple(map(_player_name, plan.players)),
            self._seed,
            tuple(replace(result, seconds=result.seconds * scale) for result in results),
            partial=schedule.matches < plan.matches,
            fixed_seats=plan.keeps_seats,
            _figures=tuple(figures),
        )


def _workers(plan: Plan, jobs: int, cluster: str | None) -> AbstractContextManager[Workers]:
    # These are slow to import, and most programs never run a study.
    if cluster:
        from koikoi.study.cluster import cluster_workers

        return cluster_workers(plan, cluster)
    from koikoi.study.processes import local_workers

    return local_workers(plan, jobs)


def _whole_seed(seed: int) -> int:
    try:
        return operator.index(seed)
    except TypeError as error:
        raise ArgumentError(f"seed must be a whole number, not {seed!r}") from error


def _player_name(player: str | Bot) -> str:
    return player if isinstance(player, str) else getattr(player, "__name__", repr(player))
