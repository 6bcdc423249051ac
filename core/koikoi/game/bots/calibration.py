"""Measures a typical round of a variant in quick deals, to scale the search bot's estimates."""

from dataclasses import dataclass
from statistics import fmean

from koikoi.kernel import codes, dealing, rounds
from koikoi.kernel.playouts.planning import Planner, play_out
from koikoi.kernel.playouts.weights import WEIGHTS
from koikoi.kernel.rng import Rng
from koikoi.kernel.state import State
from koikoi.rules.variant import Variant, cached_per_variant, rulebook
from koikoi.util.errors import RuleError

_DEALS = 300
# Under busy plugins it makes do with fewer deals, once they have done this much work.
_FEWEST_DEALS, _MOST_WORK = 100, 10_000
# Where players may stop, being the next dealer is worth about this share of `spread`. Measuring it
# for each variant would take thousands of deals.
_DEALERS_EDGE = 0.06
# For a normal distribution: its standard deviation, over the mean that `robust_spread` takes
_DEVIATIONS_A_MEAN = 1.29


@dataclass(frozen=True)
class Calibration:
    spread: float  # the scale of a round's change in the lead. See `robust_spread`.
    dealers_edge: float  # what dealing next is worth, in points
    plugin_work: float  # the mean number of hook calls and effects in a deal


@cached_per_variant
def calibrate(variant: Variant) -> Calibration:
    config = rulebook(variant).config
    state, rng = State(config), Rng(0)
    planners = (Planner(config, WEIGHTS, is_hasty=True),) * config.seats
    leads = []
    try:
        for seed in range(_DEALS):
            if seed == 0 or state.phase == codes.PHASE_OVER:
                rounds.start_match(state, 0)
            dealing.deal_shuffled(state, rng, seed)
            play_out(state, planners)
            leads.append(state.payments[0] + state.paid[0] - state.payments[1] - state.paid[1])
            if len(leads) >= _FEWEST_DEALS and state.plugin_work > _MOST_WORK:
                break
    except RuleError:
        return Calibration(1, 0, 0)  # the real match will report the fault, if it meets it
    spread = max(robust_spread(leads), 1)
    dealers_edge = 0 if config.never_stops else _DEALERS_EDGE * spread
    return Calibration(spread, dealers_edge, state.plugin_work / len(leads))


def robust_spread(leads: list[int]) -> float:
    """The standard deviation if they are normal, and far less if a few are huge.

    Where multipliers pile up, one deal in a hundred holds most of the variance, and a sample
    misses it or is swamped by it. So this is a mean size, with the largest twentieth cut down.
    """
    sizes = sorted(abs(lead) for lead in leads if lead)
    most = sizes[len(sizes) * 19 // 20] if sizes else 0
    return _DEVIATIONS_A_MEAN * fmean(min(abs(lead), most) for lead in leads)
