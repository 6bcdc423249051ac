"""The parts of a merged row that the checks and the lints look into."""

from koikoi.loader.layers.merged_row import Row
from koikoi.loader.nodes import BROKEN, Node


def set_names_in(row: Row) -> list[Node]:
    """Each set name in a row's `needs`."""
    inner = [c.child(key) for c in row.needs for key in ("of", "except")]
    names = row.needs + [name for node in inner for name in node.items]
    return [name for name in names if isinstance(name.value, str)]


def formulas_in(row: Row) -> list[Node]:
    """Each number, formula or function in a row."""
    amounts = [node for key in ("points", "add", "times") if (node := row.get(key))]
    return [node for node in amounts + row.entries("when") if node.value is not BROKEN]
