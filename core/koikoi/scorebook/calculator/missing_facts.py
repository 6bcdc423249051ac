"""Finds and words the assumptions of `koikoi score`: facts that were read but not given."""

from collections.abc import Mapping
from typing import Any

from koikoi.rules.counters import Counter
from koikoi.rules.tracing import Read
from koikoi.rules.variant import Variant, rulebook
from koikoi.rules.variant_queries import has_stops

# What `koikoi score` assumes for each argument that is not given
_ASSUMPTIONS = {
    "round": "this is round 1",
    "is_dealer": "you did not deal",
    "calls": "you have not called {call}",
    "opponent_calls": "no {other}opponent has called {call}",
    "last_caller": "the opponents called in their order of play",
    "cards_left": "your hand is empty",
    "total": "your match total is 0",
    "opponent_total": "your opponent's match total is 0",
    "opponent_captured": "no {other}opponent has captured anything",
    "field": "the field is empty",
    "dealt_to_field": "no card that matters was dealt to the field",
}

# The arguments of `assumed_state`
Given = Mapping[str, Any]


def assumptions(variant: Variant, given: Given) -> dict[str, str]:
    """The wording of each possible assumption, by argument. A counter's key is `counters.ID`."""
    words = {
        name: text.format(call=variant.call, other="other " if given.get(name) else "")
        for name, text in _ASSUMPTIONS.items()
    }
    for name, counter in _counters(variant).items():
        whose = "the table's" if counter.per == "table" else "your"
        if name.startswith("opponent_"):
            is_begun = any(counter.id in one for one in given.get("opponent_counters", ()))
            each = "each other opponent's" if is_begun else "each opponent's"
            whose = "your opponent's" if rulebook(variant).config.sides == 2 else each
        words[name] = f"{whose} count of {counter.title} is {counter.start}"
    return words


def _counters(variant: Variant) -> dict[str, Counter]:
    rows = rulebook(variant).counters.rows
    theirs = {f"opponent_counters.{row.id}": row for row in rows if row.per == "side"}
    return {f"counters.{row.id}": row for row in rows} | theirs


def missing_fact(variant: Variant, given: Given, read: Read) -> str:
    """The name of the argument that would have answered a read, or "" if none is missing."""
    name = {"dealer": "is_dealer"}.get(read.name, read.name)
    is_only_round = variant.rounds == 1 and not rulebook(variant).config.extra_rounds
    if (name == "round" and is_only_round) or (name == "calls" and not has_stops(variant)):
        return ""
    value = given.get(name)
    if read.whose:  # an opponent: their values are listed in turn order
        name = f"opponent_{name}"
        value = dict(enumerate(given.get(name, ()), 1)).get(read.whose)
    if read.name == "counters":
        return "" if read.id in (value or {}) else f"{name}.{read.id}"
    if name == "opponent_total":  # the last that is given stands for the rest
        value = given.get(name) or None
    return name if name in _ASSUMPTIONS and value is None else ""
