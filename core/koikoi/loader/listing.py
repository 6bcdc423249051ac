"""Lists variants by their names and descriptions, without building them."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

from koikoi.hooks.discovery import Catalogue, Found
from koikoi.hooks.loading import load_plugin, new_manager, source_files
from koikoi.loader.layers.sources import Origin, read_layer
from koikoi.loader.layers.stack import supplied_origin
from koikoi.loader.report import Report
from koikoi.loader.schema.validation import defaults
from koikoi.rules.plugin_code import FAILURES
from koikoi.util.errors import PluginError

_HOOK = "koikoi_variants"


@dataclass(frozen=True)
class Listed:
    """A variant in a list. `id` loads it. A name or description that is missing is empty."""

    id: str
    name: str
    description: str
    game: str


def listed(reference: str, origin: Origin) -> Listed:
    root = read_layer(origin, Report())
    own = {key: n.value for key, n in root.children.items() if type(n.value) is str} if root else {}
    game = own.get("game", defaults()["game"])
    return Listed(reference, own.get("name", ""), own.get("description", ""), game)


def plugin_variants(
    catalogue: Catalogue, on_error: Callable[[PluginError], None] = lambda error: None
) -> Iterator[Listed]:
    """The variants that plugins supply, each under `plugin:name`."""
    for name, several in catalogue.by_name.items():
        if any(map(_may_supply_variants, several)):
            try:
                plugin = load_plugin(catalogue.find(name), new_manager())
                for key, value in plugin.mapping(_HOOK).items():
                    reference = f"{name}:{key}"
                    yield listed(reference, supplied_origin(reference, plugin, value))
            except PluginError as error:
                on_error(error)


def _may_supply_variants(found: Found) -> bool:
    """Search the source for the hook's name, so that listing runs no plugin needlessly."""
    try:
        return any(_HOOK.encode() in file.read_bytes() for file in source_files(found))
    except FAILURES:  # finding a module imports the packages above it
        return False
