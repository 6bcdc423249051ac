"""Puts ids wherever a layer has named a row in another way, so that no later step meets a name."""

import re
import unicodedata
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace

from koikoi.loader.layers.merged_row import TABLES, Row, missing_keys, row_in_words
from koikoi.loader.layers.stack import Layer
from koikoi.loader.layers.texts import merge_text, text_of
from koikoi.loader.nodes import Node, Place
from koikoi.loader.report import Report
from koikoi.rules.row_names import Named, RowNames, ambiguous
from koikoi.rules.texts import with_texts
from koikoi.rules.variant import FORMULA_KEYS
from koikoi.util.messages import msg
from koikoi.util.text import fold, quote

_YAKU_CALL = re.compile(r"""(\byaku\s*\(\s*)(["'])(.*?)\2""", re.IGNORECASE)
_MAY_HOLD_FORMULAS = ("when", "points", "add", "times", "formula")


@dataclass(frozen=True)
class _Labels:
    """As much of a row as says what it is called, once some layers are merged."""

    id: str
    name: Node | None = None
    japanese: Node | None = None
    is_on: bool = True

    @classmethod
    def of(cls, row: Row) -> "_Labels":
        return cls(row.id, row.get("name"), row.get("japanese"), row.is_on)

    def under(self, table: str, entry: Node) -> "_Labels":
        """After one more layer's entry for the row."""
        if isinstance(entry.value, bool):
            return replace(self, is_on=entry.value)
        given = entry.children
        if not self.is_on:
            return self if missing_keys(table, given) else _Labels(self.id).under(table, entry)
        name = merge_text(self.name, given["name"]) if "name" in given else self.name
        return _Labels(self.id, name, given.get("japanese", self.japanese))

    def named(self, table: str) -> Named:
        if not (self.name or self.is_on):
            return Named.off(table, self.id)
        words = merge_text(None, self.name).plain() if self.name else ""
        row = {"name": words if isinstance(words, str | dict) else ""}
        name = with_texts({table: {self.id: row}})[table][self.id]["name"]
        return Named(self.id, name, text_of(self.japanese) if self.japanese else "", self.is_on)


# A table's rows, by folded id
_Table = Mapping[str, _Labels]


def names_of(table: str, rows: Mapping[str, Row]) -> RowNames:
    """What a table's merged rows are called."""
    return RowNames(_Labels.of(row).named(table) for row in rows.values())


def with_row_ids(
    layers: Sequence[Layer], supplied: Mapping[str, Mapping[str, Row]], report: Report
) -> list[Layer]:
    """The layers, with ids in their rows' keys, in `replaces` and in `yaku()`.

    `supplied` has the plugins' rows, by table. The names that they use are changed in place.
    """
    known = {
        table: {slot: _Labels.of(row) for slot, row in supplied[table].items()} for table in TABLES
    }
    keyed, yaku = [], [known["yaku"]]
    for layer in layers:
        for table in TABLES:
            if not (layer.root.place.source.is_bundled or layer.is_built):
                layer = _with_keys(layer, table, known[table], report)
            known[table] = _after(layer, table, known[table])
        keyed.append(layer)
        yaku.append(known["yaku"])
    # A rule means the yaku that had the name when it was written, whatever a later layer renames.
    first_named = _References(yaku, report)
    for row in (row for table in TABLES for row in supplied[table].values()):
        row.fields = first_named.in_fields(row.fields)
    return [
        layer
        if layer.root.place.source.is_bundled
        else _References([yaku[n + 1], yaku[n], yaku[-1]], report).in_layer(layer)
        for n, layer in enumerate(keyed)
    ]


def _after(layer: Layer, table: str, before: _Table) -> dict[str, _Labels]:
    if table in layer.root.children and layer.root.child(table).value is False:
        return {slot: replace(row, is_on=False) for slot, row in before.items()}
    rows = dict(before)
    for slot, entry in layer.table(table).items():
        if slot in rows or _is_whole(table, entry) or (entry.value is False and not layer.is_mod):
            rows[slot] = rows.get(slot, _Labels(entry.key)).under(table, entry)
    return rows


def _is_whole(table: str, entry: Node) -> bool:
    return not missing_keys(table, entry.children)


def _names(table: str, rows: _Table) -> RowNames:
    return RowNames(row.named(table) for row in rows.values())


def _with_keys(layer: Layer, table: str, below: _Table, report: Report) -> Layer:
    """The layer with an id for each key that names a lower row. A whole row's key is its id."""
    written = layer.table(table)
    unknown = {
        slot for slot, entry in written.items() if slot not in below and not _is_whole(table, entry)
    }
    if not (unknown and below):
        return layer
    names, keys = _names(table, below), dict(layer.row_keys)
    entries: dict[str, Node] = {}
    firsts: dict[str, Node] = {}
    for slot, entry in written.items():
        ids = names.matches(entry.key) if slot in unknown else []
        row_id = ids[0] if ids else entry.key
        if len(ids) > 1:
            report_ambiguous(entry.key, ids, entry.at_key, report)
        elif (first := firsts.setdefault(fold(row_id), entry)) is not entry:
            report_twice(table, row_id, first, entry, report)
        else:
            entries[fold(row_id)] = replace(entry, key=row_id)
            if ids:
                keys[table, fold(row_id)] = entry.key
    root = layer.root.children | {table: layer.root.child(table).having(entries)}
    return replace(layer, root=layer.root.having(root), row_keys=keys)


def report_twice(table: str, row_id: str, first: Node, second: Node, report: Report) -> None:
    """Report two keys of one mapping that name the same row."""
    message = msg(
        "{row} is given twice, as {first} and as {second}",
        row=row_in_words(table, row_id),
        first=quote(first.key),
        second=quote(second.key),
    )
    hint = msg("Keep one, or join the two into one.")
    report.error("duplicate-key", second.at_key, message, hint)


def report_ambiguous(typed: str, ids: list[str], place: Place, report: Report) -> None:
    """Report a name that fits several rows."""
    hint = msg("Write the id of the one that you mean.")
    report.error("unknown-id", place, ambiguous(typed, ids), hint, is_typo=True)


class _References:
    """Puts ids for the yaku that rules name. A name is looked for in each of `tables` in turn."""

    def __init__(self, tables: Sequence[_Table], report: Report) -> None:
        self._tables, self._report = tables, report
        self._names: dict[int, RowNames] = {}

    def in_layer(self, layer: Layer) -> Layer:
        root = dict(layer.root.children)
        for key, node in root.items():
            if key in TABLES:
                root[key] = _with_children(node, lambda rows: _each(rows, self._in_row))
            elif key in FORMULA_KEYS:
                root[key] = self._in_row(node) if node.children else self._in_formula(node)
        return replace(layer, root=layer.root.having(root))

    def in_fields(self, fields: dict[str, Node]) -> dict[str, Node]:
        """A row's fields, or those of a formula that has a description."""
        changed = dict(fields)
        for key, node in fields.items():
            if key == "replaces":
                changed[key] = self._in_replaces(node)
            elif key in _MAY_HOLD_FORMULAS:
                changed[key] = self._in_formula(node)
        return changed

    def _in_row(self, row: Node) -> Node:
        return _with_children(row, self.in_fields)

    def _in_replaces(self, node: Node) -> Node:
        if isinstance(node.value, list):
            return node.having([self._in_replaces(item) for item in node.value])
        if isinstance(node.value, str):
            return node.having(self._id(node.value, node.place))
        entries = [replace(e, key=self._id(e.key, e.at_key)) for e in node.children.values()]
        return node.having({fold(entry.key): entry for entry in entries}) if entries else node

    def _in_formula(self, node: Node) -> Node:
        if not isinstance(node.value, str):  # perhaps a `when` with labels
            return _with_children(node, lambda labels: _each(labels, self._in_formula))

        def with_id(call: re.Match[str]) -> str:
            row_id = self._id(call[3], node.place.within(node.value, call.start(3), len(call[3])))
            mark = next((mark for mark in (call[2], "'") if mark not in row_id), '"')
            return f"{call[1]}{mark}{row_id}{mark}"

        text = unicodedata.normalize("NFKC", node.value)  # as the parser reads it
        changed = _YAKU_CALL.sub(with_id, text)
        return node if changed == text else node.having(changed)

    def _id(self, typed: str, place: Place) -> str:
        """The id that a name stands for. An unknown one stays, for the checks to report."""
        if any(fold(typed) in rows for rows in self._tables):
            return typed
        for n, rows in enumerate(self._tables):
            if n not in self._names:
                self._names[n] = _names("yaku", rows)
            if ids := self._names[n].matches(typed):
                if len(ids) > 1:
                    report_ambiguous(typed, ids, place, self._report)
                return ids[0]
        return typed


def _with_children(node: Node, change: Callable[[dict[str, Node]], dict[str, Node]]) -> Node:
    return node.having(change(node.children)) if node.children else node


def _each(nodes: dict[str, Node], change: Callable[[Node], Node]) -> dict[str, Node]:
    return {key: change(node) for key, node in nodes.items()}
