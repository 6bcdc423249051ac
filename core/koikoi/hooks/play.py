"""Hands the hooks that run during play to the kernel, as plain functions of its masks.

They are collected once and called directly: a call through pluggy costs thirty times more.
"""

import reprlib
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from koikoi.cards import card_at, card_set, cards_in, find_card, mask_of
from koikoi.errors import NotationError
from koikoi.hooks import specs
from koikoi.hooks.loading import Plugin, parameters_of
from koikoi.hooks.options import Options
from koikoi.kernel.facts import Facts
from koikoi.kernel.state import State
from koikoi.rules.plugin_code import summary_of
from koikoi.rules.position import Position
from koikoi.rules.result import by_seat, result_of
from koikoi.rules.rulebook import Rulebook
from koikoi.text import join_words

_MOST_CHOICES = 10_000


class _Hook:
    """One plugin's implementation, called with the arguments that it asked for."""

    def __init__(self, plugin: Plugin, name: str) -> None:
        code = plugin.hooks[name]
        self.code = code if name == "koikoi_event" else plugin.wrap(code)
        self._options = Options(plugin.options)
        offered = parameters_of(getattr(specs, name))
        self._wanted = [offered.index(wanted) for wanted in parameters_of(code.function)]

    def ask(self, *arguments: object) -> Any:
        offered = (self._options, *arguments)
        return self.code(*[offered[place] for place in self._wanted])

    def verdict(self, so_far: bool, *arguments: object) -> bool:
        answer = self.ask(*arguments)
        if answer is not None and not isinstance(answer, bool):
            raise self.code.wrong(answer, "True, False or None")
        return so_far if answer is None else answer

    def listed(self, answer: object, expected: str) -> list[Any]:
        if isinstance(answer, str) or not isinstance(answer, Iterable):
            raise self.code.fault(f"must return {expected}, and {reprlib.repr(answer)} is no list")
        # A generator runs plugin code as it is read.
        return answer if isinstance(answer, list) else replace(self.code, function=list)(answer)

    def mask(self, answer: object, expected: str, within: int, outside: str) -> int:
        try:
            mask = mask_of(map(find_card, self.listed(answer, expected)))
        except NotationError as error:
            raise self.code.fault(f"must return {expected}: {error}") from None
        if strays := cards_in(mask & ~within):
            raise self.code.fault(f"offered {strays[0]}, which is {outside}")
        return mask


def _captures(
    hooks: list[_Hook], book: Rulebook, facts: Facts, card: int, choices: tuple[int, ...]
) -> tuple[int, ...]:
    position = Position(book, facts)
    expected = "a list of choices, each a list of cards"
    for hook in hooks:
        answer = hook.ask(position, card_at(card), [card_set(choice) for choice in choices])
        if answer is not None:
            field = mask_of(position.field)
            groups = hook.listed(answer, expected)
            choices = tuple(
                sorted({hook.mask(g, expected, field, "not on the field") for g in groups})
            )
            if len(choices) > _MOST_CHOICES:
                raise hook.code.fault(f"returned more than {_MOST_CHOICES:,} choices")
            if not choices:
                raise hook.code.fault("returned no choice at all. To take nothing, return [[]].")
    return choices


def _playable(hooks: list[_Hook], book: Rulebook, facts: Facts, hand: int, capturing: int) -> int:
    position = Position(book, facts)
    for hook in hooks:
        answer = hook.ask(position, card_set(hand), card_set(capturing & hand))
        if answer is not None:
            hand = hook.mask(answer, "a list of cards", hand, "not among the playable cards")
            if not hand:
                raise hook.code.fault("left no card to play")
    return hand


def _allowed(hooks: list[_Hook], book: Rulebook, facts: Facts, allowed: bool) -> bool:
    for hook in hooks:
        allowed = hook.verdict(allowed, Position(book, facts), allowed)
    return allowed


def _payments(hooks: list[_Hook], book: Rulebook, state: State) -> tuple[int, ...]:
    result = result_of(book, state)
    for hook in hooks:
        answer = hook.ask(result)
        if answer is None:
            continue
        if not isinstance(answer, Sequence) or len(answer) != book.tables.seats:
            example = (1, *[0] * (book.tables.seats - 1))
            raise hook.code.wrong(answer, f"a number for each seat, such as {example}")
        payments = tuple(map(hook.code.whole_number, answer))
        if payments != by_seat(book.tables, payments):
            raise hook.code.wrong(answer, "equal numbers for partners: see result.winners")
        changes = zip(result.totals, result.payments, payments, strict=True)
        totals = tuple(total - old + new for total, old, new in changes)
        result = replace(result, payments=payments, totals=totals)
    return result.payments


def _next_dealer(hooks: list[_Hook], book: Rulebook, state: State) -> int:
    result = result_of(book, state)
    dealer = state.next_dealer
    for hook in hooks:
        answer = hook.ask(result, dealer)
        if answer is not None:
            if type(answer) is not int or answer not in range(book.tables.seats):
                seats = join_words(map(str, range(book.tables.seats)), "or")
                raise hook.code.wrong(answer, f"a seat, {seats}")
            dealer = answer
    return dealer


def _match_over(hooks: list[_Hook], book: Rulebook, state: State) -> bool:
    result = result_of(book, state)
    over = False
    for hook in hooks:
        over = hook.verdict(over, result)
    return over


_KERNEL_SLOTS: dict[str, tuple[str, Callable[..., object]]] = {
    "koikoi_captures": ("captures_hook", _captures),
    "koikoi_playable": ("playable_hook", _playable),
    "koikoi_may_stop": ("stop_hook", _allowed),
    "koikoi_may_call": ("call_hook", _allowed),
    "koikoi_payments": ("payment_hook", _payments),
    "koikoi_next_dealer": ("dealer_hook", _next_dealer),
    "koikoi_match_over": ("match_over_hook", _match_over),
}


def _summary(plugin: Plugin) -> str:
    """What a plugin says of itself, and of each rule that it applies during play."""
    rules = [code.function for name, code in plugin.hooks.items() if name in _KERNEL_SLOTS]
    return " ".join(filter(None, map(summary_of, [plugin.module, *rules])))


def attach(plugins: Sequence[Plugin], book: Rulebook) -> None:
    """Wire the plugins' rules into the tables. A hook that none implements costs nothing."""

    def implementations(name: str) -> list[_Hook]:
        return [_Hook(plugin, name) for plugin in plugins if name in plugin.hooks]

    for name, (slot, combine) in _KERNEL_SLOTS.items():
        if hooks := implementations(name):
            setattr(book.tables, slot, partial(combine, hooks, book))
            book.calls_python = True
    book.summaries = {plugin.info.name: _summary(plugin) for plugin in plugins}
    book.watchers += [hook.ask for hook in implementations("koikoi_event")]
