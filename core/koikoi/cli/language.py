"""Which language a command prints in."""

from collections.abc import Sequence
from typing import TextIO

import click

from koikoi.cli.usage import repeated
from koikoi.rules.card_names import FLOWER_NAMES
from koikoi.util.languages import ENGLISH, languages, locale_language, primary_code
from koikoi.util.messages import any_of, code, joined, msg, render
from koikoi.util.text import quote

_GIVEN = "koikoi.lang"


def choose_language(ctx: click.Context, tags: Sequence[str]) -> None:
    """Take the values of `--lang`. Raise a usage error unless there is one, which koikoi speaks."""
    if (times := len(tags) + (_GIVEN in ctx.meta)) > 1:
        raise repeated("--lang", times, ctx)
    if (lang := primary_code(tags[0])) not in languages():
        problem = msg(
            "koikoi does not speak {tag}. Choose {codes}.",
            tag=quote(tags[0]),
            codes=any_of(map(code, languages())),
        )
        raise click.BadParameter(problem, ctx, param_hint="--lang")
    ctx.meta[_GIVEN] = lang


def _given_language() -> str | None:
    ctx = click.get_current_context(silent=True)
    return ctx.meta.get(_GIVEN) if ctx else None


def data_language() -> str:
    """The language of JSON and CSV. Scripts read them, so they do not follow the locale."""
    return _given_language() or ENGLISH


def reader_language(stream: TextIO | None = None) -> str:
    """The language that `--lang` names, or else the locale's.

    Without `--lang`, a `stream` whose encoding lacks the language's letters gets English.
    """
    if given := _given_language():
        return given
    lang = locale_language()
    try:
        sample = render(joined(FLOWER_NAMES.values()), lang)
        sample.encode(getattr(stream, "encoding", None) or "utf-8")
    except UnicodeEncodeError:
        return ENGLISH
    return lang
