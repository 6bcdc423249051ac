"""`--lang`, which every command takes."""

import click

from koikoi.util.languages import languages, locale_language, primary_code

_GIVEN = "koikoi.lang"


def _remember(ctx: click.Context, _option: click.Parameter, tag: str | None) -> None:
    if tag is not None:
        if primary_code(tag) not in languages():
            raise click.BadParameter(f"{tag!r} is not one of {', '.join(languages())}.")
        ctx.meta[_GIVEN] = primary_code(tag)


language_option = click.option(
    "--lang",
    metavar="CODE",
    is_eager=True,
    expose_value=False,
    callback=_remember,
    help="Print in en, ja, ko or zh. By default, follow the locale.",
)


def given_language() -> str | None:
    """The language that `--lang` names, if it is given."""
    ctx = click.get_current_context(silent=True)
    return ctx.meta.get(_GIVEN) if ctx else None


def reader_language() -> str:
    return given_language() or locale_language()
