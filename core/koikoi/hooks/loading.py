"""Imports a plugin, checks its hooks, and registers it with a variant's own manager."""

import hashlib
import json
import re
import sys
import threading
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import wraps
from importlib.machinery import ModuleSpec, SourceFileLoader
from importlib.util import find_spec, module_from_spec
from pathlib import Path
from types import ModuleType
from typing import Any, TypeVar

import pluggy

from koikoi.hooks import specs
from koikoi.hooks.discovery import Catalogue, Found
from koikoi.hooks.options import Options
from koikoi.hooks.validation import checked_hooks, parameters_of
from koikoi.rules.plugin_code import FAILURES, PluginCode, failure
from koikoi.rules.rulebook import PluginInfo
from koikoi.rules.variant import Variant, rulebook
from koikoi.util.errors import PluginError
from koikoi.util.messages import msg, verbatim
from koikoi.util.text import fold, quote, suggest

T = TypeVar("T")
Wrapper = Callable[[PluginCode], PluginCode]
# A Dask worker has several threads, and none may see a partly imported module.
_RUNNING_A_FILE = threading.RLock()


def unwrapped(code: PluginCode) -> PluginCode:
    return code


@dataclass
class Plugin:
    """A loaded plugin, with the options that one variant gives it."""

    info: PluginInfo
    file: str
    module: object
    manager: pluggy.PluginManager
    hooks: dict[str, PluginCode]
    options: dict[str, Any] = field(default_factory=dict)
    # Applied to each rule function. The test kit uses it to watch their calls.
    wrap: Wrapper = unwrapped

    def call(self, hook: str, **arguments: Any) -> Any:
        """Call a loading hook through pluggy, for this plugin alone: options are its own."""
        if hook not in self.hooks:
            return None
        others = [one for name, one in self.manager.list_name_plugin() if name != self.info.name]
        caller = self.manager.subset_hook_caller(hook, remove_plugins=others)

        def answer() -> Any:
            [value] = caller(options=Options(self.options), **arguments) or [None]
            return list(value) if isinstance(value, Iterator) else value

        return replace(self.hooks[hook], function=answer)()

    def items(self, hook: str, kind: type[T], **arguments: Any) -> list[T] | None:
        """Call a hook that returns a list of `kind`, or None."""
        value = self.call(hook, **arguments)
        if value is None:
            return None
        items = list(value) if isinstance(value, Iterable) else [None]
        if isinstance(value, str | Mapping) or not all(isinstance(item, kind) for item in items):
            expected = msg("a list of {kind}", kind=verbatim(kind.__name__))
            raise self.hooks[hook].wrong(value, expected)
        return items  # type: ignore[return-value]

    def mapping(self, hook: str) -> Mapping[str, Any]:
        """Call a hook that returns a mapping with text for keys."""
        value = self.call(hook)
        if value is None:
            return {}
        if not isinstance(value, Mapping) or not all(isinstance(key, str) for key in value):
            raise self.hooks[hook].wrong(value, msg("a dictionary with text for keys"))
        return value


def new_manager() -> pluggy.PluginManager:
    """A manager for one variant. There is no global one."""
    manager = pluggy.PluginManager(specs.PROJECT)
    manager.add_hookspecs(specs)
    return manager


def load_plugin(found: Found, manager: pluggy.PluginManager) -> Plugin:
    """Import and register a plugin. Raises PluginError."""
    module, file, source = _import(found)
    hooks = checked_hooks(found.name, file, source, module, manager)
    # pluggy sees only plain functions, and a hook may be any callable.
    plain = ModuleType(found.name)
    vars(plain).update({hook: _as_specified(code) for hook, code in hooks.items()})
    manager.register(plain, found.name)
    if Path(file).name == "__init__.py":
        source = b"".join(map(Path.read_bytes, source_files(found)))
    if found.entry_point and "." in found.entry_point.module:
        source += b"".join(map(Path.read_bytes, _shared_files(Path(file), source)))
    # Line endings differ between checkouts of the same code.
    digest = hashlib.sha256(source.replace(b"\r\n", b"\n")).hexdigest()
    return Plugin(PluginInfo(found.name, found.version, digest), file, module, manager, hooks)


def _shared_files(file: Path, source: bytes) -> list[Path]:
    """The private modules, such as `_cards.py`, that a plugin uses from the package around it."""
    package = file.parents[1 if file.name == "__init__.py" else 0]
    words = {*re.findall(rb"\w+", source)}
    return sorted(path for path in package.glob("_[!_]*.py") if path.stem.encode() in words)


def plugin_of(variant: Variant, name: str) -> Plugin:
    """Load one of a variant's plugins again, with the options that the variant gives it."""
    plugin = load_plugin(Catalogue(rulebook(variant).plugin_path).find(name), new_manager())
    # The variant's copy is frozen, and hooks expect plain lists and dictionaries.
    plugin.options = json.loads(json.dumps(variant.plugins[name], default=dict))
    return plugin


def _as_specified(code: PluginCode) -> Callable[..., Any]:
    """A hook as a function with all the parameters of its specification."""
    specification = getattr(specs, code.role)
    wanted = list(map(parameters_of(specification).index, parameters_of(code.function)))

    @specs.hookimpl
    @wraps(specification)
    def implementation(*offered: Any) -> Any:
        return code.function(*[offered[place] for place in wanted])

    return implementation


def supplied(
    reference: str, hook: str, catalogue: Catalogue, near: Iterable[Path] = ()
) -> tuple[Plugin, Any]:
    """The bot or variant that `plugin:name` stands for, importing that plugin only."""
    plugin_name, _, name = reference.partition(":")
    plugin = load_plugin(catalogue.find(plugin_name.strip(), near), new_manager())
    offers = plugin.mapping(hook)
    for key, value in offers.items():
        if fold(key) == fold(name):
            return plugin, value
    problem = msg(
        "{hook} supplies nothing named {name}. {hint}",
        hook=verbatim(hook),
        name=quote(name),
        hint=suggest(name, offers),
    )
    raise PluginError(plugin.info.name, problem, plugin.file)


def source_files(found: Found) -> list[Path]:
    """A loaded plugin's Python files: its module's, or all of them if it is a package."""
    file = found.file or Path(_module_file(found.entry_point.module) if found.entry_point else "")
    if file.name == "__init__.py":
        return sorted(file.parent.rglob("*.py"), key=lambda path: path.parts)
    return [file] if file.is_file() else []


def _import(found: Found) -> tuple[object, str, bytes]:
    file = str(found.file or "")
    try:
        if found.entry_point is None:
            source = Path(file).read_bytes()
            with _RUNNING_A_FILE:
                return _run_file(file, source), file, source
        file = _module_file(found.entry_point.module)
        source = Path(file).read_bytes() if Path(file).is_file() else b""
        return found.entry_point.load(), file, source
    except FAILURES as error:
        # Translators: What failed, in place of a function's name: "importing it raised KeyError".
        role = msg("importing it")
        raise failure(found.name, file, role, error) from error


def _module_file(module: str) -> str:
    spec = find_spec(module)
    return (spec and spec.origin) or ""


def _run_file(file: str, source: bytes) -> ModuleType:
    """Run a one-file plugin once for each version of it, under a name that shadows nothing."""
    name = f"_koikoi_plugin_{hashlib.sha256(ascii(file).encode() + source).hexdigest()[:16]}"
    if name not in sys.modules:
        spec = ModuleSpec(name, SourceFileLoader(name, file), origin=file)
        module = sys.modules[name] = module_from_spec(spec)
        module.__file__ = file
        try:
            exec(compile(source, file, "exec", dont_inherit=True), module.__dict__)
        except BaseException:
            del sys.modules[name]
            raise
    return sys.modules[name]
