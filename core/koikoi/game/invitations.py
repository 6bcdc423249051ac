"""Reads the server's invitation files, so that the terminal can avoid showing a guest's hand."""

import contextlib
import json
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from koikoi.game.store import games_folder
from koikoi.util.files import retry_if_busy

# The suffixes of an invitation's file. Once withdrawn, it lets nobody in but still holds its seat.
LIVE, WITHDRAWN = ".json", ".withdrawn"


@dataclass(frozen=True)
class Invitation:
    """Access to one `place`, a URL path such as `/tables/NAME`, and optionally to a seat there.

    `successor` is the key that its holder gets for the rematch.
    """

    key: str
    place: str
    seat: int | None = None
    successor: str | None = None

    def covers(self, path: str) -> bool:
        return path == self.place or path.startswith(f"{self.place}/")


def guest_seats(save: Path) -> frozenset[int]:
    """The seats of a saved game that are reserved for invited guests."""
    save = save.resolve()
    if save.parent != games_folder().resolve():
        return frozenset()
    stored = stored_invitations(games_folder().with_name("keys"))
    place = place_of(save)
    return frozenset(one.seat for _, one in stored if one.place == place and one.seat is not None)


def place_of(save: Path) -> str:
    return f"/tables/{save.stem}"


def stored_invitations(folder: Path) -> Iterator[tuple[Path, Invitation]]:
    # Live ones are read first, so that one which is withdrawn meanwhile is not missed.
    for suffix in (LIVE, WITHDRAWN):
        for path in sorted(folder.glob(f"*{suffix}")):
            # A damaged invitation lets nobody in.
            with contextlib.suppress(OSError, ValueError, TypeError):
                one = Invitation(**json.loads(retry_if_busy(path.read_bytes)))
                if isinstance(one.place, str) and isinstance(one.seat, int | None):
                    yield path, one
