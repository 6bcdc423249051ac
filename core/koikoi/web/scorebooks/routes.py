"""The routes of the scorebooks. A guest may do all but share one, and take its file."""

import os
from collections.abc import Awaitable, Callable, Iterable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from weakref import WeakValueDictionary

from starlette.requests import HTTPConnection, Request
from starlette.responses import Response
from starlette.routing import BaseRoute
from starlette.websockets import WebSocket

from koikoi.kernel.codes import MAX_SEATS
from koikoi.scorebook.book import scorebooks_folder
from koikoi.scorebook.changing import LONGEST_NAME, OvertakenError
from koikoi.scorebook.standings import rounds_csv, standings_csv
from koikoi.scorebook.tallying import Tally
from koikoi.web import rule_sets
from koikoi.web.guards import invitation_of, route, socket_route
from koikoi.web.lines import open_line
from koikoi.web.pages import as_json, download, json_of, page, whole_document
from koikoi.web.refusals import RefusedError
from koikoi.web.scorebooks import jobs
from koikoi.web.scorebooks.desk import DamagedError, Desk, missing, place_of
from koikoi.web.shapes import COUNT, NAME, fields, or_null
from koikoi.web.site import link_to, site_of

Handler = Callable[[Desk, Request], Awaitable[Response]]
_SEATS = {"players": {"type": "array", "items": NAME, "maxItems": MAX_SEATS}, "dealer": COUNT}
_DEAL = {"type": "object"}  # a worker holds it to the scorebook's schema
_SEEN = {"match": COUNT, "place": COUNT, "count": COUNT, "old": or_null(_DEAL)}
_LINKS = ("socket", "rules", "draft", "rounds", "matches", "players", "invitation", "file")
_SPREADSHEETS = {"rounds.csv": rounds_csv, "standings.csv": standings_csv}


class _Desks:
    """A scorebook has one desk, for as long as any page or request is at it."""

    def __init__(self) -> None:
        self._open: WeakValueDictionary[str, Desk] = WeakValueDictionary()

    @contextmanager
    def at(self, connection: HTTPConnection) -> Iterator[Desk]:
        path = _file_of(connection)
        try:
            yield self._open.setdefault(os.path.realpath(path), Desk(site_of(connection), path))
        except OvertakenError as error:
            raise RefusedError(str(error), 409) from error
        except DamagedError as error:
            if invitation_of(connection):
                words = "This scorebook cannot be opened. The host can see why."
                raise RefusedError(words, error.status) from error
            raise

    def serving(self, handler: Handler) -> Callable[[Request], Awaitable[Response]]:
        async def endpoint(request: Request) -> Response:
            with self.at(request) as desk:
                return await handler(desk, request)

        return endpoint


def _file_of(connection: HTTPConnection) -> Path:
    path = scorebooks_folder() / f"{connection.path_params['name']}.json"
    if path.parent != scorebooks_folder() or not os.path.isfile(path):  # noqa: PTH113 - never raises
        raise missing()
    return path


async def _shelf(request: Request) -> Response:
    books = await site_of(request).rules.run(jobs.on_the_shelf)
    listed = [book | {"link": link_to(f"/scorebooks/{book['id']}")} for book in books]
    data = {"variant": rule_sets.DEFAULT, "name_length": LONGEST_NAME}
    return page(request, "scorebooks.html", books=listed, data=data)


async def _begin(request: Request) -> Response:
    asked = await json_of(request, fields(name=NAME, rules=rule_sets.CHOICE, **_SEATS))
    details = asked["name"], asked["rules"], asked["players"], asked["dealer"]
    path = await site_of(request).rules.run(jobs.begin, *details)
    return as_json({"go": link_to(place_of(path))}, 201)


async def _page(desk: Desk, request: Request) -> Response:
    link = partial(link_to, invitation=invitation_of(request))
    links = {part: link(f"{desk.place}/{part}") for part in (*_LINKS, *_SPREADSHEETS)}
    data = {"links": links, "name_length": LONGEST_NAME}
    return page(request, "scorebook.html", links=links, data=data)


async def _rules(desk: Desk, request: Request) -> Response:
    rules = (await desk.book()).rules
    return whole_document(await site_of(request).rules.run(jobs.sheet, rules))


async def _draft(desk: Desk, request: Request) -> Response:
    return as_json(await desk.draft(await json_of(request, fields(**_SEEN, new=_DEAL))))


async def _change(desk: Desk, request: Request) -> Response:
    asked = await json_of(request, fields(**_SEEN, new=or_null(_DEAL)))
    if asked["old"] is None and asked["new"] is None:
        raise RefusedError("That message is malformed: it has no round, old or new.")
    await desk.change(asked)
    return as_json({})


async def _start_match(desk: Desk, request: Request) -> Response:
    asked = await json_of(request, fields(count=COUNT, **_SEATS))
    return as_json({"match": await desk.start_match(**asked)}, 201)


async def _reseat(desk: Desk, request: Request) -> Response:
    asked = await json_of(request, fields(match=COUNT, **_SEATS))
    await desk.reseat(asked["match"], asked["players"], asked["dealer"])
    return as_json({})


async def _invitation(desk: Desk, request: Request) -> Response:
    site = site_of(request)
    if (await json_of(request, fields(is_open={"type": "boolean"})))["is_open"]:
        site.keys.invite(desk.place)
    elif invitation := site.keys.at(desk.place).get(None):
        site.withdraw(invitation)
    desk.tell_all()
    return as_json({})


async def _spreadsheet(
    name: str, write: Callable[[Iterable[Tally]], str], desk: Desk, request: Request
) -> Response:
    book = await desk.book()
    # Without the mark, Excel takes UTF-8 for the local code page.
    content = write(book.matches).encode("utf-8-sig")
    return download(content, f"{book.name or desk.path.stem} {name}", "text/csv")


async def _file(desk: Desk, request: Request) -> Response:
    return download((await desk.book()).text(), desk.path.name, "application/json")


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
        of_book("/draft", _draft, "POST"),
        of_book("/rounds", _change, "POST"),
        of_book("/matches", _start_match, "POST"),
        of_book("/players", _reseat, "POST"),
        *(
            of_book(f"/{name}", partial(_spreadsheet, name, write), "GET")
            for name, write in _SPREADSHEETS.items()
        ),
        of_book("/invitation", _invitation, "POST", for_guests=False),
        of_book("/file", _file, "GET", for_guests=False),
        socket_route("/scorebooks/{name}/socket", partial(_socket, desks), for_guests=True),
    ]
