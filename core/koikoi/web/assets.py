"""The routes that need no key: styles, scripts, and the cards with their names."""

import mimetypes
from typing import Any

from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import BaseRoute, Mount, Route
from starlette.staticfiles import StaticFiles

from koikoi.presentation.pictures import card_picture
from koikoi.presentation.scene.names import card_title
from koikoi.rules.cards import EVERY_CARD, KINDS, MONTH_NAMES
from koikoi.util import languages
from koikoi.web.pages import as_json
from koikoi.web.refusals import RefusedError

_BY_ID = {card.id: card for card in EVERY_CARD}
# The Windows registry may call these plain text, which a browser will not run.
mimetypes.add_type("text/javascript", ".js")
mimetypes.add_type("text/css", ".css")


class _Files(StaticFiles):
    def file_response(self, *arguments: Any, **options: Any) -> Response:
        response = super().file_response(*arguments, **options)
        response.headers["Cache-Control"] = "no-cache"  # koikoi may have been upgraded
        return response


async def _deck(request: Request) -> Response:
    return as_json(
        request,
        [
            {
                "id": card.id,
                "title": card_title(card),
                "month": card.month,
                "month_name": MONTH_NAMES[card.month - 1] if card.month else "",
                "flower": card.flower,
                "kind": card.kind,
                "rank": KINDS.index(card.kind),
            }
            for card in EVERY_CARD
        ],
    )


async def _picture(request: Request) -> Response:
    if (card := _BY_ID.get(request.path_params["card"])) is None:
        raise RefusedError("There is no such card.", 404)
    return Response(card_picture(card), 200, {"Cache-Control": "max-age=3600"}, "image/svg+xml")


def routes() -> list[BaseRoute]:
    return [
        Mount("/static", _Files(packages=[("koikoi.web", "static")])),
        Mount("/catalogues", _Files(directory=languages.CATALOGUES)),
        Route("/cards/deck.json", _deck),
        Route("/cards/{card}.svg", _picture),
    ]
