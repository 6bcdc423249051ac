"""Reads a formula as the builder's choices, if some choices mean exactly what it does.

Sums are first put in a normal form, so `2 < calls`, `calls > 2` and `calls - 3 >= 0` are all alike.
"""

import ast
import operator
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Literal, TypeVar

from koikoi.editor.formula_parts import (
    FLAGS,
    PILES,
    SUMS,
    Amount,
    Clause,
    Condition,
    Count,
    Relation,
    written,
)
from koikoi.rules import formula
from koikoi.rules.sets import SetNames

T = TypeVar("T", Condition, Amount)
# Counts that are never under 0, and have words of their own for "any" and "none"
_COUNTED = (*PILES, *FLAGS, "calls", "opponent_calls", "all_calls", "yaku", "opponent_points")
_REVERSED = {"lead": "deficit", "deficit": "lead"}
_SIGNS = {ast.Lt: "<", ast.LtE: "<=", ast.Eq: "==", ast.NotEq: "!=", ast.GtE: ">=", ast.Gt: ">"}
_OPPOSITES = {"<": ">=", "<=": ">", "==": "!=", "!=": "==", ">=": "<", ">": "<="}
_MIRRORED = {"<": ">", "<=": ">=", "==": "==", "!=": "!=", ">=": "<=", ">": "<"}
_RELATIONS: dict[str, tuple[Relation, int, Callable[[int, int], bool]]] = {
    "<": ("<=", -1, operator.le),
    "<=": ("<=", 0, operator.le),
    "==": ("==", 0, operator.eq),
    "!=": ("!=", 0, operator.ne),
    ">=": (">=", 0, operator.ge),
    ">": (">=", 1, operator.ge),
}


class _BeyondError(Exception):
    """No choices say this."""


@dataclass(frozen=True)
class _Sum:
    """A number, and a multiple of each of some terms. A term is a name and its argument, or ""."""

    terms: dict[tuple[str, str], int]
    number: int = 0

    def plus(self, other: "_Sum", sign: int = 1) -> "_Sum":
        terms = dict(self.terms)
        for term, factor in other.terms.items():
            terms[term] = terms.get(term, 0) + sign * factor
        return _Sum(terms, self.number + sign * other.number)

    def times(self, factor: int) -> "_Sum":
        return _Sum({}).plus(self, factor)

    def as_multiple(self) -> tuple[int, Count]:
        """The terms as so many times one count."""
        (name, argument), factor = next(iter(self.terms.items()), (("", ""), 0))
        for of, signs in SUMS.items():
            terms = {(own, ""): factor * sign for own, sign in signs.items()}
            if self.terms == terms and signs[name] > 0:
                return factor, Count(of)
        is_uniform = all((own, n) == (name, factor) for (own, _), n in self.terms.items())
        if not (name and is_uniform and (name in PILES or len(self.terms) == 1)):
            raise _BeyondError
        return factor, Count(name, tuple(own for _, own in self.terms) if argument else ())


def read_condition(text: str, sets: SetNames) -> Condition | None:
    return _read(text, sets, _Reader(sets).condition)


def read_amount(text: str, sets: SetNames) -> Amount | None:
    return _read(text, sets, _Reader(sets).amount)


def _read(text: str, sets: SetNames, read: Callable[[ast.expr], T]) -> T | None:
    try:
        formula.parse(text)
        parts = read(formula.syntax_tree(text))
        formula.parse(written(parts, sets))  # a product of its numbers may be over the limit
    except (formula.FormulaError, _BeyondError, RecursionError):
        return None
    return parts


class _Reader:
    def __init__(self, sets: SetNames) -> None:
        self._sets = sets

    def condition(self, node: ast.expr) -> Condition:
        match node:
            case ast.UnaryOp(op=ast.Not(), operand=ast.Name(id=name)) if name.lower() in FLAGS:
                pass
            case ast.UnaryOp(op=ast.Not()):
                return replace(self._clauses(node.operand, holds=True), is_negated=True)
        return self._clauses(node, holds=True)

    def _clauses(self, node: ast.expr, holds: bool) -> Condition:
        """That a test holds, or that it fails."""
        match node:
            case ast.UnaryOp(op=ast.Not()):
                return self._clauses(node.operand, not holds)
            case ast.BoolOp():
                parts = [self._clauses(value, holds) for value in node.values]
                return self._joined(parts, isinstance(node.op, ast.And) == holds)
            case ast.Compare():
                sides = [*map(self._sum, (node.left, *node.comparators))]
                signs = [_SIGNS[type(op)] for op in node.ops]
                if holds and (between := _between(sides, signs)):
                    return Condition((between,))
                signs = signs if holds else [_OPPOSITES[sign] for sign in signs]
                links = map(self._comparison, sides, signs, sides[1:])
                return self._joined([Condition((link,)) for link in links], holds)
        return Condition((self._comparison(self._sum(node), "!=" if holds else "==", _Sum({})),))

    def _joined(self, parts: list[Condition], needs_all: bool) -> Condition:
        joint: Literal["and", "or"] = "and" if needs_all else "or"
        clauses: list[Clause] = []
        for part in parts:
            is_alike = part.joint == joint or len(part.clauses) == 1
            clauses += part.clauses if is_alike else [self._as_one_clause(part)]
        return Condition(tuple(clauses), joint if clauses[1:] else "and")

    def _as_one_clause(self, group: Condition) -> Clause:
        """A group in brackets, which can be shown if it asks for any, none or all of some cards."""
        first = group.clauses[0]
        names = dict.fromkeys(name for clause in group.clauses for name in clause.count.names)
        count = Count(first.count.of, tuple(names))
        asked = {(clause.count.of, clause.relation) for clause in group.clauses}
        if count.of in PILES and len(asked) == 1:
            if (group.joint, first.relation) in (("or", "some"), ("and", "none")):
                return Clause(count, first.relation)
            is_of_single_cards = all(one.count.size(self._sets) == 1 for one in group.clauses)
            if (group.joint, first.relation) == ("and", "some") and is_of_single_cards:
                return Clause(count, "all")
        raise _BeyondError

    def _comparison(self, left: _Sum, sign: str, right: _Sum) -> Clause:
        if sign in ("<", ">") and left.terms and right.terms and left.number == right.number:
            (factor, one), (other_factor, other) = left.as_multiple(), right.as_multiple()
            for own, theirs, way in ((one, other, sign), (other, one, _MIRRORED[sign])):
                if own.opponents == theirs and factor == other_factor == 1:
                    return Clause(own, "more" if way == ">" else "fewer")
        difference = left.plus(right, -1)
        factor, count = difference.as_multiple()
        if abs(factor) != 1:
            raise _BeyondError
        sign, number = sign if factor > 0 else _MIRRORED[sign], -factor * difference.number
        if count.of in _REVERSED and number < 0:
            count, sign, number = Count(_REVERSED[count.of]), _MIRRORED[sign], -number
        return self._bound(count, sign, number)

    def _bound(self, count: Count, sign: str, number: int) -> Clause:
        relation, shift, test = _RELATIONS[sign]
        bound = Clause(count, relation, number + shift)
        if count.of not in _COUNTED:
            return bound
        size = count.size(self._sets) if count.of in PILES else None
        if count.of in FLAGS or size == 1:
            without, with_it = (test(n, bound.number) for n in (0, 1))
            return bound if without == with_it else Clause(count, "some" if with_it else "none")
        if number == 0 and sign in (">", "!="):
            return Clause(count, "some")
        if bound.number == 0 and relation in ("<=", "=="):
            return Clause(count, "none")
        return Clause(count, "all") if (relation, number) == ("==", size) else bound

    def amount(self, node: ast.expr) -> Amount:
        match node:
            case ast.Call(func=ast.Name(id=name), args=[one, other]) if name.lower() == "min":
                one, other = (other, one) if isinstance(one, ast.Constant) else (one, other)
                if (inner := self.amount(one)).most is not None:
                    raise _BeyondError
                return replace(inner, most=self._number(other))
            case ast.IfExp():
                base, step = self._number(node.orelse), self._number(node.body)
                return Amount("either", base, step, condition=self.condition(node.test))
            case ast.BinOp(op=ast.Pow()):
                step, exponent = self._number(node.left), self._sum(node.right)
                factor, count = exponent.as_multiple()
                if factor != 1 or exponent.number > 0 or step < 2:
                    raise _BeyondError
                return Amount("doubling", 1, step, count, beyond=-exponent.number)
            case (
                ast.BinOp(left=base_node, op=ast.Mult(), right=ast.BinOp(op=ast.Pow()) as power)
                | ast.BinOp(left=ast.BinOp(op=ast.Pow()) as power, op=ast.Mult(), right=base_node)
            ):
                return replace(self.amount(power), base=self._number(base_node))
        total = self._sum(node)
        step, count = total.as_multiple()
        return Amount("each", total.number, step, count)

    def _number(self, node: ast.expr) -> int:
        if (total := self._sum(node)).terms:
            raise _BeyondError
        return total.number

    def _sum(self, node: ast.expr) -> _Sum:
        match node:
            case ast.Constant(value=int(number)):
                return _Sum({}, int(number))
            case ast.Name(id=name) if name.lower() in formula.TRUTHS:
                return _Sum({}, formula.TRUTHS[name.lower()])
            case ast.Name(id=name):
                return _Sum({(name.lower(), ""): 1})
            case ast.Call(func=ast.Name(id=function), args=[ast.Constant(value=str(name))]):
                if found := self._sets.find(name) if function.lower() in PILES else name:
                    return _Sum({(function.lower(), found): 1})
            case ast.UnaryOp(op=ast.USub() | ast.UAdd()):
                return self._sum(node.operand).times(-1 if isinstance(node.op, ast.USub) else 1)
            case ast.BinOp(op=ast.Add() | ast.Sub()):
                sign = 1 if isinstance(node.op, ast.Add) else -1
                return self._sum(node.left).plus(self._sum(node.right), sign)
            case ast.BinOp(op=ast.Mult()):
                left, right = self._sum(node.left), self._sum(node.right)
                if not (left.terms and right.terms):
                    return left.times(right.number) if left.terms else right.times(left.number)
        raise _BeyondError


def _between(sides: list[_Sum], signs: list[str]) -> Clause | None:
    """The clause for `1 <= calls <= 3` or the like."""
    if len(sides) != 3 or sides[0].terms or sides[2].terms or not {*signs} <= {"<", "<="}:
        return None
    low, middle, high = sides
    factor, count = middle.as_multiple()
    if middle.number or factor != 1:
        return None
    return Clause(count, "between", low.number + (signs[0] == "<"), high.number - (signs[1] == "<"))
