"""Warns of yaku and deal checks that can never matter. Where in doubt, it says nothing."""

from koikoi.lint.idle_rows import why_idle
from koikoi.lint.reach import always_meets, most_in_all
from koikoi.loader.loading import Loaded
from koikoi.loader.report import Report
from koikoi.rules.cards import cards_in
from koikoi.rules.formula_analysis import constant
from koikoi.rules.rows import Yaku, conditions_of
from koikoi.rules.variant import rulebook
from koikoi.util.text import fold, join_words, quote


def warn_of_dead_rows(loaded: Loaded, report: Report) -> None:
    """Warn of each yaku and deal check that is impossible, or is always replaced."""
    variant, tables = loaded.variant, loaded.merged.tables
    any_stands = any(yaku.alone for yaku in variant.yaku.values())
    for yaku in variant.yaku.values():
        why = why_idle(yaku, variant)
        if why or not any_stands:
            why = why or "it cannot stand alone, and neither can any other yaku"
            row = tables["yaku"][fold(yaku.id)]
            place = loaded.merged.latest_in(row)
            hint = f"Mend it, or switch it off with {yaku.id}: off"
            message = f"the yaku {quote(yaku.id)} can never count: {why}"
            report.warn("impossible-yaku", place, message, hint)
        else:
            _warn_of_replaced(yaku, loaded, report)
    for check in variant.deal_checks.values():
        if why := why_idle(check, variant):
            place = loaded.place_of(f"deal_checks.{check.id}")
            message = f"the deal check {quote(check.id)} can never match: {why}"
            hint = f"Ask for less, or switch it off under deal_checks with {check.id}: off"
            report.warn("impossible-deal-check", place, message, hint)
    _warn_if_nobody_scores(loaded, report)
    _warn_of_missing_wild_cards(loaded, report)


def _warn_of_missing_wild_cards(loaded: Loaded, report: Report) -> None:
    config = rulebook(loaded.variant).config
    if config.wild_cards and not config.wild_cards & config.deck:
        named = join_words(map(str, cards_in(config.wild_cards)))
        message = f"a plugin's rules for wild cards have no effect: the deck has no {named}"
        hint = "Put the card back, or switch the plugin off."
        report.warn("no-effect", loaded.place_of("leave_out"), message, hint)


def _warn_if_nobody_scores(loaded: Loaded, report: Report) -> None:
    variant, least = loaded.variant, constant(loaded.variant.stop_minimum)
    # Under these rules a yaku can be paid although nobody stops.
    if variant.who_scores == "everyone" or rulebook(variant).config.plugins_act:
        return
    if least is not None and least > 1 and rulebook(variant).config.stop_hook is None:
        most = most_in_all(variant)
        if most is not None and most < least:
            message = f"no yaku can ever win: together they come to {most}, under stop_minimum"
            report.warn("impossible-yaku", loaded.place_of("stop_minimum"), message, "Lower it.")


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
            message = (
                f"the yaku {quote(lesser.id)} is always replaced: "
                f"any cards that make it also make {quote(better.id)}"
            )
            hint = f"Make {better.id} need more than {lesser.id} does, or take it out of replaces."
            needs = [loaded.place_of(f"yaku.{yaku.id}.needs") for yaku in (lesser, better)]
            report.warn("always-replaced", loaded.merged.latest(node.at_key, *needs), message, hint)
