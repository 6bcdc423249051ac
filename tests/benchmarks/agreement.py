"""How often each bot picks the recorded move: python tests/benchmarks/agreement.py FOLDER"""

import random
import sys
from collections import Counter
from pathlib import Path

import koikoi

KINDS = {"play": "a card to play", "take": "a card to take", "stop": "stop or koi-koi"}


def main(folder):
    bots = {name: koikoi.load_bot(name) for name in ("random", "greedy", "search")}
    decisions, agreed, rng = Counter(), Counter(), random.Random(1)
    paths = sorted(Path(folder).rglob("*.json"))
    if not paths:
        sys.exit(f"{folder} holds no records.")
    for path in paths:
        for view, move in koikoi.replay(koikoi.load_record(path)):
            if len(view.legal_moves) > 1:
                kind = view.legal_moves[0].kind
                decisions[kind] += 1
                agreed.update((kind, name) for name, bot in bots.items() if bot(view, rng) == move)
    for kind, words in KINDS.items():
        rates = (f"{name} {agreed[kind, name] / decisions[kind]:.1%}" for name in bots)
        print(f"{words}, {decisions[kind]:,} decisions:", ", ".join(rates))


if __name__ == "__main__":
    main(*sys.argv[1:])
