"""The three kinds of rule row: `Yaku`, `Modifier` and `DealCheck`."""

import copyreg
from collections.abc import Callable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass
from types import MappingProxyType
from typing import Any, Literal, TypeAlias

from koikoi.rules.counters import Counter
from koikoi.rules.history import History
from koikoi.rules.position import Pile, Position
from koikoi.rules.row_names import Named, title_from

Value: TypeAlias = int | str | Callable[[Position], int] | Callable[[Position, History], int]
Condition: TypeAlias = Value | Mapping[str, Value]
Needs: TypeAlias = Sequence[str | Mapping[str, Any]]


def _read_only(items: dict[Any, Any]) -> MappingProxyType[Any, Any]:
    return MappingProxyType(items)


# Rows, and the tables and results that koikoi hands out, hold read-only mappings. Python cannot
# pickle or deep-copy one of those until it is told how.
copyreg.pickle(MappingProxyType, lambda mapping: (_read_only, (dict(mapping),)))


@dataclass(frozen=True)
class Yaku:
    """A scoring combination. `points` and `when` take a number, a formula or a function."""

    id: str
    _: KW_ONLY
    points: Value
    needs: Needs = ()
    when: Condition | None = None
    replaces: Sequence[str] | Mapping[str, bool] = ()
    alone: bool = True
    name: str = ""
    japanese: str = ""
    description: str = ""
    months: Sequence[int] = ()
    for_each: bool = False
    prompts: bool = True


@dataclass(frozen=True)
class Modifier:
    """A change to the winner's score: give `add` or `times`."""

    id: str
    _: KW_ONLY
    name: str = ""
    add: Value | None = None
    times: Value | None = None
    when: Condition | None = None
    japanese: str = ""
    description: str = ""
    per_payer: bool = False
    applies_to: Literal["yaku", "everything"] = "yaku"


@dataclass(frozen=True)
class DealCheck:
    """A test of the dealt cards. YAML's `in` is `in_` here, since Python reserves the word."""

    id: str
    _: KW_ONLY
    then: Literal["win", "redeal", "draw", "capture", "pay"]
    in_: Literal["hand", "field"] = "hand"
    months: Sequence[int] = ()
    needs: Needs = ()
    when: Callable[[Pile], bool] | None = None
    points: int | str | None = None
    group: str = ""
    name: str = ""
    japanese: str = ""
    description: str = ""


def conditions_of(row: Yaku | Modifier) -> list[Value]:
    """The parts of a row's `when`, sorted by label so that a file's key order cannot matter."""
    if isinstance(row.when, Mapping):
        return [row.when[label] for label in sorted(row.when)]
    return [] if row.when is None else [row.when]


def title_of(row: Yaku | Modifier | DealCheck | Counter) -> str:
    """A row's name, or else its id in title case."""
    return row.name or title_from(row.id)


def named(row: Yaku) -> Named:
    """What a yaku is called."""
    return Named(row.id, row.name, row.japanese)
