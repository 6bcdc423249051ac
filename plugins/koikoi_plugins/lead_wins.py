"""Totals count rounds won, ties included. A long lead counts as two wins, or as three."""

from koikoi import Options, Result, Schema, hookimpl, msg
from koikoi.effects import Pay, Table

WIN = msg("winning the round")


@hookimpl
def koikoi_options_schema() -> Schema:
    return Schema(
        two_wins=Schema.number(msg("The lead over the next best that counts as two wins"), 50),
        three_wins=Schema.number(msg("The lead that counts as three wins"), 100),
    )


@hookimpl
def koikoi_payments(options: Options, result: Result, table: Table) -> list[Pay]:
    best = max(result.payments)
    others = [paid for seat, paid in enumerate(result.payments) if seat not in result.winners]
    lead = best - max(others, default=best)
    reached = [least for least in (options["two_wins"], options["three_wins"]) if lead >= least]
    reasons = [WIN, *(msg("a lead of {n} or more", n=least) for least in reached)]
    sides = (table.seat, *table.opponents)  # one seat of each, so that a team is paid once
    return [Pay(1, to=seat, why=why) for seat in sides if seat in result.winners for why in reasons]
