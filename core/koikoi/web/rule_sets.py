"""Jobs that list the rules on offer, and build the ones that a page chose."""

import os
import re
from collections.abc import Iterator, Mapping
from itertools import islice
from pathlib import Path
from typing import Any

from koikoi import fence
from koikoi.config.layering.sources import SUFFIXES, Origin, bundled, by_game, read_layer
from koikoi.config.loading import load
from koikoi.config.nodes import MAX_BYTES
from koikoi.config.report import Report
from koikoi.config.shapes.schema import published
from koikoi.decoding import EncodingError, decode, read_start
from koikoi.render.sheets.formats import sheet_html
from koikoi.render.sheets.rule_sheet import rule_sheet
from koikoi.rules.variant import Variant
from koikoi.text import fold
from koikoi.web.shapes import TEXT, fields

# What rules-picker.js sends: a bundled name or a path inside the folder, and mods likewise
CHOICE = fields(variant=TEXT, mods={"type": "array", "items": TEXT, "maxItems": 60})
DEFAULT = "standard"
_MOST_FILES, _MOST_FOLDERS = 200, 200
# The folder may be anyone's home. These tell a variant, even a broken one, from other YAML.
_TELLING_KEY = re.compile(
    r"\b(extends|yaku|hand.size|doubling.threshold|mods|rounds)\W?\s*[:：]", re.I
)
_TOP_KEY = re.compile(r'^(?:[{ ]*")?([\w-]+)"?\s*:', re.MULTILINE)
_NOT_A_VARIANT = re.compile(r'"(variant|properties)"\s*:')  # a record, a scorebook or a schema


def warm_up() -> None:
    """Pay for the imports and the schemas before anybody waits."""
    load(DEFAULT)


def on_offer() -> dict[str, Any]:
    """The bundled variants and mods, and the user's own files."""
    return {
        "variants": [
            _entry(name, variants[name]) | {"game": game}
            for game, variants in by_game().items()
            for name in sorted(variants, key=lambda name: name != DEFAULT)
        ],
        "mods": [_entry(name, path) for name, path in bundled("mods").items()],
        "files": [_entry(f"./{path.as_posix()}", path) for path in own_files()],
    }


def own_files() -> list[Path]:
    """The variants in the served folder, which is a worker's current one, and in its folders."""
    return list(islice(filter(_is_variant, _candidates()), _MOST_FILES))


def build(choice: Mapping[str, Any]) -> Variant:
    """The rules of a CHOICE, named with their mods. Raises VariantError."""
    variant = load(choice["variant"], choice["mods"]).variant
    if not choice["mods"]:
        return variant
    name = " + ".join([variant.name, *(Path(mod).stem for mod in choice["mods"])])
    return load(choice["variant"], choice["mods"], {"name": name}).variant


def summary(choice: Mapping[str, Any]) -> dict[str, Any]:
    """What a form must know of the rules that were chosen."""
    variant = build(choice)
    keys = ("name", "players", "teams", "hand_size", "field_size")
    return {key: getattr(variant, key) for key in keys}


def sheet(choice: Mapping[str, Any]) -> str:
    return sheet_html(rule_sheet(build(choice)))


def _entry(reference: str, path: Path) -> dict[str, Any]:
    """From a file's own lines alone, so that listing it runs no plugin."""
    root = read_layer(Origin(str(path), path), Report())
    own = {key: node.value for key, node in root.children.items()} if root else {}
    name, description, players = (own.get(key) for key in ("name", "description", "players"))
    return {
        "id": reference,
        "name": name if isinstance(name, str) and name else path.stem,
        "description": description if isinstance(description, str) else "",
        "players": players if isinstance(players, int) else None,
        "teams": own.get("teams") is True,
    }


def _candidates() -> Iterator[Path]:
    for folder, folders, names in islice(os.walk("."), _MOST_FOLDERS):
        is_top = folder == "."
        folders[:] = sorted(name for name in folders if is_top and not name.startswith("."))
        for name in sorted(names):
            if name.lower().endswith(SUFFIXES) and not name.startswith(".") and name.isprintable():
                yield Path(folder, name)


def _is_variant(path: Path) -> bool:
    try:
        if fence.bars(path, None) or not path.is_file():
            return False
        text = decode(read_start(path, MAX_BYTES))
    except OSError:
        return False
    except EncodingError:
        return path.suffix.lower() != ".json"  # choosing it will say how to save it
    keys = set(map(fold, _TOP_KEY.findall(text))) - {"name", "description"}
    has_only_rules = bool(keys) and keys <= set(map(fold, published("variant").root["properties"]))
    return bool(has_only_rules or _TELLING_KEY.search(text)) and not _NOT_A_VARIANT.search(text)
