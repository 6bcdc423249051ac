"""Merges names and descriptions, which may be given by language."""

from koikoi.loader.nodes import Node
from koikoi.util.languages import ENGLISH
from koikoi.util.messages import translated


def merge_text(lower: Node | None, upper: Node) -> Node:
    """Plain text replaces every language. A mapping changes only those that it names."""
    if not upper.children:
        return upper
    entries = lower.children if lower else {}
    if lower and isinstance(lower.value, str):
        # It served every reader, as English serves those who have no entry of their own.
        entries = {ENGLISH: Node(lower.value, lower.place, ENGLISH, lower.key_place)}
    kept = {lang: node for lang, node in (entries | upper.children).items() if _is_words(node)}
    return upper.having(kept or "")


def text_of(node: Node) -> str:
    """A text that knows its languages. Empty if it is off or unreadable."""
    value = merge_text(None, node).plain()
    return translated(value) if isinstance(value, str | dict) else ""


def wordings(node: Node) -> list[str]:
    """A text in each language that it is given in."""
    return [str(one.value) for one in (node, *node.children.values()) if _is_words(one)]


def _is_words(node: Node) -> bool:
    return isinstance(node.value, str) and bool(node.value)
