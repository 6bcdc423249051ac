"""A one-file plugin that acts, written from a few lines of source."""

import re
import textwrap
from pathlib import Path

FILE = "house.py"
_HEAD = """\
import functools, itertools, random
from koikoi import *
from koikoi.effects import *
"""


def write_house(source, file=FILE):
    """Write the plugin, with `@hookimpl` on each of its hooks, and give its file's name."""
    hooked = re.sub(r"(?m)^def koikoi_", "@hookimpl\ndef koikoi_", textwrap.dedent(source))
    Path(file).write_text(_HEAD + hooked, "utf-8")
    return file


def blamed():
    """How an error must begin, if the line that ends in `# here` is at fault."""
    lines = Path(FILE).read_text("utf-8").splitlines()
    [number] = [number for number, line in enumerate(lines, 1) if line.endswith("# here")]
    return f"{FILE}:{number}: plugin house: "
