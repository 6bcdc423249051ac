"""Keeps a command's output from overwriting a user's variant, record or plugin."""

import os
import re
from collections.abc import Iterable
from pathlib import Path
from typing import Literal

from koikoi.hooks.discovery import Catalogue
from koikoi.loader.file_type import FilePreview, is_report, is_saved_play
from koikoi.loader.layers.sources import SUFFIXES
from koikoi.loader.loading import Loaded
from koikoi.rules.variant import Variant, rulebook
from koikoi.util.errors import KoikoiError
from koikoi.util.messages import code, msg

# A report is whatever can be made again: a page, a rule sheet, a schema.
FileKind = Literal["report", "variant", "game record", "plugin"]
_KIND_NAMES = {
    "variant": msg("a variant", context="what a file holds"),
    "game record": msg("a game record", context="what a file holds"),
    "plugin": msg("a plugin", context="what a file holds"),
}

# A page, the first section of a rule sheet, or a line of the table of origins
_REPORT = re.compile(
    r"\A<!(?i:doctype html)|^(## )?The deal\s+- Cut |^hand_size: \d+  +[^\s#]", re.MULTILINE
)


def check_output(path: Path, kind: FileKind, inputs: Iterable[Path] = ()) -> None:
    """Raise KoikoiError unless a file of this `kind` may be written to `path`.

    It may not replace one of the command's `inputs`, nor a variant, record or plugin with
    something of another kind, and its folder must take a new file. Nothing is written, so call
    this before any long work: `check_output(html, "report", files_of(*loaded))`.
    """
    check_not_input(path, inputs)
    if path.is_file() and (there := kind_of(path)) not in ("report", kind):
        raise KoikoiError(
            msg(
                "{file} holds {kind}, and is left as it is. Choose another name.",
                file=code(path),
                kind=_KIND_NAMES[there],
            )
        )
    is_device = path.exists() and not path.is_file()
    folder = Path(os.path.realpath(path)).parent
    if not is_device and not (folder.is_dir() and os.access(folder, os.W_OK)):
        raise KoikoiError(
            msg("cannot write {file}: its folder is missing or read-only", file=code(path))
        )


def check_not_input(path: Path, inputs: Iterable[Path]) -> None:
    """Raise KoikoiError if `path` is one of `inputs`, by any name or link."""
    for source in inputs:
        if path.is_file() and source.exists() and path.samefile(source):
            raise KoikoiError(
                msg(
                    "{file} is one of the files that this command reads, and is left as it is. "
                    "Choose another name.",
                    file=code(path),
                )
            )


def files_of(*sources: Loaded | Variant) -> list[Path]:
    """The files behind some variants: their own, their parents and mods, and the plugin path's.

    A bare Variant knows only its plugin path.
    """
    paths: list[Path | None] = []
    for source in sources:
        if isinstance(source, Loaded):
            paths += [layer.origin.path for layer in source.layers]
        variant = source.variant if isinstance(source, Loaded) else source
        for plugins in Catalogue(rulebook(variant).plugin_path).by_name.values():
            paths += [plugin.file for plugin in plugins]
    return [path for path in paths if path]


def kind_of(path: Path) -> FileKind:
    """What a file holds. A variant or record with a mistake in it is still someone's work."""
    suffixes = {path.suffix.lower(), path.resolve().suffix.lower()}
    seen = FilePreview(path)
    if not path.stat().st_size or _REPORT.search(seen.text):
        return "report"
    if ".py" in suffixes or re.search(r"^def koikoi_", seen.text, re.MULTILINE):
        return "plugin"
    is_cut_short = "variant" in seen.keys and not seen.is_json and seen.text.startswith("{")
    if is_saved_play(seen.keys) or is_cut_short or "deals" in seen.keys:
        return "game record"
    if seen.is_schema or (seen.is_json and is_report(seen.keys)):  # both have keys of variants
        return "report"
    if seen.rule_keys or (suffixes.intersection(SUFFIXES) and not seen.is_json):
        return "variant"
    return "report"
