"""What can be known of formulas before any card is dealt. In doubt, anything may happen."""

import ast
import math
import operator
from collections.abc import Callable, Iterable, Mapping
from functools import lru_cache
from itertools import product

from koikoi.kernel import codes, formulas
from koikoi.rules import formula

# These keep the recursion shallow and the search short.
_LONGEST = 200
_MOST_CASES = 2000
_OPERATORS: dict[type, Callable[[int, int], int]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.FloorDiv: operator.floordiv,
    ast.Mod: operator.mod,
    ast.Pow: lambda base, exponent: formulas.power(_held(base), _held(exponent)),
    ast.Lt: operator.lt,
    ast.LtE: operator.le,
    ast.Eq: operator.eq,
    ast.NotEq: operator.ne,
    ast.GtE: operator.ge,
    ast.Gt: operator.gt,
}
_RANGES = {
    "month": (1, codes.MONTHS),
    "is_dealer": (0, 1),
    "round": (1, math.inf),
    "calls": (0, math.inf),
    "opponent_calls": (0, math.inf),
    "cards_left": (0, math.inf),
    "card_points": (0, math.inf),
    "points": (0, math.inf),
    "opponent_points": (0, math.inf),
}


def _held(value: int) -> int:
    return max(-codes.MAX_VALUE, min(value, codes.MAX_VALUE))


def constant(value: object) -> int | None:
    """The value of a number, or of a formula that reads nothing from the game."""
    if isinstance(value, int):
        return int(value)
    tree = _tree(value)
    return _value(tree, {}) if tree and _is_constant(tree) else None


def can_all_hold(conditions: Iterable[object]) -> bool:
    """False only if it is certain that some of these conditions is false in every position."""
    return _can_all_hold(frozenset(c for c in conditions if isinstance(c, int | str)))


@lru_cache(maxsize=1024)
def _can_all_hold(conditions: frozenset[int | str]) -> bool:
    """Each term that reads the game is taken as a free number, which is only ever compared.

    Numbers next to the constants then cover every order that the terms can stand in.
    """
    trees = [tree for condition in conditions if (tree := _tree(condition))]
    terms = [term for tree in trees for term in _terms(tree)]
    names = {term: ast.unparse(term).casefold() for term in terms if not _is_constant(term)}
    ranges = {name: _range(term) for term, name in names.items()}
    marks = {0, *(_value(term, {}) for term in terms if term not in names)}
    marks |= {int(end) for ends in ranges.values() for end in ends if math.isfinite(end)}
    numbers = {mark + step for mark in marks for step in range(-len(ranges), len(ranges) + 1)}
    choices = [[n for n in numbers if low <= n <= high] for low, high in ranges.values()]
    if math.prod(map(len, choices)) > _MOST_CASES:
        return 0 not in conditions
    for case in product(*choices):
        by_name = dict(zip(ranges, case, strict=True))
        given = {term: by_name[name] for term, name in names.items()}
        if all(_value(tree, given) for tree in trees):
            return True
    return False


@lru_cache(maxsize=1024)
def _parsed(text: str) -> ast.expr | None:
    try:
        formula.parse(text)
    except formula.FormulaError:  # it is reported elsewhere
        return None
    return formula.syntax_tree(text)


def _tree(value: object) -> ast.expr | None:
    if isinstance(value, int):
        return ast.Constant(value)
    return _parsed(value) if isinstance(value, str) and len(value) <= _LONGEST else None


def _terms(node: ast.expr) -> list[ast.expr]:
    """The values that a condition compares, or tests for zero."""
    match node:
        case ast.BoolOp():
            return [term for part in node.values for term in _terms(part)]
        case ast.UnaryOp(op=ast.Not()):
            return _terms(node.operand)
        case ast.Compare():
            return [node.left, *node.comparators]
    return [node]


def _is_constant(node: ast.expr) -> bool:
    names = {part.id.lower() for part in ast.walk(node) if isinstance(part, ast.Name)}
    return names.isdisjoint([*formula.VARIABLES, *formula.LOOKUPS])


def _range(term: ast.expr) -> tuple[float, float]:
    match term:
        case ast.Name(id=name) if name.lower() in _RANGES:
            return _RANGES[name.lower()]
        case ast.Call(func=ast.Name(id=name)) if name.lower() in formula.LOOKUPS:
            is_counter = formula.LOOKUPS[name.lower()] in formula.OF_COUNTERS
            return -math.inf if is_counter else 0, math.inf
    return -math.inf, math.inf


def _value(node: ast.expr, given: Mapping[ast.expr, int]) -> int:
    if node in given:
        return given[node]
    children = [part for part in ast.iter_child_nodes(node) if isinstance(part, ast.expr)]
    parts = [_value(part, given) for part in getattr(node, "args", children)]
    match node:
        case ast.Constant(value=int(number)):
            return int(number)
        case ast.Name():
            return formula.TRUTHS[node.id.lower()]
        case ast.UnaryOp(op=ast.Not()):
            return int(not parts[0])
        case ast.UnaryOp():
            return -parts[0] if isinstance(node.op, ast.USub) else parts[0]
        case ast.BinOp():
            return _OPERATORS[type(node.op)](*parts)
        case ast.Compare():
            links = zip(node.ops, parts, parts[1:], strict=False)
            return int(all(_OPERATORS[type(op)](left, right) for op, left, right in links))
        case ast.BoolOp():
            return int(any(parts) if isinstance(node.op, ast.Or) else all(parts))
        case ast.IfExp():
            test, chosen, other = parts
            return chosen if test else other
        case ast.Call(func=ast.Name(id=name)):
            return min(parts) if name.lower() == "min" else max(parts)
    raise AssertionError(f"the parser let {ast.dump(node)} through")
