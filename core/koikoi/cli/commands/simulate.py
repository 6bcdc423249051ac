"""`koikoi simulate`"""

import os
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

import click

from koikoi.cli.language import data_language, reader_language
from koikoi.cli.options import (
    FILE,
    Layering,
    check_player_count,
    format_option,
    layering_options,
    named_bot,
    seed_option,
    split_players,
)
from koikoi.cli.output import as_json, emit, screen
from koikoi.cli.overwrite_guard import check_output, files_of
from koikoi.cli.sweeps import grid
from koikoi.game.record import HUMAN
from koikoi.loader.loading import Loaded
from koikoi.rules.variant import Variant
from koikoi.study.arguments import DEFAULT_PLAYERS, is_quick, line_up, seat_counts
from koikoi.study.findings import Study, study_document
from koikoi.study.interrupts import one_interrupt
from koikoi.study.reports.report import study_lines
from koikoi.study.reports.spreadsheet import study_csv
from koikoi.study.simulation import MAX_MATCHES, StudyInterrupt, simulate
from koikoi.util.errors import ArgumentError, Diagnostic
from koikoi.util.messages import as_text, msg, render
from koikoi.util.text import fold

# Bots other than `random` and `greedy` take about a thousand times longer.
_QUICK_MATCHES, _SLOW_MATCHES = 10_000, 100
_MOST_JOBS = 256


@click.command("simulate")
@click.argument("variant")
@click.option(
    "--matches",
    type=click.IntRange(1, MAX_MATCHES),
    metavar="N",
    help=f"Matches of each variant. Default: {_QUICK_MATCHES}; with a slow bot, {_SLOW_MATCHES}.",
)
@click.option(
    "--players",
    metavar="A,B,...",
    callback=split_players,
    help="A bot for each seat: normal in all of them by default.",
)
@seed_option
@click.option(
    "--jobs",
    type=click.IntRange(1, _MOST_JOBS),
    metavar="N",
    help="Processes to use: one for each core by default.",
)
@click.option(
    "--against",
    multiple=True,
    metavar="VARIANT",
    help="Compare with this variant, as written. Repeatable.",
)
@click.option(
    "--sweep",
    multiple=True,
    metavar="KEY=A,B,C",
    help="Compare these values of a key, or mods=off,A,B. Repeat it for every combination.",
)
@click.option("--cluster", metavar="ADDRESS", help="Run on this Dask scheduler.")
@format_option("text", "json", "csv")
@click.option("--html", type=FILE, help="Also write a page with charts to this file.")
@layering_options
def command(
    variant: str,
    matches: int | None,
    players: tuple[str, ...] | None,
    seed: int | None,
    jobs: int | None,
    against: tuple[str, ...],
    sweep: tuple[str, ...],
    cluster: str | None,
    form: str,
    html: Path | None,
    layering: Layering,
) -> None:
    """Let bots play many matches, and report what the rules do.

    Compared variants get the same shuffles, and each is held against the first.
    """
    players = tuple(map(fold, players or ()))
    if HUMAN in players:
        raise click.BadParameter(msg("a study needs a bot in every seat"), param_hint="--players")
    for player in players:
        named_bot(player, layering.plugin_path)
    loaded = _variants(variant, against, sweep, layering)
    if html:
        check_output(html, "report", files_of(*loaded))
    first, *others = (one.variant for one in loaded)
    if players:
        _check_seats(players, [first, *others])
    own_yaku = _own_yaku(loaded[0])
    matches = matches or (_QUICK_MATCHES if is_quick(players) else _SLOW_MATCHES)
    with one_interrupt():
        try:
            with _progress_bar(matches) as progress:
                study = simulate(
                    first,
                    against=others,
                    matches=matches,
                    players=players or DEFAULT_PLAYERS,
                    seed=seed,
                    jobs=jobs or _cores(),
                    cluster=cluster,
                    plugin_path=layering.plugin_path,
                    progress=progress,
                )
        except StudyInterrupt as interrupt:
            _report(interrupt.study, own_yaku, form, html)
            raise
    _report(study, own_yaku, form, html)


def _check_seats(players: tuple[str, ...], variants: list[Variant]) -> None:
    if len(seat_counts(variants)) == 1:
        check_player_count(players, variants[0])
    try:
        line_up(players, variants)
    except ArgumentError as error:
        raise click.BadParameter(as_text(error), param_hint="--players") from error


def _own_yaku(loaded: Loaded) -> set[str]:
    """The yaku that a variant's own lines, mods or plugins add to its parent's, or change."""
    own: set[str] = set()
    inherited: set[str] = set()
    for layer in loaded.layers:
        if table := layer.root.children.get("yaku"):
            names = own if loaded.is_own(layer.root.place) else inherited
            names.update(map(fold, table.children))
    if not inherited:
        return set()
    return {name for name in loaded.variant.yaku if fold(name) not in inherited - own}


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1


def _variants(
    reference: str, against: tuple[str, ...], sweep: tuple[str, ...], layering: Layering
) -> list[Loaded]:
    """Each variant of the study, named so that a reader can tell them apart."""
    plain = replace(layering, mods=(), overrides=())
    wanted = [(reference, layers) for layers in grid(sweep, layering)]
    wanted += [(other, plain) for other in against]
    variants, warned = [], set[Diagnostic]()
    for name, layers in wanted:
        loaded = layers.load(name, warned)
        named = replace(loaded.variant, name=layers.title(loaded.variant))
        variants.append(replace(loaded, variant=named))
    return variants


@contextmanager
def _progress_bar(matches: int) -> Iterator[Callable[[int], None] | None]:
    if not sys.stderr.isatty():
        yield None
        return
    from rich.progress import Progress

    out = screen(errors=True)
    # auto_refresh would start a thread, and workers can be forked only while there is none.
    with Progress(console=out.console, transient=True, auto_refresh=False) as bar:
        task = bar.add_task(
            render(msg("Playing", context="a study's progress"), out.lang), total=matches
        )
        yield lambda done: bar.update(task, completed=done, refresh=True)


def _report(study: Study, own_yaku: set[str], form: str, html: Path | None) -> None:
    if form == "text":
        out = screen()
        out.show(study_lines(study, out, own_yaku))
    elif form == "csv":
        emit(study_csv(study, data_language()))
    else:
        emit(as_json(study_document(study)))
    if html:
        from koikoi.study.reports.page import study_html

        emit(study_html(study, own_yaku, reader_language()), html)
