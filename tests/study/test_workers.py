import multiprocessing
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

import koikoi
from koikoi.study import processes
from support import ANIMAL_RUN, run_process
from support.studies import PLUGGED, study


def test_the_number_of_jobs_changes_no_figure(write, monkeypatch):
    write("plugins/house.py", ANIMAL_RUN)
    alone = study("--jobs", 1, *PLUGGED)
    assert alone[0]["matches"] == 61
    assert study("--jobs", 3, *PLUGGED, runner=run_process) == alone
    monkeypatch.setattr(processes, "_start_method", lambda: "spawn")  # as on Windows and macOS
    assert study("--jobs", 2, *PLUGGED) == alone


def test_workers_are_not_forked_beside_a_thread_that_threading_did_not_start():
    program = """if True:
        import _thread, threading
        from koikoi.study import processes
        lock, running = threading.Lock(), threading.Event()
        lock.acquire()
        _thread.start_new_thread(lambda: (running.set(), lock.acquire()), ())
        running.wait()
        print(processes._start_method())
    """
    assert subprocess.check_output([sys.executable, "-c", program]).strip() == b"spawn"


@pytest.mark.parametrize(
    ("answer", "words"),
    [("os._exit(9)", "a worker died"), ("1 / 0", "house.py:5: plugin house: koikoi_payments")],
)
def test_a_dead_worker_or_a_failing_plugin_is_an_error(plugin, answer, words):
    plugin(f"import os\n@hookimpl\ndef koikoi_payments():\n    return {answer}")
    result = run_process("simulate", "standard", "--jobs", 2, *PLUGGED)
    assert (result.returncode, result.stdout) == (1, b"")
    assert words in result.stderr.decode()
    assert b"Traceback" not in result.stderr


def test_a_study_leaves_alone_the_workers_of_another():
    dojo = koikoi.load_variant("dojo")
    short_is_running, long_is_running, short_is_over = (threading.Event() for _ in range(3))

    def hold(tell, until):
        def progress(done):
            tell.set()
            assert until.wait(90)

        return koikoi.simulate(dojo, matches=200, jobs=2, progress=progress)

    with ThreadPoolExecutor() as threads:
        short = threads.submit(hold, short_is_running, long_is_running)
        assert short_is_running.wait(90)
        long = threads.submit(hold, long_is_running, short_is_over)
        try:
            short.result()
        finally:
            short_is_over.set()
    assert [one.result().results[0].matches for one in (short, long)] == [200, 200]
    assert multiprocessing.active_children() == []


def test_progress_counts_up_to_the_matches():
    seen = []
    koikoi.simulate(koikoi.load_variant("dojo"), matches=250, progress=seen.append)
    assert (seen == sorted(seen), seen[-1]) == (True, 250)
