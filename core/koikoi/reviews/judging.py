"""Judges one move, from the view of the seat that made it.

One set of playouts picks the best move. The luckiest of several moves looks better than it is, so
the loss is then measured in fresh worlds, and in more of them while the verdict is in doubt.
"""

from collections.abc import Callable
from dataclasses import dataclass
from math import sqrt
from statistics import fmean, stdev

from koikoi.game.bots.evaluation import Evaluator, decides_match
from koikoi.game.bots.playout_budget import PlayoutAllocator
from koikoi.kernel import codes
from koikoi.kernel.playouts.search import Candidate
from koikoi.reviews.parts import NO_LOSS, Loss, Verdict
from koikoi.study.statistics import t_quantile

# A mistake costs at least _NEAR_TIE spreads, and its interval lies above _SURE_LOSS spreads. A
# spread is the standard deviation of a round's result.
_NEAR_TIE, _SURE_LOSS = 0.06, 0.02
# The loss is looked at after each of these numbers of batches. A batch has 1/_BATCH of the budget.
_LOOKS, _BATCH = (16, 32, 64, 128), 64
# Before the last look, the verdict stands only if it would with an interval this much wider.
_EARLY_CAUTION = 1.5
# A match is as good as decided when no move leaves more doubt of it than this.
_DECIDED = 0.01
# A round puts the match at stake if it ends the match in this share of some move's playouts.
_MAY_END = 0.05

Measure = Callable[[Candidate], float]


@dataclass(frozen=True)
class Judgement:
    """`better` and `worse` have the playouts of the best move, and of the one set against it.

    That is the move made, or the next best if the move made was the best.
    """

    better: Candidate
    worse: Candidate
    verdict: Verdict = "best"
    loss: Loss = NO_LOSS
    chance_lost: float | None = None
    points_lost: float = 0.0


def judge_move(judge: Evaluator, made: int, budget: int) -> Judgement:
    """Judge the move with the code `made`. `budget` is for picking the best move."""
    is_at_stake = _is_match_at_stake(judge, budget // 8)
    measure = judge.merit if is_at_stake else judge.points
    allocator = PlayoutAllocator(judge.search, judge.candidates(), measure, judge.usual.spread)
    ranked = allocator.run(budget, favourite=made)
    # No points outweigh a stop that wins the match, nor make up for one that loses it.
    ranked.sort(key=lambda one: -_settles_match(one))
    first, unchanged = ranked[0], 0.0 if is_at_stake else None
    if first.move == made:
        return Judgement(first, ranked[1], chance_lost=unchanged)
    better, worse, loss = _confirm(judge, measure, first.move, made, budget)
    # A move that gives up points for the last chance of the match is no worse for it.
    is_no_worse = not loss.mean or judge.merit(worse) > judge.merit(better)
    if is_no_worse and _settles_match(better) <= 0:
        return Judgement(worse, better, chance_lost=unchanged)
    return Judgement(
        better,
        worse,
        "mistake" if _is_mistake(loss, judge.usual.spread) else "close",
        loss,
        max(better.chance() - worse.chance(), 0.0) if is_at_stake else None,
        max(judge.points(better) - judge.points(worse), 0.0),
    )


def _settles_match(one: Candidate) -> int:
    return decides_match(one) if one.move == codes.MOVE_STOP else 0


def _is_match_at_stake(judge: Evaluator, budget: int) -> bool:
    """Whether to judge by the chance of winning the match, and not by points."""
    trials = judge.candidates()
    judge.search.weigh(trials, max(budget // len(trials), 4))
    if any(map(_settles_match, trials)):
        return True
    chances = [one.chance() for one in trials]
    if max(chances) <= _DECIDED or min(chances) >= 1 - _DECIDED:
        return False
    ends = max((one.matches_won + one.matches_lost) / one.playouts for one in trials)
    return judge.is_late or ends >= _MAY_END


def _confirm(
    judge: Evaluator, measure: Measure, best: int, made: int, budget: int
) -> tuple[Candidate, Candidate, Loss]:
    """Play both moves out in the same fresh worlds, until the verdict is clear."""
    better, worse = Candidate(best), Candidate(made)
    worlds, spread = max(budget // _BATCH, 1), judge.usual.spread
    gaps: list[float] = []
    total = 0.0
    for batches in _LOOKS:
        while len(gaps) < batches:
            judge.search.weigh([better, worse], worlds)
            before, total = total, (measure(better) - measure(worse)) * (len(gaps) + 1)
            gaps.append(total - before)
        mean, half = fmean(gaps), t_quantile(batches - 1) * stdev(gaps) / sqrt(batches)
        is_small = mean + half < _NEAR_TIE * spread or mean <= 0
        if is_small or mean - _EARLY_CAUTION * half > _NEAR_TIE * spread:
            break
    ends = (max(round(points, 2), 0.0) + 0.0 for points in (mean, mean - half, mean + half))
    return better, worse, Loss(*ends)


def _is_mistake(loss: Loss, spread: float) -> bool:
    return loss.mean >= _NEAR_TIE * spread and loss.low > _SURE_LOSS * spread
