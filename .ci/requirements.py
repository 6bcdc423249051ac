"""Prints the requirements of some extras, or with --lowest their oldest allowed versions."""

import sys
import tomllib
from pathlib import Path

project = tomllib.loads(Path("pyproject.toml").read_text("utf-8"))
groups = project["project"]["optional-dependencies"] | {
    "run": project["project"]["dependencies"],
    "build": project["build-system"]["requires"],
}
names = [name for name in sys.argv[1:] if name != "--lowest"]
for requirement in (requirement for name in names for requirement in groups[name]):
    if not requirement.startswith("koikoi["):
        print(requirement.replace(">=", "==") if "--lowest" in sys.argv else requirement)
