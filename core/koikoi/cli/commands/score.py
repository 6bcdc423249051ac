"""`koikoi score`"""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import asdict
from typing import Any

import click

from koikoi.cli.options import Layering, format_option, layering_options
from koikoi.cli.output import as_json, emit, screen
from koikoi.errors import NotationError
from koikoi.reckoning.typed import OTHER_PILES, Reckoning, reckon
from koikoi.reckoning.unsaid import assumptions
from koikoi.render.terminal.scores import score_lines
from koikoi.rules.variant import Variant, rulebook
from koikoi.text import join_words, quote

_COUNT = click.IntRange(min=0)
_AS_TYPED = "koikoi.as_typed"


class _Score(click.Command):
    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        """click does not keep where each argument stood."""
        ctx.meta[_AS_TYPED] = tuple(args)
        return super().parse_args(ctx, args)


@click.command("score", cls=_Score)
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
@click.option(
    "--counter",
    "counters",
    multiple=True,
    metavar="NAME=N",
    help="A plugin's counter: yours, or the table's.",
)
@click.option(
    "--opponent-counter",
    "opponent_counters",
    multiple=True,
    metavar="NAME=N",
    help="A plugin's counter for the opponent.",
)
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
    for argument in ("counters", "opponent_counters"):
        given[argument] = _counters(rules, argument, given[argument])
    found = reckon(rules, " ".join(cards), is_hand=hand, **given)
    notes = [*found.notes, *_strays(click.get_current_context().meta[_AS_TYPED], cards)]
    if found.assumed:
        words = assumptions(rules)
        parts = (f"{words[name]} ({_flag(name)})" for name in found.assumed)
        notes.append(f"Assumed that {join_words(parts)}.")
    if form == "json":
        emit(as_json(_document(found) | {"notes": notes}))
        return
    out = screen()
    lines = score_lines(found.score, out)
    for note in notes:
        lines += out.hanging("- ", note)
    out.show(lines)


def _strays(typed: tuple[str, ...], cards: tuple[str, ...]) -> Iterator[str]:
    """A flag takes one word, so with cards before it, any after that word may be meant for it."""
    for place, word in enumerate(typed):
        if word in map(_flag, OTHER_PILES) and set(cards) & set(typed[:place]):
            for stray in set(cards) & set(typed[place + 2 : place + 3]):
                yield f"Took {quote(stray)} as yours. If it is not, put commas in {word}."


def _flag(assumed: str) -> str:
    """How an argument, or one counter of it, is given on the command line."""
    argument, _, counter = assumed.partition(".")
    flag = "--" + argument.replace("_", "-").replace("counters", "counter")
    return f"{flag} {counter}=N" if counter else flag


def _counters(variant: Variant, argument: str, typed: tuple[str, ...]) -> dict[str, int]:
    """The values of one of the two counter flags, by id."""
    counters = rulebook(variant).counters
    values: dict[str, int] = {}
    for text in typed:
        name, _, number = unicodedata.normalize("NFKC", text).rpartition("=")
        try:
            if not name or not re.fullmatch(r"[+-]?\d{1,18}", number.strip()):
                raise NotationError(f"{quote(text)} must be a name, = and a whole number.")
            counter = counters.row(name.strip())
            if counter.per == "table" and argument == "opponent_counters":
                raise NotationError(f"{quote(counter.id)} is the whole table's. Use --counter.")
            if values.setdefault(counter.id, int(number)) != int(number):
                raise NotationError(f"{quote(counter.id)} is given two values.")
        except NotationError as error:
            raise NotationError(f"{_flag(argument)}: {error}") from None
    return values


def _document(found: Reckoning) -> dict[str, Any]:
    return asdict(found.sheet) | {
        "change": found.score.score,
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
