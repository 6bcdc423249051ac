"""Reads a scorebook, naming the place of its first fault."""

from collections.abc import Iterable, Mapping
from functools import cache
from pathlib import Path
from typing import Any

from koikoi.config.shapes.schema import Schema, published
from koikoi.errors import NotationError, RecordError
from koikoi.game.reading import check_release, check_shape, plugin_warnings, read_json, variant_in
from koikoi.hooks.discovery import StrPath
from koikoi.rules.variant import Variant
from koikoi.scorebook.book import FORMAT, Scorebook
from koikoi.scorebook.changing import seated, tidy_name
from koikoi.scorebook.entries import Entry, placed, read_entry
from koikoi.scorebook.tallying import Tally

_RULE_KEYS = ("requires", "plugins", "variant")


def load_scorebook(path: Path, plugin_path: Iterable[StrPath] = ()) -> Scorebook:
    """Read a scorebook, and settle every deal again. Raises RecordError."""
    document = read_json(path, "scorebook")
    schema = published("scorebook")
    try:
        check_release(document, FORMAT)
        check_shape(document, schema, _place)
        variant = variant_in(document, path, plugin_path)
        with placed("name"):
            name = tidy_name(document.get("name", ""))
        return Scorebook(
            name,
            {key: document[key] for key in _RULE_KEYS if key in document},
            tuple(_match(variant, match, n) for n, match in enumerate(document["matches"], 1)),
            {key: value for key, value in document.items() if key not in schema.root["properties"]},
            plugin_warnings(document, variant),
        )
    except (RecordError, NotationError) as error:
        raise RecordError(f"{path}: {error}") from error


def entry_from(variant: Variant, document: object) -> Entry:
    """One deal, from data that nothing has checked. Raises RecordError or NotationError."""
    check_shape(document, _deal_schema(), lambda path: ", ".join(map(str, ["the round", *path])))
    assert isinstance(document, Mapping)
    return read_entry(variant, document)


@cache
def _deal_schema() -> Schema:
    root = published("scorebook").root
    shared = {key: root[key] for key in ("$schema", "definitions")}
    return Schema(shared | root["definitions"]["deal"])


def _place(path: list[str | int]) -> str:
    match path:
        case ["matches", int(match), "deals", int(deal), *rest]:
            keys = [step for step in rest if isinstance(step, str)]
            return ", ".join([f"match {match + 1}, deal {deal + 1}", *keys])
        case ["matches", int(match), *rest]:
            return ", ".join([f"match {match + 1}", *map(str, rest[:1])])
    return str(path[0]) if path else "the scorebook"


def _match(variant: Variant, document: dict[str, Any], number: int) -> Tally:
    entries = []
    for count, deal in enumerate(document["deals"], 1):
        with placed(f"match {number}, deal {count}"):
            entries.append(read_entry(variant, deal))
    with placed(f"match {number}"):
        date = document.get("date", "")
        tally = seated(variant, document["players"], document["dealer"], entries, date)
    for count, (deal, line) in enumerate(zip(document["deals"], tally.lines, strict=True), 1):
        due = list(line.outcome.result.payments) if line.outcome else None
        if deal.get("points") not in (None, due):
            but = f"the rules give {due}" if due else line.problem
            raise RecordError(
                f"match {number}, deal {count}: points is {deal['points']}, but {but}. If the deal "
                "is right as it stands, take points out of it."
            )
    return tally
