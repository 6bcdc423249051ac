"""`koikoi review`"""

from pathlib import Path

import click

from koikoi.cli.options import format_option, plugin_path_option
from koikoi.cli.output import as_json, emit, screen
from koikoi.cli.progress import progress_bar
from koikoi.cli.session.replay import latest_record, warn_of_plugins
from koikoi.game.invitations import guest_seats
from koikoi.game.record_reader import load_record
from koikoi.reviews.reviewer import DEFAULT_SEED, Reviewer, Step, check_reviewable
from koikoi.reviews.terminal import review_lines
from koikoi.study.interrupts import one_interrupt
from koikoi.util.messages import msg


@click.command("review")
@click.argument("file", required=False)
@click.option(
    "--seat",
    type=int,
    metavar="N",
    help="The seat to review, from 0. Default: the people's, or all if there are none.",
)
@click.option("--all", "lists_all", is_flag=True, help="List every decision, not only mistakes.")
@click.option(
    "--seed", type=int, default=DEFAULT_SEED, metavar="N", help="Use other playouts. Default: 0."
)
@click.option("--reveal", is_flag=True, help="Review a match in play, whatever that gives away.")
@format_option("text", "json")
@plugin_path_option
def command(
    file: str | None,
    seat: int | None,
    lists_all: bool,
    seed: int,
    reveal: bool,
    form: str,
    plugin_path: tuple[str, ...],
) -> None:
    """Find the mistakes in a recorded match, and say how much was luck.

    Each decision is judged on what that seat could see. With no FILE it opens the latest game.
    """
    file = file or latest_record("review")
    record = load_record(file, plugin_path=plugin_path)
    warn_of_plugins(record, file)
    if seat is not None and seat not in range(seats := record.variant.players):
        problem = msg("the seats of this match are 0 to {last}", last=seats - 1)
        raise click.BadParameter(problem, param_hint="--seat")
    if not reveal:
        check_reviewable(record, has_guests=bool(guest_seats(Path(file))))
    reviewer = Reviewer(record, () if seat is None else (seat,), seed, reveal)
    done: list[Step] = []

    def report() -> None:
        review, out = reviewer.review(done), screen()
        if form == "json":
            emit(as_json(review.to_document()))
        else:
            out.show(review_lines(review, out, lists_all))

    with one_interrupt():
        try:
            with progress_bar(msg("Reviewing"), len(reviewer.places)) as progress:
                for number in range(len(reviewer.places)):
                    done.append(reviewer.step(number))
                    progress(len(done))
        except KeyboardInterrupt:
            report()
            raise
    report()
