"""What the tests of a study's workers share."""

import json
import os
import signal
import subprocess
import time
from contextlib import contextmanager, suppress

from support import KOIKOI, run

PLUGGED = ("--set", "plugins.house=on", "--plugin-path", "plugins")
# A plugin that leaves a file once its process has finished some matches
MARKS_BUSY = """
    import itertools, os
    rounds = itertools.count()

    @hookimpl
    def koikoi_payments():
        if next(rounds) == 2000:
            open(f"{os.getpid()}.busy", "w").close()
"""


def study(*arguments, runner=run):
    """The figures of one small comparison."""
    usual = ("--matches", 61, "--seed", 3, "--players", "normal,easy", "--format", "json")
    output = runner("simulate", "dojo", "--against", "standard", *usual, *arguments).stdout
    return [result | {"seconds": 0} for result in json.loads(output)["results"]]


def wait_for(condition):
    deadline = time.monotonic() + 90
    while not condition():
        assert time.monotonic() < deadline, "gave up waiting"
        time.sleep(0.02)


@contextmanager
def endless_study(*arguments):
    """The command, in a process group of its own that does not outlive the block."""
    with subprocess.Popen(
        [*KOIKOI, "simulate", "standard", "--matches", "1000000000", *map(str, arguments)],
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        start_new_session=True,
    ) as process:
        try:
            yield process
        finally:
            with suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGKILL)


def group_is_empty(process):
    try:
        os.killpg(process.pid, 0)
    except ProcessLookupError:
        return True
    return False
