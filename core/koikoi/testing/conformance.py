"""One check of everything that a variant's plugins must leave true."""

import copy
import json
from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import Any

from koikoi.bots.search import SearchBot
from koikoi.bots.simple import greedy_bot, random_bot
from koikoi.cards import DECK
from koikoi.config.recipe import Recipe
from koikoi.errors import KoikoiError
from koikoi.game.match import Bot, Match
from koikoi.game.reading import load_record
from koikoi.rules.plugin_code import PluginCode
from koikoi.rules.variant import Variant, rulebook

_PAIRINGS: tuple[tuple[Bot, Bot], ...] = (
    (random_bot, random_bot),
    (greedy_bot, random_bot),
    (random_bot, SearchBot(8)),
)
_CALLS_TO_KEEP = 3000


def check_conformance(variant: Variant, *, matches: int = 6, seed: int = 0) -> None:
    """Play seeded matches, and raise AssertionError at the first thing that does not hold.

    No plugin may fail, all 48 cards stay in play, a legal move always exists, the totals add
    up, each record replays, and each rule function gives the same answer when asked again.
    """
    recipe, purity = Recipe.of(variant), _Purity()
    try:
        watched = recipe.build(wrap=purity.watch)
        for number in range(matches):
            match = Match(watched, seed + number)
            _play_checked(match, _PAIRINGS[number % len(_PAIRINGS)])
            purity.ask_again()
            document = json.loads(json.dumps(match.record().to_document()))
            load_record(document, plugin_path=rulebook(variant).plugin_path)
    except KoikoiError as error:
        raise AssertionError(str(error)) from error


def _require(holds: bool, match: Match, promise: str) -> None:
    if not holds:
        raise AssertionError(f"with seed {match.seed}, in round {match.round}: {promise}")


def _play_checked(match: Match, bots: tuple[Bot, Bot]) -> None:
    while not match.is_over:
        view = match.view()
        piles = (view.hand, view.field, view.captured, view.opponent_captured, view.unseen)
        cards = [card for pile in piles for card in pile] + ([view.pending] if view.pending else [])
        _require(Counter(cards) == Counter(DECK), match, "the 48 cards must each be in one place")
        _require(bool(match.legal_moves), match, "there must be a legal move")
        match.apply(match.ask(bots[match.seat]))
    paid = [
        sum(column) for column in zip(*(result.payments for result in match.results), strict=True)
    ]
    expected = tuple(match.variant.starting_points + amount for amount in paid)
    _require(match.totals == expected, match, "the totals must be the sum of the payments")


class _Purity:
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
