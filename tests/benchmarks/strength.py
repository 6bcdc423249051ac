"""How well and how fast search plays: python tests/benchmarks/strength.py [VARIANT...]

Search is held to fewer playouts than usual to measure its margin, and has them all to measure its
time.
"""

import os
import random
import sys
import time
from statistics import mean

from measuring import finish, report

import koikoi
from koikoi.kernel import kernel_mode
from support import ACTING, RULE_SETS, played

ROUNDS = 1200
OWN_ROUNDS = {"fuda-wiki": 2400} | dict.fromkeys(ACTING, 720)
OWN_ROUNDS |= {"first-bright": 2400, "survival": 1200}
SEARCH, ACTING_SEARCH = "search:1000", "search:300"


def milliseconds_a_decision(variant):
    search, times = koikoi.load_bot("hard"), []
    for view, _ in koikoi.replay(played(variant, 1, ("greedy", "greedy")).record()):
        if len(view.legal_moves) > 1 and len(times) < 30:
            started = time.process_time()
            search(view, random.Random(0))
            times.append(1000 * (time.process_time() - started))
    return mean(times), max(times)


def margin_over_greedy(name, variant):
    """Each shuffle is played from both seats."""
    length = koikoi.simulate(variant, matches=50, seed=0).results[0].figures["rounds_per_match"]
    matches = 2 * round(OWN_ROUNDS.get(name, ROUNDS) / length.mean / 2)
    players = (ACTING_SEARCH if name in ACTING else SEARCH, "greedy")
    [found] = koikoi.simulate(
        variant, matches=matches, players=players, seed=1, jobs=os.cpu_count()
    ).results
    margin, wins = found.figures["margin_per_round"], found.figures["first_player_wins"]
    label = f"{name}: points a round over greedy, {found.rounds:,} rounds"
    report(label, margin.mean, at_least=1.0 if name == "fuda-wiki" else None)
    report(
        f"  the low end of its 95% interval (the high is {margin.high:.2f})",
        margin.low,
        at_least=0.01,
    )
    report("  matches won, %", 100 * wins.mean)


def main(names):
    is_compiled = kernel_mode() == "compiled"
    for name in names or RULE_SETS + ACTING:
        variant = koikoi.load_variant(name)
        if is_compiled:
            margin_over_greedy(name, variant)
        usual, slowest = milliseconds_a_decision(variant)
        report(
            f"  {name}: ms a decision (slowest {slowest:.0f})",
            usual,
            at_most=50 if is_compiled and name not in ACTING else 1000,
        )


if __name__ == "__main__":
    main(sys.argv[1:])
    finish()
