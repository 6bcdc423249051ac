"""What Hachi-hachi adds: kan, hand yaku, the multiplier, cancelling a sage, and special cases.

The hooks are here. `rows` has the yaku, whose points are counted in kan, `tokens` the multiplier,
`awards` the special cases, bonuses and sales, and `text` the words for the rule sheet.
"""

from collections.abc import Iterator, Sequence
from functools import partial

from koikoi import (
    Combination,
    DealCheck,
    LedgerEntry,
    Modifier,
    Options,
    Paragraph,
    Pile,
    Problem,
    Result,
    RuleTable,
    Schema,
    Variant,
    Yaku,
    hookimpl,
    msg,
)
from koikoi.effects import Counter, Effect, EndRound, NewMove, Pay, Reset, Table
from koikoi_plugins.hachi_hachi import awards, rows, text, tokens

USUAL_KAN = 12
CANCEL = NewMove("cancel", label=msg("Cancel, and collect half"))


@hookimpl
def koikoi_options_schema() -> Schema:
    return Schema(
        kan=Schema.number(msg("The points in a kan"), USUAL_KAN, least=2),
        carry_tokens=Schema.switch(
            msg("Spend one token a round and carry the rest, instead of multiplying them all"),
            default=True,
        ),
        boar_deer_butterflies=Schema.switch(msg("Boar-Deer-Butterflies is a yaku of 7 kan")),
    )


@hookimpl
def koikoi_rule_text(options: Options, variant: Variant) -> Iterator[str | Paragraph | RuleTable]:
    return text.rule_text(options, variant)


@hookimpl
def koikoi_validate(options: Options, variant: Variant) -> Iterator[Problem]:
    if variant.players != 3:
        yield Problem(
            msg("it is a game for three"),
            msg("Set players: 3. A scorebook lets more take turns."),
            "players",
        )
    if options["kan"] != USUAL_KAN == variant.sitting_out.drop_out_fee:
        hint = msg(
            "Under sitting_out, set drop_out_fee: {fee} and drop_out_step: {step}.",
            fee=options["kan"],
            step=options["kan"] // 2,
        )
        problem = msg("the fees for dropping out are still those for a kan of 12")
        yield Problem(problem, hint, "plugins.hachi-hachi.kan", severity="warning")


@hookimpl
def koikoi_yaku(options: Options) -> Iterator[Yaku]:
    return rows.captured_yaku(options)


@hookimpl
def koikoi_deal_checks(options: Options) -> Iterator[DealCheck]:
    return rows.hand_yaku(options)


@hookimpl
def koikoi_counters(options: Options) -> Iterator[Counter]:
    return tokens.counters(options)


@hookimpl
def koikoi_modifiers(options: Options) -> Iterator[Modifier]:
    yield Modifier(
        "multiplier",
        name=tokens.MULTIPLIER,
        times=partial(tokens.multiplier, options),
        applies_to="everything",
        description=msg("Every payment of the round is multiplied by the round's token."),
    )


@hookimpl
def koikoi_after_deal(options: Options, table: Table) -> Effect | None:
    # This counter is for the table to show. The modifier works the same out for itself, since in
    # a scorebook nothing runs after the deal.
    factor = tokens.multiplier(options, table)
    return Reset("multiplier", factor, why=tokens.source(options, table)) if factor > 1 else None


@hookimpl(when="calls")
def koikoi_moves(table: Table) -> NewMove | None:
    return CANCEL if table.calls else None


@hookimpl
def koikoi_make_move(table: Table) -> Effect:
    return EndRound(table.seat, why=msg("cancelling a sage"))


@hookimpl(when="not (has_winner or calls or opponent_calls)")
def koikoi_before_scoring(options: Options, table: Table, winner: int | None) -> Effect | None:
    if winner is not None or table.calls or table.opponent_calls:
        return None
    return awards.special_case(options, table)


@hookimpl
def koikoi_payments(options: Options, result: Result, table: Table) -> list[LedgerEntry | Pay]:
    if result.ending == "exhausted" and result.won_by == "plugin":  # a special case
        return [entry for entry in result.ledger if entry.reason != "deal-check"]
    return [*result.ledger, *awards.bonuses(options, table)]


@hookimpl
def koikoi_after_round(options: Options, table: Table) -> Iterator[Effect]:
    return tokens.carry(options, table)


@hookimpl
def koikoi_sale(hand: Pile, combinations: Sequence[Combination]) -> Iterator[tuple[str, int]]:
    return awards.sale(hand, combinations)
