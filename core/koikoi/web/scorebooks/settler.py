"""Settles a scorebook's matches in worker processes, and caches the results."""

import asyncio
import time
from collections import Counter
from collections.abc import Callable, Coroutine
from contextlib import suppress
from dataclasses import replace
from typing import Any, TypeVar

from koikoi.game.places import at
from koikoi.scorebook.book import KeptMatch, Rules, Scorebook, unsettled
from koikoi.scorebook.forms import Form
from koikoi.scorebook.locked import Locked
from koikoi.scorebook.reader import match_place
from koikoi.util.errors import KoikoiError, RecordError
from koikoi.util.messages import as_text, msg
from koikoi.web import limits
from koikoi.web.refusals import RefusedError
from koikoi.web.scorebooks import jobs
from koikoi.web.site import Site
from koikoi.web.workers.pool import Pool

T = TypeVar("T")
_SECONDS_BETWEEN_REPORTS = 1.0
# Once this many matches under the same rules have timed out, the rest are only tried when opened.
_MOST_TIMEOUTS = 3
_NOT_TRIED = msg("Other matches under these rules have taken too long, and were stopped.")
_MOST_JOBS_A_MATCH = 100


class Settler:
    """A match is pending when it is read, and is then settled by a job of its own.

    So a long scorebook opens at once, and a plugin that loops locks only its own match. `on_change`
    is called when there is something new to show. `damage` is an error that settling found in the
    file. `forms` is keyed by `jobs.key_of`, and has None for rules that fail to build.
    """

    def __init__(self, site: Site, file_name: str, on_change: Callable[[], None]) -> None:
        self.forms: dict[str, Form | None] = {}
        self.damage: RecordError | None = None
        self._site = site
        self._file_name = file_name
        self._on_change = on_change
        self._loaded = Scorebook("", {})
        self._matches: list[KeptMatch] = []
        # By the id of each match. One that has been changed or removed is no longer here.
        self._places: dict[int, int] = {}
        self._awaited: set[int] = set()  # the ids of the matches that pages are waiting for
        self._tasks: dict[object, asyncio.Task[Any]] = {}

    @property
    def book(self) -> Scorebook:
        """The scorebook, with the matches that have been settled so far."""
        return replace(self._loaded, matches=tuple(self._matches))

    def load(self, book: Scorebook, has_new_plugins: bool) -> None:
        """Take a new version of the scorebook. An unchanged match stays settled."""
        if has_new_plugins:
            self._matches.clear()
            self.forms.clear()
        matches = list(book.matches)
        for place, (old, new) in enumerate(zip(self._matches, matches, strict=False)):
            if new.is_pending and (old.rules, old.document) == (new.rules, new.document):
                matches[place] = old
        self._loaded, self._matches, self.damage = book, matches, None
        self._places = {id(match): place for place, match in enumerate(matches)}
        self._on_change()

    async def run(self, pool: Pool, job: Callable[..., T], place: int, *details: Any) -> T:
        """Run a job on a match. One that is too long for a single job is settled over several."""
        match, label = self._matches[place], at(self._file_name, match_place(place + 1))
        stored = jobs.StoredMatch(match.rules, match.document, label)
        for _ in range(_MOST_JOBS_A_MATCH):
            with suppress(jobs.UnfinishedError):
                return await pool.run(job, stored, *details)
        raise RefusedError(msg("This match took too long to add up, and was stopped."), 504)

    def prepare(self, place: int, *, retry: bool = False) -> list[asyncio.Task[Any]]:
        """Start the tasks that a page must wait for before it can show a match.

        With `retry`, also start those that failed before, perhaps because the machine was busy.
        """
        tasks: list[asyncio.Task[Any]] = []
        rules = self.book.rules_at(place)
        for match in self._matches[place : place + 1]:
            if match.is_pending or (retry and isinstance(match.tally, Locked)):
                self._awaited.add(id(match))
                tasks.append(self._start(id(match), self._settle, match))
        if (key := jobs.key_of(rules)) not in self.forms or (retry and not self.forms[key]):
            tasks.append(self._start(key, self._build_form, rules))
        return tasks

    def settle_all(self) -> asyncio.Task[None]:
        """Start settling every pending match, in the background."""
        return self._start(None, self._settle_pending)

    def _start(
        self, key: object, work: Callable[..., Coroutine[None, None, T]], *arguments: object
    ) -> asyncio.Task[T]:
        """Start `work` as a task, unless one with the same key is still running."""

        async def run() -> T:
            try:
                return await work(*arguments)
            finally:
                del self._tasks[key]

        if key not in self._tasks:
            self._tasks[key] = asyncio.create_task(run())
        return self._tasks[key]

    async def _build_form(self, rules: Rules) -> None:
        form = None
        with suppress(KoikoiError):  # the host can still start a match under other rules
            form = await self._site.moves.run(jobs.form, rules)
        if (key := jobs.key_of(rules)) not in self.forms or form:
            self.forms[key] = form
            self._on_change()

    async def _settle(self, match: KeptMatch) -> KeptMatch:
        settled, damage = match, None
        if (place := self._places.get(id(match))) is not None:
            pool = self._site.moves if id(match) in self._awaited else self._site.rules
            try:
                settled = await self.run(pool, jobs.settle, place)
            except RecordError as error:
                damage = error
            except KoikoiError as error:
                settled = unsettled(match.rules, match.document, as_text(error))
        is_awaited = id(match) in self._awaited
        self._awaited.discard(id(match))
        if self._replace(match, settled):
            self.damage = damage or self.damage
            if damage or (is_awaited and settled != match):
                self._on_change()
        return settled

    async def _settle_pending(self) -> None:
        """Settle from the latest match back. Rules that have timed out wait for a later pass."""
        timeouts: Counter[str] = Counter()
        reported, has_news = time.monotonic(), False
        while not self.damage and (pending := [one for one in self._matches if one.is_pending]):
            keyed = [(jobs.key_of(match.rules), match) for match in reversed(pending)]
            fewest = min(timeouts[key] for key, _ in keyed)
            for key, match in keyed:
                if self.damage or timeouts[key] > fewest or id(match) not in self._places:
                    continue
                began, has_news = time.monotonic(), True
                if fewest >= _MOST_TIMEOUTS:
                    self._replace(match, unsettled(match.rules, match.document, _NOT_TRIED))
                    continue
                settled = await self._start(id(match), self._settle, match)
                now = time.monotonic()
                if isinstance(settled.tally, Locked) and now - began >= limits.RULES_SECONDS:
                    timeouts[key] += 1
                if now - reported >= _SECONDS_BETWEEN_REPORTS:
                    reported, has_news = now, False
                    self._on_change()
        if has_news:
            self._on_change()

    def _replace(self, old: KeptMatch, new: KeptMatch) -> bool:
        """Put `new` in the place of `old`. False if `old` is no longer in the scorebook."""
        if (place := self._places.pop(id(old), None)) is not None:
            self._matches[place], self._places[id(new)] = new, place
        return place is not None
