"""`koikoi score`"""

from dataclasses import asdict
from typing import Any

import click

from koikoi.cli.options import Layering, format_option, layering_options
from koikoi.cli.output import as_json, emit, screen
from koikoi.render.terminal.scores import score_lines
from koikoi.scene.reckoning import OTHER_PILES, Reckoning, reckon
from koikoi.scene.unsaid import ASSUMPTIONS
from koikoi.text import join_words

_COUNT = click.IntRange(min=0)


@click.command("score")
@click.argument("variant")
@click.argument("cards", nargs=-1, metavar="CARD...")
@click.option("--hand", is_flag=True, help="The cards are a dealt hand, which may be lucky.")
@click.option("--counted-as", metavar="KIND", help="What an either-or card counts as.")
@click.option(
    "--opponent-captured", multiple=True, metavar="A,B", help="The opponent's captured cards."
)
@click.option("--field", multiple=True, metavar="A,B", help="The cards on the field.")
@click.option(
    "--dealt-to-field", multiple=True, metavar="A,B", help="The cards that were dealt to the field."
)
@click.option("--calls", type=_COUNT, metavar="N", help="Your koi-koi calls.")
@click.option("--opponent-calls", type=_COUNT, metavar="N", help="The opponent's koi-koi calls.")
@click.option("--round", type=click.IntRange(min=1), metavar="N", help="The round's number.")
@click.option("--is-dealer", is_flag=True, help="You dealt.")
@click.option("--cards-left", type=_COUNT, metavar="N", help="Cards in your hand.")
@click.option("--total", type=int, metavar="N", help="Your match total.")
@click.option("--opponent-total", type=int, metavar="N", help="The opponent's match total.")
@format_option("text", "json")
@layering_options
def command(
    variant: str, cards: tuple[str, ...], hand: bool, form: str, layering: Layering, **given: Any
) -> None:
    """Score captured cards, line by line. Give cards, counts, sets or yaku.

    For example: koikoi score standard moon sake-cup poetry 10 chaff
    """
    rules = layering.variant(variant)
    given |= {pile: ",".join(given[pile]) if given[pile] else None for pile in OTHER_PILES}
    given["is_dealer"] = given["is_dealer"] or None
    found = reckon(rules, " ".join(cards), is_hand=hand, **given)
    notes = list(found.notes)
    if found.assumed:
        parts = (f"{ASSUMPTIONS[name]} (--{name.replace('_', '-')})" for name in found.assumed)
        notes.append(f"Assumed that {join_words(parts)}.")
    if form == "json":
        emit(as_json(_document(found) | {"notes": notes}))
        return
    out = screen()
    lines = score_lines(found.score, out)
    for note in notes:
        lines += out.hanging("- ", note)
    out.show(lines)


def _document(found: Reckoning) -> dict[str, Any]:
    return asdict(found.sheet) | {
        "may_stop": found.may_stop,
        "held_back": found.held_back,
        "deal_check": found.deal_check,
        "payments": found.payments,
        "cards": [card.id for card in found.cards],
        "assumed_cards": {
            pile: [card.id for card in cards] for pile, cards in found.assumed_cards.items()
        },
        "assumed": found.assumed,
    }
