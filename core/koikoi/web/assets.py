"""The routes that need no key: styles, scripts, and the cards with their names."""

import mimetypes
from typing import Any

from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import BaseRoute, Mount, Route
from starlette.staticfiles import StaticFiles

from koikoi.presentation.pictures import card_picture
from koikoi.rules.card_names import (
    FLOWER_NAMES,
    JOKER,
    TAG_NAMES,
    card_name,
    month_name,
    month_number,
)
from koikoi.rules.cards import EVERY_CARD, KINDS
from koikoi.util import languages
from koikoi.util.messages import capitalised, msg
from koikoi.web.pages import as_json
from koikoi.web.readers import language_of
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
    """The cards, and what their months are called under each value of `eleventh_month`."""
    lang = language_of(request)
    cards = [
        {
            "id": card.id,
            "place": place,
            "title": capitalised(card_name(card.id)),
            "month": card.month,
            "flower": card.flower,
            "flower_name": FLOWER_NAMES.get(card.flower, JOKER),
            "kind": card.kind,
            "kind_name": TAG_NAMES[card.kind],
            "rank": KINDS.index(card.kind),
        }
        for place, card in enumerate(EVERY_CARD)
    ]
    months = {
        eleventh: [
            {"number": month_number(month, eleventh, lang), "name": month_name(month, eleventh)}
            for month in range(1, len(FLOWER_NAMES) + 1)
        ]
        for eleventh in ("willow", "paulownia")
    }
    return as_json(request, {"cards": cards, "months": months})


async def _picture(request: Request) -> Response:
    if (card := _BY_ID.get(request.path_params["card"])) is None:
        raise RefusedError(msg("There is no such card."), 404)
    return Response(card_picture(card), 200, {"Cache-Control": "max-age=3600"}, "image/svg+xml")


def routes() -> list[BaseRoute]:
    return [
        Mount("/static", _Files(packages=[("koikoi.web", "static")])),
        Mount("/catalogues", _Files(directory=languages.CATALOGUES)),
        Route("/cards/deck.json", _deck),
        Route("/cards/{card}.svg", _picture),
    ]
