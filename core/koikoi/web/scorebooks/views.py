"""The JSON that a scorebook's page is sent. static/scorebook/types.js has its types.

A message from a plugin or the loader may name the host's files, so only the owner is sent one.
"""

from dataclasses import replace
from typing import Any

from koikoi.presentation.scene.parts import as_plain
from koikoi.scorebook.book import KeptMatch, Scorebook
from koikoi.scorebook.draft import Draft
from koikoi.scorebook.entries import entry_document
from koikoi.scorebook.locked import Locked
from koikoi.scorebook.standings import standings
from koikoi.scorebook.tally import Line, SideTotal, Tally
from koikoi.util.messages import msg


def book_view(book: Scorebook) -> dict[str, Any]:
    """What every page shows, whichever match it is on."""
    return {
        "name": book.name,
        "standings": as_plain(tuple(standings(book.tallies))),
        "matches": list(map(_heading, book.matches)),
    }


def match_view(match: KeptMatch | None, is_owner: bool) -> dict[str, Any]:
    """What a page shows of the match that it is on."""
    view: dict[str, Any] = {"lines": [], "lock": None}
    if match is None:
        return view
    if isinstance(tally := match.tally, Locked):
        deals = [{"points": points, "totals": totals} for points, totals in tally.deals()]
        view["lock"] = {"deals": deals} | ({"problem": tally.problem} if is_owner else {})
    else:
        view["lines"] = [_line_view(line, is_owner) for line in tally.lines]
    return view | {"deals": match.deals, "warnings": match.warnings if is_owner else ()}


def draft_view(draft: Draft) -> Any:
    """A page shows the problem by itself, so it is sent as a sentence."""
    problem = draft.problem and msg("{Problem}.", problem=draft.problem)
    return as_plain(replace(draft, problem=problem))


def _heading(match: KeptMatch) -> dict[str, Any]:
    tally = match.tally
    state = {"is_pending": match.is_pending, "is_locked": False, "differs": False}
    if isinstance(tally, Locked):
        return {**as_plain(_as_saved(tally)), **state, "is_locked": not match.is_pending}
    differs = bool(tally.other_verdict) or any(line.difference for line in tally.lines)
    return {**as_plain(replace(tally, lines=())), **state, "differs": differs}


def _as_saved(match: Locked) -> Tally:
    start, winners = [match.starting_points] * len(match.players), match.saved_winners
    *_, totals = start, *(totals for _, totals in match.deals())
    sides = tuple(SideTotal(name, (n,), totals[n], ()) for n, name in enumerate(match.players))
    end = winners is not None, winners or (), False, ""
    return Tally(match.players, 0, match.date, (), sides, start[0], None, *end)


def _line_view(line: Line, is_owner: bool) -> dict[str, Any]:
    """The score sheets are left out, as a page asks for a draft when it shows one."""
    outcome = line.outcome and replace(
        line.outcome, result=replace(line.outcome.result, captured=()), scores=()
    )
    shown = replace(line, outcome=outcome, unread=None, fault=line.fault if is_owner else "")
    return {**as_plain(shown), "entry": entry_document(line.entry)}
