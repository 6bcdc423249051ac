"""Which language a page's reader wants, and JSON in that language."""

import json

from starlette.requests import HTTPConnection

from koikoi.util.languages import ENGLISH, best_language
from koikoi.util.messages import localized

# The language switch sets it, in `static/common/language-switch.js`.
COOKIE = "koikoi-lang"


def language_of(connection: HTTPConnection) -> str:
    """The language in the address, or else the one last switched to, or else the browser's."""
    chosen = connection.query_params.get("lang", ""), connection.cookies.get(COOKIE, "")
    # Browsers list their languages with the most wanted first.
    return best_language([*chosen, *connection.headers.get("accept-language", "").split(",")])


def json_for(document: object, lang: str) -> str:
    # A message is its own English, so for English only the spans need any work.
    ready = document if lang == ENGLISH else localized(document, lang)
    return json.dumps(ready, separators=(",", ":"), default=lambda part: localized(part, lang))
