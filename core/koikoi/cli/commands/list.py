"""`koikoi list`"""

import click
from rich.text import Text

from koikoi.cli.options import plugin_path_option
from koikoi.cli.output import note, screen
from koikoi.hooks.discovery import Catalogue
from koikoi.loader.layers.sources import Origin, bundled, by_game
from koikoi.loader.listing import Listed, listed, plugin_variants
from koikoi.util.messages import code, msg, render


@click.command("list")
@plugin_path_option
def command(plugin_path: tuple[str, ...]) -> None:
    """List the bundled variants and mods, and those that plugins supply."""
    usual, *others = by_game().items()
    files = [
        (msg("Variants of {game}", game=usual[0]), usual[1]),
        (msg("Mods", context="heading of a list"), bundled("mods")),
        *others,
    ]
    groups = {
        title: [listed(name, Origin(str(path), path)) for name, path in paths.items()]
        for title, paths in files
    }
    supplied = plugin_variants(
        Catalogue(plugin_path), lambda error: note(msg("warning: {problem}", problem=error))
    )
    if entries := list(supplied):
        groups[msg("From plugins")] = entries
    out = screen()
    column = max(map(len, bundled() | bundled("mods"))) + 4
    wraps = out.is_terminal and out.width > 2 * column
    for title, entries in groups.items():
        lines = [out.text(title, "bold")]
        for entry in entries:
            lead = Text.assemble("  ", out.padded(code(entry.id), column - 2, "cyan"))
            about = _about(entry, out.lang)
            lines += out.hanging(lead, about) if wraps else [Text.assemble(lead, out.text(about))]
        out.show([*lines, Text()])
    out.say_whole(
        msg("Play one with `koikoi play NAME --mod MOD`, or read it with `koikoi show NAME`.")
    )


def _about(entry: Listed, lang: str) -> str:
    """What follows an id. The id is much like the English name, so only a translation is added."""
    if entry.description and render(entry.name, lang) != entry.name:
        return msg("{name}: {description}", name=entry.name, description=entry.description)
    return entry.description or entry.name
