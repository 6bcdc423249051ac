"""One open scorebook: the pages that look at it, and its changes, which are made one at a time."""

import asyncio
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from koikoi.errors import RecordError
from koikoi.scorebook.book import Scorebook
from koikoi.scorebook.changing import OvertakenError
from koikoi.scorebook.tallying import Tally
from koikoi.web import limits
from koikoi.web.lines import Line
from koikoi.web.refusals import RefusedError
from koikoi.web.scorebooks import jobs
from koikoi.web.scorebooks.views import book_view, lines_view
from koikoi.web.sharing import shown_invitation
from koikoi.web.site import Site


def place_of(path: Path) -> str:
    return f"/scorebooks/{path.stem}"


class Desk:
    """The file has the last word: it is read again whenever something else has written it.

    `pages` has the match that each page looks at.
    """

    def __init__(self, site: Site, path: Path) -> None:
        self.path = path
        self.place = place_of(path)
        self.pages: dict[Line, int] = {}
        self._site = site
        self._lock = asyncio.Lock()
        # So that a plugin that loops cannot take every worker from the other tables
        self._drafting = asyncio.Semaphore(2)
        self._stamp: object = None

    async def book(self) -> Scorebook:
        async with self._lock:
            return await self._current()

    async def show(self, page: Line, match: int | None) -> None:
        """Turn a page to a match, or with None to the latest."""
        latest = len((await self.book()).matches) - 1
        self.pages[page] = max(latest if match is None else min(match, latest), 0)
        self._tell(page)

    async def draft(self, asked: Mapping[str, Any]) -> Any:
        book = await self.book()
        match = _match_of(book, asked["match"])
        async with self._drafting:
            return await self._site.moves.run(jobs.draft, book.rules, match, asked)

    async def change(self, asked: Mapping[str, Any]) -> None:
        """Add, correct or remove a round."""
        async with self._lock:
            book = await self._current()
            deals = sum(len(match.lines) for match in book.matches)
            if asked["old"] is None and deals >= limits.SCOREBOOK_DEALS:
                raise _full(f"{limits.SCOREBOOK_DEALS:,} deals")
            match = _match_of(book, asked["match"])
            changed = await self._site.moves.run(jobs.change, book.rules, match, asked)
            await self._keep(asked["match"], changed)

    async def start_match(self, players: Sequence[str], dealer: int, count: int) -> int:
        """Give the match's place. Two who start the same one, each after `count`, both get it."""
        async with self._lock:
            book = await self._current()
            match = await self._site.moves.run(jobs.seat, book.rules, None, players, dealer)
            for place, other in enumerate(book.matches[count:], count):
                if set(other.players) == set(match.players):
                    return place
            if len(book.matches) >= limits.SCOREBOOK_MATCHES:
                raise _full(f"{limits.SCOREBOOK_MATCHES:,} matches")
            await self._keep(len(book.matches), match)
            return len(book.matches)

    async def reseat(self, place: int, players: Sequence[str], dealer: int) -> None:
        async with self._lock:
            book = await self._current()
            match = _match_of(book, place)
            seated = await self._site.moves.run(jobs.seat, book.rules, match, players, dealer)
            await self._keep(place, seated)

    def tell_all(self) -> None:
        for page in self.pages:
            self._tell(page)

    async def _current(self) -> Scorebook:
        if (stamp := self._stamp_now()) != self._stamp:
            try:
                self._book, self._form = await self._site.rules.run(jobs.open_book, self.path)
            except RecordError as error:
                words = str(error).replace(str(self.path), self.path.name)
                raise DamagedError(words, 422) from error
            self._take(self._book, stamp)
        return self._book

    async def _keep(self, place: int, match: Tally) -> None:
        """Save a match in its place, and only then show it."""
        matches = self._book.matches
        book = replace(self._book, matches=(*matches[:place], match, *matches[place + 1 :]))
        if self._stamp_now() != self._stamp:
            raise OvertakenError("The scorebook's file has just been changed elsewhere. Try again.")
        try:
            await asyncio.to_thread(book.save, self.path)
        except RecordError as error:
            raise RefusedError(f"Nothing was changed: {error}.", 507) from error
        self._take(book, self._stamp_now())

    def _take(self, book: Scorebook, stamp: object) -> None:
        self._book, self._stamp, self._view = book, stamp, book_view(book, self._form)
        self.tell_all()

    def _stamp_now(self) -> object:
        try:
            status = self.path.stat()
        except OSError:
            raise missing() from None
        return status.st_mtime_ns, status.st_size, status.st_ino

    def _tell(self, page: Line) -> None:
        number, matches = self.pages[page], self._book.matches
        lines = lines_view(matches[number]) if number < len(matches) else []
        view = self._view | {"match": number, "lines": lines}
        if page.invitation is None:
            invitation = self._site.keys.at(self.place).get(None)
            view["invitation"] = invitation and shown_invitation(self._site, invitation)
            view["warnings"] = self._book.warnings
        page.send({"book": view})


class DamagedError(RefusedError):
    """The file cannot be opened. The words may name the host's files, so are not for a guest."""


def missing() -> RefusedError:
    return RefusedError("There is no such scorebook. Its file may have been moved or deleted.", 404)


def _full(limit: str) -> RefusedError:
    return RefusedError(f"This scorebook is at its limit of {limit}. Start another.")


def _match_of(book: Scorebook, place: int) -> Tally:
    if place >= len(book.matches):
        raise RefusedError("There is no such match in this scorebook.", 404)
    return book.matches[place]
