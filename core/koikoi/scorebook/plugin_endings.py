"""Finds the counters at which a plugin ends a round, so that a page can name those endings."""

import contextlib
import random
from collections.abc import Iterator
from dataclasses import dataclass

from koikoi.errors import PluginError, RuleError
from koikoi.game.dealing import deal_on
from koikoi.game.referee import Referee
from koikoi.kernel import codes, turns
from koikoi.kernel.state import State
from koikoi.rules.counters import Counter
from koikoi.rules.moves import legal_moves
from koikoi.rules.variant import Variant, once_a_build, rulebook

_DEALS = 120
_HIGHEST_HEAD_START = 4


@dataclass(frozen=True)
class PluginEnding:
    """`title` is a few words to know it by, and `rule` is what the plugin says of it."""

    title: str
    rule: str


@once_a_build
def plugin_endings(variant: Variant) -> tuple[PluginEnding, ...]:
    """One for each counter that was seen to end a round, or else one for each plugin that may.

    These are only signposts: no score depends on which are found.
    """
    book = rulebook(variant)
    shown = [row for row in book.counters.rows if row.shown and book.act_in_play]
    found: dict[Counter, int] = {}
    for seed in range(_DEALS if shown else 0):
        with contextlib.suppress(RuleError, PluginError):
            found |= _deciding_counts(variant, shown, seed)
    counted = [
        PluginEnding(f"{row.title} reached {n}", row.description) for row, n in found.items()
    ]
    named = [PluginEnding(name, " ".join(book.summaries[name])) for name in book.act_in_play]
    return tuple(counted or named)


def _deciding_counts(
    variant: Variant, shown: list[Counter], seed: int
) -> Iterator[tuple[Counter, int]]:
    """Play a random deal. The counters get a head start, since such endings are rare without."""
    counters, referee, rng = rulebook(variant).counters, Referee(variant, 0), random.Random(seed)
    deal_on(referee, seed)
    state, sides = referee.state.copy(), range(referee.state.tables.sides)
    places = {counters.place(row.id, side): row for row in shown for side in sides}
    for place in places:
        _add(state, place, rng.randint(0, _HIGHEST_HEAD_START))
    before, move = None, 0
    while legal := legal_moves(state):
        before, move = state.copy(), rng.choice(list(legal.values()))
        turns.apply(state, move)
    if before is None or not _is_decreed(state):
        return
    for place, row in places.items():
        # A counter decided it if, at one less, the same move would not have ended the round.
        if state.counters[place] > before.counters[place]:
            _add(lower := before.copy(), place, -1)
            turns.apply(lower, move)
            if not _is_decreed(lower):
                yield row, state.counters[place]


def _add(state: State, place: int, amount: int) -> None:
    values = state.counters
    state.counters = (*values[:place], values[place] + amount, *values[place + 1 :])


def _is_decreed(state: State) -> bool:
    return state.phase >= codes.PHASE_DEAL and state.ending == codes.END_PLUGIN
