"""A turn that empties the field is a sweep."""

from koikoi import Modifier, Options, Schema, hookimpl, msg
from koikoi.effects import Add, Capture, Counter, Effect, Reset, Table
from koikoi_plugins._cards import only_chaff

NAME = msg("Sweeps")


@hookimpl
def koikoi_options_schema() -> Schema:
    return Schema(
        points=Schema.number(msg("What a sweep that steals nothing adds to its maker's win."), 3),
        steal=Schema.switch(msg("A sweep takes a chaff from each opponent, and adds no points.")),
    )


@hookimpl
def koikoi_counters() -> list[Counter]:
    return [Counter("sweeps", name=NAME, least=0)]


@hookimpl
def koikoi_modifiers(options: Options) -> list[Modifier]:
    bonus = Modifier("sweep-bonus", name=NAME, add=f'{options["points"]} * counter("sweeps")')
    return [] if options["steal"] else [bonus]


@hookimpl(when='not on_field("any")')
def koikoi_after_turn(options: Options, table: Table) -> list[Effect] | None:
    if table.field or not table.taken:
        return None
    effects: list[Effect] = [Add("sweeps")]
    for seat in table.opponents if options["steal"] else ():
        if chaff := list(only_chaff(table.of(seat).captured)):
            effects.append(Capture(chaff[0]))
    return effects


@hookimpl(when='has_winner and opponent_counter("sweeps")')
def koikoi_before_scoring(table: Table, winner: int | None) -> list[Effect]:
    # Some rules pay the losers for their yaku too, and the bonus is the winner's alone.
    losers = [] if winner is None or not table.opponent_counter("sweeps") else table.opponents
    return [Reset("sweeps", seat=seat) for seat in losers if table.of(seat).points]
