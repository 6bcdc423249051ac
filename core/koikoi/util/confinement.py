"""Restricts the files and plugins that variants may name, in a process that serves other people.

The restriction is global to the process, since checks, diffs and studies all load variants.
"""

import os
from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class Confinement:
    """The allowed folder as a real path, the allowed plugins' names, and the one-file plugins."""

    folder: Path
    plugin_names: frozenset[str]
    plugin_files: tuple[str, ...]

    def holds(self, path: Path) -> bool:
        """Whether a path is inside the folder after following links. It need not exist."""
        return "\0" not in str(path) and Path(os.path.realpath(path)).is_relative_to(self.folder)


_current: Confinement | None = None


def enable(confinement: Confinement) -> None:
    global _current
    _current = confinement


def current() -> Confinement | None:
    """The confinement that is in force, if any."""
    return _current


def forbids(path: Path, named_in: Path | None) -> bool:
    """Whether reading a path is forbidden.

    `named_in` is the file that names it. A file outside the folder, such as a plugin's own variant,
    is trusted.
    """
    if _current is None or (named_in is not None and not _current.holds(named_in)):
        return False
    return not _current.holds(path)
