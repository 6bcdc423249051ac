"""A scorebook as a page is sent it. static/scorebook/types.js has the shapes.

What a plugin or the loader has said may name the host's files, so is only in the owner's views.
"""

from dataclasses import replace
from typing import Any

from koikoi.scene.parts import as_plain
from koikoi.scorebook.book import KeptMatch, Scorebook
from koikoi.scorebook.entries import entry_document
from koikoi.scorebook.locked import Locked
from koikoi.scorebook.standings import standings
from koikoi.scorebook.tallying import Line, Standpoint, Tally


def book_view(book: Scorebook) -> dict[str, Any]:
    """What every page shows, whichever match it is on."""
    return {
        "name": book.name,
        "standings": as_plain(tuple(standings(book.tallies))),
        "matches": list(map(_heading, book.tallies)),
    }


def match_view(match: KeptMatch | None, is_owner: bool) -> dict[str, Any]:
    """What a page shows of the match that it is on."""
    view: dict[str, Any] = {"lines": [], "lock": None}
    if match is None:
        return view
    if isinstance(tally := match.tally, Locked):
        deals = [{"points": points, "totals": totals} for points, totals in tally.deals()]
        own = {"problem": tally.problem, "can_rescore": tally.can_rescore} if is_owner else {}
        view["lock"] = {"deals": deals, **own}
    else:
        view["lines"] = [_line_view(line, is_owner) for line in tally.lines]
    return view | {"deals": match.deals, "warnings": match.warnings if is_owner else ()}


def _heading(match: Tally | Locked) -> dict[str, Any]:
    if isinstance(match, Tally):
        return {**as_plain(replace(match, lines=())), "is_locked": False}
    start = [match.starting_points] * len(match.players)
    *_, totals = start, *(totals for _, totals in match.deals())
    sides = (Standpoint(name, (n,), totals[n], ()) for n, name in enumerate(match.players))
    blank = Tally(match.players, 0, match.date, (), (*sides,), start[0], None, False, (), False, "")
    return {**as_plain(blank), "is_locked": True}


def _line_view(line: Line, is_owner: bool) -> dict[str, Any]:
    view: dict[str, Any] = as_plain(line if is_owner else replace(line, fault=""))
    return view | {"entry": entry_document(line.entry)}
