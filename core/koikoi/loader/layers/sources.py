"""Finds the file or document that a name stands for, and reads it as one layer."""

import json
import os
import re
from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cache, lru_cache
from importlib.resources import files
from itertools import count
from pathlib import Path
from typing import IO, Any, NoReturn

from koikoi.kernel import codes
from koikoi.loader.file_type import is_report, is_saved_play
from koikoi.loader.layers.texts import merge_text, text_of
from koikoi.loader.nodes import (
    MAX_BYTES,
    MAX_DEPTH,
    MAX_NODES,
    Node,
    Place,
    Scalar,
    Source,
)
from koikoi.loader.releases import UPGRADE, newer_format, too_new
from koikoi.loader.report import Report
from koikoi.loader.schema.coercion import coerce, whole_number
from koikoi.loader.schema.validation import defaults
from koikoi.loader.text.parser import read_yaml
from koikoi.rules.cards import CardSet
from koikoi.rules.plugin_code import PluginCode
from koikoi.rules.texts import with_texts
from koikoi.util.decoding import NOT_UNICODE, SAVE_AS_UTF8, EncodingError, decode, read_start
from koikoi.util.errors import Diagnostic, VariantError
from koikoi.util.files import reason
from koikoi.util.messages import Text, code, msg
from koikoi.util.text import fold

SUFFIXES = (".yaml", ".yml", ".json")
ROW_LIMITS = {"yaku": codes.MAX_YAKU, "modifiers": 64}


@dataclass(frozen=True)
class Origin:
    """Where a layer comes from: a file, a stream, or a document that is already data."""

    label: str
    path: Path | None = None
    data: Mapping[str, Any] | None = None
    # The file that a document was part of
    found_in: Path | None = None
    # What a stream held, since it cannot be read twice
    content: bytes | None = None

    @property
    def folder(self) -> Path | None:
        file = self.path or self.found_in
        return file.parent if file else None

    @property
    def identity(self) -> str:
        """The same for one file under any of its paths."""
        return os.path.realpath(self.path) if self.path else self.label

    @property
    def default_name(self) -> str:
        return self.path.stem if self.path else self.label.partition(":")[2] or "custom"


def by_game() -> dict[str, dict[str, Path]]:
    """The bundled variants under the games that they name. The default game comes first."""
    games: dict[str, dict[str, Path]] = {game_named_in({}): {}}
    for name, path in bundled().items():
        games.setdefault(game_named_in(own_lines(path)), {})[name] = path
    return games


def game_named_in(lines: Mapping[str, Node]) -> str:
    """The game that a file's own keys name, or else the default one."""
    usual = Node(defaults()["game"], Place(Source("")))
    written = merge_text(usual, lines.get("game", usual))
    game: str = with_texts({"game": written.plain() if text_of(written) else usual.value})["game"]
    return game


def own_lines(path: Path) -> Mapping[str, Node]:
    """A file's own top-level keys, without its parent's. Errors are ignored and no plugin runs."""
    root = read_layer(Origin(str(path), path), Report())
    return root.children if root else {}


@cache
def bundled(folder: str = "") -> dict[str, Path]:
    """The bundled variants, or with "mods" the bundled mods, by name."""
    home = Path(str(files("koikoi.variants").joinpath("standard.yaml"))).parent
    return {path.stem: path for path in sorted((home / folder).glob("*.yaml"))}


def bundled_names() -> dict[str, Path]:
    """Variants and mods together: any variant can be a mod, and any mod can be played."""
    return bundled() | bundled("mods")


def bundled_origin(name: str) -> Origin | None:
    path = bundled_names().get(fold(name))
    return Origin(str(path), path) if path else None


def stream_origin(stream: IO[str] | IO[bytes]) -> Origin:
    """What an open file holds. Raises VariantError if it cannot be read."""
    name = getattr(stream, "name", None)
    label = name if isinstance(name, str) else "<text>"
    try:
        content = stream.read(MAX_BYTES + 1)
    except OSError as error:
        _refuse_unreadable(label, error)
    except UnicodeError:
        Report().refuse("encoding", Place(Source(label)), NOT_UNICODE, SAVE_AS_UTF8)
    if isinstance(content, str):
        content = content.encode("utf-8", "surrogatepass")
    return Origin(label, Path(label) if os.path.isfile(label) else None, content=content)  # noqa: PTH113


def looks_like_path(reference: str) -> bool:
    return reference.lower().endswith(SUFFIXES) or bool(re.search(r"[/\\]", reference))


def read_layer(origin: Origin, report: Report) -> Node | None:
    """Parse, convert and validate one layer. None if it cannot be read at all."""
    root: Node | None
    try:
        if origin.data is not None:
            own = Report()
            root = coerce_layer(data_nodes(origin.data, Place(Source(origin.label)), own), own)
            found = own.diagnostics
        else:
            root, found = _parse_text(origin.label, _read_text(origin))
    except VariantError as error:
        root, found = None, error.diagnostics
    for diagnostic in found:
        report.add(diagnostic)
    return root


def _refuse_unreadable(label: str, error: OSError) -> NoReturn:
    message = msg("cannot read this file: {cause}", cause=reason(error))
    hint = msg("Check its name and its permissions.")
    Report().refuse("unreadable-file", Place(Source(label)), message, hint)


def _read_text(origin: Origin) -> str:
    place, data = Place(Source(origin.label)), origin.content
    if data is None:
        assert origin.path is not None
        try:
            data = read_start(origin.path, MAX_BYTES)
        except OSError as error:
            _refuse_unreadable(origin.label, error)
    if len(data) > MAX_BYTES:
        message = msg("this file is over the limit of 1 MiB")
        hint = msg("Is it really a variant file?")
        Report().refuse("limit", replace(place, line=1, column=1), message, hint)
    try:
        return decode(data)
    except EncodingError as error:
        place = replace(place, line=error.line, column=error.column)
        Report().refuse("encoding", place, NOT_UNICODE, SAVE_AS_UTF8)


# This is cached because many files share a parent. Nodes are never changed afterwards.
@lru_cache(maxsize=128)
def _parse_text(label: str, text: str) -> tuple[Node, tuple[Diagnostic, ...]]:
    source = Source(label, text, is_bundled=Path(label) in bundled_names().values())
    report = Report()
    if text.startswith("{\\rtf"):
        message, hint = msg("this file is rich text (RTF)"), msg("Save it again as plain text.")
        report.refuse("encoding", Place(source, 1, 1), message, hint)
    root = read_yaml(source, report)
    if root is None or not isinstance(root.value, dict):
        if root is None:
            message = msg("this file is empty, and a variant is a mapping of key: value")
        elif isinstance(root.value, list):
            message = msg(
                "this file has a list at the top, and a variant is a mapping of key: value"
            )
        else:
            message = msg("this file is plain text, and a variant is a mapping of key: value")
        hint = msg("Start with this line, with no - or spaces before it: extends: standard")
        report.refuse("not-a-mapping", root.place if root else Place(source, 1, 1), message, hint)
    return coerce_layer(root, report), report.diagnostics


def data_nodes(data: object, place: Place, report: Report) -> Node:
    """Python data as the nodes that parsing it from a file would give, within the same limits."""
    numbers = count(1)

    def convert(value: object, key: str, path: str, depth: int) -> Node:
        if next(numbers) > MAX_NODES or depth > MAX_DEPTH:
            message = msg(
                "this is over the limit of {depth} levels of nesting or {nodes:,} nodes",
                depth=MAX_DEPTH,
                nodes=MAX_NODES,
            )
            report.refuse("limit", place, message, msg("Make it smaller."))
        here = replace(place, context=f"{place.context} {path}".strip())
        if isinstance(value, Mapping):
            entries = {
                str(name): convert(item, str(name), f"{path}.{name}".lstrip("."), depth + 1)
                for name, item in value.items()
            }
            return Node(entries, here, key)
        if isinstance(value, list | tuple | CardSet):
            return Node([convert(item, "", path, depth + 1) for item in value], here, key)
        return Node(value if isinstance(value, PluginCode) else _scalar(value), here, key)

    return convert(data, "", "", 0)


def _scalar(value: object) -> Scalar:
    if value is None or isinstance(value, bool):
        return Scalar(json.dumps(value))
    if isinstance(value, int):
        return Scalar(str(max(-(10**30), min(value, 10**30))))
    message = value if isinstance(value, Text) else None
    return Scalar(str(value), not isinstance(value, float), message)


def coerce_layer(root: Node, report: Report) -> Node:
    """Convert and validate a layer. A file of another kind or a newer release is refused first."""
    keys = {node.key for node in root.children.values()}
    if is_report(keys):
        message = msg("this is a report that koikoi wrote, and not a variant")
        report.refuse("not-a-variant", root.place, message, msg("Name the file of the rules."))
    if is_saved_play(keys):
        message = msg("this is a saved game or a scorebook, and not a variant")
        hint = msg("Open a saved game with koikoi replay, and a scorebook in koikoi serve.")
        report.refuse("not-a-variant", root.place, message, hint)
    for node in root.children.values():
        key = fold(node.key)
        if isinstance(node.value, Scalar) and (why := _why_too_new(key, node.value.text)):
            report.refuse("newer-format", node.place, why, UPGRADE)
        if key == "name" and node.value == Scalar("null") and _has_real_nulls(node.place.source):
            root = root.having(root.children | {node.key: node.having(Scalar("", quoted=True))})
        rows = [row for row in node.children.values() if row.children]
        if key in ROW_LIMITS and len(rows) > ROW_LIMITS[key]:
            refuse_too_many(key, rows[ROW_LIMITS[key]].at_key, report)
    return coerce(root, report)


def _why_too_new(key: str, text: str) -> str:
    if key == "format":
        return newer_format(whole_number(text) or 0, defaults()["format"])
    return too_new(text) if key == "requires" else ""


def _has_real_nulls(source: Source) -> bool:
    """Whether `null` means no value, as in JSON and Python. In YAML, `name: null` is a name."""
    return not source.text or source.text.lstrip().startswith("{")


def refuse_too_many(table: str, place: Place, report: Report) -> None:
    message = msg("this is past the limit of {n} {table}", n=ROW_LIMITS[table], table=code(table))
    report.refuse("limit", place, message, msg("Take some out."))
