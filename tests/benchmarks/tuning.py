"""Finds the planner's weights: python tests/benchmarks/tuning.py [STEPS]

At each step the weights are nudged one way and the opposite way, the two play the same deals from
both seats, and the weights move toward the winner. It prints them as `weights.py` has them.
The rule sets that `rivalry.py` measures are left out, so that they stay unseen.
"""

import random
import sys
from math import sqrt

import koikoi
from koikoi.kernel import dealing, rounds
from koikoi.kernel.playouts.planning import Planner, play_out
from koikoi.kernel.playouts.weights import WEIGHTS
from koikoi.kernel.rng import Rng
from koikoi.kernel.state import State
from koikoi.rules.variant import rulebook

TAUGHT_BY = ["standard", "fuda-wiki", "dojo", "seven-hand", "clubhouse-ds", "hanafuda-online"]
TAUGHT_BY += ["hana-awase"]
DEALS, RATE = 150, 0.4
START = [(name, value) for name, values in WEIGHTS.items() for value in values]
# Only the weights of a play may be negative.
LEAST = [-1000 if name[0].isdigit() else 0 for name, _ in START]
# A play's weight of 0 is for cards that such a month cannot have.
NUDGES = [20 * (value != 0) if name[0].isdigit() else max(1, value / 4) for name, value in START]


def as_weights(numbers):
    weights = {}
    for (name, _), number, least in zip(START, numbers, LEAST, strict=True):
        weights[name] = (*weights.get(name, ()), max(round(number), least))
    return weights


def margins(config, one, other, seeds):
    """One planner's lead over the other on each deal, from each seat."""
    state, rng = State(config), Rng(0)
    for seed in seeds:
        for seat, planners in enumerate([(one, other), (other, one)]):
            rounds.start_match(state, 0)
            dealing.deal_shuffled(state, rng, seed)
            play_out(state, planners)
            paid = state.payments
            yield paid[seat] - paid[1 - seat]


def spread_of(config):
    planner = Planner(config, WEIGHTS)
    return sqrt(sum(lead**2 for lead in margins(config, planner, planner, range(2000))) / 4000)


def main(steps):
    rng, now = random.Random(0), [value for _, value in START]
    games = [rulebook(koikoi.load_variant(name)).config for name in TAUGHT_BY]
    spreads, mean = list(map(spread_of, games)), [0] * len(now)
    for step in range(steps):
        config, spread = games[step % len(games)], spreads[step % len(games)]
        nudge = [rng.choice((-size, size)) for size in NUDGES]
        pair = [
            Planner(config, as_weights([n + sign * d for n, d in zip(now, nudge, strict=True)]))
            for sign in (1, -1)
        ]
        lead = sum(margins(config, *pair, range(step * DEALS, (step + 1) * DEALS)))
        pull = RATE * (1 - step / steps) * lead / (2 * DEALS * spread)
        now = [max(n + pull * d, least) for n, d, least in zip(now, nudge, LEAST, strict=True)]
        if step >= steps // 2:
            mean = [m + n / (steps - steps // 2) for m, n in zip(mean, now, strict=True)]
    print(as_weights(mean))


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 20_000)
