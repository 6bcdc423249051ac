"""What each idea in `search` is worth: python tests/benchmarks/ideas.py [MATCHES]

The whole bot, and the bot less one idea, each play `greedy` on the same shuffles.
"""

import contextlib
import sys
import time
from concurrent.futures import ProcessPoolExecutor
from dataclasses import replace
from functools import partial
from statistics import mean, stdev
from unittest.mock import patch

from measuring import report

import koikoi
from koikoi.game.bots import calibration, evaluation, playout_budget

RULES, BOT = "nintendo", "search:800"


def gauging_with(**fixed):
    return patch.object(
        evaluation, "calibrate", lambda rules: replace(calibration.calibrate(rules), **fixed)
    )


WITHOUT = {
    "nothing": contextlib.nullcontext,
    "reading hands from plays": lambda: patch.object(evaluation, "infer_hands", lambda *_: None),
    "the worth of dealing next": lambda: gauging_with(dealers_edge=0),
    "a round's spread from self-play, not 8": lambda: gauging_with(spread=8),
    "dropping hopeless moves": lambda: patch.object(
        playout_budget.PlayoutAllocator, "_is_beaten", lambda *_: False
    ),
    "a head start for the planner's move": lambda: patch.object(playout_budget, "_HEAD_START", 0),
}


def leads(matches, idea):
    """The bot's lead a round in each match, and the seconds that all of them took."""
    variant, found, started = koikoi.load_variant(RULES), [], time.process_time()
    with WITHOUT[idea]():
        for seed in range(matches):
            match, seat = koikoi.Match(variant, seed), seed % 2
            bots = [koikoi.load_bot(BOT), koikoi.load_bot("greedy")]
            match.play_out(bots[::-1] if seat else bots)
            found.append((match.totals[seat] - match.totals[1 - seat]) / match.round)
    return found, time.process_time() - started


if __name__ == "__main__":
    count = int(sys.argv[1]) if sys.argv[1:] else 300
    with ProcessPoolExecutor() as pool:
        (whole, seconds), *others = pool.map(partial(leads, count), WITHOUT)
    report(f"{BOT} over greedy under {RULES}, points a round", mean(whole))
    for idea, (lacking, taken) in zip(list(WITHOUT)[1:], others, strict=True):
        gains = [a - b for a, b in zip(whole, lacking, strict=True)]
        report(f"{idea}: points a round", mean(gains))
        report("  give or take, at 95%", 1.96 * stdev(gains) / count**0.5)
        report("  the time with it, over the time without", seconds / taken)
