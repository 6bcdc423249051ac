import os
import re
import subprocess
import sys

import pytest

from koikoi.kernel import codes, kernel_mode
from support import ROOT


def test_the_compiler_is_given_the_same_constants():
    declared = re.findall(r"(\w+) = (-?\d+)", (ROOT / "core/koikoi/kernel/codes.pxd").read_text())
    assert {name: int(value) for name, value in declared} == {
        n: v for n, v in vars(codes).items() if n.isupper()
    }


@pytest.mark.skipif(kernel_mode() != "compiled", reason="this install has no compiled kernel")
def test_compiled_and_interpreted_kernels_give_identical_matches():
    def fingerprints(mode):
        variables = os.environ | {"KOIKOI_KERNEL": mode, "PYTHONPATH": str(ROOT / "tests")}
        command = [sys.executable, "-m", "support.fingerprints"]
        return subprocess.run(command, env=variables, capture_output=True, text=True, check=True)

    compiled, interpreted = fingerprints(""), fingerprints("interpreted")
    assert (compiled.stderr.split(), interpreted.stderr.split()) == (["compiled"], ["interpreted"])
    assert len(compiled.stdout.splitlines()) > 30
    assert compiled.stdout == interpreted.stdout
