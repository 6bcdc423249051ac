"""How often a study of equal rules has a clear finding: python tests/benchmarks/false_findings.py

A run counts if any change, verdict on a seat, or odd yaku in its whole report is false.
"""

from measuring import finish, report

import koikoi
from support.null_studies import NullStudies

MOST_PERCENT = 5
# By variant and matches in a batch: the variants, batches and runs of each kind of study.
# Nine variants are those of `--explain` with eight house rules.
CASES = {
    ("standard", 1): [(2, 2, 500), (2, 5, 500), (2, 20, 500), (2, 100, 300), (9, 20, 200)],
    ("standard", 20): [(2, 100, 300), (9, 100, 120)],
    ("matgo", 1): [(2, 5, 500), (2, 20, 500), (2, 100, 300), (9, 100, 100)],
    ("matgo", 3): [(2, 100, 200)],
    ("three-players", 1): [(4, 50, 200)],
}
POOL, WHOLE_RUNS = 1000, 200


def whole_study_misleads(variants, seed):
    [_, found] = koikoi.simulate(variants[0], against=variants[1], matches=100, seed=seed).results
    return any(not change.within_noise for change in found.differences.values())


def main():
    print("Runs with a false finding, in percent")
    for (name, batch_size), studies in CASES.items():
        null = NullStudies(koikoi.load_variant(name), batch_size, POOL)
        for variants, batches, runs in studies:
            false = sum(null.has_false_finding(variants, batches) for _ in range(runs))
            label = f"{name}, {variants} variants, {batches * batch_size:,} matches, {runs:,} runs"
            report(label, 100 * false / runs, at_most=MOST_PERCENT)
    # Dealing a shuffled deck in other packets changes the hands, and not their odds.
    packets = [koikoi.load_variant("standard", overrides={"packet_size": n}) for n in (2, 4)]
    false = sum(whole_study_misleads(packets, seed) for seed in range(WHOLE_RUNS))
    label = f"standard in other packets, 100 matches, {WHOLE_RUNS} whole runs"
    report(label, 100 * false / WHOLE_RUNS, at_most=MOST_PERCENT)
    finish()


if __name__ == "__main__":
    main()
