"""Lists the layers that make up a variant, from the bottom up."""

import os
import re
import stat
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path

from koikoi.hooks.discovery import Catalogue, MissingPluginError
from koikoi.hooks.loading import Plugin, supplied
from koikoi.loader.layers.merged_row import TABLES
from koikoi.loader.layers.sources import (
    SUFFIXES,
    Origin,
    bundled_names,
    bundled_origin,
    looks_like_path,
    read_layer,
)
from koikoi.loader.nodes import Node, Place
from koikoi.loader.report import Report
from koikoi.loader.schema.hints import for_list_as_text
from koikoi.util import confinement
from koikoi.util.errors import PluginError
from koikoi.util.messages import as_text, code, msg, verbatim
from koikoi.util.text import did_you_mean, fold, nearest, quote, reveal

MAX_LAYERS = 64
# The built documents of every release have all these keys. A hand-written file hardly ever does.
_ALWAYS_BUILT = {"format", "name", "description", "source", "cards", "plugins", *TABLES}


@dataclass(frozen=True, eq=False)
class Layer:
    """The contents of one file.

    `owner` is the variant that it is, or is a mod of. `via` is the chain of mods that included it,
    ending with itself.
    """

    root: Node
    origin: Origin
    owner: Origin
    via: tuple[Origin, ...] = ()
    # The `extends`, `mods` or `--mod` that names it
    named_at: Place | None = None
    # The keys that name a row other than by its id, as written, by table and folded id
    row_keys: Mapping[tuple[str, str], str] = field(default_factory=dict)

    @property
    def is_mod(self) -> bool:
        return bool(self.via)

    @property
    def has_parent(self) -> bool:
        return self.root.child("extends").value is not False

    @property
    def is_built(self) -> bool:
        """Whether `koikoi show` wrote the file. It then has no parent, and even the empty keys."""
        return not self.has_parent and self.root.children.keys() >= _ALWAYS_BUILT

    def table(self, key: str) -> dict[str, Node]:
        return self.root.child(key).children


@dataclass
class Stack:
    """Follows `extends` and `mods`. With `allow_paths` off, no file but a bundled one is read."""

    catalogue: Catalogue
    report: Report
    allow_paths: bool = True
    layers: list[Layer] = field(default_factory=list)
    _opened: int = 0

    def add(
        self,
        origin: Origin,
        named_at: Place,
        owner: Origin | None = None,
        via: tuple[Origin, ...] = (),
        above: tuple[Origin, ...] = (),
    ) -> Layer | None:
        """Add a variant and all beneath it. With an `owner`, it is one of that file's mods."""
        if origin.identity in (other.identity for other in above):
            circle = " -> ".join(other.default_name for other in (*above, origin))
            message = msg("extends and mods go round in a cycle: {cycle}", cycle=code(circle))
            self._fail("layer-cycle", named_at, message, msg("Take out one link of the cycle."))
            return None
        self._opened += 1
        if self._opened > MAX_LAYERS:
            message = msg("this is past the limit of {n} layers", n=MAX_LAYERS)
            self.report.refuse("limit", named_at, message, msg("Use fewer parents and mods."))
        if (root := read_layer(origin, self.report)) is None:
            self.report.lacks_a_layer = True
            return None
        via = (*via, origin) if owner else ()
        for key in ("mods",) if owner else ("extends", "mods"):
            named = root.child(key)
            self.report.lacks_a_layer |= bool(named.value and not named.items)
            for item in named.items:
                if lower := self.resolve(item.value, item.place, origin):
                    mod_of = (owner or origin) if key == "mods" else None
                    self.add(lower, item.place, mod_of, via, (*above, origin))
        self.layers.append(Layer(root, origin, owner or origin, via, named_at))
        return self.layers[-1]

    def resolve(self, reference: str, place: Place, within: Origin | None = None) -> Origin | None:
        """What a bundled name, a path or `plugin:name` stands for. Reports if it is nothing."""
        folder = within.path.parent if within and within.path else Path()
        if not looks_like_path(reference) and (origin := bundled_origin(reference)):
            return origin
        may_read = self.allow_paths or bool(within and within.path)
        for spelling in (reference, reference.replace("\\", "/")) if may_read else ():
            path = folder / (os.path.expanduser(spelling) if "\0" not in spelling else "")  # noqa: PTH111
            if confinement.forbids(path, within.path if within else None):
                message = msg(
                    "{file} is outside the folder that is being served", file=quote(reference)
                )
                self._fail(
                    "unreadable-file", place, message, msg("Copy the file into that folder.")
                )
                return None
            # The command line may name a pipe. A file may not, since reading one could block for
            # ever.
            if may_be_a_file(path, or_pipe=within is None):
                return Origin(str(path), path)
        if re.fullmatch(r"[^:/\\]+:[^:/\\]+", reference):
            return self._from_plugin(reference, place, folder)
        self._unknown(reference, place, folder if may_read else None)
        return None

    def _from_plugin(self, reference: str, place: Place, folder: Path) -> Origin | None:
        try:
            plugin, value = supplied(reference, "koikoi_variants", self.catalogue, [folder])
            return supplied_origin(reference, plugin, value)
        except PluginError as error:
            report_plugin_error(error, place, self.report)
            return None

    def _unknown(self, reference: str, place: Place, folder: Path | None) -> None:
        is_path = looks_like_path(reference)
        written = Path(reference.replace("\\", "/"))
        nearby = _variant_files(folder / written.parent) if folder else []
        close = next((name for name in nearby if name.rpartition(".")[0] == written.name), None)
        close = close or (nearest(written.name, nearby) if is_path else None)
        close = str(written.parent / close) if close else nearest(written.stem, bundled_names())
        hint: str = msg(
            "See the bundled names with: koikoi list. A path is relative to the file it is in."
        )
        if is_path:
            message = msg("there is no file {file}", file=quote(reference))
        else:
            message = msg("there is no variant or mod named {name}", name=quote(reference))
        if folder is None and is_path:
            message = msg("a record cannot name the file {file}", file=quote(reference))
            hint = msg("Give a bundled name, or the whole variant document.")
        elif reference == "-" and not place.line:
            hint = msg("Only koikoi validate reads standard input. Give a file's name.")
        elif "\n" in reference and not place.line:
            hint = msg("To load a variant from its text, pass io.StringIO(text).")
        elif listed := for_list_as_text(reference):
            hint = listed
        elif len(words := reference.split()) > 1 and all(map(bundled_origin, words)):
            hint = for_list_as_text(", ".join(words))
        elif fold(reference) in self.catalogue.by_name:
            hint = msg(
                "That is a plugin. Any variants that it has are named like {example}. "
                "See them with: koikoi list",
                example=code(f"{reference}:NAME"),
            )
        elif close:
            hint = did_you_mean(close)
        self._fail("unknown-variant", place, message, hint)

    def _fail(self, error: str, place: Place, message: str, hint: str) -> None:
        self.report.error(error, place, message, hint)
        self.report.lacks_a_layer = True


def supplied_origin(reference: str, plugin: Plugin, value: object) -> Origin:
    """One of the values of a plugin's `koikoi_variants`. Raises PluginError."""
    if isinstance(value, Path):
        return Origin(str(value), value)
    if isinstance(value, Mapping):
        return Origin(reference, data=value)
    raise plugin.hooks["koikoi_variants"].wrong(value, msg("paths or documents"))


def may_be_a_file(path: Path, or_pipe: bool = False) -> bool:
    """Whether a path is a file. True if permission is denied, so that reading reports that."""
    try:
        mode = path.stat().st_mode
    except (OSError, ValueError) as error:
        return isinstance(error, PermissionError)
    return stat.S_ISREG(mode) or (or_pipe and not stat.S_ISDIR(mode))


def _variant_files(folder: Path) -> list[str]:
    try:
        return [path.name for path in folder.iterdir() if path.suffix.lower() in SUFFIXES]
    except (OSError, ValueError):
        return []


def report_plugin_error(error: PluginError, named_at: Place, report: Report) -> None:
    """Report a plugin's failure where the variant names the plugin."""
    if isinstance(error, MissingPluginError):
        name = verbatim(reveal(error.plugin))
        message = msg("plugin {plugin}: {problem}", plugin=name, problem=error.problem)
        report.error("unknown-plugin", named_at, message, error.hint)
    else:
        hint = msg("Mend the plugin, or switch it off.")
        report.error("plugin-failed", named_at, as_text(error), hint)
    report.lacks_a_layer = True
