"""Confines the files and plugins that variants may name, for a process that serves other people.

It holds for the whole process, since checks, diffs and studies all load variants of their own.
"""

import os
from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class Confinement:
    """A folder, by its real path, and the plugins that may be used: all names, and their files."""

    folder: Path
    plugin_names: frozenset[str]
    plugin_files: tuple[str, ...]

    def holds(self, path: Path) -> bool:
        """Whether a path, which need not exist, ends inside the folder once links are followed."""
        return "\0" not in str(path) and Path(os.path.realpath(path)).is_relative_to(self.folder)


_standing: Confinement | None = None


def enable(fence: Confinement) -> None:
    global _standing
    _standing = fence


def standing() -> Confinement | None:
    return _standing


def bars(path: Path, named_in: Path | None) -> bool:
    """Whether a path is out of bounds. A plugin's own variant, outside, may name its neighbours."""
    if _standing is None or (named_in is not None and not _standing.holds(named_in)):
        return False
    return not _standing.holds(path)
