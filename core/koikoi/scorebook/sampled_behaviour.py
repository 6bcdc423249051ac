"""Plays random deals to learn what a variant's plugins do, such as which counters they change.

Plugin code cannot be analysed, so the scorebook uses this to choose its questions and warnings.
"""

import contextlib
import random
from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from koikoi.game.deal_loop import deal_on
from koikoi.game.referee import Referee
from koikoi.kernel import codes, seats
from koikoi.kernel.state import State
from koikoi.rules.effects import Add, AddCards, RemoveCards, Reset
from koikoi.rules.moves import legal_moves
from koikoi.rules.result import ledger_of
from koikoi.rules.variant import Variant, cached_per_variant, rulebook
from koikoi.rules.variant_queries import has_stops
from koikoi.util.errors import PluginError, RuleError

_FEWEST_DEALS, _MOST_DEALS = 30, 200
_OF_COUNTERS = (Add, AddCards, RemoveCards, Reset)


@dataclass(frozen=True)
class SampledBehaviour:
    """What was seen in the sample, which may miss something rare. Counters are given by id."""

    changed_in_play: frozenset[str]
    rises: Mapping[str, int]  # each one's highest rise, if it never fell below its start
    pays_in_play: bool
    pays_between_players: bool  # and never with the bank
    # Whether these held in every deal that ran out of cards
    empties_stock: bool
    captures_all: bool


@cached_per_variant
def sample_behaviour(variant: Variant) -> SampledBehaviour:
    book = rulebook(variant)
    is_wanted = book.act_in_play or book.config.cards_need_exhaustion or not has_stops(variant)
    ends, seen = _trials(variant) if is_wanted else ([], set())
    logs = [(end.scored or end).log for end in ends]
    events = [step[-1] for log in logs for step in log if step[0] == codes.LOG_EVENT]
    effects = [event.effect for event in events if event.rule in book.act_in_play]
    payments = [one for end in ends for one in ledger_of(book, end.ledger) if one.in_play]
    ran_out = [end for end in ends if end.scored and end.ending == codes.END_EXHAUSTED]
    return SampledBehaviour(
        frozenset(effect.counter for effect in effects if isinstance(effect, _OF_COUNTERS)),
        dict(_rises(variant, seen)),
        bool(payments),
        bool(payments) and all(None not in (one.payer, one.receiver) for one in payments),
        bool(ran_out) and all(end.stock_top == end.config.deck_size for end in ran_out),
        bool(ran_out) and all(seats.all_captured(e.config, e) == e.config.deck for e in ran_out),
    )


def _trials(variant: Variant) -> tuple[list[State], set[tuple[int, ...]]]:
    """The last state of each deal, and all the values that the counters had."""
    ends: list[State] = []
    seen: set[tuple[int, ...]] = set()
    shown = {row.id for row in variant.counters.values() if row.shown}
    for seed in range(_MOST_DEALS):
        # Stop early once every visible counter has been seen to rise.
        if seed >= _FEWEST_DEALS and shown <= dict(_rises(variant, seen)).keys():
            break
        states = list(_states(variant, seed))
        ends += states[-1:]
        seen |= {state.counters for state in states}
    return ends, seen


def _states(variant: Variant, seed: int) -> Iterator[State]:
    referee, rng = Referee(variant, 0), random.Random(seed)
    with contextlib.suppress(RuleError, PluginError):
        deal_on(referee, seed)
        yield referee.state
        while legal := legal_moves(referee.state):
            referee.apply(rng.choice(list(legal)))
            yield referee.state


def _rises(variant: Variant, seen: set[tuple[int, ...]]) -> Iterator[tuple[str, int]]:
    counters = rulebook(variant).counters
    for row in counters.rows if seen else ():
        places = {counters.place(row.id, side) for side in range(codes.MAX_SEATS)}
        values = {values[place] for values in seen for place in places}
        if row.start <= min(values) and row.start < max(values):
            yield row.id, max(values) - row.start
