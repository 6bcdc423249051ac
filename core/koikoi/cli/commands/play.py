"""`koikoi play`"""

import math
from dataclasses import replace
from pathlib import Path

import click

from koikoi.cli.options import (
    FILE,
    Layering,
    check_player_count,
    layering_options,
    named_bot,
    seed_option,
    split_players,
)
from koikoi.cli.output import note, screen
from koikoi.cli.overwrite_guard import check_not_input, files_of
from koikoi.cli.session.guests import check_no_guests, latest_own_game
from koikoi.cli.session.loop import Session
from koikoi.cli.session.players import seat_and_label
from koikoi.cli.session.saves import Saves, command_line
from koikoi.game.match import Match, new_seed, referee_of
from koikoi.game.record import HUMAN, Record, with_seats
from koikoi.game.record_reader import load_record
from koikoi.game.store import SaveFile, is_unfinished_game
from koikoi.presentation.scene.differences import difference_messages, may_rescore
from koikoi.util.errors import KoikoiError
from koikoi.util.messages import code, msg, paragraph

_LATEST = "\0latest"  # no file can have this name


def _check_pace(_ctx: click.Context, _option: click.Parameter, seconds: float) -> float:
    if math.isnan(seconds):  # FloatRange lets NaN through
        raise click.BadParameter(msg("give a number of seconds from 0 to 60"))
    return seconds


@click.command("play")
@click.argument("variant", required=False)
@click.option(
    "--players",
    metavar="A,B,...",
    callback=split_players,
    help=(
        "One for each seat: human, a person's name with a capital, or a bot: easy, normal, hard, "
        "random, greedy, search, search:N or plugin:name. Default: you, against search (hard)."
    ),
)
@seed_option
@click.option("--save", type=FILE, help="Keep the game saved in this file.")
@click.option("--overwrite", is_flag=True, help="Let --save replace whatever is in its file.")
@click.option(
    "--resume",
    is_flag=False,
    flag_value=_LATEST,
    metavar="[FILE]",
    help="Go on with a saved game: by default the latest.",
)
@click.option(
    "--pace",
    type=click.FloatRange(0, 60),
    default=0,
    callback=_check_pace,
    metavar="SECONDS",
    help="With bots alone, show the table for this long at each turn.",
)
@layering_options
def command(
    variant: str | None,
    players: tuple[str, ...] | None,
    seed: int | None,
    save: Path | None,
    overwrite: bool,
    resume: str | None,
    pace: float,
    layering: Layering,
) -> None:
    """Play a match, of standard unless you name a variant.

    A match with a person in it is saved after every move.
    """
    resumed = file = None
    if resume is None:
        loaded = layering.load(variant or "standard")
        rules, inputs = loaded.variant, files_of(loaded)
        title = layering.title(rules)
        record = Record(rules, (), seed=new_seed() if seed is None else seed)
    else:
        if variant or layering.mods or layering.overrides or seed is not None:
            raise click.UsageError(
                msg(
                    "a resumed game keeps its rules and seed: drop VARIANT, --mod, --set and --seed"
                )
            )
        resumed = latest_own_game() if resume == _LATEST else Path(resume)
        file = SaveFile(resumed)  # before it is read, so that a move made meanwhile is noticed
        if is_unfinished_game(resumed):
            check_no_guests(resumed)
        record = load_record(resumed, plugin_path=layering.plugin_path)
        title, inputs = record.variant.name, files_of(record.variant)
        for warning in record.warnings:
            note(msg("warning: {file}: {problem}", file=code(resumed), problem=warning))
    if save:
        check_not_input(save, inputs)

    record = with_seats(record)
    seats, labels = record.seats or (), record.players
    if players:
        check_player_count(players, record.variant)
        named_seats, named = zip(*map(seat_and_label, players), strict=True)
        if named != seats:  # naming the same kinds of player again keeps their names
            seats, labels = named_seats, named
    try:
        bots = [None if seat == HUMAN else named_bot(seat, layering.plugin_path) for seat in seats]
    except click.BadParameter as error:
        if players:
            advice = msg("For a person, write a name such as Aki, or human:NAME.")
            problem = paragraph(error.message, advice)
            raise click.BadParameter(problem, param_hint="--players") from error
        raise KoikoiError(
            msg(
                "{file}: seats: {problem} Name the players with --players.",
                file=code(resumed),
                problem=error.message,
            )
        ) from error
    match = Match.resume(replace(record, players=labels, seats=seats))
    for words in difference_messages(referee_of(match)).values():
        note(words)
    if resumed and may_rescore(referee_of(match)):
        rescore = command_line("replay --rescore", resumed, layering.plugin_path)
        note(msg("To take today's points instead, quit and run: {command}", command=rescore))
    saves = Saves.for_match(match, save, file, overwrite, layering.plugin_path)
    Session(match, bots, saves, screen(), pace, is_resumed=bool(record.deals)).play(title)
