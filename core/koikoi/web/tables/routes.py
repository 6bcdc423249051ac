"""The routes of the front page, the tables and the past games."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import TypeVar, TypeVarTuple

from starlette.requests import HTTPConnection, Request
from starlette.responses import Response
from starlette.routing import BaseRoute

from koikoi.game.invitations import place_of
from koikoi.game.store import games_folder
from koikoi.kernel.codes import MAX_SEATS
from koikoi.rules.cards import DECK
from koikoi.util.errors import KoikoiError
from koikoi.util.messages import msg
from koikoi.web import limits, rule_sets
from koikoi.web.connection import Connection
from koikoi.web.guards import invitation_of, route, socket_route
from koikoi.web.pages import as_json, download, page, standalone_page
from koikoi.web.payloads import COUNT, NAME, SWITCH, TEXT, fields, or_null
from koikoi.web.readers import language_of
from koikoi.web.refusals import RefusedError
from koikoi.web.requests import body_of, file_named, json_of
from koikoi.web.site import link_to, site_of
from koikoi.web.tables import faults, history_jobs, new_game_jobs, play_jobs, review_jobs, tries
from koikoi.web.tables.commands import Commands
from koikoi.web.tables.new_table import start_table
from koikoi.web.tables.reviews import Reviews
from koikoi.web.tables.room import Client, Room, seats_held

T = TypeVar("T")
Arguments = TypeVarTuple("Arguments")
_AMOUNT = {"type": "integer"}  # loading the rules checks its range
_HANDICAP = or_null(fields(start=_AMOUNT, add=_AMOUNT, times=_AMOUNT))
_PLAYER = fields(kind=TEXT, name=NAME, handicap=_HANDICAP) | {"required": ["kind", "name"]}
_PLAYERS = {"type": "array", "items": _PLAYER, "maxItems": MAX_SEATS}
_NEW_TABLE = fields(rules=rule_sets.CHOICE, players=or_null(_PLAYERS))
_PARTS = ("socket", "rules", "replay", "frames", "record", "review", "judge", "try")


async def _home(request: Request) -> Response:
    data = {"variant": rule_sets.DEFAULT, "name_length": limits.NAME_LENGTH}
    return page(request, "home.html", data=data, fan=[c for c in DECK if c.kind == "bright"])


async def _bots(request: Request) -> object:
    return await site_of(request).rules.run(new_game_jobs.bots_on_offer)


async def _games(request: Request) -> object:
    return await site_of(request).rules.run(history_jobs.games, _number(request, "start") or 0)


async def _import_record(request: Request) -> Response:
    name, content = request.query_params.get("name", "record.json"), await body_of(request)
    path = await site_of(request).rules.run(new_game_jobs.import_record, name, content)
    return as_json(request, {"go": link_to(place_of(path))}, 201)


async def _new_table(request: Request) -> Response:
    asked = await json_of(request, _NEW_TABLE)
    link = await start_table(site_of(request), rule_sets.build, asked["rules"], asked["players"])
    return as_json(request, {"go": link}, 201)


def _links(request: Request) -> dict[str, str]:
    place = place_of(_save_of(request))
    link = partial(link_to, invitation=invitation_of(request))
    links = {part: link(f"{place}/{part}") for part in _PARTS}
    return links | {"table": link(place), "try_socket": link(f"{place}/try/socket")}


async def _table_page(template: str, request: Request) -> Response:
    links = _links(request)
    if not invitation_of(request):
        links["rescore"] = f"{links['table']}/rescore"
    return page(request, template, links=links, data={"links": links, "is_try": False})


async def _review_page(request: Request) -> Response:
    own = seats_held(site_of(request), _save_of(request), invitation_of(request))
    data = await _run_on_save(request, review_jobs.heading, own)
    data |= {"links": (links := _links(request)), "may_try": _may_try(request)}
    return page(request, "review.html", links=links, data=data)


async def _judge(reviews: Reviews, request: Request) -> Response:
    asked, path = await json_of(request, fields(goes_on=SWITCH)), _save_of(request)
    with _safe_errors(request, path):
        answer = await reviews.advance(
            site_of(request), path, invitation_of(request), language_of(request), asked["goes_on"]
        )
    return Response(answer, media_type="application/json")


def _may_try(request: Request) -> bool:
    guest = invitation_of(request)
    return guest is None or guest.seat is not None


async def _start_try(request: Request) -> None:
    if not _may_try(request):
        raise RefusedError(msg("Only a player can try a position again."), 403)
    asked = await json_of(request, fields(deal=COUNT, move=COUNT))
    path = tries.path_of(_save_of(request), invitation_of(request))
    await _run_on_save(request, review_jobs.start_try, path, asked["deal"], asked["move"])


async def _try_page(request: Request) -> Response:
    links = _links(request)
    links["socket"] = links["try_socket"]
    return page(request, "table.html", links=links, data={"links": links, "is_try": True})


async def _rules(request: Request) -> Response:
    return standalone_page(await _run_on_save(request, history_jobs.sheet_of, language_of(request)))


async def _frames(request: Request) -> Response:
    own = seats_held(site_of(request), _save_of(request), invitation_of(request))
    seat, deal = _number(request, "seat"), _number(request, "deal") or 0
    frames = await _run_on_save(request, history_jobs.replay, own, seat, deal, language_of(request))
    return Response(frames, media_type="application/json")


async def _record(request: Request) -> Response:
    content = await _run_on_save(request, history_jobs.record_of)
    return download(content, _save_of(request).name, "application/json")


async def _rescore(request: Request) -> None:
    await json_of(request, fields())
    await _run_on_save(request, play_jobs.rescore)


async def _socket(
    rooms: dict[Path, Room], save_of: Callable[[HTTPConnection], Path], connection: Connection
) -> None:
    path = save_of(socket := connection.socket)
    if path not in rooms and len(rooms) >= limits.OPEN_TABLES:
        raise RefusedError(
            msg("The server is at its limit of {n} open tables.", n=limits.OPEN_TABLES)
        )
    if not connection.is_open:
        return
    room = rooms.setdefault(path, Room(site_of(socket), path))
    room.clients.append(client := Client(connection, _number(socket, "deal")))
    try:
        commands = Commands(room, client)
        await commands.with_safe_errors(room.refresh)()
        await connection.dispatch(commands.actions())
    finally:
        room.clients.remove(client)
        room.broadcast()
        if not room.clients:
            await room.wait_for_bots()
        if not room.clients and rooms.get(path) is room:
            del rooms[path]


async def _run_on_save(
    request: Request, job: Callable[[Path, *Arguments], T], *arguments: *Arguments
) -> T:
    path, site = _save_of(request), site_of(request)
    with _safe_errors(request, path):
        async with site.queue_of(place_of(path)):
            return await site.rules.run(job, path, *arguments)


@contextmanager
def _safe_errors(request: Request, path: Path) -> Iterator[None]:
    try:
        yield
    except KoikoiError as error:
        faults.report(error, path, site_of(request).terminal_lang)
        raise faults.redacted(error, invitation_of(request)) from error


def _save_of(connection: HTTPConnection) -> Path:
    missing = RefusedError(
        msg("There is no such game. Its save may have been moved or deleted."), 404
    )
    return file_named(connection, games_folder(), missing)


def _try_of(connection: HTTPConnection) -> Path:
    path = tries.path_of(_save_of(connection), invitation_of(connection))
    if not path.is_file():
        raise RefusedError(msg("There is no try to go on with. Start one from the review."), 404)
    return path


def _number(connection: HTTPConnection, name: str) -> int | None:
    text = connection.query_params.get(name, "")
    return int(text) if text.isdecimal() and len(text) < 7 else None


def routes() -> list[BaseRoute]:
    rooms: dict[Path, Room] = {}
    socket = partial(_socket, rooms)
    return [
        route("/", _home),
        route("/bots", _bots),
        route("/games", _games),
        route("/games", _import_record, ["POST"]),
        route("/tables", _new_table, ["POST"]),
        route("/tables/{name}", partial(_table_page, "table.html"), for_guests=True),
        route("/tables/{name}/replay", partial(_table_page, "replay.html"), for_guests=True),
        route("/tables/{name}/frames", _frames, for_guests=True),
        route("/tables/{name}/rules", _rules, for_guests=True),
        route("/tables/{name}/record", _record, for_guests=True),
        route("/tables/{name}/rescore", _rescore, ["POST"]),
        route("/tables/{name}/review", _review_page, for_guests=True),
        route("/tables/{name}/judge", partial(_judge, Reviews()), ["POST"], for_guests=True),
        route("/tables/{name}/try", _try_page, for_guests=True),
        route("/tables/{name}/try", _start_try, ["POST"], for_guests=True),
        socket_route("/tables/{name}/socket", partial(socket, _save_of), for_guests=True),
        socket_route("/tables/{name}/try/socket", partial(socket, _try_of), for_guests=True),
    ]
