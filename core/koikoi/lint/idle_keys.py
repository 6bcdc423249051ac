"""Finds the top-level keys that a variant's other rules leave with no effect."""

from collections.abc import Iterator
from itertools import chain

from koikoi.lint.bounds import bounds_of
from koikoi.lint.idle_rows import NO_LAST_ROUND
from koikoi.lint.reach import most_in_all
from koikoi.rules.cards import find_card
from koikoi.rules.variant import Variant, rulebook
from koikoi.rules.variant_queries import (
    cards_settle_run_out,
    handicaps_wins,
    has_stops,
    is_played_out,
)
from koikoi.util.messages import code, msg

# A key, the reason that it has no effect, and a hint. A key within another is dotted.
IdleKey = tuple[str, str, str]
_ADD_A_CHECK = msg("Add such a check, or take it out.")
_LOWER_IT = msg("Lower it, or take it out.")
_NOBODY_LOSES = msg("under {payment} nobody loses points", payment=code("payment: bank"))
_NOBODY_GAINS = msg("under {payment} nobody gains points", payment=code("payment: deduct"))
ONLY_LOSER_PAYS = msg("the only loser pays anyway")
_OF_CALLS = ("after_call", "last_card", "unfinished_call", "liable_caller")


def idle_keys(variant: Variant) -> list[IdleKey]:
    """Each idle key, with the first reason that is found."""
    found: dict[str, IdleKey] = {}
    finders = _of_endings, _of_stops, _of_points, _of_paying, _refining
    for idle in chain(*(find(variant) for find in finders)):
        found.setdefault(idle[0], idle)
    return list(found.values())


def set_hint(line: str) -> str:
    # Translators: In this hint and those like it, "it" is the key that has no effect.
    return msg("Set {line}, or take it out.", line=code(line))


def _write_hint(line: str) -> str:
    return msg("Write {line}, or take it out.", line=code(line))


def _change_hint(key: str) -> str:
    return msg("Change {key}, or take it out.", key=code(key))


def _value_of(key: str, variant: Variant) -> str:
    return msg(
        "{key} is {value}", context="a setting", key=code(key), value=code(getattr(variant, key))
    )


def _of_endings(variant: Variant) -> Iterator[IdleKey]:
    """Keys for a way of ending a deal that never comes about."""
    config = rulebook(variant).config
    checks = variant.deal_checks.values()
    both_can_be_lucky = any(check.then == "win" and check.in_ == "hand" for check in checks)
    if cards_settle_run_out(variant):
        why = msg("everyone scores their cards when a round runs out")
        other = "card_points_paid: always" if config.cards_need_exhaustion else "who_scores: winner"
        for key in ("exhausted", "dealer_privilege"):
            yield key, why, set_hint(other)
    if variant.exhausted != "dealer-wins":
        yield (
            "dealer_privilege",
            _value_of("exhausted", variant),
            set_hint("exhausted: dealer-wins"),
        )
    if not both_can_be_lucky:
        yield "both_lucky", msg("no deal check lets a hand win"), _ADD_A_CHECK
    outcomes = {*(check.then for check in checks), variant.both_lucky if both_can_be_lucky else ""}
    if "redeal" not in outcomes:
        yield "dealer_after_redeal", msg("no deal check calls for a new deal"), _ADD_A_CHECK
    if variant.rounds == 1 and not config.extra_rounds:
        for key in ("dealer_after_win", "dealer_after_draw"):
            yield key, msg("there is only one round"), msg("Play more rounds, or take it out.")
    elif "draw" not in outcomes and not config.plugins_act:
        why = msg("no round can be drawn")
        if cards_settle_run_out(variant):
            yield "dealer_after_draw", why, msg("Add a deal check that draws one, or take it out.")
        elif variant.exhausted != "draw":
            yield "dealer_after_draw", why, set_hint("exhausted: draw")


def _of_stops(variant: Variant) -> Iterator[IdleKey]:
    if isinstance(variant.may_call, int) and variant.may_call not in (0, 1):
        why = msg("{n} just means true, and does not limit the calls", n=variant.may_call)
        yield "may_call", why, _write_hint(f"may_call: calls < {variant.may_call}")
    if isinstance(variant.may_stop, int) and variant.may_stop not in (0, 1):
        why = msg("{n} just means true, and asks for no points", n=variant.may_stop)
        yield "may_stop", why, _write_hint(f"stop_minimum: {variant.may_stop}")
    if not has_stops(variant):
        why = msg("nobody may stop or call {call}", call=variant.call)
        for key in ("stop_minimum", "may_call", *_OF_CALLS):
            yield key, why, _change_hint("may_stop")
    elif bounds_of(variant)("calls", "") == (0, 0):
        for key in _OF_CALLS:
            yield key, msg("nobody may call {call}", call=variant.call), _change_hint("may_call")


def _of_points(variant: Variant) -> Iterator[IdleKey]:
    """Keys that wait for a score or a total that is never reached."""
    config = rulebook(variant).config
    if config.payment_hook is None and not config.plugins_act:
        idle = variant.sitting_out
        # In a scorebook, sales and fees pass between players under any `payment`.
        trades = idle.sales_paid_by != "nobody" or idle.drop_out_fee or idle.drop_out_step
        if variant.payment == "bank" and not config.par:
            keys = ["knockout"] * variant.knockout
            for key in keys if trades else (*keys, "shortfall", "winnings_limit", "payment_cap"):
                yield key, _NOBODY_LOSES, set_hint("payment: transfer")
        if variant.payment == "deduct" and not config.values_cards:
            if variant.target_score:
                yield "target_score", _NOBODY_GAINS, _change_hint("payment")
            if not trades:
                yield "winnings_limit", _NOBODY_GAINS, _change_hint("payment")
    if (variant.doubling_threshold or variant.score_cap) and (most := most_in_all(variant)):
        if (variant.doubling_threshold or 0) > most:
            why = msg("all the yaku together come to {n} at most", n=most)
            yield "doubling_threshold", why, _LOWER_IT
        is_raised = variant.modifiers or handicaps_wins(variant)
        if not is_raised and (variant.score_cap or 0) >= 2 * most:
            yield "score_cap", msg("no score can be above {n}", n=2 * most), _LOWER_IT


def _of_paying(variant: Variant) -> Iterator[IdleKey]:
    """Keys for a kind of payment that the variant does not have."""
    config = rulebook(variant).config
    if variant.payment != "caller-pays":
        yield "liable_caller", _value_of("payment", variant), set_hint("payment: caller-pays")
    elif config.sides == 2:
        yield "liable_caller", ONLY_LOSER_PAYS, msg("Seat more players, or take it out.")
    if not config.values_cards:
        hint = msg("Give {card_values}, or take it out.", card_values=code("card_values"))
        for key in ("par", "card_points_paid"):
            yield key, msg("no card has a value"), hint
    elif is_played_out(variant) and not config.plugins_act:
        why = msg("every round is played until the cards run out")
        yield "card_points_paid", why, _change_hint("may_stop")
    if variant.sitting_out.sales_paid_by == "nobody":
        why = msg("nobody sells their hand")
        yield "sitting_out.sales_join_score", why, set_hint("sales_paid_by: non-dealers")
        if not (variant.sitting_out.drop_out_fee or variant.sitting_out.drop_out_step):
            yield "sitting_out.multiplied", why, set_hint("sales_paid_by: non-dealers")


def _refining(variant: Variant) -> Iterator[IdleKey]:
    """Keys that refine a feature which the variant does not use."""
    config = rulebook(variant).config
    if not variant.first_dealer.endswith("month"):
        why = msg(
            "{first_dealer} is {value}, so nobody cuts",
            first_dealer=code("first_dealer"),
            value=code(variant.first_dealer),
        )
        yield "tied_cut", why, set_hint("first_dealer: earlier-month")
    if not (card := variant.either_or_card):
        why = msg("there is no {either_or_card}", either_or_card=code("either_or_card"))
        yield "either_or_choice", why, set_hint("either_or_card: sake-cup")
    elif not rulebook(variant).sets.either_or:
        why = msg("{card} has fewer than two kinds to choose from", card=find_card(card))
        hint = msg(
            "Give it two under cards, as in {id}: {{animal: 1, chaff: 1}}, or take it out.",
            id=code(card),
        )
        yield "either_or_card", why, hint
    used = variant.field_size + 2 * variant.players * variant.hand_size
    spares_stock = variant.draw == "after-miss" or config.plugins_act
    if used == config.deck_size and not spares_stock:
        why = msg("the stock runs out with the hands")
        yield "play_until", why, msg("Deal fewer cards, or take it out.")
    if variant.rounds is None:
        hint = msg("Give {rounds} a number, or take it out.", rounds=code("rounds"))
        for key in ("after_last_round", "tie", "extra_rounds"):
            yield key, NO_LAST_ROUND, hint
    elif variant.after_last_round == "draw":
        reason = _value_of("after_last_round", variant)
        for key in ("tie", "extra_rounds"):
            yield key, reason, set_hint("after_last_round: highest-wins")
    elif variant.tie != "extra-round":
        yield "extra_rounds", _value_of("tie", variant), set_hint("tie: extra-round")
