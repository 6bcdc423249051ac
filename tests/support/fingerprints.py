"""Prints a hash of many seeded matches and studies, to compare two builds of the kernel."""

import hashlib
import random
import sys

import koikoi
from koikoi.kernel import kernel_mode
from support import PLUGINS, RULE_SETS, played, random_rules


def main():
    print(kernel_mode(), file=sys.stderr)
    variants = [koikoi.load_variant(name, overrides={"rounds": 3}) for name in RULE_SETS + PLUGINS]
    variants += [
        koikoi.load_variant(random_rules.variant(random.Random(n)) | {"rounds": 2})
        for n in range(20)
    ]
    for seed, variant in enumerate(variants):
        record = played(variant, seed, ("search:16", "greedy" if seed % 2 else "random")).record()
        [found] = koikoi.simulate(
            variant, matches=6, players=("random", "greedy"), seed=seed
        ).results
        text = repr((record.to_document(), found.figures, found.scores))
        print(variant.name, hashlib.sha256(text.encode()).hexdigest())


if __name__ == "__main__":
    main()
