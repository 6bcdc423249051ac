"""The commands on Windows' own build of Python, under Wine. `.ci/platforms` installs both."""

import contextlib
import json
import os
import shutil
import subprocess
from pathlib import Path, PureWindowsPath

import pytest

from support import needed, played, run, standard
from support.scorebook_pages import Book, stop
from support.serving import (
    FIRST_SEAT_DEALS,
    PATIENCE,
    Seat,
    Server,
    connect_and_reset,
    laid_table,
    moves_saved,
    save_of,
)

pytestmark = pytest.mark.slow

# Does as a virus scanner: keeps a file open until a moment after a save of it has begun.
HOLD_OPEN = """
import pathlib, sys, time
path = pathlib.Path(sys.argv[1])
with path.open("rb"):
    print("held", flush=True)
    while not any(path.parent.glob("*.tmp")):
        time.sleep(0.005)
    time.sleep(0.2)
"""
# A file that is being replaced is shared with nobody for a moment, as this one is.
READ_WHILE_HELD = """
import _winapi, sys, threading
import koikoi
path = sys.argv[1]
koikoi.load_record(path)
handle = _winapi.CreateFile(path, _winapi.GENERIC_READ, 0, 0, _winapi.OPEN_EXISTING, 0, 0)
threading.Timer(0.2, _winapi.CloseHandle, [handle]).start()
print(koikoi.load_record(path).seed)
"""


@pytest.fixture(scope="module")
def python(tmp_path_factory):
    """The command that starts Windows' Python, in a Wine prefix of its own."""
    program = os.environ.get("KOIKOI_WINDOWS_PYTHON")
    needed(program and shutil.which("wine"), "Wine and Python for Windows: run .ci/platforms")
    home, prefix = PureWindowsPath(f"Z:{program}").parent, tmp_path_factory.mktemp("wine")
    environment = [
        "env",
        f"WINEPREFIX={prefix}",
        f"WINEPATH={home};{home / 'Library' / 'bin'}",
        # Otherwise Wine offers to download Mono and Gecko, and adds entries to the desktop's menu.
        "WINEDLLOVERRIDES=mscoree,mshtml=;winemenubuilder.exe=d",
        "WINEDEBUG=-all",
        "LC_ALL=C.UTF-8",
        "PYTHONUTF8=0",  # as on a user's computer, where files and pipes default to a code page
    ]
    try:
        subprocess.run([*environment, "wine", "winecfg", "-v", "win10"], check=True)
        yield [*environment, "wine", program]
    finally:
        subprocess.run([*environment, "wineserver", "--kill"], check=False)
        subprocess.run([*environment, "wineserver", "--wait"], check=False)
        shutil.rmtree(prefix)


@pytest.fixture(autouse=True)
def _same_data_folder(_own_folder, monkeypatch):
    monkeypatch.setenv("WIN_PD_OVERRIDE_LOCAL_APPDATA", f"Z:{os.environ['XDG_DATA_HOME']}")


@pytest.fixture
def windows(python):
    """Run Windows' Python with some arguments, and give what it printed."""

    def windows(*arguments, typed="", status=0):
        result = subprocess.run(
            [*python, *arguments], input=typed.encode(), capture_output=True, timeout=5 * PATIENCE
        )
        assert result.returncode == status, (result.stdout + result.stderr).decode(errors="replace")
        return result.stdout.decode(errors="replace")

    return windows


@pytest.fixture
def server(python):
    # Under Wine 8, Python cannot start with a file as its standard error, so that goes by a pipe.
    piped = ["bash", "-c", 'exec "$@" 2> >(cat >&2)', "bash", *python]
    with contextlib.closing(Server(python=piped)) as started:
        yield started
        assert started.errors == ""


@contextlib.contextmanager
def held_open(python, path):
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen([*python, "-c", HOLD_OPEN, path], text=True, **pipes) as holder:
        try:
            assert holder.stdout.readline() == "held\n"
            yield
        finally:
            holder.kill()


def test_validate_reads_a_file_from_notepad_and_points_at_a_mistake(windows, write):
    text = "name: おばあちゃんの家\r\nextends: standard\r\nrounds: 6\r\n"
    write("家.yaml", text.encode("utf-8-sig"))
    write("typo.yaml", text.replace("rounds", "ruonds").encode("utf-16"))
    windows("-m", "koikoi", "validate", "--strict", "家.yaml")
    printed = windows("-m", "koikoi", "validate", "typo.yaml", status=1)
    assert "typo.yaml:3:1: error: 'ruonds' is not a key" in printed


def test_a_match_is_played_and_saved_and_replays_on_linux(windows):
    arguments = ["play", "--set", "rounds=2", "--seed", "1", "--save", "game.json"]
    windows("-m", "koikoi", *arguments, "--players", "human,greedy", typed="1\r\n" * 200)
    saved = json.loads(Path("game.json").read_bytes())
    assert (len(saved["deals"]), len(saved["totals"])) == (2, 2)
    assert run("replay", "--check", "game.json").exit_code == 0


def test_a_study_on_two_processes_has_the_figures_that_it_has_on_linux(windows):
    arguments = ["simulate", "standard", "--matches", "40", "--seed", "1", "--format", "csv"]
    printed = windows("-m", "koikoi", *arguments, "--jobs", "2")
    assert printed.splitlines() == run(*arguments, "--jobs", "1").stdout.splitlines()


def test_the_server_goes_on_accepting_after_connections_that_are_reset(server):
    for _ in range(50):
        connect_and_reset(server)
    seat = Seat(server, server.new_table()).await_turn()
    seat.move()


def test_a_move_and_a_round_are_saved_while_another_program_has_the_file_open(python, server):
    place = laid_table(overrides=FIRST_SEAT_DEALS)
    seat = Seat(server, place).await_turn()
    with held_open(python, save_of(place)):
        seat.move(move := seat.moves[0])
    assert moves_saved(place)[0] == move

    book = Book(server)
    with held_open(python, book.path):
        answer = book.add(stop(0))
    assert (answer.is_success, len(book.deals)) == (True, 1), answer.text


def test_a_save_is_read_though_another_program_has_it_for_a_moment(windows):
    played(standard(rounds=1), seed=7).record().save("game.json")
    assert windows("-c", READ_WHILE_HELD, "game.json").strip() == "7"
