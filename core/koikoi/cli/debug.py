"""`--debug`, which goes before or after a command's name."""

import click

DEBUG = "koikoi.debug"


def _remember_debug(ctx: click.Context, _option: click.Parameter, wanted: bool) -> None:
    ctx.meta[DEBUG] = ctx.meta.get(DEBUG) or wanted
    if wanted:
        import logging

        logging.basicConfig(format="%(message)s")
        logging.getLogger("koikoi").setLevel(logging.DEBUG)


debug_option = click.option(
    "--debug", is_flag=True, expose_value=False, callback=_remember_debug, help="Show tracebacks."
)
