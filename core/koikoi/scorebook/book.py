"""A scorebook, and writing it. Nothing here builds its rules, so no plugin's code is run."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from koikoi.errors import RecordError
from koikoi.files import reason, write_atomically
from koikoi.game.store import games_folder
from koikoi.game.writing import json_text, without_none
from koikoi.scorebook.entries import entry_document
from koikoi.scorebook.locked import Locked
from koikoi.scorebook.tallying import Line, Tally

FORMAT = 1
Rules = Mapping[str, Any]


def scorebooks_folder() -> Path:
    return games_folder().with_name("scorebooks")


@dataclass(frozen=True)
class KeptMatch:
    """`rules` has the keys of `record.rules_document`.

    `warnings` says where this machine's plugins differ from theirs.
    """

    rules: Rules
    tally: Tally | Locked
    warnings: tuple[str, ...] = ()

    @property
    def deals(self) -> int:
        tally = self.tally
        return len(tally.document["deals"] if isinstance(tally, Locked) else tally.lines)


@dataclass(frozen=True)
class Scorebook:
    """A group's matches. `rules` are those it began with, and `others` another program's keys."""

    name: str
    rules: Rules
    matches: tuple[KeptMatch, ...] = ()
    others: Mapping[str, Any] = field(default_factory=dict)

    @property
    def tallies(self) -> list[Tally | Locked]:
        return [match.tally for match in self.matches]

    def to_document(self) -> dict[str, Any]:
        """The scorebook as plain data, in format 1. Rules are written only where they change."""
        heading = without_none({"format": FORMAT, "name": self.name or None})
        matches, before = [], self.rules
        for match in self.matches:
            own = {} if match.rules == before else match.rules
            matches.append({**own, **_played(match.tally)})
            before = match.rules
        return {**heading, **self.rules, "matches": matches, **self.others}

    def text(self) -> str:
        """The file's text, with a line for each deal."""
        return json_text(self.to_document()) + "\n"

    def save(self, path: Path, *, is_new: bool = False) -> None:
        """Write the scorebook, whole or not at all. Raises RecordError."""
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            write_atomically(path, self.text(), is_new=is_new)
        except OSError as error:
            raise RecordError(f"cannot save the scorebook: {reason(error)}") from error


def _played(match: Tally | Locked) -> Mapping[str, Any]:
    if isinstance(match, Locked):
        return match.document
    heading = {"date": match.date or None, "players": list(match.players), "dealer": match.dealer}
    deals = list(map(_deal_document, match.lines))
    return without_none(heading | {"ended": match.ended or None}) | {"deals": deals}


def _deal_document(line: Line) -> dict[str, Any]:
    points = {"points": list(line.outcome.result.payments)} if line.outcome else {}
    return entry_document(line.entry) | points
