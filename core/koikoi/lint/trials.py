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
from koikoi.util.errors import PluginError, RecordError, RuleError, VoidDealsError
from koikoi.util.messages import code, msg

# Enough for the longest match, and to meet the limit on void deals in a row
_DEALS = {"random": 1200, "greedy": 200}
_TOO_MANY_VOID = 0.95
_TOO_MANY_ROUNDS = 200
_MEND = msg("Mend the plugin, or switch it off.")
_ENDLESS = {
    "exhausted": msg(
        "Nobody can score. Ease {stop_minimum}, {may_stop} or the yaku, or set {exhausted}.",
        stop_minimum=code("stop_minimum"),
        may_stop=code("may_stop"),
        exhausted=code("exhausted: draw"),
    ),
    "deal_checks": msg("This check matches nearly every deal. Make it ask for more."),
}


def play_trials(loaded: Loaded, report: Report) -> None:
    """Report the first fault that random and greedy play run into."""
    warn_of_card_comparisons(loaded, report)
    book = rulebook(loaded.variant)
    config = book.config
    tally, totals_move = Tally(config), False
    try:
        # First, while a plugin's globals are as it was imported
        if book.calls_python or book.attach_checked:
            with redirect_stdout(io.StringIO()):  # what a watcher prints is no part of a report
                check_purity(loaded.variant)
        for policy, deals in _DEALS.items():
            state = State(config)
            swings = play_deals(tally, state, policy == "greedy", deals)
            totals = set(state.totals[: config.sides])
            totals_move = totals_move or any(swings) or totals != {*loaded.variant.starting_totals}
    except RuleError as error:
        if error.rule in ("exhausted", "rounds") and not config.rounds:
            _report_endless_match(loaded, report)
            return
        hint = msg("Use smaller numbers.")
        if isinstance(error.__cause__ or error, VoidDealsError):
            hint = _ENDLESS.get(error.rule.split(".")[0], _MEND)
        report.error("trial-failed", loaded.place_of(error.rule), _in_a_trial(error), hint)
    except PluginError as error:
        place = loaded.place_of(f"plugins.{error.plugin}")
        report.error("trial-failed", place, _in_a_trial(error), _MEND)
    except RecordError as error:
        message = msg("a trial game does not replay: {problem}", problem=error)
        report.error("trial-failed", loaded.place_of("plugins"), message, _MEND)
    else:
        is_stuck = not (totals_move or tally.matches or config.plugins_end_match)
        if is_stuck and not config.rounds:
            _report_endless_match(loaded, report)
        else:
            _warn_if_often_void(loaded, tally, report)
            _warn_if_long(loaded, tally, report)


def _in_a_trial(error: Exception) -> str:
    return msg("in a trial game, {problem}", problem=error)


def _report_endless_match(loaded: Loaded, report: Report) -> None:
    message = msg(
        "the match can never end: {rounds} is off, and in trial games no total ever moved",
        rounds=code("rounds"),
    )
    hint = msg(
        "Ease {stop_minimum}, {may_stop} or the yaku so that someone can score, "
        "or give {rounds} a number.",
        stop_minimum=code("stop_minimum"),
        may_stop=code("may_stop"),
        rounds=code("rounds"),
    )
    report.error("endless-match", loaded.place_of("rounds"), message, hint)


def _warn_if_long(loaded: Loaded, tally: Tally, report: Report) -> None:
    if loaded.variant.rounds is None and tally.rounds > _TOO_MANY_ROUNDS * (tally.matches + 1):
        message = msg(
            "rounds is off, and {rounds:,} trial rounds finished {n:,} match, "
            "so a match would drag on",
            "rounds is off, and {rounds:,} trial rounds finished {n:,} matches, "
            "so a match would drag on",
            rounds=tally.rounds,
            n=tally.matches,
        )
        hint = msg(
            "Bring the knockout or the target nearer, or give {rounds} a number.",
            rounds=code("rounds"),
        )
        report.warn("endless-match", loaded.place_of("rounds"), message, hint)


def _warn_if_often_void(loaded: Loaded, tally: Tally, report: Report) -> None:
    void = tally.deals - tally.rounds
    if void <= _TOO_MANY_VOID * tally.deals:
        return
    key = "exhausted"
    hint = msg(
        "Players hardly ever score. Ease {stop_minimum}, {may_stop} or the yaku.",
        stop_minimum=code("stop_minimum"),
        may_stop=code("may_stop"),
    )
    if tally.endings[codes.END_REDEAL] > void // 2:
        checks = loaded.variant.deal_checks
        matches = dict(zip(checks, tally.check_matches, strict=True))
        voiding = [check.id for check in checks.values() if check.then in ("redeal", "win")]
        key, hint = f"deal_checks.{max(voiding, key=matches.__getitem__)}", _ENDLESS["deal_checks"]
    message = msg(
        "{void:,} of {deals:,} trial deals were void, so a match would drag on",
        void=void,
        deals=tally.deals,
    )
    report.warn("trial-failed", loaded.place_of(key), message, hint)
