"""The related games' speed, and their bots' order: python tests/benchmarks/games.py [GAME...]"""

import math
import os
import sys
from statistics import median

from acting import STANDARD_MATCHES, deals_a_cpu_second
from measuring import REPEATS, finish, report
from strength import milliseconds_a_decision

import koikoi
from support import GAMES

# 200,000 and 10,000 deals a second where standard plays 700,000
LEAST_PERCENT = {"hana-awase": 28.57, "min-hwatu": 28.57, "matgo": 1.43}
# Playouts are dear here, so search is held to fewer than usual to measure its margin.
QUICK_ROUNDS = {("greedy", "random"): 3600, ("normal", "greedy"): 12_000}
ROUNDS = QUICK_ROUNDS | {("search:150", "greedy"): 360}
# Their scores double and double again, so a margin takes more rounds to show.
WILDER = {"go-stop": 3, "matgo": 3, "hachi-hachi": 6}
# The least edge over greedy for its spread, which takes the whole search and more rounds to show
OWN_ROUNDS = {"mushi": QUICK_ROUNDS | {("search", "greedy"): 1440}}


def share_of_standard(variant):
    """Each pair is taken together, so that a busy spell slows both."""
    standard, matches = koikoi.load_variant(), 800 if variant.plugins else 8000
    return median(
        100 * deals_a_cpu_second(variant, matches) / deals_a_cpu_second(standard, STANDARD_MATCHES)
        for _ in range(REPEATS)
    )


def report_margin(variant, better, worse, rounds):
    """Each shuffle is played from every seat, against the worse bot in all the others."""
    seats = variant.players
    length = koikoi.simulate(variant, matches=50, seed=0).results[0].figures["rounds_per_match"]
    [found] = koikoi.simulate(
        variant,
        matches=seats * math.ceil(rounds / length.mean / seats),
        players=(better, *[worse] * (seats - 1)),
        seed=1,
        jobs=os.cpu_count(),
    ).results
    margin = found.figures["margin_per_round"]
    report(f"  {better} over {worse}, points a round in {found.rounds:,}", margin.mean)
    report(f"    the low end of the interval (high {margin.high:.2f})", margin.low, at_least=0.01)


def main(names):
    for name in names or GAMES:
        variant = koikoi.load_variant(name)
        percent = share_of_standard(variant)
        report(f"{name}: of standard's speed, %", percent, at_least=LEAST_PERCENT.get(name))
        for players, rounds in OWN_ROUNDS.get(name, ROUNDS).items():
            report_margin(variant, *players, rounds * WILDER.get(name, 1))
        usual, slowest = milliseconds_a_decision(variant)
        report(f"  ms a decision (slowest {slowest:.0f})", usual, at_most=300)


if __name__ == "__main__":
    main(sys.argv[1:])
    finish()
