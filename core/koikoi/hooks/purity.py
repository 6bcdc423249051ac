"""Checks that a plugin's rule functions give the same answer whenever they are asked."""

import copy
from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import Any

from koikoi.rules.plugin_code import PluginCode

_CALLS_TO_KEEP = 3000


class Purity:
    """Asks each rule function twice at once, and again later in the opposite order."""

    def __init__(self) -> None:
        self._calls: list[tuple[PluginCode, tuple[Any, ...], Any]] = []

    def watch(self, code: PluginCode) -> PluginCode:
        def watched(*arguments: Any) -> Any:
            options = [copy.deepcopy(one) for one in arguments if isinstance(one, dict)]
            answer = self._answer(code, arguments)
            if options != [one for one in arguments if isinstance(one, dict)]:
                raise code.fault("is not pure: it changed its options")
            self._compare(code, arguments, answer)
            if len(self._calls) < _CALLS_TO_KEEP:
                self._calls.append((code, arguments, answer))
            return answer

        watched.__wrapped__ = code.function  # type: ignore[attr-defined]
        return replace(code, function=watched)

    def ask_again(self) -> None:
        while self._calls:
            self._compare(*self._calls.pop())

    def _answer(self, code: PluginCode, arguments: tuple[Any, ...]) -> Any:
        fresh = [list(one) if isinstance(one, list) else one for one in arguments]
        return replace(code, function=lambda: _settled(code.function(*fresh)))()

    def _compare(self, code: PluginCode, arguments: tuple[Any, ...], answer: Any) -> None:
        if (again := self._answer(code, arguments)) != answer:
            raise code.fault(
                f"is not pure: it returned {answer!r} and then {again!r} for the same arguments"
            )


def _settled(answer: Any) -> Any:
    """An answer with its generators run, so that it can be compared and used."""
    if isinstance(answer, Iterable) and not isinstance(answer, str | Mapping):
        return [_settled(item) for item in answer]
    return answer
