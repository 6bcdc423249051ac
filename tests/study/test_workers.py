import json
import os
import signal
import socket
import subprocess
import sys
import time
from pathlib import Path

import pytest

import koikoi
from koikoi.study import executors
from support import ANIMAL_RUN, KOIKOI, posix_only, run, run_process

PLUGGED = ("--set", "plugins.house=on", "--plugin-path", "plugins")


def figures(output):
    return [result | {"seconds": 0} for result in json.loads(output)["results"]]


def study(*arguments, runner=run):
    usual = ("--matches", 61, "--seed", 3, "--players", "greedy,random", "--format", "json")
    return figures(runner("simulate", "dojo", "--against", "standard", *usual, *arguments).stdout)


def wait_for(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline, "gave up waiting"
        time.sleep(0.02)


def test_the_number_of_jobs_changes_no_figure(write, monkeypatch):
    write("plugins/house.py", ANIMAL_RUN)
    alone = study("--jobs", 1, *PLUGGED)
    assert alone[0]["matches"] == 61
    assert study("--jobs", 3, *PLUGGED, runner=run_process) == alone
    monkeypatch.setattr(executors, "_start_method", lambda: "spawn")  # as on Windows and macOS
    assert study("--jobs", 2, *PLUGGED) == alone


def test_workers_are_not_forked_beside_a_thread_that_threading_did_not_start():
    program = """if True:
        import _thread, threading
        from koikoi.study import executors
        lock, running = threading.Lock(), threading.Event()
        lock.acquire()
        _thread.start_new_thread(lambda: (running.set(), lock.acquire()), ())
        running.wait()
        print(executors._start_method())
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


@posix_only
@pytest.mark.parametrize("jobs", [1, 2])
def test_ctrl_c_stops_the_workers_and_reports_what_is_finished(plugin, jobs):
    plugin("""
        import itertools, os
        rounds = itertools.count()

        @hookimpl
        def koikoi_payments():
            if next(rounds) == 2000:
                open(f"{os.getpid()}.busy", "w").close()
    """)
    arguments = ["standard", "--matches", "1000000000", "--jobs", str(jobs), "--format", "json"]
    with subprocess.Popen(
        [*KOIKOI, "simulate", *arguments, *PLUGGED],
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        start_new_session=True,
    ) as process:
        try:
            wait_for(lambda: len(list(Path().glob("*.busy"))) == jobs)
            os.killpg(process.pid, signal.SIGINT)
            output, errors = process.communicate(timeout=60)
        finally:
            process.kill()
    report = json.loads(output)
    assert (process.returncode, errors, report["partial"]) == (130, b"", True)
    assert report["results"][0]["rounds"] == 12 * report["results"][0]["matches"] > 0
    for marker in Path().glob("*.busy"):
        with pytest.raises(ProcessLookupError):
            os.kill(int(marker.stem), 0)


def test_progress_counts_up_to_the_matches():
    seen = []
    koikoi.simulate(koikoi.load_variant("dojo"), matches=250, progress=seen.append)
    assert (seen == sorted(seen), seen[-1]) == (True, 250)


@pytest.fixture
def cluster():
    """A real scheduler and worker on loopback, started as the manual says."""
    pytest.importorskip("distributed")
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]
    address = f"127.0.0.1:{port}"
    local = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]
    commands = (["scheduler", "--port", str(port)], ["worker", address, "--no-nanny"])
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    processes = [
        subprocess.Popen([sys.executable, "-m", "dask", *command, *local], **quiet)
        for command in commands
    ]
    yield address
    for process in processes:
        process.kill()
        process.wait()


def test_a_dask_cluster_gives_the_figures_of_a_local_run(cluster, plugin, write):
    import distributed

    with distributed.Client(cluster, timeout=90) as client:
        client.wait_for_workers(1, timeout=90)
    write("plugins/house.py", ANIMAL_RUN)
    assert study("--cluster", cluster, *PLUGGED, runner=run_process) == study("--jobs", 1, *PLUGGED)
    plugin("@hookimpl\ndef koikoi_payments(): return 1 / 0")
    failed = run_process("simulate", "dojo", "--cluster", cluster, *PLUGGED)
    assert failed.returncode == 1
    assert b"plugin house: koikoi_payments" in failed.stderr


def test_a_cluster_without_dask_says_how_to_get_it(monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    result = run("simulate", "standard", "--cluster", "127.0.0.1:1")
    assert (result.exit_code, ".[cluster]" in result.stderr) == (1, True)
