"""`koikoi list`"""

import click
from rich.text import Text

from koikoi.cli.options import plugin_path_option
from koikoi.cli.output import note, screen
from koikoi.hooks.discovery import Catalogue
from koikoi.loader.layers.sources import Origin, bundled, by_game
from koikoi.loader.listing import listed, plugin_variants


@click.command("list")
@plugin_path_option
def command(plugin_path: tuple[str, ...]) -> None:
    """List the bundled variants and mods, and those that plugins supply."""
    usual, *others = by_game().items()
    files = [(f"Variants of {usual[0]}", usual[1]), ("Mods", bundled("mods")), *others]
    groups = {
        title: [listed(name, Origin(str(path), path)) for name, path in paths.items()]
        for title, paths in files
    }
    supplied = plugin_variants(Catalogue(plugin_path), lambda error: note(f"warning: {error}"))
    if entries := list(supplied):
        groups["From plugins"] = entries
    out = screen()
    column = max(map(len, bundled() | bundled("mods"))) + 4
    wraps = out.is_terminal and out.width > 2 * column
    for title, entries in groups.items():
        lines = [Text(title, "bold")]
        for entry in entries:
            lead = Text.assemble("  ", out.text(entry.id.ljust(column - 3), "cyan"), " ")
            about = entry.description or entry.name
            lines += out.hanging(lead, about) if wraps else [Text.assemble(lead, out.text(about))]
        out.show([*lines, Text()])
    out.say("Play one with `koikoi play NAME --mod MOD`, or read it with `koikoi show NAME`.")
