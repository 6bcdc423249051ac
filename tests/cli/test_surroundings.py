import shlex
import subprocess
from pathlib import Path

import pytest

from support import KOIKOI, posix_only, run

pytestmark = posix_only
needs_full = pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs /dev/full")


def shell(line):
    line = f"{shlex.join(KOIKOI)} {line}"
    return subprocess.run(line, shell=True, capture_output=True, text=True, input="", check=False)


@pytest.mark.parametrize("size", ["0", "-3", "", "wide", "²", "9" * 5000], ids=lambda s: s[:4])
def test_a_size_that_makes_no_sense_is_passed_over(monkeypatch, size):
    usual = run("show", "standard").stdout
    monkeypatch.setenv("COLUMNS", size)
    monkeypatch.setenv("LINES", size)
    assert run("show", "standard").stdout == usual


@pytest.mark.parametrize("size", ["1", "9" * 30])
def test_an_extreme_size_loses_no_words(monkeypatch, size):
    usual = run("diff", "standard", "dojo").stdout + run("show", "standard").stdout
    monkeypatch.setenv("COLUMNS", size)
    shown = run("diff", "standard", "dojo").stdout + run("show", "standard").stdout
    assert "".join(shown.split()) == "".join(usual.split())


@pytest.mark.parametrize(
    ("outlet", "cause"),
    [
        (">&-", "it is closed"),
        pytest.param(">/dev/full", "no space left on device", marks=needs_full),
    ],
)
@pytest.mark.parametrize(
    "command", ["--help", "--version", "show --help", "schema", "validate standard", "play"]
)
@pytest.mark.sweep
def test_results_that_cannot_be_written_are_a_plain_error(command, outlet, cause):
    result = shell(f"{command} {outlet}")
    assert (result.returncode, result.stderr) == (1, f"error: standard output: {cause}\n")


@pytest.mark.parametrize("outlet", ["2>&-", pytest.param("2>/dev/full", marks=needs_full)])
@pytest.mark.slow
def test_lost_messages_change_neither_the_result_nor_the_exit_code(write, outlet):
    write("v.yaml", "extends: standard\ndealer_privilege: 3\n")
    warned = shell(f"show v.yaml {outlet}")
    assert (warned.returncode, warned.stdout) == (0, run("show", "v.yaml").stdout)
    assert [shell(f"{words} {outlet}").returncode for words in ("show no.yaml", "paly")] == [1, 2]


def test_a_command_needs_only_the_streams_that_it_uses():
    assert shell("schema --output s.json <&- >&- 2>&-").returncode == 0
    assert Path("s.json").read_text("utf-8") == run("schema").stdout
    left = shell("play --players human,random <&-")
    assert (left.returncode, "The game is saved" in left.stdout) == (0, True)


@pytest.mark.parametrize("pace", ["nan", "-NaN", "inf", "-1"])
def test_a_pace_must_be_a_number_of_seconds(pace):
    assert run("play", "--players", "random,random", "--pace", pace).exit_code == 2


def test_wrong_usage_repeats_no_control_code():
    refusal = run("list", "a\u202eb\x9b").stderr
    assert "a\\u202eb\\x9b" in refusal
