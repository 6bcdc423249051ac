"""Chooses how many matches a study plays, where nobody has said.

The work is estimated from the rules and never timed, so a seed gives the same figures anywhere.
"""

from collections.abc import Sequence
from dataclasses import dataclass

from koikoi.kernel.playouts.tallies import Tally, play_deals
from koikoi.kernel.state import State
from koikoi.rules.variant import Variant, cached_per_variant, rulebook
from koikoi.study.arguments import is_quick

QUICK_MATCHES, SLOW_MATCHES = 10_000, 100
_FEWEST_MATCHES = 20
_TRIAL_DEALS = 100
# Rough times on one core of a laptop, in microseconds: a turn of `normal`, what each row of the
# rules adds to it, what plugins that run during play add, and all the play that one core is given.
_TURN, _FOR_A_ROW, _FOR_PLUGINS, _BUDGET = 0.7, 0.05, 20, 6_000_000
# The deals that one core is given with `hard` in one seat, which take about two minutes
_SLOW_DEALS = 900


@dataclass(frozen=True)
class Trial:
    """What some seeded deals gave. Variants whose trials are equal seldom play differently."""

    swings: tuple[int, ...]
    turns: int
    paid: int
    matches: int


@cached_per_variant
def trial_of(variant: Variant) -> Trial:
    config = rulebook(variant).config
    tally = Tally(config)
    swings = play_deals(tally, State(config), True, _TRIAL_DEALS)
    return Trial(tuple(swings), tally.turns, tally.score, tally.matches)


def usual_matches(players: Sequence[object]) -> int:
    return QUICK_MATCHES if is_quick(players) else SLOW_MATCHES


def affordable_matches(
    variants: Sequence[Variant], players: Sequence[object], cores: int = 2
) -> int:
    """The usual number at most, and fewer where there are many variants or they are slow."""
    if is_quick(players):
        most = cores * _BUDGET / sum(map(_match_time, variants))
    else:
        slow_seats = sum(not is_quick([player]) for player in players)
        most = cores * _SLOW_DEALS / (slow_seats * sum(map(_deals_a_match, variants)))
    matches = int(max(min(most, usual_matches(players)), _FEWEST_MATCHES))
    step = 10 ** max(len(str(matches)) - 2, 1)
    return int(matches - matches % step)


def _deals_a_match(variant: Variant) -> float:
    trial = trial_of(variant)
    return _TRIAL_DEALS / trial.matches if trial.matches else variant.rounds or 5 * _TRIAL_DEALS


def _match_time(variant: Variant) -> float:
    trial = trial_of(variant)
    turns = 1 + trial.turns / _TRIAL_DEALS  # the deal itself takes about as long as a turn
    rows = len(variant.yaku) + len(variant.modifiers)
    plugins = _FOR_PLUGINS if rulebook(variant).calls_python else 0
    return _deals_a_match(variant) * turns * (_TURN + rows * _FOR_A_ROW + plugins)
