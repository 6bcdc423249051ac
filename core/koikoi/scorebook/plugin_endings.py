"""Finds the ways in which plugins can end a round, so that the entry form can list them."""

import contextlib
import random
from collections.abc import Iterator
from dataclasses import dataclass

from koikoi.game.deal_loop import deal_on
from koikoi.game.referee import Referee
from koikoi.hooks.loading import plugin_of
from koikoi.hooks.rule_text import rule_text
from koikoi.kernel import codes, effects, ledger, turns
from koikoi.kernel.state import State
from koikoi.rules.counters import Counter
from koikoi.rules.moves import legal_moves
from koikoi.rules.plugin_code import rule_name
from koikoi.rules.variant import Variant, cached_per_variant, rulebook
from koikoi.util.errors import PluginError, RuleError
from koikoi.util.messages import capitalised, msg, paragraph

_DEALS = 120
_HIGHEST_HEAD_START = 4
_MOST_DECREES = 4  # a reason may have a number in it, and so differ from deal to deal


@dataclass(frozen=True)
class PluginEnding:
    """One such ending, with a short `title` and the plugin's own description as `rule`.

    It `is_fixed` if it gave a score of its own, and not that of the winner's yaku.
    """

    title: str
    rule: str
    is_fixed: bool


@cached_per_variant
def plugin_endings(variant: Variant) -> tuple[PluginEnding, ...]:
    """The endings seen in random deals, named by the counter that caused each, or by the plugin.

    They are only labels: no score depends on which are found.
    """
    book = rulebook(variant)
    by_counter: dict[Counter, PluginEnding] = {}
    by_decree: dict[tuple[str, str], PluginEnding] = {}
    for seed in range(_DEALS if book.act_in_play else 0):
        with contextlib.suppress(RuleError, PluginError):
            if ending := _decreed_deal(variant, seed):
                *_, ended = ending
                counts, is_fixed = [*_deciding_counts(variant, *ending)], ended.decreed_score >= 0
                for row, n in counts:
                    title = msg("{counter} reached {n}", counter=row.title, n=n)
                    by_counter[row] = PluginEnding(title, row.description, is_fixed)
                if not counts:
                    by_decree[ended.decree] = _by_decree(variant, *ended.decree, is_fixed)
    return (*by_counter.values(), *list(by_decree.values())[:_MOST_DECREES])


def _by_decree(variant: Variant, plugin: str, why: str, is_fixed: bool) -> PluginEnding:
    """An ending by the plugin's own reason for it, or else by all that it says of itself."""
    if why:
        return PluginEnding(capitalised(why), "", is_fixed)
    rule = paragraph(*rule_text(plugin_of(variant, plugin), variant))
    return PluginEnding(rule_name(plugin), rule, is_fixed)


def _shown_counters(variant: Variant, state: State) -> dict[int, Counter]:
    """The counters that players see, by their index in `State.counters`."""
    counters, sides = rulebook(variant).counters, range(state.config.sides)
    return {
        counters.place(row.id, side): row for row in counters.rows if row.shown for side in sides
    }


def _decreed_deal(variant: Variant, seed: int) -> tuple[State, int, State] | None:
    """Play a random deal. If a plugin ends it, return (state before, last move, state after).

    The counters start higher and the totals lower than usual, or such endings would be too rare.
    """
    referee, rng = Referee(variant, 0), random.Random(seed)
    deal_on(referee, seed)
    state = referee.state.copy()
    for place in _shown_counters(variant, state):
        _add(state, place, rng.randint(0, _HIGHEST_HEAD_START))
    loss = rng.randint(0, max(variant.starting_points, 0))
    effects.pay(state, ledger.entry(0, codes.BANK, loss, codes.FOR_PLUGIN_IN_PLAY, ("", "")))
    ending = None
    while legal := legal_moves(state):
        ending = state.copy(), (move := rng.choice(list(legal.values()))), state
        turns.apply(state, move)
    return ending if _is_decreed(state) else None


def _deciding_counts(
    variant: Variant, before: State, move: int, ended: State
) -> Iterator[tuple[Counter, int]]:
    """Each counter that the move raised, if one less would not have ended the round."""
    for place, row in _shown_counters(variant, before).items():
        if ended.counters[place] > before.counters[place]:
            _add(lower := before.copy(), place, -1)
            turns.apply(lower, move)
            if not _is_decreed(lower):
                yield row, ended.counters[place]


def _add(state: State, place: int, amount: int) -> None:
    values = state.counters
    state.counters = (*values[:place], values[place] + amount, *values[place + 1 :])


def _is_decreed(state: State) -> bool:
    return state.phase >= codes.PHASE_DEAL and state.ending == codes.END_PLUGIN
