"""One open scorebook: the pages that look at it, and its changes, which are made one at a time."""

import asyncio
from collections.abc import AsyncIterator, Callable, Mapping
from contextlib import asynccontextmanager
from dataclasses import replace
from pathlib import Path
from typing import Any

from koikoi.presentation.scene.parts import as_plain
from koikoi.scorebook.book import KeptMatch, Scorebook, unsettled
from koikoi.scorebook.changes import ConflictError, check_players, tidy_names
from koikoi.scorebook.entries import tidy_name
from koikoi.scorebook.locked import Locked
from koikoi.util.errors import KoikoiError
from koikoi.util.messages import as_text, msg
from koikoi.util.text import fold
from koikoi.web import limits
from koikoi.web.connection import Connection
from koikoi.web.refusals import RefusedError
from koikoi.web.scorebooks import jobs
from koikoi.web.scorebooks.settler import Settler
from koikoi.web.scorebooks.store import Store
from koikoi.web.scorebooks.views import book_view, match_view
from koikoi.web.share_links import invitation_view
from koikoi.web.site import Site

Json = Mapping[str, Any]
FAULT_FOR_GUESTS = msg("This scorebook has a fault in its file or its rules. The host can see why.")
# How long a page waits for its match to be settled, and then for the others. After that it shows
# their saved points in the meantime.
_SECONDS_FOR_OWN_MATCH, _SECONDS_FOR_OTHERS = 4.0, 0.5


def place_of(path: Path) -> str:
    return f"/scorebooks/{path.stem}"


class Session:
    """`pages` maps each page's connection to the index of the match that it shows."""

    def __init__(self, site: Site, path: Path) -> None:
        self.path = path
        self.place = place_of(path)
        self.pages: dict[Connection, int] = {}
        self._site = site
        self._settler = Settler(site, path.name, self.broadcast)
        self._store = Store(site, path, self._settler.load)
        # Limits previews, so that a plugin that loops cannot take every worker from the tables.
        self._drafting = asyncio.Semaphore(2)

    async def book(self) -> Scorebook:
        """The scorebook as its file now has it. Some of its matches may be pending."""
        await self._store.refresh()
        return self._undamaged_book()

    async def settled_book(self) -> Scorebook:
        await self.book()
        await asyncio.shield(self._settler.settle_all())
        return await self.book()

    async def show(self, page: Connection, match: int | None) -> None:
        """Turn a page to a match, or with None to the latest."""
        settler, latest = self._settler, len((await self.book()).matches) - 1
        place = max(latest if match is None else min(match, latest), 0)
        if tasks := settler.prepare(place):
            await asyncio.wait(tasks, timeout=_SECONDS_FOR_OWN_MATCH)
        else:
            settler.prepare(place, retry=True)
        await asyncio.wait([settler.settle_all()], timeout=_SECONDS_FOR_OTHERS)
        self.pages[page] = place
        self._send_view(page, book_view(settler.book))

    async def draft(self, asked: Json) -> Any:
        async with self._drafting:
            _check_open(book := await self.book(), asked)
            details = asked, _entry_error(book, asked)
            return await self._settler.run(self._site.moves, jobs.draft, asked["match"], *details)

    async def change(self, asked: Json) -> bool:
        """Add, correct or remove a round. False if that very change has been made already."""
        async with self._changing() as book:
            return await self._rework(book, jobs.change, asked, _entry_error(book, asked))

    async def start_match(self, asked: Json) -> int:
        """Add a match and return its index. If another page has just added it, return that one."""
        async with self._changing() as book:
            rules, count = book.rules_at(asked["like"]), asked["count"]
            terms = asked["terms"] if "terms" in asked else _terms_like(book, asked)
            details = rules, asked["rules"], asked["players"], asked["dealer"], terms
            match = await self._site.moves.run(jobs.new_match, *details)
            for place, other in enumerate(book.matches[count:], count):
                if (other.rules, {*other.tally.players}) == (match.rules, {*match.tally.players}):
                    return place
            if len(book.matches) >= limits.SCOREBOOK_MATCHES:
                raise _full(
                    msg("{n:,} matches", context="a scorebook's limit", n=limits.SCOREBOOK_MATCHES)
                )
            await self._store.save(book.with_match(len(book.matches), match))
            return len(book.matches)

    async def retally(self, asked: Json) -> None:
        """Change a match's `players` or first `dealer`, or whether it is `ended`."""
        async with self._changing() as book:
            _check_open(book, asked)
            if asked.get("ended") and not book.matches[asked["match"]].deals:
                raise RefusedError(msg("This match has no rounds. Remove it instead."), 409)
            await self._rework(book, jobs.retally, asked)

    async def set_terms(self, asked: Json) -> None:
        async with self._changing() as book:
            await self._rework(book, jobs.set_terms, asked)

    async def rescore(self, asked: Json) -> None:
        async with self._changing() as book:
            await self._rework(book, jobs.rescore, asked)

    async def remove_match(self, asked: Json) -> None:
        async with self._changing() as book:
            place = asked["match"]
            if _seen_match(book, asked).deals:
                raise RefusedError(msg("Only a match with no rounds can be removed."), 409)
            if len(book.matches) == 1:
                raise RefusedError(
                    msg("A scorebook keeps one match at least. Start another first.")
                )
            matches = (*book.matches[:place], *book.matches[place + 1 :])

            def turn_pages() -> None:
                for page, number in self.pages.items():
                    self.pages[page] = min(number - (number > place), len(matches) - 1)

            await self._store.save(replace(book, matches=matches), turn_pages)

    async def rename(self, asked: Json) -> None:
        async with self._changing() as book:
            await self._store.save(replace(book, name=tidy_name(asked["name"])))

    async def rename_player(self, asked: Json) -> None:
        old, new = asked["old"], asked["new"]
        async with self._changing() as book:
            if all(fold(name) != fold(old) for tally in book.tallies for name in tally.players):
                raise ConflictError(msg("Nobody here has that name any more."))
            matches = tuple(_renamed(match, old, new) for match in book.matches)
            await self._store.save(replace(book, matches=matches))

    def broadcast(self) -> None:
        """Send the scorebook to each page. One whose match is pending is sent it later."""
        if not self.pages:
            return
        whole = book_view(self._settler.book)
        for page, place in self.pages.items():
            if self._settler.damage or not self._settler.prepare(place):
                self._send_view(page, whole)
        self._settler.settle_all()

    @asynccontextmanager
    async def _changing(self) -> AsyncIterator[Scorebook]:
        async with self._store.locked():
            yield self._undamaged_book()

    def _undamaged_book(self) -> Scorebook:
        if self._settler.damage:
            raise self._settler.damage
        return self._settler.book

    async def _rework(
        self, book: Scorebook, job: Callable[..., Any], asked: Json, *details: object
    ) -> bool:
        """Run a job on the match that was asked for, and save the match that it returns, if any."""
        _check_open(book, asked)
        match = await self._settler.run(self._site.moves, job, asked["match"], asked, *details)
        if match:
            await self._store.save(book.with_match(asked["match"], match))
        return match is not None

    def _send_view(self, page: Connection, whole: Json) -> None:
        book, is_owner = self._settler.book, page.invitation is None
        if damage := self._settler.damage:
            page.close(as_text(damage) if is_owner else FAULT_FOR_GUESTS)
            return
        matches = book.matches
        number = self.pages[page] = max(min(self.pages[page], len(matches) - 1), 0)
        form = self._settler.forms.get(jobs.key_of(book.rules_at(number)))
        view = {**whole, **match_view(book, number, is_owner)}
        view |= {"match": number, "form": as_plain(form)}
        if is_owner:
            invitation = self._site.keys.at(self.place).get(None)
            view["invitation"] = invitation and invitation_view(self._site, invitation)
        page.send({"book": view})


def _terms_like(book: Scorebook, asked: Json) -> Json:
    """The terms of the match that a new one is `like`, with each handicap going by name."""
    if not book.matches:
        return {}
    like = book.tallies[min(asked["like"], len(book.matches) - 1)]
    places = {fold(name): place for place, name in enumerate(asked["players"])}
    handicaps = tuple(
        (places[name], handicap)
        for player, handicap in like.terms.handicaps
        if (name := fold(like.players[player])) in places
    )
    return replace(like.terms, handicaps=handicaps).to_document()


def _entry_error(book: Scorebook, asked: Json) -> KoikoiError | None:
    """Why a round cannot be entered. The job raises it, unless the round is in the book already.

    `matches` is how many matches the page knew of.
    """
    count = len(book.matches)
    seen, is_new = asked.get("matches", count), asked["old"] is None
    if seen > count:
        return ConflictError(msg("Someone has removed a match. Which match is this round for?"))
    if seen < count and is_new:
        return ConflictError(
            msg("Match {number} has been started. Which match is this round for?", number=count)
        )
    if is_new and sum(match.deals for match in book.matches) >= limits.SCOREBOOK_DEALS:
        return _full(msg("{n:,} deals", context="a scorebook's limit", n=limits.SCOREBOOK_DEALS))
    return None


def _full(limit: str) -> RefusedError:
    return RefusedError(
        msg("This scorebook is at its limit of {limit}. Start another.", limit=limit)
    )


def _renamed(match: KeptMatch, old: str, new: str) -> KeptMatch:
    players = tuple(new if fold(name) == fold(old) else name for name in match.tally.players)
    if players == match.tally.players:
        return match
    return unsettled(match.rules, {**match.document, "players": tidy_names(players)})


def _seen_match(book: Scorebook, asked: Json) -> KeptMatch:
    """The `match` that was asked for, if its players are still those that were `seated`."""
    if asked["match"] >= len(book.matches):
        raise RefusedError(msg("There is no such match in this scorebook."), 404)
    match: KeptMatch = book.matches[asked["match"]]
    check_players(match.tally.players, asked["seated"])
    return match


def _check_open(book: Scorebook, asked: Json) -> None:
    match = _seen_match(book, asked)
    if isinstance(match.tally, Locked) and not match.is_pending:
        raise jobs.locked()
