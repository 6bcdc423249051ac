"""The editor's routes. All are the owner's alone."""

import asyncio
import secrets
from collections.abc import Callable
from functools import partial
from typing import Any

from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import BaseRoute

from koikoi.loader.nodes import MAX_BYTES
from koikoi.util.errors import KoikoiError
from koikoi.util.files import stamp_of
from koikoi.util.messages import code, msg, paragraph
from koikoi.web import limits
from koikoi.web.connection import Connection
from koikoi.web.editor import dependents, drafts, edits, files, unsaved, views
from koikoi.web.editor.drafts import DraftText
from koikoi.web.guards import route, socket_route
from koikoi.web.pages import as_json, download, page, standalone_page
from koikoi.web.payloads import TEXT, fields, or_null
from koikoi.web.readers import language_of
from koikoi.web.refusals import RefusedError, message_of
from koikoi.web.requests import body_of, json_of
from koikoi.web.site import site_of
from koikoi.web.tables.new_table import start_table

_DRAFT = {"file": TEXT, "text": {"type": "string", "maxLength": MAX_BYTES}}
_STAMP = {"id": TEXT, "edited": {"type": "integer", "minimum": 0, "maximum": 2**47}}
# One text for all readers, or one for each language
_TEXTS = {**TEXT, "type": ["string", "object"], "additionalProperties": TEXT, "maxProperties": 64}
_KEPT = fields(
    **_DRAFT,
    **_STAMP,
    version=or_null(TEXT),
    title=_TEXTS,
    about=_TEXTS,
    replaces=or_null(fields(**_STAMP)),
)
_MOST_HELD = 20


class _Editor:
    """The routes with state. An iframe, a download or a socket fetches its data by a token."""

    def __init__(self) -> None:
        self._documents: dict[str, Callable[[], Response]] = {}
        self._studies: dict[str, DraftText] = {}
        # Two tabs must not both find a file unchanged, and then both write it.
        self._saving = asyncio.Lock()
        self._keeping = asyncio.Lock()

    async def save(self, request: Request) -> object:
        asked = await json_of(request, fields(**_DRAFT, version=or_null(TEXT)), is_upload=True)
        arguments = (site_of(request).confinement, asked["file"], asked["text"], asked["version"])
        async with self._saving:
            return await asyncio.to_thread(files.save, *arguments)

    async def keep(self, request: Request) -> None:
        kept = await json_of(request, _KEPT, is_upload=True)
        async with self._keeping:
            await asyncio.to_thread(unsaved.keep, site_of(request).folder, kept)

    async def forget(self, request: Request) -> None:
        asked, folder = await json_of(request, fields(**_STAMP)), site_of(request).folder
        async with self._keeping:
            await asyncio.to_thread(unsaved.forget, folder, asked["id"], asked["edited"])

    async def download(self, request: Request) -> object:
        sent = await _sent(request)
        confinement, name = site_of(request).confinement, sent.path.as_posix()
        content = await asyncio.to_thread(files.as_saved, confinement, name, sent.text)
        link = self._link(lambda: download(content, sent.path.name, "application/yaml"))
        return {"link": link}

    async def sheet(self, request: Request) -> object:
        sent = await _sent(request)
        text = await site_of(request).drafts.run(drafts.sheet, sent, language_of(request))
        return {"link": self._link(lambda: standalone_page(text))}

    async def document(self, request: Request) -> Response:
        if (respond := self._documents.get(request.path_params["token"])) is None:
            raise RefusedError(
                msg("That page is no longer kept. Make it again in the editor."), 404
            )
        return respond()

    async def new_study(self, request: Request) -> object:
        return {"link": f"/editor/studies/{_held(self._studies, await _sent(request))}"}

    async def study(self, connection: Connection) -> None:
        """A study runs for as long as its socket is open."""
        if (sent := self._studies.pop(connection.socket.path_params["token"], None)) is None:
            raise RefusedError(msg("The study was cut off. Start it again."))
        running = asyncio.create_task(self._run_study(connection, sent))

        async def cancel() -> None:
            running.cancel()
            connection.close(msg("The study was cancelled."))

        try:
            await connection.dispatch({"cancel": (cancel, {})})
        finally:
            running.cancel()

    async def _run_study(self, connection: Connection, sent: DraftText) -> None:
        pool, seconds = site_of(connection.socket).studies, limits.DRAFT_STUDY_SECONDS
        try:
            text = await pool.run(
                drafts.study, sent, seconds, connection.lang, on_progress=connection.send
            )
        except KoikoiError as error:
            connection.close(message_of(error))
        else:
            connection.send({"report": self._link(lambda: standalone_page(text))})
            connection.close(msg("The study is over."))

    def _link(self, respond: Callable[[], Response]) -> str:
        return f"/editor/documents/{_held(self._documents, respond)}"


def _held(by_token: dict[str, Any], value: object) -> str:
    """Store a value under a new token, and drop the oldest if there are too many."""
    by_token[token := secrets.token_hex(8)] = value
    if len(by_token) > _MOST_HELD:
        del by_token[next(iter(by_token))]
    return token


async def _page(template: str, request: Request) -> Response:
    folder = site_of(request).folder
    # The browser's storage is keyed by folder, since another may be served at this address later.
    data = {"folder": unsaved.digest(folder), "folder_name": folder.name or str(folder)}
    return page(request, template, data=data)


async def _open(request: Request) -> object:
    asked = await json_of(request, fields(file=TEXT))
    return await asyncio.to_thread(files.opened, site_of(request).confinement, asked["file"])


async def _start(request: Request) -> object:
    asked = await json_of(request, fields(parent=TEXT))
    return files.started(files.extending(asked["parent"]))


async def _import_file(request: Request) -> object:
    name = request.query_params.get("name", "")
    return files.started(files.text_of(await body_of(request), name or msg("The file")), name)


async def _list_kept(request: Request) -> object:
    return await asyncio.to_thread(unsaved.listed, site_of(request).folder)


async def _resume(request: Request) -> object:
    asked = await json_of(request, fields(id=TEXT))
    return await asyncio.to_thread(unsaved.read, site_of(request).folder, asked["id"])


async def _before_saving(request: Request) -> object:
    """Warnings of what a save would break or lose. Unlike saving, this may run plugins."""
    site, sent = site_of(request), await _sent(request)
    name, losses, breaks = sent.path.as_posix(), [], []
    if await asyncio.to_thread(files.would_drop_comments, name, sent.text):
        losses.append(msg("JSON has no comments, so {file} would not have yours.", file=code(name)))
    if await asyncio.to_thread(stamp_of, site.folder / sent.path):
        try:
            breaks = await site.drafts.run(dependents.breakages, sent)
        except KoikoiError as error:
            words = msg("The files built on {file} could not be checked.", file=code(name))
            breaks = [paragraph(words, message_of(error))]
    return {"breaks": breaks, "losses": losses}


async def _put_into(request: Request) -> object:
    """Give the file as it is, and its text with the draft's changes. Nothing is written."""
    site = site_of(request)
    asked = await json_of(request, fields(**_DRAFT, base=TEXT), is_upload=True)
    file = await asyncio.to_thread(files.opened, site.confinement, asked["base"])
    text = await site.drafts.run(edits.put_into, _checked(request, asked), _checked(request, file))
    return {"file": file, "text": text}


async def _warm_up(request: Request) -> None:
    await site_of(request).drafts.run(views.warm_up)


async def _view(request: Request) -> object:
    return await site_of(request).drafts.run(views.view, await _sent(request))


async def _edit(request: Request) -> object:
    asked = await json_of(request, fields(**_DRAFT, edit=edits.EDIT), is_upload=True)
    sent = _checked(request, asked)
    return await site_of(request).drafts.run(edits.edit, sent, asked["edit"])


async def _problems(request: Request) -> object:
    return await site_of(request).trials.run(views.problems, await _sent(request))


async def _play(request: Request) -> Response:
    site, sent = site_of(request), await _sent(request)
    await site.drafts.run(drafts.try_out, sent)
    link = await start_table(site, drafts.build, sent)
    return as_json(request, {"go": link}, 201)


async def _sent(request: Request) -> DraftText:
    return _checked(request, await json_of(request, fields(**_DRAFT), is_upload=True))


def _checked(request: Request, asked: dict[str, Any]) -> DraftText:
    return DraftText(files.draft_path(site_of(request).confinement, asked["file"]), asked["text"])


def routes() -> list[BaseRoute]:
    editor = _Editor()
    posts = {
        "open": _open,
        "start": _start,
        "bring-in": _import_file,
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
        route("/editor", partial(_page, "editor_start.html")),
        route("/editor/draft", partial(_page, "editor.html")),
        route("/editor/drafts", _list_kept),
        route("/editor/documents/{token}", editor.document),
        *(route(f"/editor/{name}", endpoint, ["POST"]) for name, endpoint in posts.items()),
        socket_route("/editor/studies/{token}", editor.study),
    ]
