"""What plugins that act cost a study: python tests/benchmarks/acting.py [MOD...]"""

import sys
import time
from statistics import median

from measuring import REPEATS, finish, report

import koikoi
from koikoi.kernel import kernel_mode
from support import ACTING

# 30,000 deals a second where standard plays 700,000
LEAST_PERCENT = {"sweep-bonus": 4.29}
STANDARD_MATCHES = 20_000
MATCHES = 1500


def deals_a_cpu_second(variant, matches):
    started = time.process_time()
    [result] = koikoi.simulate(variant, matches=matches, players="random", seed=1, jobs=1).results
    return result.deals / (time.process_time() - started)


def main(names):
    if kernel_mode() != "compiled":
        sys.exit("The targets are for the compiled kernel.")
    standard = koikoi.load_variant("standard")
    variants = {name: koikoi.load_variant(name) for name in names or ACTING}
    pairs = {name: [] for name in variants}
    for _ in range(REPEATS):
        # Each pair is taken together, so that a busy spell slows both.
        for name, variant in variants.items():
            plain = deals_a_cpu_second(standard, STANDARD_MATCHES)
            pairs[name].append((plain, deals_a_cpu_second(variant, MATCHES)))
    every_plain = [plain for taken in pairs.values() for plain, _ in taken]
    report("standard: deals a CPU second", median(every_plain))
    for name, taken in pairs.items():
        report(f"{name}: deals a CPU second", median(speed for _, speed in taken))
        percent = median(100 * speed / plain for plain, speed in taken)
        report("  of standard's, %", percent, at_least=LEAST_PERCENT.get(name))


if __name__ == "__main__":
    main(sys.argv[1:])
    finish()
