"""`koikoi replay`"""

import sys

import click

from koikoi.cli.debug import DEBUG
from koikoi.cli.options import plugin_path_option
from koikoi.cli.output import note, report_error, screen
from koikoi.cli.root import CODE_IF_CUT_SHORT
from koikoi.cli.session.replaying import show_replay
from koikoi.errors import KoikoiError, RecordError
from koikoi.game.reading import load_record
from koikoi.game.store import games_folder, latest_game
from koikoi.text import counted


@click.command("replay")
@click.argument("files", nargs=-1, metavar="[FILE]...")
@click.option("--check", is_flag=True, help="Only verify the records.")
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
    first_round: int,
    reveal: bool,
    plugin_path: tuple[str, ...],
) -> None:
    """Show recorded matches move by move, or verify them.

    With no FILE it opens the latest game. On a terminal it waits at each move. Through a pipe it
    prints straight through.
    """
    if check and not files:  # a script whose list came out empty must not pass
        raise click.UsageError("--check needs the files to verify")
    click.get_current_context().meta[CODE_IF_CUT_SHORT] = int(check)
    out, refused = screen(), 0
    for file in files or [_latest()]:
        try:
            record = load_record(file, plugin_path=plugin_path)
        except RecordError as error:
            if click.get_current_context().meta.get(DEBUG):
                raise
            report_error(error)
            refused += 1
            continue
        for warning in record.warnings:
            note(f"warning: {file}: {warning}")
        if check:
            stage = (
                "unfinished"
                if record.totals is None
                else f"totals {' to '.join(map(str, record.totals))}"
            )
            out.say_whole(f"{file}: ok, {counted(len(record.deals), 'deal')}, {stage}")
        elif not show_replay(
            record, first_round, out, stepping=out.is_terminal and sys.stdin.isatty(), reveal=reveal
        ):
            break
    if check and len(files) > 1:
        out.say_whole(f"{len(files) - refused} of {len(files)} records verified")
    if refused:
        raise click.exceptions.Exit(1)


def _latest() -> str:
    if (path := latest_game()) is None:
        raise KoikoiError(f"there is no game in {games_folder()}. Name one: koikoi replay FILE")
    return str(path)
