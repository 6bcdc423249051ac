"""Fills the templates of the HTML pages."""

from functools import cache
from typing import Any

import jinja2

from koikoi.text import printable


@cache
def _environment() -> jinja2.Environment:
    return jinja2.Environment(
        loader=jinja2.PackageLoader("koikoi.render"),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
        finalize=lambda value: printable(value) if type(value) is str else value,
    )


def page(template: str, **values: Any) -> str:
    """One self-contained page. Every value is escaped."""
    return _environment().get_template(template).render(**values)
