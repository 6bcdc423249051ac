"""How long `--explain` takes on two cores: python tests/benchmarks/explaining.py"""

import json
import tempfile
from pathlib import Path

from measuring import command, finish, report

SEVEN_RULES = """
score_cap: 30
stop_minimum: 3
tie: extra-round
yaku:
  birds: {name: Birds, needs: [warbler, cuckoo, geese], points: 5}
  three-brights: {points: 6}
modifiers:
  late: {name: Late, when: round == 12, times: 2}
rounds: 13
"""
# The parent, and the eighth rule
FILES = [
    ("standard", "mods: [cheap-viewing]"),
    ("standard", "plugins: {bombs: on}"),
    ("standard", "plugins: {oni: on}"),
    ("matgo", "plugins: {go-stop: {pi_bak_up_to: 5}}"),
]

with tempfile.TemporaryDirectory() as folder:
    path = Path(folder, "family.yaml")
    for parent, eighth in FILES:
        path.write_text(f"extends: {parent}\n{eighth}{SEVEN_RULES}", "utf-8")
        run = command("simulate", path, "--explain", "--jobs", 2, "--seed", 1, "--format", "json")
        first, *others = json.loads(run.output)["results"]
        label = f"{parent}, {eighth}"
        report(f"{label}: rules", len(others), at_least=8)
        report(f"{label}: matches", first["matches"])
        report(f"{label}: seconds", run.seconds, at_most=20)
finish()
