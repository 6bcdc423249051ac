"""Matches and episodes that Python steps: python tests/benchmarks/stepping.py

Each rate is paired with a study's, and scaled to a machine where that plays 700,000 deals a second.
"""

import random
import time

from acting import STANDARD_MATCHES, deals_a_cpu_second
from measuring import finish, median_of, report

import koikoi
import koikoi.env

STANDARD = koikoi.load_variant()


def deals_of_a_loop():
    rng, deals = random.Random(0), 0
    for seed in range(300):
        match = koikoi.Match(STANDARD, seed)
        while not match.is_over:
            match.apply(rng.choice(match.legal_moves))
        deals += len(match.results)
    return deals


def steps_of_the_environment():
    """Each step has its observation made, and an action picked from the mask."""
    table, rng, steps = koikoi.env.env(STANDARD), random.Random(0), 0
    for seed in range(100):
        table.reset(seed)
        for _agent in table.agent_iter():
            seen, _, is_over, _, _ = table.last()
            table.step(None if is_over else rng.choice(seen["action_mask"].nonzero()[0]))
            steps += 1
    return steps


def scaled_rate(work):
    started = time.process_time()
    rate = work() / (time.process_time() - started)
    return rate * 700_000 / deals_a_cpu_second(STANDARD, STANDARD_MATCHES)


if __name__ == "__main__":
    for label, work, target in (
        ("legal_moves and apply: deals a second", deals_of_a_loop, 5000),
        ("the environment: steps a second", steps_of_the_environment, 30_000),
    ):
        report(label, median_of(lambda work=work: scaled_rate(work)), at_least=target)
    finish()
