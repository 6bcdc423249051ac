"""Splits what a variant adds to its parent into parts, and builds it without some of them."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass, field, replace

from koikoi.loader.layers.merge import NOT_INHERITED
from koikoi.loader.layers.merged_row import TABLES
from koikoi.loader.layers.sources import by_game
from koikoi.loader.layers.stack import Layer
from koikoi.loader.loading import Loaded, as_loaded, load
from koikoi.loader.nodes import Node, Place
from koikoi.rules.cards import find_card
from koikoi.rules.variant import Variant, rulebook
from koikoi.util.text import fold

Path = tuple[str, ...]
_NOT_RULES = (*NOT_INHERITED, "format", "extends", "mods", "notes", "game", "call", "seatings")
# How many levels lie between a key and the rules under it. Any other key is one rule.
_DEPTHS = {**dict.fromkeys((*TABLES, "plugins", "handicaps", "sitting_out"), 1), "cards": 2}
_DEFAULT = "standard"
_NEW_TAG = "cards.*."


@dataclass(eq=False)
class Part:
    """A mod, with its `layers`, or else the `lines` that set one key, row, card or plugin."""

    id: str
    place: Place
    layers: list[Layer] = field(default_factory=list)
    lines: list[tuple[Layer, Path]] = field(default_factory=list)

    @property
    def new_tag(self) -> str:
        """The tag that this part gives to some cards, if the parent has no such tag."""
        return self.id.removeprefix(_NEW_TAG) if self.id.startswith(_NEW_TAG) else ""


class OwnRules:
    """A variant's parent, and its own `parts` in the order that they are applied.

    A part is taken back as its author would do it, by deleting it. A file that extends nothing has
    nothing beneath it to fall back on. It is held against the bundled rules of its game, and a part
    is taken back by writing their value in its place.
    """

    def __init__(self, variant: Variant) -> None:
        self._written = self._loaded = as_loaded(variant)
        self._fallback: Node | None = None
        if parent := self._loaded.parent:
            own = self._loaded.layers[len(self._loaded.parent_layers) :]
        else:
            parent = _usual_rules(variant)
            self._loaded, self._fallback = load(variant), load(parent).top.root
            own = self._loaded.layers
        self.parent = parent
        self._shared_plugins = {*map(fold, parent.plugins)} & {*map(fold, variant.plugins)}
        self._known_tags = {*map(fold, rulebook(parent).sets.tags)}
        self._parts: dict[object, Part] = {}
        for layer in own:
            if layer.is_mod:
                self._add_mod(layer)
            else:
                self._add_lines(layer)
        self.parts = list(self._parts.values())

    def without(self, parts: Collection[Part]) -> Variant | None:
        """The variant with these parts taken back, or None if the rest make no game."""
        layers = {layer: layer for layer in self._loaded.layers}
        for part in parts:
            for layer, path in part.lines:
                root = _with_value(layers[layer].root, path, _node_at(self._fallback, path))
                layers[layer] = replace(layer, root=root)
        gone = {layer for part in parts for layer in part.layers}
        kept = [edited for layer, edited in layers.items() if layer not in gone]
        return self._loaded.part(kept, layers[self._loaded.top])

    def options_for(self, mod: Part) -> list[Part]:
        """The lines about a plugin that a mod brings. They would keep it on without the mod."""
        brought = {name for layer in mod.layers for name in layer.table("plugins")}
        paths = {("plugins", name) for name in brought - {*map(fold, self.parent.plugins)}}
        return [part for part in self.parts if any(path in paths for _, path in part.lines)]

    def _add_mod(self, layer: Layer) -> None:
        """A mod's own mods are part of it. They come first, and it comes last."""
        mod = layer.via[0]
        part = self._parts.setdefault(mod.identity, Part(mod.default_name, layer.root.place))
        part.layers.append(layer)
        part.place = layer.named_at or part.place

    def _add_lines(self, layer: Layer) -> None:
        found = dict(self._rules_in(self._fallback)) if self._fallback else {}
        for path, nodes in (found | dict(self._rules_in(layer.root))).items():
            place = nodes[-1].at_key
            if self._fallback:
                own, usual = (_node_at(root, path) for root in (layer.root, self._fallback))
                if own and usual and own.plain() == usual.plain():
                    continue
                place = _place_in(self._written, path)
            name = self._id_of(path, nodes)
            part = self._parts.setdefault((fold(name),), Part(name, place))
            if part.place.source is not place.source:
                part.place = place
            part.lines.append((layer, path))

    def _rules_in(
        self, node: Node, path: Path = (), above: tuple[Node, ...] = ()
    ) -> Iterator[tuple[Path, tuple[Node, ...]]]:
        """The path to each rule, and the nodes on the way."""
        for key, child in node.children.items():
            here, nodes = (*path, key), (*above, child)
            if here[0] in _NOT_RULES:
                continue
            has_options = path == ("plugins",) and key in self._shared_plugins
            is_group = len(here) <= _DEPTHS.get(here[0], 0) or has_options
            if is_group and isinstance(child.value, dict):
                yield from self._rules_in(child, here, nodes)
            else:
                yield here, nodes

    def _id_of(self, path: Path, nodes: tuple[Node, ...]) -> str:
        """A rule's dotted key. A new tag is one rule, however many cards have it."""
        if path[0] != "cards" or len(path) == 1:
            return ".".join((path[0], *(node.key for node in nodes[1:])))
        if len(path) > 2 and path[2] not in self._known_tags:
            return _NEW_TAG + nodes[2].key
        return f"cards.{find_card(nodes[1].key).id}"


def _usual_rules(variant: Variant) -> Variant:
    bundled = by_game().get(variant.game) or {}
    return load(_DEFAULT if _DEFAULT in bundled else next(iter(bundled), _DEFAULT)).variant


def _place_in(loaded: Loaded, path: Path) -> Place:
    """Where a file has a key. One that it leaves out has no line."""
    node = _node_at(loaded.top.root, path)
    return node.at_key if node else Place(loaded.top.root.place.source)


def _node_at(node: Node | None, path: Path) -> Node | None:
    for key in path:
        node = node.children.get(key) if node else None
    return node


def _with_value(node: Node, path: Path, value: Node | None) -> Node:
    """A copy with another value at a path. None deletes it."""
    key, children = path[0], dict(node.children)
    if len(path) > 1:
        value = _with_value(children.get(key) or Node({}, node.place, key), path[1:], value)
    if value is None:
        children.pop(key, None)
    else:
        children[key] = value
    return node.having(children)
