"""The related games against naive referees: python tests/benchmarks/games_agreement.py [ROUNDS]

Each game gets ROUNDS seeded rounds (20,000 by default), shared evenly among its seatings. Names of
games after ROUNDS limit the run to those. The exit status is 1 if anything disagreed.
"""

import sys
import time
from collections import Counter
from itertools import count
from pathlib import Path

import koikoi

sys.path.insert(0, str(Path(__file__).parents[1]))

from support.naive_games.comparing import SEATINGS, compare
from support.naive_games.table import DisagreementError

MOST_SHOWN = 30


def run(game, mod, rounds):
    variant = koikoi.load_variant(game, mods=[mod] if mod else [])
    seen, disagreements = Counter(), []
    for seed in count():
        # A round that disagrees is the last of its match to be checked.
        if seen["rounds"] + len(disagreements) >= rounds:
            break
        try:
            compare(game, variant, seed, seen, teams=mod == "teams")
        except DisagreementError as error:
            disagreements.append(f"{mod or game}, {error}")
    return seen, disagreements


def main(rounds=20_000, *games):
    agreed = True
    for game in games or SEATINGS:
        seen, disagreements, start = Counter(), [], time.perf_counter()
        for mod in SEATINGS[game]:
            events, errors = run(game, mod, int(rounds) / len(SEATINGS[game]))
            seen += events
            disagreements += errors
        print(
            f"{game}: {seen.pop('rounds', 0):,} rounds, {seen.pop('matches', 0):,} matches,",
            f"{len(disagreements)} disagreements, {time.perf_counter() - start:.0f} s",
        )
        print("  " + ", ".join(f"{event} {times:,}" for event, times in seen.most_common()))
        for disagreement in disagreements[:MOST_SHOWN]:
            print("  " + disagreement)
        sys.stdout.flush()
        agreed = agreed and not disagreements
    return 0 if agreed else 1


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
