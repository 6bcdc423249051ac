"""Takes a port, and accepts connections on it."""

import asyncio
import contextlib
import errno
import socket
import sys
from collections.abc import Callable
from typing import Any

from koikoi.util.errors import KoikoiError
from koikoi.util.files import reason
from koikoi.util.messages import code, msg

_PORTS_TO_TRY = 20
# Windows denies access to a port that a program holds exclusively, or that Hyper-V has reserved.
_UNAVAILABLE = (errno.EADDRINUSE, errno.EACCES)
_SECONDS_AFTER_A_FAILURE = 0.01
# Room for every page, its requests and the workers' pipes. It is also the most that macOS grants.
_OPEN_FILES = 10240


def listen(host: str, port: int, may_move: bool) -> socket.socket:
    """A socket that is listening. With `may_move`, a busy port gives way to the next free one."""
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    for candidate in range(port, port + (_PORTS_TO_TRY if may_move else 1)):
        try:
            return socket.create_server((host, candidate), family=family, backlog=1024)
        except OSError as error:
            if error.errno not in (_UNAVAILABLE if may_move else [errno.EADDRINUSE]):
                words = msg(
                    "cannot listen on {host}, port {port}: {cause}",
                    host=code(host),
                    port=candidate,
                    cause=reason(error),
                )
                raise KoikoiError(words) from error
        except (TypeError, ValueError) as error:
            words = msg("cannot listen on {host}: it is not a host's name", host=code(host))
            raise KoikoiError(words) from error
    raise KoikoiError(
        msg(
            "port {port} is in use, perhaps by another koikoi serve. "
            "Choose another with --port, or any free one with --port 0.",
            port=port,
        )
    )


def allow_many_connections() -> None:
    """Each connection is an open file, and by default macOS allows 256 of those and Linux 1,024."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        with contextlib.suppress(OSError, ValueError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, min(hard, _OPEN_FILES)), hard))


async def accept_forever(listener: socket.socket, protocol: Callable[[], asyncio.Protocol]) -> None:
    """Hand each connection to a new protocol, until this is cancelled.

    asyncio's own server does this too, but on Windows it closes the listener for good when a client
    resets its connection before it has been accepted (CPython issue 93821).
    """
    loop = asyncio.get_running_loop()
    loop.set_exception_handler(_report_unless_disconnected)
    listener.setblocking(False)
    # Accepted sockets inherit this. Without it, a second small message waits for the first's ACK.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    while True:
        try:
            connection, _ = await loop.sock_accept(listener)
            await loop.connect_accepted_socket(protocol, connection)
        except OSError:
            # The pause keeps a lasting failure, such as too many open files, from taking a core.
            await asyncio.sleep(_SECONDS_AFTER_A_FAILURE)


def _report_unless_disconnected(loop: asyncio.AbstractEventLoop, context: dict[str, Any]) -> None:
    """On Windows, asyncio prints a traceback for a socket whose client has gone, which is routine.

    Those errors have many codes. Unlike a file's error, none of them has a file name.
    """
    error = context.get("exception")
    if not (isinstance(error, OSError) and error.errno and error.filename is None):
        loop.default_exception_handler(context)
