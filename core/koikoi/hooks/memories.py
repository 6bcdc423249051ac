"""Reads the source of a function that has proved impure, to say what it remembers and where.

This only words an error. It never decides that there is one, so a cache is never taken for a fault.
"""

import ast
import linecache
from collections.abc import Iterator
from typing import NamedTuple

from koikoi.hooks.lost_hooks import first_line

_Function = ast.FunctionDef | ast.Lambda
_CHANGERS = {
    *("add", "append", "appendleft", "clear", "discard", "extend", "insert", "pop", "popitem"),
    *("popleft", "remove", "reverse", "rotate", "setdefault", "sort", "subtract", "update"),
}
_CHANCES = {
    *("choice", "choices", "getrandbits", "randbelow", "randint", "random", "randrange", "sample"),
    *("shuffle", "uniform", "monotonic", "now", "time", "today"),
}


class Memory(NamedTuple):
    """Something that outlives a call: the line that uses it, and what to say of it."""

    line: int
    words: str


class _Change(NamedTuple):
    may_be_cache: bool
    line: int
    name: str
    function: _Function
    is_chance: bool


def memories_of(file: str, line: int) -> list[Memory]:
    """What the function defined at a line depends on, the likeliest culprit first."""
    linecache.checkcache(file)
    try:
        tree = ast.parse("".join(linecache.getlines(file)))
    except (SyntaxError, ValueError):  # edited since it was loaded
        return []
    functions = [node for node in ast.walk(tree) if isinstance(node, _Function)]
    reached = _reached([one for one in functions if first_line(one) == line], functions)
    read: dict[str, int] = {}
    for function in reached:
        own = _own_names(function)
        for node in ast.walk(function):
            if isinstance(node, ast.Name) and node.id not in own:
                read.setdefault(node.id, node.lineno)
    changes = [change for function in functions for change in _changes(function)]
    changes.sort(key=lambda one: (one.may_be_cache, one.function not in reached, one.line))
    found: dict[str, Memory] = {}
    for change in changes:
        name, root = change.name, change.name.partition(".")[0]
        if root not in read or (change.is_chance and change.function not in reached):
            continue
        where = change.line if change.function in reached else read[root]
        changer = getattr(change.function, "name", "a lambda")
        does = "calls" if change.is_chance else "changes"
        found.setdefault(
            name, Memory(where, f"`{name}`, which {changer} {does} at line {change.line}")
        )
    return list(found.values())


def _reached(start: list[_Function], functions: list[_Function]) -> list[_Function]:
    """These functions, and those of the file that they name, however indirectly."""
    reached = list(start)
    for function in reached:
        named = {getattr(node, "id", getattr(node, "attr", "")) for node in ast.walk(function)}
        reached += [f for f in functions if getattr(f, "name", None) in named and f not in reached]
    return reached


def _own_names(function: _Function) -> set[str]:
    """The names that start afresh with each call. A parameter's default does not."""
    required = function.args.args[: len(function.args.args) - len(function.args.defaults)]
    own, declared = {parameter.arg for parameter in required}, {"self"}
    for node in ast.walk(function):
        if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
            own.add(node.id)
        elif isinstance(node, ast.Global | ast.Nonlocal):
            declared.update(node.names)
    return own - declared


def _changes(function: _Function) -> Iterator[_Change]:
    own = _own_names(function)
    updated = [node.target for node in ast.walk(function) if isinstance(node, ast.AugAssign)]
    for node in ast.walk(function):
        is_chance = False
        match node:
            case ast.Name() | ast.Attribute() | ast.Subscript() if type(node.ctx) is not ast.Load:
                target: ast.expr = node
            case ast.Call(ast.Name("next"), [target, *_]):
                pass
            case ast.Call(ast.Attribute(target, method)) if method in _CHANGERS:
                pass
            case ast.Call(ast.Attribute(_, called) | ast.Name(called)) if called in _CHANCES:
                target, is_chance = node.func, True
            case _:
                continue
        if (name := _dotted(target)) and name.partition(".")[0] not in own:
            may_be_cache = isinstance(node, ast.Subscript) and node not in updated
            yield _Change(may_be_cache, target.lineno, name, function, is_chance)


def _dotted(node: ast.expr) -> str:
    """`seen` for `seen[0]`, `count.calls` for itself, and "" for what has no name."""
    match node:
        case ast.Name(name):
            return name
        case ast.Attribute(owner, name):
            return _dotted(owner) and f"{_dotted(owner)}.{name}"
        case ast.Subscript(owner):
            return _dotted(owner)
    return ""
