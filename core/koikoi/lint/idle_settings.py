"""Warns of settings that the other rules leave with no effect."""

from koikoi.lint.idle_keys import idle_keys, set_hint
from koikoi.lint.idle_rows import beyond_yaku, is_cut_short, why_idle
from koikoi.loader.checks.people import gives_anything
from koikoi.loader.loading import Loaded
from koikoi.loader.nodes import Node
from koikoi.loader.report import Report
from koikoi.loader.schema.validation import defaults
from koikoi.rules.formula_analysis import can_all_hold, constant
from koikoi.rules.people import SittingOut
from koikoi.rules.rows import conditions_of
from koikoi.rules.settings import SEAT_NAMES
from koikoi.rules.variant import Variant, rulebook
from koikoi.util.messages import all_of, code, msg
from koikoi.util.text import fold, quote, suggest


def warn_of_idle_settings(loaded: Loaded, report: Report) -> None:
    """Only the variant's own lines get a warning, since overriding a parent's is normal."""
    for key, why, hint in idle_keys(loaded.variant):
        outer, _, inner = key.partition(".")
        node = loaded.merged.settings.get(outer)
        node = node.children.get(inner) if node and inner else node
        if node is None or not loaded.is_own(node.place):
            continue
        # A file with no parent may spell out a default, and a mod may set a key just in case.
        usual = getattr(SittingOut(), inner) if inner else defaults()[key]
        spelt_out = node.value == usual and not loaded.top.has_parent
        just_in_case = key == "dealer_after_draw" and _alternates(loaded.variant)
        if not (spelt_out or just_in_case):
            report.warn("no-effect", node.at_key, _no_effect(key, why), hint)
    _warn_of_idle_modifiers(loaded, report)
    _warn_of_idle_fields(loaded, report)
    _warn_of_idle_groups(loaded, report)
    _warn_of_empty_handicaps(loaded, report)
    _warn_of_mods_off(loaded, report)
    _warn_of_idle_play(loaded, report)
    _warn_of_empty_purses(loaded, report)


def _no_effect(key: str, why: str) -> str:
    return msg("{key} has no effect: {why}", key=code(key), why=why)


def _warn_of_idle_modifiers(loaded: Loaded, report: Report) -> None:
    for row in loaded.merged.live_rows("modifiers"):
        modifier = loaded.variant.modifiers[row.id]
        place = loaded.place_of(f"modifiers.{row.id}")
        # A row from a bundled parent or a plugin gets a warning only if it is idle under any rules.
        is_authored = not (place.source.is_bundled or row.plugin or loaded.is_built)
        is_neutral = constant(modifier.add) == 0 or constant(modifier.times) == 1
        is_void = is_neutral or not can_all_hold(conditions_of(modifier))
        may_warn = is_authored or is_void or loaded.is_own(place)
        why, scope = why_idle(modifier, loaded.variant), row.get("applies_to")
        values = [*conditions_of(modifier), modifier.add, modifier.times]
        if may_warn and why and not is_cut_short(values, loaded.variant):
            message = msg("the modifier {id} has no effect: {why}", id=quote(row.id), why=why)
            hint = msg("Mend it, or switch it off with {id}: off", id=code(row.id))
            report.warn("no-effect", place, message, hint)
        is_widened = scope and scope.value == "everything" and _is_authored(scope, loaded)
        if scope and is_widened and not (why or beyond_yaku(modifier, loaded.variant)):
            why = msg("under these rules it has only the score for yaku to change")
            hint = msg("Take it out.")
            report.warn("no-effect", scope.at_key, _no_effect("applies_to", why), hint)


def _is_authored(node: Node, loaded: Loaded) -> bool:
    return loaded.is_own(node.place) and not node.place.source.is_bundled


def _warn_of_idle_groups(loaded: Loaded, report: Report) -> None:
    """A group of one is most likely a misspelling, which has both checks paid."""
    groups = [node for row in loaded.merged.live_rows("deal_checks") if (node := row.get("group"))]
    for group in (one for one in groups if one.value and _is_authored(one, loaded)):
        others = [one.value for one in groups if one is not group]
        if fold(group.value) not in map(fold, others):
            why = msg("no other deal check is in the group {name}", name=quote(group.value))
            hint = suggest(group.value, others, msg("Give another the same group, or take it out."))
            report.warn("no-effect", group.at_key, _no_effect("group", why), hint)


def _warn_of_empty_handicaps(loaded: Loaded, report: Report) -> None:
    """One that takes back a parent's is not empty."""
    written = [layer.root.child("handicaps").children for layer in loaded.layers]
    for seat in SEAT_NAMES:
        match [given[seat] for given in written if seat in given]:
            case [node] if node.value is not False and not gives_anything(node):
                why = msg("it gives no head start, and changes no win")
                hint = msg("Write {line}, or take it out.", line=code(f"{seat}: {{start: 10}}"))
                report.warn("no-effect", node.at_key, _no_effect(f"handicaps.{seat}", why), hint)


def _warn_of_empty_purses(loaded: Loaded, report: Report) -> None:
    """Warn of a limit that goes by the totals, where those start at 0 and so stay there."""
    variant, config = loaded.variant, rulebook(loaded.variant).config
    bank_pays = variant.payment == "bank" or sum(config.card_values) > config.par * config.sides
    if bank_pays or max(variant.starting_totals) > 0:
        return
    limits = {
        "shortfall": variant.shortfall != "owed",
        "winnings_limit": variant.winnings_limit and variant.payment != "deduct",
    }
    for key in filter(limits.get, limits):
        message = msg(
            "the scores have no effect: everyone starts with no points, so under {key} nobody "
            "pays any",
            key=code(key),
        )
        hint = set_hint("starting_points: 100")
        report.warn("no-effect", loaded.place_of(key), message, hint)


def _warn_of_idle_fields(loaded: Loaded, report: Report) -> None:
    for row in loaded.merged.live_rows("deal_checks"):
        if (then := row.fields["then"].value) in ("win", "pay"):
            continue
        # Translators: The outcome is the value of a deal check's key `then`, such as redeal.
        why = msg("{id} is a {outcome}", id=quote(row.id), outcome=code(then))
        if (points := row.get("points")) and loaded.is_own(points.place) and loaded.top.has_parent:
            hint = set_hint("then: win")
            report.warn("no-effect", points.at_key, _no_effect("points", why), hint)
        for extra in (clause.child("extra") for clause in row.needs):
            if extra.value:
                hint = msg("Take it out.")
                report.warn("no-effect", extra.at_key, _no_effect("extra", why), hint)
    for row in loaded.merged.live_rows("yaku"):
        for_each = row.get("for_each")
        if for_each and not row.get("months") and loaded.is_own(for_each.place):
            message = _no_effect("for_each", msg("{id} has no months", id=quote(row.id)))
            hint = msg(
                "Add months: [4], or take it out. For each further card, use extra in needs."
            )
            report.warn("no-effect", for_each.at_key, message, hint)


def _warn_of_idle_play(loaded: Loaded, report: Report) -> None:
    """Warn of a setting under which no yaku is ever scored, or the totals never matter."""
    variant, config = loaded.variant, rulebook(loaded.variant).config
    # A plugin that acts may end a round, and have the yaku paid, with no stop.
    if variant.who_scores == "winner" and config.stop_hook is None and not config.plugins_act:
        hint = msg(
            "To play every round to its end, add {who_scores}. Or take it out.",
            who_scores=code("who_scores: everyone"),
        )
        # A formula that is always false has a warning of its own.
        if not variant.may_stop:
            message = msg(
                "the yaku have no effect: {may_stop} is off, so nobody ever scores one",
                may_stop=code("may_stop"),
            )
            report.warn("no-effect", loaded.place_of("may_stop"), message, hint)
        elif not any(yaku.prompts for yaku in variant.yaku.values()):
            message = msg(
                "the yaku have no effect: all have {prompts}, so nobody ever scores one",
                prompts=code("prompts: off"),
            )
            places = [loaded.place_of(f"yaku.{yaku}.prompts") for yaku in variant.yaku]
            report.warn("no-effect", loaded.merged.latest(*places), message, hint)
    ends_early = variant.knockout or variant.target_score or config.plugins_end_match
    if variant.after_last_round == "draw" and not ends_early:
        message = msg(
            "the totals have no effect: with no knockout or target, every match is a draw",
        )
        hint = msg(
            "Add {knockout} or {target_score}, or take {after_last_round} out.",
            knockout=code("knockout"),
            target_score=code("target_score"),
            after_last_round=code("after_last_round"),
        )
        report.warn("no-effect", loaded.place_of("after_last_round"), message, hint)


def _warn_of_mods_off(loaded: Loaded, report: Report) -> None:
    node = loaded.top.root.children.get("mods")
    mods = [layer for layer in loaded.layers if layer.is_mod]
    inherited = [mod.origin.default_name for mod in mods if mod.owner is not loaded.top.origin]
    if node and node.value is False and inherited:
        why = msg("the parent still brings {mods}", mods=all_of(map(code, inherited)))
        message = _no_effect("mods: off", why)
        hint = msg("Set their keys back yourself, or extend a variant that does not have them.")
        report.warn("no-effect", node.at_key, message, hint)


def _alternates(variant: Variant) -> bool:
    return (variant.dealer_after_win, variant.dealer_after_draw) == ("alternate", "passes")
