"""Times the work that releases.py asks for. It uses only public names, so any release runs it."""

import json
import random
import sys
import time
from functools import cache

import koikoi

load_variant = cache(koikoi.load_variant)


def deals_of_a_study(variant, bot, matches):
    players = [bot] * getattr(variant, "players", 2)
    return koikoi.simulate(variant, matches=matches, players=players, seed=1).results[0].deals


def deals_of_stepping(variant, matches):
    rng, deals = random.Random(0), 0
    for seed in range(matches):
        match = koikoi.Match(variant, seed)
        while not match.is_over:
            match.apply(rng.choice(match.legal_moves))
        deals += len(match.results)
    return deals


if __name__ == "__main__":
    for game, work, matches in map(json.loads, sys.stdin):
        variant, started = load_variant(game), time.process_time()
        if work == "step":
            deals = deals_of_stepping(variant, matches)
        else:
            deals = deals_of_a_study(variant, work, matches)
        print(json.dumps([deals, time.process_time() - started]), flush=True)
