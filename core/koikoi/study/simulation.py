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
from koikoi.study.arguments import (
    DEFAULT_PLAYERS,
    checked_player,
    line_up,
    listed_players,
    listed_variants,
    whole_number,
)
from koikoi.study.figures import figures_for
from koikoi.study.findings import Study, summarise
from koikoi.study.interrupts import one_interrupt
from koikoi.study.schedule import Schedule, Workers
from koikoi.study.worker import Plan, cached_variant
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
) -> Study:
    """Play `matches` matches of each variant on the same shuffles, and report what happened.

    `players` has a bot for each seat. One alone fills them all, and so does the default.
    The same seed gives the same figures for any `jobs`, and on the Dask scheduler `cluster`.
    `plugin_path` is for bots named `plugin:name`. `progress` is told how many matches are done.
    """
    variants = listed_variants(variant, against)
    given = listed_players(players, variants)
    matches = whole_number("matches", matches, MAX_MATCHES)
    jobs = whole_number("jobs", jobs, MAX_MATCHES)
    if progress and not callable(progress):
        raise ArgumentError(f"progress must be a function of the matches done, not {progress!r}")
    seed = new_seed() if seed is None else seed
    paths = Catalogue(plugin_path).paths if any(":" in str(p) for p in given) else ()
    seats = line_up([checked_player(player, paths) for player in given], variants)
    recipes, keeps_seats = tuple(map(Recipe.of, variants)), any(v.handicaps for v in variants)
    plan = Plan(recipes, seats, paths, _kernel_seed(seed), matches, keeps_seats)
    schedule = Schedule(plan)
    started = time.perf_counter()

    def study() -> Study:
        seen = {name for batch in schedule.batches for counts in batch for name in +counts}
        figures = figures_for(variants, seen)
        results = summarise(variants, figures, schedule)
        # Share the wall-clock time among the variants, in proportion to the workers' time on each.
        scale = (time.perf_counter() - started) / (sum(schedule.seconds) or 1)
        timed = tuple(replace(result, seconds=result.seconds * scale) for result in results)
        partial = schedule.matches < matches
        return Study(tuple(map(_player_name, seats)), seed, timed, partial, _figures=tuple(figures))

    with one_interrupt():
        try:
            for recipe in plan.recipes:
                cached_variant(recipe)  # so that forked workers inherit the cache
            started = time.perf_counter()
            with _workers(plan, jobs, cluster) as workers:
                schedule.run(workers, progress or (lambda done: None))
            return study()
        except KeyboardInterrupt:
            raise StudyInterrupt(study()) from None


def _workers(plan: Plan, jobs: int, cluster: str | None) -> AbstractContextManager[Workers]:
    # These are slow to import, and most programs never run a study.
    if cluster:
        from koikoi.study.cluster import cluster_workers

        return cluster_workers(plan, cluster)
    from koikoi.study.processes import local_workers

    return local_workers(plan, jobs)


def _kernel_seed(seed: int) -> int:
    try:
        return kernel_seed(operator.index(seed))
    except TypeError as error:
        raise ArgumentError(f"seed must be a whole number, not {seed!r}") from error


def _player_name(player: str | Bot) -> str:
    return player if isinstance(player, str) else getattr(player, "__name__", repr(player))
