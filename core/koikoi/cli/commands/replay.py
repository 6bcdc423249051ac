"""`koikoi replay`"""

import sys
from pathlib import Path

import click

from koikoi.cli.global_options import DEBUG
from koikoi.cli.options import plugin_path_option
from koikoi.cli.output import note, report_error, screen
from koikoi.cli.root import CODE_IF_CUT_SHORT
from koikoi.cli.session.replay import latest_record, show_replay, warn_of_plugins
from koikoi.cli.session.saves import mention_review
from koikoi.game.invitations import guest_seats
from koikoi.game.locks import save_lock
from koikoi.game.record import Record
from koikoi.game.record_reader import load_record
from koikoi.game.replay import rescored
from koikoi.util.errors import RecordError
from koikoi.util.messages import as_text, code, joined, msg


@click.command("replay")
@click.argument("files", nargs=-1, metavar="[FILE]...")
@click.option("--check", is_flag=True, help="Only verify the records.")
@click.option("--rescore", is_flag=True, help="Save the records with the points of today's rules.")
@click.option(
    "--round",
    "first_round",
    type=click.IntRange(min=1),
    default=1,
    metavar="N",
    help="Start at this round.",
)
@click.option("--reveal", is_flag=True, help="Show the hands of a deal that is still in play.")
@plugin_path_option
def command(
    files: tuple[str, ...],
    check: bool,
    rescore: bool,
    first_round: int,
    reveal: bool,
    plugin_path: tuple[str, ...],
) -> None:
    """Show recorded matches move by move, or verify them.

    With no FILE it opens the latest game. On a terminal it waits at each move. Through a pipe it
    prints straight through.
    """
    if check and not files:  # a script whose list came out empty must not pass
        raise click.UsageError(msg("--check needs the files to verify"))
    if rescore and (check or not files):
        raise click.UsageError(
            msg("--rescore needs the files to change, and does not go with --check")
        )
    click.get_current_context().meta[CODE_IF_CUT_SHORT] = int(check)
    out, refused = screen(), 0
    for file in files or [latest_record("replay")]:
        try:
            if rescore:
                with save_lock(Path(file)):  # a table may be playing on in it
                    words = _rescore(load_record(file, plugin_path=plugin_path), file)
                out.say_whole(_of_file(file, words))
                continue
            record = load_record(file, plugin_path=plugin_path)
            if check and record.differences:
                raise RecordError(_of_file(file, record.differences[0].problem))
        except RecordError as error:
            if click.get_current_context().meta.get(DEBUG):
                raise
            report_error(error)
            refused += 1
            continue
        warn_of_plugins(record, file)
        if any(found.due for found in record.differences):
            advice = msg("today's rules score it otherwise. To take their points, add --rescore.")
            note(_of_file(file, advice))
        if check:
            count, stage = len(record.deals), _stage(record)
            words = msg("ok, {n:,} deal, {stage}", "ok, {n:,} deals, {stage}", n=count, stage=stage)
            out.say_whole(_of_file(file, words))
        elif not show_replay(
            record,
            first_round,
            out,
            stepping=out.is_terminal and sys.stdin.isatty(),
            reveal=reveal,
            has_guests=bool(guest_seats(Path(file))),
        ):
            break
        elif record.totals is not None and out.is_terminal:
            mention_review(Path(file), plugin_path, out)
    if check and len(files) > 1:
        out.say_whole(msg("{n} of {all} records verified", n=len(files) - refused, all=len(files)))
    if refused:
        raise click.exceptions.Exit(1)


def _of_file(file: str, words: str) -> str:
    return joined((code(file), words), ": ")


def _rescore(record: Record, file: str) -> str:
    """Save a record with today's points, and say what that changed."""
    try:
        fresh = rescored(record)
    except RecordError as error:
        raise RecordError(_of_file(file, as_text(error))) from error
    changed = sum(old != new for old, new in zip(record.deals, fresh.deals, strict=True))
    if changed:
        fresh.save(file)
    words = msg(
        "{n:,} deal scored again, {stage}",
        "{n:,} deals scored again, {stage}",
        n=changed,
        stage=_stage(fresh),
    )
    if kept := len(fresh.differences):
        return msg(
            "{rescored}; {n:,} deal kept as saved, as today's rules would play otherwise",
            "{rescored}; {n:,} deals kept as saved, as today's rules would play otherwise",
            rescored=words,
            n=kept,
        )
    return words


def _stage(record: Record) -> str:
    if record.totals is None:
        return msg("unfinished", context="a recorded match")
    return msg("totals {totals}", totals=joined(record.totals, msg(" to ", context="as in 3 to 5")))
