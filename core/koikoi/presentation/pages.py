"""Fills the templates of the HTML pages."""

from functools import cache
from typing import Any, cast

import jinja2

from koikoi.util.languages import ENGLISH, language_tag
from koikoi.util.messages import Text, capitalised, msg, render
from koikoi.util.text import printable


@jinja2.pass_context
def _for_reader(context: jinja2.runtime.Context, value: object) -> object:
    is_text = type(value) is str or isinstance(value, Text)  # and not markup
    return printable(render(cast("str", value), context["lang"])) if is_text else value


@cache
def templates_of(package: str) -> jinja2.Environment:
    """The templates in a package's `templates` folder. They escape every value.

    Give one the reader's `lang`, in which it writes every message.
    """
    templates = jinja2.Environment(
        loader=jinja2.PackageLoader(package),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
        finalize=_for_reader,
    )
    templates.globals.update(msg=msg, capitalised=capitalised, language_tag=language_tag)
    return templates


def page(template: str, lang: str = ENGLISH, **values: Any) -> str:
    """One self-contained page."""
    return templates_of("koikoi.presentation").get_template(template).render(lang=lang, **values)
