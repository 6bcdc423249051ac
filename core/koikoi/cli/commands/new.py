"""`koikoi new`"""

import json
import os
import re
from pathlib import Path

import click

from koikoi.cli.options import FILE, Layering, layering_options
from koikoi.cli.output import as_json, create_files, screen, shell_word
from koikoi.cli.starters import starter
from koikoi.loader.layers.sources import SUFFIXES, bundled_origin
from koikoi.loader.loading import Loaded
from koikoi.loader.writer import to_yaml
from koikoi.rules.cards import KINDS
from koikoi.util.text import printable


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
        raise click.UsageError("one --set undoes another, and a file cannot say both: drop one")
    settings = loaded.overrides[0].root.plain() if loaded.overrides else {}
    document = own | own_mods | settings
    is_json = file.suffix.lower() == ".json"
    create_files({file: as_json(document) if is_json else _commented(document, loaded, file)})
    out, path = screen(), shell_word(file)
    out.say_whole(f"Wrote {file}. Edit it, then:")
    plugin_path = "".join(f" --plugin-path {shell_word(one)}" for one in layering.plugin_path)
    for action in ("validate", "show", "play"):
        out.say_whole(f"  koikoi {action} {path}{plugin_path}")


def _reference(reference: str, file: Path) -> str:
    """A name as it is, and a path as seen from the new file."""
    if bundled_origin(reference) or not Path(reference).is_file():
        return reference
    try:
        return Path(os.path.relpath(Path(reference).resolve(), file.resolve().parent)).as_posix()
    except ValueError:  # on another Windows drive
        return Path(reference).resolve().as_posix()


def _commented(document: dict[str, object], loaded: Loaded, file: Path) -> str:
    variant = loaded.variant
    first, *_ = variant.yaku
    finest = sorted(variant.deck, key=lambda card: KINDS.index(card.kind))[:3]
    return starter(
        "variant.yaml",
        file=printable(shell_word(file.name)),
        own_lines=to_yaml(document).rstrip(),
        hand_size=variant.hand_size,
        rounds=variant.rounds or "off",
        doubling_threshold=variant.doubling_threshold or "off",
        exhausted=variant.exhausted,
        first_yaku=first if re.fullmatch(r"[\w-]+", first) else json.dumps(first),
        cards=", ".join(map(str, finest)),
        score=variant.score(finest).score,
    )
