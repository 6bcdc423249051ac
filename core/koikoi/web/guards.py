"""What every request passes first: the checks of its Host, Origin and key, and of its rate."""

import asyncio
from collections import defaultdict
from collections.abc import Awaitable, Callable, Sequence

from starlette.datastructures import MutableHeaders
from starlette.requests import HTTPConnection, Request
from starlette.responses import RedirectResponse, Response
from starlette.routing import Route, WebSocketRoute
from starlette.types import ASGIApp, Message, Receive, Scope, Send
from starlette.websockets import WebSocket

from koikoi.game.invitations import Invitation
from koikoi.util.messages import msg
from koikoi.web import limits
from koikoi.web.connection import Connection
from koikoi.web.pages import A_YEAR, as_json, refusal
from koikoi.web.rate_limit import RateLimit
from koikoi.web.refusals import RefusedError
from koikoi.web.site import Site, site_of

# Styles, scripts and card pictures: the same for everyone, and needed by the page that refuses
_OPEN_TO_ALL = ("/static/", "/cards/", "/catalogues/")
_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; "
        "connect-src 'self'; frame-src 'self'; frame-ancestors 'none'; base-uri 'none'; "
        "form-action 'self'"
    ),
    "Cache-Control": "no-store",
    "Cross-Origin-Opener-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}
_NO_KEY = msg(
    "This page needs a key. Open the address that koikoi serve printed, or ask for an invitation."
)
_WRONG_KEY = msg("This link does not work. It may be cut short, or withdrawn. Ask for a new one.")
_WRONG_HOST = msg(
    "This server does not go by that Host name. "
    "Use the address that it printed, or start it with --public-url."
)
_FOREIGN = msg("That request comes from another site: its Origin is foreign.")
_NOT_INVITED = msg("Your invitation does not lead here.")


class Guards:
    """Lets in the owner, and a guest at the place of their invitation. Refuses everyone else."""

    def __init__(self, app: ASGIApp, site: Site) -> None:
        self._app = app
        self._site = site
        self._rate_limits: dict[str, RateLimit] = defaultdict(
            lambda: RateLimit(*limits.REQUEST_RATE)
        )

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            return await self._app(scope, receive, send)

        is_unanswered = scope["type"] == "http"

        async def send_with_headers(message: Message) -> None:
            nonlocal is_unanswered
            if message["type"] == "http.response.start":
                is_unanswered = False
                headers = MutableHeaders(scope=message)
                for name, value in _HEADERS.items():
                    headers.setdefault(name, value)
            await send(message)

        connection = HTTPConnection(scope)
        try:
            answer = self._admit(connection)
        except RefusedError as error:
            if scope["type"] == "websocket":
                return await WebSocket(scope, receive, send).close()
            answer = refusal(connection, error)
        try:
            return await answer(scope, receive, send_with_headers)
        except asyncio.CancelledError:  # the server is stopping, and this task ends here anyway
            if is_unanswered:
                answer = refusal(connection, RefusedError(msg("The server is stopping."), 503))
                await answer(scope, receive, send_with_headers)
        return None

    def _admit(self, connection: HTTPConnection) -> ASGIApp:
        self._check_source(connection)
        scope, keys = connection.scope, self._site.keys
        if scope["type"] == "http" and scope["path"].startswith(_OPEN_TO_ALL):
            return self._app
        # A link's key comes first, so that a guest's link opens as theirs in any browser.
        linked = connection.query_params.get("key")
        key = connection.cookies.get(keys.cookie_name, "") if linked is None else linked
        if keys.is_secret(key):
            scope["invitation"] = None
        elif not (invitation := keys.find(key)):
            raise RefusedError(_NO_KEY if linked is None else _WRONG_KEY, 403)
        elif invitation.covers(scope["path"]):
            scope["invitation"] = invitation
        else:
            raise RefusedError(_NOT_INVITED, 403)
        self._rate_limits[key].spend()
        if linked and scope["invitation"] is None and scope.get("method") == "GET":
            return self._into_cookie(connection)
        return self._app

    def _check_source(self, connection: HTTPConnection) -> None:
        addresses, host = self._site.addresses, connection.headers.get("host", "")
        if not addresses.allows_host(host):
            raise RefusedError(_WRONG_HOST, 403)
        origin = connection.headers.get("origin")
        if origin is not None and not addresses.allows_origin(origin, host):
            raise RefusedError(_FOREIGN, 403)

    def _into_cookie(self, connection: HTTPConnection) -> Response:
        """Take the owner's secret out of the address bar, where a guest could read it."""
        url, keys = connection.url.remove_query_params("key"), self._site.keys
        path = "/" + connection.scope["raw_path"].decode("latin-1").lstrip("/\\")
        response = RedirectResponse(f"{path}?{url.query}" if url.query else path, 303)
        is_secure = self._site.addresses.public == f"https://{connection.headers['host']}"
        response.set_cookie(keys.cookie_name, keys.secret, A_YEAR, httponly=True, secure=is_secure)
        return response


def invitation_of(connection: HTTPConnection) -> Invitation | None:
    """The invitation that admitted a guest, or None for the owner."""
    invitation: Invitation | None = connection.scope["invitation"]
    return invitation


def route(
    path: str,
    endpoint: Callable[[Request], Awaitable[object]],
    methods: Sequence[str] = ("GET",),
    *,
    for_guests: bool = False,
) -> Route:
    """A route for the owner, and with `for_guests` for those invited to its table or scorebook.

    The endpoint returns a Response, a value to send as JSON, or None for an empty JSON object.
    """

    async def guarded(request: Request) -> Response:
        if invitation_of(request) and not for_guests:
            raise RefusedError(_NOT_INVITED, 403)
        answer = await endpoint(request)
        if isinstance(answer, Response):
            return answer
        return as_json(request, {} if answer is None else answer)

    return Route(path, guarded, methods=list(methods))


def socket_route(
    path: str, handler: Callable[[Connection], Awaitable[None]], *, for_guests: bool = False
) -> WebSocketRoute:
    """Like `route`, for a WebSocket. The connection stays open until `handler` returns."""

    async def guarded(socket: WebSocket) -> None:
        if invitation_of(socket) and not for_guests:
            await socket.close()
        else:
            await site_of(socket).serve(Connection(socket, invitation_of(socket)), handler)

    return WebSocketRoute(path, guarded)
