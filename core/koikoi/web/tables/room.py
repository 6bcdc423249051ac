"""One open table: the pages that look at it, and the bots that move for it."""

import asyncio
import contextlib
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypeVarTuple

from koikoi.game.invitations import Invitation, place_of
from koikoi.game.record import HUMAN
from koikoi.kernel.codes import MAX_SEATS
from koikoi.util.errors import KoikoiError
from koikoi.web.connection import Connection
from koikoi.web.share_links import invitation_view
from koikoi.web.site import Site
from koikoi.web.tables import faults, play_jobs, tries
from koikoi.web.tables.play_jobs import Snapshot
from koikoi.web.tables.saved import StaleError, saved_at
from koikoi.web.tables.views import Viewer

Arguments = TypeVarTuple("Arguments")
_PACE_OF_BOTS_ALONE = 1.2  # seconds
_PACE_OF_FOLLOWING = 1.0


def seats_held(site: Site, path: Path, invitation: Invitation | None) -> frozenset[int]:
    """A guest has the seat of the invitation, and the owner every seat that is not reserved."""
    # Only the visitor whose try it is can reach it, and none of its seats is ever reserved.
    if invitation is None or tries.is_try(path):
        return frozenset(range(MAX_SEATS)) - site.keys.reserved(place_of(path))
    if invitation.seat is None or not site.keys.find(invitation.key):
        return frozenset()
    return frozenset([invitation.seat])


@dataclass(eq=False)
class Client:
    """One page at the table. `view` is the last view that it was sent."""

    connection: Connection
    deal: int | None
    sitting: int | None = None
    view: dict[str, Any] | None = None


class Room:
    """Runs one change at a time, while any page is open. The match itself is in the save."""

    def __init__(self, site: Site, path: Path) -> None:
        self.site = site
        self.path = path
        self.place = place_of(path)
        self.clients: list[Client] = []
        self.snapshot: Snapshot | None = None
        self.rematch: Path | None = None
        self.lock = asyncio.Lock()
        self._bots: asyncio.Task[None] | None = None
        self._following: asyncio.Task[None] | None = None
        # Why the bots have stopped, if they have
        self._trouble: KoikoiError | None = None

    async def change(
        self,
        job: Callable[[Path, Sequence[Viewer], *Arguments], Snapshot],
        *arguments: *Arguments,
    ) -> None:
        """Run a job on the match, and send the result to every page."""
        await self._show(job, *arguments)
        if self._is_bots_turn and not self._bots:
            self._bots = asyncio.create_task(self._play_bots())
        if not self._following:
            self._following = asyncio.create_task(self._follow())

    async def _show(self, job: Callable[..., Snapshot], *arguments: object) -> None:
        async with self.lock:
            viewers = {client: self._viewer(client) for client in self.clients}
            self.snapshot = await self.site.moves.run(
                job, self.path, list(viewers.values()), *arguments
            )
            self._trouble = None
            for client, viewer in viewers.items():
                # Skip a page whose deal or seat changed meanwhile: it is about to be refreshed.
                if viewer == self._viewer(client):
                    client.view = view = self.snapshot.views[viewer]
                    client.deal, client.sitting = view["deal"], view["scene"]["seat"]
                    self._send_view(client)

    async def refresh(self) -> None:
        await self.change(play_jobs.look)

    async def wait_for_bots(self) -> None:
        """Wait for a bot's move that is under way, so that no second room writes beside it."""
        if self._bots:
            await asyncio.wait([self._bots])

    def broadcast(self) -> None:
        """Send each page its view again, after a change outside the match, such as who is here."""
        for client in self.clients:
            self._send_view(client)

    def _viewer(self, client: Client) -> Viewer:
        seats = seats_held(self.site, self.path, client.connection.invitation)
        return Viewer(seats, client.sitting, client.deal)

    @property
    def _is_bots_turn(self) -> bool:
        """Bots play on only for a page that is not still reading how the last round ended."""
        now = self.snapshot
        if now is None or now.mover is None or now.seats[now.mover] == HUMAN:
            return False
        return any(client.view and not client.view["scene"]["outcome"] for client in self.clients)

    async def _play_bots(self) -> None:
        try:
            while self.snapshot and self._is_bots_turn:
                version = self.snapshot.version
                if HUMAN not in self.snapshot.seats:
                    await asyncio.sleep(_PACE_OF_BOTS_ALONE)
                try:
                    chosen = await self.site.bots.run(play_jobs.think, self.path, version)
                    await self.change(play_jobs.bot_move, version, chosen)
                except StaleError:
                    await self.refresh()
                except KoikoiError:
                    if version == self.snapshot.version:  # or else nobody waits for that move
                        raise
        except KoikoiError as error:
            faults.report(error, self.path, self.site.terminal_lang)
            self._trouble = error
            self.broadcast()
        finally:
            self._bots = None

    async def _follow(self) -> None:
        """Poll the save for moves made by `koikoi play`. That runs its own bots, so start none."""
        tried = None
        while self.clients:
            # A save that has gone or is damaged is reported when a page next asks for something.
            with contextlib.suppress(KoikoiError):
                now = saved_at(self.path)
                is_idle = not (self.lock.locked() or self._bots)
                if is_idle and self.snapshot and now not in (self.snapshot.saved_at, tried):
                    tried = now
                    await self._show(play_jobs.look)
            await asyncio.sleep(_PACE_OF_FOLLOWING)
        self._following = None

    def _send_view(self, client: Client) -> None:
        if not (self.snapshot and client.view):
            return
        now, invitation = self.snapshot, client.connection.invitation
        if invitation and not self.site.keys.find(invitation.key):
            self.site.withdraw(invitation)  # Another server has withdrawn it.
            return
        invited, reserved = self.site.keys.at(self.place), self.site.keys.reserved(self.place)
        here = {
            other.connection.invitation.seat
            for other in self.clients
            if other.connection.invitation
        }
        is_owner_here = tries.is_try(self.path) or any(
            not other.connection.invitation for other in self.clients
        )
        seats = [
            {
                "name": name,
                "bot": None if kind == HUMAN else kind,
                "is_named_bot": kind not in (HUMAN, now.labels[seat]),
                "is_away": kind == HUMAN
                and not (seat in here if seat in reserved else is_owner_here),
                "is_vacant": kind == HUMAN and seat in reserved and seat not in invited,
            }
            for seat, (name, kind) in enumerate(zip(now.names, now.seats, strict=True))
        ]
        table = client.view | {
            "version": now.version,
            "rules": now.rules,
            "seats": seats,
            "has_rematch": bool(self.rematch or any(one.successor for one in invited.values())),
            "trouble": self._trouble and faults.redacted(self._trouble, invitation).words,
        }
        if invitation is None:
            table["warnings"] = now.warnings
            table["invitations"] = [
                {"seat": seat, **invitation_view(self.site, one)} for seat, one in invited.items()
            ]
        client.connection.send({"table": table})
