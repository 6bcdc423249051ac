"""Each round won pays 1, and the first to win enough rounds takes the match."""

from koikoi import Options, Problem, Result, Schema, Variant, hookimpl, msg
from koikoi.effects import Pay, Table

WIN = msg("winning the round")


@hookimpl
def koikoi_options_schema() -> Schema:
    return Schema(wins=Schema.number(msg("The rounds that a player must win."), 3, most=None))


@hookimpl
def koikoi_validate(options: Options, variant: Variant) -> list[Problem]:
    sides, wins = 2 if variant.teams else variant.players, options["wins"]
    longest = sides * (wins - 1) + 1
    if variant.rounds is None or variant.rounds >= longest:
        return []
    message = msg(
        "the match may end after {rounds} rounds with nobody on {wins} wins",
        rounds=variant.rounds,
        wins=wins,
    )
    hint = msg("Set rounds to {n} or more.", n=longest)
    return [Problem(message, hint, "rounds", severity="warning")]


@hookimpl
def koikoi_payments(result: Result, table: Table) -> list[Pay]:
    sides = (table.seat, *table.opponents)  # one seat of each, so that a team is paid once
    return [Pay(1, to=seat, why=WIN) for seat in sides if seat in result.winners]


@hookimpl
def koikoi_match_over(options: Options, result: Result) -> bool | None:
    return True if max(result.wins) >= options["wins"] else None
