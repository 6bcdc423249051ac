import json
import os
import shutil
import socket
import subprocess
import sys
from pathlib import Path

import pytest

from koikoi.study import release
from support import ACTING, ANIMAL_RUN, posix_only, run, run_process
from support.studies import MARKS_BUSY, PLUGGED, endless_study, study, wait_for


class Cluster:
    """A real scheduler and workers on loopback, started as the manual says."""

    def __init__(self):
        with socket.socket() as probe:
            probe.bind(("127.0.0.1", 0))
            port = probe.getsockname()[1]
        self.address = f"127.0.0.1:{port}"
        self.processes = []
        self.start("scheduler", "--port", str(port))

    def start(self, *command, **environment):
        local = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]
        process = subprocess.Popen(
            [sys.executable, "-m", "dask", *command, *local],
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            env=os.environ | environment,
        )
        self.processes.append(process)

    def add_worker(self, **environment):
        import distributed

        self.start("worker", self.address, "--no-nanny", "--nthreads", "1", **environment)
        with distributed.Client(self.address, timeout=90) as client:
            client.wait_for_workers(len(self.processes) - 1, timeout=90)


@pytest.fixture
def cluster():
    pytest.importorskip("distributed")
    started = Cluster()
    yield started
    for process in started.processes:
        process.kill()
        process.wait()


@pytest.fixture
def old_release(write):
    """The environment of a worker whose koikoi has nothing in common with this one."""
    write("old/koikoi/__init__.py", "")
    write("old/koikoi/study/__init__.py", "")
    write("old/koikoi-0.9.dist-info/METADATA", "Name: koikoi\nVersion: 0.9\n")
    return {"PYTHONPATH": str(Path("old").resolve())}


@pytest.mark.slow
def test_a_dask_cluster_gives_the_figures_of_a_local_run(cluster, plugin, write):
    cluster.add_worker()
    write("plugins/house.py", ANIMAL_RUN)
    remote = study("--cluster", cluster.address, *PLUGGED, runner=run_process)
    assert remote == study("--jobs", 1, *PLUGGED)
    plugin("@hookimpl\ndef koikoi_payments(): return 1 / 0")
    failed = run_process("simulate", "dojo", "--cluster", cluster.address, *PLUGGED)
    assert failed.returncode == 1
    assert b"plugin house: koikoi_payments" in failed.stderr


@pytest.mark.slow
def test_plugins_that_act_give_a_cluster_the_figures_of_one_process(cluster):
    def figures(mods, *where, runner=run):
        usual = ("--matches", 12, "--seed", 3, "--players", "greedy,random", "--format", "json")
        switches = [word for mod in mods for word in ("--mod", mod)]
        output = runner("simulate", "standard", *switches, *usual, *where).stdout
        return json.loads(output)["results"][0] | {"seconds": 0}

    cluster.add_worker()
    for mods in [*([name] for name in ACTING), ACTING]:
        remote = figures(mods, "--cluster", cluster.address, runner=run_process)
        assert remote == figures(mods, "--jobs", 1)


@pytest.mark.slow
def test_a_worker_on_another_release_is_refused(cluster, old_release):
    cluster.add_worker(**old_release)
    result = run_process("simulate", "dojo", "--cluster", cluster.address)
    [line] = result.stderr.decode().splitlines()
    assert (result.returncode, result.stdout) == (1, b"")
    assert f"has koikoi 0.9, and this is koikoi {release.release()}" in line


@posix_only
@pytest.mark.parametrize("mishap", ["another version joins", "terminate", "kill"])
@pytest.mark.slow
def test_a_mishap_in_the_middle_of_a_study_is_one_line(cluster, plugin, old_release, mishap):
    plugin(MARKS_BUSY)
    cluster.add_worker()
    with endless_study("--cluster", cluster.address, *PLUGGED) as process:
        wait_for(lambda: list(Path().glob("*.busy")))
        if mishap == "another version joins":
            shutil.rmtree("old/koikoi")  # the same code, so that it could play
            cluster.add_worker(**old_release)
            expected = "has koikoi 0.9"
        else:
            getattr(cluster.processes[0], mishap)()
            expected = f"the Dask scheduler at {cluster.address} closed"
        output, errors = process.communicate(timeout=90)
    assert (process.returncode, output, errors.count(b"\n")) == (1, b"", 1), errors.decode()
    assert expected in errors.decode()


def test_a_release_is_told_by_its_code_but_not_by_its_line_ends(write, monkeypatch):
    monkeypatch.setattr(release, "_PACKAGE", Path("package"))
    names = []
    for source in (b"a = 1\n", b"a = 1\r\n", b"a = 2\n"):
        write("package/kernel/turns.py", source)
        names.append(release.release.__wrapped__())
    assert names[0] == names[1] != names[2]


def test_a_cluster_without_dask_says_how_to_get_it(monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    result = run("simulate", "standard", "--cluster", "127.0.0.1:1")
    assert (result.exit_code, ".[cluster]" in result.stderr) == (1, True)
