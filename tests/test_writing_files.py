import os
import subprocess
import sys
from pathlib import Path

import pytest

from koikoi.files import write_atomically
from support import posix_only, run_process


def killed_at(function):
    """Write `a` in a process that dies on reaching a function of `os`."""
    code = (
        f"import os, pathlib, koikoi.files; os.{function} = lambda *a, **k: os._exit(9); "
        "koikoi.files.write_atomically(pathlib.Path('a'), 'new')"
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
    assert (result.returncode, b"file too large" in result.stderr, names()) == (1, True, [])


def test_a_kill_while_writing_leaves_no_draft(write):
    try:
        os.close(os.open(".", os.O_TMPFILE | os.O_WRONLY))
    except (AttributeError, OSError):
        pytest.skip("needs files with no name")
    write("a", "old")
    killed_at("fsync")
    assert (names(), Path("a").read_text()) == (["a"], "old")


def test_the_next_write_clears_a_draft_that_a_kill_left(write):
    write("a", "old")
    killed_at("replace")
    assert (len(names()), Path("a").read_text()) == (2, "old")
    write_atomically(Path("a"), "newer")
    assert (names(), Path("a").read_text()) == (["a"], "newer")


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
