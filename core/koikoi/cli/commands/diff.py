"""`koikoi diff`"""

from dataclasses import replace

import click
from rich.text import Text

from koikoi.cli.options import Layering, layering_options
from koikoi.cli.output import screen
from koikoi.lint.diff import differences
from koikoi.presentation.sheets.differences import change_in_words
from koikoi.util.messages import msg, spans


@click.command("diff")
@click.argument("first", metavar="A")
@click.argument("second", metavar="B")
@layering_options
def command(first: str, second: str, layering: Layering) -> None:
    """Say how two variants' rules differ.

    --mod and --set change B alone, so `koikoi diff standard standard --mod no-viewing` shows
    what the mod does.
    """
    before = replace(layering, mods=(), overrides=()).variant(first)
    after, out = layering.variant(second), screen()
    lines = dict.fromkeys(
        change_in_words(change, before, after) for change in differences(before, after)
    )
    for line in lines or [msg("No differences: the rules are the same.")]:
        parts = spans(line, out.lang)
        text = Text().join(out.text(p["text"], "bold" if "subject" in p else "") for p in parts)
        out.show(out.lines(text) if out.is_terminal else [text])
