"""Finds the facts of a round that the rules read, by trying other values on the kernel."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import reduce
from operator import or_
from typing import Any, Literal, NamedTuple

from koikoi.cards import cards_in, mask_of
from koikoi.errors import PluginError, RuleError
from koikoi.kernel import codes
from koikoi.kernel.state import State
from koikoi.reckoning import unsaid
from koikoi.rules.traits import has_stops, is_played_out, numbers_in_formulas, sets_read
from koikoi.rules.variant import Variant, rulebook
from koikoi.scorebook.entries import Entry
from koikoi.scorebook.settling import ImpossibleError, lay_out, settle

FactKey = Literal[
    "captured",
    "shown",
    "calls",
    "improved",
    "passed_up",
    "counted_as",
    "cards_left",
    "field",
    "dealt_to_field",
    "counters",
    "paid",
    "score",
]


class Fact(NamedTuple):
    """A key of an entry, or of its side `whose`. Calls go by seat. `id` names a counter."""

    key: FactKey
    whose: int | None = None
    id: str = ""


def value_of(entry: Entry, fact: Fact) -> Any:
    if fact.key == "calls":
        return entry.calls.count(fact.whose)
    value = getattr(entry if fact.whose is None else entry.sides[fact.whose], fact.key)
    return dict(value).get(fact.id, 0) if fact.id else value


def was_played_out(variant: Variant, entry: Entry) -> bool:
    """Whether this is the usual end of a game in which nobody stops, and every pile scores."""
    return entry.ending == "exhausted" and is_played_out(variant)


def telling_facts(
    variant: Variant, players: Sequence[str], state: State, entry: Entry
) -> list[Fact]:
    """The facts that have been given, and those for which another value would change anything.

    `state` is the round as it was opened, and the entry's cards must all be named.
    """

    def answer(trial: Mapping[Fact, Any]) -> object:
        ended, tried = state.copy(), entry
        for fact, value in trial.items():
            tried = _with(tried, fact, value)
        try:
            lay_out(variant, ended, tried)
            settle(variant, players, ended, tried)
        except ImpossibleError as error:
            return type(error)
        except (RuleError, PluginError):
            if trial:
                raise  # which passes the trial over
            return None
        carried = [ended.counters[place] for place in sorted(ended.tables.lasting_places)]
        following = ended.next_dealer, ended.next_round, ended.phase, carried
        return ended.scores, ended.totals, ended.wins, following

    others = _other_values(variant, state, entry)
    given = {fact for fact in others if value_of(entry, fact)}
    telling = unsaid.telling_names(others, answer)
    return [fact for fact in others if fact in given or fact in telling]


def _with(entry: Entry, fact: Fact, value: Any) -> Entry:
    if fact.key == "calls":
        assert fact.whose is not None
        earlier = (seat for seat in entry.calls if seat != fact.whose)
        return replace(entry, calls=(*earlier, *[fact.whose] * value))
    if fact.key == "captured":
        others = (one.captured for side, one in enumerate(entry.sides) if side != fact.whose)
        value = cards_in(mask_of(value) & ~sum(map(mask_of, others)))
    holder = entry if fact.whose is None else entry.sides[fact.whose]
    if fact.id:
        value = tuple((dict(holder.counters) | {fact.id: value}).items())
    if fact.whose is None:
        return replace(entry, **{fact.key: value})
    sides = list(entry.sides)
    sides[fact.whose] = replace(sides[fact.whose], **{fact.key: value})
    return replace(entry, sides=tuple(sides))


def _other_values(variant: Variant, state: State, entry: Entry) -> dict[Fact, Sequence[Any]]:
    book, tables = rulebook(variant), state.tables
    own = None if entry.winner is None else tables.side_of[entry.winner]
    free = tables.deck if own is None else tables.deck & ~mask_of(entry.sides[own].captured)
    turns, sides = range(variant.hand_size + 1), range(tables.sides)
    values: dict[Fact, Sequence[Any]] = {}
    if entry.ending != "deal-check":
        if was_played_out(variant, entry):  # so every pile is asked for
            free &= ~mask_of(card for side in entry.sides for card in side.captured)
        else:
            values |= {Fact("captured", side): _piles(free) for side in sides if side != own}
        if has_stops(variant):
            values |= {Fact("calls", seat): turns for seat in range(tables.seats)}
        for side in {tables.side_of[seat] for seat in entry.calls}:
            values[Fact("improved", side)] = (False, True)
            values[Fact("passed_up", side)] = (1, 2)
        is_held = any(mask_of(side.captured) & tables.either_or_card for side in entry.sides)
        if not tables.takes_best_reading and (is_held or entry.counted_as):
            values[Fact("counted_as")] = [*book.sets.readings.values()]
        if own is not None:
            values[Fact("cards_left")] = turns
        values[Fact("field")] = _piles(free & cards_read(variant, "field"))
        counts = sorted({*unsaid.SOME_COUNTS, *numbers_in_formulas(variant)})
        for row in book.counters.rows if book.act_in_play else ():
            owners = sides if row.per == "side" else [None]
            values |= {Fact("counters", whose, row.id): counts for whose in owners if row.shown}
    values[Fact("dealt_to_field")] = _piles(cards_read(variant, "dealt_to_field"))
    return values


def _piles(cards: int) -> list[Sequence[Any]]:
    return [(), *sorted(unsaid.some_piles(cards), key=len)]  # the last is tried in every pair


def cards_read(variant: Variant, pile: Literal["field", "dealt_to_field"]) -> int:
    """The cards that a rule may look for on the field. A plugin may look for any."""
    book = rulebook(variant)
    if book.calls_python:
        return book.tables.deck
    op = codes.OP_ON_FIELD if pile == "field" else codes.OP_DEALT_TO_FIELD
    return reduce(or_, sets_read(variant, op), 0)
