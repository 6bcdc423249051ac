"""A yaku for whoever captured the round's first bright."""

from koikoi import Options, Schema, Yaku, hookimpl, msg
from koikoi.effects import Add, Counter, Effect, Table

NAME = msg("First Bright")


@hookimpl
def koikoi_options_schema() -> Schema:
    return Schema(points=Schema.number(msg("What the yaku is worth."), 1))


@hookimpl
def koikoi_counters() -> list[Counter]:
    return [Counter("first-bright", name=NAME, least=0)]


@hookimpl
def koikoi_yaku(options: Options) -> list[Yaku]:
    rule = msg("Capture the round's first bright.")
    when = 'counter("first-bright") > 0'
    return [Yaku("first-bright", name=NAME, when=when, points=options["points"], description=rule)]


@hookimpl(
    when='not counter("first-bright") and not opponent_counter("first-bright")'
    ' and (captured("bright") or opponent_captured("bright"))'
)
def koikoi_after_turn(table: Table) -> Effect | None:
    # Looking at the piles also catches a bright that another house rule has brought.
    if table.counter("first-bright") or table.opponent_counter("first-bright"):
        return None
    for seat in (*table.opponents, table.seat):
        if table.of(seat).captured("bright"):
            return Add("first-bright", seat=seat)
    return None
