"""Speed beside another release: python tests/benchmarks/releases.py OTHER_PYTHON [GAME...]

OTHER_PYTHON is the interpreter of a virtual environment in which that release is installed.
The two take turns at the same work, and each figure is the median of the pairs' ratios.
"""

import json
import subprocess
import sys
from contextlib import ExitStack, contextmanager
from pathlib import Path
from statistics import median, quantiles

from measuring import command, finish, report

from support import GAMES

LEAST_RATIO = 0.95
# Studies of these games are to be so many times as fast as release 1.1's.
STUDY_RATIOS = {"matgo": 3, "go-stop": 3, "sakura": 3}
# A process can be a few per cent quicker by the luck of its memory layout, so several are started.
LAUNCHES, PAIRS_A_LAUNCH = 4, 4
SECONDS_A_RUN = 0.5  # a study also spends some hundredths of a second on its report
WORK = {"random": "a study of random bots", "greedy": "a study of greedy bots", "step": "a Match"}


@contextmanager
def timer_in(python):
    """A function that has a new process play some matches, and returns its deals and seconds."""
    script = Path(__file__).with_name("release_timer.py")
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "encoding": "utf-8"}
    with subprocess.Popen([python, "-I", script], **pipes) as process:

        def timer(*case):
            print(json.dumps(case), file=process.stdin, flush=True)
            return json.loads(process.stdout.readline() or sys.exit(f"{python} failed at {case}"))

        yield timer


def matches_for_a_run(timer, game, work):
    matches = 1
    while (seconds := timer(game, work, matches)[1]) < SECONDS_A_RUN / 2:
        matches *= 2
    return max(round(matches * SECONDS_A_RUN / seconds), 1)


def ratios_of(other, game, work):
    """This release's deals a CPU second over the other's. Each goes first in half of the pairs."""
    ratios, matches = [], 0
    for _ in range(LAUNCHES):
        with ExitStack() as stack:
            timers = [stack.enter_context(timer_in(python)) for python in (sys.executable, other)]
            for timer in timers:
                timer(game, work, 5)  # loads the variant, and fills the caches
            matches = matches or matches_for_a_run(timers[0], game, work)
            for pair in range(PAIRS_A_LAUNCH):
                runs = {t: t(game, work, matches) for t in (timers[::-1] if pair % 2 else timers)}
                ours, theirs = (deals / seconds for deals, seconds in map(runs.get, timers))
                ratios.append(ours / theirs)
    return ratios


def main(other, *games):
    for python in (sys.executable, other):
        version = command("--version", python=python).output
        print(f"{python}: {' '.join(version.split())}")
        if "kernel: compiled" not in version:
            sys.exit("The target is for the compiled kernel.")
    for game in games or ["standard", *GAMES]:
        if command("show", game, python=other).code:
            print(f"{game}: the other release does not have it")
            continue
        for work, words in WORK.items():
            ratios = ratios_of(other, game, work)
            low, _, high = quantiles(ratios)
            label = f"{game}, {words} (quartiles {low:.2f}, {high:.2f})"
            least = LEAST_RATIO if work == "step" else STUDY_RATIOS.get(game, LEAST_RATIO)
            report(label, median(ratios), at_least=least)


if __name__ == "__main__":
    main(*sys.argv[1:] or sys.exit(__doc__))
    finish()
