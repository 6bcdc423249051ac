"""`koikoi score`"""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import asdict
from typing import Any

import click

from koikoi.cli.options import Layering, format_option, layering_options
from koikoi.cli.output import as_json, emit, screen
from koikoi.presentation.scene.names import remarked
from koikoi.presentation.terminal.scores import score_lines
from koikoi.rules.settings import SEAT_NAMES
from koikoi.rules.variant import Variant, rulebook
from koikoi.scorebook.calculator.score import OTHER_PILES, Calculation, calculate
from koikoi.scorebook.entries import placed
from koikoi.util.errors import NotationError
from koikoi.util.messages import any_of, code, joined, msg
from koikoi.util.text import quote

_COUNT = click.IntRange(min=0)
_AS_TYPED = "koikoi.as_typed"
_TABLES_PILES = ("field", "dealt_to_field")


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
    "--opponent-captured", multiple=True, metavar="A,B", help="An opponent's captured cards."
)
@click.option("--field", multiple=True, metavar="A,B", help="The cards on the field.")
@click.option(
    "--dealt-to-field", multiple=True, metavar="A,B", help="The cards that were dealt to the field."
)
@click.option("--calls", type=_COUNT, metavar="N", help="Your koi-koi calls.")
@click.option(
    "--opponent-calls", type=_COUNT, multiple=True, metavar="N", help="An opponent's calls."
)
@click.option(
    "--last-caller",
    type=click.IntRange(min=1),
    metavar="N",
    help="Which opponent called last: 1 is the next player.",
)
@click.option("--round", type=click.IntRange(min=1), metavar="N", help="The round's number.")
@click.option(
    "--seat",
    type=click.Choice(SEAT_NAMES, case_sensitive=False),
    metavar="SEAT",
    help="Your seat, for a handicap: first-seat to fourth-seat.",
)
@click.option(
    "--wins-in-a-row", type=_COUNT, metavar="N", help="Rounds that you won running, before this."
)
@click.option("--is-dealer", is_flag=True, help="You dealt.")
@click.option("--cards-left", type=_COUNT, metavar="N", help="Cards in your hand.")
@click.option("--total", type=int, metavar="N", help="Your match total.")
@click.option(
    "--opponent-total", type=int, multiple=True, metavar="N", help="An opponent's match total."
)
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
    help="A plugin's counter for an opponent.",
)
@format_option("text", "json")
@layering_options
def command(
    variant: str, cards: tuple[str, ...], hand: bool, form: str, layering: Layering, **given: Any
) -> None:
    """Score captured cards, line by line. Give cards, counts, sets or yaku.

    For example: koikoi score standard moon sake-cup poetry 10 chaff

    Give the flags about an opponent once for each, starting with the player after you.
    """
    rules = layering.variant(variant)
    given |= {pile: ",".join(given[pile]) if given[pile] else None for pile in _TABLES_PILES}
    given["is_dealer"] = given["is_dealer"] or None
    given["seat"] = given["seat"] and _seat(rules, given["seat"])
    [given["counters"]] = _counters(rules, "counters", given["counters"], 1)
    given |= _of_opponents(rules, given)
    found = calculate(rules, " ".join(cards), is_hand=hand, **given)
    notes = [*found.notes, *_strays(click.get_current_context().meta[_AS_TYPED], cards)]
    if found.assumed:
        facts = (remarked(words, _flag(name)) for name, words in found.assumed.items())
        comma = msg(", ", context="between the items of a list")
        last = msg(" and ", context="before the last assumption")
        notes.append(msg("Assumed that {facts}.", facts=joined(facts, comma, last)))
    if form == "json":
        emit(as_json(_document(found) | {"notes": notes}))
        return
    out = screen()
    lines = score_lines(found.score, out)
    for note in notes:
        lines += out.hanging("- ", note)
    out.show(lines)


def _seat(variant: Variant, name: str) -> int:
    if name not in (names := SEAT_NAMES[: variant.players]):
        raise NotationError(
            msg(
                "--seat: these rules seat {n}. Give {seats}.",
                n=variant.players,
                seats=any_of(map(code, names)),
            )
        )
    return names.index(name)


def _strays(typed: tuple[str, ...], cards: tuple[str, ...]) -> Iterator[str]:
    """A flag takes one word, so with cards before it, any after that word may be meant for it."""
    for place, word in enumerate(typed):
        if word in map(_flag, OTHER_PILES) and set(cards) & set(typed[:place]):
            for stray in set(cards) & set(typed[place + 2 : place + 3]):
                yield msg(
                    "Took {card} as yours. If it is not, put commas in {flag}.",
                    card=quote(stray),
                    flag=code(word),
                )


def _flag(assumed: str) -> str:
    """How an argument, or one counter of it, is given on the command line."""
    argument, _, counter = assumed.partition(".")
    flag = "--" + argument.replace("_", "-").replace("counters", "counter")
    return code(f"{flag} {counter}=N" if counter else flag)


def _of_opponents(variant: Variant, given: dict[str, Any]) -> dict[str, Any]:
    """The flags that are given once for each opponent, checked against how many there are."""
    count = rulebook(variant).config.sides - 1
    found = {
        name: given[name] for name in ("opponent_captured", "opponent_calls", "opponent_total")
    }
    if count == 1 and given["opponent_captured"]:  # a long pile may be given in parts
        found["opponent_captured"] = [",".join(given["opponent_captured"])]
    for name, values in found.items():
        if len(values) > count:
            opponents = msg("{n} opponent", "{n} opponents", n=count)
            if variant.teams:
                opponents = msg("{n} opposing team", "{n} opposing teams", n=count)
            raise NotationError(
                msg(
                    "{flag} is given {n} times, and these rules have {opponents}. "
                    "Give it once for each.",
                    flag=_flag(name),
                    n=len(values),
                    opponents=opponents,
                )
            )
    last, calls = given["last_caller"], dict(enumerate(given["opponent_calls"], 1))
    if last is not None and not calls.get(last):
        raise NotationError(
            msg(
                "--last-caller: by --opponent-calls, opponent {number} has not called.", number=last
            )
        )
    counters = _counters(variant, "opponent_counters", given["opponent_counters"], count)
    return found | {"opponent_counters": counters}


def _counters(
    variant: Variant, argument: str, typed: tuple[str, ...], sides: int
) -> list[dict[str, int]]:
    """The values of a counter flag for some sides, by id. A counter's next value is the next's."""
    counters = rulebook(variant).counters
    by_side: list[dict[str, int]] = [{} for _ in range(sides)]
    for text in typed:
        name, _, number = unicodedata.normalize("NFKC", text).rpartition("=")
        with placed(_flag(argument)):
            if not name or not re.fullmatch(r"[+-]?\d{1,18}", number.strip()):
                raise NotationError(
                    msg("{typed} must be a name, = and a whole number.", typed=quote(text))
                )
            counter = counters.row(name.strip())
            shown = quote(counter.id)
            if counter.per == "table" and argument == "opponent_counters":
                raise NotationError(msg("{name} is the whole table's. Use --counter.", name=shown))
            values = next((side for side in by_side if counter.id not in side), by_side[-1])
            if values.setdefault(counter.id, int(number)) != int(number):
                raise NotationError(
                    msg("{name} is given two values.", name=shown)
                    if sides == 1
                    else msg(
                        "{name} is given more values than the {n} opponents.", name=shown, n=sides
                    )
                )
    return by_side


def _document(found: Calculation) -> dict[str, Any]:
    return asdict(found.sheet) | {
        "change": found.score.score,
        "may_stop": found.may_stop,
        "held_back": found.held_back,
        "deal_check": found.deal_check,
        "declared": found.declared,
        "payments": found.payments,
        "ledger": list(map(asdict, found.ledger)),
        "cards": [card.id for card in found.cards],
        "assumed_cards": {
            pile: [card.id for card in cards] for pile, cards in found.assumed_cards.items()
        },
        "assumed": list(found.assumed),
    }
