"""Fuke: nobody scores in a round that leaves anyone with very little."""

from koikoi import Options, Schema, hookimpl, msg
from koikoi.effects import EndRound, Table


@hookimpl
def koikoi_options_schema() -> Schema:
    return Schema(
        at_most=Schema.number(
            msg("Nobody scores if anyone has this many card points or fewer"), 20, least=0
        ),
        with_yaku=Schema.switch(msg("Yaku count toward them.")),
    )


@hookimpl
def koikoi_rule_text(options: Options) -> str:
    most = options["at_most"]
    if options["with_yaku"]:
        return msg(
            "Nobody scores in a round if anyone's cards and yaku come to {n} or less.", n=most
        )
    return msg("Nobody scores in a round if anyone's card points come to {n} or less.", n=most)


@hookimpl
def koikoi_before_scoring(options: Options, table: Table) -> EndRound | None:
    for side in map(table.of, table.seats):
        if side.card_points + (side.points if options["with_yaku"] else 0) <= options["at_most"]:
            return EndRound(why=msg("too few points"))
    return None
