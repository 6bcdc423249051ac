"""Today's hard bot against another release's: python tests/benchmarks/rivalry.py PYTHON [GAME...]

PYTHON is the interpreter of a virtual environment in which that release is installed. It keeps its
own copy of each match, in a process of its own, and plays every side but one. Each shuffle is
played from every side. The tally is printed after each shuffle, so a run may be stopped early.
"""

import argparse
import json
import os
import subprocess
import sys
import time
from concurrent.futures import ProcessPoolExecutor
from functools import cache, partial
from statistics import mean, stdev
from typing import NamedTuple

import rival_player
from measuring import finish, report
from rival_player import deal_by_seat, load_variant

import koikoi
from koikoi.rules.variant import rulebook

# The share of matches to win, with the interval above an even share. Under any other game the
# interval must only reach an even share.
TO_WIN = {"matgo": 0.58}
MOST_MILLISECONDS = 150


class Outcome(NamedTuple):
    """One match, for today's bot. A decision is a move at which there was a choice."""

    won: float
    lead: float
    rounds: int
    seconds: float
    decisions: int
    other_seconds: float
    other_decisions: int


@cache
def other_release(python):
    """A function that sends a line to the other release, and another that returns its answer."""
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "encoding": "utf-8"}
    process = subprocess.Popen([python, "-I", rival_player.__file__], **pipes)
    tell = partial(print, file=process.stdin, flush=True)

    def ask(word):
        tell(word)
        return json.loads(process.stdout.readline() or sys.exit(f"{python} has failed"))

    return tell, ask


def play(python, game, seed, side):
    (tell, ask), variant, bot = other_release(python), load_variant(game), koikoi.load_bot("hard")
    match, config = koikoi.Match(variant, seed), rulebook(variant).config
    seconds, decisions = [0, 0], [0, 0]
    tell("new", game, seed)
    while not match.is_over:
        is_other = config.side_of[match.seat] != side
        decisions[is_other] += len(match.legal_moves) > 1
        started = time.process_time()
        move, taken = ask("ask") if is_other else (match.ask(bot), None)
        seconds[is_other] += taken if is_other else time.process_time() - started
        match.apply(move)
        tell(move)
    if ask("end") != list(match.totals):
        sys.exit(f"The releases score seed {seed} of {game} differently.")
    won = side in match.winners if match.winners else 1 / config.sides
    totals = match.totals[: config.sides]
    lead = (config.sides * totals[side] - sum(totals)) / (config.sides - 1)
    return Outcome(won, lead, match.round, seconds[0], decisions[0], seconds[1], decisions[1])


def play_shuffle(python, game, sides, seed):
    """The mean of its matches, which are not independent of one another."""
    matches = [play(python, game, seed, side) for side in range(sides)]
    return Outcome(*map(mean, zip(*matches, strict=True)))


def ratio(tops, bottoms):
    """The ratio of two sums, and half the width of its 95% interval."""
    value = sum(tops) / sum(bottoms)
    errors = [top - value * bottom for top, bottom in zip(tops, bottoms, strict=True)]
    return value, 1.96 * stdev(errors) / len(tops) ** 0.5 / mean(bottoms)


def measure(python, game, matches, first_seed, jobs):
    sides, shuffles = rulebook(load_variant(game)).config.sides, []
    seeds = range(first_seed, first_seed + max(matches // sides, 2))
    with ProcessPoolExecutor(jobs, initializer=deal_by_seat) as pool:
        for shuffle in pool.map(partial(play_shuffle, python, game, sides), seeds):
            shuffles.append(shuffle)
            if len(shuffles) < 2:
                continue
            each = Outcome(*zip(*shuffles, strict=True))
            won, doubt = ratio(each.won, [1] * len(shuffles))
            margin, margin_doubt = ratio(each.lead, each.rounds)
            ours = 1000 * sum(each.seconds) / sum(each.decisions)
            theirs = 1000 * sum(each.other_seconds) / sum(each.other_decisions)
            print(
                f"{game}, {sides * len(shuffles)} matches: won {won:.1%} ± {doubt:.1%}, "
                f"{margin:+.2f} ± {margin_doubt:.2f} a round, {ours:.0f} ms to {theirs:.0f}",
                flush=True,
            )
    even, target = round(100 / sides, 2), TO_WIN.get(game)
    report(f"{game}: matches won, %", 100 * won, at_least=target and round(100 * target))
    report("  the low end of its 95% interval", 100 * (won - doubt), at_least=target and even)
    report("  the high end", 100 * (won + doubt), at_least=even)
    report(f"  points a round (give or take {margin_doubt:.2f})", margin)
    report(f"  CPU ms a decision (the other takes {theirs:.0f})", ours, at_most=MOST_MILLISECONDS)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("python")
    parser.add_argument("games", nargs="*", default=["matgo", "standard"])
    parser.add_argument("--matches", type=int, default=200, help="for each game")
    parser.add_argument("--first-seed", type=int, default=0, help="to add to an earlier run")
    parser.add_argument("--jobs", type=int, default=os.cpu_count())
    given = parser.parse_args()
    for name in given.games:
        measure(given.python, name, given.matches, given.first_seed, given.jobs)
    finish()
