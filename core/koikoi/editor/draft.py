"""A variant's text while it is edited, with its own values, inherited ones and the result."""

import json
from contextlib import suppress
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from typing import Any

from koikoi.editor.rewrite import Route
from koikoi.editor.values import Values, plain, values_of
from koikoi.hooks.discovery import Catalogue
from koikoi.hooks.loading import Plugin, load_plugin, new_manager
from koikoi.loader.layers.merge import NOT_INHERITED, Merged
from koikoi.loader.layers.row_ids import with_row_ids
from koikoi.loader.layers.sources import Origin, read_layer
from koikoi.loader.layers.stack import Stack
from koikoi.loader.nodes import BROKEN, Node, Place, Source
from koikoi.loader.plugins.options import checked_options
from koikoi.loader.plugins.requests import Request, load_plugins, plugin_requests
from koikoi.loader.report import Report
from koikoi.loader.text.parser import read_yaml
from koikoi.util.errors import Diagnostic, PluginError, VariantError
from koikoi.util.text import fold

# The keys whose controls show the file's own value, and nothing of a parent's
OWN_KEYS = (*NOT_INHERITED, "extends", "mods", "notes")
# Ends the path of a draft that has no file yet, so that it is never taken for a file that it names
UNSAVED = ".unsaved"


def draft_origin(text: str, path: Path) -> Origin:
    """A text that loads as it would once it was saved at `path`."""
    label = path.stem if path.suffix == UNSAVED else str(path)
    return Origin(label, path, content=text.encode("utf-8", "surrogatepass"))


def as_json(text: str, path: Path) -> str:
    """What a text says, as JSON. No plugin runs. Raises VariantError if it is no YAML mapping."""
    origin, report = draft_origin(text, path), Report()
    written, coerced = _mapping_in(text, origin.label), read_layer(origin, report)
    if not (written and coerced):
        raise VariantError(report.diagnostics)
    return json.dumps(_typed(written, coerced), ensure_ascii=False, indent=2) + "\n"


class Draft:
    """An immutable text and what it means. Errors in its rules leave it editable.

    Raises VariantError if it is not a YAML mapping. `path` is where it would be saved, and its
    parent and mods are found from there.
    """

    def __init__(self, text: str, path: Path, catalogue: Catalogue) -> None:
        self.text, self.path, self.catalogue = text, path, catalogue
        self.origin = origin = draft_origin(text, path)
        self._report = Report()
        written = _mapping_in(text, origin.label)
        stack = Stack(catalogue, self._report)
        # With nothing written yet, there is still a layer to write to.
        top_origin = origin if written else replace(origin, data={})
        top = stack.add(top_origin, Place(Source(origin.label)))
        if top is None:
            raise VariantError(self._report.diagnostics)
        # What the text itself says, with its own spelling of ids
        self.own: dict[str, Any] = _typed(written, top.root) if written else {}
        self._stacked = stack.layers
        self._requests = plugin_requests(stack.layers, self._report)
        merged, loaded = self._with_plugins(self._report)
        self.layers = with_row_ids(stack.layers, merged.tables, self._report)
        for layer in self.layers:
            merged.apply(layer)
        self.values = values_of(merged, {key: self.own[key] for key in OWN_KEYS if key in self.own})
        self._loaded = {fold(plugin.info.name): plugin for plugin in loaded}
        options = {name: plugin.options for name, plugin in self._loaded.items()}
        self._add_plugins(self.values, self._requests, options)

    def having(self, text: str) -> "Draft":
        return self if text == self.text else Draft(text, self.path, self.catalogue)

    def as_written(self, route: Route) -> Route:
        """A route with the text's own key for its row, where that is a name and not the id."""
        keys = self.layers[-1].row_keys
        key = keys.get((str(route[0]), fold(str(route[1])))) if route[1:] else None
        return (route[0], key, *route[2:]) if key else route

    def with_id(self, route: Route) -> Route:
        """A route with its row or plugin as `Values` spells it, whatever the text calls that."""
        if not route[1:]:
            return route
        keys = self.layers[-1].row_keys
        slots = {fold(key): slot for (table, slot), key in keys.items() if table == route[0]}
        slot = fold(str(route[1]))
        return (route[0], slots.get(slot, slot), *route[2:])

    @property
    def errors(self) -> list[Diagnostic]:
        """The errors found while merging the layers. Loading and validating may find more."""
        return [found for found in self._report.diagnostics if found.severity == "error"]

    @cached_property
    def inherited(self) -> Values:
        """The values with no lines of this text but its parent, its mods and its plugins' rows."""
        lower = self.layers[:-1]
        merged, _ = self._with_plugins(Report())
        for layer in with_row_ids(self.layers, merged.tables, Report())[:-1]:
            merged.apply(layer)
        values = values_of(merged, {})
        self._add_plugins(values, plugin_requests(lower, Report()), {})
        return values

    @cached_property
    def plugins(self) -> dict[str, Plugin]:
        """The plugins that are on and can be imported, even with bad options, by folded name."""
        plugins = dict(self._loaded)
        for name, request in self._requests.items():
            if request.is_on and name not in plugins:
                with suppress(PluginError):  # merging has reported it
                    plugins[name] = load_plugin(self.catalogue.find(name), new_manager())
        return plugins

    def _with_plugins(self, report: Report) -> tuple[Merged, list[Plugin]]:
        merged = Merged(report)
        wanted = self._requests.values()
        return merged, load_plugins(wanted, self._stacked, self.catalogue, merged, report)

    def _add_plugins(
        self, values: Values, requests: dict[str, Request], checked: dict[str, dict[str, Any]]
    ) -> None:
        for name in sorted({*self._requests, *self.catalogue.by_name}):
            options = checked[name] if name in checked else self._options(name, requests.get(name))
            values.document["plugins"][name] = options
            if name not in requests or not requests[name].is_on:
                values.off.add(("plugins", name))

    def _options(self, name: str, request: Request | None) -> dict[str, Any]:
        if name not in self.plugins:
            return {}
        written = request.options if request else Node({}, Place(Source("")))
        try:
            options = checked_options(self.plugins[name], written, Report())
        except PluginError:
            return {}
        # An option that could not be read becomes None.
        return dict(json.loads(json.dumps(options, default=lambda unread: None)))


def _mapping_in(text: str, label: str) -> Node | None:
    report = Report()
    root = read_yaml(Source(label, text), report)
    report.stop_on_errors()
    return root


def _typed(written: Node, coerced: Node | None) -> Any:
    """A value as the schema types it. What the schema refuses is kept too, so that none is lost."""
    if coerced is None or coerced.value is BROKEN:
        return plain(written)
    if isinstance(coerced.value, list):
        items = written.value if isinstance(written.value, list) else [written]
        return [_typed(item, typed) for item, typed in zip(items, coerced.value, strict=True)]
    if not isinstance(coerced.value, dict):
        return plain(coerced)
    known = {fold(child.key): child for child in coerced.children.values()}
    pairs = [(child, known.get(fold(child.key))) for child in written.children.values()]
    return {(typed or child).key: _typed(child, typed) for child, typed in pairs}
