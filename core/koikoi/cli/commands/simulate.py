"""`koikoi simulate`"""

import os
import sys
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
from koikoi.cli.progress import progress_bar
from koikoi.cli.sweeps import MOST_VARIANTS, grid
from koikoi.game.record import HUMAN
from koikoi.loader.loading import Loaded
from koikoi.rules.variant import Variant
from koikoi.study.arguments import DEFAULT_PLAYERS, line_up, seat_counts
from koikoi.study.findings import Study, study_document
from koikoi.study.house_rules import own_yaku
from koikoi.study.interrupts import one_interrupt
from koikoi.study.reports.report import study_lines
from koikoi.study.reports.spreadsheet import study_csv
from koikoi.study.simulation import MAX_MATCHES, Simulation, StudyInterrupt
from koikoi.study.workload import QUICK_MATCHES, SLOW_MATCHES
from koikoi.util.errors import ArgumentError, Diagnostic
from koikoi.util.messages import as_text, msg
from koikoi.util.text import fold

_MOST_JOBS = 256


@click.command("simulate")
@click.argument("variant")
@click.option(
    "--matches",
    type=click.IntRange(1, MAX_MATCHES),
    metavar="N",
    help=f"Matches of each variant. Default: {QUICK_MATCHES}; with a slow bot, {SLOW_MATCHES}. "
    "--explain, and --aim with a slow bot, play fewer if they have much to do.",
)
@click.option(
    "--players",
    metavar="A,B,...",
    callback=split_players,
    help="A bot for each seat: normal in all of them by default.",
)
@click.option("--fixed-seats", is_flag=True, help="Keep each of --players in its seat.")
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
    help="Compare these values of a key, or mods=off,A,B. "
    f"Repeat it for every combination, up to {MOST_VARIANTS}.",
)
@click.option(
    "--aim",
    metavar="FIGURE=VALUE",
    help="Find the value of the sweep that comes nearest, as in first_player_share=50%, "
    "and confirm it on fresh shuffles.",
)
@click.option(
    "--explain", is_flag=True, help="Take back each house rule in turn, and say which matter."
)
@click.option("--cluster", metavar="ADDRESS", help="Run on this Dask scheduler.")
@format_option("text", "json", "csv")
@click.option("--html", type=FILE, help="Also write a page with charts to this file.")
@layering_options
def command(
    variant: str,
    matches: int | None,
    players: tuple[str, ...] | None,
    fixed_seats: bool,
    seed: int | None,
    jobs: int | None,
    against: tuple[str, ...],
    sweep: tuple[str, ...],
    aim: str | None,
    explain: bool,
    cluster: str | None,
    form: str,
    html: Path | None,
    layering: Layering,
) -> None:
    """Let bots play many matches, and report what the rules do.

    Compared variants get the same shuffles, and each is held against the first.

    To find the handicap, here a head start, that makes a weaker player even:

    \b
      koikoi simulate standard --players normal,easy \\
        --sweep handicaps.second-seat.start=20,35,50 \\
        --aim first_player_share=50%
    """
    players = tuple(map(fold, players or ()))
    if HUMAN in players:
        raise click.BadParameter(msg("a study needs a bot in every seat"), param_hint="--players")
    for player in players:
        named_bot(player, layering.plugin_path)
    points = grid(sweep, layering)
    if explain and (sweep or aim is not None):
        raise click.UsageError(
            msg("--explain is for one variant, so it does not go with --sweep or --aim.")
        )
    if aim is not None and (against or len(points) < 2):
        raise click.UsageError(
            msg(
                "--aim chooses among the values of a --sweep. Give two or more, as in "
                "--sweep handicaps.second-seat.start=0,10,20, and no --against."
            )
        )
    loaded = _variants(variant, points, against, layering)
    if html:
        check_output(html, "report", files_of(*loaded))
    variants = [one.variant for one in loaded]
    if players:
        _check_seats(players, variants)
    try:
        simulation = Simulation(
            variants,
            matches=matches,
            players=players or DEFAULT_PLAYERS,
            seed=seed,
            plugin_path=layering.plugin_path,
            fixed_seats=fixed_seats,
            explain=explain,
            aim=aim,
        )
    except ArgumentError as error:  # the other options have been checked
        raise click.BadParameter(as_text(error), param_hint="--aim") from error
    label = msg("Playing", context="a study's progress")
    with one_interrupt():
        try:
            with progress_bar(label, simulation.played(simulation.total)) as show:
                study = simulation.run(
                    jobs or _cores(), cluster, lambda done: show(simulation.played(done))
                )
        except StudyInterrupt as interrupt:
            _report(interrupt.study, variants[0], form, html)
            raise
    _report(study, variants[0], form, html)


def _check_seats(players: tuple[str, ...], variants: list[Variant]) -> None:
    if len(seat_counts(variants)) == 1:
        check_player_count(players, variants[0])
    try:
        line_up(players, variants)
    except ArgumentError as error:
        raise click.BadParameter(as_text(error), param_hint="--players") from error


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1


def _variants(
    reference: str, points: list[Layering], against: tuple[str, ...], layering: Layering
) -> list[Loaded]:
    """Each variant of the study, named so that a reader can tell them apart."""
    plain = replace(layering, mods=(), overrides=())
    wanted = [(reference, layers) for layers in points]
    wanted += [(other, plain) for other in against]
    variants, warned = [], set[Diagnostic]()
    for name, layers in wanted:
        loaded = layers.load(name, warned)
        named = replace(loaded.variant, name=layers.title(loaded.variant))
        variants.append(replace(loaded, variant=named))
    return variants


def _report(study: Study, first: Variant, form: str, html: Path | None) -> None:
    if form == "text":
        out = screen()
        out.show(study_lines(study, out, own_yaku(first)))
    elif form == "csv":
        emit(study_csv(study, data_language()))
    else:
        emit(as_json(study_document(study)))
    if html:
        from koikoi.study.reports.page import study_html

        emit(study_html(study, own_yaku(first), reader_language()), html)
