"""What `validate` is given to read: folders, standard input and open files."""

import io
import os
import re
import shlex
from pathlib import Path

import pytest
import yaml

import koikoi
from support import ROOT, posix_only, refusal, run, run_process

EXAMPLE = "extends: standard\nexamples: [{captured: [moon, sake-cup], score: 6}]\n"


def deny(monkeypatch, owner, function, name):
    """Permissions would not stop a test that is run as root."""
    real = getattr(owner, function)

    def guarded(path, *arguments, **options):
        if Path(path).name == name:
            raise PermissionError(13, "Permission denied", str(path))
        return real(path, *arguments, **options)

    monkeypatch.setattr(owner, function, guarded)


@pytest.mark.parametrize("closed", ["rules", "inner"])
def test_a_folder_that_cannot_be_listed_is_an_error(write, monkeypatch, closed):
    write("rules/good.yaml", "extends: standard")
    write("rules/inner/good.yaml", "extends: standard")
    deny(monkeypatch, os, "scandir", closed)
    result = run("validate", "rules")
    assert (result.exit_code, result.stdout.count("error:")) == (1, 1)
    assert f"{closed}: error: cannot read this folder: permission denied" in result.stdout


def test_a_file_in_a_folder_that_cannot_be_entered_is_an_error(write, monkeypatch):
    write("rules/shut.yaml", "extends: standard")
    deny(monkeypatch, Path, "stat", "shut.yaml")
    deny(monkeypatch, Path, "open", "shut.yaml")
    assert "cannot read this file: permission denied" in run("validate", "rules").stdout


@posix_only
def test_a_link_to_nothing_is_an_error_and_a_pipe_is_passed_over(write):
    write("rules/good.yaml", "extends: standard")
    os.mkfifo("rules/pipe.yaml")
    assert run("validate", "rules").exit_code == 0
    Path("rules/gone.yaml").symlink_to("nowhere.yaml")
    assert run("validate", "rules").exit_code == 1


def test_standard_input_is_read(write):
    write("parent.yaml", "extends: standard")
    good = run_process("validate", "-", input="extends: parent.yaml".encode("utf-16"))
    assert (good.returncode, good.stdout.strip()) == (0, b"<stdin>: ok")
    bad = run_process("validate", "-", "--set", "rounds=3", input=EXAMPLE.encode())
    assert (bad.returncode, bad.stdout[:10]) == (1, b"<stdin>:2:")
    assert b"example-failed" in bad.stdout


def test_other_commands_say_that_they_do_not_read_it():
    assert "Only koikoi validate reads standard input" in run("show", "-").output


def test_the_library_reads_text_from_an_open_file(write):
    assert koikoi.load_variant(io.StringIO("extends: standard\nrounds: 03")).rounds == 3
    [found] = koikoi.validate(io.StringIO(EXAMPLE), mods=["half-year"])
    assert (found.code, found.file, found.line) == ("example-failed", "<text>", 2)
    assert [found.code for found in koikoi.validate(io.BytesIO(b"name: \xe9"))] == ["encoding"]
    assert "io.StringIO" in refusal(EXAMPLE)[0].hint


def test_an_open_file_finds_its_parent_beside_it(write):
    write("rules/parent.yaml", "extends: standard\nrounds: 3")
    with Path(write("rules/child.yaml", "extends: parent.yaml")).open() as file:
        variant = koikoi.load_variant(file)
    assert (variant.name, variant.rounds) == ("child", 3)


def test_the_pre_commit_recipe_fails_when_a_parent_breaks_its_child(write):
    manual = (ROOT / "docs/diagnostics.md").read_text("utf-8")
    [hook] = yaml.safe_load(re.search(r"^repos:[^`]*", manual, re.M)[0])["repos"][0]["hooks"]
    changed = ["rules/parent.yaml"] if hook.get("pass_filenames", True) else []
    write("rules/child.yaml", "extends: parent.yaml\nyaku: {birds: {points: 5}}")
    for name, code in (("birds", 0), ("fowl", 1)):
        write("rules/parent.yaml", f"yaku: {{{name}: {{needs: [geese], points: 4}}}}")
        assert run(*shlex.split(hook["entry"])[1:], *changed).exit_code == code
