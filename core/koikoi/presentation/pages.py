"""Fills the templates of the HTML pages."""

from functools import cache
from typing import Any

import jinja2

from koikoi.util.text import printable


@cache
def templates_of(package: str) -> jinja2.Environment:
    """The templates in a package's `templates` folder. They escape every value."""
    return jinja2.Environment(
        loader=jinja2.PackageLoader(package),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
        finalize=lambda value: printable(value) if type(value) is str else value,
    )


def page(template: str, **values: Any) -> str:
    """One self-contained page."""
    return templates_of("koikoi.presentation").get_template(template).render(**values)
