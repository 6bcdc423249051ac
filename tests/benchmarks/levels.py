"""The levels' order: python tests/benchmarks/levels.py [VARIANT...]"""

import sys

from measuring import finish

import koikoi
from games import report_margin

ROUNDS = {
    ("easy", "random"): 6000,
    ("normal", "easy"): 6000,
    ("normal", "greedy"): 12_000,
    ("hard", "normal"): 1200,
}

if __name__ == "__main__":
    for name in sys.argv[1:] or ["standard"]:
        print(name)
        for players, rounds in ROUNDS.items():
            report_margin(koikoi.load_variant(name), *players, rounds)
    finish()
