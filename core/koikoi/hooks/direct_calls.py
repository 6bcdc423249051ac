"""Calls one plugin's hook during play. A call through pluggy would cost thirty times more."""

from __future__ import annotations

import reprlib
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from operator import itemgetter
from typing import Any

from koikoi.hooks import specs
from koikoi.hooks.loading import Plugin
from koikoi.hooks.options import Options
from koikoi.hooks.validation import parameters_of
from koikoi.kernel.facts import Snapshot
from koikoi.rules.cards import find_card, mask_of
from koikoi.rules.history import History
from koikoi.rules.plugin_code import FAILURES, failure
from koikoi.rules.rulebook import Rulebook
from koikoi.rules.table import Table
from koikoi.util.errors import NotationError
from koikoi.util.messages import msg, verbatim


def _picker(places: list[int]) -> Callable[[tuple[object, ...]], Any]:
    """Like `itemgetter(*places)`, but it gives a tuple even for one place or none."""
    if len(places) > 1:
        return itemgetter(*places)
    return itemgetter(slice(places[0], places[0] + 1) if places else slice(0))


class Hook:
    """One plugin's implementation, called with the arguments that it asked for."""

    def __init__(self, plugin: Plugin, name: str, book: Rulebook) -> None:
        code = plugin.hooks[name]
        self.code = code if name == "koikoi_event" else plugin.wrap(code)
        self._function = self.code.function
        self.book = book
        self.wild_cards = 0  # for `koikoi_captures`: the cards that it is asked about
        wants = parameters_of(code.function)
        self._options = Options(plugin.options)
        offered = parameters_of(getattr(specs, name))
        self._pick = _picker([offered.index(wanted) for wanted in wants])
        self._wants_history = "history" in wants
        self._wants_table_alone = wants == ["table"]
        self._wants_options_and_table = wants == ["options", "table"]
        book.config.keeps_history |= self._wants_history
        book.config.shows_results |= "result" in offered

    def ask(self, facts: Snapshot | None, *arguments: object) -> Any:
        """`arguments` are those between `options` and `history`, which `facts` supplies."""
        history = History(self.book, facts) if self._wants_history and facts else None
        if facts is not None and facts.tracer is not None:
            arguments = facts.tracer.traced_arguments(arguments)
        try:
            return self._function(*self._pick((self._options, *arguments, history)))
        except FAILURES as error:
            raise failure(self.code.plugin, self.code.file, self.code.role, error) from error

    def ask_at(self, table: Table, arguments: tuple[object, ...]) -> Any:
        """`ask`, for a hook that is given the table first. The usual two are called directly."""
        if not (self._wants_options_and_table or self._wants_table_alone):
            return self.ask(table._facts, table, *arguments)
        try:
            if self._wants_table_alone:
                return self._function(table)
            return self._function(self._options, table)
        except FAILURES as error:
            raise failure(self.code.plugin, self.code.file, self.code.role, error) from error

    def verdict(self, so_far: bool, facts: Snapshot, *arguments: object) -> bool:
        answer = self.ask(facts, *arguments)
        if answer is not None and not isinstance(answer, bool):
            raise self.code.wrong(answer, msg("True, False or None"))
        return so_far if answer is None else answer

    def listed(self, answer: object, expected: str) -> list[Any]:
        if isinstance(answer, str) or not isinstance(answer, Iterable):
            problem = msg(
                "must return {expected}, and {value} is no list",
                expected=expected,
                value=verbatim(reprlib.repr(answer)),
            )
            raise self.code.fault(problem)
        # A generator runs plugin code as it is read.
        return answer if isinstance(answer, list) else replace(self.code, function=list)(answer)

    def mask(self, answer: object, expected: str) -> int:
        try:
            return mask_of(map(find_card, self.listed(answer, expected)))
        except NotationError as error:
            problem = msg("must return {expected}: {problem}", expected=expected, problem=error)
            raise self.code.fault(problem) from None


def implementations(plugins: Sequence[Plugin], name: str, book: Rulebook) -> list[Hook]:
    """Each plugin's hook of this name, in the variant's order."""
    return [Hook(plugin, name, book) for plugin in plugins if name in plugin.hooks]
