"""The `Scorebook`, and saving it as JSON. Nothing here builds rules or runs a plugin's code."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path
from typing import Any

from koikoi.game.json_text import json_text, without_none
from koikoi.game.store import games_folder
from koikoi.scorebook.as_saved import SavedDeal
from koikoi.scorebook.entries import entry_document
from koikoi.scorebook.locked import Locked
from koikoi.scorebook.tally import Tally
from koikoi.util.errors import RecordError
from koikoi.util.files import reason, write_atomically
from koikoi.util.messages import msg

FORMAT = 1
Rules = Mapping[str, Any]


def scorebooks_folder() -> Path:
    return games_folder().with_name("scorebooks")


@dataclass(frozen=True)
class KeptMatch:
    """One match of a scorebook, with its rules as `record.rules_document` gives them.

    `warnings` lists the installed plugins that differ from those that it was saved with.
    """

    rules: Rules
    tally: Tally | Locked
    warnings: tuple[str, ...] = ()

    @cached_property
    def document(self) -> Mapping[str, Any]:
        """The match as it is saved, without its rules."""
        if isinstance(tally := self.tally, Locked):
            return tally.document
        return without_none(
            {
                "date": tally.date or None,
                "players": list(tally.players),
                "dealer": tally.dealer,
                **tally.terms.to_document(),
                "ended": tally.ended or None,
                "winners": None if tally.saved_winners is None else list(tally.saved_winners),
                "deals": list(map(_deal_document, tally.deals)),
            }
        )

    @property
    def deals(self) -> int:
        return len(self.document["deals"])

    @property
    def is_pending(self) -> bool:
        """Whether the match has been read from the file, but not yet settled."""
        return isinstance(self.tally, Locked) and not self.tally.problem


def unsettled(rules: Rules, document: Mapping[str, Any], problem: str = "") -> KeptMatch:
    """A match as its file has it, without running its rules."""
    variant = rules["variant"] if isinstance(rules["variant"], dict) else {}
    return KeptMatch(rules, Locked(document, problem, variant))


@dataclass(frozen=True)
class Scorebook:
    """A group's matches. `rules` are the first rules, and `others` are keys that we do not know."""

    name: str
    rules: Rules
    matches: tuple[KeptMatch, ...] = ()
    others: Mapping[str, Any] = field(default_factory=dict)

    @property
    def tallies(self) -> list[Tally | Locked]:
        return [match.tally for match in self.matches]

    def rules_at(self, place: int) -> Rules:
        """The rules of the match at an index. Past the end, the rules for the next match."""
        return self.matches[min(place, len(self.matches) - 1)].rules if self.matches else self.rules

    def with_match(self, place: int, match: KeptMatch) -> "Scorebook":
        """A copy with the match at an index replaced, or appended if the index is past the end."""
        return replace(self, matches=(*self.matches[:place], match, *self.matches[place + 1 :]))

    def to_document(self) -> dict[str, Any]:
        """The scorebook as plain data, in format 1. Rules are written only where they change."""
        heading = without_none({"format": FORMAT, "name": self.name or None})
        matches, before = [], self.rules
        for match in self.matches:
            own = {} if match.rules == before else match.rules
            matches.append({**own, **match.document})
            before = match.rules
        return {**heading, **self.rules, "matches": matches, **self.others}

    def text(self) -> str:
        """The file's text, with a line for each deal."""
        return json_text(self.to_document()) + "\n"

    def save(self, path: Path, *, is_new: bool = False) -> None:
        """Write the scorebook atomically. Raises RecordError."""
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            write_atomically(path, self.text(), is_new=is_new)
        except OSError as error:
            raise cannot_save(error) from error


def cannot_save(error: OSError) -> RecordError:
    return RecordError(msg("cannot save the scorebook: {cause}", cause=reason(error)))


def _deal_document(deal: SavedDeal) -> dict[str, Any]:
    told = deal.unread.document if deal.unread else entry_document(deal.entry)
    key = "suspended_points" if deal.is_suspended else "points"
    return {**told} if deal.points is None else {**told, key: list(deal.points)}
