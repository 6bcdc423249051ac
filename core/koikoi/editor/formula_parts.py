"""The choices of which the editor builds a condition or an amount, and the formula that they make.

`formula_reading.py` goes the other way.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Literal

from koikoi.rules.sets import Need, SetNames

PILES = ("captured", "opponent_captured", "on_field", "dealt_to_field")
# These are true or false, and are never counted.
FLAGS = ("is_dealer", "is_last_round", "stopped")
# Counts that no single name of a formula gives, as the sign of each name that goes into them
SUMS = {
    "all_calls": {"calls": 1, "opponent_calls": 1},
    "lead": {"total": 1, "opponent_total": -1},
    "deficit": {"opponent_total": 1, "total": -1},
}
# "some", "none" and "all" need no number. "more" and "fewer" compare with the opponent's count.
Relation = Literal["some", "none", "all", ">=", "<=", "==", "!=", "between", "more", "fewer"]
Shape = Literal["each", "doubling", "either"]


@dataclass(frozen=True)
class Count:
    """Something to count: a name of the formula language, or one of `SUMS`.

    `names` has a yaku, a counter, or any number of cards and sets, whose counts are added.
    """

    of: str
    names: tuple[str, ...] = ()

    @property
    def opponents(self) -> "Count":
        return Count(f"opponent_{self.of}", self.names)

    def size(self, sets: SetNames) -> int:
        """The count of a pile that has all of the cards."""
        return sum(sum(sets.weights(Need((name,), count=1), 0).values()) for name in self.names)


@dataclass(frozen=True)
class Clause:
    """One sentence of a condition. "between" runs from `number` to `upper`, and includes both."""

    count: Count
    relation: Relation
    number: int = 0
    upper: int = 0


@dataclass(frozen=True)
class Condition:
    clauses: tuple[Clause, ...]
    joint: Literal["and", "or"] = "and"
    # Whether it holds unless the clauses do
    is_negated: bool = False


@dataclass(frozen=True)
class Amount:
    """A number that depends on the game.

    - "each": `base`, and `step` more for each of `count`
    - "doubling": `base`, times `step` for each of `count` after the first `beyond`
    - "either": `step` if `condition` holds, and otherwise `base`

    Whichever it is, it is never over `most`.
    """

    shape: Shape
    base: int
    step: int
    count: Count | None = None
    beyond: int = 0
    condition: Condition | None = None
    most: int | None = None


def from_json(sent: Mapping[str, Any]) -> Condition | Amount:
    """The reverse of `dataclasses.asdict`."""

    def count(one: Mapping[str, Any]) -> Count:
        return Count(one["of"], tuple(one["names"]))

    def condition(one: Mapping[str, Any]) -> Condition:
        clauses = (Clause(**own | {"count": count(own["count"])}) for own in one["clauses"])
        return Condition(tuple(clauses), one["joint"], one["is_negated"])

    if "clauses" in sent:
        return condition(sent)
    inner = {
        "count": sent["count"] and count(sent["count"]),
        "condition": sent["condition"] and condition(sent["condition"]),
    }
    return Amount(**{**sent, **inner})


def counts_in(parts: Condition | Amount) -> list[Count]:
    if isinstance(parts, Condition):
        return [clause.count for clause in parts.clauses]
    return counts_in(parts.condition) if parts.condition else [parts.count] if parts.count else []


def written(parts: Condition | Amount, sets: SetNames) -> str:
    """The formula, as a person would write it."""
    if isinstance(parts, Condition):
        return _condition(parts, sets)
    amount = _amount(parts, sets)
    return amount if parts.most is None else f"min({amount}, {parts.most})"


def _condition(condition: Condition, sets: SetNames) -> str:
    text = f" {condition.joint} ".join(_clause(clause, sets) for clause in condition.clauses)
    return f"not {_bracketed(text)}" if condition.is_negated else text


def _clause(clause: Clause, sets: SetNames) -> str:
    count, text = clause.count, _count(clause.count)
    match clause.relation:
        case "some":
            is_bare = count.of in FLAGS or (count.of in (*PILES, "yaku") and not count.names[1:])
            return text if is_bare else f"{text} > 0"
        case "none":
            return f"not {text}" if count.of in FLAGS else f"{text} == 0"
        case "all":
            return f"{text} == {count.size(sets)}"
        case "between":
            return f"{clause.number} <= {text} <= {clause.upper}"
        case "more":
            return f"{text} > {_count(count.opponents)}"
        case "fewer":
            return f"{text} < {_count(count.opponents)}"
    return f"{text} {clause.relation} {clause.number}"


def _count(count: Count) -> str:
    if count.of in SUMS:
        (first, _), (second, sign) = SUMS[count.of].items()
        return f"{first} {'+' if sign > 0 else '-'} {second}"
    quoted = (f"'{name}'" if '"' in name else f'"{name}"' for name in count.names)
    return " + ".join(f"{count.of}({name})" for name in quoted) or count.of


def _amount(amount: Amount, sets: SetNames) -> str:
    base, step = amount.base, amount.step
    if amount.condition:
        return f"{step} if {_condition(amount.condition, sets)} else {base}"
    assert amount.count
    count = _count(amount.count)
    if amount.shape == "doubling":
        exponent = f"{count} - {amount.beyond}" if amount.beyond else count
        power = f"{step} ** {_bracketed(exponent)}"
        return power if base == 1 else f"{base} * {power}"
    if step < 0 and base:
        return f"{base} - {_bracketed(count) if step == -1 else _multiple(-step, count)}"
    each = _multiple(step, count)
    return f"{base} + {each}" if base > 0 else f"{each} - {-base}" if base else each


def _multiple(factor: int, count: str) -> str:
    return count if factor == 1 else f"{factor} * {_bracketed(count)}"


def _bracketed(text: str) -> str:
    return f"({text})" if " " in text else text
