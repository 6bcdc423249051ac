"""Warns of settings that the other rules leave with no effect."""

from collections.abc import Iterator

from koikoi.lint.bounds import bounds_of
from koikoi.lint.idle_rows import why_idle
from koikoi.lint.reach import most_in_all
from koikoi.loader.loading import Loaded
from koikoi.loader.report import Report
from koikoi.loader.schema.validation import defaults
from koikoi.rules.formula_analysis import can_all_hold, constant
from koikoi.rules.rows import conditions_of
from koikoi.rules.variant import Variant, rulebook
from koikoi.rules.variant_queries import has_stops
from koikoi.util.text import join_words, quote


def warn_of_idle_settings(loaded: Loaded, report: Report) -> None:
    """Only the variant's own lines get a warning, since overriding a parent's is normal."""
    for key, why, hint in idle_keys(loaded.variant):
        node = loaded.merged.settings.get(key)
        if node is None or not loaded.is_own(node.place):
            continue
        # A file with no parent may spell out a default, and a mod may set a key just in case.
        spelt_out = node.value == defaults()[key] and not loaded.top.has_parent
        just_in_case = key == "dealer_after_draw" and _alternates(loaded.variant)
        if not (spelt_out or just_in_case):
            message = f"{key} has no effect: {why}"
            report.warn("no-effect", node.at_key, message, f"{hint}, or take it out.")
    _warn_of_idle_modifiers(loaded, report)
    _warn_of_idle_fields(loaded, report)
    _warn_of_mods_off(loaded, report)
    _warn_of_idle_play(loaded, report)


def _warn_of_idle_modifiers(loaded: Loaded, report: Report) -> None:
    for row in loaded.merged.live_rows("modifiers"):
        modifier = loaded.variant.modifiers[row.id]
        place = loaded.place_of(f"modifiers.{row.id}")
        # A row from a bundled parent or a plugin gets a warning only if it is idle under any rules.
        is_authored = not (place.source.is_bundled or row.plugin or loaded.is_built)
        is_neutral = constant(modifier.add) == 0 or constant(modifier.times) == 1
        is_void = is_neutral or not can_all_hold(conditions_of(modifier))
        may_warn = is_authored or is_void or loaded.is_own(place)
        if may_warn and (why := why_idle(modifier, loaded.variant)):
            message = f"the modifier {quote(row.id)} has no effect: {why}"
            hint = f"Mend it, or switch it off with {row.id}: off"
            report.warn("no-effect", place, message, hint)


def _warn_of_idle_fields(loaded: Loaded, report: Report) -> None:
    for row in loaded.merged.live_rows("deal_checks"):
        if (then := row.fields["then"].value) == "win":
            continue
        why = f"has no effect: {quote(row.id)} is a {then}"
        if (points := row.get("points")) and loaded.is_own(points.place) and loaded.top.has_parent:
            hint = "Set then: win, or take it out."
            report.warn("no-effect", points.at_key, f"points {why}", hint)
        for extra in (clause.child("extra") for clause in row.needs):
            if extra.value:
                report.warn("no-effect", extra.at_key, f"extra {why}", "Take it out.")
    for row in loaded.merged.live_rows("yaku"):
        for_each = row.get("for_each")
        if for_each and not row.get("months") and loaded.is_own(for_each.place):
            message = f"for_each has no effect: {quote(row.id)} has no months"
            hint = "Add months: [4], or take it out. For each further card, use extra in needs."
            report.warn("no-effect", for_each.at_key, message, hint)


def _warn_of_idle_play(loaded: Loaded, report: Report) -> None:
    """Warn of a setting under which no yaku is ever scored, or the totals never matter."""
    variant, config = loaded.variant, rulebook(loaded.variant).config
    # A plugin that acts may end a round, and have the yaku paid, with no stop.
    if variant.who_scores == "winner" and config.stop_hook is None and not config.plugins_act:
        hint = "To play every round to its end, add who_scores: everyone. Or take it out."
        # A formula that is always false has a warning of its own.
        if not variant.may_stop:
            message = "the yaku have no effect: may_stop is off, so nobody ever scores one"
            report.warn("no-effect", loaded.place_of("may_stop"), message, hint)
        elif not any(yaku.prompts for yaku in variant.yaku.values()):
            message = "the yaku have no effect: all have prompts: off, so nobody ever scores one"
            places = [loaded.place_of(f"yaku.{yaku}.prompts") for yaku in variant.yaku]
            report.warn("no-effect", loaded.merged.latest(*places), message, hint)
    ends_early = variant.knockout or variant.target_score or config.plugins_end_match
    if variant.after_last_round == "draw" and not ends_early:
        message = "the totals have no effect: with no knockout or target, every match is a draw"
        hint = "Add knockout or target_score, or take after_last_round out."
        report.warn("no-effect", loaded.place_of("after_last_round"), message, hint)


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


def idle_keys(variant: Variant) -> list[tuple[str, str, str]]:
    """Each key that the other rules leave with no effect, with the reason and a hint."""
    found: dict[str, tuple[str, str, str]] = {}
    for idle in (*_idle_keys(variant), *_idle_refinements(variant)):
        found.setdefault(idle[0], idle)
    return list(found.values())


def _idle_keys(variant: Variant) -> Iterator[tuple[str, str, str]]:
    config = rulebook(variant).config
    checks = variant.deal_checks.values()
    both_can_be_lucky = any(check.then == "win" and check.in_ == "hand" for check in checks)
    if config.values_cards and config.everyone_scores:
        why = "everyone scores their cards when a round runs out"
        for key in ("exhausted", "dealer_privilege"):
            yield key, why, "Set who_scores: winner"
    if variant.exhausted != "dealer-wins":
        why = f"exhausted is {variant.exhausted}"
        yield "dealer_privilege", why, "Set exhausted: dealer-wins"
    if not both_can_be_lucky:
        yield "both_lucky", "no deal check lets a hand win", "Add such a check"
    outcomes = {*(check.then for check in checks), variant.both_lucky if both_can_be_lucky else ""}
    if "redeal" not in outcomes:
        yield "dealer_after_redeal", "no deal check calls for a new deal", "Add such a check"
    if variant.rounds == 1 and not config.extra_rounds:
        for key in ("dealer_after_win", "dealer_after_draw"):
            yield key, "there is only one round", "Play more rounds"
    elif "draw" not in outcomes and not config.plugins_act:
        if config.values_cards and config.everyone_scores:
            yield "dealer_after_draw", "no round can be drawn", "Add a deal check that draws one"
        elif variant.exhausted != "draw":
            yield "dealer_after_draw", "no round can be drawn", "Set exhausted: draw"
    if isinstance(variant.may_call, int) and variant.may_call not in (0, 1):
        why = f"{variant.may_call} just means true, and does not limit the calls"
        yield "may_call", why, f"Write may_call: calls < {variant.may_call}"
    if isinstance(variant.may_stop, int) and variant.may_stop not in (0, 1):
        why = f"{variant.may_stop} just means true, and asks for no points"
        yield "may_stop", why, f"Write stop_minimum: {variant.may_stop}"
    if not has_stops(variant):
        for key in ("stop_minimum", "may_call", "after_call", "last_card", "unfinished_call"):
            yield key, f"nobody may stop or call {variant.call}", "Change may_stop"
    elif bounds_of(variant)("calls", "") == (0, 0):
        for key in ("after_call", "last_card", "unfinished_call"):
            yield key, f"nobody may call {variant.call}", "Change may_call"
    if config.payment_hook is None and not config.plugins_act:
        if variant.knockout and variant.payment == "bank" and not config.par:
            yield "knockout", "under payment: bank nobody loses points", "Set payment: transfer"
        if variant.target_score and variant.payment == "deduct" and not config.values_cards:
            yield "target_score", "under payment: deduct nobody gains points", "Change payment"
    if (variant.doubling_threshold or variant.score_cap) and (most := most_in_all(variant)):
        if (variant.doubling_threshold or 0) > most:
            yield "doubling_threshold", f"all the yaku together come to {most} at most", "Lower it"
        if not variant.modifiers and (variant.score_cap or 0) >= 2 * most:
            yield "score_cap", f"no score can be above {2 * most}", "Lower it"


def _idle_refinements(variant: Variant) -> Iterator[tuple[str, str, str]]:
    """Keys that refine a feature which the variant does not use."""
    if not variant.first_dealer.endswith("month"):
        why = f"first_dealer is {variant.first_dealer}, so nobody cuts"
        yield "tied_cut", why, "Set first_dealer: earlier-month"
    if not (card := variant.either_or_card):
        yield "either_or_choice", "there is no either_or_card", "Set either_or_card: sake-cup"
    elif not rulebook(variant).sets.either_or:
        hint = f"Give it two under cards, as in {card}: {{animal: 1, chaff: 1}}"
        yield "either_or_card", f"{card} has fewer than two kinds to choose from", hint
    if not rulebook(variant).config.values_cards:
        yield "par", "no card has a value", "Give card_values"
    used = variant.field_size + 2 * variant.players * variant.hand_size
    spares_stock = variant.draw == "after-miss" or rulebook(variant).config.plugins_act
    if used == rulebook(variant).config.deck_size and not spares_stock:
        yield "play_until", "the stock runs out with the hands", "Deal fewer cards"
    if variant.rounds is None:
        for key in ("after_last_round", "tie", "extra_rounds"):
            yield key, "rounds is off, so no round is the last", "Give rounds a number"
    elif variant.after_last_round == "draw":
        for key in ("tie", "extra_rounds"):
            yield key, "after_last_round is draw", "Set after_last_round: highest-wins"
    elif variant.tie != "extra-round":
        yield "extra_rounds", f"tie is {variant.tie}", "Set tie: extra-round"
