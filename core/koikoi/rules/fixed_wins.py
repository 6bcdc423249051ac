"""A win for a fixed score, such as a lucky hand's, step by step."""

from koikoi.kernel import codes, payouts
from koikoi.kernel.state import State
from koikoi.rules.people import Handicap
from koikoi.rules.result import Scoresheet, as_priced
from koikoi.rules.rulebook import Rulebook

_FIXED_WINS = (codes.WON_BY_DEAL_CHECK, codes.WON_BY_DEALER_PRIVILEGE, codes.WON_BY_PLUGIN)


def fixed_win_of(rules: Rulebook, ended: State) -> Scoresheet | None:
    """The winner's sheet, if a fixed score won the deal. It has `points`, and no yaku."""
    config, winner, points = rules.config, ended.winner, ended.decreed_score
    if winner == codes.NOBODY or ended.won_by not in _FIXED_WINS or points < 0:
        return None
    side = config.side_of[winner]
    added: dict[str, int] = {}
    multiplied: dict[str, int] = {}
    priced = as_priced(ended)
    steps = payouts.common_modifiers(priced, winner)
    for name, row, amount in sorted((rules.modifier_ids[row], row, n) for row, n in steps):
        (multiplied if config.modifiers[row].multiplies else added)[name] = amount
    uncapped = max(points + sum(added.values()), 0) * payouts.common_factor(priced, winner)
    handicap = None
    if payouts.has_handicap(ended, side):
        handicap = Handicap(add=ended.handicap_add[side], times=ended.handicap_times[side])
        uncapped = (uncapped + handicap.add) * handicap.times
    score = ended.scores[side]
    capped = bool(config.score_cap) and score < uncapped
    return Scoresheet({}, points, added, False, multiplied, capped, score, handicap=handicap)
