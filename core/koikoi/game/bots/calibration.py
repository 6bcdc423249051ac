"""What a round is like under some rules, from a moment's play."""

from dataclasses import dataclass
from math import sqrt

from koikoi.kernel import codes, dealing, rounds
from koikoi.kernel.playouts.planning import Planner, play_out
from koikoi.kernel.playouts.weights import WEIGHTS
from koikoi.kernel.rng import Rng
from koikoi.kernel.state import State
from koikoi.rules.variant import Variant, once_a_build, rulebook
from koikoi.util.errors import RuleError

_DEALS = 300
# Dealing next is worth about this share of a round's spread, where somebody may stop. Measuring
# it for each variant would take thousands of deals.
_DEALERS_EDGE = 0.06


@dataclass(frozen=True)
class Gauge:
    """`spread` is the standard deviation of a round's change in the lead, and `plugin_work` the
    hook calls and effects of a deal.
    """

    spread: float
    dealers_edge: float
    plugin_work: float


@once_a_build
def gauge(variant: Variant) -> Gauge:
    config = rulebook(variant).config
    state, rng = State(config), Rng(0)
    planners = (Planner(config, WEIGHTS),) * config.seats
    deals, squares = _DEALS // 3 if config.plugins_act else _DEALS, 0
    try:
        for seed in range(deals):
            if seed == 0 or state.phase == codes.PHASE_OVER:
                rounds.start_match(state, 0)
            dealing.deal_shuffled(state, rng, seed)
            play_out(state, planners)
            squares += (state.payments[0] + state.paid[0] - state.payments[1] - state.paid[1]) ** 2
    except RuleError:
        return Gauge(1, 0, 0)  # the real match will report the fault, if it meets it
    spread = max(sqrt(squares / deals), 1)
    has_stops = not config.may_stop.is_constant or config.may_stop.constant
    return Gauge(spread, _DEALERS_EDGE * spread if has_stops else 0, state.plugin_work / deals)
