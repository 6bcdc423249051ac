"""`koikoi list`"""

import click
import yaml
from rich.text import Text

from koikoi.cli.output import screen
from koikoi.config.layering.sources import bundled, by_game


@click.command("list")
def command() -> None:
    """List the bundled variants and mods."""
    out = screen()
    column = max(map(len, bundled() | bundled("mods"))) + 4
    usual, *others = by_game().items()
    groups = [(f"Variants of {usual[0]}", usual[1]), ("Mods", bundled("mods")), *others]
    for title, paths in groups:
        lines = [Text(title, "bold")]
        for name, path in paths.items():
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
