"""Identifies the installed code, so that a cluster never mixes the figures of two versions."""

import hashlib
from functools import cache
from importlib.metadata import version
from pathlib import Path

_PACKAGE = Path(__file__).parents[1]
_DECIDE_NO_FIGURE = ("cli", "editor", "presentation", "schemas", "testing", "variants", "web")


@cache  # a worker keeps running the code that it imported, whatever is installed later
def release() -> str:
    """The version, and a digest of the source that plays and counts."""
    digest = hashlib.sha256()
    for parts in sorted(path.relative_to(_PACKAGE).parts for path in _PACKAGE.rglob("*.py")):
        if parts[0] not in _DECIDE_NO_FIGURE:
            # Reading as text evens out the line ends of a checkout on Windows.
            digest.update(_PACKAGE.joinpath(*parts).read_text("utf-8").encode())
    return f"{version('koikoi')} (code {digest.hexdigest()[:8]})"
