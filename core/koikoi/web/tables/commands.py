"""What a page at the table may ask for, over its socket."""

import contextlib
from collections.abc import Awaitable, Callable
from pathlib import Path
from typing import Any

from koikoi.game.invitations import place_of
from koikoi.game.record import HUMAN
from koikoi.game.store import SaveFile, games_folder
from koikoi.util.errors import KoikoiError
from koikoi.util.messages import msg
from koikoi.web.connection import Action, Actions
from koikoi.web.payloads import COUNT, TEXT, or_null
from koikoi.web.refusals import RefusedError
from koikoi.web.site import link_to
from koikoi.web.tables import faults, new_game_jobs, play_jobs, tries
from koikoi.web.tables.room import Client, Room, seats_held
from koikoi.web.tables.saved import StaleError


class Commands:
    """One client's actions. A move names the table's `version`, so that none is made twice."""

    def __init__(self, room: Room, client: Client) -> None:
        self._room = room
        self._site = room.site
        self._client = client
        self._invitation = client.connection.invitation
        self._is_try = tries.is_try(room.path)
        self._has_moved = False

    def actions(self) -> Actions:
        at_seat = {"version": TEXT, "seat": COUNT}
        table: dict[str, Action] = {
            "look": (self._room.refresh, {}),
            "move": (self._move, at_seat | {"move": TEXT}),
            "undo": (self._undo, at_seat),
            "hint": (self._hint, at_seat),
            "sit": (self._sit, {"seat": COUNT}),
            "deal": (self._go_to_deal, {"deal": COUNT}),
        }
        # A try stays its one player's, who may have seen every card.
        if not self._is_try:
            table |= {
                "rematch": (self._rematch, {}),
                "invite": (self._invite, {"seat": or_null(COUNT)}),
                "withdraw": (self._withdraw, {"seat": or_null(COUNT)}),
                "reseat": (self._reseat, {"seat": COUNT, "kind": TEXT}),
            }
        return {
            name: (self.with_safe_errors(action), schemas)
            for name, (action, schemas) in table.items()
        }

    def with_safe_errors(
        self, action: Callable[..., Awaitable[None]]
    ) -> Callable[..., Awaitable[None]]:
        """Wrap an action, to redact its errors and to refresh a page that was out of date."""

        async def attempt(**arguments: Any) -> None:
            try:
                await action(**arguments)
            except KoikoiError as error:
                if isinstance(error, StaleError):
                    with contextlib.suppress(KoikoiError):
                        await self._room.refresh()
                faults.report(error, self._room.path, self._site.terminal_lang)
                raise faults.redacted(error, self._invitation) from error

        return attempt

    async def _move(self, version: str, seat: int, move: str) -> None:
        self._check_holds(seat)
        await self._room.change(play_jobs.move, version, seat, move)
        if not (self._has_moved or self._is_try):
            self._has_moved = True
            await self._site.moves.run(_remember, self._room.path)

    async def _undo(self, version: str, seat: int) -> None:
        self._check_holds(seat)
        await self._room.change(play_jobs.undo, version, seat)

    async def _hint(self, version: str, seat: int) -> None:
        self._check_holds(seat)
        async with self._site.queue_of(self._room.place):
            hint = await self._site.bots.run(play_jobs.hint, self._room.path, version, seat)
        self._client.connection.send({"hint": hint})

    async def _sit(self, seat: int) -> None:
        self._check_holds(seat)
        async with self._room.lock:
            self._client.sitting = seat
        await self._room.refresh()

    async def _go_to_deal(self, deal: int) -> None:
        async with self._room.lock:
            self._client.deal = deal
        await self._room.refresh()

    async def _rematch(self) -> None:
        """Whoever asks first starts it, and the rest are sent to the same one."""
        room, keys, guest = self._room, self._site.keys, self._invitation
        async with room.lock:
            if not (rematch := room.rematch or self._earlier_rematch()):
                if guest and guest.seat is None:
                    raise RefusedError(msg("Only a player can start a rematch."), 403)
                rematch = await self._site.bots.run(new_game_jobs.rematch, room.path)
                keys.carry_over(room.place, place_of(rematch))
            room.rematch = rematch
        room.broadcast()
        successor = None
        if guest:
            renewed = keys.find(guest.key)
            if not (successor := keys.find((renewed and renewed.successor) or "")):
                raise RefusedError(msg("You have no invitation to the rematch. Ask the host."), 403)
        self._client.connection.send({"go": link_to(place_of(rematch), successor)})

    def _earlier_rematch(self) -> Path | None:
        keys = self._site.keys
        for invitation in keys.at(self._room.place).values():
            if successor := keys.find(invitation.successor or ""):
                return games_folder() / f"{successor.place.rpartition('/')[2]}.json"
        return None

    async def _invite(self, seat: int | None) -> None:
        kind = self._check_owner(seat)
        if kind != HUMAN:
            raise RefusedError(msg("A bot has that seat. Give it to a person first."))
        self._site.keys.invite(self._room.place, seat)
        await self._room.refresh()

    async def _withdraw(self, seat: int | None) -> None:
        self._check_owner(seat)
        self._end_invitation(seat)
        await self._room.refresh()

    async def _reseat(self, seat: int, kind: str) -> None:
        self._check_owner(seat)
        if kind == new_game_jobs.FRIEND:
            # The seat is reserved first, so that the owner is never shown its hand.
            self._site.keys.invite(self._room.place, seat)
            await self._room.change(play_jobs.reseat, seat, HUMAN, False)
        else:
            was_friends = seat in self._site.keys.reserved(self._room.place)
            await self._room.change(play_jobs.reseat, seat, kind, was_friends)
            self._end_invitation(seat)
            self._site.keys.release(self._room.place, seat)
            await self._room.refresh()

    def _end_invitation(self, seat: int | None) -> None:
        if invitation := self._site.keys.at(self._room.place).get(seat):
            self._site.withdraw(invitation)

    def _check_owner(self, seat: int | None) -> str:
        """Check that the owner may change a seat, and return who plays it. None is a spectator."""
        if self._invitation:
            raise RefusedError(msg("Only the host can do that."), 403)
        seats = self._room.snapshot.seats if self._room.snapshot else ()
        if seat is not None and seat >= len(seats):
            raise RefusedError(msg("There is no such seat."))
        return HUMAN if seat is None else seats[seat]

    def _check_holds(self, seat: int) -> None:
        if seat not in seats_held(self._site, self._room.path, self._invitation):
            raise RefusedError(msg("That is not your seat."), 403)


def _remember(path: Path) -> None:
    """`koikoi play --resume` goes on with the game that was played last, wherever that was."""
    SaveFile(path).remember(has_person=True)
