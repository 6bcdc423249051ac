"""Which language a page's reader wants, and JSON in that language."""

import json

from starlette.requests import HTTPConnection

from koikoi.util.languages import ENGLISH, best_language
from koikoi.util.messages import localized

# The language switch sets it, in `static/common/language-switch.js`.
COOKIE = "koikoi-lang"
# A page's requests name its language, since another tab may have switched since it was loaded.
_HEADER = "koikoi-language"


def language_of(connection: HTTPConnection) -> str:
    """The language that a request names, or else the last switched to, or else the browser's."""
    query, headers = connection.query_params, connection.headers
    chosen = query.get("lang", ""), headers.get(_HEADER, ""), connection.cookies.get(COOKIE, "")
    # Browsers list their languages with the most wanted first.
    return best_language([*chosen, *headers.get("accept-language", "").split(",")])


def json_for(document: object, lang: str) -> str:
    # A message is its own English, so for English only the spans need any work.
    ready = document if lang == ENGLISH else localized(document, lang)
    return json.dumps(ready, separators=(",", ":"), default=lambda part: localized(part, lang))
