"""Jobs that list the rules on offer, and build the ones that a page chose."""

import os
import re
from collections.abc import Iterator, Mapping
from dataclasses import asdict
from pathlib import Path
from typing import Any, cast

from koikoi.hooks.discovery import Catalogue
from koikoi.loader.file_type import FilePreview, is_report
from koikoi.loader.layers.sources import SUFFIXES, Origin, bundled, by_game
from koikoi.loader.listing import listed, mod_name, plugin_variants
from koikoi.loader.loading import load
from koikoi.loader.seat_mods import seating_mods
from koikoi.presentation.sheets.formats import sheet_html
from koikoi.presentation.sheets.rule_sheet import rule_sheet
from koikoi.presentation.words.phrases import sentence
from koikoi.presentation.words.seating import seating_of
from koikoi.rules.texts import as_written
from koikoi.rules.variant import Variant
from koikoi.util import confinement
from koikoi.util.errors import VariantError
from koikoi.util.messages import joined, paragraph
from koikoi.util.text import is_legible
from koikoi.web.payloads import TEXT, fields

# What rules-picker.js sends: a bundled name or a path inside the folder, and mods likewise
CHOICE = fields(variant=TEXT, mods={"type": "array", "items": TEXT, "maxItems": 60})
DEFAULT = "standard"
# The folder may be anyone's home. These tell a variant, even a broken one, from other YAML.
_TELLING_KEY = re.compile(
    r"\b(extends|yaku|hand.size|doubling.threshold|mods|rounds)\W?\s*[:：]", re.I
)
_NOT_A_VARIANT = re.compile(r'"(variant|properties)"\s*:')  # what koikoi itself writes in JSON


def warm_up() -> None:
    """Load the modules and the schemas in a new worker, before any request needs them."""
    load(DEFAULT)


def on_offer() -> dict[str, Any]:
    """The bundled rules, the plugins' and the user's own files. For seats, see `seatings`."""
    mods = bundled("mods").items()
    supplied = [asdict(one) for one in plugin_variants(Catalogue())]
    return {
        "variants": [
            _entry(name, variants[name]) | {"game": game}
            for game, variants in by_game().items()
            for name in sorted(variants, key=lambda name: name != DEFAULT)
        ]
        + supplied,
        "mods": [_entry(name, path) for name, path in mods if name not in seating_mods()]
        + supplied,
        "files": [_entry(f"./{path.as_posix()}", path) for path in own_files()],
    }


def own_files() -> list[Path]:
    """The variants in the served folder, which is a worker's current one, and in its folders."""
    return list(filter(_is_variant, _candidates()))


def build(choice: Mapping[str, Any]) -> Variant:
    """The rules of a CHOICE, named with their mods. Raises VariantError."""
    variant = load(choice["variant"], choice["mods"]).variant
    if not choice["mods"]:
        return variant
    name = joined([variant.name, *map(mod_name, choice["mods"])], " + ")
    # A save keeps the name, for readers of every language.
    return load(choice["variant"], choice["mods"], {"name": as_written(name)}).variant


def seatings(choice: Mapping[str, Any]) -> list[dict[str, Any]]:
    """The numbers of players that some rules allow, each with the `mod` that gives it, if any.

    Those that the game is not played with are left out, unless it can seat no other. Raises
    VariantError if it can seat none.
    """
    found: dict[tuple[int, bool], dict[str, Any]] = {}
    faults, usual = [], set()
    for mod in ("", *seating_mods()):
        try:
            loaded = load(choice["variant"], filter(None, [mod, *choice["mods"]]))
        except VariantError as error:
            faults.append(error)
        else:
            seats = loaded.variant.players, loaded.variant.teams
            way = {"mod": mod, "idle_rules": _idle_rules(loaded.variant)}
            found.setdefault(seats, way | asdict(seating_of(loaded.variant)))
            if not mod or mod in cast(list[str], loaded.merged.value("seatings")):
                usual.add(seats)
    if not found:
        raise faults[0]
    return [found[seats] for seats in sorted(usual or found)]


def _idle_rules(variant: Variant) -> list[str]:
    """What loading found to do nothing, such as a rule for a round that the match never reaches."""
    idle = (one for one in variant.warnings if one.code in ("no-effect", "impossible-yaku"))
    return [paragraph(sentence(one.message), one.hint) for one in idle]


def sheet(choice: Mapping[str, Any], lang: str) -> str:
    parent = load(choice["variant"], choice["mods"]).parent
    return sheet_html(rule_sheet(build(choice), parent), lang)


def _entry(reference: str, path: Path) -> dict[str, Any]:
    """A file's entry in the list. The rules are not built, so no plugin runs."""
    own = listed(reference, Origin(str(path), path))
    return {"id": reference, "name": own.name or path.stem, "description": own.description}


def _candidates() -> Iterator[Path]:
    for folder, folders, names in os.walk("."):
        is_top = folder == "."
        folders[:] = sorted(name for name in folders if is_top and not name.startswith("."))
        for name in sorted(names):
            if name.lower().endswith(SUFFIXES) and not name.startswith(".") and is_legible(name):
                yield Path(folder, name)


def _is_variant(path: Path) -> bool:
    if confinement.forbids(path, None) or not os.path.isfile(path):  # noqa: PTH113 - never raises
        return False
    seen = FilePreview(path)
    has_only_rules = seen.keys == seen.rule_keys and seen.keys - {"name", "description"}
    # Other programs' settings in JSON may have an `extends` too.
    is_foreign = seen.is_json and 2 * len(seen.rule_keys) <= len(seen.keys)
    is_likely = has_only_rules or (_TELLING_KEY.search(seen.text) and not is_foreign)
    return bool(is_likely) and not (_NOT_A_VARIANT.search(seen.text) or is_report(seen.keys))
