"""The routes of the scorebooks. Only the owner shares one, takes its file or touches its rules."""

import asyncio
import os
from collections.abc import Awaitable, Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import partial
from typing import Any
from weakref import WeakValueDictionary

from starlette.requests import HTTPConnection, Request
from starlette.responses import Response
from starlette.routing import BaseRoute

from koikoi.scorebook.book import scorebooks_folder
from koikoi.scorebook.changes import ConflictError
from koikoi.scorebook.entries import MOST_PEOPLE, field_of
from koikoi.scorebook.locked import Locked
from koikoi.scorebook.settlement import ImpossibleError
from koikoi.scorebook.standings import rounds_csv, standings_csv
from koikoi.scorebook.tally import Tally
from koikoi.util.errors import KoikoiError, NotationError
from koikoi.util.messages import as_text, msg
from koikoi.web import limits, rule_sets
from koikoi.web.connection import Connection
from koikoi.web.guards import invitation_of, route, socket_route
from koikoi.web.pages import as_json, download, page, standalone_page
from koikoi.web.payloads import COUNT, NAME, SWITCH, TEXT, fields, or_null, parsed, validated
from koikoi.web.readers import language_of
from koikoi.web.refusals import RefusedError, message_of, status_of
from koikoi.web.requests import file_named, json_of
from koikoi.web.scorebooks import jobs
from koikoi.web.scorebooks.session import FAULT_FOR_GUESTS, Session, place_of
from koikoi.web.scorebooks.store import missing
from koikoi.web.site import link_to, site_of

Endpoint = Callable[[Request], Awaitable[object]]
Handler = Callable[[Session, Request], Awaitable[object]]
_PLAYERS = {"type": "array", "items": NAME, "maxItems": MOST_PEOPLE}
_POINTS = {"type": "integer", "minimum": -1_000_000, "maximum": 1_000_000}
_HANDICAP = fields(
    player=COUNT, start=_POINTS, add=_POINTS, times=COUNT | {"minimum": 1, "maximum": 1000}
)
_TERMS: dict[str, Any] = fields(
    price=NAME,
    settle={"enum": ["fewest", "pairs"]},
    balance=NAME,
    handicaps={
        "type": "array",
        "items": _HANDICAP | {"required": ["player"]},
        "maxItems": MOST_PEOPLE,
    },
) | {"required": []}
_SEATS = {"players": _PLAYERS, "dealer": COUNT}
_DEAL = {"type": "object"}  # a worker validates it against the scorebook's schema
# A name that was written in the file may be longer than one that is typed.
_MATCH = {"match": COUNT, "seated": _PLAYERS | {"items": TEXT}}
_SEEN = {**_MATCH, "place": COUNT, "count": COUNT, "old": or_null(_DEAL)}
_DATA = {
    "variant": rule_sets.DEFAULT,
    "name_length": limits.NAME_LENGTH,
    "most_people": MOST_PEOPLE,
}
_SPREADSHEETS = {"rounds.csv": rounds_csv, "standings.csv": standings_csv}
# Any other error may name one of the host's files.
_FIT_FOR_GUESTS = (RefusedError, ImpossibleError, NotationError)


class _Sessions:
    """A scorebook has one session, which lasts while it is in use and for a while after."""

    def __init__(self) -> None:
        self._open: WeakValueDictionary[str, Session] = WeakValueDictionary()
        self._lingering: dict[Session, asyncio.TimerHandle] = {}

    @contextmanager
    def at(self, connection: HTTPConnection) -> Iterator[Session]:
        path = file_named(connection, scorebooks_folder(), missing())
        if (session := self._open.get(key := os.path.realpath(path))) is None:
            session = self._open[key] = Session(site_of(connection), path)
        try:
            yield session
        except ConflictError as error:
            raise RefusedError(as_text(error), 409) from error
        except KoikoiError as error:
            if invitation_of(connection) and not isinstance(error, _FIT_FOR_GUESTS):
                raise RefusedError(FAULT_FOR_GUESTS, 422) from error
            raise
        finally:
            self._linger(session)

    def _linger(self, session: Session) -> None:
        """Keep an unused session, since phones drop sockets and a new one settles every deal."""
        if timer := self._lingering.get(session):
            timer.cancel()
        loop = asyncio.get_running_loop()
        self._lingering[session] = loop.call_later(
            limits.IDLE_SECONDS, self._lingering.pop, session
        )

    def serving(self, handler: Handler) -> Endpoint:
        async def endpoint(request: Request) -> object:
            with self.at(request) as session:
                return await handler(session, request)

        return _naming_fields(endpoint)


def _naming_fields(endpoint: Endpoint) -> Endpoint:
    """The same endpoint, whose refusals say which field of the form is `at` fault."""

    async def naming(request: Request) -> object:
        try:
            return await endpoint(request)
        except KoikoiError as error:
            if not (field := field_of(error)):
                raise
            return as_json(request, {"refused": message_of(error), "at": field}, status_of(error))

    return naming


async def _list_page(request: Request) -> Response:
    books = await site_of(request).rules.run(jobs.list_books)
    listed = [book | {"link": link_to(f"/scorebooks/{book['id']}")} for book in books]
    return page(request, "scorebooks.html", books=listed, data=_DATA)


def _beginning(**schemas: Any) -> dict[str, Any]:
    """The shape of a request that starts a match, which may leave out its `terms`."""
    return fields(**schemas, **_SEATS, terms=_TERMS) | {"required": [*schemas, *_SEATS]}


async def _begin(request: Request) -> Response:
    asked = await json_of(request, _beginning(name=NAME, rules=rule_sets.CHOICE))
    details = *(asked[key] for key in ("name", "rules", *_SEATS)), asked.get("terms", {})
    path = await site_of(request).rules.run(jobs.begin, *details)
    return as_json(request, {"go": link_to(place_of(path))}, 201)


async def _page(session: Session, request: Request) -> Response:
    link = partial(link_to, invitation=invitation_of(request))
    parts = ("socket", "rules", "invitation", "rescore", "file", *_POSTS, *_SPREADSHEETS)
    links = {part: link(f"{session.place}/{part}") for part in parts}
    data = {**_DATA, "links": links, "is_owner": invitation_of(request) is None}
    return page(request, "scorebook.html", links=links, data=data)


async def _rules(session: Session, request: Request) -> Response:
    place = validated(parsed(request.query_params.get("match", "0")), COUNT)
    rules = (await session.book()).rules_at(place)
    return standalone_page(
        await site_of(request).rules.run(jobs.sheet, rules, language_of(request))
    )


def _round_shape(new: Mapping[str, Any]) -> dict[str, Any]:
    """A page also says how many `matches` it knows of, which a script need not."""
    return fields(**_SEEN, new=new, matches=COUNT) | {"required": [*_SEEN, "new"]}


async def _draft(session: Session, request: Request) -> object:
    draft = await session.draft(await json_of(request, _round_shape(_DEAL)))
    return draft | {"fault": ""} if invitation_of(request) else draft


async def _change(session: Session, request: Request) -> object:
    asked = await json_of(request, _round_shape(or_null(_DEAL)))
    if asked["old"] is None and asked["new"] is None:
        raise RefusedError(msg("That message is malformed: it has no round, old or new."))
    return {} if await session.change(asked) else {"was_saved": True}


async def _start_match(session: Session, request: Request) -> Response:
    shape = _beginning(count=COUNT, like=COUNT, rules=or_null(rule_sets.CHOICE))
    asked = await json_of(request, shape)
    if asked["rules"] is not None and invitation_of(request):
        raise RefusedError(msg("Only the host can choose other rules."), 403)
    return as_json(request, {"match": await session.start_match(asked)}, 201)


def _posting(change: Callable[[Session, Any], Awaitable[None]], **schemas: Any) -> Handler:
    """A handler that passes the request's JSON, which must have these fields, to `change`."""

    async def handler(session: Session, request: Request) -> None:
        await change(session, await json_of(request, fields(**schemas)))

    return handler


async def _invitation(session: Session, request: Request) -> None:
    site = site_of(request)
    if (await json_of(request, fields(is_open=SWITCH)))["is_open"]:
        site.keys.invite(session.place)
    elif invitation := site.keys.at(session.place).get(None):
        site.withdraw(invitation)
    session.broadcast()


async def _spreadsheet(
    name: str,
    write: Callable[[Sequence[Tally | Locked], str], str],
    session: Session,
    request: Request,
) -> Response:
    book = await session.settled_book()
    # Without the mark, Excel takes UTF-8 for the local code page.
    content = write(book.tallies, language_of(request)).encode("utf-8-sig")
    return download(content, f"{book.name or session.path.stem} {name}", "text/csv")


async def _file(session: Session, request: Request) -> Response:
    book = await session.book()
    return download(book.text(), f"{book.name or session.path.stem}.json", "application/json")


async def _socket(sessions: _Sessions, connection: Connection) -> None:
    async def show(match: int | None) -> None:
        with sessions.at(connection.socket):
            await session.show(connection, match)

    with sessions.at(connection.socket) as session:
        try:
            await session.book()
            await connection.dispatch({"show": (show, {"match": or_null(COUNT)})})
        finally:
            session.pages.pop(connection, None)


_POSTS: dict[str, Handler] = {
    "draft": _draft,
    "rounds": _change,
    "matches": _start_match,
    "players": _posting(Session.retally, **_MATCH, **_SEATS),
    "terms": _posting(Session.set_terms, **_MATCH, terms=_TERMS),
    "end": _posting(Session.retally, **_MATCH, ended=SWITCH),
    "remove": _posting(Session.remove_match, **_MATCH),
    "name": _posting(Session.rename, name=NAME),
    "rename": _posting(Session.rename_player, old=TEXT, new=NAME),
}


def routes() -> list[BaseRoute]:
    sessions = _Sessions()

    def of_book(part: str, handler: Handler, method: str, for_guests: bool = True) -> BaseRoute:
        path = "/scorebooks/{name}" + part
        return route(path, sessions.serving(handler), [method], for_guests=for_guests)

    return [
        route("/scorebooks", _list_page),
        route("/scorebooks", _naming_fields(_begin), ["POST"]),
        of_book("", _page, "GET"),
        of_book("/rules", _rules, "GET"),
        *(of_book(f"/{part}", handler, "POST") for part, handler in _POSTS.items()),
        *(
            of_book(f"/{name}", partial(_spreadsheet, name, write), "GET")
            for name, write in _SPREADSHEETS.items()
        ),
        of_book("/invitation", _invitation, "POST", for_guests=False),
        of_book("/rescore", _posting(Session.rescore, **_MATCH), "POST", for_guests=False),
        of_book("/file", _file, "GET", for_guests=False),
        socket_route("/scorebooks/{name}/socket", partial(_socket, sessions), for_guests=True),
    ]
