"""Where results, warnings and errors go."""

import contextlib
import json
import shlex
import subprocess
import sys
from collections.abc import Callable, Iterable
from pathlib import Path

import click

from koikoi.hooks.discovery import MissingPluginError
from koikoi.presentation.terminal.diagnostics import show_diagnostics
from koikoi.presentation.terminal.screen import Screen
from koikoi.util.errors import Diagnostic, KoikoiError, VariantError
from koikoi.util.files import reason, write_atomically
from koikoi.util.text import printable


def screen(errors: bool = False) -> Screen:
    """Standard output, or standard error."""
    return Screen(sys.stderr if errors else sys.stdout)


def note(words: str) -> None:
    """A line on standard error."""
    click.echo(printable(words), err=True)


def report_diagnostics(diagnostics: Iterable[Diagnostic]) -> None:
    if found := list(diagnostics):
        show_diagnostics(found, screen(errors=True))


def report_error(error: Exception) -> None:
    if isinstance(error, VariantError):
        report_diagnostics(error.diagnostics)
    elif isinstance(error, MissingPluginError):
        note(f"error: {error}. {error.hint}")
    elif isinstance(error, KoikoiError):
        note(f"error: {error}")
    elif isinstance(error, OSError):
        note(f"error: {error.filename or 'cannot go on'}: {reason(error)}")
    else:
        note(f"error: a fault in koikoi itself: {error!r}. Run again with --debug for details.")


def as_json(document: object) -> str:
    """JSON in ASCII, which survives any locale."""
    return json.dumps(document, indent=2, default=dict) + "\n"


def emit(text: str, output: Path | None = None) -> None:
    """Write a document to a file, or to standard output. It is UTF-8 in any locale."""
    if output is None:
        click.echo(text.encode("utf-8", "backslashreplace"), nl=False)
        return
    try:
        write_atomically(output, text)
    except OSError as error:
        raise KoikoiError(f"cannot write {output}: {reason(error)}") from error
    note(f"Wrote {output}")


def create_files(contents: dict[Path, str]) -> None:
    """Write new files, or none if any is there already or cannot be written."""
    for path in contents:
        if path.exists() or path.is_symlink():
            raise KoikoiError(f"{path} exists already, and is left as it is. Choose another name.")
    with contextlib.ExitStack() as undo:
        for path, text in contents.items():
            try:
                for folder in reversed(path.parents):
                    if not folder.exists():
                        folder.mkdir()
                        undo.callback(_take_back, folder.rmdir)
                write_atomically(path, text, is_new=True)
            except OSError as error:
                raise KoikoiError(f"cannot write {path}: {reason(error)}") from error
            undo.callback(_take_back, path.unlink)
        undo.pop_all()


def _take_back(remove: Callable[[], None]) -> None:
    with contextlib.suppress(OSError):  # the first failure is the one to report
        remove()


def shell_word(word: object) -> str:
    """A path as it must be typed in a command that we suggest."""
    join = subprocess.list2cmdline if sys.platform == "win32" else shlex.join
    return join([str(word)])
