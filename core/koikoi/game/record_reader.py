"""Loads and validates a game record. An error names the place of the first problem."""

import json
import os
from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any, TypeVar

from koikoi.game.record import FORMAT, Deal, Record
from koikoi.game.replay import steps, with_differences
from koikoi.hooks.discovery import StrPath
from koikoi.loader.layers.sources import Origin
from koikoi.loader.loading import load
from koikoi.loader.releases import too_new
from koikoi.loader.schema.validation import Schema, published
from koikoi.rules.cards import Card, find_card
from koikoi.rules.moves import Move
from koikoi.rules.variant import Variant, rulebook
from koikoi.util.decoding import SAVE_AS_UTF8, EncodingError, decode, read_start
from koikoi.util.errors import NotationError, RecordError, VariantError
from koikoi.util.files import reason
from koikoi.util.text import fold, join_words, nearest, quote, suggest

T = TypeVar("T")
MAX_BYTES = 64 * 1024 * 1024


def load_record(
    record: StrPath | Mapping[str, Any], *, plugin_path: Iterable[StrPath] = ()
) -> Record:
    """Read a record from a file or a document, and verify it. Raises RecordError.

    A deal that today's rules score otherwise stands as it was saved, and is in `differences`.
    """
    label = "record" if isinstance(record, Mapping) else os.fspath(record)
    document = dict(record) if isinstance(record, Mapping) else read_json(Path(record))
    try:
        check_release(document, FORMAT)
        check_shape(document, published("record"), _place)
        return with_differences(_build(document, Path(label), plugin_path))
    except RecordError as error:
        raise RecordError(f"{label}: {error}") from error


def read_json(path: Path, kind: str = "game record") -> Any:
    """Parse a JSON file of any shape. `kind` names it in errors. Raises RecordError."""
    try:
        data = read_start(path, MAX_BYTES)
        if len(data) > MAX_BYTES:
            raise RecordError("the file is over the limit of 64 MiB")
        if not (text := decode(data)).strip():
            raise RecordError("the file is empty")
        return json.loads(text, object_pairs_hook=_without_repeats)
    except OSError as error:
        raise RecordError(f"{path}: cannot read this file: {reason(error)}") from error
    except EncodingError as error:
        raise RecordError(f"{path}:{error.line}:{error.column}: {error}. {SAVE_AS_UTF8}") from error
    except json.JSONDecodeError as error:
        cause = (
            "it is cut short"
            if error.pos >= len(error.doc.rstrip())
            else f"{error.msg.removesuffix(' at').lower()} at {quote(error.doc[error.pos :][:12])}"
        )
        place = f"{path}:{error.lineno}:{error.colno}"
        raise RecordError(f"{place}: this is not a {kind} in JSON: {cause}") from error
    except (ValueError, RecursionError) as error:
        raise RecordError(f"{path}: a number is too long, or the nesting too deep") from error
    except RecordError as error:
        raise RecordError(f"{path}: {error}") from error


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    if len(entries := dict(pairs)) < len(pairs):
        [(key, _)] = Counter(key for key, _ in pairs).most_common(1)
        raise RecordError(f"the key {quote(key)} is given twice in one object")
    return entries


def check_release(document: Any, known: int) -> None:
    """Refuse a file that is for a later release, or in a later format than `known`."""
    if not isinstance(document, dict):
        return
    why = too_new(document.get("requires"))
    if isinstance(written := document.get("format"), int) and written > known:
        why = f"is in format {written}, and this release reads {known}"
    if why:
        raise RecordError(f"it {why}. Install a newer koikoi.")


def check_shape(document: Any, schema: Schema, place_of: Callable[[list[str | int]], str]) -> None:
    """Validate against a schema, or raise RecordError. `place_of` puts a JSON path in words."""
    try:
        error = next(schema.faults(document), None)
    except RecursionError:
        raise RecordError("the nesting is too deep") from None
    if error is None:
        return
    place = place_of(list(error.absolute_path))
    part: Any = error.schema
    given: Any = error.instance
    if error.validator == "required":
        key = next(key for key in part["required"] if key not in given)
        typo = nearest(key, map(str, given.keys() - part["properties"].keys()))
        hint = f" (it has {quote(typo)})" if typo else ""
        raise RecordError(f"{place} lacks the key {key}{hint}")
    if error.validator == "additionalProperties":
        key = next(str(key) for key in given if key not in part["properties"])
        hint = suggest(key, part["properties"])
        raise RecordError(f"{place} has the unknown key {quote(key)}. {hint}")
    raise RecordError(f"{place} {schema.complaint(error)}")


def _place(path: list[str | int]) -> str:
    match path:
        case ["deals", int(deal), "moves", int(move)]:
            return f"deal {deal + 1}, move {move + 1}"
        case ["deals", int(deal), *rest]:
            return ", ".join([f"deal {deal + 1}", *map(str, rest[:1])])
    return str(path[0]) if path else "the record"


def _build(document: dict[str, Any], file: Path, plugin_path: Iterable[StrPath]) -> Record:
    variant = variant_in(document, file, plugin_path)
    known = published("record").root["properties"]
    return Record(
        variant,
        _deals(document["deals"], variant),
        tuple(document.get("players", known["players"]["default"])),
        _numbers(document.get("totals")),
        tuple(document["seats"]) if document.get("seats") else None,
        None if document.get("seed") is None else int(document["seed"]),
        plugin_warnings(document, variant),
        _others={key: value for key, value in document.items() if key not in known},
    )


def variant_in(document: Mapping[str, Any], file: Path, plugin_path: Iterable[StrPath]) -> Variant:
    """Build the variant that is embedded in a record or a scorebook. Raises RecordError."""
    rules, order = document["variant"], [entry["name"] for entry in document.get("plugins", [])]
    source = rules if isinstance(rules, str) else Origin("variant", data=rules, found_in=file)
    try:
        return load(source, plugin_path=plugin_path, plugin_order=order, allow_paths=False).variant
    except VariantError as error:
        first = next(found for found in error.diagnostics if found.severity == "error")
        raise RecordError(f"its variant cannot be built: {first.message}. {first.hint}") from error


def plugin_warnings(document: Mapping[str, Any], variant: Variant) -> tuple[str, ...]:
    """A warning for each installed plugin that differs from the one that a file lists."""
    listed = document.get("plugins", [])
    here = {fold(info.name): info for info in rulebook(variant).plugins}
    if strays := [entry["name"] for entry in listed if fold(entry["name"]) not in here]:
        raise RecordError(
            f"plugins lists {join_words(map(quote, strays))}, which its variant does not use"
        )
    warnings = []
    for entry in listed:
        info = here[fold(entry["name"])]
        if entry.get("version") not in (None, info.version):
            now = f"version {info.version}" if info.version else "a one-file plugin"
            warnings.append(
                f"recorded with the plugin {info.name} {entry['version']}, and this is {now}"
            )
        elif entry.get("sha256") not in (None, info.sha256):
            warnings.append(
                f"recorded with another version of the plugin {info.name}: its code has changed"
            )
    return tuple(warnings)


def _deals(documents: list[dict[str, Any]], variant: Variant) -> tuple[Deal, ...]:
    deals: list[Deal] = []
    try:
        for number, deal in enumerate(documents, 1):
            hands = tuple(_cards(hand, f"deal {number}, hands") for hand in deal["hands"])
            piles = [_cards(deal[pile], f"deal {number}, {pile}") for pile in ("field", "stock")]
            moves: list[Move] = []
            try:
                for count, text in enumerate(deal["moves"], 1):
                    moves.append(_read(text, Move.parse, f"deal {number}, move {count}"))
            finally:
                deals.append(Deal(int(deal["dealer"]), hands, piles[0], piles[1], tuple(moves)))
            deals[-1] = replace(deals[-1], payments=_numbers(deal.get("points")))
    except RecordError:
        # Replay what was read so far, so that an earlier fault is the one reported.
        list(steps(Record(variant, tuple(deals)), is_cut_short=True))
        raise
    return tuple(deals)


def _cards(names: list[str], place: str) -> tuple[Card, ...]:
    return tuple(_read(name, find_card, place) for name in names)


def _read(text: str, parse: Callable[[str], T], place: str) -> T:
    try:
        return parse(text)
    except NotationError as error:
        raise RecordError(f"{place}: {error}") from error


def _numbers(values: Sequence[float] | None) -> tuple[int, ...] | None:
    return None if values is None else tuple(map(int, values))
