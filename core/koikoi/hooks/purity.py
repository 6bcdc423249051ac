"""Checks that a plugin's rule functions give the same answer whenever they are asked."""

import copy
import inspect
from collections.abc import Iterable, Mapping
from dataclasses import replace
from itertools import islice
from typing import Any

from koikoi.rules.plugin_code import PluginCode
from koikoi.util.errors import PluginError
from koikoi.util.messages import msg, verbatim

_CALLS_TO_KEEP = 3000
# More than any hook may return, so that an endless generator goes on to meet its own limit
_MOST_ITEMS = 50_000


def impurity(code: PluginCode, first: object, second: object) -> PluginError:
    """The error for a function that gave two answers for the same arguments."""
    problem = msg(
        "is not pure: it returned {first} and then {second} for the same arguments. "
        "Use only its arguments, and no global, clock or random number: "
        "a counter or `history` can remember for it.",
        first=verbatim(repr(first)[:200]),
        second=verbatim(repr(second)[:200]),
    )
    return code.fault(problem)


class PurityChecker:
    """Calls each rule function twice in a row, and records the call to repeat it later."""

    def __init__(self) -> None:
        self._calls: list[tuple[PluginCode, tuple[Any, ...], Any]] = []

    def watch(self, code: PluginCode) -> PluginCode:
        """Wrap a rule function so that every call is checked."""
        is_generator = inspect.isgeneratorfunction(code.function)

        def watched(*arguments: Any) -> Any:
            options = [copy.deepcopy(one) for one in arguments if isinstance(one, dict)]
            answer = self._answer(code, arguments)
            if options != [one for one in arguments if isinstance(one, dict)]:
                raise code.fault(msg("is not pure: it changed its options"))
            self._compare(code, arguments, answer)
            if len(self._calls) < _CALLS_TO_KEEP:
                self._calls.append((code, arguments, answer))
            # A generator that is still running can say which line yielded something wrong.
            return code.function(*arguments) if is_generator else answer

        watched.__wrapped__ = code.function  # type: ignore[attr-defined]
        return replace(code, function=watched)

    def take_calls(self) -> "PurityChecker":
        """Move the recorded calls to a new checker, and return that."""
        earlier = PurityChecker()
        earlier._calls, self._calls = self._calls, []
        return earlier

    def repeat_calls(self) -> None:
        """Repeat the recorded calls in reverse order. Raises PluginError if an answer differs."""
        for call in reversed(self._calls):
            self._compare(*call)

    def _answer(self, code: PluginCode, arguments: tuple[Any, ...]) -> Any:
        fresh = [list(one) if isinstance(one, list) else one for one in arguments]
        return replace(code, function=lambda: _materialised(code.function(*fresh)))()

    def _compare(self, code: PluginCode, arguments: tuple[Any, ...], answer: Any) -> None:
        if (again := self._answer(code, arguments)) != answer:
            raise impurity(code, answer, again)


def _materialised(answer: Any) -> Any:
    """An answer with its generators turned into lists, so that it can be compared."""
    if isinstance(answer, Iterable) and not isinstance(answer, str | Mapping):
        return [_materialised(item) for item in islice(answer, _MOST_ITEMS)]
    return answer
