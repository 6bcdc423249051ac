"""Loads and validates a game record. An error names the place of the first problem."""

import json
import os
from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from koikoi.game.places import at, deal_place, move_place
from koikoi.game.record import FORMAT, Deal, Record
from koikoi.game.replay import steps, with_differences
from koikoi.hooks.discovery import StrPath
from koikoi.loader.layers.sources import Origin
from koikoi.loader.loading import load
from koikoi.loader.releases import UPGRADE, newer_format, too_new
from koikoi.loader.schema.validation import Schema, published
from koikoi.rules.cards import Card, find_card
from koikoi.rules.moves import Move
from koikoi.rules.rulebook import PluginInfo
from koikoi.rules.variant import Variant, rulebook
from koikoi.util.decoding import SAVE_AS_UTF8, EncodingError, decode, read_start
from koikoi.util.errors import NotationError, RecordError, VariantError
from koikoi.util.files import reason
from koikoi.util.messages import all_of, code, msg, paragraph
from koikoi.util.text import fold, nearest, quote, suggest

MAX_BYTES = 64 * 1024 * 1024
_GAME_RECORD = msg("game record")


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
        raise RecordError(at(label, error)) from error


def read_json(file: Path, kind: str = _GAME_RECORD, name: str = "") -> Any:
    """Parse a JSON file of any shape. Raises RecordError.

    An error says what `kind` of file it should be, and gives its `name` or else its path.
    """
    path = name or file
    try:
        data = read_start(file, MAX_BYTES)
        if len(data) > MAX_BYTES:
            raise RecordError(msg("the file is over the limit of 64 MiB"))
        if not (text := decode(data)).strip():
            raise RecordError(msg("the file is empty"))
        return json.loads(text, object_pairs_hook=_without_repeats)
    except OSError as error:
        problem = msg("cannot read this file: {cause}", cause=reason(error))
        raise RecordError(at(path, problem)) from error
    except EncodingError as error:
        advised = paragraph(msg("{problem}.", problem=error), SAVE_AS_UTF8)
        raise RecordError(at(f"{path}:{error.line}:{error.column}", advised)) from error
    except json.JSONDecodeError as error:
        problem = msg("this is not a {kind} in JSON: {cause}", kind=kind, cause=_cause(error))
        raise RecordError(at(f"{path}:{error.lineno}:{error.colno}", problem)) from error
    except (ValueError, RecursionError) as error:
        problem = msg("a number is too long, or the nesting too deep")
        raise RecordError(at(path, problem)) from error
    except RecordError as error:
        raise RecordError(at(path, error)) from error


def _cause(error: json.JSONDecodeError) -> str:
    if error.pos >= len(error.doc.rstrip()):
        return msg("it is cut short")
    fault, text = code(error.msg.removesuffix(" at").lower()), quote(error.doc[error.pos :][:12])
    # Translators: The fault is in Python's own English, such as "expecting value".
    return msg("{fault} at {text}", fault=fault, text=text)


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    if len(entries := dict(pairs)) < len(pairs):
        [(key, _)] = Counter(key for key, _ in pairs).most_common(1)
        raise RecordError(msg("the key {key} is given twice in one object", key=quote(key)))
    return entries


def check_release(document: Any, known: int) -> None:
    """Refuse a file that is for a later release, or in a later format than `known`."""
    if not isinstance(document, dict):
        return
    why = too_new(document.get("requires"))
    if isinstance(written := document.get("format"), int):
        why = newer_format(written, known) or why
    if why:
        raise RecordError(msg("{problem}. {hint}", problem=why, hint=UPGRADE))


def check_shape(document: Any, schema: Schema, place_of: Callable[[list[str | int]], str]) -> None:
    """Validate against a schema, or raise RecordError. `place_of` puts a JSON path in words."""
    try:
        error = next(schema.faults(document), None)
    except RecursionError:
        raise RecordError(msg("the nesting is too deep")) from None
    if error is None:
        return
    place = place_of(list(error.absolute_path))
    part: Any = error.schema
    given: Any = error.instance
    if error.validator == "required":
        key = next(key for key in part["required"] if key not in given)
        problem: str = msg("{place} lacks the key {key}", place=place, key=code(key))
        if typo := nearest(key, map(str, given.keys() - part["properties"].keys())):
            problem = msg("{problem} (it has {key})", problem=problem, key=quote(typo))
    elif error.validator == "additionalProperties":
        key = next(str(key) for key in given if key not in part["properties"])
        hint = suggest(key, part["properties"])
        problem = msg(
            "{place} has the unknown key {key}. {hint}", place=place, key=quote(key), hint=hint
        )
    else:
        problem = schema.complaint(error, place)
    raise RecordError(problem)


def _place(path: list[str | int]) -> str:
    match path:
        case ["deals", int(deal), "moves", int(move)]:
            return move_place(deal, move)
        case ["deals", int(deal), *rest]:
            return deal_place(deal, *rest[:1])
    return code(path[0]) if path else msg("the record")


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
        problem = msg(
            "its variant cannot be built: {problem}. {hint}", problem=first.message, hint=first.hint
        )
        raise RecordError(problem) from error


def plugin_warnings(document: Mapping[str, Any], variant: Variant) -> tuple[str, ...]:
    """A warning for each installed plugin that differs from the one that a file lists."""
    entries = document.get("plugins", [])
    here = {fold(info.name): info for info in rulebook(variant).plugins}
    if strays := [quote(entry["name"]) for entry in entries if fold(entry["name"]) not in here]:
        raise RecordError(
            msg("plugins lists {names}, which its variant does not use", names=all_of(strays))
        )
    return tuple(filter(None, (_warning(entry, here[fold(entry["name"])]) for entry in entries)))


def _warning(recorded: Mapping[str, Any], info: PluginInfo) -> str:
    if recorded.get("version") not in (None, info.version):
        now = msg("version {version}", version=code(info.version))
        return msg(
            "recorded with the plugin {plugin} {version}, and this is {installed}",
            plugin=code(info.name),
            version=code(recorded["version"]),
            installed=now if info.version else msg("a one-file plugin"),
        )
    if recorded.get("sha256") not in (None, info.sha256):
        return msg(
            "recorded with another version of the plugin {plugin}: its code has changed",
            plugin=code(info.name),
        )
    return ""


def _deals(documents: list[dict[str, Any]], variant: Variant) -> tuple[Deal, ...]:
    deals: list[Deal] = []
    try:
        for index, deal in enumerate(documents):
            hands = tuple(_cards(hand, index, "hands") for hand in deal["hands"])
            piles = [_cards(deal[pile], index, pile) for pile in ("field", "stock")]
            moves: list[Move] = []
            try:
                for text in deal["moves"]:
                    moves.append(Move.parse(text))
            except NotationError as error:
                raise RecordError(at(move_place(index, len(moves)), error)) from error
            finally:
                deals.append(Deal(int(deal["dealer"]), hands, piles[0], piles[1], tuple(moves)))
            deals[-1] = replace(deals[-1], payments=_numbers(deal.get("points")))
    except RecordError:
        # Replay what was read so far, so that an earlier fault is the one reported.
        list(steps(Record(variant, tuple(deals)), is_cut_short=True))
        raise
    return tuple(deals)


def _cards(names: list[str], index: int, key: str) -> tuple[Card, ...]:
    try:
        return tuple(map(find_card, names))
    except NotationError as error:
        raise RecordError(at(deal_place(index, key), error)) from error


def _numbers(values: Sequence[float] | None) -> tuple[int, ...] | None:
    return None if values is None else tuple(map(int, values))
