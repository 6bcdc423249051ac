"""The Starlette application: every route, behind the guards."""

from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.middleware import Middleware
from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response
from starlette.routing import Match

from koikoi.util.errors import KoikoiError
from koikoi.util.messages import msg
from koikoi.web import assets, rules_picker
from koikoi.web.editor import routes as editor
from koikoi.web.guards import Guards
from koikoi.web.pages import refusal
from koikoi.web.refusals import RefusedError
from koikoi.web.scorebooks import routes as scorebooks
from koikoi.web.site import Site
from koikoi.web.tables import routes as tables


def application(site: Site) -> Starlette:
    app = Starlette(
        routes=[
            *assets.routes(),
            *rules_picker.routes(),
            *editor.routes(),
            *tables.routes(),
            *scorebooks.routes(),
        ],
        middleware=[Middleware(Guards, site)],
        exception_handlers=dict.fromkeys((KoikoiError, HTTPException, ClientDisconnect), _refuse),
        lifespan=lambda app: site.running(),
    )
    app.router.redirect_slashes = False  # behind a proxy, it would guess the scheme wrong
    app.state.site = site
    return app


async def _refuse(request: Request, error: Exception) -> Response:
    if isinstance(error, KoikoiError):
        return refusal(request, error)
    status = error.status_code if isinstance(error, HTTPException) else 400
    words = (
        msg("There is no such page.")
        if status == 404
        else msg("That is not how this page is used.")
    )
    response = refusal(request, RefusedError(words, status))
    if status == 405:
        alike = (r for r in request.app.routes if r.matches(request.scope)[0] is Match.PARTIAL)
        response.headers["Allow"] = ", ".join(sorted({m for route in alike for m in route.methods}))
    return response
