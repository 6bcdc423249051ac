"""Sakura's hiki, and its wild card: the lightning, called the gaji."""

from collections.abc import Iterator

from koikoi import DECK, Card, CardSet, Move, Options, Position, Schema, hookimpl, msg
from koikoi.effects import Ask, Capture, Counter, Effect, NewMove, Reset, Table, ToField, ToHand
from koikoi_plugins._cards import MONTHS

GAJI = "lightning"
BLOCKED_GAJI = {
    "chooses-again": msg("A gaji that picks from another's hiki then chooses again."),
    "stays-on-the-field": msg("A gaji that picks from another's hiki stays on the field."),
    "returns-to-the-hand": msg("A gaji that picks from another's hiki returns to the hand."),
}
HIKI_LABELS = {
    card.month: msg("Hiki: take all the {flower}", flower=card.flower_name) for card in DECK
}


@hookimpl
def koikoi_options_schema() -> Schema:
    blocked = Schema.choice(msg("A gaji that picks from another's hiki"), *BLOCKED_GAJI)
    return Schema(
        blocked_gaji=blocked | {"x-choices": BLOCKED_GAJI},
        gaji_sweeps_all=Schema.switch(msg("The gaji's user gets every card left on the field.")),
    )


@hookimpl
def koikoi_rule_text(options: Options) -> Iterator[str]:
    yield msg("The dealer captures four of a month dealt to the field, and they are not replaced.")
    yield msg(
        "If a month's four cards all lie in your hand and on the field, they are your hiki: you "
        "may capture them in the place of playing a card, and then turn the stock."
    )
    yield msg(
        "The lightning is the gaji. Played or turned, it must take one field card of any month, or "
        "a stack of willows whole. On the field it is an ordinary willow. If it picks a card of "
        "another player's hiki, that player captures those four at once."
    )
    yield BLOCKED_GAJI[options["blocked_gaji"]]
    if options["gaji_sweeps_all"]:
        yield msg("At the end, the gaji's user gets every card left on the field.")
    else:
        yield msg(
            "At the end, the gaji's user gets only the field cards of the month that it took."
        )


@hookimpl
def koikoi_counters() -> list[Counter]:
    words = msg("From 1 to 12. Leave it at 0 if the piles are as they were after its sweep.")
    name = msg("Month that the gaji took")
    return [Counter("gaji-month", name=name, least=0, shown=False, description=words)]


@hookimpl(when="same_month(on_field) == 4")
def koikoi_after_deal(table: Table) -> list[Capture]:
    return [Capture(month) for month in table.field.by_month(4)]


@hookimpl(when="same_month(hand) >= 2 and same_month(hand, on_field) == 4")
def koikoi_moves(table: Table) -> Iterator[NewMove]:
    for held in table.hand.by_month(2):  # a lone card takes its stack just by being played
        first, *_ = held
        if MONTHS[first.month] - held <= table.field:
            yield NewMove("hiki", held, label=HIKI_LABELS[first.month])


@hookimpl
def koikoi_wild_cards() -> list[str]:
    return [GAJI]


@hookimpl(when=f'card("{GAJI}")')
def koikoi_captures(position: Position, card: Card) -> list[CardSet] | None:
    return _gaji_choices(position.field) or None if card == GAJI else None


def _gaji_choices(field: CardSet) -> list[CardSet]:
    willows = field & MONTHS[11]
    if len(willows) == 3:
        return [willows, *(CardSet([card]) for card in field - willows)]
    return [CardSet([card]) for card in field]


@hookimpl(when=f'card("{GAJI}")')
def koikoi_after_card(options: Options, table: Table, card: Card, taken: CardSet) -> list[Effect]:
    return _gaji_takes(options, table, taken) if card == GAJI and taken else []


@hookimpl
def koikoi_make_move(options: Options, table: Table, move: Move) -> list[Effect]:
    if move.name == "hiki":
        return [Capture(MONTHS[move.cards[0].month])]
    chosen = CardSet(move.cards)
    return [Capture(chosen | [GAJI]), *_gaji_takes(options, table, chosen)]


def _gaji_takes(options: Options, table: Table, taken: CardSet) -> list[Effect]:
    first, *_ = taken
    month = MONTHS.get(first.month, CardSet())  # a joker has none
    for seat in set(table.seats) - {table.seat}:
        hand = table.of(seat).hand
        if GAJI not in month and month & hand and month <= hand | table.field | taken:
            return [Capture(month, seat), *_blocked(options, table.field - month - [GAJI])]
    return [Reset("gaji-month", first.month)]


def _blocked(options: Options, field: CardSet) -> list[Effect]:
    if options["blocked_gaji"] == "returns-to-the-hand":
        return [ToHand(GAJI)]
    if options["blocked_gaji"] == "stays-on-the-field" or not field:
        return [ToField(GAJI)]
    answers = [
        NewMove("gaji", cards, label=msg("Take", context="a move"))
        for cards in _gaji_choices(field)
    ]
    return [
        ToField(GAJI),
        Ask(msg("That was in a hiki. What does the gaji take instead?"), answers),
    ]


@hookimpl(when='on_field("any")')
def koikoi_before_scoring(options: Options, table: Table) -> Iterator[Capture]:
    for seat in (table.seat, *table.opponents) if table.field else ():
        if month := table.of(seat).counter("gaji-month"):
            own = table.field & MONTHS.get(month, ())
            swept = table.field if options["gaji_sweeps_all"] else own
            yield Capture(swept, seat)
