"""Finds "idle" rows, which can never affect play. Warnings and the rule sheet both use this."""

import ast
from collections.abc import Iterable

from koikoi.lint.bounds import bounds_of
from koikoi.lint.reach import Reach, always_meets, months_to_try, most_points, pile_limits
from koikoi.rules import formula
from koikoi.rules.formula_analysis import can_all_hold, span, usual_bounds
from koikoi.rules.rows import DealCheck, Modifier, Needs, Yaku, conditions_of
from koikoi.rules.variant import Variant
from koikoi.util.text import join_words, quote

# The order in which deal checks act, and what each does to the cards that meet it
CHECK_ORDER = ("capture", "redeal", "draw", "win")
_FATES = {"capture": "captured", "redeal": "dealt again", "draw": "a drawn round"}


def why_idle(row: Yaku | Modifier | DealCheck, variant: Variant) -> str:
    """Why a row can never affect play, or "" if it might."""
    if isinstance(row, Modifier):
        return _why_never_applied(row, variant)
    if isinstance(row, Yaku):
        return _why_never_made(row, variant)
    return _why_never_dealt(row, variant)


def limits_in(values: Iterable[object], variant: Variant) -> str:
    """The variant's limits on the variables in some formulas, as a clause starting `, since`."""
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
            if high == 0 and name.lower() in ("calls", "opponent_calls"):
                told["calls", ""] = f"nobody calls {variant.call}"
            elif low == high:
                told[term] = f"{ast.unparse(node)} is always {low}"
            elif (low, high) != usual_bounds(*term):
                limit = f"at most {high:,}" if high < usual else f"at least {low:,}"
                told[term] = f"{ast.unparse(node)} is {limit}"
    return f", since under these rules {join_words(told.values())}" if told else ""


def _why_never_applied(modifier: Modifier, variant: Variant) -> str:
    bounds, conditions = bounds_of(variant), conditions_of(modifier)
    if not can_all_hold(conditions, bounds):
        return f"it never changes a score{limits_in(conditions, variant)}"
    amount, neutral = (modifier.add, 0) if modifier.times is None else (modifier.times, 1)
    if span(amount, bounds) == (neutral, neutral):
        return f"it never changes a score{limits_in([amount], variant)}"
    return ""


def _why_unmet(needs: Needs, variant: Variant, cards: int, months: int, holder: str) -> str:
    reasons = [
        Reach(needs, variant, month).why_impossible(cards, months, holder)
        for month in months_to_try(variant, needs)
    ]
    return reasons[0] if all(reasons) else ""


def _why_never_made(yaku: Yaku, variant: Variant) -> str:
    if not can_all_hold(conditions_of(yaku), bounds_of(variant)):
        return f"its when is always false{limits_in(conditions_of(yaku), variant)}"
    if (most := most_points(yaku, variant, bounds_of(variant))) is not None and most <= 0:
        return f"it is never worth more than 0{limits_in([yaku.points], variant)}"
    cards, captures = pile_limits(variant)
    if sum(yaku.months) > cards:
        return f"it needs {sum(yaku.months)} cards, and a player's pile has at most {cards}"
    if len(yaku.months) > captures:
        return f"it needs {len(yaku.months)} months, and a player's pile has at most {captures}"
    return _why_unmet(yaku.needs, variant, cards, captures, "a player's pile")


def _why_never_dealt(check: DealCheck, variant: Variant) -> str:
    size = variant.hand_size if check.in_ == "hand" else variant.field_size
    holder = "a hand" if check.in_ == "hand" else "the field"
    if sum(check.months) > size:
        return f"it needs {sum(check.months)} cards, and {holder} has {size}"
    for other in variant.deal_checks.values():
        comes_first = CHECK_ORDER.index(other.then) < CHECK_ORDER.index(check.then)
        sees_same_cards = other.in_ == check.in_ and other.when is None
        if comes_first and sees_same_cards and always_meets(check, other, variant):
            return f"whatever meets it is {_FATES[other.then]} first, by {quote(other.id)}"
    return _why_unmet(check.needs, variant, size, size, holder)
