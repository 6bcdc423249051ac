"""What every page and socket of one server shares."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path
from typing import TYPE_CHECKING
from urllib.parse import quote
from weakref import WeakValueDictionary

from starlette.requests import HTTPConnection

from koikoi.game.invitations import Invitation
from koikoi.util.confinement import Confinement
from koikoi.web import limits, rule_sets
from koikoi.web.addresses import Addresses
from koikoi.web.keys import Keys
from koikoi.web.workers.frames import Setup
from koikoi.web.workers.pool import Pool

if TYPE_CHECKING:
    from koikoi.web.connection import Line


class Site:
    """Work of each kind has workers of its own, and the less urgent get less of the processor.

    `moves` is for a move or an entry that someone waits for, `bots` for thinking, `rules` for
    sheets and lists, and `studies` for what takes minutes. The editor has `drafts`, and `trials`
    for its slow checks, so that a draft that loops keeps no game from starting.
    """

    def __init__(self, fence: Confinement, keys: Keys, addresses: Addresses) -> None:
        self.fence = fence
        self.keys = keys
        self.addresses = addresses
        self.lines: set[Line] = set()
        self._queues: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()

        def pool(niceness: int, seconds: float, kept: int, most: int) -> Pool:
            setup = Setup(fence, niceness, limits.IDLE_SECONDS)
            return Pool(setup, seconds, kept, most, rule_sets.warm_up)

        self.moves = pool(0, limits.MOVE_SECONDS, kept=limits.READY_FOR_MOVES, most=8)
        self.bots = pool(5, limits.BOT_SECONDS, kept=limits.READY_FOR_BOTS, most=8)
        self.rules = pool(5, limits.RULES_SECONDS, kept=0, most=3)
        self.studies = pool(15, limits.STUDY_SECONDS, kept=0, most=1)
        self.drafts = pool(5, limits.DRAFT_SECONDS, kept=0, most=3)
        self.trials = pool(15, limits.DRAFT_SECONDS, kept=0, most=2)
        self._pools = (self.moves, self.bots, self.rules, self.studies, self.drafts, self.trials)

    @property
    def folder(self) -> Path:
        """Where the user's variants are."""
        return self.fence.folder

    def queue_of(self, place: str) -> asyncio.Lock:
        """Hold this to use a shared pool, so that a place whose rules loop takes one worker."""
        return self._queues.setdefault(place, asyncio.Lock())

    def withdraw(self, invitation: Invitation) -> None:
        """End an invitation, for those who are using it too."""
        self.keys.withdraw(invitation)
        for line in self.lines:
            if line.invitation and line.invitation.key == invitation.key:
                line.close("The host has withdrawn this invitation.")

    @asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        tending = asyncio.create_task(self._tend())
        try:
            yield
        finally:
            tending.cancel()
            await asyncio.gather(*(pool.close() for pool in self._pools))

    async def _tend(self) -> None:
        while True:
            for pool in self._pools:
                pool.tend()
            await asyncio.sleep(limits.IDLE_SECONDS / 4)


def site_of(connection: HTTPConnection) -> Site:
    site: Site = connection.app.state.site
    return site


def link_to(place: str, invitation: Invitation | None = None) -> str:
    """A place's address on this server, for the owner or with an invitation."""
    return quote(place) + (f"?key={invitation.key}" if invitation else "")
