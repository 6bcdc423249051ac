"""Totals count rounds won, ties included. A long lead counts as two wins, or as three."""

from collections.abc import Mapping
from typing import Any

from koikoi import Result, hookimpl
from koikoi_plugins._options import number, options


@hookimpl
def koikoi_options_schema() -> dict[str, Any]:
    return options(
        two_wins=number("The lead over the next best that counts as two", 50),
        three_wins=number("The lead that counts as three", 100),
    )


@hookimpl
def koikoi_payments(options: Mapping[str, Any], result: Result) -> list[int]:
    best = max(result.payments)
    others = [paid for seat, paid in enumerate(result.payments) if seat not in result.winners]
    lead = best - max(others, default=best)
    wins = 1 + (lead >= options["two_wins"]) + (lead >= options["three_wins"])
    return [wins * (seat in result.winners) for seat in range(len(result.payments))]
