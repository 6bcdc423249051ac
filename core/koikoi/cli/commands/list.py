"""`koikoi list`"""

import click
import yaml
from rich.text import Text

from koikoi.cli.output import screen
from koikoi.config.layering.sources import bundled


@click.command("list")
def command() -> None:
    """List the bundled variants and mods."""
    out = screen()
    column = max(map(len, bundled() | bundled("mods"))) + 4
    for title, folder in (("Variants", ""), ("Mods", "mods")):
        lines = [Text(title, "bold")]
        for name, path in bundled(folder).items():
            lead = Text(f"  {name}".ljust(column), "cyan")
            description = yaml.safe_load(path.read_bytes())["description"]
            wraps = out.is_terminal and out.width > 2 * column
            lines += (
                out.hanging(lead, description)
                if wraps
                else [Text.assemble(lead, out.text(description))]
            )
        out.show([*lines, Text()])
    out.say("Play one with `koikoi play NAME --mod MOD`, or read it with `koikoi show NAME`.")
