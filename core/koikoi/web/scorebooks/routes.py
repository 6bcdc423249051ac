"""The routes of the scorebooks. Only the owner shares one, takes its file or touches its rules."""

import asyncio
import os
from collections.abc import Awaitable, Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from functools import partial
from typing import Any
from weakref import WeakValueDictionary

from starlette.requests import HTTPConnection, Request
from starlette.responses import Response
from starlette.routing import BaseRoute
from starlette.websockets import WebSocket

from koikoi.kernel.codes import MAX_SEATS
from koikoi.scorebook.book import scorebooks_folder
from koikoi.scorebook.changes import OvertakenError
from koikoi.scorebook.locked import Locked
from koikoi.scorebook.settlement import ImpossibleError
from koikoi.scorebook.standings import rounds_csv, standings_csv
from koikoi.scorebook.tally import Tally
from koikoi.util.errors import KoikoiError, NotationError
from koikoi.web import limits, rule_sets
from koikoi.web.connection import open_line
from koikoi.web.guards import invitation_of, route, socket_route
from koikoi.web.pages import as_json, download, page, whole_document
from koikoi.web.payloads import COUNT, NAME, SWITCH, TEXT, checked, fields, or_null, parsed
from koikoi.web.refusals import RefusedError
from koikoi.web.requests import file_named, json_of
from koikoi.web.scorebooks import jobs
from koikoi.web.scorebooks.session import FAULT_FOR_GUESTS, Desk, place_of
from koikoi.web.scorebooks.store import missing
from koikoi.web.site import link_to, site_of

Handler = Callable[[Desk, Request], Awaitable[Response]]
_PLAYERS = {"type": "array", "items": NAME, "maxItems": MAX_SEATS}
_SEATS = {"players": _PLAYERS, "dealer": COUNT}
_DEAL = {"type": "object"}  # a worker holds it to the scorebook's schema
# A name that was written in the file may be longer than one that is typed.
_MATCH = {"match": COUNT, "seated": _PLAYERS | {"items": TEXT}}
_SEEN = {**_MATCH, "place": COUNT, "count": COUNT, "old": or_null(_DEAL)}
_SPREADSHEETS = {"rounds.csv": rounds_csv, "standings.csv": standings_csv}
# Any other error may name one of the host's files.
_FIT_FOR_GUESTS = (RefusedError, ImpossibleError, NotationError)


class _Desks:
    """A scorebook has one desk, while any page or request is at it and for a while after."""

    def __init__(self) -> None:
        self._open: WeakValueDictionary[str, Desk] = WeakValueDictionary()
        self._lingering: dict[Desk, asyncio.TimerHandle] = {}

    @contextmanager
    def at(self, connection: HTTPConnection) -> Iterator[Desk]:
        path = file_named(connection, scorebooks_folder(), missing())
        if (desk := self._open.get(key := os.path.realpath(path))) is None:
            desk = self._open[key] = Desk(site_of(connection), path)
        try:
            yield desk
        except OvertakenError as error:
            raise RefusedError(str(error), 409) from error
        except KoikoiError as error:
            if invitation_of(connection) and not isinstance(error, _FIT_FOR_GUESTS):
                raise RefusedError(FAULT_FOR_GUESTS, 422) from error
            raise
        finally:
            self._linger(desk)

    def _linger(self, desk: Desk) -> None:
        """Opening it again would settle every deal, and a phone drops its socket as it sleeps."""
        if timer := self._lingering.get(desk):
            timer.cancel()
        loop = asyncio.get_running_loop()
        self._lingering[desk] = loop.call_later(limits.IDLE_SECONDS, self._lingering.pop, desk)

    def serving(self, handler: Handler) -> Callable[[Request], Awaitable[Response]]:
        async def endpoint(request: Request) -> Response:
            with self.at(request) as desk:
                return await handler(desk, request)

        return endpoint


async def _shelf(request: Request) -> Response:
    books = await site_of(request).rules.run(jobs.on_the_shelf)
    listed = [book | {"link": link_to(f"/scorebooks/{book['id']}")} for book in books]
    data = {"variant": rule_sets.DEFAULT, "name_length": limits.NAME_LENGTH}
    return page(request, "scorebooks.html", books=listed, data=data)


async def _begin(request: Request) -> Response:
    asked = await json_of(request, fields(name=NAME, rules=rule_sets.CHOICE, **_SEATS))
    details = asked["name"], asked["rules"], asked["players"], asked["dealer"]
    path = await site_of(request).rules.run(jobs.begin, *details)
    return as_json({"go": link_to(place_of(path))}, 201)


async def _page(desk: Desk, request: Request) -> Response:
    link = partial(link_to, invitation=invitation_of(request))
    parts = ("socket", "rules", "invitation", "rescore", "file", *_POSTS, *_SPREADSHEETS)
    links = {part: link(f"{desk.place}/{part}") for part in parts}
    data = {"links": links, "name_length": limits.NAME_LENGTH, "variant": rule_sets.DEFAULT}
    data["is_owner"] = invitation_of(request) is None
    return page(request, "scorebook.html", links=links, data=data)


async def _rules(desk: Desk, request: Request) -> Response:
    place = checked(parsed(request.query_params.get("match", "0")), COUNT)
    rules = await desk.rules_of(place)
    return whole_document(await site_of(request).rules.run(jobs.sheet, rules))


def _round_shape(new: Mapping[str, Any]) -> dict[str, Any]:
    """A page also says how many `matches` it knows of, which a script need not."""
    return fields(**_SEEN, new=new, matches=COUNT) | {"required": [*_SEEN, "new"]}


async def _draft(desk: Desk, request: Request) -> Response:
    draft = await desk.draft(await json_of(request, _round_shape(_DEAL)))
    return as_json(draft | {"fault": ""} if invitation_of(request) else draft)


async def _change(desk: Desk, request: Request) -> Response:
    asked = await json_of(request, _round_shape(or_null(_DEAL)))
    if asked["old"] is None and asked["new"] is None:
        raise RefusedError("That message is malformed: it has no round, old or new.")
    return as_json({} if await desk.change(asked) else {"was_saved": True})


async def _start_match(desk: Desk, request: Request) -> Response:
    shape = fields(count=COUNT, like=COUNT, rules=or_null(rule_sets.CHOICE), **_SEATS)
    asked = await json_of(request, shape)
    if asked["rules"] is not None and invitation_of(request):
        raise RefusedError("Only the host can choose other rules.", 403)
    return as_json({"match": await desk.start_match(asked)}, 201)


async def _reseat(desk: Desk, request: Request) -> Response:
    asked = await json_of(request, fields(**_MATCH, **_SEATS))
    await desk.retally(asked, players=asked["players"], dealer=asked["dealer"])
    return as_json({})


async def _end(desk: Desk, request: Request) -> Response:
    asked = await json_of(request, fields(**_MATCH, ended=SWITCH))
    await desk.retally(asked, ended=asked["ended"])
    return as_json({})


async def _remove(desk: Desk, request: Request) -> Response:
    await desk.remove_match(await json_of(request, fields(**_MATCH)))
    return as_json({})


async def _rescore(desk: Desk, request: Request) -> Response:
    await desk.rescore(await json_of(request, fields(**_MATCH)))
    return as_json({})


async def _name(desk: Desk, request: Request) -> Response:
    await desk.rename(**await json_of(request, fields(name=NAME)))
    return as_json({})


async def _rename(desk: Desk, request: Request) -> Response:
    await desk.rename_player(**await json_of(request, fields(old=TEXT, new=NAME)))
    return as_json({})


async def _invitation(desk: Desk, request: Request) -> Response:
    site = site_of(request)
    if (await json_of(request, fields(is_open=SWITCH)))["is_open"]:
        site.keys.invite(desk.place)
    elif invitation := site.keys.at(desk.place).get(None):
        site.withdraw(invitation)
    desk.tell_all()
    return as_json({})


async def _spreadsheet(
    name: str, write: Callable[[Iterable[Tally | Locked]], str], desk: Desk, request: Request
) -> Response:
    book = await desk.settled_book()
    # Without the mark, Excel takes UTF-8 for the local code page.
    content = write(book.tallies).encode("utf-8-sig")
    return download(content, f"{book.name or desk.path.stem} {name}", "text/csv")


async def _file(desk: Desk, request: Request) -> Response:
    book = await desk.book()
    return download(book.text(), f"{book.name or desk.path.stem}.json", "application/json")


async def _socket(desks: _Desks, socket: WebSocket) -> None:
    async with open_line(socket) as line:
        with desks.at(socket) as desk:

            async def show(match: int | None) -> None:
                with desks.at(socket):
                    await desk.show(line, match)

            try:
                await desk.book()
                await line.obey({"show": (show, {"match": or_null(COUNT)})})
            finally:
                desk.pages.pop(line, None)


_POSTS: dict[str, Handler] = {
    "draft": _draft,
    "rounds": _change,
    "matches": _start_match,
    "players": _reseat,
    "end": _end,
    "remove": _remove,
    "name": _name,
    "rename": _rename,
}


def routes() -> list[BaseRoute]:
    desks = _Desks()

    def of_book(part: str, handler: Handler, method: str, for_guests: bool = True) -> BaseRoute:
        path = "/scorebooks/{name}" + part
        return route(path, desks.serving(handler), [method], for_guests=for_guests)

    return [
        route("/scorebooks", _shelf),
        route("/scorebooks", _begin, ["POST"]),
        of_book("", _page, "GET"),
        of_book("/rules", _rules, "GET"),
        *(of_book(f"/{part}", handler, "POST") for part, handler in _POSTS.items()),
        *(
            of_book(f"/{name}", partial(_spreadsheet, name, write), "GET")
            for name, write in _SPREADSHEETS.items()
        ),
        of_book("/invitation", _invitation, "POST", for_guests=False),
        of_book("/rescore", _rescore, "POST", for_guests=False),
        of_book("/file", _file, "GET", for_guests=False),
        socket_route("/scorebooks/{name}/socket", partial(_socket, desks), for_guests=True),
    ]
