"""Deals until someone has a move, and reports the rule at fault if nobody ever does."""

from koikoi.game.referee import Referee
from koikoi.kernel import codes
from koikoi.rules.plugin_code import PluginCode
from koikoi.util.errors import PluginRuleError, RuleError

_MOST_UNPLAYED_ROUNDS = 1000


def deal_on(referee: Referee, seed: int) -> None:
    """Go on to the next decision, or to the end of the match."""
    start, variant = referee.state.round, referee.variant
    while referee.needs_deal:
        state = referee.state
        if variant.rounds is None and state.round - start > _MOST_UNPLAYED_ROUNDS:
            problem = f"ended {_MOST_UNPLAYED_ROUNDS:,} rounds in a row before anyone could move"
            if state.ending == codes.END_PLUGIN:
                raise state.prolonged_by.error(problem)
            raise RuleError("rounds", f"is off, and deal checks {problem}")
        try:
            referee.deal_shuffled(seed)
        except RuleError as error:
            for check in variant.deal_checks.values():
                if error.rule == f"deal_checks.{check.id}" and isinstance(check.when, PluginCode):
                    raise PluginRuleError(error.rule, check.when.fault(error.problem)) from None
            raise
