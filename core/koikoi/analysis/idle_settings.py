"""Warns of settings that the other rules leave with no effect."""

from collections.abc import Iterator

from koikoi.analysis.reach import most_in_all
from koikoi.config.loading import Loaded
from koikoi.config.report import Report
from koikoi.config.shapes.schema import defaults
from koikoi.rules.foresight import can_all_hold, constant
from koikoi.rules.rows import conditions_of
from koikoi.rules.variant import Variant, rulebook
from koikoi.text import join_words, quote


def warn_of_idle_settings(loaded: Loaded, report: Report) -> None:
    """Only the variant's own lines are judged: a parent's may fairly be left idle."""
    merged = loaded.merged
    for key, why, hint in _idle_keys(loaded.variant):
        node = merged.settings.get(key)
        if node is None or not loaded.is_own(node.place):
            continue
        # A file with no parent may spell out a default, and a mod may set a key just in case.
        spelt_out = node.value == defaults()[key] and not loaded.top.has_parent
        just_in_case = key == "dealer_after_draw" and _alternates(loaded.variant)
        if not (spelt_out or just_in_case):
            report.warn(
                "no-effect", node.at_key, f"{key} has no effect: {why}", f"{hint}, or take it out."
            )
    for row in merged.live_rows("modifiers"):
        modifier = loaded.variant.modifiers[row.id]
        is_neutral = constant(modifier.add) == 0 or constant(modifier.times) == 1
        if is_neutral or not can_all_hold(conditions_of(modifier)):
            message = f"the modifier {quote(row.id)} has no effect: it never changes a score"
            hint = f"Mend it, or switch it off with {row.id}: off"
            report.warn("no-effect", loaded.place_of(f"modifiers.{row.id}"), message, hint)
    for row in merged.live_rows("deal_checks"):
        points, then = row.get("points"), row.fields["then"]
        if (
            points
            and then.value == "redeal"
            and loaded.is_own(points.place)
            and loaded.top.has_parent
        ):
            message = f"points has no effect: {quote(row.id)} is a redeal"
            report.warn("no-effect", points.at_key, message, "Set then: win, or take it out.")
        for clause in needs.items if (needs := row.get("needs")) else ():
            if (extra := clause.children.get("extra")) and extra.value:
                message = "extra has no effect: a deal check pays exactly its points"
                report.warn("no-effect", extra.at_key, message, "Take it out.")
    _warn_of_mods_off(loaded, report)


def _warn_of_mods_off(loaded: Loaded, report: Report) -> None:
    node = loaded.top.root.children.get("mods")
    mods = [layer for layer in loaded.layers if layer.is_mod]
    inherited = [mod.origin.default_name for mod in mods if mod.owner is not loaded.top.origin]
    if node and node.value is False and inherited:
        message = f"mods: off has no effect: the parent still brings {join_words(inherited)}"
        hint = "Set their keys back yourself, or extend a variant that does not have them."
        report.warn("no-effect", node.at_key, message, hint)


def _alternates(variant: Variant) -> bool:
    return (variant.dealer_after_win, variant.dealer_after_draw) == ("alternate", "passes")


def _idle_keys(variant: Variant) -> Iterator[tuple[str, str, str]]:
    tables = rulebook(variant).tables
    both_can_be_lucky = any(
        c.then == "win" and c.in_ == "hand" for c in variant.deal_checks.values()
    )
    if variant.exhausted != "dealer-wins":
        why = f"exhausted is {variant.exhausted}"
        yield "dealer_privilege", why, "Set exhausted: dealer-wins"
    if not both_can_be_lucky:
        yield "both_lucky", "no deal check lets a hand win", "Add such a check"
    if variant.rounds == 1 and variant.tie == "draw":
        for key in ("dealer_after_win", "dealer_after_draw"):
            yield key, "there is only one round", "Play more rounds"
    elif variant.exhausted != "draw" and not (both_can_be_lucky and variant.both_lucky == "draw"):
        yield "dealer_after_draw", "no round can be drawn", "Set exhausted: draw"
    if isinstance(variant.may_call, int) and variant.may_call not in (0, 1):
        why = f"{variant.may_call} just means true, and does not limit the calls"
        yield "may_call", why, f"Write may_call: calls < {variant.may_call}"
    if constant(variant.may_call) == 0 and tables.call_hook is None:
        for key in ("after_call", "last_card", "unfinished_call"):
            yield key, "nobody may call koi-koi", "Change may_call"
    if tables.payment_hook is None:
        if variant.knockout and variant.payment == "bank":
            yield "knockout", "under payment: bank nobody loses points", "Set payment: transfer"
        if variant.target_score and variant.payment == "deduct":
            yield "target_score", "under payment: deduct nobody gains points", "Change payment"
    if (variant.doubling_threshold or variant.score_cap) and (most := most_in_all(variant)):
        if (variant.doubling_threshold or 0) > most:
            yield "doubling_threshold", f"all the yaku together come to {most} at most", "Lower it"
        if not variant.modifiers and (variant.score_cap or 0) >= 2 * most:
            yield "score_cap", f"no score can be above {2 * most}", "Lower it"
