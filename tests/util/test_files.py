import errno
import itertools
import os
import subprocess
import sys
import time
from pathlib import Path

import pytest

from koikoi.util.decoding import read_start
from koikoi.util.files import write_atomically
from support import posix_only, run_process


def killed_at(function):
    """Write `a` in a process that dies on reaching a function of `os`."""
    code = (
        f"import os, pathlib, koikoi.util.files; os.{function} = lambda *a, **k: os._exit(9); "
        "koikoi.util.files.write_atomically(pathlib.Path('a'), 'new')"
    )
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 9


def names():
    return sorted(path.name for path in Path().iterdir())


@posix_only
@pytest.mark.parametrize(
    "command",
    [
        "new club/n.yaml",
        "plugins new my-rule",
        "plugins new my-rule --package",
        "schema --output s.json",
        "play --players random,random --save g.json",
    ],
)
def test_a_failed_write_leaves_nothing(monkeypatch, command):
    import resource

    monkeypatch.setenv("PYTHONDONTWRITEBYTECODE", "1")
    result = run_process(
        *command.split(), preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (512, 512))
    )
    left = [name for name in names() if name != ".data"]  # which has the locks of saves
    assert (result.returncode, b"file too large" in result.stderr, left) == (1, True, [])


@pytest.mark.parametrize("function", ["fsync", "replace"])
def test_a_kill_while_writing_leaves_the_old_file(write, function):
    write("a", "old")
    killed_at(function)
    assert Path("a").read_text() == "old"


def test_a_write_does_not_disturb_one_that_another_process_has_begun(monkeypatch):
    replace = os.replace

    def replace_after_another_write(draft, target):
        code = "from koikoi.util.files import *; write_atomically(Path('a'), 'theirs')"
        subprocess.run([sys.executable, "-c", code], check=True)
        replace(draft, target)

    monkeypatch.setattr(os, "replace", replace_after_another_write)
    write_atomically(Path("a"), "ours")
    assert (names(), Path("a").read_text()) == (["a"], "ours")


def deny(monkeypatch, owner, name, times):
    """Have a function fail at first, as it does on Windows while another program has the file."""
    function, calls = getattr(owner, name), itertools.count()

    def denied(*arguments, **options):
        if next(calls) < times:
            raise PermissionError(errno.EACCES, "Access is denied")
        return function(*arguments, **options)

    monkeypatch.setattr(owner, name, denied)


def test_a_file_that_is_busy_for_a_moment_is_replaced_and_read(write, monkeypatch):
    write("a", "old")
    deny(monkeypatch, os, "replace", times=3)
    write_atomically(Path("a"), "new")
    deny(monkeypatch, Path, "open", times=3)
    assert (names(), read_start(Path("a"), 10)) == (["a"], b"new")


def test_a_file_that_stays_busy_for_a_second_is_left_as_it_was(write, monkeypatch):
    write("a", "old")
    deny(monkeypatch, os, "replace", times=10**6)
    monkeypatch.setattr(time, "sleep", (waits := []).append)
    with pytest.raises(PermissionError):
        write_atomically(Path("a"), "new")
    assert (names(), Path("a").read_text(), sum(waits)) == (["a"], "old", pytest.approx(1))


@pytest.mark.parametrize("has_links", [True, False])
def test_a_new_file_replaces_none(monkeypatch, has_links):
    def refuse(*arguments, **options):
        raise PermissionError

    if not has_links:
        monkeypatch.setattr(os, "link", refuse)
    write_atomically(Path("a"), "first", is_new=True)
    with pytest.raises(FileExistsError):
        write_atomically(Path("a"), "second", is_new=True)
    assert (names(), Path("a").read_text()) == (["a"], "first")


@posix_only
def test_a_file_keeps_its_mode_and_a_link_stays_a_link(write):
    Path(write("a", "old")).chmod(0o600)
    Path("b").symlink_to("a")
    write_atomically(Path("b"), "new")
    assert (Path("a").read_text(), Path("a").stat().st_mode & 0o777) == ("new", 0o600)
