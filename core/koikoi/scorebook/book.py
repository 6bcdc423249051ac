"""A scorebook, and writing it. Nothing here builds its rules, so no plugin's code is run."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from koikoi.errors import RecordError
from koikoi.files import reason, write_atomically
from koikoi.game.record import layout, without_none
from koikoi.game.store import games_folder
from koikoi.scorebook.entries import entry_document
from koikoi.scorebook.tallying import Line, Tally

FORMAT = 1


def scorebooks_folder() -> Path:
    return games_folder().with_name("scorebooks")


@dataclass(frozen=True)
class Scorebook:
    """A group's matches under one set of rules.

    `rules` has the keys of `record.rules_document`, and `others` those that another program
    added. `warnings` says where this machine's plugins differ from the file's.
    """

    name: str
    rules: Mapping[str, Any]
    matches: tuple[Tally, ...] = ()
    others: Mapping[str, Any] = field(default_factory=dict)
    warnings: tuple[str, ...] = ()

    def to_document(self) -> dict[str, Any]:
        """The scorebook as plain data, in format 1."""
        heading = without_none({"format": FORMAT, "name": self.name or None})
        matches = list(map(_match_document, self.matches))
        return {**heading, **self.rules, "matches": matches, **self.others}

    def text(self) -> str:
        """The file's text, with a line for each deal."""
        return layout(self.to_document(), 0) + "\n"

    def save(self, path: Path, *, is_new: bool = False) -> None:
        """Write the scorebook, whole or not at all. Raises RecordError."""
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            write_atomically(path, self.text(), is_new=is_new)
        except OSError as error:
            raise RecordError(f"cannot save the scorebook: {reason(error)}") from error


def _match_document(match: Tally) -> dict[str, Any]:
    heading = {"date": match.date or None, "players": list(match.players), "dealer": match.dealer}
    return without_none(heading) | {"deals": list(map(_deal_document, match.lines))}


def _deal_document(line: Line) -> dict[str, Any]:
    points = {"points": list(line.outcome.result.payments)} if line.outcome else {}
    return entry_document(line.entry) | points
