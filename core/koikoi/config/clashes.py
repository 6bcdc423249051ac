"""Warns where two mods set one key to different values."""

from collections.abc import Iterator

from koikoi.cards import other_names
from koikoi.config.layers import Layer
from koikoi.config.merging import NOT_INHERITED
from koikoi.config.nodes import Node
from koikoi.config.report import Report
from koikoi.text import fold

Path = tuple[str, ...]


def warn_of_clashes(layers: list[Layer], report: Report) -> None:
    """Compare the mods of each file. A file's own line on a key settles the matter."""
    set_by: dict[tuple[str, Path], tuple[Layer, Node]] = {}
    clashes: dict[tuple[str, Path], tuple[Node, str]] = {}
    for layer in layers:
        for path, node in _settings(layer.root, ()):
            slot = (layer.owner.identity, path)
            if not layer.is_mod:
                if not node.children:
                    clashes.pop(slot, None)
                    set_by.pop(slot, None)
                continue
            earlier, old = set_by.get(slot, (layer, node))
            set_by[slot] = (layer, node)
            # A mod may change what its own mods set.
            if layer.origin not in earlier.via and _conflict(old, node):
                first, second = earlier.origin.default_name, layer.origin.default_name
                message = (
                    f"the mods {first} and {second} both set {'.'.join(path)} "
                    f"(first at {old.at_key}), and the later one, {second}, wins"
                )
                clashes[slot] = (node, message)
    for node, message in clashes.values():
        hint = "Drop one of the two mods, or set this key yourself to say which value you want."
        report.warn("mod-clash", node.at_key, message, hint)


def _conflict(old: Node, new: Node) -> bool:
    if old.children or new.children:
        return new.value is False  # mappings merge, and their keys are compared in turn
    return bool(old.plain() != new.plain())


def _settings(node: Node, path: Path) -> Iterator[tuple[Path, Node]]:
    for key, child in node.children.items():
        if path or key not in ("extends", "mods", *NOT_INHERITED):
            step = other_names().get(fold(key), key) if path == ("cards",) else key
            yield (*path, step), child
            yield from _settings(child, (*path, step))
