"""`--debug` and `--lang`, which go before or after a command's name.

`koikoi --help` imports this module, so it imports the rest only when an option is given.
"""

import click

DEBUG = "koikoi.debug"


def _remember_debug(ctx: click.Context, _option: click.Parameter, wanted: bool) -> None:
    ctx.meta[DEBUG] = ctx.meta.get(DEBUG) or wanted
    if wanted:
        import logging

        logging.basicConfig(format="%(message)s")
        logging.getLogger("koikoi").setLevel(logging.DEBUG)


def _remember_language(ctx: click.Context, _option: click.Parameter, tags: tuple[str, ...]) -> None:
    if tags:
        from koikoi.cli.language import choose_language

        choose_language(ctx, tags)


debug_option = click.option(
    "--debug", is_flag=True, expose_value=False, callback=_remember_debug, help="Show tracebacks."
)
language_option = click.option(
    "--lang",
    metavar="CODE",
    multiple=True,  # so that the callback sees a repeat, on either side of the command's name
    is_eager=True,  # so that errors in the other options are in this language
    expose_value=False,
    callback=_remember_language,
    help="Print in this language, such as ja. Default: the locale's.",
)
