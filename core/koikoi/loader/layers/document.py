"""Turns merged rules into plain data, for the compiler and for the built document."""

from collections.abc import Mapping
from dataclasses import asdict
from typing import Any

from koikoi.loader.layers.merge import Merged
from koikoi.loader.layers.merged_row import LABELS, PLAIN_LABEL, TABLES, Row, row_schema
from koikoi.loader.nodes import Node
from koikoi.loader.releases import this_release
from koikoi.loader.schema.validation import defaults
from koikoi.rules.cards import JOKER_WEIGHTS, find_card
from koikoi.rules.people import Handicap, SittingOut
from koikoi.rules.sets import SetNames
from koikoi.rules.settings import SEAT_NAMES
from koikoi.util.languages import ENGLISH
from koikoi.util.text import fold

_NOT_BUILT = ("$schema", "requires", "extends", "mods", "examples", "seatings")


def card_changes(merged: Merged) -> dict[str, dict[str, int]]:
    """The value of the `cards` key: the changed tags of each card, with their weights."""
    return {card: {n.key: n.value for n in tags.values()} for card, tags in merged.cards.items()}


def set_names(merged: Merged) -> SetNames:
    """The lookup of card, flower and tag names under the merged rules."""
    return SetNames(card_changes(merged), jokers=jokers_of(merged))


def jokers_of(merged: Merged) -> list[str]:
    listed = {node.value for node in merged.names("jokers")}
    return [joker for joker in JOKER_WEIGHTS if joker in listed]


def documents(
    merged: Merged, sets: SetNames, given: Mapping[str, Any]
) -> tuple[dict[str, Any], dict[str, Any]]:
    """The rules in full, and the document to save, which has only patches to plugins' rows.

    `given` has the keys that are not merged: the name, description, source and plugins.
    """
    keys = [key for key in defaults() if key not in _NOT_BUILT]
    rules: dict[str, Any] = {key: given[key] if key in given else merged.value(key) for key in keys}
    rules["cards"] = card_changes(merged)
    rules["notes"] = [note.plain() for note in merged.notes.values()]
    rules["either_or_card"] = rules["either_or_card"] and find_card(rules["either_or_card"]).id
    rules["jokers"] = jokers_of(merged)
    rules["leave_out"] = [sets.find(node.value) for node in merged.names("leave_out")]
    rules["card_values"] = {
        sets.find(k): value for k, value in (rules["card_values"] or {}).items()
    }
    given_to = sorted((rules["handicaps"] or {}).items(), key=lambda one: SEAT_NAMES.index(one[0]))
    handicaps = {seat: _unusual(one, Handicap()) for seat, one in given_to}
    rules["handicaps"] = {seat: one for seat, one in handicaps.items() if one}
    rules["sitting_out"] = _unusual(rules["sitting_out"], SittingOut())
    saved = dict(rules)
    rules["counters"] = {counter.id: counter for counter in merged.counters.values()}
    rules["descriptions"] = {key: n.plain() for key, n in merged.descriptions.items() if n.value}
    for key, words in rules["descriptions"].items():
        saved[key] = {"formula": rules[key], "description": words}
    saved["plugins"] = {name: options or True for name, options in given["plugins"].items()}
    for table in TABLES:
        rows = merged.tables[table].values()
        rules[table] = {row.id: row.is_on and _whole(table, row, merged, sets) for row in rows}
        saved[table] = {}
        for row in rows:
            data = _patch(table, row, sets) if row.plugin and row.is_on else rules[table][row.id]
            if data != {}:
                saved[table][row.id] = data
    return rules, {"format": saved["format"], "requires": this_release()} | saved


def _unusual(written: Mapping[str, Any] | None, usual: Handicap | SittingOut) -> dict[str, Any]:
    """The values that differ from the defaults. For a number or a word, off is the default."""
    return {
        key: value
        for key, default in asdict(usual).items()
        if (value := (written or {}).get(key, default)) != default
        if value is not False or default is True
    }


def _whole(table: str, row: Row, merged: Merged, sets: SetNames) -> dict[str, Any]:
    order = dict.fromkeys(["name", "japanese", *row_schema(table)])
    data = {key: _value(node, sets) for key in order if (node := row.get(key))}
    conditions = {node.key: node.value for node in row.entries("when")}
    data["when"] = conditions.get(PLAIN_LABEL) if list(conditions) == [PLAIN_LABEL] else conditions
    known = merged.tables["yaku"]
    data["replaces"] = [known[fold(node.key)].id for node in row.entries("replaces")]
    for key in ("alone", "prompts"):
        data[key] = row.fields[key].value if key in row.fields else True
    unset: dict[str, object] = {
        "when": {},
        "replaces": [],
        "alone": True,
        "prompts": True,
        "applies_to": "yaku",
    }
    if data["when"] is True:
        data["when"] = {}
    return {key: value for key, value in data.items() if key not in unset or value != unset[key]}


def _patch(table: str, row: Row, sets: SetNames) -> dict[str, Any]:
    data: dict[str, Any] = {}
    for key, node in row.fields.items():
        own = [entry for entry in node.children.values() if not entry.place.source.is_plugin]
        if key in LABELS and node.children and not node.place.source.is_plugin:
            # Loading merges this with the plugin's text again, so say which languages are gone.
            gone = [lang for lang in _languages(row.supplied.get(key)) if lang not in node.children]
            data[key] = {entry.key: entry.value for entry in own} | dict.fromkeys(gone, False)
            if not data[key]:
                del data[key]
        elif own and table == "deal_checks":
            data[key] = True  # the plugin's test is dropped, and YAML has none to put in its place
        elif own:
            data[key] = {entry.key: entry.value for entry in own}
        elif key not in ("when", "replaces") and not node.place.source.is_plugin:
            data[key] = _value(node, sets)
    return data


def _languages(text: Node | None) -> list[str]:
    return (list(text.children) or [ENGLISH]) if text else []


def _value(node: Node, sets: SetNames) -> Any:
    value = node.plain()
    if node.key != "needs" or value is False:
        return value

    def with_ids(names: Any) -> Any:
        return sets.find(names) if isinstance(names, str) else [sets.find(name) for name in names]

    return [
        with_ids(clause)
        if isinstance(clause, str)
        else {k: with_ids(v) if k in ("of", "except") else v for k, v in clause.items() if v}
        for clause in value
    ]
