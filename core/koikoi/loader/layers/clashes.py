"""Warns where two mods set one key to different values."""

from collections.abc import Collection, Iterator

from koikoi.loader.layers.merge import NOT_INHERITED
from koikoi.loader.layers.merged_row import TABLES, missing_keys
from koikoi.loader.layers.stack import Layer
from koikoi.loader.nodes import Node
from koikoi.loader.report import Report
from koikoi.rules import formula
from koikoi.rules.cards import other_names
from koikoi.util.messages import code, msg
from koikoi.util.text import fold

Path = tuple[str, ...]


def warn_of_clashes(layers: list[Layer], report: Report) -> None:
    """Compare the mods of each file. A later line that undoes both of them settles the matter."""
    set_by: dict[Path, tuple[Layer, Node]] = {}
    clashes: dict[Path, tuple[Layer, Node, Layer, Node]] = {}
    for layer in layers:
        for path, node in _settings(layer.root, ()):
            earlier, old = set_by.get(path, (layer, node))
            are_peers = layer.is_mod and earlier.is_mod and earlier.owner is layer.owner
            for undone in _undone_by(path, node, clashes):
                first_mod, _, _, winning = clashes[undone]
                if _differ(winning, node) or not _is_rival(layer, first_mod):
                    del clashes[undone]
            if are_peers and _is_rival(layer, earlier) and _conflict(path, old, node):
                clashes[path] = (earlier, old, layer, node)
            set_by[path] = (layer, node)
    for path, (earlier, old, later, node) in clashes.items():
        first, second = earlier.origin.default_name, later.origin.default_name
        message = msg(
            "the mods {first} and {second} both set {key} (first at {place}), "
            "and the later one, {second}, wins",
            first=code(first),
            second=code(second),
            key=code(".".join((*path[:-1], node.key))),
            place=code(old.at_key),
        )
        hint = msg(
            "Drop one of the two mods, or set this key yourself to say which value you want."
        )
        report.warn("mod-clash", node.at_key, message, hint)


def _is_rival(layer: Layer, earlier: Layer) -> bool:
    """Whether `layer` is a mod that did not include `earlier`. A mod may override its own mods."""
    return layer.is_mod and layer.origin not in earlier.via


def _conflict(path: Path, old: Node, new: Node) -> bool:
    if new.children:  # mappings merge, but a complete row brings back one that was switched off
        is_row = len(path) == 2 and path[0] in TABLES
        return is_row and old.value is False and not missing_keys(path[0], new.children)
    return new.value is not True if old.children else _differ(old, new)


def _undone_by(path: Path, node: Node, paths: Collection[Path]) -> list[Path]:
    """The paths whose values a line replaces. `on` and a mapping keep what lies beneath them."""
    if node.children:
        return []
    if node.value is True:
        return [path] if path in paths else []
    return [other for other in paths if other[: len(path)] == path]


def _differ(old: Node, new: Node) -> bool:
    """Whether two values differ in more than their spelling."""
    return {old.key, new.key} == {"add", "times"} or _spelt_plainly(old) != _spelt_plainly(new)


def _spelt_plainly(node: Node) -> object:
    if not isinstance(node.value, str):
        parts = node.items if isinstance(node.value, list) else node.children.values()
        return [(part.key, _spelt_plainly(part)) for part in parts] or node.value
    try:
        return [(s.op, s.argument, s.target, fold(s.name)) for s in formula.parse(node.value)]
    except formula.FormulaError:  # a name, or a fault that is reported elsewhere
        return fold(node.value)


def _settings(node: Node, path: Path) -> Iterator[tuple[Path, Node]]:
    for key, child in node.children.items():
        if path or key not in ("extends", "mods", *NOT_INHERITED):
            step = other_names().get(fold(key), key) if path == ("cards",) else key
            if key == "times" and path[:1] == ("modifiers",) and len(path) == 2:
                step = "add"  # each clears the other
            yield (*path, step), child
            yield from _settings(child, (*path, step))
