"""Finds which parts of a position were left unsaid, and could have changed its score.

It tries other values on the kernel, so it sees into formulas and plugins alike.
"""

import random
from collections.abc import Callable, Mapping, Sequence
from itertools import combinations
from typing import Any, TypeVar

from koikoi.cards import cards_in, mask_of
from koikoi.errors import PluginError, RuleError
from koikoi.kernel import codes
from koikoi.rules.counters import Counter
from koikoi.rules.traits import numbers_in_formulas
from koikoi.rules.variant import Variant, rulebook

# What `Variant.score` takes each of its arguments to be, if it is not given
_ASSUMPTIONS = {
    "round": "this is round 1",
    "is_dealer": "you did not deal",
    "calls": "you have not called {call}",
    "opponent_calls": "no opponent has called {call}",
    "cards_left": "your hand is empty",
    "total": "your match total is 0",
    "opponent_total": "your opponent's match total is 0",
    "opponent_captured": "no opponent has captured anything",
    "field": "the field is empty",
    "dealt_to_field": "no card that matters was dealt to the field",
}
_MIXED_TRIALS = 100
_SOME_TOTALS = (-100, -1, 1, 10, 30, 100, 1000)
SOME_COUNTS = (-1, 0, 1, 2, 3, 10)

Given = Mapping[str, Any]
Name = TypeVar("Name")


def assumptions(variant: Variant) -> dict[str, str]:
    """What is taken for each thing that is not given. A counter goes as in `counters.sweeps`."""
    words = {name: text.format(call=variant.call) for name, text in _ASSUMPTIONS.items()}
    for name, counter in _counters(variant).items():
        whose = "the table's" if counter.per == "table" else "your"
        if name.startswith("opponent_"):
            whose = "your opponent's" if rulebook(variant).tables.sides == 2 else "each opponent's"
        words[name] = f"{whose} count of {counter.title} is {counter.start}"
    return words


def _counters(variant: Variant) -> dict[str, Counter]:
    rows = rulebook(variant).counters.rows
    theirs = {f"opponent_counters.{row.id}": row for row in rows if row.per == "side"}
    return {f"counters.{row.id}": row for row in rows} | theirs


def _with(given: Given, trial: Given) -> Given:
    """The arguments, with some more values."""
    joined = dict(given)
    for name, value in trial.items():
        argument, _, counter = name.partition(".")
        joined[argument] = {**joined.get(argument, {}), counter: value} if counter else value
    if "field" in trial and "opponent_captured" in trial:
        joined["field"] = set(trial["field"]) - set(trial["opponent_captured"])
    return joined


def telling_assumptions(
    variant: Variant, captured: int, given: Given, answer: Callable[[Given], object]
) -> list[str]:
    """The arguments that `given` lacks, for which some other value gives another `answer`."""
    others = _other_values(variant, captured, given)
    counters = rulebook(variant).counters
    said = set(given)
    for argument in ("counters", "opponent_counters"):
        rows = (counters.row(name) for name in given.get(argument, ()))
        said |= {f"{argument}.{row.id}" for row in rows}
    names = [name for name in assumptions(variant) if name not in said]
    unsaid = {name: others[name] for name in names if others[name]}
    return telling_names(unsaid, lambda trial: answer(_with(given, trial)))


def telling_names(
    unsaid: Mapping[Name, Sequence[Any]], answer: Callable[[Mapping[Name, Any]], object]
) -> list[Name]:
    """The names for which one of their values changes the `answer` to a trial of some values."""
    trials = [{name: value} for name, values in unsaid.items() for value in values]
    # Some matter only together, as in `is_dealer and calls`.
    trials += [{name: unsaid[name][-1] for name in pair} for pair in combinations(unsaid, 2)]
    rng = random.Random(0)
    for _ in range(_MIXED_TRIALS):
        trial = {name: rng.choice(values) for name, values in unsaid.items() if rng.random() < 0.6}
        trials.append(trial)
    telling: set[Name] = set()
    as_given = answer({})
    for trial in trials:
        if trial.keys() <= telling:
            continue
        try:
            with_all = answer(trial)
            for name in trial.keys() - telling:
                without = {other: value for other, value in trial.items() if other != name}
                if with_all != (answer(without) if without else as_given):
                    telling.add(name)
        except (RuleError, PluginError):
            continue  # the rules need not cope with a position that may never arise
    return [name for name in unsaid if name in telling]


def _other_values(variant: Variant, captured: int, given: Given) -> dict[str, Sequence[Any]]:
    taken = captured | mask_of([*given.get("field", ()), *given.get("opponent_captured", ())])
    named, deck = numbers_in_formulas(variant), rulebook(variant).tables.deck
    last_round = variant.rounds or codes.MAX_ROUNDS
    last_round += rulebook(variant).tables.extra_rounds
    rounds = {*range(2, codes.MONTHS + 1), *named, last_round}
    turns = range(1, variant.hand_size + 1)
    totals = sorted({*_SOME_TOTALS, *named})
    return {
        "round": sorted(number for number in rounds if 1 < number <= last_round),
        "is_dealer": [True],
        **dict.fromkeys(("calls", "opponent_calls", "cards_left"), turns),
        **dict.fromkeys(("total", "opponent_total"), totals),
        **dict.fromkeys(("opponent_captured", "field"), some_piles(deck & ~taken)),
        "dealt_to_field": some_piles(deck),
        **{
            name: sorted({*SOME_COUNTS, *named} - {counter.start})
            for name, counter in _counters(variant).items()
        },
    }


def some_piles(cards: int) -> list[Sequence[Any]]:
    """Each card alone, and longer and longer runs of them."""
    listed = cards_in(cards)
    runs = [listed[:size] for size in range(len(listed), 1, -4)]
    return [*((card,) for card in listed), *runs]
