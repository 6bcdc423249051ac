import json
import os
import signal
from pathlib import Path

import pytest

import koikoi
from koikoi.study import simulation
from koikoi.study.interrupts import one_interrupt, uninterrupted
from support import posix_only, standard
from support.studies import MARKS_BUSY, PLUGGED, endless_study, group_is_empty, wait_for

pytestmark = posix_only


def interrupted(*arguments, jobs, target="group"):
    """The output of a study that gets Ctrl-C once every worker is busy."""
    with endless_study(*arguments, "--jobs", jobs, *PLUGGED) as process:
        wait_for(lambda: len(list(Path().glob("*.busy"))) == jobs)
        (os.killpg if target == "group" else os.kill)(process.pid, signal.SIGINT)
        output, errors = process.communicate(timeout=60)
        assert group_is_empty(process)
    assert (process.returncode, errors) == (130, b"")
    return output.decode()


@pytest.mark.parametrize("target", ["group", "process"])
@pytest.mark.parametrize("jobs", [1, 2])
@pytest.mark.sweep
def test_ctrl_c_stops_the_workers_and_reports_what_is_finished(plugin, jobs, target):
    plugin(MARKS_BUSY)
    report = json.loads(interrupted("--format", "json", jobs=jobs, target=target))
    [found] = report["results"]
    assert report["partial"]
    assert found["rounds"] == 12 * found["matches"] > 0


@pytest.mark.parametrize("jobs", [1, 2])
def test_ctrl_c_does_not_wait_for_a_move(plugin, jobs):
    plugin("""
        import os

        def ponder(view, rng):
            open(f"{os.getpid()}.busy", "w").close()
            while True:
                pass

        @hookimpl
        def koikoi_bots():
            return {"ponder": ponder}
    """)
    output = interrupted("--players", "house:ponder,greedy", jobs=jobs)
    assert output.startswith("PARTIAL")
    assert "No match was finished." in output


def test_a_second_ctrl_c_does_not_cost_the_report(monkeypatch):
    summarise = simulation.summarise

    def press(*arguments):
        signal.raise_signal(signal.SIGINT)

    def summarise_under_ctrl_c(*arguments):
        press()
        return summarise(*arguments)

    monkeypatch.setattr("koikoi.study.simulation.summarise", summarise_under_ctrl_c)
    with pytest.raises(KeyboardInterrupt) as caught:
        koikoi.simulate(standard(), matches=50, progress=press)
    assert (caught.value.study.partial, caught.value.study.results[0].matches) == (True, 1)
    assert signal.getsignal(signal.SIGINT) is signal.default_int_handler


def test_ctrl_c_works_again_after_a_bot_swallows_one():
    caught = 0
    with one_interrupt():
        for _ in range(2):
            try:
                signal.raise_signal(signal.SIGINT)
            except KeyboardInterrupt:
                caught += 1
    assert caught == 2


def test_ctrl_c_waits_for_the_end_of_a_step():
    steps = []

    def step():
        with uninterrupted():
            signal.raise_signal(signal.SIGINT)
            steps.append("done")

    with pytest.raises(KeyboardInterrupt):
        step()
    assert steps == ["done"]
