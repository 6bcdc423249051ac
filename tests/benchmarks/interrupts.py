"""Ctrl-C at varied moments of a wide sweep: each must give its partial report. Linux only."""

import json
import os
import random
import signal
import subprocess
import time
from pathlib import Path

from measuring import finish, report

from support.studies import endless_study, group_is_empty, wait_for

RUNS = 50
SWEEP = "score_cap=" + ",".join(map(str, range(10, 50)))
SECONDS_TO_GIVE_UP = 20


def seconds_to_report(run, delay):
    """From the first signal to the end of the process, or None if anything is amiss."""
    with endless_study("--sweep", SWEEP, "--jobs", 4, "--format", "json") as process:
        # The study has begun once its first worker has.
        wait_for(Path(f"/proc/{process.pid}/task/{process.pid}/children").read_text)
        time.sleep(delay)
        send = os.killpg if run % 2 else os.kill
        started = time.perf_counter()
        send(process.pid, signal.SIGINT)
        if run % 3 == 0:
            time.sleep(run / 1000)
            send(process.pid, signal.SIGINT)
        try:
            output, errors = process.communicate(timeout=SECONDS_TO_GIVE_UP)
            study = json.loads(output)
        except (subprocess.TimeoutExpired, ValueError):
            return None
        is_whole = study["partial"] and len(study["results"]) == 40
        is_clean = (process.returncode, errors) == (130, b"") and group_is_empty(process)
        return time.perf_counter() - started if is_whole and is_clean else None


def main():
    # A background job starts with Ctrl-C ignored, and the command would inherit that.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    rng = random.Random(0)
    # Cubing crowds the moments towards the start, while workers are still being made.
    times = [seconds_to_report(run, 2 * rng.random() ** 3) for run in range(RUNS)]
    reported = [seconds for seconds in times if seconds is not None]
    report(f"Partial reports from {RUNS} interrupted sweeps", len(reported), at_least=RUNS)
    report("Seconds from Ctrl-C to the report, at worst", max(reported, default=0), at_most=3)
    finish()


if __name__ == "__main__":
    main()
