"""Runs a balance study."""

import time
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace

from koikoi.bots.registry import BUILT_IN, load_bot
from koikoi.config.loading import Recipe
from koikoi.errors import KoikoiError
from koikoi.game.match import Bot, kernel_seed, new_seed
from koikoi.hooks.discovery import Catalogue, StrPath
from koikoi.kernel import codes
from koikoi.rules.variant import Variant
from koikoi.study.figures import figures_for
from koikoi.study.findings import Study, summarise
from koikoi.study.worker import Plan, built
from koikoi.text import fold

MAX_MATCHES = 10**12


class StudyInterrupt(KeyboardInterrupt):
    """Ctrl-C during a study. `study` has what was finished, marked as partial."""

    def __init__(self, study: Study) -> None:
        super().__init__()
        self.study = study


def simulate(
    variant: Variant,
    *,
    against: Iterable[Variant] = (),
    matches: int = 1000,
    players: Sequence[str | Bot] = ("greedy", "greedy"),
    seed: int | None = None,
    jobs: int = 1,
    cluster: str | None = None,
    plugin_path: Iterable[StrPath] = (),
    progress: Callable[[int], None] | None = None,
) -> Study:
    """Play `matches` matches of each variant on the same shuffles, and report what happened.

    The same seed gives the same figures for any `jobs`, and on the Dask scheduler `cluster`.
    `plugin_path` is for bots named `plugin:name`. `progress` is told how many matches are done.
    """
    # Process pools are slow to import, and most programs never run a study.
    from koikoi.study.executors import cluster_workers, local_workers
    from koikoi.study.schedule import Schedule

    variants = [variant, *against]
    if len(players) != codes.SEATS or jobs < 1 or not 0 < matches <= MAX_MATCHES:
        raise ValueError("a study needs two players, a job or more, and a match or more")
    seed = new_seed() if seed is None else seed
    paths = Catalogue(plugin_path).paths if any(":" in str(p) for p in players) else ()
    seats = tuple(_checked_player(player, paths) for player in players)
    plan = Plan(tuple(map(Recipe.of, variants)), seats, paths, kernel_seed(seed), matches)
    for recipe in plan.recipes:
        built(recipe)  # a forked worker then starts with it
    schedule = Schedule(plan)
    started = time.perf_counter()

    def study(partial: bool) -> Study:
        figures = figures_for(variants)
        played = [batch for batch in schedule.batches if batch[0]]
        by_variant = [[batch[n] for batch in played] for n in range(len(variants))]
        results = [
            summarise(one.name, batches, by_variant[0] if n else None, figures, schedule.seconds[n])
            for n, (one, batches) in enumerate(zip(variants, by_variant, strict=True))
        ]
        # Each variant's share of the time on the clock, the statistics included
        scale = (time.perf_counter() - started) / (sum(schedule.seconds) or 1)
        timed = tuple(replace(result, seconds=result.seconds * scale) for result in results)
        return Study(tuple(map(_player_name, seats)), seed, timed, partial, _figures=tuple(figures))

    try:
        with (
            cluster_workers(cluster)
            if cluster
            else local_workers(min(jobs, matches + 1)) as workers
        ):
            schedule.run(workers, progress or (lambda done: None))
    except KeyboardInterrupt:
        raise StudyInterrupt(study(partial=True)) from None
    except KoikoiError:
        raise
    except Exception as error:
        if cluster is None:
            raise
        problem = f"{type(error).__name__}: {error}"
        raise KoikoiError(
            f"a worker of the cluster at {cluster} died or failed: {problem}"
        ) from error
    return study(partial=False)


def _checked_player(player: str | Bot, plugin_path: tuple[str, ...]) -> str | Bot:
    """A player by name where it has one: the kernel plays some by itself, and names pickle."""
    if isinstance(player, str):
        load_bot(player, plugin_path=plugin_path)
        return fold(player)
    return next((name for name, bot in BUILT_IN.items() if bot == player), player)


def _player_name(player: str | Bot) -> str:
    return player if isinstance(player, str) else getattr(player, "__name__", repr(player))
