"""`koikoi show`"""

import io
from pathlib import Path

import click
from rich.text import Text

from koikoi.cli.language import reader_language
from koikoi.cli.options import Layering, format_option, layering_options, output_option
from koikoi.cli.output import as_json, emit, screen
from koikoi.cli.overwrite_guard import check_output, files_of
from koikoi.loader.loading import Loaded
from koikoi.loader.writer import to_yaml
from koikoi.presentation.sheets.formats import sheet_html, sheet_lines, sheet_markdown
from koikoi.presentation.sheets.origins import origins
from koikoi.presentation.sheets.rule_sheet import rule_sheet
from koikoi.presentation.terminal.screen import Screen
from koikoi.util.messages import code, joined, msg, render
from koikoi.util.text import printable

_BY_SUFFIX = {
    ".html": "html",
    ".htm": "html",
    ".md": "markdown",
    ".yaml": "yaml",
    ".yml": "yaml",
    ".json": "json",
}


@click.command("show")
@click.argument("variant")
@format_option("text", "markdown", "html", "yaml", "json")
@click.option("--origins", is_flag=True, help="Say which file and line set each value.")
@output_option
@layering_options
def command(
    variant: str, form: str, origins: bool, output: Path | None, layering: Layering
) -> None:
    """Show a variant's rules.

    For a rule sheet to print: koikoi show family.yaml --output rules.html

    Without --format, the name given to --output decides the form.
    """
    form_source = click.get_current_context().get_parameter_source("form")
    if output and form_source is click.core.ParameterSource.DEFAULT:
        form = _BY_SUFFIX.get(output.suffix.lower(), form)
    if origins and form in ("markdown", "html"):
        raise click.UsageError(msg("--origins goes with the formats text, yaml and json"))
    loaded = layering.load(variant)
    if output:
        is_variant = form == "yaml" or (form == "json" and not origins)
        check_output(output, "variant" if is_variant else "report", files_of(loaded))

    if form in ("yaml", "json"):
        emit(_as_data(loaded, form, origins), output)
    elif form != "text":
        sheet = rule_sheet(loaded.variant, loaded.parent)
        emit((sheet_html if form == "html" else sheet_markdown)(sheet, reader_language()), output)
    elif output:
        _print(loaded, origins, Screen(text := io.StringIO(), reader_language()))
        emit(text.getvalue(), output)
    else:
        _print(loaded, origins, screen())


def _as_data(loaded: Loaded, form: str, with_origins: bool) -> str:
    document = loaded.variant.to_document()
    if loaded.examples and loaded.is_as_written:
        document["examples"] = [example.plain() for example in loaded.examples]
    places = {found.key: found.origin for found in origins(loaded)} if with_origins else {}
    if form == "json":
        return as_json({"variant": document, "origins": places} if with_origins else document)
    notes = [msg("{key} comes from {place}", key=code(k), place=p) for k, p in places.items()]
    comments = [f"# {printable(render(note, reader_language()))}\n" for note in notes]
    return to_yaml(document) + "".join(comments)


def _print(loaded: Loaded, with_origins: bool, out: Screen) -> None:
    if not with_origins:
        out.show(sheet_lines(rule_sheet(loaded.variant, loaded.parent), out))
        return
    rows = [(out.text(joined((code(o.key), o.value), ": ")), o.origin) for o in origins(loaded)]
    out.show(
        Text.assemble(value, " " * max(54 - value.cell_len, 2), out.text(place, "cyan"))
        for value, place in rows
    )
