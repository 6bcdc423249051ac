"""The long fuzzing run: python tests/benchmarks/fuzz.py [INPUTS] [READER...]"""

import random
import sys
import tempfile
import time
import traceback
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1]))
from support.fuzzing import FUZZERS


def main(inputs="100000", *readers):
    failures = 0
    for reader in readers or FUZZERS:
        slowest = failed = 0
        with tempfile.TemporaryDirectory() as folder:
            for seed in range(int(inputs)):
                started = time.perf_counter()
                try:
                    FUZZERS[reader](random.Random(seed), Path(folder))
                except Exception:
                    failed += 1
                    print(f"{reader}, seed {seed}:", traceback.format_exc(limit=-3), flush=True)
                slowest = max(slowest, time.perf_counter() - started)
        print(
            f"{reader}: {int(inputs):,} inputs, {failed} failed, the slowest took {slowest:.2f} s",
            flush=True,
        )
        failures += failed
    return bool(failures)


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
