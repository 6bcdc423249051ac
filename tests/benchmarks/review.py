"""The review's time, and its agreement between seeds.

python tests/benchmarks/review.py [VARIANT[:MATCHES]...]

`easy` plays `normal`, so that there are mistakes of every size. Both seats are reviewed.
"""

import sys
import time
from statistics import fmean, median

from measuring import finish, report

import koikoi

MOST_SECONDS = {"standard": 15}


def measure(name, matches):
    variant, seconds, pairs = koikoi.load_variant(name), [], []
    for number in range(matches):
        match = koikoi.Match(variant, seed=number)
        match.play_out(
            [koikoi.load_bot("easy"), *[koikoi.load_bot("normal")] * (variant.players - 1)]
        )
        reviews = []
        for seed in (1, 2):
            started = time.process_time()
            reviews.append(koikoi.review(match.record(), seed=seed).decisions)
            seconds.append(time.process_time() - started)
        pairs += [*zip(*reviews, strict=True), *zip(*reversed(reviews), strict=True)]
    mistakes = [(one, other) for one, other in pairs if one.verdict == "mistake"]
    print(f"{name}: {len(pairs) // 2:,} decisions, and {len(mistakes):,} mistakes under two seeds")
    report("CPU seconds for a match", median(seconds), at_most=MOST_SECONDS.get(name))
    report("The same best move", fmean(one.best == other.best for one, other in pairs))
    report("The same verdict", fmean(one.verdict == other.verdict for one, other in pairs))
    held = fmean(other.loss.mean > 0 for _, other in mistakes)
    report("Mistakes that are again worse than the best", held, at_least=0.9)
    report("Mistakes that are again mistakes", fmean(o.verdict == "mistake" for _, o in mistakes))
    first, again = (fmean(pair[n].loss.mean for pair in mistakes) for n in (0, 1))
    report("Their loss under the other seed, over the first", again / first)


if __name__ == "__main__":
    for argument in sys.argv[1:] or ["standard:5", "matgo:3"]:
        name, _, matches = argument.partition(":")
        measure(name, int(matches or 1))
    finish()
