"""Checks a file's `requires` key against the installed release of koikoi."""

import re
from functools import cache

from koikoi.util.messages import msg

UPGRADE = msg("Install a newer koikoi.")


@cache
def this_release() -> str:
    """The installed release as `requires` gives it, such as `1.1`."""
    from importlib.metadata import version

    return ".".join(map(str, _major_and_minor(version("koikoi"))))


def too_new(required: object) -> str:
    """Why this release cannot open a file with this `requires`. Empty if it can."""
    needed = _major_and_minor(str(required or ""))
    if needed <= _major_and_minor(this_release()):
        return ""
    return msg(
        "this file needs koikoi {needed}, and this is {release}",
        needed=".".join(map(str, needed)),
        release=this_release(),
    )


def newer_format(written: int, newest: int) -> str:
    """Why this release cannot open a file in this format. Empty if it can."""
    if written <= newest:
        return ""
    return msg(
        "this file is in format {written}, and this release reads format {newest}",
        written=written,
        newest=newest,
    )


def _major_and_minor(release: str) -> tuple[int, ...]:
    """A patch release never changes a file format, so its number is ignored."""
    return tuple(int(part) for part in re.findall(r"[0-9]{1,9}", release)[:2])
