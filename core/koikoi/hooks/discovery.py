"""Finds plugins without running them."""

import os
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from koikoi.util import confinement
from koikoi.util.errors import KoikoiError, PluginError
from koikoi.util.messages import all_of, code, msg, paragraph, verbatim
from koikoi.util.text import fold, suggest

if TYPE_CHECKING:
    from importlib.metadata import EntryPoint

ENTRY_POINT_GROUP = "koikoi"
PATH_VARIABLE = "KOIKOI_PLUGIN_PATH"
StrPath = str | os.PathLike[str]


@dataclass(frozen=True)
class Found:
    """A plugin that could be loaded: a file, or an installed package's entry point."""

    name: str
    origin: str
    version: str | None = None
    file: Path | None = None
    entry_point: "EntryPoint | None" = None


class MissingPluginError(PluginError):
    """No plugin has the name. `hint` says what to do."""

    hint = ""


class Catalogue:
    """The available plugins: installed ones, and those on the plugin path."""

    def __init__(self, plugin_path: StrPath | Iterable[StrPath] = ()) -> None:
        given = [plugin_path] if isinstance(plugin_path, str | os.PathLike) else plugin_path
        paths = [Path(os.path.expanduser(path)) for path in given]  # noqa: PTH111 - never raises
        for path in paths:
            if not (os.path.isdir(path) or (os.path.isfile(path) and path.suffix == ".py")):  # noqa: PTH112, PTH113
                raise KoikoiError(
                    msg("the plugin path {path} is not a folder or a .py file", path=code(path))
                )
        # A stale entry in the environment must not stop commands that need no plugin.
        listed = os.environ.get(PATH_VARIABLE, "").split(os.pathsep)
        paths += [Path(entry) for entry in listed if os.path.exists(entry)]  # noqa: PTH110
        self.paths = tuple(str(path.resolve()) for path in paths)
        if bounds := confinement.current():
            self.paths = tuple(file for file in bounds.plugin_files if Path(file).is_file())

    @cached_property
    def by_name(self) -> dict[str, list[Found]]:
        """Every plugin by its folded name. More than one under a name is a clash."""
        files = dict.fromkeys(file for path in self.paths for file in _plugin_files(Path(path)))
        from_files = [Found(file.stem.replace("_", "-"), str(file), file=file) for file in files]
        plugins: dict[str, list[Found]] = {}
        for found in sorted((*_installed(), *from_files), key=lambda f: (f.name, f.origin)):
            plugins.setdefault(fold(found.name), []).append(found)
        if bounds := confinement.current():
            return {name: found for name, found in plugins.items() if name in bounds.plugin_names}
        return plugins

    def confine_to(self, folder: Path) -> confinement.Confinement:
        """A confinement that allows this folder, and the plugins that are available now."""
        files = tuple(str(one.file) for same in self.by_name.values() for one in same if one.file)
        real = Path(os.path.realpath(folder))
        return confinement.Confinement(real, frozenset(self.by_name), files)

    def find(self, name: str, near: Iterable[Path] = ()) -> Found:
        """The one plugin with this name. Folders in `near` are looked at only for a hint."""
        match self.by_name.get(fold(name), []):
            case [found]:
                return found
            case []:
                error = MissingPluginError(name, msg("it is not installed, nor on the plugin path"))
                error.hint = self._hint(name, near)
                raise error
            case several:
                origins = all_of(verbatim(found.origin) for found in several)
                problem = msg("two plugins have this name: {origins}. Rename one.", origins=origins)
                raise PluginError(name, problem)

    def _hint(self, name: str, near: Iterable[Path]) -> str:
        wanted = fold(name.replace("\\", "/").rpartition("/")[2].removesuffix(".py"))
        for folder in (*near, Path()):
            for file in _plugin_files(folder) + _plugin_files(folder / "plugins"):
                if fold(file.stem) == wanted:
                    return _nearby(file, "" if wanted == fold(name) else wanted)
        advice = msg("Install it, or pass its file with --plugin-path. See: koikoi plugins list")
        return suggest(name, self.by_name, advice)


def _nearby(file: Path, right_name: str) -> str:
    if right_name:
        advice = msg(
            "If you trust it, name it {name} here, and pass --plugin-path {file}",
            name=code(right_name),
            file=code(file),
        )
    else:
        advice = msg("If you trust it, pass --plugin-path {file}", file=code(file))
    return paragraph(msg("A file of that name lies nearby."), advice)


def _plugin_files(path: Path) -> list[Path]:
    if path.is_file():
        return [path]
    skipped = ("_", ".", "test_", "conftest.", "setup.")
    return [file for file in sorted(path.glob("*.py")) if not file.name.startswith(skipped)]


@cache
def _installed() -> tuple[Found, ...]:
    # pluggy's own loader would import every plugin, and in no fixed order.
    from importlib.metadata import entry_points

    return tuple(
        Found(
            point.name,
            msg("package {name}", name=code(point.dist.name)),
            point.dist.version,
            entry_point=point,
        )
        for point in entry_points(group=ENTRY_POINT_GROUP)
        if point.dist
    )
