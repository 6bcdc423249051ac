"""A yaku for captured cards of one kind in consecutive months."""

from collections.abc import Iterable, Iterator

from koikoi import Card, Options, Position, Problem, Schema, Variant, Yaku, hookimpl, msg

KINDS = {
    "animal": msg("animal", context="kind of card"),
    "bright": msg("bright", context="kind of card"),
    "ribbon": msg("ribbon", context="kind of card"),
    "chaff": msg("chaff", context="kind of card"),
}


@hookimpl
def koikoi_options_schema() -> Schema:
    return Schema(
        kind=Schema.choice(msg("The kind of card."), *KINDS),
        length=Schema.number(msg("How many months in a row."), 3, least=2, most=12),
        points=Schema.number(msg("What the yaku is worth."), 3),
    )


def longest_run(cards: Iterable[Card]) -> int:
    months = {card.month for card in cards}
    longest = run = 0
    for month in range(1, 13):
        run = run + 1 if month in months else 0
        longest = max(longest, run)
    return longest


@hookimpl
def koikoi_yaku(options: Options) -> list[Yaku]:
    kind, length, points = options["kind"], options["length"], options["points"]

    def has_run(position: Position) -> bool:
        """They are in consecutive months."""
        return bool(longest_run(position.captured.weights(kind)) >= length)

    needs = [{"count": length, "of": kind}]  # this spares most calls of the function
    return [Yaku("month-run", name=msg("Month Run"), needs=needs, when=has_run, points=points)]


@hookimpl
def koikoi_validate(options: Options, variant: Variant) -> Iterator[Problem]:
    kind, length = options["kind"], options["length"]
    longest = longest_run(variant.deck.weights(kind))
    if length > longest:
        message = msg(
            "length is {length}, and the deck's longest {kind} run is {longest} months",
            length=length,
            kind=KINDS[kind],
            longest=longest,
        )
        yield Problem(message, msg("Set length to {n} or less.", n=longest), severity="warning")
