"""Reads, locks and saves a scorebook's file."""

import asyncio
import os
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from pathlib import Path

from filelock import FileLock, Timeout

from koikoi.scorebook.book import Scorebook, cannot_save
from koikoi.scorebook.changes import ConflictError
from koikoi.scorebook.reader import read_scorebook
from koikoi.util.errors import RecordError
from koikoi.util.files import stamp_of
from koikoi.util.messages import msg
from koikoi.web import limits
from koikoi.web.refusals import RefusedError
from koikoi.web.scorebooks.jobs import plugin_stamps
from koikoi.web.site import Site


def missing() -> RefusedError:
    return RefusedError(
        msg("There is no such scorebook. Its file may have been moved or deleted."), 404
    )


class Store:
    """The file is the source of truth, since another server or a text editor may write it too.

    `on_load` is called with each scorebook that is read or saved, and with whether a plugin's file
    has changed since the last call.
    """

    def __init__(self, site: Site, path: Path, on_load: Callable[[Scorebook, bool], None]) -> None:
        self._site = site
        self._path = path
        self._on_load = on_load
        self._stamp: object = None
        self._stamp_at_lock: object = None
        self._plugin_stamps: object = None
        self._reading = asyncio.Lock()
        self._writing = asyncio.Lock()

    async def refresh(self) -> None:
        """Read the file if it or a plugin has changed. Raises RecordError if it is damaged."""
        async with self._reading:
            stamp, plugins = self._stamp_now(), plugin_stamps(self._site.confinement)
            if (stamp, plugins) == (self._stamp, self._plugin_stamps):
                return
            book = await self._site.rules.run(read_scorebook, self._path)
            has_new_plugins = plugins != self._plugin_stamps
            self._stamp, self._plugin_stamps = stamp, plugins
            self._on_load(book, has_new_plugins)

    @asynccontextmanager
    async def locked(self) -> AsyncIterator[None]:
        """Refresh, and keep other requests and servers from saving until the block ends."""
        target = Path(os.path.realpath(self._path))
        lock = FileLock(target.with_name(f".{target.name}.lock"), thread_local=False)
        async with self._writing:
            try:
                await asyncio.to_thread(lock.acquire, limits.MOVE_SECONDS + limits.RULES_SECONDS)
            except Timeout:
                raise _unsaved(msg("another koikoi is busy with this scorebook"), 503) from None
            except OSError as error:
                raise _unsaved(cannot_save(error), 507) from error
            try:
                await self.refresh()
                self._stamp_at_lock = self._stamp
                yield
            finally:
                lock.release()

    async def save(self, book: Scorebook, on_saved: Callable[[], None] = lambda: None) -> None:
        """Write the file, then call `on_saved` and `on_load`. Call this inside `locked`."""
        async with self._reading:
            if self._stamp_now() != self._stamp_at_lock:  # a text editor takes no lock
                words = msg("The scorebook's file has just been changed elsewhere. Try again.")
                raise ConflictError(words)
            try:
                await asyncio.to_thread(book.save, self._path)
            except RecordError as error:
                raise _unsaved(error, 507) from error
            on_saved()
            self._stamp = self._stamp_now()
            self._on_load(book, False)

    def _stamp_now(self) -> object:
        if (stamp := stamp_of(self._path)) is None:
            raise missing()
        return stamp


def _unsaved(cause: str | RecordError, status: int) -> RefusedError:
    return RefusedError(msg("Nothing was changed: {cause}.", cause=cause), status)
