"""`koikoi score`"""

from dataclasses import asdict
from typing import Any

import click

from koikoi.cli.options import Layering, format_option, layering_options
from koikoi.cli.output import as_json, emit, screen
from koikoi.render.terminal.scores import score_lines
from koikoi.scene.scores import score_of

_PILES = ("opponent_captured", "field", "dealt_to_field")
_COUNT = click.IntRange(min=0)


@click.command("score")
@click.argument("variant")
@click.argument("cards", nargs=-1, metavar="CARD...")
@click.option(
    "--opponent-captured", multiple=True, metavar="A,B", help="The opponent's captured cards."
)
@click.option("--field", multiple=True, metavar="A,B", help="The cards on the field.")
@click.option(
    "--dealt-to-field", multiple=True, metavar="A,B", help="The cards that were dealt to the field."
)
@click.option("--calls", type=_COUNT, default=0, metavar="N", help="Your koi-koi calls.")
@click.option(
    "--opponent-calls", type=_COUNT, default=0, metavar="N", help="The opponent's koi-koi calls."
)
@click.option(
    "--round", type=click.IntRange(min=1), default=1, metavar="N", help="The round's number."
)
@click.option("--is-dealer", is_flag=True, help="You dealt.")
@click.option("--cards-left", type=_COUNT, default=0, metavar="N", help="Cards in your hand.")
@click.option("--total", default=0, metavar="N", help="Your match total.")
@click.option("--opponent-total", default=0, metavar="N", help="The opponent's match total.")
@format_option("text", "json")
@layering_options
def command(
    variant: str, cards: tuple[str, ...], form: str, layering: Layering, **position: Any
) -> None:
    """Score captured cards, line by line.

    For example: koikoi score standard crane curtain moon sake-cup
    """
    rules = layering.variant(variant)
    position |= {pile: ",".join(position[pile]) for pile in _PILES}
    sheet = rules.score(" ".join(cards), **position)
    if form == "json":
        emit(as_json(asdict(sheet)))
    else:
        out = screen()
        out.show(score_lines(score_of(sheet, rules), out))
