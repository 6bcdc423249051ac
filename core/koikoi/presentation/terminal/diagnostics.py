"""Formats a variant's errors and warnings as text, JSON or GitHub annotations."""

from collections.abc import Iterable, Sequence
from typing import Any

from rich.text import Text

from koikoi.presentation.terminal.screen import Screen
from koikoi.util.errors import Diagnostic
from koikoi.util.languages import ENGLISH
from koikoi.util.messages import joined, msg, render
from koikoi.util.text import printable

_COLOURS = {"error": "bold red", "warning": "bold yellow"}
_SEVERITIES = {"error": msg("error"), "warning": msg("warning")}
# How much of a long line to show on each side of the spot
_CONTEXT = 70


def diagnostic_lines(found: Diagnostic, screen: Screen) -> list[Text]:
    """The location and the message, the source line with the spot marked, and the hint."""
    colour = _COLOURS[found.severity]
    parts = [
        (f"{found.place}: ", "bold"),
        (joined((_SEVERITIES[found.severity], ": ")), colour),
        (found.message, ""),
        (f" [{found.code}]", "dim"),
    ]
    lines = [Text.assemble(*(screen.text(words, style) for words, style in parts))]
    if found.source_line.strip():
        line = found.source_line.replace("\t", " ")
        start = found.column - 1
        before = ("..." if start > _CONTEXT else "") + line[max(start - _CONTEXT, 0) : start]
        after = line[start : start + _CONTEXT] + ("..." if len(line) > start + _CONTEXT else "")
        gutter = f"{found.line:>4} | "
        marks = "^" * max(screen.text(after[: found.width]).cell_len, 1)
        lines.append(Text.assemble((gutter, "dim"), screen.text(before + after)))
        indent = " " * screen.text(before).cell_len
        lines.append(Text.assemble(("| ".rjust(len(gutter)), "dim"), indent, (marks, colour)))
    lead = screen.text(joined(("  ", msg("hint", context="of a diagnostic"), ": ")), "cyan")
    for number, hint in enumerate(render(found.hint, screen.lang).splitlines()):
        lines.append(Text.assemble("      " if number else lead, screen.text(hint)))
    return lines


def show_diagnostics(diagnostics: Iterable[Diagnostic], screen: Screen) -> None:
    screen.show(
        line for found in diagnostics for line in (*diagnostic_lines(found, screen), Text())
    )


def as_document(diagnostics: Sequence[Diagnostic], ok: bool) -> dict[str, Any]:
    """The JSON report. A problem with no line of its own is put at the top of its file."""
    return {
        "ok": ok,
        "diagnostics": [
            {
                "file": found.file,
                "line": max(found.line, 1),
                "column": max(found.column, 1),
                "severity": found.severity,
                "code": found.code,
                "message": found.message,
                "hint": found.hint,
            }
            for found in diagnostics
        ],
    }


def as_annotation(found: Diagnostic, lang: str = ENGLISH) -> str:
    """A GitHub Actions workflow command."""
    lines = (render(found.message, lang), *render(found.hint, lang).splitlines())
    message = "%0A".join(printable(line).replace("%", "%25") for line in lines)
    file = printable(found.file).replace("%", "%25").replace(":", "%3A").replace(",", "%2C")
    where = f"file={file},line={max(found.line, 1)},col={max(found.column, 1)},title={found.code}"
    return f"::{found.severity} {where}::{message}"
