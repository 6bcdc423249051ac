"""`koikoi new`"""

import os
from pathlib import Path

import click

from koikoi.cli.language import reader_language
from koikoi.cli.options import FILE, Layering, layering_options
from koikoi.cli.output import as_json, create_files, screen, shell_word
from koikoi.cli.starters.variant import variant_starter
from koikoi.loader.layers.sources import SUFFIXES, bundled_origin
from koikoi.util.messages import code, msg


@click.command("new")
@click.argument("file", type=FILE)
@click.option("--extends", default="standard", metavar="VARIANT", help="The variant to start from.")
@layering_options
def command(file: Path, extends: str, layering: Layering) -> None:
    """Write a commented starter variant.

    It never overwrites a file. --mod and --set are written into it.
    """
    if file.suffix.lower() not in SUFFIXES:
        file = file.with_name(f"{file.name}.yaml")
    loaded = layering.load(extends)
    own = {"name": file.stem, "extends": _reference(extends, file)}
    own_mods = {"mods": [_reference(mod, file) for mod in layering.mods]} if layering.mods else {}
    if len(loaded.overrides) > 1:
        raise click.UsageError(
            msg("one --set undoes another, and a file cannot say both: drop one")
        )
    settings = loaded.overrides[0].root.plain() if loaded.overrides else {}
    document = own | own_mods | settings
    if file.suffix.lower() == ".json":
        text = as_json(document)
    else:
        text = variant_starter(document, loaded.variant, shell_word(file.name), reader_language())
    create_files({file: text})
    out, path = screen(), shell_word(file)
    out.say_whole(msg("Wrote {file}. Edit it, then:", file=code(file)))
    plugin_path = "".join(f" --plugin-path {shell_word(one)}" for one in layering.plugin_path)
    for action in ("validate", "show", "play"):
        out.say_whole(code(f"  koikoi {action} {path}{plugin_path}"))


def _reference(reference: str, file: Path) -> str:
    """A name as it is, and a path as seen from the new file."""
    if bundled_origin(reference) or not Path(reference).is_file():
        return reference
    try:
        return Path(os.path.relpath(Path(reference).resolve(), file.resolve().parent)).as_posix()
    except ValueError:  # on another Windows drive
        return Path(reference).resolve().as_posix()
