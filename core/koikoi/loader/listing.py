"""Lists variants by their names and descriptions, without building them."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, replace
from pathlib import Path

from koikoi.hooks.discovery import Catalogue, Found
from koikoi.hooks.loading import load_plugin, new_manager, source_files
from koikoi.loader.layers.sources import Origin, bundled, game_named_in, own_lines, read_layer
from koikoi.loader.layers.stack import supplied_origin
from koikoi.loader.layers.texts import merge_text, text_of
from koikoi.loader.nodes import Node
from koikoi.loader.report import Report
from koikoi.rules.plugin_code import FAILURES
from koikoi.rules.texts import with_texts
from koikoi.util.errors import PluginError
from koikoi.util.messages import code
from koikoi.util.text import fold

_HOOK = "koikoi_variants"


@dataclass(frozen=True)
class Listed:
    """A variant in a list. `id` loads it.

    A name or description that is missing is empty, but a bundled file has its own name.
    """

    id: str
    name: str
    description: str
    game: str


def listed(reference: str, origin: Origin) -> Listed:
    root = read_layer(origin, Report())
    lines = root.children if root else {}
    own = {
        key: merge_text(None, node).plain()
        for key in ("name", "description", "source")
        if (node := lines.get(key)) and text_of(node)
    }
    if root and root.place.source.is_bundled:
        own.setdefault("name", origin.default_name)
    own = with_texts(own)
    return Listed(reference, own.get("name", ""), own.get("description", ""), _game_of(lines))


def _game_of(lines: Mapping[str, Node]) -> str:
    """The game that a file names, or else that of the bundled variant which it extends."""
    parents = lines["extends"].items if "extends" in lines and "game" not in lines else ()
    for parent in parents:
        if isinstance(parent.value, str) and (path := bundled().get(fold(parent.value))):
            return _game_of(own_lines(path))
    return game_named_in(lines)


def mod_name(reference: str) -> str:
    """What a title calls a mod: a bundled one's name, or else its file's."""
    if path := bundled("mods").get(reference):
        return listed(reference, Origin(str(path), path)).name
    return code(Path(reference).stem)


def plugin_variants(
    catalogue: Catalogue, on_error: Callable[[PluginError], None] = lambda error: None
) -> Iterator[Listed]:
    """The variants that plugins supply, each under `plugin:name`. Each has some name."""
    for name, several in catalogue.by_name.items():
        if any(map(_may_supply_variants, several)):
            try:
                plugin = load_plugin(catalogue.find(name), new_manager())
                for key, value in plugin.mapping(_HOOK).items():
                    reference = f"{name}:{key}"
                    entry = listed(reference, supplied_origin(reference, plugin, value))
                    yield replace(entry, name=entry.name or code(reference))
            except PluginError as error:
                on_error(error)


def _may_supply_variants(found: Found) -> bool:
    """Search the source for the hook's name, so that listing runs no plugin needlessly."""
    try:
        return any(_HOOK.encode() in file.read_bytes() for file in source_files(found))
    except FAILURES:  # finding a module imports the packages above it
        return False
