"""Our own errors of usage. Each is one of click's exceptions, with a message for its text."""

from collections.abc import Iterable

import click

from koikoi.util.messages import code, msg, paragraph
from koikoi.util.text import quote, suggest


def unknown_command(name: str, known: Iterable[str], ctx: click.Context) -> click.UsageError:
    problem = msg("there is no command {name}.", name=quote(name))
    return click.UsageError(paragraph(problem, suggest(name, known)), ctx)


def repeated(flag: str, times: int, ctx: click.Context) -> click.UsageError:
    problem = msg(
        "{flag} takes one value, and is given {times} times.", flag=code(flag), times=times
    )
    return click.UsageError(problem, ctx)


def usage_lines(error: click.UsageError, ctx: click.Context) -> list[str]:
    """An error in click's layout, as messages."""
    problem = error.message
    if isinstance(error, click.BadParameter) and (flag := _flag_of(error)):
        problem = msg("Invalid value for {flag}: {problem}", flag=code(flag), problem=problem)
    pattern = " ".join([ctx.command_path, *ctx.command.collect_usage_pieces(ctx)])
    return [
        msg("Usage: {pattern}", pattern=code(pattern)),
        msg("Try '{command}' for help.", command=code(f"{ctx.command_path} --help")),
        "",
        msg("Error: {problem}", problem=problem),
    ]


def _flag_of(error: click.BadParameter) -> object:
    return error.param_hint or (error.param and error.param.get_error_hint(error.ctx))
