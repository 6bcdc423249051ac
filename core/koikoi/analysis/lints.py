"""Warns of yaku and deal checks that can never matter. Where in doubt, it says nothing."""

from koikoi.analysis.reach import (
    Reach,
    always_meets,
    months_to_try,
    most_in_all,
    most_points,
    pile_limits,
)
from koikoi.config.loading import Loaded
from koikoi.config.report import Report
from koikoi.rules.foresight import can_all_hold, constant
from koikoi.rules.rows import DealCheck, Needs, Yaku, conditions_of
from koikoi.rules.variant import Variant, rulebook
from koikoi.text import fold, quote

# The order in which deal checks act, and what each does to the cards that meet it
CHECK_ORDER = ("capture", "redeal", "draw", "win")
_FATES = {"capture": "captured", "redeal": "dealt again", "draw": "a drawn round"}


def warn_of_dead_rows(loaded: Loaded, report: Report) -> None:
    """Run every lint."""
    variant, tables = loaded.variant, loaded.merged.tables
    any_stands = any(yaku.alone for yaku in variant.yaku.values())
    for yaku in variant.yaku.values():
        why = _why_never_made(yaku, variant)
        if why or not any_stands:
            why = why or "it cannot stand alone, and neither can any other yaku"
            row = tables["yaku"][fold(yaku.id)]
            place = loaded.merged.latest(row.place, *(node.at_key for node in row.fields.values()))
            hint = f"Mend it, or switch it off with {yaku.id}: off"
            report.warn(
                "impossible-yaku", place, f"the yaku {quote(yaku.id)} can never count: {why}", hint
            )
        else:
            _warn_of_replaced(yaku, loaded, report)
    for check in variant.deal_checks.values():
        if why := _why_never_dealt(check, variant):
            place = loaded.place_of(f"deal_checks.{check.id}")
            message = f"the deal check {quote(check.id)} can never match: {why}"
            hint = f"Ask for less, or switch it off under deal_checks with {check.id}: off"
            report.warn("impossible-deal-check", place, message, hint)
    _warn_if_nobody_scores(loaded, report)


def _warn_if_nobody_scores(loaded: Loaded, report: Report) -> None:
    variant, least = loaded.variant, constant(loaded.variant.stop_minimum)
    # Yaku are then paid with no stop, or may be.
    if variant.who_scores == "everyone" or rulebook(variant).tables.plugins_act:
        return
    if least is not None and least > 1 and rulebook(variant).tables.stop_hook is None:
        most = most_in_all(variant)
        if most is not None and most < least:
            message = f"no yaku can ever win: together they come to {most}, under stop_minimum"
            report.warn("impossible-yaku", loaded.place_of("stop_minimum"), message, "Lower it.")


def _why_unmet(needs: Needs, variant: Variant, cards: int, months: int, holder: str) -> str:
    reasons = [
        Reach(needs, variant, month).why_impossible(cards, months, holder)
        for month in months_to_try(variant, needs)
    ]
    return reasons[0] if all(reasons) else ""


def _why_never_made(yaku: Yaku, variant: Variant) -> str:
    if not can_all_hold(conditions_of(yaku)):
        return "its when is always false"
    if (most := most_points(yaku, variant)) is not None and most <= 0:
        return "it is never worth more than 0"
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
        if (
            comes_first
            and (other.in_, other.when) == (check.in_, None)
            and always_meets(check, other, variant)
        ):
            return f"whatever meets it is {_FATES[other.then]} first, by {quote(other.id)}"
    return _why_unmet(check.needs, variant, size, size, holder)


def _warn_of_replaced(better: Yaku, loaded: Loaded, report: Report) -> None:
    variant = loaded.variant
    if conditions_of(better) or not isinstance(better.points, int) or better.points <= 0:
        return
    for node in loaded.merged.tables["yaku"][fold(better.id)].entries("replaces"):
        row = loaded.merged.tables["yaku"][fold(node.key)]
        lesser = variant.yaku.get(row.id)
        if lesser is None or _why_never_made(lesser, variant):
            continue
        if always_meets(lesser, better, variant):
            message = (
                f"the yaku {quote(lesser.id)} is always replaced: "
                f"any cards that make it also make {quote(better.id)}"
            )
            hint = f"Make {better.id} need more than {lesser.id} does, or take it out of replaces."
            needs = [loaded.place_of(f"yaku.{yaku.id}.needs") for yaku in (lesser, better)]
            report.warn("always-replaced", loaded.merged.latest(node.at_key, *needs), message, hint)
