"""The round's multiplier, from the tokens that brights make when they are dealt to the field."""

from collections.abc import Iterator
from math import prod

from koikoi import CardSet, Options, Position, msg
from koikoi.effects import Add, Counter, Effect

MULTIPLIER = msg("Multiplier", context="of a whole round")
DEALT_BRIGHTS, CARRIED_TOKEN = (
    msg("the brights dealt to the field"),
    msg("spending a carried token"),
)
# By a token's worth, the highest first: the cards that make one, and the counter of those carried
MAKERS = {4: CardSet(["rain-man", "phoenix"]), 2: CardSet(["crane", "curtain", "moon"])}
CARRIED = {4: "carried-fours", 2: "carried-twos"}


def counters(options: Options) -> Iterator[Counter]:
    yield Counter("multiplier", name=MULTIPLIER, per="table", start=1, least=1)
    for worth, counter in CARRIED.items() if options["carry_tokens"] else ():
        name = msg("Carried x{n} tokens", n=worth)
        yield Counter(counter, name=name, per="table", lasts="match", least=0)


def multiplier(options: Options, position: Position) -> int:
    if not options["carry_tokens"]:
        return prod(worth**count for worth, count in _new_tokens(position).items())
    for worth, counter in CARRIED.items():
        if position.counter(counter):
            return worth
    return next((worth for worth, count in _new_tokens(position).items() if count), 1)


def source(options: Options, position: Position) -> str:
    """Where the round's multiplier comes from."""
    if options["carry_tokens"] and any(map(position.counter, CARRIED.values())):
        return CARRIED_TOKEN
    return DEALT_BRIGHTS


def carry(options: Options, position: Position) -> Iterator[Effect]:
    """After a round, the new tokens join those carried, and the one that was spent leaves."""
    if options["carry_tokens"]:
        spent = multiplier(options, position)
        for worth, count in _new_tokens(position).items():
            if change := count - (worth == spent):
                yield Add(
                    CARRIED[worth], change, why=DEALT_BRIGHTS if change > 0 else CARRIED_TOKEN
                )


def _new_tokens(position: Position) -> dict[int, int]:
    dealt = position.dealt_to_field
    return {worth: len(dealt & cards) for worth, cards in MAKERS.items()}
