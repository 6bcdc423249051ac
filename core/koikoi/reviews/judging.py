"""Judges one move, from the view of the seat that made it.

One set of playouts picks the best move. The luckiest of several moves looks better than it is, so
the loss is then measured in fresh worlds, and in more of them while the verdict is in doubt.
"""

from collections.abc import Callable, Sequence
from dataclasses import astuple, dataclass
from itertools import pairwise
from math import sqrt
from statistics import fmean, stdev

from koikoi.game.bots.evaluation import Evaluator, decides_match
from koikoi.game.bots.playout_budget import PlayoutAllocator
from koikoi.kernel import codes
from koikoi.kernel.playouts.search import Candidate
from koikoi.reviews.parts import NO_LOSS, Loss, Verdict
from koikoi.study.statistics import t_quantile

# The whole interval of a mistake lies above this many spreads. A spread is the size of an ordinary
# round's result.
NEAR_TIE = 0.05
# The loss is looked at after each of these numbers of batches. A batch has 1/_BATCH of the budget.
_LOOKS, _BATCH = (16, 32, 64, 128), 128
# Before the last look, a mistake stands only if it would with an interval this much wider.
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


def judge_move(judge: Evaluator, made: int, budget: int) -> Judgement:
    """Judge the move with the code `made`. `budget` is for picking the best move."""
    is_at_stake, spread = _is_match_at_stake(judge, budget // 16), judge.usual.spread
    # A rare huge payment drowns the rest in noise, so moves are ranked with those scaled down.
    steady, exact = (judge.merit,) * 2 if is_at_stake else (judge.bounded_points, judge.points)
    allocator = PlayoutAllocator(judge.search, judge.candidates(), steady, spread)
    ranked = allocator.run(budget, favourite=made)
    # No points outweigh a stop that wins the match, nor make up for one that loses it.
    ranked.sort(key=lambda one: -_settles_match(one))
    first, second = ranked[:2]
    is_first, unchanged = first.move == made, 0.0 if is_at_stake else None
    is_settled = _settles_match(first) != _settles_match(second)
    if is_first and (is_settled or second.playouts < first.playouts):  # it left the rest behind
        return Judgement(first, second, chance_lost=unchanged)
    better, worse = Candidate((second if is_first else first).move), Candidate(made)
    lead, loss = _compare(judge, better, worse, (steady, exact), budget)
    is_mistake = min(lead.low, loss.low) > NEAR_TIE * spread
    # A move that gives up points for the last chance of the match is no worse for it.
    is_worse = round(loss.mean, 2) > 0 and judge.merit(worse) < judge.merit(better)
    if is_first:  # the two sets of playouts disagree, so a near tie goes to the player
        is_worse = is_worse and lead.mean >= NEAR_TIE * spread
    if not is_worse and _settles_match(better) <= 0:
        return Judgement(worse, better, chance_lost=unchanged)
    return Judgement(
        better,
        worse,
        "mistake" if is_mistake else "close",
        Loss(*(max(0.0, round(points, 2)) for points in astuple(loss))),
        max(0.0, better.chance() - worse.chance()) if is_at_stake else None,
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


def _compare(
    judge: Evaluator, better: Candidate, worse: Candidate, measures: Sequence[Measure], budget: int
) -> list[Loss]:
    """The gap between two moves by each measure, in fresh worlds until the verdict is clear."""
    worlds, tie = max(budget // _BATCH, 1), NEAR_TIE * judge.usual.spread
    # For each measure, the sum of the batches' gaps after each batch
    sums = [[0.0] for _ in measures]
    for batch in range(1, max(_LOOKS) + 1):
        judge.search.weigh([better, worse], worlds)
        for measure, so_far in zip(measures, sums, strict=True):
            so_far.append((measure(better) - measure(worse)) * batch)
        if batch in _LOOKS:
            gaps = [_interval([b - a for a, b in pairwise(so_far)]) for so_far in sums]
            is_small = (gaps[0].high if batch == _LOOKS[0] else gaps[0].mean) < tie
            is_large = all(g.mean - _EARLY_CAUTION * (g.mean - g.low) > tie for g in gaps)
            if is_small or is_large:
                break
    return gaps


def _interval(gaps: Sequence[float]) -> Loss:
    mean, half = fmean(gaps), t_quantile(len(gaps) - 1) * stdev(gaps) / sqrt(len(gaps))
    return Loss(mean, mean - half, mean + half)
