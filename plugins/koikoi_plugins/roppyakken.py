"""Roppyakken's wild rain man, and its race to a target."""

from collections.abc import Iterator, Sequence

from koikoi import (
    Card,
    CardSet,
    Options,
    Position,
    Problem,
    Result,
    Schema,
    Variant,
    Yaku,
    hookimpl,
    msg,
)
from koikoi.effects import Add, Counter, Effect, Show, Table

WILD = "rain-man"
HAND_BONUS = msg("Hand Bonus")


@hookimpl
def koikoi_options_schema() -> Schema:
    return Schema(
        target=Schema.number(msg("The total that ends the match"), 600),
        deciding_yaku={
            "description": msg("The yaku that decide a match, in order"),
            "type": "array",
            "items": {"type": "string"},
            "default": ["dry-four", "seven-ribbons"],
        },
        safe_on_field=Schema.switch(msg("On the field, only a willow may take the rain man.")),
        hand_bonuses=Schema.switch(msg("A dealt hand can earn a bonus.")),
    )


@hookimpl
def koikoi_rule_text(options: Options, variant: Variant) -> Iterator[str]:
    yield msg(
        "Played or turned, the rain man takes any one loose card that is worth more than 0. It "
        "takes willows only as a stack of three. On the field, willows match it as usual."
    )
    if not options["safe_on_field"]:
        yield msg("Unless it is in a stack, any card worth more than 0 may take it instead.")
    yield msg("A card that can capture must.")
    yield msg(
        "The match ends after a round that leaves anyone on {n} or more.", n=options["target"]
    )
    if names := [variant.yaku[id].name or id for id in options["deciding_yaku"]]:
        yield msg(
            "It goes to whoever made a deciding yaku in that round: {yaku}, in that order.",
            yaku=names,
        )
    yield msg("Where no yaku decides, the highest total wins, and a tie plays another round.")


@hookimpl
def koikoi_validate(options: Options, variant: Variant) -> Iterator[Problem]:
    for name in options["deciding_yaku"]:
        if name not in variant.yaku:
            message = msg("these rules have no yaku {id}", id=name)
            yield Problem(message, msg("Take it out of deciding_yaku."))
    if variant.target_score:
        setting = f"plugins: {{roppyakken: {{target: {variant.target_score}}}}}"
        hint = msg("Write {setting} instead.", setting=setting)
        yield Problem(
            msg("the race has its own target, which a tie does not end"), hint, "target_score"
        )


@hookimpl
def koikoi_wild_cards() -> list[str]:
    return [WILD]


@hookimpl
def koikoi_captures(
    options: Options, position: Position, card: Card, captures: Sequence[CardSet]
) -> list[CardSet] | None:
    stacks = position.field.by_month(3)
    if card == WILD:
        loose = [other for other in position.field if not any(other in s for s in stacks)]
        wild = [CardSet([c]) for c in loose if c.month != card.month and position.value_of(c)]
        return [cards for cards in captures if len(cards) > 1] + wild or [CardSet()]
    if options["safe_on_field"] or not position.value_of(card) or any(WILD in s for s in stacks):
        return None
    return [*(cards for cards in captures if cards), CardSet([WILD])]


@hookimpl(when=lambda options: f"max(total, opponent_total) >= {options['target']}")
def koikoi_match_winner(options: Options, result: Result, table: Table) -> int | None:
    best = max(result.totals)
    if best < options["target"]:
        return None
    seats = (table.seat, *table.opponents)  # of two who made the yaku, the round's winner is first
    for name in options["deciding_yaku"] if result.winner is not None else ():
        for seat in seats:
            if table.of(seat).yaku(name):
                return seat
    leaders = [seat for seat in seats if result.totals[seat] == best]
    return leaders[0] if len(leaders) == 1 else None


@hookimpl
def koikoi_counters(options: Options) -> list[Counter]:
    return [Counter("hand-bonus", name=HAND_BONUS, least=0)] if options["hand_bonuses"] else []


@hookimpl
def koikoi_yaku(options: Options) -> list[Yaku]:
    rule = msg(
        "Show it at the deal. Three of a month score 200, and two such sets 400. "
        "A hand of only cards worth 0 scores another 400."
    )
    bonus = Yaku("hand-bonus", name=HAND_BONUS, points='counter("hand-bonus")', description=rule)
    return [bonus] if options["hand_bonuses"] else []


@hookimpl(when=lambda options: options["hand_bonuses"])
def koikoi_after_deal(options: Options, table: Table) -> Iterator[Effect]:
    for seat in table.seats if options["hand_bonuses"] else ():
        hand = table.of(seat).hand
        for three in hand.by_month(3)[:2]:
            yield from (Show(three), Add("hand-bonus", 200, seat))
        if not table.value_of(hand):
            yield from (Show(hand), Add("hand-bonus", 400, seat))
