"""Fuke: nobody scores in a round that leaves anyone with very little."""

from collections.abc import Mapping
from typing import Any

from koikoi import hookimpl
from koikoi.effects import EndRound, Table
from koikoi_plugins._options import number, options, switch


@hookimpl
def koikoi_options_schema() -> dict[str, Any]:
    return options(
        at_most=number("The most card points that are very little", 20, least=0),
        with_yaku=switch("Yaku count toward them."),
    )


@hookimpl
def koikoi_before_scoring(options: Mapping[str, Any], table: Table) -> EndRound | None:
    for side in map(table.of, table.seats):
        if side.card_points + (side.points if options["with_yaku"] else 0) <= options["at_most"]:
            return EndRound()
    return None
