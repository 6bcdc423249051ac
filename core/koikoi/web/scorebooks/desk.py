"""One open scorebook: the pages that look at it, and its changes, which are made one at a time."""

import asyncio
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

from koikoi.errors import RecordError
from koikoi.files import stamp_of
from koikoi.scene.parts import as_plain
from koikoi.scorebook.book import KeptMatch, Rules, Scorebook
from koikoi.scorebook.changing import OvertakenError, check_players, tidy_name
from koikoi.scorebook.locked import Locked
from koikoi.scorebook.tallying import Tally
from koikoi.text import fold
from koikoi.web import limits
from koikoi.web.lines import Line
from koikoi.web.refusals import RefusedError
from koikoi.web.scorebooks import jobs
from koikoi.web.scorebooks.views import book_view, match_view
from koikoi.web.sharing import shown_invitation
from koikoi.web.site import Site

Json = Mapping[str, Any]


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

    async def rules_of(self, place: int) -> Rules:
        """Those of a match, or past the last those that the next would have."""
        return _rules_at(await self.book(), place)

    async def draft(self, asked: Json) -> Any:
        rules, tally = _open_match(await self.book(), asked)
        async with self._drafting:
            return await self._site.moves.run(jobs.draft, rules, tally, asked)

    async def change(self, asked: Json) -> None:
        """Add, correct or remove a round."""
        async with self._lock:
            book = await self._current()
            deals = sum(match.deals for match in book.matches)
            if asked["old"] is None and deals >= limits.SCOREBOOK_DEALS:
                raise _full(f"{limits.SCOREBOOK_DEALS:,} deals")
            tally = await self._site.moves.run(jobs.change, *_open_match(book, asked), asked)
            await self._keep_tally(asked["match"], tally)

    async def start_match(self, asked: Json) -> int:
        """Give the match's place. Two who start the same one, each after `count`, both get it."""
        async with self._lock:
            book = await self._current()
            rules, count = _rules_at(book, asked["like"]), asked["count"]
            if asked["rules"] is None and jobs.key_of(rules) not in self._forms:
                raise RefusedError("These rules lack a plugin. The host can choose others.", 422)
            details = rules, asked["rules"], asked["players"], asked["dealer"]
            match, form = await self._site.moves.run(jobs.new_match, *details)
            for place, other in enumerate(book.matches[count:], count):
                if (other.rules, {*other.tally.players}) == (match.rules, {*match.tally.players}):
                    return place
            if len(book.matches) >= limits.SCOREBOOK_MATCHES:
                raise _full(f"{limits.SCOREBOOK_MATCHES:,} matches")
            self._forms[jobs.key_of(match.rules)] = form
            await self._keep_match(len(book.matches), match)
            return len(book.matches)

    async def retally(self, asked: Json, **changes: object) -> None:
        """Change a match's `players` or first `dealer`, or whether it is `ended`."""
        async with self._lock:
            rules, tally = _open_match(await self._current(), asked)
            if changes.get("ended") and not tally.lines:
                raise RefusedError("This match has no rounds. Remove it instead.", 409)
            tally = await self._site.moves.run(jobs.retally, rules, tally, changes)
            await self._keep_tally(asked["match"], tally)

    async def rescore(self, asked: Json) -> None:
        async with self._lock:
            match = _seen_match(await self._current(), asked)
            if isinstance(match.tally, Locked):
                match, form = await self._site.moves.run(jobs.rescore, match.rules, match.tally)
                self._forms[jobs.key_of(match.rules)] = form
                await self._keep_match(asked["match"], match)

    async def remove_match(self, asked: Json) -> None:
        async with self._lock:
            book, place = await self._current(), asked["match"]
            if _seen_match(book, asked).deals:
                raise RefusedError("Only a match with no rounds can be removed.", 409)
            if len(book.matches) == 1:
                raise RefusedError("A scorebook keeps one match at least. Start another first.")
            matches = (*book.matches[:place], *book.matches[place + 1 :])
            await self._save(book := replace(book, matches=matches))
            for page, number in self.pages.items():
                self.pages[page] = min(number - (number > place), len(matches) - 1)
            self._take(book, self._stamp_now())

    async def rename(self, name: str) -> None:
        async with self._lock:
            await self._keep(replace(await self._current(), name=tidy_name(name)))

    async def rename_player(self, old: str, new: str) -> None:
        async with self._lock:
            book = await self._current()
            if all(fold(name) != fold(old) for tally in book.tallies for name in tally.players):
                raise OvertakenError("Nobody here has that name any more.")
            matches = await self._site.rules.run(jobs.rename, book.matches, old, new)
            await self._keep(replace(book, matches=matches))

    def tell_all(self) -> None:
        for page in self.pages:
            self._tell(page)

    async def _current(self) -> Scorebook:
        if (stamp := self._stamp_now()) != self._stamp:
            try:
                self._book, self._forms = await self._site.rules.run(jobs.open_book, self.path)
            except RecordError as error:
                raise RecordError(str(error).replace(str(self.path), self.path.name)) from error
            self._take(self._book, stamp)
        return self._book

    async def _keep_tally(self, place: int, tally: Tally) -> None:
        await self._keep_match(place, replace(self._book.matches[place], tally=tally))

    async def _keep_match(self, place: int, match: KeptMatch) -> None:
        matches = self._book.matches
        matches = (*matches[:place], match, *matches[place + 1 :])
        await self._keep(replace(self._book, matches=matches))

    async def _keep(self, book: Scorebook) -> None:
        """Save a change, and only then show it."""
        await self._save(book)
        self._take(book, self._stamp_now())

    async def _save(self, book: Scorebook) -> None:
        if self._stamp_now() != self._stamp:
            raise OvertakenError("The scorebook's file has just been changed elsewhere. Try again.")
        try:
            await asyncio.to_thread(book.save, self.path)
        except RecordError as error:
            raise RefusedError(f"Nothing was changed: {error}.", 507) from error

    def _take(self, book: Scorebook, stamp: object) -> None:
        self._book, self._stamp, self._view = book, stamp, book_view(book)
        self.tell_all()

    def _stamp_now(self) -> object:
        if (stamp := stamp_of(self.path)) is None:
            raise missing()
        return stamp

    def _tell(self, page: Line) -> None:
        number, matches = self.pages[page], self._book.matches
        match = matches[number] if number < len(matches) else None
        form = self._forms.get(jobs.key_of(_rules_at(self._book, number)))
        view = self._view | match_view(match, page.invitation is None)
        view |= {"match": number, "form": as_plain(form)}
        if page.invitation is None:
            invitation = self._site.keys.at(self.place).get(None)
            view["invitation"] = invitation and shown_invitation(self._site, invitation)
        page.send({"book": view})


def missing() -> RefusedError:
    return RefusedError("There is no such scorebook. Its file may have been moved or deleted.", 404)


def _full(limit: str) -> RefusedError:
    return RefusedError(f"This scorebook is at its limit of {limit}. Start another.")


def _rules_at(book: Scorebook, place: int) -> Rules:
    return book.matches[min(place, len(book.matches) - 1)].rules if book.matches else book.rules


def _seen_match(book: Scorebook, asked: Json) -> KeptMatch:
    """The `match` that was asked for, if its players are still those that were `seated`."""
    if asked["match"] >= len(book.matches):
        raise RefusedError("There is no such match in this scorebook.", 404)
    match: KeptMatch = book.matches[asked["match"]]
    check_players(match.tally.players, asked["seated"])
    return match


def _open_match(book: Scorebook, asked: Json) -> tuple[Rules, Tally]:
    match = _seen_match(book, asked)
    if isinstance(match.tally, Locked):
        raise RefusedError("This match is locked: a plugin of its rules has changed or gone.", 423)
    return match.rules, match.tally
