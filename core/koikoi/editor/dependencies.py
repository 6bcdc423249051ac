"""Finds whether one file is built on another, and loads it as though the other had been saved."""

import io
from contextlib import suppress
from pathlib import Path
from typing import Any

from koikoi.editor.draft import draft_origin
from koikoi.hooks.discovery import Catalogue
from koikoi.loader.layers.sources import Origin
from koikoi.loader.layers.stack import Stack
from koikoi.loader.nodes import Place, Source
from koikoi.loader.report import Report
from koikoi.util.confinement import Confinement
from koikoi.util.errors import VariantError


def built_on(path: Path, text: str | None, base: Path, fence: Confinement | None) -> Path | None:
    """The path by which a variant reaches `base`, as a parent or a mod at any depth, or None.

    With no `text`, the file is read. No plugin runs. Raises VariantError if it cannot be read.
    """
    origin = Origin(str(path), path) if text is None else draft_origin(text, path)
    report = Report()
    stack = _FileStack(report, fence)
    if stack.add(origin, Place(Source(origin.label))) is None:
        raise VariantError(report.diagnostics)
    return next((named for named in stack.named if is_same_file(named, base)), None)


def is_same_file(one: Path, other: Path) -> bool:
    """True under any link, and any spelling that the file system takes for the same."""
    with suppress(OSError):
        return one.samefile(other)
    return False


def once_saved(path: Path, saved: Path, text: str) -> Path:
    """A copy of `path` through which the loader reads `text` in place of the file `saved`.

    Nothing is written. The loader derives the paths of parents and mods from this one, so they all
    have its class.
    """

    class Overlaid(type(Path())):  # type: ignore[misc]
        def open(self, *arguments: Any, **options: Any) -> Any:
            if is_same_file(self, saved):
                return io.BytesIO(text.encode("utf-8", "surrogatepass"))
            return super().open(*arguments, **options)

    return Overlaid(path)


class _FileStack(Stack):
    """Notes each file that is named, even in a cycle, and passes over what plugins supply."""

    def __init__(self, report: Report, fence: Confinement | None) -> None:
        super().__init__(Catalogue(), report)
        self.named: list[Path] = []
        self._fence = fence

    def resolve(self, reference: str, place: Place, within: Origin | None = None) -> Origin | None:
        origin = super().resolve(reference, place, within)
        if not (origin and origin.path) or (self._fence and not self._fence.holds(origin.path)):
            return None
        self.named.append(origin.path)
        return origin

    def _from_plugin(self, reference: str, place: Place, folder: Path) -> None:
        return None
