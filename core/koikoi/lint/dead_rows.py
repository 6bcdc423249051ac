"""Warns of yaku and deal checks that can never matter. Where in doubt, it says nothing."""

from koikoi.lint.idle_rows import is_cut_short, why_idle
from koikoi.lint.reach import always_meets, most_in_all
from koikoi.loader.loading import Loaded
from koikoi.loader.report import Report
from koikoi.rules.cards import cards_in
from koikoi.rules.formula_analysis import constant
from koikoi.rules.rows import Yaku, conditions_of
from koikoi.rules.variant import rulebook
from koikoi.util.messages import all_of, code, msg
from koikoi.util.text import fold, quote


def warn_of_dead_rows(loaded: Loaded, report: Report) -> None:
    """Warn of each yaku and deal check that is impossible, or is always replaced."""
    variant, tables = loaded.variant, loaded.merged.tables
    any_stands = any(yaku.alone for yaku in variant.yaku.values())
    for yaku in variant.yaku.values():
        why = why_idle(yaku, variant)
        if why and is_cut_short(conditions_of(yaku), variant):
            continue
        if why or not any_stands:
            why = why or msg("it cannot stand alone, and neither can any other yaku")
            row = tables["yaku"][fold(yaku.id)]
            place = loaded.merged.latest_in(row)
            hint = msg("Mend it, or switch it off with {id}: off", id=code(yaku.id))
            message = msg("the yaku {id} can never count: {why}", id=quote(yaku.id), why=why)
            report.warn("impossible-yaku", place, message, hint)
        else:
            _warn_of_replaced(yaku, loaded, report)
    for check in variant.deal_checks.values():
        if why := why_idle(check, variant):
            place = loaded.place_of(f"deal_checks.{check.id}")
            message = msg("the deal check {id} can never match: {why}", id=quote(check.id), why=why)
            hint = msg(
                "Ask for less, or switch it off under {deal_checks} with {id}: off",
                deal_checks=code("deal_checks"),
                id=code(check.id),
            )
            if check.then == "pay":
                message = msg(
                    "the deal check {id} can never pay: {why}", id=quote(check.id), why=why
                )
                hint = msg("Mend it, or switch it off with {id}: off", id=code(check.id))
            report.warn("impossible-deal-check", place, message, hint)
    _warn_if_nobody_scores(loaded, report)
    _warn_of_missing_wild_cards(loaded, report)


def _warn_of_missing_wild_cards(loaded: Loaded, report: Report) -> None:
    config = rulebook(loaded.variant).config
    if config.wild_cards and not config.wild_cards & config.deck:
        message = msg(
            "a plugin's rules for wild cards have no effect: the deck has no {cards}",
            cards=all_of(cards_in(config.wild_cards)),
        )
        hint = msg("Put the card back, or switch the plugin off.")
        report.warn("no-effect", loaded.place_of("leave_out"), message, hint)


def _warn_if_nobody_scores(loaded: Loaded, report: Report) -> None:
    variant, least = loaded.variant, constant(loaded.variant.stop_minimum)
    # Under these rules a yaku can be paid although nobody stops.
    if variant.who_scores == "everyone" or rulebook(variant).config.plugins_act:
        return
    if least is not None and least > 1 and rulebook(variant).config.stop_hook is None:
        most = most_in_all(variant)
        if most is not None and most < least:
            place = loaded.place_of("stop_minimum")
            message = msg(
                "no yaku can ever win: together they come to {n}, under {stop_minimum}",
                stop_minimum=code("stop_minimum"),
                n=most,
            )
            report.warn("impossible-yaku", place, message, msg("Lower it."))


def _warn_of_replaced(better: Yaku, loaded: Loaded, report: Report) -> None:
    variant = loaded.variant
    if conditions_of(better) or not isinstance(better.points, int) or better.points <= 0:
        return
    for node in loaded.merged.tables["yaku"][fold(better.id)].entries("replaces"):
        row = loaded.merged.tables["yaku"][fold(node.key)]
        lesser = variant.yaku.get(row.id)
        if lesser is None or why_idle(lesser, variant):
            continue
        if always_meets(lesser, better, variant):
            message = msg(
                "the yaku {lesser} is always replaced: any cards that make it also make {better}",
                lesser=quote(lesser.id),
                better=quote(better.id),
            )
            hint = msg(
                "Make {better} need more than {lesser} does, or take it out of replaces.",
                lesser=code(lesser.id),
                better=code(better.id),
            )
            needs = [loaded.place_of(f"yaku.{yaku.id}.needs") for yaku in (lesser, better)]
            report.warn("always-replaced", loaded.merged.latest(node.at_key, *needs), message, hint)
