"""Where results, warnings and errors go."""

import json
import sys
from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING

import click

from koikoi.errors import Diagnostic, KoikoiError, VariantError
from koikoi.files import reason, write_atomically
from koikoi.text import printable

if TYPE_CHECKING:
    from koikoi.render.screen import Screen


def screen(errors: bool = False) -> "Screen":
    """Standard output, or standard error."""
    from koikoi.render.screen import Screen

    return Screen(sys.stderr if errors else sys.stdout)


def note(words: str) -> None:
    """A line on standard error."""
    click.echo(printable(words), err=True)


def report_diagnostics(diagnostics: Iterable[Diagnostic]) -> None:
    if found := list(diagnostics):
        from koikoi.render.diagnostics import show_diagnostics

        show_diagnostics(found, screen(errors=True))


def report_error(error: KoikoiError) -> None:
    if isinstance(error, VariantError):
        report_diagnostics(error.diagnostics)
    else:
        note(f"error: {error}{'. ' + hint if (hint := getattr(error, 'hint', '')) else ''}")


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
    """Write new files, or none if any of them is there already."""
    for path in contents:
        if path.exists() or path.is_symlink():
            raise KoikoiError(f"{path} exists already, and is left as it is. Choose another name.")
    for path, text in contents.items():
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            with path.open("x", encoding="utf-8", errors="backslashreplace") as file:
                file.write(text)
        except OSError as error:
            raise KoikoiError(f"cannot write {path}: {reason(error)}") from error


def shell_word(word: object) -> str:
    """A path as it must be typed in a command that we suggest."""
    import shlex
    import subprocess

    return (
        subprocess.list2cmdline([str(word)]) if sys.platform == "win32" else shlex.quote(str(word))
    )
