"""WebSocket connections. A page sends `{"do": NAME, ...}`, and is sent JSON objects.

Two keys mean the same to every page: `refused` says why a message was rejected, and `closed` says
why the connection has ended for good.
"""

import asyncio
import contextlib
from collections.abc import Awaitable, Callable, Mapping
from typing import Any

from starlette.websockets import WebSocket, WebSocketDisconnect

from koikoi.game.invitations import Invitation
from koikoi.util.errors import KoikoiError
from koikoi.util.messages import msg
from koikoi.web import limits
from koikoi.web.payloads import fields, parsed, validated
from koikoi.web.rate_limit import RateLimit
from koikoi.web.readers import json_for, language_of
from koikoi.web.refusals import RefusedError, message_of

# For each `do`: the function to call, and the schemas of its keyword arguments
Action = tuple[Callable[..., Awaitable[None]], Mapping[str, Mapping[str, Any]]]
Actions = Mapping[str, Action]
_MOST_UNSENT = 200
_FLUSH_SECONDS = 5


class Connection:
    """One page's WebSocket. `invitation` is None for the owner."""

    def __init__(self, socket: WebSocket, invitation: Invitation | None) -> None:
        self.socket = socket
        self.invitation = invitation
        self.lang = language_of(socket)
        self.is_open = True
        self._unsent: asyncio.Queue[str | None] = asyncio.Queue()

    def send(self, message: Mapping[str, Any]) -> None:
        """Queue a message. A page that has stopped reading is cut off, and will connect again."""
        if self._unsent.qsize() >= _MOST_UNSENT:
            self._hang_up()
        if self.is_open:
            self._unsent.put_nowait(json_for(message, self.lang))

    def close(self, reason: str) -> None:
        self.send({"closed": reason})
        self._hang_up()

    async def dispatch(self, actions: Actions) -> None:
        """Call the action that each message names, one at a time, until the connection ends.

        A KoikoiError from an action refuses only that message.
        """
        rate_limit = RateLimit(*limits.MESSAGE_RATE)
        known = {
            "type": "object",
            "properties": {"do": {"enum": list(actions)}},
            "required": ["do"],
        }
        while (received := await self.socket.receive())["type"] == "websocket.receive":
            if not self.is_open:
                return
            try:
                rate_limit.spend()
                message = validated(parsed(_text_of(received)), known)
                action, schemas = actions[message.pop("do")]
                await action(**validated(message, fields(**schemas)))
            except KoikoiError as error:
                self.send({"refused": message_of(error)})
            await asyncio.sleep(0)  # a refusal awaits nothing, so a flood would starve other tasks

    async def serve(self, handler: Callable[["Connection"], Awaitable[None]]) -> None:
        """Accept the socket and run `handler`. Its KoikoiError becomes the reason for closing."""
        await self.socket.accept()
        writing = asyncio.create_task(self._write())
        try:
            await handler(self)
        except KoikoiError as error:
            self.close(message_of(error))
        finally:
            self._hang_up()
            with contextlib.suppress(TimeoutError):
                await asyncio.wait_for(writing, _FLUSH_SECONDS)

    def _hang_up(self) -> None:
        if self.is_open:
            self.is_open = False
            self._unsent.put_nowait(None)

    async def _write(self) -> None:
        # Each of these errors means that the page has disconnected first.
        with contextlib.suppress(WebSocketDisconnect, OSError, RuntimeError):
            while (text := await self._unsent.get()) is not None:
                await self.socket.send_text(text)
            await self.socket.close()


def _text_of(received: Mapping[str, Any]) -> str | bytes:
    data: str | bytes = received.get("text") or received.get("bytes") or ""
    if len(data.encode() if isinstance(data, str) else data) > limits.MESSAGE:
        raise RefusedError(
            msg("That message is over the limit of {n} KiB.", n=limits.MESSAGE // 1024)
        )
    return data
