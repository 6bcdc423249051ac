"""The stake doubles with each drawn round, up to a limit. Any win sets it back to 1."""

from koikoi import Modifier, Options, Paragraph, Problem, Result, Schema, Variant, hookimpl, msg
from koikoi.effects import Counter, Effect, Reset, Table

END_OF_RUN = Reset("stake")


@hookimpl
def koikoi_options_schema() -> Schema:
    return Schema(most=Schema.number(msg("The highest stake."), 8, least=2))


@hookimpl
def koikoi_rule_text(options: Options) -> Paragraph:
    rule = msg(
        "The stake starts at 1, and doubles with each drawn round, up to {n}. Any win sets it back "
        "to 1.",
        n=options["most"],
    )
    return Paragraph(rule, replaces="counters.stake")


@hookimpl
def koikoi_counters() -> list[Counter]:
    return [Counter("stake", name=msg("Stake"), per="table", lasts="match", start=1, least=1)]


@hookimpl
def koikoi_modifiers() -> list[Modifier]:
    return [Modifier("carried-stake", name=msg("Carried stake"), times='counter("stake")')]


@hookimpl(when='not has_winner or counter("stake") != 1')
def koikoi_after_round(options: Options, table: Table, result: Result) -> Effect | None:
    stake = table.counter("stake")
    if result.winner is None:
        return Reset("stake", min(2 * stake, options["most"]))
    return None if stake == 1 else END_OF_RUN


@hookimpl
def koikoi_validate(variant: Variant) -> list[Problem]:
    if variant.exhausted == "draw":
        return []
    if variant.who_scores == "everyone" and variant.card_values:
        message = msg(
            "everyone scores when the cards run out, so the stake rises only if a rule draws"
        )
        return [Problem(message, msg("Add a rule that draws a round."), severity="warning")]
    message = msg("a round is not drawn when the hands run out, so the stake will hardly ever rise")
    return [Problem(message, msg("Set exhausted: draw."), "exhausted", severity="warning")]
