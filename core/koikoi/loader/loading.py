"""Loads a variant: every step from a name or a path to a checked, compiled Variant."""

import json
import os
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import IO, Any

from koikoi.hooks import rule_hooks
from koikoi.hooks.discovery import Catalogue, StrPath
from koikoi.hooks.loading import Plugin, Wrapper, unwrapped
from koikoi.hooks.specs import Problem
from koikoi.loader.checks.lookalikes import warn_of_lookalikes
from koikoi.loader.checks.misleading_text import warn_of_misread_text
from koikoi.loader.checks.seats import check_match_can_end
from koikoi.loader.checks.semantics import SemanticCheck
from koikoi.loader.layers.clashes import warn_of_clashes
from koikoi.loader.layers.document import documents, set_names
from koikoi.loader.layers.merge import Merged
from koikoi.loader.layers.overrides import Overrides, override_layers
from koikoi.loader.layers.row_ids import with_row_ids
from koikoi.loader.layers.sources import Origin, stream_origin
from koikoi.loader.layers.stack import Layer, Stack, report_plugin_error
from koikoi.loader.layers.texts import merge_text
from koikoi.loader.nodes import Node, Place, Source
from koikoi.loader.plugins.requests import load_plugins, plugin_requests
from koikoi.loader.report import Report, diagnostic
from koikoi.rules.build import build_variant
from koikoi.rules.rulebook import PluginInfo
from koikoi.rules.variant import Variant, rulebook
from koikoi.util.errors import ArgumentError, PluginError, VariantError
from koikoi.util.messages import as_text, code, msg
from koikoi.util.text import fold

VariantSource = StrPath | Mapping[str, Any] | IO[str] | IO[bytes] | Variant


@dataclass(frozen=True)
class Loaded:
    """A variant, with the places that its rules came from."""

    variant: Variant
    merged: Merged
    layers: list[Layer]
    top: Layer
    overrides: list[Layer]

    def part(self, layers: list[Layer], top: Layer) -> Variant | None:
        """The variant that only these layers make, or None if they do not load alone."""
        extra = [layer for layer in self.overrides if layer in layers]
        catalogue = Catalogue(rulebook(self.variant).plugin_path)
        try:
            return _build(layers, top, extra, catalogue, Report()).variant
        except VariantError:
            return None

    @property
    def parent(self) -> Variant | None:
        """What the variant extends. A bundled one under `--mod` or `--set` is its own parent."""
        lower = self.parent_layers
        return self.part(lower, lower[-1]) if lower else None

    @property
    def parent_layers(self) -> list[Layer]:
        height = self.layers.index(self.top)
        lower = [layer for layer in self.layers[:height] if layer.owner is not self.top.origin]
        if not self.is_as_written and (self.top.root.place.source.is_bundled or not lower):
            return self.layers[: height + 1]
        return lower

    @property
    def is_as_written(self) -> bool:
        """Whether no `--mod` or `--set` lies on top of the file."""
        return self.layers[-1] is self.top

    @property
    def examples(self) -> list[Node]:
        return self.top.root.child("examples").items

    @property
    def is_built(self) -> bool:
        return self.top.is_built

    def is_own(self, place: Place) -> bool:
        """Whether a place is in the variant's own lines, mods or overrides, and not a parent's.

        A built file no longer tells its own lines from its parents', so none of them counts.
        """
        if self.is_built and place.source is self.top.root.place.source:
            return False
        own = [layer for layer in self.layers if layer.owner is self.top.origin] + self.overrides
        return any(layer.root.place.source is place.source for layer in own)

    def place_of(self, dotted_key: str) -> Place:
        """Where a key such as `yaku.chaff.points` was last set, or the nearest thing to that."""
        found = (1, Place(self.top.root.place.source, min(self.top.root.place.line, 1), 1))
        for layer in self.layers:
            node = layer.root
            for depth, key in enumerate(dotted_key.split("."), 1):
                children = {fold(slot): child for slot, child in node.children.items()}
                if fold(key) not in children:
                    break
                node = children[fold(key)]
                if depth >= found[0]:
                    found = (depth, node.at_key)
        return found[1]


def as_loaded(variant: Variant) -> Loaded:
    """A variant with the layers that it was loaded from."""
    return Loaded(variant, *rulebook(variant).found[as_loaded])


@dataclass(frozen=True)
class Recipe:
    """A variant as data that another process can build again, since plugins do not pickle."""

    document: str
    plugins: tuple[PluginInfo, ...]
    plugin_path: tuple[str, ...]

    @classmethod
    def of(cls, variant: Variant) -> "Recipe":
        book = rulebook(variant)
        plugin_path = book.plugin_path if book.plugins else ()
        return cls(json.dumps(variant.to_document()), book.plugins, plugin_path)

    def build(self, wrap: Wrapper = unwrapped) -> Variant:
        """Raises KoikoiError unless this machine has the very same plugins."""
        variant = load(json.loads(self.document), plugin_path=self.plugin_path, wrap=wrap).variant
        for wanted, found in zip(self.plugins, rulebook(variant).plugins, strict=True):
            if wanted != found:
                raise PluginError(
                    wanted.name, msg("its code is not the same as when it was loaded")
                )
        return variant


def load_variant(
    variant: VariantSource = "standard",
    *,
    mods: Iterable[StrPath] = (),
    overrides: Overrides = (),
    plugin_path: Iterable[StrPath] = (),
) -> Variant:
    """Build a variant from a bundled name, a path, `plugin:name`, a document or a Variant.

    An open file is read as YAML or JSON, so `io.StringIO(text)` loads text.
    `overrides` maps dotted keys to values, or lists `KEY=VALUE` texts as `--set` takes them.
    Raises VariantError with every problem found.
    """
    return load(variant, mods, overrides, plugin_path).variant


def rereadable(variant: VariantSource | Origin) -> StrPath | Mapping[str, Any] | Variant | Origin:
    """The same source in a form that can be loaded twice, as an open file cannot."""
    if isinstance(variant, str | os.PathLike | Mapping | Variant | Origin):
        return variant
    if not hasattr(variant, "read"):
        raise ArgumentError(
            f"a variant is a name, a path, a document or an open file, not {variant!r}"
        )
    return stream_origin(variant)


def load(
    variant: VariantSource | Origin,
    mods: Iterable[StrPath] = (),
    overrides: Overrides = (),
    plugin_path: Iterable[StrPath] = (),
    plugin_order: Sequence[str] = (),
    allow_paths: bool = True,
    wrap: Wrapper = unwrapped,
) -> Loaded:
    """Like `load_variant`, but the result also says where each rule came from.

    Loading a record's variant passes its `plugin_order`, and turns `allow_paths` off.
    """
    variant = rereadable(variant)
    if isinstance(variant, Variant):
        plugin_path = (*rulebook(variant).plugin_path, *Catalogue(plugin_path).paths)
        variant = variant.to_document()
    report, catalogue = Report(), Catalogue(plugin_path)
    stack = Stack(catalogue, report, allow_paths)
    top = _stack_up(stack, variant, mods, report)
    extra = override_layers(overrides, report)
    return _build(stack.layers + extra, top, extra, catalogue, report, plugin_order, wrap)


def _build(
    layers: list[Layer],
    top: Layer,
    extra: list[Layer],
    catalogue: Catalogue,
    report: Report,
    plugin_order: Sequence[str] = (),
    wrap: Wrapper = unwrapped,
) -> Loaded:
    requests = plugin_requests(layers, report)
    order = [fold(name) for name in plugin_order] + list(requests)
    wanted = [requests[name] for name in dict.fromkeys(order) if name in requests]
    merged = Merged(report)
    plugins = load_plugins(wanted, layers, catalogue, merged, report, wrap)
    with_ids = dict(zip(layers, with_row_ids(layers, merged.tables, report), strict=True))
    layers, top, extra = [*with_ids.values()], with_ids[top], [with_ids[one] for one in extra]
    written = layers[: layers.index(top) + 1]
    for layer in written:
        merged.apply(layer)
    described = _rules_so_far(written, merged) if written != layers else None
    for layer in layers[len(written) :]:
        merged.apply(layer)
    warn_of_clashes(layers, report)
    sets = set_names(merged)
    SemanticCheck(merged, sets, report).run(top.root.place)
    report.stop_on_errors()
    for layer in layers:
        warn_of_misread_text(layer.root, report)
    warn_of_lookalikes(layers, merged, report)

    is_described = not described or described == _rules_so_far(layers, merged)
    given = _own_texts(top, extra, is_described)
    given["plugins"] = {plugin.info.name: plugin.options for plugin in plugins}
    infos = tuple(plugin.info for plugin in plugins)
    built = build_variant(*documents(merged, sets, given), infos, catalogue.paths)
    rulebook(built).found[as_loaded] = (merged, layers, top, extra)
    loaded = as_loaded(built)
    try:
        rule_hooks.attach(plugins, rulebook(built))
    except PluginError as error:
        report_plugin_error(error, loaded.place_of(f"plugins.{error.plugin}"), report)
        report.stop_on_errors()
    check_match_can_end(merged, built, report)
    rulebook(built).rebuild = Recipe.of(built).build
    _ask_plugins(plugins, loaded, report)
    report.stop_on_errors()
    return replace(loaded, variant=replace(built, warnings=report.diagnostics))


def _own_texts(top: Layer, overrides: list[Layer], is_described: bool) -> dict[str, Any]:
    """The name, description and source, which are never inherited."""
    own = {key: top.root.child(key) for key in ("name", "description", "source")}
    own = {key: merge_text(None, node) for key, node in own.items()}
    if not is_described:  # the file's words tell of the rules before `--mod` and `--set`
        own["description"] = top.root.having("")
    if not own["name"].value:
        own["name"] = top.root.having(top.origin.default_name)
    for layer in overrides:
        for key in own.keys() & layer.root.children.keys():
            own[key] = merge_text(own[key], layer.root.children[key])
    texts = {key: node.plain() or "" for key, node in own.items()}
    return texts | {"name": texts["name"] or top.origin.default_name}


def _rules_so_far(layers: list[Layer], merged: Merged) -> object:
    requests = plugin_requests(layers, Report()).items()
    return merged.snapshot(), {name: one.options.plain() for name, one in requests if one.is_on}


def _stack_up(
    stack: Stack,
    variant: StrPath | Mapping[str, Any] | Origin,
    mods: Iterable[StrPath],
    report: Report,
) -> Layer:
    origin: Origin | None
    if isinstance(variant, Origin):
        origin = variant
    elif isinstance(variant, Mapping):
        origin = Origin("<document>", data=variant)
    else:
        origin = stack.resolve(os.fspath(variant), Place(Source(os.fspath(variant))))
    top = stack.add(origin, Place(Source(origin.label))) if origin else None
    if top is None:
        raise VariantError(report.diagnostics)
    for mod in [mods] if isinstance(mods, str) else [os.fspath(mod) for mod in mods]:
        place = Place(Source("--mod", mod), 1, 1, len(mod))
        if found := stack.resolve(mod, place):
            stack.add(found, place, owner=top.origin)
    return top


def _ask_plugins(plugins: list[Plugin], loaded: Loaded, report: Report) -> None:
    for plugin in plugins:
        name = plugin.info.name
        try:
            for problem in plugin.items("koikoi_validate", Problem, variant=loaded.variant) or ():
                if problem.severity not in ("error", "warning"):
                    raise plugin.hooks["koikoi_validate"].fault(
                        msg(
                            "gave the severity {value}, which is not error or warning",
                            value=code(repr(problem.severity)),
                        )
                    )
                place = loaded.place_of(str(problem.key) or f"plugins.{name}")
                message = as_text(PluginError(name, as_text(problem.message)))
                hint = as_text(problem.hint)
                report.add(diagnostic(problem.severity, "plugin-problem", place, message, hint))
        except PluginError as error:
            report_plugin_error(error, loaded.place_of(f"plugins.{name}"), report)
