"""Where results, warnings and errors go."""

import contextlib
import errno
import json
import shlex
import subprocess
import sys
from collections.abc import Callable, Iterable
from pathlib import Path

import click

from koikoi.cli.language import data_language, reader_language
from koikoi.cli.streams import STANDARD_OUTPUT
from koikoi.cli.usage import usage_lines
from koikoi.hooks.discovery import MissingPluginError
from koikoi.presentation.terminal.diagnostics import show_diagnostics
from koikoi.presentation.terminal.screen import Screen
from koikoi.util.errors import Diagnostic, KoikoiError, VariantError
from koikoi.util.files import reason, write_atomically
from koikoi.util.messages import Text, code, localized, msg, paragraph, render
from koikoi.util.text import printable


def screen(errors: bool = False) -> Screen:
    """Standard output, or standard error."""
    stream = sys.stderr if errors else sys.stdout
    return Screen(stream, reader_language(stream))


def note(words: str) -> None:
    """A line on standard error."""
    click.echo(printable(render(words, reader_language(sys.stderr))), err=True)


def report_diagnostics(diagnostics: Iterable[Diagnostic]) -> None:
    if found := list(diagnostics):
        show_diagnostics(found, screen(errors=True))


def report_error(error: Exception) -> None:
    if isinstance(error, VariantError):
        report_diagnostics(error.diagnostics)
    elif isinstance(error, MissingPluginError):
        note(paragraph(msg("error: {problem}.", problem=error), error.hint))
    elif isinstance(error, KoikoiError):
        note(msg("error: {problem}", problem=error))
    elif isinstance(error, OSError) and error.filename == STANDARD_OUTPUT:
        cause = msg("it is closed") if error.errno == errno.EBADF else reason(error)
        note(msg("error: standard output: {cause}", cause=cause))
    elif isinstance(error, OSError):
        place = code(error.filename) if error.filename else msg("cannot go on")
        note(msg("error: {place}: {cause}", place=place, cause=reason(error)))
    else:
        fault = msg("error: a fault in koikoi itself: {fault}.", fault=code(repr(error)))
        note(paragraph(fault, msg("Run again with --debug for details.")))


def report_usage(error: click.UsageError, ctx: click.Context) -> None:
    if isinstance(error.message, Text):
        for line in usage_lines(error, ctx):
            note(line)
    else:  # one of click's own, which may repeat what was typed
        click.UsageError(printable(error.format_message()), error.ctx).show()


def as_json(document: object) -> str:
    """JSON in ASCII, which survives any locale."""
    return json.dumps(localized(document, data_language()), indent=2, default=dict) + "\n"


def emit(text: str, output: Path | None = None) -> None:
    """Write a document to a file, or to standard output. It is UTF-8 in any locale."""
    if output is None:
        click.echo(text.encode("utf-8", "backslashreplace"), nl=False)
        return
    try:
        write_atomically(output, text)
    except OSError as error:
        raise _cannot_write(output, error) from error
    note(msg("Wrote {file}", file=code(output)))


def _cannot_write(path: Path, error: OSError) -> KoikoiError:
    return KoikoiError(msg("cannot write {file}: {cause}", file=code(path), cause=reason(error)))


def create_files(contents: dict[Path, str]) -> None:
    """Write new files, or none if any is there already or cannot be written."""
    for path in contents:
        if path.exists() or path.is_symlink():
            raise KoikoiError(
                msg(
                    "{file} exists already, and is left as it is. Choose another name.",
                    file=code(path),
                )
            )
    with contextlib.ExitStack() as undo:
        for path, text in contents.items():
            try:
                for folder in reversed(path.parents):
                    if not folder.exists():
                        folder.mkdir()
                        undo.callback(_take_back, folder.rmdir)
                write_atomically(path, text, is_new=True)
            except OSError as error:
                raise _cannot_write(path, error) from error
            undo.callback(_take_back, path.unlink)
        undo.pop_all()


def _take_back(remove: Callable[[], None]) -> None:
    with contextlib.suppress(OSError):  # the first failure is the one to report
        remove()


def shell_word(word: object) -> str:
    """A path as it must be typed in a command that we suggest."""
    join = subprocess.list2cmdline if sys.platform == "win32" else shlex.join
    return join([str(word)])
