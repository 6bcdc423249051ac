import os
import runpy
import shutil
import subprocess
import sys
from importlib.machinery import EXTENSION_SUFFIXES
from pathlib import Path

import pytest

import koikoi
from koikoi.kernel import kernel_mode
from support import ROOT


def test_the_compiler_is_given_the_same_constants():
    made = runpy.run_path(str(ROOT / "docs/tools/make_codes.py"))["declarations"]()
    written = (ROOT / "core/koikoi/kernel/codes.pxd").read_text("utf-8")
    assert written == made, "run: python docs/tools/make_codes.py"


@pytest.mark.skipif(kernel_mode() != "compiled", reason="this install has no compiled kernel")
@pytest.mark.slow
def test_compiled_and_interpreted_kernels_give_identical_matches():
    def fingerprints(mode):
        variables = os.environ | {"KOIKOI_KERNEL": mode, "PYTHONPATH": str(ROOT / "tests")}
        command = [sys.executable, "-m", "support.harness", "20"]
        return subprocess.run(command, env=variables, capture_output=True, text=True, check=True)

    compiled, interpreted = fingerprints(""), fingerprints("interpreted")
    assert [run.stderr.split(";")[0] for run in (compiled, interpreted)] == [
        "compiled",
        "interpreted",
    ]
    assert compiled.stdout == interpreted.stdout != ""


@pytest.mark.skipif(kernel_mode() != "compiled", reason="this install has no compiled kernel")
@pytest.mark.parametrize(
    ("file", "change", "mode"),
    [
        ("kernel/turns.py", Path.touch, "compiled"),
        ("kernel/turns.py", lambda path: path.write_text(path.read_text() + "#"), "interpreted"),
        ("kernel/state.pxd", lambda path: path.write_text(path.read_text() + "#"), "interpreted"),
        (f"kernel/scoring{EXTENSION_SUFFIXES[0]}", Path.unlink, "interpreted"),
        (f"rules/position{EXTENSION_SUFFIXES[0]}", Path.unlink, "interpreted"),
    ],
)
def test_the_kernel_is_compiled_only_if_all_of_it_is_and_is_current(file, change, mode):
    shutil.copytree(Path(koikoi.__file__).parent, "koikoi")
    change(Path("koikoi", file))
    code = "import koikoi.kernel as k, koikoi.kernel.turns as t; print(k.kernel_mode(), t.__file__)"
    ran = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True)
    said, loaded = ran.stdout.strip().split(" ", 1)
    assert (said, loaded.endswith(".py")) == (mode, mode == "interpreted")
    assert Path(loaded).resolve().is_relative_to(Path.cwd().resolve())
