"""Improves the planner's weights: python tests/benchmarks/tuning.py [STEPS]

At each step the weights are nudged one way and the opposite way, the two play the same deals from
every side, and the weights move toward the winner. It prints them as `weights.py` has them.
`nintendo`, `koikoi-japan`, `ten-hand` and `hachi-hachi` are left out, to check the result on.
"""

import random
import sys
from statistics import fmean

import koikoi
from koikoi.game.bots.calibration import calibrate
from koikoi.kernel import dealing, rounds
from koikoi.kernel.playouts.planning import Planner, play_out
from koikoi.kernel.playouts.weights import WEIGHTS
from koikoi.kernel.rng import Rng
from koikoi.kernel.state import State
from koikoi.rules.variant import rulebook

TAUGHT_BY = ["standard", "fuda-wiki", "dojo", "seven-hand", "clubhouse-ds", "hanafuda-online"]
TAUGHT_BY += ["hana-awase", "min-hwatu", "three-players", "matgo", "go-stop", "mushi"]
# At a higher rate the weights wander off with the luck of the deals.
DEALS, RATE = 500, 1.0
# A greater margin counts as this many spreads, so that one deal cannot decide a step.
MOST_SPREADS = 12
START = [(name, value) for name, values in WEIGHTS.items() for value in values]
# Only the weights of a play may be negative.
LEAST = [-1000 if name[0].isdigit() else 0 for name, _ in START]
# A play's weight of 0 is for cards that such a month cannot have.
NUDGES = [30 * (value != 0) if name[0].isdigit() else max(1, value / 4) for name, value in START]


def as_weights(numbers):
    weights = {}
    for (name, _), number, least in zip(START, numbers, LEAST, strict=True):
        weights[name] = (*weights.get(name, ()), max(round(number), least))
    return weights


def margins(config, one, other, seeds):
    """One planner's lead over the other on each deal, from each side."""
    state, rng, sides = State(config), Rng(0), config.sides
    for seed in seeds:
        for side in range(sides):
            rounds.start_match(state, 0)
            dealing.deal_shuffled(state, rng, seed)
            play_out(state, tuple(one if each == side else other for each in config.side_of))
            gains = [a + b for a, b in zip(state.payments, state.paid, strict=True)][:sides]
            yield (sides * gains[side] - sum(gains)) / (sides - 1)


def main(steps):
    rng, now = random.Random(0), [value for _, value in START]
    games, mean = list(map(koikoi.load_variant, TAUGHT_BY)), [0] * len(now)
    for step in range(steps):
        game = games[step % len(games)]
        config, spread = rulebook(game).config, calibrate(game).spread
        nudge = [rng.choice((-size, size)) for size in NUDGES]
        pair = [
            Planner(config, as_weights([n + sign * d for n, d in zip(now, nudge, strict=True)]))
            for sign in (1, -1)
        ]
        leads = margins(config, *pair, range(step * DEALS, (step + 1) * DEALS))
        lead = fmean(max(-MOST_SPREADS, min(one / spread, MOST_SPREADS)) for one in leads)
        pull = RATE * (1 - step / steps) * lead
        now = [max(n + pull * d, least) for n, d, least in zip(now, nudge, LEAST, strict=True)]
        if step >= steps // 2:
            mean = [m + n / (steps - steps // 2) for m, n in zip(mean, now, strict=True)]
    print(as_weights(mean))


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 2000)
