"""A scorebook's file, and a cache of what its matches come to."""

import asyncio
import os
import time
from collections import Counter
from collections.abc import AsyncIterator, Callable, Coroutine
from contextlib import asynccontextmanager, suppress
from dataclasses import replace
from pathlib import Path
from typing import Any, TypeVar

from filelock import FileLock, Timeout

from koikoi.scorebook.book import KeptMatch, Rules, Scorebook, unsettled
from koikoi.scorebook.changes import OvertakenError
from koikoi.scorebook.forms import Form
from koikoi.scorebook.locked import Locked
from koikoi.scorebook.reader import read_scorebook
from koikoi.util.errors import KoikoiError, RecordError
from koikoi.util.files import reason, stamp_of
from koikoi.web import limits
from koikoi.web.refusals import RefusedError
from koikoi.web.scorebooks import jobs
from koikoi.web.site import Site
from koikoi.web.workers.pool import Pool

T = TypeVar("T")
Work = Coroutine[None, None, None]
_SECONDS_BETWEEN_REPORTS = 1.0
# After so many matches under one set of rules have been stopped, the rest wait to be opened.
_MOST_STOPPED = 3
_MOST_JOBS_A_MATCH = 100


def missing() -> RefusedError:
    return RefusedError("There is no such scorebook. Its file may have been moved or deleted.", 404)


class Store:
    """The file has the last word: it is read again whenever something else has written it.

    Reading it settles nothing. Each match is settled by a job of its own, so that a long scorebook
    opens at once, and a plugin that loops locks only its own match. `on_change` is called when
    there is something new to show, which may be `damage`. `forms` go by `jobs.key_of`, with
    None for rules that fail.
    """

    def __init__(self, site: Site, path: Path, on_change: Callable[[], None]) -> None:
        self.path = path
        self.book = Scorebook("", {})
        self.forms: dict[str, Form | None] = {}
        self.damage: RecordError | None = None
        self._site = site
        self._on_change = on_change
        self._stamp: object = None
        self._stamp_at_lock: object = None
        self._plugin_stamps: object = None
        self._reading = asyncio.Lock()
        self._writing = asyncio.Lock()
        self._tasks: dict[object, asyncio.Task[None]] = {}
        self._awaited: set[int] = set()  # the ids of the matches that pages are waiting for
        self._sweep: asyncio.Task[None] | None = None

    async def current(self) -> Scorebook:
        """The scorebook as its file now has it. Raises RecordError if that is damaged."""
        async with self._reading:
            plugin_stamps = [stamp_of(Path(file)) for file in self._site.fence.plugin_files]
            if (stamp := self._stamp_now()) != self._stamp or plugin_stamps != self._plugin_stamps:
                try:
                    book = await self._site.rules.run(read_scorebook, self.path)
                except RecordError as error:
                    raise RecordError(str(error).replace(str(self.path), self.path.name)) from error
                if plugin_stamps != self._plugin_stamps:
                    self.book, self._plugin_stamps = book, plugin_stamps
                    self.forms.clear()
                self._take(book, stamp)
        if self.damage:
            raise self.damage
        return self.book

    @asynccontextmanager
    async def changing(self) -> AsyncIterator[Scorebook]:
        """The current scorebook, which no other request or server may save until the block ends."""
        target = Path(os.path.realpath(self.path))
        lock = FileLock(target.with_name(f".{target.name}.lock"), thread_local=False)
        async with self._writing:
            try:
                await asyncio.to_thread(lock.acquire, limits.MOVE_SECONDS + limits.RULES_SECONDS)
            except Timeout:
                words = "Nothing was changed: another koikoi is busy with this scorebook."
                raise RefusedError(words, 503) from None
            except OSError as error:
                raise _unsaved(f"cannot save the scorebook: {reason(error)}") from error
            try:
                book = await self.current()
                self._stamp_at_lock = self._stamp
                yield book
            finally:
                lock.release()

    async def save(self, book: Scorebook, on_saved: Callable[[], None] = lambda: None) -> None:
        """Save a change, and only then show it. Call this inside `changing`."""
        async with self._reading:
            if self._stamp_now() != self._stamp_at_lock:  # a text editor takes no lock
                words = "The scorebook's file has just been changed elsewhere. Try again."
                raise OvertakenError(words)
            try:
                await asyncio.to_thread(book.save, self.path)
            except RecordError as error:
                raise _unsaved(str(error)) from error
            on_saved()
            self._take(book, self._stamp_now())

    async def run(self, pool: Pool, job: Callable[..., T], place: int, *details: Any) -> T:
        """Run a job on a match. One that is too long for a single job is settled over several."""
        match = self.book.matches[place]
        stored = jobs.Stored(match.rules, match.document, f"{self.path.name}: match {place + 1}")
        for _ in range(_MOST_JOBS_A_MATCH):
            with suppress(jobs.UnfinishedError):
                return await pool.run(job, stored, *details)
        raise RefusedError("This match took too long to add up, and was stopped.", 504)

    def prepare(self, place: int) -> list[asyncio.Task[None]]:
        """Start whatever a page must wait for before it can show a match."""
        tasks, rules = [], self.book.rules_at(place)
        if place < len(self.book.matches) and (match := self.book.matches[place]).is_pending:
            tasks.append(self._start_match(match, is_awaited=True))
        if jobs.key_of(rules) not in self.forms:
            tasks.append(self._start_form(rules))
        return tasks

    def retry(self, place: int) -> None:
        """Try again whatever failed for a match, as a busy machine may have been the cause."""
        if place < len(self.book.matches) and isinstance(self.book.tallies[place], Locked):
            self._start_match(self.book.matches[place], is_awaited=True)
        if self.forms.get(jobs.key_of(rules := self.book.rules_at(place))) is None:
            self._start_form(rules)

    def settle_all(self) -> asyncio.Task[None]:
        """Start settling every pending match, in the background."""
        if self._sweep is None or self._sweep.done():
            self._sweep = asyncio.create_task(self._settle_pending())
        return self._sweep

    def _start_match(self, match: KeptMatch, is_awaited: bool) -> asyncio.Task[None]:
        if is_awaited:
            self._awaited.add(id(match))
        return self._task(id(match), lambda: self._settle(match))

    def _start_form(self, rules: Rules) -> asyncio.Task[None]:
        return self._task(jobs.key_of(rules), lambda: self._build_form(rules))

    def _task(self, key: object, work: Callable[[], Work]) -> asyncio.Task[None]:
        """The task that is already doing some work, or else a new one."""
        if key not in self._tasks:
            self._tasks[key] = asyncio.create_task(work())
            self._tasks[key].add_done_callback(lambda _: self._tasks.pop(key))
        return self._tasks[key]

    async def _build_form(self, rules: Rules) -> None:
        form = None
        with suppress(KoikoiError):  # the host can still start a match under other rules
            form = await self._site.moves.run(jobs.form, rules)
        if (key := jobs.key_of(rules)) not in self.forms or form:
            self.forms[key] = form
            self._on_change()

    async def _settle(self, match: KeptMatch) -> None:
        found, damage = match, None
        if (place := self._place_of(match)) is not None:
            pool = self._site.moves if id(match) in self._awaited else self._site.rules
            try:
                found = await self.run(pool, jobs.settle, place)
            except RecordError as error:
                damage = error
            except KoikoiError as error:
                found = unsettled(match.rules, match.document, str(error))
        is_awaited = id(match) in self._awaited
        self._awaited.discard(id(match))
        if self._put(match, found):
            self.damage = damage or self.damage
            if damage or (is_awaited and found != match):
                self._on_change()

    async def _settle_pending(self) -> None:
        stopped: Counter[str] = Counter()
        reported, has_news = time.monotonic(), False
        while not self.damage and (pending := [one for one in self.book.matches if one.is_pending]):
            # The latest come first, but rules that have been stopped once keep no others waiting.
            match = pending[-1]
            if stopped:
                match = min(reversed(pending), key=lambda one: stopped[jobs.key_of(one.rules)])
            key, began, has_news = jobs.key_of(match.rules), time.monotonic(), True
            if stopped[key] >= _MOST_STOPPED:
                words = "Other matches under these rules have taken too long, and were stopped."
                self._put(match, unsettled(match.rules, match.document, words))
                continue
            place = self._place_of(match)
            await self._start_match(match, is_awaited=False)
            is_locked = any(isinstance(one, Locked) for one in self.book.tallies[place:][:1])
            if is_locked and time.monotonic() - began >= limits.RULES_SECONDS:
                stopped[key] += 1
            if time.monotonic() - reported >= _SECONDS_BETWEEN_REPORTS:
                reported, has_news = time.monotonic(), False
                self._on_change()
        if has_news:
            self._on_change()

    def _place_of(self, match: KeptMatch) -> int | None:
        """None once the match has been changed or removed."""
        return next((n for n, other in enumerate(self.book.matches) if other is match), None)

    def _put(self, old: KeptMatch, new: KeptMatch) -> bool:
        if (place := self._place_of(old)) is not None:
            self.book = self.book.with_match(place, new)
        return place is not None

    def _take(self, book: Scorebook, stamp: object) -> None:
        """Cache a scorebook, keeping what is known of each match that has not changed."""
        matches = list(book.matches)
        for place, (old, new) in enumerate(zip(self.book.matches, matches, strict=False)):
            if new.is_pending and (old.rules, old.document) == (new.rules, new.document):
                matches[place] = old
        self.book, self._stamp, self.damage = replace(book, matches=tuple(matches)), stamp, None
        self._on_change()

    def _stamp_now(self) -> object:
        if (stamp := stamp_of(self.path)) is None:
            raise missing()
        return stamp


def _unsaved(cause: str) -> RefusedError:
    return RefusedError(f"Nothing was changed: {cause}.", 507)
