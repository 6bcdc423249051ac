"""Static analysis of formulas: their range of values, and whether conditions can hold.

The answers are conservative. When a formula is too complex to analyse, any value is assumed
possible.
"""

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
    ast.Pow: lambda base, exponent: formulas.power(_clamped(base), _clamped(exponent)),
    ast.Lt: operator.lt,
    ast.LtE: operator.le,
    ast.Eq: operator.eq,
    ast.NotEq: operator.ne,
    ast.GtE: operator.ge,
    ast.Gt: operator.gt,
}
# The lower and upper bound of a value
Span = tuple[int, int]
# Gives the span of a variable or function, from its name and its argument: ("captured", "bright")
Bounds = Callable[[str, str], Span]
# A game stops at a value beyond this limit, so in a span it stands for infinity.
UNBOUNDED = codes.MAX_VALUE
ANY = (-UNBOUNDED, UNBOUNDED)
# The variables that are true or false
YES_OR_NO = ("is_dealer", "is_last_round", "stopped")
_COUNT = (0, UNBOUNDED)
_RANGES = {
    "month": (1, codes.MONTHS),
    **dict.fromkeys(YES_OR_NO, (0, 1)),
    "round": (1, UNBOUNDED),
    **dict.fromkeys(("total", "opponent_total", "counter", "opponent_counter"), ANY),
}


def _clamped(value: int) -> int:
    return max(-UNBOUNDED, min(value, UNBOUNDED))


def constant(value: object) -> int | None:
    """The value of a number, or of a formula that reads nothing from the game."""
    if isinstance(value, int):
        return int(value)
    tree = _tree(value)
    return _value(tree, {}) if tree and _is_constant(tree) else None


def usual_bounds(name: str, _argument: str) -> Span:
    """The span of a variable or function under any rules."""
    return _RANGES.get(name, _COUNT)


def match_bounds(last: int) -> Bounds:
    """The same, where no round comes after the one numbered `last`."""
    known = {"round": (1, last), "month": (1, min(last, codes.MONTHS))}
    return lambda name, argument: known.get(name) or usual_bounds(name, argument)


def cut_short(value: object, last: int) -> list[tuple[str, str, bool]]:
    """The comparisons in a formula that have only one outcome, because the match ends by `last`.

    Each comes with the variable that it reads, `round` or `month`, and with that outcome.
    """
    tree = _parsed(value) if isinstance(value, str) else None
    found = []
    for part in ast.walk(tree) if tree else ():
        read = sorted(_names(part) & {"round", "month"}) if isinstance(part, ast.Compare) else []
        if read and (short := span(test := ast.unparse(part), match_bounds(last))) != (0, 1):
            # `round <= 12` is as true of a full year, so it has lost nothing.
            longer = match_bounds(max(last, codes.MONTHS)) if short[0] else usual_bounds
            if span(test, longer) != short:
                found.append((test, read[-1], bool(short[0])))
    return found


def span(value: object, bounds: Bounds = usual_bounds) -> Span:
    """The lower and upper bound of a number, a formula or a plugin's function."""
    return _span(tree, bounds) if (tree := _tree(value)) else ANY


def can_all_hold(conditions: Iterable[object], bounds: Bounds = usual_bounds) -> bool:
    """Whether the conditions might all be true at once. False means that they never can."""
    readable = frozenset(c for c in conditions if isinstance(c, int | str))
    if bounds is usual_bounds:
        return _can_usually_hold(readable)
    return _can_hold(readable, bounds)


@lru_cache(maxsize=1024)
def _can_usually_hold(conditions: frozenset[int | str]) -> bool:
    return _can_hold(conditions, usual_bounds)


def _can_hold(conditions: frozenset[int | str], bounds: Bounds) -> bool:
    trees = [tree for condition in conditions if (tree := _tree(condition))]
    return 0 not in conditions and True in _outcomes(trees, bounds)


def _outcomes(trees: list[ast.expr], bounds: Bounds) -> set[bool]:
    """The truth values that the conjunction of these tests can take.

    Each term that reads the game is treated as an independent variable. Terms are only compared, so
    trying the numbers near each constant covers every possible ordering.
    """
    terms = [term for tree in trees for term in _terms(tree)]
    names = {term: ast.unparse(term).casefold() for term in terms if not _is_constant(term)}
    ranges = {name: _span(term, bounds) for term, name in names.items()}
    marks = {0, *(_value(term, {}) for term in terms if term not in names)}
    marks |= {end for ends in ranges.values() for end in ends if abs(end) < UNBOUNDED}
    numbers = {mark + step for mark in marks for step in range(-len(ranges), len(ranges) + 1)}
    choices = [[n for n in numbers if low <= n <= high] or [low] for low, high in ranges.values()]
    if math.prod(map(len, choices)) > _MOST_CASES:
        return {True, False}
    outcomes = set()
    for case in product(*choices):
        by_name = dict(zip(ranges, case, strict=True))
        given = {term: by_name[name] for term, name in names.items()}
        outcomes.add(all(_value(tree, given) for tree in trees))
        if len(outcomes) == 2:
            break
    return outcomes


@lru_cache(maxsize=1024)
def _parsed(text: str) -> ast.expr | None:
    try:
        formula.parse(text)
    except formula.FormulaError:  # the loader reports it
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
    return _names(node).isdisjoint([*formula.VARIABLES, *formula.LOOKUPS])


def _names(node: ast.AST) -> set[str]:
    return {part.id.lower() for part in ast.walk(node) if isinstance(part, ast.Name)}


def _span(node: ast.expr, bounds: Bounds) -> Span:
    """Interval arithmetic, which may give a wider span than play can reach."""
    match node:
        case _ if _is_constant(node):
            return (_value(node, {}),) * 2
        case ast.Name(id=name):
            return bounds(name.lower(), "")
        case ast.Call(func=ast.Name(id=name), args=[ast.Constant(value=str(argument))]):
            return bounds(name.lower(), argument)
        case ast.Call(func=ast.Name(id=name)):
            lows, highs = zip(*(_span(part, bounds) for part in node.args), strict=True)
            pick = min if name.lower() == "min" else max
            return pick(lows), pick(highs)
        case ast.UnaryOp(op=ast.USub()):
            low, high = _span(node.operand, bounds)
            return -high, -low
        case ast.BinOp():
            return _span_of_arithmetic(node.op, _span(node.left, bounds), _span(node.right, bounds))
        case ast.IfExp():
            surely, possibly = _truth(node.test, bounds)
            branches = [node.body] * bool(possibly) + [node.orelse] * (not surely)
            lows, highs = zip(*(_span(branch, bounds) for branch in branches), strict=True)
            return min(lows), max(highs)
    return _truth(node, bounds)


def _truth(test: ast.expr, bounds: Bounds) -> Span:
    """The span of a test: (1, 1) if it always holds, (0, 0) if it never does, or else (0, 1)."""
    outcomes = _outcomes([test], bounds)
    return min(outcomes), max(outcomes)


def _span_of_arithmetic(op: ast.operator, left: Span, right: Span) -> Span:
    if isinstance(op, ast.Mod):  # the right side is a plain number
        wraps = left[0] // right[0] != left[1] // right[0]
        return (0, right[0] - 1) if wraps else (left[0] % right[0], left[1] % right[0])
    if isinstance(op, ast.Pow) and left[0] < 1:
        return ANY
    # The other operators are monotonic in each operand, so the extremes are at the corners.
    corners = [_clamped(_OPERATORS[type(op)](*pair)) for pair in product(left, right)]
    return min(corners), max(corners)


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
