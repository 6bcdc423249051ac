"""Merges the `plugins` key of all layers, and loads the plugins' rows beneath those layers."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from koikoi.hooks.discovery import Catalogue
from koikoi.hooks.loading import Plugin, Wrapper, load_plugin, new_manager, unwrapped
from koikoi.loader.layers.merge import Merged
from koikoi.loader.layers.merged_row import TABLES
from koikoi.loader.layers.overrides import LABEL as OVERRIDES
from koikoi.loader.layers.overrides import merge_raw
from koikoi.loader.layers.stack import Layer, report_plugin_error
from koikoi.loader.nodes import Node
from koikoi.loader.plugins.counters import add_counters
from koikoi.loader.plugins.options import checked_options
from koikoi.loader.plugins.row_nodes import add_rows
from koikoi.loader.report import Report
from koikoi.util.errors import PluginError
from koikoi.util.messages import msg
from koikoi.util.text import quote


@dataclass
class Request:
    """A variant's mention of a plugin. `options` are still as typed."""

    named_by: Node
    options: Node
    is_on: bool = False
    # The layers written while it was on
    layers: list[Layer] = field(default_factory=list)


def plugin_requests(layers: list[Layer], report: Report) -> dict[str, Request]:
    """Every plugin that the layers name, by folded name, in the order first named."""
    requests: dict[str, Request] = {}
    for layer in layers:
        if "plugins" in layer.root.children and layer.root.child("plugins").value is False:
            for request in requests.values():
                request.is_on = False
        for name, node in layer.table("plugins").items():
            must_know = not layer.is_mod and (layer.has_parent or layer.origin.label == OVERRIDES)
            if node.value is False and name not in requests and must_know:
                message = msg("there is no plugin {name} to switch off", name=quote(node.key))
                report.unknown_id(node.at_key, message, name, requests)
            request = requests.setdefault(name, Request(node, node.having({})))
            request.is_on = node.value is not False
            request.named_by = node
            if isinstance(node.value, dict):
                request.options = merge_raw(request.options, node)
        for request in requests.values():
            if request.is_on:
                request.layers.append(layer)
    return requests


def load_plugins(
    requests: Iterable[Request],
    layers: list[Layer],
    catalogue: Catalogue,
    merged: Merged,
    report: Report,
    wrap: Wrapper = unwrapped,
) -> list[Plugin]:
    """Import each plugin that is on, validate its options, and put its rows into `merged`."""
    manager = new_manager()
    folders = [layer.origin.folder for layer in reversed(layers) if layer.origin.folder]
    plugins = []
    for request in requests:
        if not request.is_on:
            merged.orphaned_sources |= {layer.root.place.source for layer in request.layers}
            continue
        try:
            plugin = load_plugin(catalogue.find(request.named_by.key, folders), manager)
            plugin.wrap = wrap
            errors = report.errors
            plugin.options = checked_options(plugin, request.options, report)
            if report.errors > errors:
                report.lacks_a_layer = True
                continue
            add_counters(plugin, merged)
            unaware = [layer for layer in layers if layer not in request.layers]
            for table in TABLES:
                add_rows(plugin, table, unaware, merged, report)
            plugins.append(plugin)
        except PluginError as error:
            report_plugin_error(error, request.named_by.at_key, report)
    return plugins
