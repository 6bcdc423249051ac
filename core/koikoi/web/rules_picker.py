"""The routes that rules-picker.js uses."""

from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import BaseRoute

from koikoi.web import rule_sets
from koikoi.web.guards import route
from koikoi.web.pages import standalone_page
from koikoi.web.payloads import validated
from koikoi.web.readers import language_of
from koikoi.web.requests import json_of
from koikoi.web.site import site_of


async def _on_offer(request: Request) -> object:
    return await site_of(request).rules.run(rule_sets.on_offer)


async def _seatings(request: Request) -> object:
    choice = await json_of(request, rule_sets.CHOICE)
    return await site_of(request).rules.run(rule_sets.seatings, choice)


async def _sheet(request: Request) -> Response:
    query = request.query_params
    asked = {"variant": query.get("variant", rule_sets.DEFAULT), "mods": query.getlist("mod")}
    choice = validated(asked, rule_sets.CHOICE)
    sheet = await site_of(request).rules.run(rule_sets.sheet, choice, language_of(request))
    return standalone_page(sheet)


def routes() -> list[BaseRoute]:
    return [
        route("/rules", _on_offer),
        route("/rules/seatings", _seatings, ["POST"]),
        route("/rules/sheet", _sheet),
    ]
