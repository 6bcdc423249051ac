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
from koikoi.web.connection import Line
from koikoi.web.share_links import shown_invitation
from koikoi.web.site import Site
from koikoi.web.tables import faults, play_jobs
from koikoi.web.tables.play_jobs import Showing
from koikoi.web.tables.saved import StaleError, saved_at
from koikoi.web.tables.views import Viewer

Arguments = TypeVarTuple("Arguments")
_PACE_OF_BOTS_ALONE = 1.2  # seconds
_PACE_OF_FOLLOWING = 1.0


def seats_held(site: Site, path: Path, invitation: Invitation | None) -> frozenset[int]:
    """A guest has the seat of the invitation, and the owner every seat that is not reserved."""
    if invitation is None:
        return frozenset(range(MAX_SEATS)) - site.keys.reserved(place_of(path))
    if invitation.seat is None or not site.keys.find(invitation.key):
        return frozenset()
    return frozenset([invitation.seat])


@dataclass(eq=False)
class Visit:
    """One page at the table. `view` is the last that it was sent."""

    line: Line
    deal: int | None
    sitting: int | None = None
    view: dict[str, Any] | None = None


class Room:
    """It holds no match, and lasts only while a page is open. Changes are made one at a time."""

    def __init__(self, site: Site, path: Path) -> None:
        self.site = site
        self.path = path
        self.place = place_of(path)
        self.visits: list[Visit] = []
        self.showing: Showing | None = None
        self.rematch: Path | None = None
        self.lock = asyncio.Lock()
        self._bots: asyncio.Task[None] | None = None
        self._following: asyncio.Task[None] | None = None
        # Why the bots have stopped, if they have
        self._trouble: KoikoiError | None = None

    async def change(
        self,
        job: Callable[[Path, Sequence[Viewer], *Arguments], Showing],
        *arguments: *Arguments,
    ) -> None:
        """Run a job on the match, and show every page what came of it."""
        await self._show(job, *arguments)
        if self._is_bots_turn and not self._bots:
            self._bots = asyncio.create_task(self._play_bots())
        if not self._following:
            self._following = asyncio.create_task(self._follow())

    async def _show(
        self,
        job: Callable[[Path, Sequence[Viewer], *Arguments], Showing],
        *arguments: *Arguments,
    ) -> None:
        async with self.lock:
            viewers = {visit: self._viewer(visit) for visit in self.visits}
            self.showing = await self.site.moves.run(
                job, self.path, list(viewers.values()), *arguments
            )
            self._trouble = None
            for visit, viewer in viewers.items():
                # A page that has gone on, or has lost its seat, has its own change to come.
                if viewer == self._viewer(visit):
                    visit.view = view = self.showing.views[viewer]
                    visit.deal, visit.sitting = view["deal"], view["scene"]["seat"]
                    self._tell(visit)

    async def refresh(self) -> None:
        await self.change(play_jobs.look)

    async def fall_quiet(self) -> None:
        """Wait for a bot's move that is under way, so that no second room writes beside it."""
        if self._bots:
            await asyncio.wait([self._bots])

    def tell_all(self) -> None:
        """For news that is not of the match, such as who is here."""
        for visit in self.visits:
            self._tell(visit)

    def _viewer(self, visit: Visit) -> Viewer:
        seats = seats_held(self.site, self.path, visit.line.invitation)
        return Viewer(seats, visit.sitting, visit.deal)

    @property
    def _is_bots_turn(self) -> bool:
        """Bots play on only for a page that is not still reading how the last round ended."""
        now = self.showing
        if now is None or now.mover is None or now.seats[now.mover] == HUMAN:
            return False
        return any(visit.view and not visit.view["scene"]["outcome"] for visit in self.visits)

    async def _play_bots(self) -> None:
        try:
            while self.showing and self._is_bots_turn:
                version = self.showing.version
                if HUMAN not in self.showing.seats:
                    await asyncio.sleep(_PACE_OF_BOTS_ALONE)
                try:
                    chosen = await self.site.bots.run(play_jobs.think, self.path, version)
                    await self.change(play_jobs.bot_move, version, chosen)
                except StaleError:
                    await self.refresh()
                except KoikoiError:
                    if version == self.showing.version:  # or else nobody waits for that move
                        raise
        except KoikoiError as error:
            faults.report(error, self.path)
            self._trouble = error
            self.tell_all()
        finally:
            self._bots = None

    async def _follow(self) -> None:
        """Show what `koikoi play` saves. It moves the bots itself, so here they are not woken."""
        tried = None
        while self.visits:
            # A save that has gone or is damaged is told of when a page next asks for something.
            with contextlib.suppress(KoikoiError):
                now = saved_at(self.path)
                is_idle = not (self.lock.locked() or self._bots)
                if is_idle and self.showing and now not in (self.showing.saved_at, tried):
                    tried = now
                    await self._show(play_jobs.look)
            await asyncio.sleep(_PACE_OF_FOLLOWING)
        self._following = None

    def _tell(self, visit: Visit) -> None:
        if not (self.showing and visit.view):
            return
        now, invitation = self.showing, visit.line.invitation
        if invitation and not self.site.keys.find(invitation.key):
            self.site.withdraw(invitation)  # Another server has withdrawn it.
            return
        invited, reserved = self.site.keys.at(self.place), self.site.keys.reserved(self.place)
        here = {other.line.invitation.seat for other in self.visits if other.line.invitation}
        is_owner_here = any(not other.line.invitation for other in self.visits)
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
        table = visit.view | {
            "version": now.version,
            "rules": now.rules,
            "seats": seats,
            "has_rematch": bool(self.rematch or any(one.successor for one in invited.values())),
            "trouble": self._trouble and str(faults.fit_to_send(self._trouble, invitation)),
        }
        if invitation is None:
            table["warnings"] = now.warnings
            table["invitations"] = [
                {"seat": seat, **shown_invitation(self.site, one)} for seat, one in invited.items()
            ]
        visit.line.send({"table": table})
