"""Writes kernel/codes.pxd from kernel/codes.py. A test fails when it is out of date."""

import runpy
from pathlib import Path

CODES = Path(__file__).parents[2] / "core/koikoi/kernel/codes.py"


def declarations():
    constants = {name: n for name, n in runpy.run_path(str(CODES)).items() if name.isupper()}
    lines = ["# Made from codes.py by: python docs/tools/make_codes.py", "cdef enum:"]
    return "\n".join(lines + [f"    {name} = {n}" for name, n in constants.items()]) + "\n"


if __name__ == "__main__":
    CODES.with_suffix(".pxd").write_text(declarations(), encoding="utf-8")
