"""Today's search against release 1.0's: python tests/benchmarks/rivalry.py [PYTHON_WITH_1.0]

Given no Python, it builds release 1.0 from this repository's history. That release keeps its own
copy of each match, in a process of its own. Each shuffle is played from both seats.
"""

import os
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path
from statistics import mean, stdev

from measuring import finish, report
from seats import install_first_release

import koikoi

RULE_SETS = ["nintendo", "koikoi-japan", "ten-hand"]
ROUNDS = 3600
# It reads "new VARIANT SEED", "ask" or a move, and answers only "ask".
OLD_PLAYER = """
import sys, koikoi
from importlib.metadata import version
assert version("koikoi").startswith("1.0."), version("koikoi")
bot, variants = koikoi.load_bot("search"), {}
for line in sys.stdin:
    word, *rest = line.split()
    if word == "new":
        variants[rest[0]] = variants.get(rest[0]) or koikoi.load_variant(rest[0])
        match = koikoi.Match(variants[rest[0]], int(rest[1]))
    elif word == "ask":
        print(match.ask(bot), flush=True)
    else:
        match.apply(line)
"""


def play(old, name, variant, seed, seat):
    """Today's lead, the rounds, its share of the win, and its seconds and decisions."""
    match, bot, seconds, decisions = koikoi.Match(variant, seed), koikoi.load_bot("search"), 0, 0
    print("new", name, seed, file=old.stdin)
    while not match.is_over:
        if match.seat == seat:
            started = time.process_time()
            decisions += len(match.legal_moves) > 1
            move = match.ask(bot)
            seconds += time.process_time() - started
        else:
            print("ask", file=old.stdin, flush=True)
            move = old.stdout.readline()
        match.apply(move)
        print(str(move).strip(), file=old.stdin)
    lead = sum(result.scores[seat] - result.scores[1 - seat] for result in match.results)
    won = 0.5 if match.winner is None else match.winner == seat
    return lead, match.round, won, seconds, decisions


def pairs_of_matches(python, name, seeds):
    variant, pipe = koikoi.load_variant(name), subprocess.PIPE
    with subprocess.Popen([python, "-c", OLD_PLAYER], stdin=pipe, stdout=pipe, text=True) as old:
        pairs = [[play(old, name, variant, seed, seat) for seat in (0, 1)] for seed in seeds]
    return [list(map(sum, zip(*pair, strict=True))) for pair in pairs]


def measure(python, name, rounds=ROUNDS, first_seed=0):
    study = koikoi.simulate(koikoi.load_variant(name), matches=200, seed=0)
    count = round(rounds / study.results[0].figures["rounds_per_match"].mean / 2)
    seeds, jobs = range(first_seed, first_seed + count), os.cpu_count()
    with ProcessPoolExecutor(jobs) as pool:
        shares = pool.map(
            partial(pairs_of_matches, python, name), [seeds[n::jobs] for n in range(jobs)]
        )
        pairs = [pair for share in shares for pair in share]
    leads, played, wins, seconds, decisions = zip(*pairs, strict=True)
    margin = sum(leads) / sum(played)
    errors = [lead - margin * length for lead, length in zip(leads, played, strict=True)]
    doubt = 1.96 * stdev(errors) / count**0.5 / mean(played)
    report(f"{name}: points a round over 1.0, in {sum(played):,}", margin, at_least=0.4)
    label = f"  the low end of its 95% interval (the high is {margin + doubt:.2f})"
    report(label, margin - doubt, at_least=0.01)
    report("  matches won, %", 50 * mean(wins))
    report("  ms a decision", 1000 * sum(seconds) / sum(decisions), at_most=50)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        first_release = sys.argv[1] if sys.argv[1:] else install_first_release(Path(scratch))
        for rule_set in RULE_SETS:
            measure(first_release, rule_set)
    finish()
