"""Plays seeded trial games, so that a variant that passes does not crash or loop in play."""

import io
from contextlib import redirect_stdout

from koikoi.kernel import codes
from koikoi.kernel.playouts.tallies import Tally, play_deals
from koikoi.kernel.state import State
from koikoi.lint.card_comparisons import warn_of_card_comparisons
from koikoi.lint.purity import check_purity
from koikoi.loader.loading import Loaded
from koikoi.loader.report import Report
from koikoi.rules.variant import rulebook
from koikoi.util.errors import PluginError, RecordError, RuleError
from koikoi.util.text import counted

# Enough for the longest match, and to meet the limit on void deals in a row
_DEALS = {"random": 1200, "greedy": 200}
_TOO_MANY_VOID = 0.95
_TOO_MANY_ROUNDS = 200
_EASE = "Ease stop_minimum, may_stop or the yaku"
_MEND = "Mend the plugin, or switch it off."
_ENDLESS = {
    "exhausted": f"Nobody can score. {_EASE}, or set exhausted: draw.",
    "deal_checks": "This check matches nearly every deal. Make it ask for more.",
}


def play_trials(loaded: Loaded, report: Report) -> None:
    """Report the first fault that random and greedy play run into."""
    warn_of_card_comparisons(loaded, report)
    book = rulebook(loaded.variant)
    config = book.config
    tally, totals_move = Tally(config), False
    try:
        # First, while a plugin's globals are as it was imported
        if book.calls_python:
            with redirect_stdout(io.StringIO()):  # what a watcher prints is no part of a report
                check_purity(loaded.variant)
        for policy, deals in _DEALS.items():
            state = State(config)
            swings = play_deals(tally, state, policy == "greedy", deals)
            totals = set(state.totals[: config.sides])
            totals_move = totals_move or any(swings) or totals != {config.starting_points}
    except RuleError as error:
        if error.rule in ("exhausted", "rounds") and not config.rounds:
            _report_endless_match(loaded, report)
            return
        is_endless = "void" in error.problem
        hint = _ENDLESS[error.rule.split(".")[0]] if is_endless else "Use smaller numbers."
        report.error("trial-failed", loaded.place_of(error.rule), f"in a trial game, {error}", hint)
    except PluginError as error:
        place = loaded.place_of(f"plugins.{error.plugin}")
        report.error("trial-failed", place, f"in a trial game, {error}", _MEND)
    except RecordError as error:
        message = f"a trial game does not replay: {error}"
        report.error("trial-failed", loaded.place_of("plugins"), message, _MEND)
    else:
        is_stuck = not (totals_move or tally.matches or config.plugins_end_match)
        if is_stuck and not config.rounds:
            _report_endless_match(loaded, report)
        else:
            _warn_if_often_void(loaded, tally, report)
            _warn_if_long(loaded, tally, report)


def _report_endless_match(loaded: Loaded, report: Report) -> None:
    message = "the match can never end: rounds is off, and in trial games no total ever moved"
    hint = f"{_EASE} so that someone can score, or give rounds a number."
    report.error("endless-match", loaded.place_of("rounds"), message, hint)


def _warn_if_long(loaded: Loaded, tally: Tally, report: Report) -> None:
    if loaded.variant.rounds is None and tally.rounds > _TOO_MANY_ROUNDS * (tally.matches + 1):
        message = (
            f"rounds is off, and {tally.rounds:,} trial rounds finished "
            f"{counted(tally.matches, 'match', 'matches')}, so a match would drag on"
        )
        hint = "Bring the knockout or the target nearer, or give rounds a number."
        report.warn("endless-match", loaded.place_of("rounds"), message, hint)


def _warn_if_often_void(loaded: Loaded, tally: Tally, report: Report) -> None:
    void = tally.deals - tally.rounds
    if void <= _TOO_MANY_VOID * tally.deals:
        return
    key, hint = "exhausted", f"Players hardly ever score. {_EASE}."
    if tally.endings[codes.END_REDEAL] > void // 2:
        checks = loaded.variant.deal_checks
        matches = dict(zip(checks, tally.check_matches, strict=True))
        voiding = [check.id for check in checks.values() if check.then in ("redeal", "win")]
        key, hint = f"deal_checks.{max(voiding, key=matches.__getitem__)}", _ENDLESS["deal_checks"]
    message = f"{void:,} of {tally.deals:,} trial deals were void, so a match would drag on"
    report.warn("trial-failed", loaded.place_of(key), message, hint)
