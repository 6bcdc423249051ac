"""An open WebSocket. A page sends `{"do": NAME, ...}`, and is sent JSON objects.

Two keys are the same for every page: `refused` says why a message was not obeyed, and `closed`
why the line has ended for good.
"""

import asyncio
import contextlib
import json
from collections.abc import AsyncIterator, Awaitable, Callable, Mapping
from contextlib import asynccontextmanager
from typing import Any

from starlette.websockets import WebSocket, WebSocketDisconnect

from koikoi.util.errors import KoikoiError
from koikoi.web import limits
from koikoi.web.guards import invitation_of
from koikoi.web.payloads import checked, fields, parsed
from koikoi.web.rates import Allowance
from koikoi.web.refusals import RefusedError, words_of
from koikoi.web.site import Site, site_of

# For each `do`: the function to call, and the schemas of the arguments that it takes by name
Actions = Mapping[str, tuple[Callable[..., Awaitable[None]], Mapping[str, Mapping[str, Any]]]]
_MOST_UNSENT = 200
_LAST_WORDS_SECONDS = 5


class Line:
    """`invitation` is None for the owner."""

    def __init__(self, socket: WebSocket) -> None:
        self.invitation = invitation_of(socket)
        self.is_open = True
        self._socket = socket
        self._unsent: asyncio.Queue[str | None] = asyncio.Queue()

    def send(self, message: Mapping[str, Any]) -> None:
        """Never waits. A page that has stopped reading is cut off, and will connect again."""
        if self._unsent.qsize() >= _MOST_UNSENT:
            self._hang_up()
        if self.is_open:
            self._unsent.put_nowait(json.dumps(message, separators=(",", ":")))

    def close(self, reason: str) -> None:
        self.send({"closed": reason})
        self._hang_up()

    async def obey(self, actions: Actions) -> None:
        """Act on each message in turn, until the line ends. A KoikoiError refuses just one."""
        allowance = Allowance(*limits.MESSAGE_RATE)
        known = {
            "type": "object",
            "properties": {"do": {"enum": list(actions)}},
            "required": ["do"],
        }
        while (received := await self._socket.receive())["type"] == "websocket.receive":
            if not self.is_open:
                return
            try:
                allowance.spend()
                message = checked(parsed(_text_of(received)), known)
                action, schemas = actions[message.pop("do")]
                await action(**checked(message, fields(**schemas)))
            except KoikoiError as error:
                self.send({"refused": words_of(error)})
            await asyncio.sleep(0)  # a flood of refusals never waits, and must not starve others

    def _hang_up(self) -> None:
        if self.is_open:
            self.is_open = False
            self._unsent.put_nowait(None)

    async def _write(self) -> None:
        # Each of these means that the page has gone first.
        with contextlib.suppress(WebSocketDisconnect, OSError, RuntimeError):
            while (text := await self._unsent.get()) is not None:
                await self._socket.send_text(text)
            await self._socket.close()


@asynccontextmanager
async def open_line(socket: WebSocket) -> AsyncIterator[Line]:
    """Accept a socket. A KoikoiError that leaves the block is told to the page, as the end."""
    site, line = site_of(socket), Line(socket)
    if excess := _excess(site, line):
        line.close(excess)
    site.lines.add(line)  # before any wait, in which the invitation could be withdrawn
    try:
        await socket.accept()
        writing = asyncio.create_task(line._write())
        try:
            yield line
        except KoikoiError as error:
            line.close(words_of(error))
        finally:
            line._hang_up()
            with contextlib.suppress(TimeoutError):
                await asyncio.wait_for(writing, _LAST_WORDS_SECONDS)
    finally:
        site.lines.discard(line)


def _excess(site: Site, line: Line) -> str | None:
    if len(site.lines) >= limits.SOCKETS:
        return f"The server is at its limit of {limits.SOCKETS} open pages. Try again later."
    if line.invitation:
        keys = [other.invitation.key for other in site.lines if other.invitation]
        if keys.count(line.invitation.key) >= (most := limits.SOCKETS_OF_AN_INVITATION):
            return f"This link is at its limit of {most} open pages. Close one, and reload."
    return None


def _text_of(received: Mapping[str, Any]) -> str | bytes:
    data: str | bytes = received.get("text") or received.get("bytes") or ""
    if len(data.encode() if isinstance(data, str) else data) > limits.MESSAGE:
        raise RefusedError(f"That message is over the limit of {limits.MESSAGE // 1024} KiB.")
    return data
