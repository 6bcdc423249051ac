"""`koikoi validate`"""

import io
import os
import sys
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import IO

import click

from koikoi.cli.language import reader_language
from koikoi.cli.options import Layering, format_option, layering_options
from koikoi.cli.output import as_json, emit, screen
from koikoi.cli.root import CODE_IF_CUT_SHORT
from koikoi.lint.validation import validate
from koikoi.loader.file_type import FilePreview, is_report, is_saved_play
from koikoi.loader.layers.sources import SUFFIXES, bundled_origin
from koikoi.loader.layers.stack import may_be_a_file
from koikoi.presentation.terminal.diagnostics import as_annotation, as_document, show_diagnostics
from koikoi.util.errors import Diagnostic
from koikoi.util.files import reason
from koikoi.util.messages import code, msg

_STANDARD_INPUT = "-"


@click.command("validate")
@click.argument("targets", nargs=-1, required=True, metavar="FILE|DIR|NAME...")
@format_option("text", "json", "github")
@click.option("--strict", is_flag=True, help="Fail on warnings too.")
@layering_options
def command(targets: tuple[str, ...], form: str, strict: bool, layering: Layering) -> None:
    """Check variants, and report every problem.

    Folders are searched for .yaml, .yml and .json files. A - reads standard input.
    """
    # A fault in a shared parent is reported once.
    found: dict[tuple[object, ...], Diagnostic] = {}
    checked: dict[str, None] = {}
    for target in targets:
        files, faults = _search(target)
        checked |= dict.fromkeys(files)
        found |= {(fault.file,): fault for fault in faults}
    has_bad_folder = bool(found)
    for file in checked:
        for one in validate(
            _standard_input() if file == _STANDARD_INPUT else file,
            mods=layering.mods,
            overrides=layering.overrides,
            plugin_path=layering.plugin_path,
        ):
            found.setdefault((os.path.abspath(one.file), one.line, one.column, one.message), one)  # noqa: PTH100

    diagnostics = list(found.values())
    errors = sum(one.severity == "error" for one in diagnostics)
    ok = not (diagnostics if strict else errors)
    click.get_current_context().meta[CODE_IF_CUT_SHORT] = int(not ok)
    if form == "json":
        emit(as_json(as_document(diagnostics, ok)))
    elif form == "github":
        emit("".join(f"{as_annotation(one, reader_language())}\n" for one in diagnostics))
    else:
        show_diagnostics(diagnostics, out := screen())
        subject = msg("{n:,} variant", "{n:,} variants", n=len(checked))
        if list(checked) == [_STANDARD_INPUT]:
            subject = code("<stdin>")
        elif len(checked) == 1 and not has_bad_folder:
            subject = code(next(iter(checked)))
        summary = _summary(subject, errors, len(diagnostics) - errors)
        out.say_whole(summary, "green" if ok else "bold red")
    if not ok:
        raise click.exceptions.Exit(1)


def _summary(subject: str, errors: int, warnings: int) -> str:
    if not (errors or warnings):
        return msg("{variants}: ok", variants=subject)
    return msg(
        "{variants}: {errors}, {warnings}",
        variants=subject,
        errors=msg("{n:,} error", "{n:,} errors", n=errors),
        warnings=msg("{n:,} warning", "{n:,} warnings", n=warnings),
    )


def _standard_input() -> IO[bytes]:
    return sys.stdin.buffer if sys.stdin else io.BytesIO()  # it is None when closed


def _search(target: str) -> tuple[list[str], list[Diagnostic]]:
    """The variants that an argument stands for, and the faults of its folders."""
    if target == _STANDARD_INPUT or bundled_origin(target) or not os.path.isdir(target):  # noqa: PTH112 - never raises
        return [target], []
    errors: list[OSError] = []
    files = list(_variant_files(Path(target), errors.append))
    hint = msg("Check its permissions.")
    faults = [
        (error.filename, msg("cannot read this folder: {cause}", cause=reason(error)), hint)
        for error in errors
    ]
    if not (files or faults):
        hint = msg("Variants end in .yaml, .yml or .json.")
        faults.append((target, msg("this folder has no variant files"), hint))
    return files, [
        Diagnostic(str(folder), 0, 0, "error", "unreadable-file", message, hint)
        for folder, message, hint in faults
    ]


def _variant_files(folder: Path, on_error: Callable[[OSError], None]) -> Iterator[str]:
    """Every variant beneath a folder. Hidden files and koikoi's own JSON are passed over."""
    for parent, folders, names in os.walk(folder, onerror=on_error):
        folders[:] = sorted(name for name in folders if not name.startswith("."))
        for path in sorted(Path(parent, name) for name in names if not name.startswith(".")):
            # A link to nothing is a variant gone missing, and a pipe could wait for ever.
            is_wanted = may_be_a_file(path) or not os.path.exists(path)  # noqa: PTH110
            if path.suffix.lower() in SUFFIXES and is_wanted and not _is_other_json(path):
                yield str(path)


def _is_other_json(path: Path) -> bool:
    if path.suffix.lower() != ".json":
        return False
    seen = FilePreview(path)
    # A shell creates the file of `> report.json` before the command starts.
    is_awaited = os.path.isfile(path) and not path.stat().st_size  # noqa: PTH113
    return is_awaited or is_saved_play(seen.keys) or is_report(seen.keys) or seen.is_schema
