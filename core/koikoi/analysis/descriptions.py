"""Warns where a row's description was written for rules that a later layer has changed."""

from koikoi.config.layering.rows import TABLES, Row
from koikoi.config.loading import Loaded
from koikoi.config.nodes import Node
from koikoi.config.report import Report
from koikoi.text import fold, quote

_LABELS = ("name", "japanese")


def warn_of_stale_descriptions(loaded: Loaded, report: Report) -> None:
    """The rule sheet prints a description in place of the rule, so it would mislead."""
    for table, noun in TABLES.items():
        for row in loaded.merged.live_rows(table):
            description = row.get("description")
            if description and description.value and (change := _later_change(table, row, loaded)):
                message = (
                    f"this changes the {noun} {quote(row.id)}, and the rule sheet still gives "
                    f"the description from {description.place}"
                )
                hint = "Give it a new description, or description: off for koikoi's own words."
                report.warn("stale-description", change.at_key, message, hint)


def _later_change(table: str, row: Row, loaded: Loaded) -> Node | None:
    """A key that differs from what it was in the layer that last described the row."""
    now: dict[str, Node] = {}
    described: dict[str, object] = {}
    for layer in loaded.layers:
        patch = layer.table(table).get(fold(row.id))
        now |= patch.children if patch else {}
        if patch and "description" in patch.children:
            described = {key: node.plain() for key, node in now.items()}
    for key, node in now.items():
        # The sheet shows a yaku's points beside the description, if they are a plain number.
        is_shown = table == "yaku" and key == "points" and isinstance(node.value, int)
        if not (key in _LABELS or is_shown or node.plain() == described.get(key, _unset(key))):
            return node
    return None


def _unset(key: str) -> bool:
    return key in ("when", "alone", "prompts")
