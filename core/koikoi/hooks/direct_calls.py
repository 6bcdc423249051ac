"""Calls one plugin's hook during play. A call through pluggy would cost thirty times more."""

from __future__ import annotations

import reprlib
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from operator import itemgetter
from typing import Any, TypeVar

from koikoi.hooks import specs
from koikoi.hooks.conditions import compiled_condition, condition_of, wrongly_skipped
from koikoi.hooks.loading import Plugin
from koikoi.hooks.options import Options
from koikoi.hooks.validation import parameters_of
from koikoi.kernel import formulas, masks
from koikoi.kernel.facts import Snapshot
from koikoi.kernel.offers import Site
from koikoi.kernel.state import State
from koikoi.rules.cards import CardSet
from koikoi.rules.history import History
from koikoi.rules.plugin_code import FAILURES, failure
from koikoi.rules.rulebook import Rulebook
from koikoi.rules.table import Table
from koikoi.util.errors import NotationError
from koikoi.util.messages import msg, verbatim

T = TypeVar("T")
_MOST_CACHED = 1024


def _picker(places: list[int]) -> Callable[[tuple[object, ...]], Any]:
    """Like `itemgetter(*places)`, but it gives a tuple even for one place or none."""
    if len(places) > 1:
        return itemgetter(*places)
    return itemgetter(slice(places[0], places[0] + 1) if places else slice(0))


class Hook:
    """One plugin's implementation, called with the arguments that it asked for.

    One that `is_checked` is called whatever its `when` says, as every hook is in a real match.
    """

    def __init__(self, plugin: Plugin, name: str, book: Rulebook, is_checked: bool = False) -> None:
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
        self._condition = condition_of(plugin, name)
        self.when = compiled_condition(code, self._condition, book)
        self._is_checked = is_checked
        self._cache: dict[int, tuple[object, Any]] = {}
        book.config.keeps_history |= self._wants_history
        book.config.shows_results |= "result" in offered

    def is_called(self, state: State, seat: int, card: int) -> bool:
        """Whether to call it for a seat. `card` is the one that it would be given, or 0."""
        return self._is_checked or state.is_refereed or self._is_due(state, seat, card)

    def confirm(self, state: State, seat: int, card: int, answer: object) -> None:
        """It has given an answer that changes something. Raise if a study would not have asked."""
        if (self._is_checked or state.is_refereed) and not self._is_due(state, seat, card):
            raise wrongly_skipped(self.code, self._condition, answer, state, seat)

    def _is_due(self, state: State, seat: int, card: int) -> bool:
        return self.when is None or formulas.holds_for_hook(self.when, state, seat, card)

    def site_of(self, written: Any) -> Site:
        """Where an effect or a new move that it returned was made."""
        line = written._line
        site: Site | None = self.recall(line)
        return site or self.remember(line, Site(self.code.plugin, self.code.role, *line))

    def recall(self, source: object) -> Any:
        """What was made from this very object, or None. Plugins often use theirs again."""
        known = self._cache.get(id(source))
        return None if known is None else known[1]

    def remember(self, source: object, made: T) -> T:
        """Cache something for `recall`. That keeps `source` alive, so no other can have its id."""
        if len(self._cache) >= _MOST_CACHED:
            self._cache.clear()
        self._cache[id(source)] = source, made
        return made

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
        if self._wants_history or table._facts.tracer is not None:
            return self.ask(table._facts, table, *arguments)
        try:
            if self._wants_table_alone:
                return self._function(table)
            if self._wants_options_and_table:
                return self._function(self._options, table)
            return self._function(*self._pick((self._options, table) + arguments))  # noqa: RUF005
        except FAILURES as error:
            raise failure(self.code.plugin, self.code.file, self.code.role, error) from error

    def verdict(self, so_far: bool, state: State, seat: int, answer: object) -> bool:
        """Read an answer of yes or no."""
        if answer is None or answer is so_far:
            return so_far
        if not isinstance(answer, bool):
            raise self.code.wrong(answer, msg("True, False or None"))
        self.confirm(state, seat, 0, answer)
        return answer

    def listed(self, answer: object, expected: str) -> list[Any]:
        if isinstance(answer, list):
            return answer
        if isinstance(answer, str) or not isinstance(answer, Iterable):
            problem = msg(
                "must return {expected}, and {value} is no list",
                expected=expected,
                value=verbatim(reprlib.repr(answer)),
            )
            raise self.code.fault(problem)
        # A generator runs plugin code as it is read.
        items: list[Any] = replace(self.code, function=list)(answer)
        return items

    def mask(self, answer: object, expected: str) -> int:
        try:
            return masks.mask_of(
                answer if type(answer) is CardSet else self.listed(answer, expected)
            )
        except NotationError as error:
            problem = msg("must return {expected}: {problem}", expected=expected, problem=error)
            raise self.code.fault(problem) from None


def implementations(
    plugins: Sequence[Plugin], name: str, book: Rulebook, is_checked: bool = False
) -> list[Hook]:
    """Each plugin's hook of this name, in the variant's order."""
    return [Hook(plugin, name, book, is_checked) for plugin in plugins if name in plugin.hooks]
