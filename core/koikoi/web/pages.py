"""Builds the responses: pages, JSON, downloads and refusals."""

import base64
import hashlib
import html
import re
from typing import Any
from urllib.parse import quote

from starlette.requests import HTTPConnection
from starlette.responses import HTMLResponse, Response

from koikoi.presentation.pages import templates_of
from koikoi.util.errors import KoikoiError
from koikoi.util.messages import language_names, localized, render
from koikoi.web.readers import COOKIE, json_for, language_of
from koikoi.web.refusals import message_of, status_of

A_YEAR = 365 * 24 * 3600


def page(connection: HTTPConnection, template: str, status: int = 200, **values: Any) -> Response:
    """A page on `base.html`. Its scripts read the value `data` with `pageData()`."""
    is_owner = connection.scope.get("invitation", False) is None
    lang = language_of(connection)
    if "data" in values:
        values["data"] = localized(values["data"], lang)
    filled = templates_of("koikoi.web").get_template(template)
    values |= {"language_cookie": COOKIE, "language_names": language_names()}
    response = HTMLResponse(filled.render(is_owner=is_owner, lang=lang, **values), status)
    if connection.cookies.get(COOKIE) == lang:
        # Safari forgets within a week a cookie that only a script has set.
        response.set_cookie(COOKIE, lang, A_YEAR)
    return response


def as_json(connection: HTTPConnection, document: object, status: int = 200) -> Response:
    text = json_for(document, language_of(connection))
    return Response(text, status, media_type="application/json")


def standalone_page(text: str) -> Response:
    """A rule sheet or a report, made to stand alone: its own styles apply, and no script runs."""
    elements = re.findall(r"<style>(.*?)</style>", text, re.DOTALL)
    attributes = [html.unescape(style) for style in re.findall(r' style="([^"]*)"', text)]
    digests = (hashlib.sha256(style.encode()).digest() for style in {*elements, *attributes})
    sources = [f"'sha256-{base64.b64encode(digest).decode()}'" for digest in digests]
    if attributes:
        sources.append("'unsafe-hashes'")
    styles = " ".join(sorted(sources))
    policy = f"default-src 'none'; style-src {styles}; frame-ancestors 'self'; base-uri 'none'"
    return HTMLResponse(text, headers={"Content-Security-Policy": policy})


def download(content: str | bytes, file_name: str, media_type: str) -> Response:
    name = quote(file_name, safe="", errors="replace")
    headers = {"Content-Disposition": f"attachment; filename*=UTF-8''{name}"}
    return Response(content, headers=headers, media_type=media_type)


def refusal(connection: HTTPConnection, error: KoikoiError) -> Response:
    """A page for a browser that asked for one, and JSON for a script."""
    words, status = message_of(error), status_of(error)
    if "text/html" in connection.headers.get("accept", ""):
        lines = render(words, language_of(connection)).splitlines()
        return page(connection, "refused.html", status, lines=lines)
    return as_json(connection, {"refused": words}, status)
