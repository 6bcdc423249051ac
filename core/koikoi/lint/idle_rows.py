"""Finds "idle" rows, which can never affect play. Warnings and the rule sheet both use this."""

import ast
from collections.abc import Iterable

from koikoi.lint.bounds import bounds_of
from koikoi.lint.reach import (
    Reach,
    always_meets,
    months_to_try,
    most_points,
    pile_limits,
    too_many_cards,
    too_many_months,
)
from koikoi.rules import formula
from koikoi.rules.formula_analysis import YES_OR_NO, can_all_hold, cut_short, span, usual_bounds
from koikoi.rules.rows import DealCheck, Modifier, Needs, Yaku, conditions_of
from koikoi.rules.variant import Variant, rulebook
from koikoi.rules.variant_queries import cards_settle_run_out, last_round
from koikoi.util.messages import clauses, code, msg
from koikoi.util.text import fold, quote

# The order in which deal checks act
CHECK_ORDER = ("capture", "redeal", "draw", "win", "pay")
_NO_CHANGE = msg("it never changes a score")
_WORTHLESS = msg("it is never worth more than 0")
NO_LAST_ROUND = msg("{rounds} is off, so no round is the last", rounds=code("rounds"))
_PILE = msg("a player's pile")
_HOLDERS = {"hand": msg("a hand"), "field": msg("the field")}


def why_idle(row: Yaku | Modifier | DealCheck, variant: Variant) -> str:
    """Why a row can never affect play, or "" if it might."""
    if isinstance(row, Modifier):
        return _why_never_applied(row, variant)
    if isinstance(row, Yaku):
        return _why_never_made(row, variant)
    return _why_never_dealt(row, variant) or _why_never_paid(row, variant)


def is_cut_short(values: Iterable[object], variant: Variant) -> bool:
    """Whether the match is too short for one of some formulas, which the loader has warned of."""
    last = last_round(variant)
    return bool(last) and any(cut_short(value, last) for value in values)


def beyond_yaku(modifier: Modifier, variant: Variant) -> list[str]:
    """What else a modifier changes under these rules if it applies to everything, by name."""
    config, idle = rulebook(variant).config, variant.sitting_out
    outcomes = {check.then for check in variant.deal_checks.values()}
    has_privilege = variant.exhausted == "dealer-wins" and not cards_settle_run_out(variant)
    found: list[tuple[str, object]] = [
        (msg("lucky deals"), "win" in outcomes),
        (msg("the dealer's win when nobody stops"), has_privilege),
        (msg("fixed wins from house rules"), config.plugins_act),
    ]
    if modifier.times is not None:
        found += [
            (msg("deals that pay"), "pay" in outcomes),
            (msg("card points", context="among what is paid"), config.values_cards),
            (msg("par", context="among what is paid"), config.values_cards and config.par),
        ]
    if modifier.times is not None and idle.multiplied:
        found += [
            (msg("sales", context="among what is paid"), idle.sales_paid_by != "nobody"),
            (msg("fees for dropping out"), idle.drop_out_fee or idle.drop_out_step),
        ]
    return [name for name, is_paid in found if is_paid]


def with_limits(claim: str, values: Iterable[object], variant: Variant) -> str:
    """A claim about some formulas, and the variant's limits on their variables as its reason."""
    told = {}
    for text in (value for value in values if isinstance(value, str)):
        for node in ast.walk(formula.syntax_tree(text)):
            match node:
                case ast.Name(id=name) if name.lower() in formula.VARIABLES:
                    term = name.lower(), ""
                case ast.Call(func=ast.Name(id=name), args=[ast.Constant(value=str(argument))]):
                    term = name.lower(), argument
                case _:
                    continue
            (low, high), (_, usual) = bounds_of(variant)(*term), usual_bounds(*term)
            written = code(ast.unparse(node))
            if high == 0 and name.lower() in ("calls", "opponent_calls"):
                told["calls", ""] = msg("nobody calls {call}", call=variant.call)
            elif term[0] == "is_last_round" and not high:
                told[term] = NO_LAST_ROUND
            elif term[0] in YES_OR_NO and low == high == 1:
                told[term] = msg("{term} is true whenever a score is counted", term=written)
            elif term[0] in YES_OR_NO and low == high:
                told[term] = msg("{term} is false whenever a score is counted", term=written)
            elif low == high:
                told[term] = msg("{term} is always {n}", term=written, n=low)
            elif high < usual:
                told[term] = msg("{term} is at most {n:,}", term=written, n=high)
            elif (low, high) != usual_bounds(*term):
                told[term] = msg("{term} is at least {n:,}", term=written, n=low)
    if not told:
        return claim
    # Translators: Both parts are whole sentences, with no full stop.
    return msg(
        "{claim}, since under these rules {limits}", claim=claim, limits=clauses(told.values())
    )


def _why_never_applied(modifier: Modifier, variant: Variant) -> str:
    bounds, conditions = bounds_of(variant), conditions_of(modifier)
    if not can_all_hold(conditions, bounds):
        return with_limits(_NO_CHANGE, conditions, variant)
    amount, neutral = (modifier.add, 0) if modifier.times is None else (modifier.times, 1)
    if span(amount, bounds) == (neutral, neutral):
        return with_limits(_NO_CHANGE, [amount], variant)
    return ""


def _why_unmet(needs: Needs, variant: Variant, cards: int, months: int, holder: str) -> str:
    reasons = [
        Reach(needs, variant, month).why_impossible(cards, months, holder)
        for month in months_to_try(variant, needs)
    ]
    return reasons[0] if all(reasons) else ""


def _why_never_made(yaku: Yaku, variant: Variant) -> str:
    if not can_all_hold(conditions_of(yaku), bounds_of(variant)):
        return with_limits(msg("its when is always false"), conditions_of(yaku), variant)
    if (most := most_points(yaku, variant, bounds_of(variant))) is not None and most <= 0:
        return with_limits(_WORTHLESS, [yaku.points], variant)
    cards, captures = pile_limits(variant)
    if sum(yaku.months) > cards:
        return too_many_cards(sum(yaku.months), _PILE, cards)
    if len(yaku.months) > captures:
        return too_many_months(len(yaku.months), _PILE, captures)
    return _why_unmet(yaku.needs, variant, cards, captures, _PILE)


def _why_never_dealt(check: DealCheck, variant: Variant) -> str:
    size = variant.hand_size if check.in_ == "hand" else variant.field_size
    holder = _HOLDERS[check.in_]
    if (cards := sum(check.months)) > size:
        return msg("it needs {n} cards, and {holder} has {size}", n=cards, holder=holder, size=size)
    # A hand that is sold is paid for, whatever it would have brought in play.
    is_sold = check.then == "pay" and variant.sitting_out.sales_paid_by != "nobody"
    for other in () if is_sold else variant.deal_checks.values():
        comes_first = CHECK_ORDER.index(other.then) < CHECK_ORDER.index(check.then)
        sees_same_cards = other.in_ == check.in_ and other.when is None
        is_final = other.then != "win" or variant.both_lucky != "play"
        if comes_first and is_final and sees_same_cards and always_meets(check, other, variant):
            return _forestalled_by(other)
    return _why_unmet(check.needs, variant, size, size, holder)


def _why_never_paid(check: DealCheck, variant: Variant) -> str:
    if check.then != "pay" or (most := most_points(check, variant)) is None:
        return ""
    if most <= 0:
        return _WORTHLESS
    for other in variant.deal_checks.values() if check.group else ():
        is_rival = fold(other.group) == fold(check.group) and other.in_ == check.in_
        is_dearer = other.when is None and span(other.points)[0] > most
        if is_rival and is_dearer and always_meets(check, other, variant):
            return msg(
                "whatever meets it also meets {id}, which is dearer and in the same group",
                id=quote(other.id),
            )
    return ""


def _forestalled_by(check: DealCheck) -> str:
    if check.then == "capture":
        return msg("whatever meets it is captured first, by {id}", id=quote(check.id))
    if check.then == "win":
        return msg("whatever meets it wins the round first, by {id}", id=quote(check.id))
    if check.then == "redeal":
        return msg("whatever meets it is dealt again first, by {id}", id=quote(check.id))
    return msg("whatever meets it is a drawn round first, by {id}", id=quote(check.id))
