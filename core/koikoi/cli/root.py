"""The command group, and what becomes of errors."""

import io
import os
import sys
from typing import Any

import click

from koikoi.cli.commands import (
    diff,
    listing,
    new,
    play,
    plugins,
    replay,
    schema,
    score,
    show,
    simulate,
    validate,
)
from koikoi.cli.options import DEBUG, debug_option
from koikoi.cli.output import report_error
from koikoi.errors import KoikoiError
from koikoi.files import reason
from koikoi.kernel import kernel_mode

INTERRUPTED = 130


class _Root(click.Group):
    def invoke(self, ctx: click.Context) -> Any:
        try:
            result = super().invoke(ctx)
            sys.stdout.flush()  # so that a full disk or a closed pipe is met here
        except (click.ClickException, click.exceptions.Exit, click.Abort):
            raise
        except BrokenPipeError:
            # The reader has what it wanted. Python would flush again on the way out.
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
            ctx.exit(1)
        except KeyboardInterrupt:
            ctx.exit(INTERRUPTED)
        except Exception as error:
            if ctx.meta.get(DEBUG):
                raise
            report_error(_explained(error))
            ctx.exit(1)
        return result


def _explained(error: Exception) -> KoikoiError:
    if isinstance(error, KoikoiError):
        return error
    if isinstance(error, OSError):
        return KoikoiError(f"{error.filename or 'cannot go on'}: {reason(error)}")
    return KoikoiError(f"a fault in koikoi itself: {error!r}. Run again with --debug for details.")


def _print_version(ctx: click.Context, _option: click.Parameter, wanted: bool) -> None:
    if wanted:
        from importlib.metadata import version

        click.echo(f"koikoi {version('koikoi')} (kernel: {kernel_mode()})")
        ctx.exit()


@click.group("koikoi", cls=_Root, context_settings={"help_option_names": ["-h", "--help"]})
@click.option(
    "--version",
    is_flag=True,
    is_eager=True,
    expose_value=False,
    callback=_print_version,
    help="Show the version, and whether the kernel is compiled.",
)
@debug_option
def group() -> None:
    """Define, check and play house rules for Koi-Koi.

    Start with `koikoi play`, or write your own rules with `koikoi new family.yaml`.
    """


for _module in (diff, listing, new, play, plugins, replay, schema, score, show, simulate, validate):
    group.add_command(debug_option(_module.command))


def main() -> None:
    """Run the command line."""
    # A character that the locale lacks is no reason to stop.
    for stream, errors in ((sys.stdin, "replace"), (sys.stdout, "backslashreplace")):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors=errors)
    group(prog_name="koikoi")
