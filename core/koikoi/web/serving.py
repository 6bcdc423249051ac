"""Takes a port, and runs the server on it."""

import asyncio
import errno
import socket
from pathlib import Path
from types import FrameType

import uvicorn

from koikoi.errors import KoikoiError
from koikoi.files import reason
from koikoi.game.store import games_folder
from koikoi.hooks.discovery import Catalogue
from koikoi.web import limits
from koikoi.web.addresses import addresses_of
from koikoi.web.app import application
from koikoi.web.keys import Keys
from koikoi.web.site import Site

_PORTS_TO_TRY = 20
_SECONDS_TO_FINISH = 1


class _Server(uvicorn.Server):
    """Stops without a traceback. Work may be dropped, since a move is saved whole or not at all."""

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


def listen(host: str, port: int, may_move: bool) -> socket.socket:
    """A socket that is listening. With `may_move`, a busy port gives way to the next free one."""
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    for candidate in range(port, port + (_PORTS_TO_TRY if may_move else 1)):
        try:
            return socket.create_server((host, candidate), family=family, backlog=1024)
        except OSError as error:
            if error.errno != errno.EADDRINUSE:
                cause = reason(error).partition(" (while")[0]
                raise KoikoiError(f"cannot listen on {host}, port {candidate}: {cause}") from error
        except (TypeError, ValueError) as error:
            raise KoikoiError(f"cannot listen on {host}: it is not a host's name") from error
    advice = "Choose another with --port, or any free one with --port 0."
    raise KoikoiError(f"port {port} is in use, perhaps by another koikoi serve. {advice}")


def site_on(
    listener: socket.socket, host: str, public_url: str | None, folder: Path, plugins: Catalogue
) -> Site:
    bound_to, port = listener.getsockname()[:2]
    keys = Keys(games_folder().with_name("keys"))
    return Site(plugins.fence_around(folder), keys, addresses_of(host, bound_to, port, public_url))


def serve(site: Site, listener: socket.socket) -> None:
    """Until Ctrl-C, or a signal to end."""
    config = uvicorn.Config(
        application(site),
        http="h11",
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
    # Accepted sockets inherit this. Without it, a second small message waits for the first's ACK.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    # uvicorn's own choice of loop may be one that cannot start processes.
    asyncio.run(_Server(config).serve([listener]))
