"""A plugin that pays in every way that one can, by turns, and at times for what a hand hides."""

from koikoi import hookimpl
from koikoi.effects import Ask, Capture, Draw, EndRound, Pay


@hookimpl
def koikoi_before_scoring(table, winner):
    match len(table.field) % 8:
        case 0:
            return Pay(table.of(table.next_seat).hand("chaff"), to=table.seat, why="chaff")
        case 1:
            return Draw(to="pile")
        case 2:
            return Ask("A tip?", ["tip", "none"])
        case 3:
            return Capture(table.field)
        case 4:
            return EndRound(winner, None if winner is None else 7, why="a flat rate")
    return None


@hookimpl
def koikoi_make_move(table, move):
    return Pay(1, by=table.seat, why="a tip") if move.name == "tip" else None


@hookimpl
def koikoi_payments(result):
    if result.round % 3 == 0:
        return [change // 2 for change in result.payments]
    if result.round % 3 == 1:
        return [*result.ledger[1:], Pay(2, by=0, to=1, why="the tea")]
    return None


@hookimpl
def koikoi_after_round(table, result):
    return Pay(len(result.ledger), to=table.dealer, why="keeping the books")
