"""What a ttadak, a ppeok or a chongtong earns: points at once, or the round."""

from collections.abc import Iterator

from koikoi import Move, Options, msg
from koikoi.effects import Add, AddCards, Ask, Effect, EndRound, NewMove, Pay, Redeal, Table
from koikoi_plugins.go_stop.events import MONTHS, TurnEvent
from koikoi_plugins.go_stop.text import REASONS

WINNING_PPEOK = 3
COUNT_PPEOK = Add("ppeok")


def bonuses_for(events: list[TurnEvent], options: Options, table: Table) -> Iterator[Effect]:
    if TurnEvent.PPEOK in events and table.played:
        count = table.counter("ppeok") + 1
        yield COUNT_PPEOK
        if options["own_ppeok_steals_more"]:
            yield AddCards("ppeok-months", MONTHS[table.played.month])
        if count == table.turn:  # every turn so far has been a ppeok
            times = options["third_bonus"] if count == WINNING_PPEOK else count
            yield from _bonus(options, table, times, msg("an early ppeok"))
        if count == WINNING_PPEOK:
            yield _fixed_win(options, table, msg("a third ppeok"))
    elif TurnEvent.TTADAK in events and table.turn == 1:
        yield from _bonus(options, table, 1, REASONS[TurnEvent.TTADAK])


def offer_chongtong(table: Table) -> Effect | None:
    """Whoever is dealt four of a month may show them and win."""
    holders = [seat for seat in table.seats if table.of(seat).hand.by_month(4)]
    if len(holders) != 1:
        return Redeal(why=msg("a chongtong in more than one hand")) if holders else None
    four = table.of(holders[0]).hand.by_month(4)[0]
    answers = [
        NewMove("win", four, label=msg("Show them and win")),
        NewMove("play-on", label=msg("Play on"), secret=True),
    ]
    return Ask(msg("You hold four of a month."), answers, holders[0])


def answer_chongtong(options: Options, table: Table, move: Move) -> list[Effect]:
    """The holder shows the four cards and wins, or plays on."""
    answers: dict[str, list[Effect]] = {
        "win": [_fixed_win(options, table, msg("a chongtong"))],
        "play-on": [],
    }
    return answers[move.name]


def _fixed_win(options: Options, table: Table, why: str) -> EndRound:
    return EndRound(table.seat, options["base_points"] * table.counter("stake"), why=why)


def _bonus(options: Options, table: Table, times: int, why: str) -> list[Pay]:
    if not options["bonuses"]:
        return []
    amount = times * options["base_points"]
    return [Pay(amount, by=seat, to=table.seat, why=why) for seat in table.opponents]
