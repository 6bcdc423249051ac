"""The related games against naive referees: python tests/benchmarks/games_agreement.py [ROUNDS]

Each game gets ROUNDS seeded rounds (20,000 by default), shared evenly among its seatings, and a
quarter as many again with cards' tags and weights changed at random. Hachi-hachi gets half as
many again in their place, with random options and rare deals laid out. Names of games after ROUNDS
limit the run to those. The exit status is 1 if anything disagreed.
"""

import sys
import time
from collections import Counter
from functools import partial
from itertools import count
from pathlib import Path

import koikoi

sys.path.insert(0, str(Path(__file__).parents[1]))

from support.naive_games.comparing import (
    SEATINGS,
    compare,
    compare_laid_out,
    compare_with_changed_cards,
)
from support.naive_games.table import DisagreementError

MOST_SHOWN = 30


def run(check, rounds):
    seen, disagreements = Counter(), []
    for seed in count():
        # A round that disagrees is the last of its match to be checked.
        if seen["rounds"] + len(disagreements) >= rounds:
            break
        try:
            check(seed, seen)
        except DisagreementError as error:
            disagreements.append(str(error))
    return seen, disagreements


def main(rounds=20_000, *games):
    agreed = True
    for game in games or SEATINGS:
        seen, disagreements, start = Counter(), [], time.perf_counter()
        runs = {"changed cards": (partial(compare_with_changed_cards, game), int(rounds) / 4)}
        if game == "hachi-hachi":
            runs = {"laid out": (compare_laid_out, int(rounds) / 2)}
        for mod in SEATINGS[game]:
            variant = koikoi.load_variant(game, mods=[mod] if mod else [])
            check = partial(compare, game, variant, teams=mod == "teams")
            runs[mod or game] = check, int(rounds) / len(SEATINGS[game])
        for name, (check, share) in runs.items():
            events, errors = run(check, share)
            seen += events
            disagreements += [f"{name}, {error}" for error in errors]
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
