"""What every page and socket of one server shares."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from pathlib import Path
from urllib.parse import quote
from weakref import WeakValueDictionary

from starlette.requests import HTTPConnection

from koikoi.game.invitations import Invitation
from koikoi.util.confinement import Confinement
from koikoi.util.messages import msg
from koikoi.web import limits, rule_sets
from koikoi.web.addresses import Addresses
from koikoi.web.connection import Connection
from koikoi.web.keys import Keys
from koikoi.web.workers.frames import Setup
from koikoi.web.workers.pool import Pool


class Site:
    """Each kind of work has its own pool of workers. Less urgent pools run at a lower priority.

    `moves` is for a move or an entry that someone waits for, `bots` for thinking, `rules` for
    sheets and lists, `reviews` for the steps of a review, and `studies` for what takes minutes.
    The editor has `drafts`, and `trials` for its slow checks, so that a draft that loops keeps no
    game from starting.
    """

    def __init__(
        self, confinement: Confinement, keys: Keys, addresses: Addresses, lang: str
    ) -> None:
        self.confinement = confinement
        self.keys = keys
        self.addresses = addresses
        self.terminal_lang = lang
        self._connections: set[Connection] = set()
        self._queues: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()

        def pool(niceness: int, seconds: float, kept: int, most: int) -> Pool:
            setup = Setup(confinement, niceness, limits.IDLE_SECONDS)
            self._pools.append(made := Pool(setup, seconds, kept, most, rule_sets.warm_up))
            return made

        self._pools: list[Pool] = []
        self.moves = pool(0, limits.MOVE_SECONDS, kept=limits.READY_FOR_MOVES, most=8)
        self.bots = pool(5, limits.BOT_SECONDS, kept=limits.READY_FOR_BOTS, most=8)
        self.rules = pool(5, limits.RULES_SECONDS, kept=0, most=3)
        self.reviews = pool(10, limits.BOT_SECONDS, kept=0, most=2)
        self.studies = pool(15, limits.STUDY_SECONDS, kept=0, most=1)
        self.drafts = pool(5, limits.DRAFT_SECONDS, kept=0, most=3)
        self.trials = pool(15, limits.DRAFT_SECONDS, kept=0, most=2)

    @property
    def folder(self) -> Path:
        """Where the user's variants are."""
        return self.confinement.folder

    def queue_of(self, place: str) -> asyncio.Lock:
        """The lock to hold while using a shared pool, so that looping rules take one worker."""
        return self._queues.setdefault(place, asyncio.Lock())

    async def serve(
        self, connection: Connection, handler: Callable[[Connection], Awaitable[None]]
    ) -> None:
        """Run a connection, which is closed at once if too many are open."""
        guest, most = connection.invitation, limits.SOCKETS_OF_AN_INVITATION
        if len(self._connections) >= limits.SOCKETS:
            connection.close(
                msg(
                    "The server is at its limit of {n} open pages. Try again later.",
                    n=limits.SOCKETS,
                )
            )
        elif guest and len(self._connections_of(guest)) >= most:
            connection.close(
                msg("This link is at its limit of {n} open pages. Close one, and reload.", n=most)
            )
        self._connections.add(connection)  # before any await, so that `withdraw` cannot miss it
        try:
            await connection.serve(handler)
        finally:
            self._connections.discard(connection)

    def withdraw(self, invitation: Invitation) -> None:
        """End an invitation, and close the connections that use it."""
        self.keys.withdraw(invitation)
        for connection in self._connections_of(invitation):
            connection.close(msg("The host has withdrawn this invitation."))

    def _connections_of(self, guest: Invitation) -> list[Connection]:
        return [c for c in self._connections if c.invitation and c.invitation.key == guest.key]

    @asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        maintenance = asyncio.create_task(self._maintain())
        try:
            yield
        finally:
            maintenance.cancel()
            await asyncio.gather(*(pool.close() for pool in self._pools))

    async def _maintain(self) -> None:
        while True:
            for pool in self._pools:
                pool.maintain()
            await asyncio.sleep(limits.IDLE_SECONDS / 4)


def site_of(connection: HTTPConnection) -> Site:
    site: Site = connection.app.state.site
    return site


def link_to(place: str, invitation: Invitation | None = None) -> str:
    """The URL of a path on this server, with the invitation's key if there is one."""
    return quote(place) + (f"?key={invitation.key}" if invitation else "")
