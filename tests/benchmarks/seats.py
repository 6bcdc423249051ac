"""What more seats cost, beside release 1.0: python tests/benchmarks/seats.py [PYTHON_WITH_1.0]

Given no Python, it builds release 1.0 from this repository's history.
"""

import json
import subprocess
import sys
import tempfile
import venv
from pathlib import Path
from statistics import median

from measuring import command, finish, report

from support import ROOT

FIRST_RELEASE = "505b4ca"
# Many short pairs follow a host whose speed changes from second to second.
MATCHES, PAIRS = 20_000, 15
# The variant, its seats, and the least share of 1.0's two-player speed
TABLES = [
    ("standard", 2, 0.9),
    ("three-players", 3, 0.5),
    ("four-players", 4, 0.5),
    ("teams", 4, 0.5),
]


def install_first_release(folder):
    source, python = folder / "source", folder / "venv" / "bin" / "python"
    subprocess.run(["git", "clone", "--quiet", ROOT, source], check=True)
    subprocess.run(["git", "-C", source, "checkout", "--quiet", FIRST_RELEASE], check=True)
    venv.create(folder / "venv", with_pip=True)
    subprocess.run([python, "-m", "pip", "install", "--quiet", source], check=True)
    return python


def deals_a_second(python, variant, seats):
    """By the study's own clock, which leaves out start-up."""
    flags = ("--matches", MATCHES, "--seed", 1, "--jobs", 1, "--format", "json")
    players = ",".join(["random"] * seats)
    run = command("simulate", variant, "--players", players, *flags, python=python)
    [result] = json.loads(run.output)["results"]
    return result["deals"] / result["seconds"]


def main(old):
    for python, release in ((old, "koikoi 1.0."), (sys.executable, "koikoi ")):
        version = command("--version", python=python).output
        if not version.startswith(release) or "kernel: compiled" not in version:
            sys.exit(f"{python} has {version.strip()}, and a compiled {release}x is needed")
    for variant, seats, target in TABLES:
        # Each pair is taken together, so that a busy spell slows both.
        pairs = [
            (deals_a_second(old, "standard", 2), deals_a_second(sys.executable, variant, seats))
            for _ in range(PAIRS)
        ]
        report(f"{variant}: deals a second", median(now for _, now in pairs))
        report("  over 1.0's standard", median(now / then for then, now in pairs), at_least=target)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(sys.argv[1] if sys.argv[1:] else install_first_release(Path(scratch)))
    finish()
