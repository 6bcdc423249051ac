"""Runs the server."""

import asyncio
import socket
from pathlib import Path
from types import FrameType

import uvicorn
import websockets.http11
from uvicorn.protocols.http.h11_impl import H11Protocol

from koikoi.game.store import games_folder
from koikoi.hooks.discovery import Catalogue
from koikoi.web import limits
from koikoi.web.addresses import addresses_of
from koikoi.web.app import application
from koikoi.web.keys import Keys
from koikoi.web.listener import accept_forever, allow_many_connections
from koikoi.web.site import Site

_SECONDS_TO_FINISH = 1


class _Server(uvicorn.Server):
    """Stops without a traceback. Work may be dropped, since a move is saved whole or not at all."""

    def __init__(self, config: uvicorn.Config, listener: socket.socket) -> None:
        super().__init__(config)
        self._listener = listener

    async def main_loop(self) -> None:
        with self._listener:
            async with asyncio.TaskGroup() as tasks:
                accepting = tasks.create_task(accept_forever(self._listener, self._new_protocol))
                await super().main_loop()
                accepting.cancel()

    def _new_protocol(self) -> asyncio.Protocol:
        return H11Protocol(self.config, self.server_state, self.lifespan.state)

    def handle_exit(self, sig: int, frame: FrameType | None) -> None:
        if not self.should_exit:  # at a second Ctrl-C, uvicorn would leave the workers running
            super().handle_exit(sig, frame)

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        # uvicorn's own time limit is logged as an error.
        asyncio.get_running_loop().call_later(_SECONDS_TO_FINISH, self._drop_work)
        await super().shutdown(sockets)

    def _drop_work(self) -> None:
        for task in self.server_state.tasks:
            task.cancel()


def site_on(
    listener: socket.socket,
    host: str,
    public_url: str | None,
    folder: Path,
    plugins: Catalogue,
    lang: str,
) -> Site:
    """`lang` is the language of what the server prints. Each page has its own."""
    bound_to, port = listener.getsockname()[:2]
    keys = Keys(games_folder().with_name("keys"))
    addresses = addresses_of(host, bound_to, port, public_url)
    return Site(plugins.confine_to(folder), keys, addresses, lang)


def serve(site: Site, listener: socket.socket) -> None:
    """Until Ctrl-C, or a signal to end."""
    config = uvicorn.Config(
        application(site),
        http="h11",
        h11_max_incomplete_event_size=limits.HEADERS,
        ws="websockets-sansio",
        # A message a little over the limit is refused in words. A vast one is never read.
        ws_max_size=limits.UPLOAD,
        ws_per_message_deflate=False,
        lifespan="on",
        log_level="error",
        access_log=False,  # addresses carry keys
        proxy_headers=False,
        server_header=False,
        timeout_graceful_shutdown=5 * _SECONDS_TO_FINISH,
    )
    websockets.http11.MAX_LINE_LENGTH = limits.HEADERS
    allow_many_connections()
    # uvicorn's own choice of loop may be one that cannot start processes. It is given no sockets,
    # since `main_loop` does the accepting.
    asyncio.run(_Server(config, listener).serve(sockets=[]))
