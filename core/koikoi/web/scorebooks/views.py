"""A scorebook as a page is sent it. static/scorebook/types.js has the shapes."""

from dataclasses import replace
from typing import Any

from koikoi.scene.parts import as_plain
from koikoi.scorebook.book import Scorebook
from koikoi.scorebook.drafting import Form
from koikoi.scorebook.entries import entry_document
from koikoi.scorebook.standings import standings
from koikoi.scorebook.tallying import Line, Tally


def book_view(book: Scorebook, form: Form) -> dict[str, Any]:
    """What every page shows, whichever match it is on."""
    return {
        "name": book.name,
        "form": as_plain(form),
        "standings": as_plain(tuple(standings(book.matches))),
        "matches": [as_plain(replace(match, lines=())) for match in book.matches],
    }


def lines_view(match: Tally) -> list[dict[str, Any]]:
    return list(map(_line_view, match.lines))


def _line_view(line: Line) -> dict[str, Any]:
    view: dict[str, Any] = as_plain(line)
    return view | {"entry": entry_document(line.entry)}
