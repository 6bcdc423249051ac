"""A plugin with the secrets that no bundled one has: a draw face down, and a private question."""

from koikoi import hookimpl
from koikoi.effects import Add, Ask, Counter, Draw, NewMove, Pay, ToField, ToHand


@hookimpl
def koikoi_counters():
    return [Counter("boasts")]


@hookimpl
def koikoi_before_turn(table):
    return Draw() if table.turn == 2 else None


@hookimpl
def koikoi_moves(table):
    for card in table.hand:
        if card.kind == "bright" and not table.counter("boasts"):
            yield NewMove("boast", card, free=True)
        if card.kind == "animal":
            yield NewMove("drop", card)


@hookimpl
def koikoi_after_turn(table):
    if table.taken("ribbon"):
        asked = table.opponents[0]
        gifts = [NewMove("give", card) for card in table.of(asked).hand]
        yield Ask("Give a card, or pay?", ["pay", *gifts], asked)


@hookimpl
def koikoi_make_move(table, move):
    return {
        "boast": Add("boasts"),
        "drop": ToField(move.cards),
        "give": ToHand(move.cards, table.opponents[-1]),
        "pay": Pay(1, by=table.seat, to=table.opponents[-1]),
    }[move.name]
