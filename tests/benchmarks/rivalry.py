"""Today's search against release 1.0's: python tests/benchmarks/rivalry.py [PYTHON_WITH_1.0]

Given no Python, it builds release 1.0 from this repository's history. That release keeps its own
copy of each match, in a process of its own. Each shuffle is played from both seats.

That leaves much luck, since the two matches soon have different dealers. So quick players play each
deal too, and the lead that its cards gave them is taken off (a control variate).
"""

import os
import random
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from functools import cache, partial
from pathlib import Path
from statistics import linear_regression, mean, stdev

from measuring import finish, report
from seats import install_first_release
from tuning import START, as_weights

import koikoi
from koikoi.kernel import dealing, rounds
from koikoi.kernel.playouts.planning import Planner, play_out
from koikoi.kernel.rng import Rng
from koikoi.kernel.state import State
from koikoi.rules.cards import BIT_OF, mask_of
from koikoi.rules.variant import rulebook

ROUNDS = {"nintendo": 4800, "koikoi-japan": 2400, "ten-hand": 4800}
PANEL = 40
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


@cache
def panel(variant):
    """Planners that differ a little, and what dealing is worth to them on average."""
    rng, config = random.Random(0), rulebook(variant).config

    def planner():
        nudged = [value * rng.uniform(0.4, 1.6) for _, value in START]
        return Planner(config, as_weights(nudged))

    pairs = [(planner(), planner()) for _ in range(PANEL)]
    state, edge, deals = State(config), 0, 400_000
    for seed in range(deals):
        rounds.start_match(state, 0)
        dealing.deal_shuffled(state, Rng(0), seed)
        edge += dealers_lead(state, pairs[seed % PANEL]) / deals
    return pairs, edge


def dealers_lead(state, planners):
    play_out(state, planners)
    return state.scores[0] - state.scores[1]


def luck_of(variant, deal, seat):
    """What a deal's cards are worth to a seat. It averages 0, whoever plays them."""
    (pairs, edge), state, total = panel(variant), State(rulebook(variant).config), 0
    hands = [mask_of(deal.hands[deal.dealer]), mask_of(deal.hands[1 - deal.dealer])]
    for planners in pairs:
        rounds.start_match(state, 0)
        dealing.deal_given(state, hands, mask_of(deal.field), [BIT_OF[c.id] for c in deal.stock])
        total += dealers_lead(state, planners)
    return (total / PANEL - edge) * (1 if seat == deal.dealer else -1)


def play(old, name, variant, seed, seat):
    """Today's lead and luck, the rounds, its share of the win, and its seconds and decisions."""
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
    luck = sum(luck_of(variant, deal, seat) for deal in match.record().deals)
    return lead, luck, match.round, won, seconds, decisions


def pairs_of_matches(python, name, seeds):
    variant, pipe = koikoi.load_variant(name), subprocess.PIPE
    with subprocess.Popen([python, "-c", OLD_PLAYER], stdin=pipe, stdout=pipe, text=True) as old:
        pairs = [[play(old, name, variant, seed, seat) for seat in (0, 1)] for seed in seeds]
    return [list(map(sum, zip(*pair, strict=True))) for pair in pairs]


def a_round(leads, lengths):
    """The mean lead a round, and half the width of its interval."""
    margin = sum(leads) / sum(lengths)
    errors = [lead - margin * length for lead, length in zip(leads, lengths, strict=True)]
    return margin, 1.96 * stdev(errors) / len(leads) ** 0.5 / mean(lengths)


def measure(python, name, length, first_seed=0):
    study = koikoi.simulate(koikoi.load_variant(name), matches=200, seed=0)
    count = round(length / study.results[0].figures["rounds_per_match"].mean / 2)
    seeds, jobs = range(first_seed, first_seed + count), os.cpu_count()
    with ProcessPoolExecutor(jobs) as pool:
        shares = pool.map(
            partial(pairs_of_matches, python, name), [seeds[n::jobs] for n in range(jobs)]
        )
        pairs = [pair for share in shares for pair in share]
    leads, luck, played, wins, seconds, decisions = zip(*pairs, strict=True)
    slope = linear_regression(luck, leads).slope
    margin, doubt = a_round([a - slope * b for a, b in zip(leads, luck, strict=True)], played)
    report(f"{name}: points a round over 1.0, in {sum(played):,}", margin, at_least=0.4)
    label = f"  the low end of its 95% interval (the high is {margin + doubt:.2f})"
    report(label, margin - doubt, at_least=0.01)
    margin, doubt = a_round(leads, played)
    report(f"  with the luck left in (give or take {doubt:.2f})", margin)
    report("  matches won, %", 50 * mean(wins))
    report("  ms a decision", 1000 * sum(seconds) / sum(decisions), at_most=50)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        first_release = sys.argv[1] if sys.argv[1:] else install_first_release(Path(scratch))
        for rule_set, length in ROUNDS.items():
            measure(first_release, rule_set, length)
    finish()
