"""Finds and words the assumptions of `koikoi score`: facts that were read but not given."""

from collections.abc import Mapping
from typing import Any

from koikoi.rules.counters import Counter
from koikoi.rules.tracing import Read
from koikoi.rules.variant import Variant, rulebook
from koikoi.rules.variant_queries import has_stops
from koikoi.util.messages import msg

# The arguments of `assumed_state`
Given = Mapping[str, Any]


def assumptions(variant: Variant, given: Given) -> dict[str, str]:
    """The wording of each possible assumption, by argument. A counter's key is `counters.ID`."""
    words = _usual_assumptions(variant.call)
    if given.get("opponent_calls"):
        words["opponent_calls"] = msg("no other opponent has called {call}", call=variant.call)
    if given.get("opponent_captured"):
        words["opponent_captured"] = msg("no other opponent has captured anything")
    rows = rulebook(variant).counters.rows
    words |= {f"counters.{row.id}": _own_count(row) for row in rows}
    for row in (row for row in rows if row.per == "side"):
        words[f"opponent_counters.{row.id}"] = _opponents_count(variant, given, row)
    return words


def _usual_assumptions(call: str) -> dict[str, str]:
    """What `koikoi score` assumes for each argument that is not given at all."""
    return {
        # Translators: These, and the counts below, are the items of "Assumed that {facts}."
        "round": msg("this is round 1"),
        "seat": msg("you are in the first seat"),
        "is_dealer": msg("you did not deal"),
        "wins_in_a_row": msg("you did not win the round before"),
        "calls": msg("you have not called {call}", context="assumed", call=call),
        "opponent_calls": msg("no opponent has called {call}", context="assumed", call=call),
        "last_caller": msg("the opponents called in their order of play"),
        "cards_left": msg("your hand is empty", context="assumed"),
        "total": msg("your match total is 0"),
        "opponent_total": msg("your opponent's match total is 0"),
        "opponent_captured": msg("no opponent has captured anything"),
        "field": msg("the field is empty", context="assumed"),
        "dealt_to_field": msg("no card that matters was dealt to the field"),
    }


_ARGUMENTS = frozenset(_usual_assumptions(""))


def _own_count(row: Counter) -> str:
    if row.per == "table":
        return msg("the table's count of {counter} is {n}", counter=row.title, n=row.start)
    return msg("your count of {counter} is {n}", counter=row.title, n=row.start)


def _opponents_count(variant: Variant, given: Given, row: Counter) -> str:
    title, start = row.title, row.start
    if rulebook(variant).config.sides == 2:
        return msg("your opponent's count of {counter} is {n}", counter=title, n=start)
    if any(row.id in one for one in given.get("opponent_counters", ())):
        return msg("each other opponent's count of {counter} is {n}", counter=title, n=start)
    return msg("each opponent's count of {counter} is {n}", counter=title, n=start)


def missing_fact(variant: Variant, given: Given, read: Read) -> str:
    """The name of the argument that would have answered a read, or "" if none is missing."""
    name = {"dealer": "is_dealer"}.get(read.name, read.name)
    is_only_round = variant.rounds == 1 and not rulebook(variant).config.extra_rounds
    if (name == "round" and is_only_round) or (name == "calls" and not has_stops(variant)):
        return ""
    value = given.get(name)
    config, seat = rulebook(variant).config, given.get("seat", 0)
    owners = config.seats if name == "cards_left" else config.sides
    # An opponent's values are listed in turn order.
    if place := read.whose is not None and (read.whose - seat) % owners:
        name = f"opponent_{name}"
        value = dict(enumerate(given.get(name, ()), 1)).get(place)
    if read.name == "counters":
        return "" if read.id in (value or {}) else f"{name}.{read.id}"
    if name == "opponent_total":  # the last that is given stands for the rest
        value = given.get(name) or None
    return name if name in _ARGUMENTS and value is None else ""
