"""What differs between two variants' rules, however each was written."""

from collections.abc import Iterator, Mapping
from dataclasses import asdict, dataclass, fields
from typing import Any

from koikoi.rules import formula
from koikoi.rules.build import ROW_TYPES
from koikoi.rules.cards import DECK, JOKERS, MONTH_CARDS
from koikoi.rules.people import Handicap
from koikoi.rules.plugin_code import PluginCode
from koikoi.rules.rows import DealCheck, conditions_of
from koikoi.rules.sets import Need
from koikoi.rules.settings import SEAT_NAMES
from koikoi.rules.variant import FORMULA_KEYS, Variant, rulebook
from koikoi.util.text import fold

_NOT_SETTINGS = ("name", "description", "source", "cards", "plugins", "warnings", *ROW_TYPES)
_NOT_SETTINGS += ("notes", "descriptions", "counters")
_FORMULA_KEYS = (*FORMULA_KEYS, "points", "add", "times", "when")
_LABELS = ("id", "name", "japanese", "description")
SETTINGS = [f.name for f in fields(Variant) if f.name not in _NOT_SETTINGS and f.name[0] != "_"]


@dataclass(frozen=True)
class Change:
    """One difference: a top-level `key`, or `aspect` of the row, card or plugin `subject`.

    For rows, `before` and `after` are the whole rows, and for a plugin all its options. None
    means that there is none. With no `subject`, an `aspect` is one entry of a key that has several,
    such as a seat under `handicaps`. For an option that is a table, `within` leads to the entry.
    """

    key: str
    before: Any
    after: Any
    subject: str = ""
    aspect: str = ""
    within: tuple[str, ...] = ()


def differences(first: Variant, second: Variant) -> list[Change]:
    """Every change in the rules from `first` to `second`. Names and notes are not rules."""
    changes = [change for key in SETTINGS for change in _setting_changes(key, first, second)]
    # An added or removed joker is reported once, as a setting, and not again here.
    for card in (*DECK, *(joker for joker in JOKERS if joker in first.deck & second.deck)):
        before, after = (tags_of(card.id, variant) for variant in (first, second))
        if {fold(t): w for t, w in before.items()} != {fold(t): w for t, w in after.items()}:
            changes.append(Change("cards", before, after, card.id))
    for table in ROW_TYPES:
        for subject, old, new in _paired(getattr(first, table), getattr(second, table)):
            if old is None or new is None:
                changes.append(Change(table, old, new, subject))
                continue
            aspects = [spec.name for spec in fields(old) if spec.name not in _LABELS]
            changes += [
                Change(table, old, new, subject, aspect)
                for aspect in aspects
                if _aspect(old, aspect, first, second) != _aspect(new, aspect, second, first)
            ]
    return [*changes, *_plugin_changes(first, second), *_counter_changes(first, second)]


def _setting_changes(key: str, first: Variant, second: Variant) -> Iterator[Change]:
    old, new = _entries(key, first), _entries(key, second)
    for aspect in old:
        if _meaning(old[aspect], key, first) != _meaning(new[aspect], key, second):
            yield Change(key, old[aspect], new[aspect], aspect=aspect)


def _entries(key: str, variant: Variant) -> dict[str, Any]:
    """The parts of a setting that are compared one by one. Most have one, which has no name."""
    if key == "handicaps":
        return {seat: variant.handicaps.get(seat, Handicap()) for seat in SEAT_NAMES}
    return asdict(variant.sitting_out) if key == "sitting_out" else {"": getattr(variant, key)}


def _counter_changes(first: Variant, second: Variant) -> Iterator[Change]:
    """Changes to the counters that players see. Hidden ones are internal to their plugins."""
    shown = ({c.id: c for c in v.counters.values() if c.shown} for v in (first, second))
    for name, old, new in _paired(*shown):
        if not (old and new) or (old.per, old.lasts, old.start) != (new.per, new.lasts, new.start):
            yield Change("counters", old, new, name)


def _plugin_changes(first: Variant, second: Variant) -> Iterator[Change]:
    for name, old, new in _paired(first.plugins, second.plugins):
        if old is None or new is None:
            yield Change("plugins", old, new, name)
            continue
        for option, *within in _differing(old, new):
            yield Change("plugins", old, new, name, option, tuple(within))
    before, after = (
        [name for name in a.plugins if name in b.plugins]
        for a, b in ((first, second), (second, first))
    )
    if before != after:
        yield Change("plugins", before, after, aspect="order")


def _differing(old: Mapping[str, Any], new: Mapping[str, Any]) -> Iterator[tuple[str, ...]]:
    """The keys that lead to each entry that differs, at any depth."""
    for key in dict.fromkeys([*old, *new]):
        if isinstance(old.get(key), Mapping) and isinstance(new.get(key), Mapping):
            yield from ((key, *within) for within in _differing(old[key], new[key]))
        elif key not in old or key not in new or old[key] != new[key]:
            yield (key,)


def tags_of(card: str, variant: Variant) -> dict[str, int]:
    """A card's tags and their weights."""
    return {tag: cards[card] for tag, cards in rulebook(variant).sets.tags.items() if card in cards}


def _paired(first: Mapping[str, Any], second: Mapping[str, Any]) -> Iterator[tuple[str, Any, Any]]:
    old, new = ({fold(key): key for key in rows} for rows in (first, second))
    for slot, key in (old | new).items():
        yield key, first.get(old.get(slot, "")), second.get(new.get(slot, ""))


def _aspect(row: Any, aspect: str, own: Variant, other: Variant) -> object:
    value = getattr(row, aspect)
    if aspect == "needs":
        needs = map(Need.read, value)
        return sorted(
            str((sorted(map(fold, n.of)), n.count, sorted(map(fold, n.excluded)), n.extra))
            for n in needs
        )
    if aspect == "when" and isinstance(row, DealCheck):
        return _meaning(value, aspect, own)
    if aspect == "when":
        return {_meaning(part, aspect, own) for part in conditions_of(row)} - {1}
    if aspect == "replaces":
        # A removed yaku is reported once, and not again for each yaku that replaced it.
        return set(map(fold, value)) & set(map(fold, own.yaku)) & set(map(fold, other.yaku))
    if aspect == "per_payer":  # a lone opponent is the payer anyway
        return value and any(rulebook(variant).config.sides > 2 for variant in (own, other))
    if aspect == "points" and isinstance(row, DealCheck) and row.then not in ("win", "pay"):
        return None
    if aspect == "group":
        return fold(value)
    return sorted(value) if aspect == "months" else _meaning(value, aspect, own)


def _meaning(value: Any, key: str, variant: Variant) -> Any:
    """A value in a normal form, which is equal for two spellings of the same rule."""
    if isinstance(value, PluginCode):
        return (value.plugin, value.role)
    if key in ("leave_out", "card_values"):
        config = rulebook(variant).config
        return config.card_values if key == "card_values" else MONTH_CARDS & config.deck
    if key in ("may_stop", "may_call") and isinstance(value, int):
        return bool(value)
    if not isinstance(value, str) or key not in _FORMULA_KEYS:
        return value
    sets = rulebook(variant).sets
    return tuple(
        (step.op, step.argument, step.target, fold(sets.find(step.name) or step.name))
        for step in formula.parse(value)
    )
