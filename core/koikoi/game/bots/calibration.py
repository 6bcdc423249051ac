"""Measures a typical round of a variant in quick deals, to scale the search bot's estimates."""

from dataclasses import dataclass
from math import sqrt

from koikoi.kernel import codes, dealing, rounds
from koikoi.kernel.playouts.planning import Planner, play_out
from koikoi.kernel.playouts.weights import WEIGHTS
from koikoi.kernel.rng import Rng
from koikoi.kernel.state import State
from koikoi.rules.variant import Variant, cached_per_variant, rulebook
from koikoi.util.errors import RuleError

_DEALS = 300
# Where players may stop, being the next dealer is worth about this share of `spread`. Measuring it
# for each variant would take thousands of deals.
_DEALERS_EDGE = 0.06


@dataclass(frozen=True)
class Calibration:
    spread: float  # the standard deviation of the change in the lead over one round
    dealers_edge: float  # what dealing next is worth, in points
    plugin_work: float  # the mean number of hook calls and effects in a deal


@cached_per_variant
def calibrate(variant: Variant) -> Calibration:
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
        return Calibration(1, 0, 0)  # the real match will report the fault, if it meets it
    spread = max(sqrt(squares / deals), 1)
    dealers_edge = 0 if config.never_stops else _DEALERS_EDGE * spread
    return Calibration(spread, dealers_edge, state.plugin_work / deals)
