"""What the benchmarks share. Each prints its figures beside their targets, and fails on a miss."""

import os
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path
from statistics import median

# The benchmarks import this module first, and then find `support`.
sys.path.insert(0, str(Path(__file__).parents[1]))

REPEATS = 5
_missed = []


@dataclass
class Run:
    output: str
    code: int
    seconds: float
    megabytes: float  # the peak of the largest process


def command(*arguments, python=sys.executable, **environment):
    """Run the real command as a whole process."""
    with tempfile.TemporaryFile("w+", encoding="utf-8") as output:
        started = time.perf_counter()
        process = subprocess.Popen(
            [python, "-m", "koikoi", *map(str, arguments)],
            stdout=output,
            env=os.environ | environment,
        )
        _, status, usage = os.wait4(process.pid, 0)
        seconds = time.perf_counter() - started
        output.seek(0)
        scale = 2**20 if sys.platform == "darwin" else 2**10
        return Run(
            output.read(), os.waitstatus_to_exitcode(status), seconds, usage.ru_maxrss / scale
        )


def median_of(measure):
    return median(measure() for _ in range(REPEATS))


def report(label, value, at_least=None, at_most=None):
    """Print a figure. A ratio is always of two measurements taken one after the other."""
    met = (at_least is None or value >= at_least) and (at_most is None or value <= at_most)
    target = "".join(
        f" {sign} {bound:,}"
        for sign, bound in ((">=", at_least), ("<=", at_most))
        if bound is not None
    )
    shown = f"{value:,.0f}" if abs(value) >= 100 else f"{value:.2f}"
    print(f"{label:<62}{shown:>10}{target}{'' if met else '  MISSED'}", flush=True)
    _missed.extend([] if met else [label])


def finish():
    sys.exit(f"Missed: {'; '.join(_missed)}" if _missed else 0)
