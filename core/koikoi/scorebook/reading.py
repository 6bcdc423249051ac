"""Reads a scorebook, naming the place of its first fault."""

from collections.abc import Iterator, Mapping
from functools import cache
from pathlib import Path
from typing import Any

from koikoi.config.shapes.schema import Schema, published
from koikoi.errors import NotationError, RecordError
from koikoi.game.reading import check_release, check_shape, plugin_warnings, read_json, variant_in
from koikoi.rules.variant import Variant
from koikoi.scorebook.book import FORMAT, KeptMatch, Rules, Scorebook
from koikoi.scorebook.changing import checked_tally, tidy_name
from koikoi.scorebook.entries import Entry, placed, read_entry
from koikoi.scorebook.locked import Locked
from koikoi.scorebook.tallying import Tally

_RULE_KEYS = ("requires", "plugins", "variant")
_TAKE_POINTS_OUT = " If the deal is right as it stands, take points out of it."


def load_scorebook(path: Path) -> Scorebook:
    """Read a scorebook, and settle every deal again. Raises RecordError.

    A match is `Locked` if it fails where a plugin of its rules has changed or gone.
    """
    document = read_json(path, "scorebook")
    schema = published("scorebook")
    try:
        check_release(document, FORMAT)
        check_shape(document, schema, _place)
        return Scorebook(
            tidy_name(document.get("name", "")),
            _rules_in(document),
            tuple(_matches(document, path)),
            {key: value for key, value in document.items() if key not in schema.root["properties"]},
        )
    except (RecordError, NotationError) as error:
        raise RecordError(f"{path}: {error}") from error


def entry_from(variant: Variant, document: object) -> Entry:
    """One deal, from data that nothing has checked. Raises NotationError."""
    try:
        check_shape(document, _deal_schema(), lambda at: ", ".join(map(str, ["the round", *at])))
    except RecordError as error:
        raise NotationError(str(error)) from None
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


def _rules_in(document: Mapping[str, Any]) -> Rules:
    return {key: document[key] for key in _RULE_KEYS if key in document}


def _matches(book: Mapping[str, Any], path: Path) -> Iterator[KeptMatch]:
    rules = _rules_in(book)
    built = _built(rules, path)
    for number, document in enumerate(book["matches"], 1):
        if "variant" in document:
            rules = _rules_in(document)
            with placed(f"match {number}", RecordError):
                check_release(rules, FORMAT)
                built = _built(rules, path)
        played = {key: value for key, value in document.items() if key not in _RULE_KEYS}
        yield _match(rules, built, played, f"match {number}")


def _built(rules: Rules, path: Path) -> Variant | RecordError:
    """The error is returned where a plugin may be its cause."""
    try:
        return variant_in(rules, path, ())
    except RecordError as error:
        if not rules.get("plugins"):
            raise
        return error


def _match(
    rules: Rules, built: Variant | RecordError, document: dict[str, Any], place: str
) -> KeptMatch:
    if isinstance(built, RecordError):
        start = rules["variant"].get("starting_points") if isinstance(rules["variant"], dict) else 0
        return KeptMatch(
            rules, Locked(document, str(built), start if isinstance(start, int) else 0)
        )
    warnings, tally = plugin_warnings(rules, built), None
    try:
        tally = tally_from(built, document, place)
        _check_points(document, tally, place, "" if warnings else _TAKE_POINTS_OUT)
    except (RecordError, NotationError) as error:
        # A plugin can also fail through something that it reads, with its own code unchanged.
        if not (warnings or (tally and any(line.fault for line in tally.lines))):
            raise
        locked = Locked(document, str(error), built.starting_points, can_rescore=tally is not None)
        return KeptMatch(rules, locked, warnings)
    return KeptMatch(rules, tally, warnings)


def tally_from(variant: Variant, document: Mapping[str, Any], place: str) -> Tally:
    """A match that fits the schema, whatever `points` it has. Raises NotationError."""
    entries = []
    for count, deal in enumerate(document["deals"], 1):
        with placed(f"{place}, deal {count}"):
            entries.append(read_entry(variant, deal))
    with placed(place):
        date, ended = document.get("date", ""), document.get("ended", False)
        return checked_tally(variant, document["players"], document["dealer"], entries, date, ended)


def _check_points(document: Mapping[str, Any], tally: Tally, place: str, advice: str) -> None:
    for count, (deal, line) in enumerate(zip(document["deals"], tally.lines, strict=True), 1):
        due = list(line.outcome.result.payments) if line.outcome else None
        if deal.get("points") not in (None, due):
            but = f"the rules give {due}" if due else line.fault or line.problem
            words = f"{place}, deal {count}: points is {deal['points']}, but {but}."
            raise RecordError(words + advice)
