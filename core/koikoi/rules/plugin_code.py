"""A plugin's function, and the errors that name it when it misbehaves."""

import inspect
import logging
import operator
import reprlib
import traceback
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import Any

from koikoi.kernel import codes
from koikoi.kernel.offers import Site
from koikoi.util.errors import PluginError
from koikoi.util.messages import as_text, catalogued, msg, verbatim

# `sys.exit` in a plugin is a failure like any other. Ctrl-C is not.
FAILURES = (Exception, SystemExit)


@dataclass(frozen=True)
class PluginCode:
    """A function from the plugin `plugin`, whose source is `file`, serving as `role`.

    A row's function has `reload`, which finds it again in another process. It pickles as that,
    since the function itself may be a closure. A hook has the `when` of its `@hookimpl`.
    """

    plugin: str
    file: str
    role: str
    function: Callable[..., Any] = field(compare=False)
    reload: Callable[[], "PluginCode"] | None = field(default=None, repr=False)
    when: object = field(default=True, repr=False, compare=False)

    def __reduce__(self) -> tuple[Callable[..., "PluginCode"], tuple[object, ...]]:
        if self.reload:
            return self.reload, ()
        return PluginCode, (self.plugin, self.file, self.role, self.function)

    def __call__(self, *arguments: Any) -> Any:
        try:
            return self.function(*arguments)
        except FAILURES as error:
            raise failure(self.plugin, self.file, self.role, error) from error

    def fault(self, problem: str) -> PluginError:
        """An error that points at the function's definition."""
        function = self.function.func if isinstance(self.function, partial) else self.function
        code = getattr(inspect.unwrap(function), "__code__", None)
        file, line = (code.co_filename, code.co_firstlineno) if code else (self.file, 0)
        return Site(self.plugin, self.role, file, line).error(problem)

    def wrong(self, value: object, expected: str) -> PluginError:
        """The error for a bad return value. `expected` is a noun phrase."""
        huge = isinstance(value, int) and value.bit_length() > 100
        shown = msg("an enormous number") if huge else verbatim(reprlib.repr(value))
        return self.fault(
            msg("returned {value}, and must return {expected}", value=shown, expected=expected)
        )

    def whole_number(self, value: Any) -> int:
        """A returned value as a number that the kernel can hold."""
        try:
            number = operator.index(value)
        except TypeError:
            raise self.wrong(value, msg("a whole number, True or False")) from None
        if abs(number) > codes.MAX_VALUE:
            raise self.wrong(number, msg("a number within ±{limit:,}", limit=codes.MAX_VALUE))
        return number


def failure(plugin: str, file: str, role: str, error: BaseException) -> PluginError:
    """Describe an exception from plugin code, at the last line of the plugin that it passed."""
    if isinstance(error, PluginError):
        return error
    # `--debug` shows this, since a failure that becomes a diagnostic keeps no traceback.
    logging.getLogger("koikoi").debug("plugin %s: %s failed", plugin, role, exc_info=error)
    if isinstance(error, SyntaxError) and error.filename:
        site = Site(plugin, role, error.filename, error.lineno or 0)
        return site.error(_raised("SyntaxError", error.msg))
    frames = traceback.extract_tb(error.__traceback__)
    own = [frame for frame in frames if frame.filename == file]
    if not own or Path(file).name == "__init__.py":
        own = [frame for frame in frames if Path(frame.filename).parent == Path(file).parent]
    if isinstance(error, SystemExit):
        problem: str = msg("called sys.exit({status})", status=verbatim(repr(error.code)))
    else:
        problem = _raised(type(error).__name__, as_text(error))
    missing = error.name if isinstance(error, ModuleNotFoundError) else None
    if missing and (Path(file).parent / f"{missing}.py").is_file():
        problem = msg(
            "{problem}. A one-file plugin cannot import the files beside it: make it a package",
            problem=problem,
        )
    file, line = (own[-1].filename, own[-1].lineno or 0) if own else (file, 0)
    return Site(plugin, role, file, line).error(problem)


def _raised(kind: str, words: str) -> str:
    if not words:
        return msg("raised {error}", error=verbatim(kind))
    return msg("raised {error}: {problem}", error=verbatim(kind), problem=verbatim(words))


def takes_history(function: Callable[..., Any]) -> bool:
    """Whether a rule function's second parameter is `history`."""
    try:
        return list(inspect.signature(function).parameters)[1:2] == ["history"]
    except (TypeError, ValueError):  # compiled, with no signature to read
        return False


def summary_of(documented: object) -> str:
    """The first paragraph of a module's or a function's docstring.

    The catalogues translate those of the bundled plugins.
    """
    has_own = inspect.ismodule(documented) or inspect.isroutine(documented)
    return summary_in((has_own and inspect.getdoc(documented)) or "")


def rule_name(name: str) -> str:
    """What a table calls a plugin's rule: its id, which the catalogues translate if bundled."""
    return catalogued(name, "a plugin's name at the table")


def summary_in(docstring: str) -> str:
    return catalogued(" ".join(docstring.split("\n\n")[0].split()), "a plugin's rule")
