"""`koikoi schema`"""

from pathlib import Path

import click

from koikoi.cli.options import output_option
from koikoi.cli.output import emit
from koikoi.cli.overwrite_guard import check_output
from koikoi.loader.schema.validation import schema_text
from koikoi.util.messages import msg


@click.command("schema")
@output_option
@click.option("--record", is_flag=True, help="Print the schema of game records instead.")
@click.option("--scorebook", is_flag=True, help="Print the schema of scorebooks instead.")
def command(output: Path | None, record: bool, scorebook: bool) -> None:
    """Print the JSON Schema of variant files.

    For completion in an editor that uses yaml-language-server, run
    `koikoi schema --output koikoi.schema.json` and start your variant with this line:

    \b
        # yaml-language-server: $schema=koikoi.schema.json
    """
    if record and scorebook:
        raise click.UsageError(msg("Give --record or --scorebook, not both."))
    if output:
        check_output(output, "report")
    emit(schema_text("record" if record else "scorebook" if scorebook else "variant"), output)
