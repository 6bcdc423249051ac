"""A file lock that stops two processes from saving the same game at once."""

import contextlib
import zlib
from collections.abc import Iterator
from pathlib import Path

from filelock import FileLock

from koikoi.game.store import games_folder

_LOCKS = 32  # Games share a few lock files, so that these do not pile up.


@contextlib.contextmanager
def save_lock(path: Path) -> Iterator[None]:
    """Hold this from the check that nobody else has changed a save until it has been written."""
    number = zlib.crc32(ascii(path.resolve().name.casefold()).encode()) % _LOCKS
    with contextlib.ExitStack() as stack:
        # A data folder that cannot be written must not stop a game that is saved elsewhere.
        with contextlib.suppress(OSError):
            stack.enter_context(FileLock(games_folder().with_name("locks") / f"{number}.lock"))
        yield
