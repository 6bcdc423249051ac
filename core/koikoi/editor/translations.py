"""A draft's names and descriptions, which may be written in several languages."""

from typing import Any

from koikoi.editor.changes import changed
from koikoi.editor.draft import Draft
from koikoi.editor.rewrite import EditError, Route, value_at, with_value
from koikoi.editor.values import Values
from koikoi.rules.texts import as_written, is_text, with_texts
from koikoi.rules.variant import FORMULA_KEYS
from koikoi.util.languages import ENGLISH
from koikoi.util.messages import msg


def text_at(values: Values, route: Route) -> Any:
    """A text as the rule sheet has it, for readers of any language. Other values are unchanged."""
    value = values.at(route)
    if not (value and is_text(value)):
        return value
    if route[0] in FORMULA_KEYS:
        route = ("descriptions", route[0])
    # With nothing else in it, the document has the text at the start of any list.
    route = tuple(0 if isinstance(step, int) else step for step in route)
    return value_at(with_texts(with_value({}, route, value)), route)


def with_language(draft: Draft, route: Route, lang: str, text: str, written_in: str) -> Draft:
    """The draft with a text in one more language. If it is plain so far, it is in `written_in`."""
    present = draft.values.at(route)
    if isinstance(present, dict):
        return changed(draft, (*route, lang), text)
    if lang == written_in:
        raise EditError(msg("Choose two different languages."))
    # The catalogues know a bundled text by its English, whichever language the page showed it in.
    is_bundled = isinstance(as_written(text_at(draft.values, route)), dict)
    return changed(draft, route, {ENGLISH if is_bundled else written_in: str(present), lang: text})


def without_language(draft: Draft, route: Route) -> Draft:
    """The draft without one language of a text. With only one left, the text is plain again."""
    holder, lang = route[:-1], route[-1]
    left = {key: words for key, words in draft.values.at(holder).items() if key != lang}
    if len(left) == 1 and isinstance(words := next(iter(left.values())), str):
        return changed(draft, holder, str(words))
    is_inherited = lang in _languages(draft.inherited.at(holder))
    return changed(draft, route, False if is_inherited else None)


def _languages(text: Any) -> list[str]:
    return list(text) if isinstance(text, dict) else [ENGLISH] if text else []
