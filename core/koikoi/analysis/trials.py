"""Plays seeded trial games, so that a variant that passes does not crash or loop in play."""

from koikoi.analysis.card_comparisons import warn_of_card_comparisons
from koikoi.config.loading import Loaded, Recipe
from koikoi.config.report import Report
from koikoi.errors import PluginError, RuleError
from koikoi.hooks.purity import Purity
from koikoi.kernel import codes
from koikoi.kernel.state import State
from koikoi.playouts.tallies import Tally, play_deals
from koikoi.rules.variant import Variant, rulebook

# Enough for the longest match, and to meet the limit on void deals in a row
_DEALS = {"random": 1200, "greedy": 200}
_DEALS_FOR_PURITY = 50
_TOO_MANY_VOID = 0.95
_ENDLESS = {
    "exhausted": "Nobody can score. Ease stop_minimum or the yaku, or set exhausted: draw.",
    "deal_checks": "This check matches nearly every deal. Make it ask for more.",
}


def play_trials(loaded: Loaded, report: Report) -> None:
    """Report the first fault that random and greedy play run into."""
    warn_of_card_comparisons(loaded, report)
    tables = rulebook(loaded.variant).tables
    tally = Tally(tables)
    try:
        for policy, deals in _DEALS.items():
            play_deals(tally, State(tables), policy == "greedy", deals)
        if rulebook(loaded.variant).calls_python:
            _check_purity(loaded.variant)
    except RuleError as error:
        hint = (
            _ENDLESS[error.rule.split(".")[0]]
            if "void" in error.problem
            else "Use smaller numbers."
        )
        report.error("trial-failed", loaded.place_of(error.rule), f"in a trial game, {error}", hint)
    except PluginError as error:
        place, hint = (
            loaded.place_of(f"plugins.{error.plugin}"),
            "Mend the plugin, or switch it off.",
        )
        report.error("trial-failed", place, f"in a trial game, {error}", hint)
    else:
        _warn_if_endless(loaded, tally, report)


def _check_purity(variant: Variant) -> None:
    """An impure rule would make games whose records cannot be replayed."""
    purity = Purity()
    tables = rulebook(Recipe.of(variant).build(wrap=purity.watch)).tables
    play_deals(Tally(tables), State(tables), False, _DEALS_FOR_PURITY)
    purity.ask_again()


def _warn_if_endless(loaded: Loaded, tally: Tally, report: Report) -> None:
    void = tally.deals - tally.rounds
    if void <= _TOO_MANY_VOID * tally.deals:
        return
    key, hint = "exhausted", "Players hardly ever score. Ease stop_minimum or the yaku."
    if tally.endings[codes.END_REDEAL] > void // 2:
        commonest = tally.check_matches.index(max(tally.check_matches))
        key, hint = (
            f"deal_checks.{list(loaded.variant.deal_checks)[commonest]}",
            _ENDLESS["deal_checks"],
        )
    message = f"{void:,} of {tally.deals:,} trial deals were void, so a match would drag on"
    report.warn("trial-failed", loaded.place_of(key), message, hint)
