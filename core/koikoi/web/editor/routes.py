"""The editor's routes. All are the owner's alone."""

import asyncio
import secrets
from collections.abc import Callable
from typing import Any

from starlette.requests import HTTPConnection, Request
from starlette.responses import Response
from starlette.routing import BaseRoute
from starlette.websockets import WebSocket

from koikoi.loader.nodes import MAX_BYTES
from koikoi.util.errors import KoikoiError
from koikoi.util.files import stamp_of
from koikoi.web import limits
from koikoi.web.connection import Line, open_line
from koikoi.web.editor import dependents, drafts, edits, files, unsaved, views
from koikoi.web.editor.drafts import Sent
from koikoi.web.guards import route, socket_route
from koikoi.web.pages import as_json, download, page, whole_document
from koikoi.web.payloads import TEXT, fields, or_null
from koikoi.web.refusals import RefusedError, words_of
from koikoi.web.requests import body_of, json_of
from koikoi.web.site import site_of
from koikoi.web.tables.new_table import start_table

_DRAFT = {"file": TEXT, "text": {"type": "string", "maxLength": MAX_BYTES}}
_STAMP = {"id": TEXT, "edited": {"type": "integer", "minimum": 0, "maximum": 2**47}}
_KEPT = fields(
    **_DRAFT,
    **_STAMP,
    version=or_null(TEXT),
    title=TEXT,
    about=TEXT,
    replaces=or_null(fields(**_STAMP)),
)
_MOST_HELD = 20


class _Editor:
    """Holds, for a while, what a frame, a download or a socket must fetch by its address."""

    def __init__(self) -> None:
        self._documents: dict[str, Callable[[], Response]] = {}
        self._studies: dict[str, Sent] = {}
        # Two tabs must not both find a file unchanged, and then both write it.
        self._saving = asyncio.Lock()
        self._keeping = asyncio.Lock()

    async def save(self, request: Request) -> Response:
        asked = await json_of(request, fields(**_DRAFT, version=or_null(TEXT)), is_upload=True)
        arguments = (site_of(request).fence, asked["file"], asked["text"], asked["version"])
        async with self._saving:
            return as_json(await asyncio.to_thread(files.save, *arguments))

    async def keep(self, request: Request) -> Response:
        kept = await json_of(request, _KEPT, is_upload=True)
        async with self._keeping:
            await asyncio.to_thread(unsaved.keep, site_of(request).folder, kept)
        return as_json({})

    async def forget(self, request: Request) -> Response:
        asked = await json_of(request, fields(**_STAMP))
        async with self._keeping:
            await asyncio.to_thread(
                unsaved.forget, site_of(request).folder, asked["id"], asked["edited"]
            )
        return as_json({})

    async def download(self, request: Request) -> Response:
        sent = await _sent(request)
        fence, name = site_of(request).fence, sent.path.as_posix()
        content = await asyncio.to_thread(files.as_saved, fence, name, sent.text)
        link = self._link(lambda: download(content, sent.path.name, "application/yaml"))
        return as_json({"link": link})

    async def sheet(self, request: Request) -> Response:
        text = await site_of(request).drafts.run(drafts.sheet, await _sent(request))
        return as_json({"link": self._link(lambda: whole_document(text))})

    async def document(self, request: Request) -> Response:
        if (respond := self._documents.get(request.path_params["token"])) is None:
            raise RefusedError("That page is no longer kept. Make it again in the editor.", 404)
        return respond()

    async def new_study(self, request: Request) -> Response:
        return as_json({"link": f"/editor/studies/{_held(self._studies, await _sent(request))}"})

    async def study(self, socket: WebSocket) -> None:
        """A study runs for as long as its socket is open."""
        async with open_line(socket) as line:
            if (sent := self._studies.pop(socket.path_params["token"], None)) is None:
                raise RefusedError("The study was cut off. Start it again.")
            running = asyncio.create_task(self._run_study(socket, line, sent))

            async def cancel() -> None:
                running.cancel()
                line.close("The study was cancelled.")

            try:
                await line.obey({"cancel": (cancel, {})})
            finally:
                running.cancel()

    async def _run_study(self, socket: WebSocket, line: Line, sent: Sent) -> None:
        pool, seconds = site_of(socket).studies, limits.DRAFT_STUDY_SECONDS
        try:
            text = await pool.run(drafts.study, sent, seconds, on_progress=line.send)
        except KoikoiError as error:
            line.close(words_of(error))
        else:
            line.send({"report": self._link(lambda: whole_document(text))})
            line.close("The study is over.")

    def _link(self, respond: Callable[[], Response]) -> str:
        return f"/editor/documents/{_held(self._documents, respond)}"


def _held(things: dict[str, Any], thing: object) -> str:
    things[token := secrets.token_hex(8)] = thing
    if len(things) > _MOST_HELD:
        del things[next(iter(things))]
    return token


def _page_data(connection: HTTPConnection) -> dict[str, str]:
    """A browser keeps drafts by address, and another folder may be served there tomorrow."""
    folder = site_of(connection).folder
    return {"folder": unsaved.digest(folder), "folder_name": folder.name or str(folder)}


async def _start_page(request: Request) -> Response:
    return page(request, "editor_start.html", data=_page_data(request))


async def _draft_page(request: Request) -> Response:
    return page(request, "editor.html", data=_page_data(request))


async def _open(request: Request) -> Response:
    asked = await json_of(request, fields(file=TEXT))
    return as_json(await asyncio.to_thread(files.opened, site_of(request).fence, asked["file"]))


async def _start(request: Request) -> Response:
    asked = await json_of(request, fields(parent=TEXT))
    return as_json(files.started(files.extending(asked["parent"])))


async def _bring_in(request: Request) -> Response:
    name = request.query_params.get("name", "")
    return as_json(files.started(files.text_of(await body_of(request), name or "The file"), name))


async def _list_kept(request: Request) -> Response:
    return as_json(await asyncio.to_thread(unsaved.listed, site_of(request).folder))


async def _resume(request: Request) -> Response:
    asked = await json_of(request, fields(id=TEXT))
    return as_json(await asyncio.to_thread(unsaved.read, site_of(request).folder, asked["id"]))


async def _before_saving(request: Request) -> Response:
    """What saving would do besides, as sentences. It is asked apart, since plugins may run."""
    site, sent = site_of(request), await _sent(request)
    name, losses, breaks = sent.path.as_posix(), [], []
    if await asyncio.to_thread(files.would_drop_comments, name, sent.text):
        losses.append(f"JSON has no comments, so {name} would not have yours.")
    if await asyncio.to_thread(stamp_of, site.folder / sent.path):
        try:
            breaks = await site.drafts.run(dependents.breakages, sent)
        except KoikoiError as error:
            breaks = [f"The files built on {name} could not be checked. {words_of(error)}"]
    return as_json({"breaks": breaks, "losses": losses})


async def _put_into(request: Request) -> Response:
    """Give the file as it is, and its text with the draft's changes. Nothing is written."""
    site = site_of(request)
    asked = await json_of(request, fields(**_DRAFT, base=TEXT), is_upload=True)
    file = await asyncio.to_thread(files.opened, site.fence, asked["base"])
    text = await site.drafts.run(edits.put_into, _checked(request, asked), _checked(request, file))
    return as_json({"file": file, "text": text})


async def _warm_up(request: Request) -> Response:
    await site_of(request).drafts.run(views.warm_up)
    return as_json({})


async def _view(request: Request) -> Response:
    return as_json(await site_of(request).drafts.run(views.view, await _sent(request)))


async def _edit(request: Request) -> Response:
    asked = await json_of(request, fields(**_DRAFT, edit=edits.EDIT), is_upload=True)
    sent = _checked(request, asked)
    return as_json(await site_of(request).drafts.run(edits.edit, sent, asked["edit"]))


async def _problems(request: Request) -> Response:
    return as_json(await site_of(request).trials.run(views.problems, await _sent(request)))


async def _play(request: Request) -> Response:
    site, sent = site_of(request), await _sent(request)
    await site.drafts.run(drafts.try_out, sent)
    link = await start_table(site, drafts.build, sent)
    return as_json({"go": link}, 201)


async def _sent(request: Request) -> Sent:
    return _checked(request, await json_of(request, fields(**_DRAFT), is_upload=True))


def _checked(request: Request, asked: dict[str, Any]) -> Sent:
    return Sent(files.draft_path(site_of(request).fence, asked["file"]), asked["text"])


def routes() -> list[BaseRoute]:
    editor = _Editor()
    posts = {
        "open": _open,
        "start": _start,
        "bring-in": _bring_in,
        "warm-up": _warm_up,
        "view": _view,
        "edit": _edit,
        "problems": _problems,
        "play": _play,
        "keep": editor.keep,
        "resume": _resume,
        "forget": editor.forget,
        "before-saving": _before_saving,
        "put-into": _put_into,
        "save": editor.save,
        "download": editor.download,
        "sheet": editor.sheet,
        "studies": editor.new_study,
    }
    return [
        route("/editor", _start_page),
        route("/editor/draft", _draft_page),
        route("/editor/drafts", _list_kept),
        route("/editor/documents/{token}", editor.document),
        *(route(f"/editor/{name}", endpoint, ["POST"]) for name, endpoint in posts.items()),
        socket_route("/editor/studies/{token}", editor.study),
    ]
