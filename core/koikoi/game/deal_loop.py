"""Deals until someone has a move, and reports the rule at fault if nobody ever does."""

from koikoi.game.referee import Referee
from koikoi.kernel import codes
from koikoi.kernel.offers import Site
from koikoi.kernel.state import State
from koikoi.rules.plugin_code import PluginCode
from koikoi.util.errors import KoikoiError, PluginRuleError, RuleError
from koikoi.util.messages import msg

_MOST_UNPLAYED_ROUNDS = 1000


def deal_on(referee: Referee, seed: int) -> None:
    """Go on to the next decision, or to the end of the match."""
    start, variant = referee.state.round, referee.variant
    while referee.needs_deal:
        state = referee.state
        if variant.rounds is None and state.round - start > _MOST_UNPLAYED_ROUNDS:
            raise _never_played(state)
        try:
            referee.deal_shuffled(seed)
        except RuleError as error:
            for check in variant.deal_checks.values():
                if error.rule == f"deal_checks.{check.id}" and isinstance(check.when, PluginCode):
                    raise PluginRuleError(error.rule, check.when.fault(error.problem)) from error
            raise


def _never_played(state: State) -> KoikoiError:
    most = _MOST_UNPLAYED_ROUNDS
    if state.ending == codes.END_PLUGIN:
        site: Site = state.prolonged_by
        return site.error(msg("ended {n:,} rounds in a row before anyone could move", n=most))
    # Translators: This follows "the rule rounds".
    said = msg(
        "is off, and deal checks ended {n:,} rounds in a row before anyone could move", n=most
    )
    return RuleError("rounds", said)
