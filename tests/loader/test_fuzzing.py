import random

import pytest

from support.fuzzing import FUZZERS


@pytest.mark.parametrize("reader", FUZZERS)
@pytest.mark.slow
def test_mangled_input_loads_or_gets_a_located_error(reader, tmp_path):
    """A quick share of the long run, `tests/benchmarks/fuzz.py`. The fuzzers make the checks."""
    for seed in range(500):
        FUZZERS[reader](random.Random(seed), tmp_path)
