"""Finds hooks that would never run, such as one that is defined twice.

Importing the plugin leaves no trace of them, so this reads its source.
"""

import ast
import warnings
from collections.abc import Collection, Iterator
from functools import lru_cache

from koikoi.hooks import specs

Function = ast.FunctionDef | ast.AsyncFunctionDef
Lost = tuple[int, str]


@lru_cache(maxsize=32)
def syntax_tree(source: bytes) -> ast.Module:
    """A plugin's source, parsed. A compiled module has none, and its tree is empty."""
    with warnings.catch_warnings(action="ignore"):  # importing it has given them already
        try:
            return ast.parse(source)
        except (SyntaxError, ValueError):
            return ast.Module([], [])


def lost_hooks(source: bytes, marked: Collection[str] | None) -> Iterator[Lost]:
    """The line and problem of each lost hook. `marked` has the hooks found, if it is a module."""
    tree = syntax_tree(source)
    for node in ast.walk(tree):
        for field in ("body", "orelse", "finalbody"):
            if isinstance(block := getattr(node, field, None), list):
                yield from _replaced(block)
        if isinstance(node, Function):
            yield from _nested(node)
        elif isinstance(node, ast.If) and ast.unparse(node.test) == "__name__ == '__main__'":
            for hook in filter(_is_hook, node.body):
                problem = "is under the test for '__main__', so it would never run. Move it out."
                yield first_line(hook), f"{_bound(hook)[0]} {problem}"
    for hook in tree.body if marked is not None else ():
        if isinstance(hook, Function) and hook.name not in (marked or ()):
            decorators = [ast.unparse(one).partition("(")[0] for one in hook.decorator_list]
            if any(name.endswith("hookimpl") for name in decorators[1:]):
                problem = f"is hidden by @{decorators[0]}. Put @hookimpl above that."
                yield first_line(hook), f"{hook.name} {problem}"


def _replaced(block: list[ast.stmt]) -> Iterator[Lost]:
    """Hooks whose name is rebound before anything has used it."""
    unused: dict[str, ast.stmt] = {}
    for statement in block:
        for name in _used(statement) if unused else ():
            unused.pop(name, None)
        for name in _bound(statement):
            if name in unused:
                again = "defined twice" if _is_hook(statement) else "replaced here"
                loss = f"so the one at line {first_line(unused[name])} would never run"
                advice = "Keep one, and put all its rules in it."
                yield first_line(statement), f"{name} is {again}, {loss}. {advice}"
            if _is_hook(statement):
                unused[name] = statement


def _nested(outer: Function) -> Iterator[Lost]:
    """Hooks defined inside a function that neither returns nor otherwise uses them."""
    for hook in ast.walk(outer):
        if isinstance(hook, ast.ClassDef):
            return  # a class may be returned with its hooks as methods
        if hook is not outer and isinstance(hook, Function) and _is_hook(hook):
            shared = [n for g in ast.walk(outer) if isinstance(g, ast.Global) for n in g.names]
            if hook.name not in {*_used(outer), *shared}:
                problem = f"is inside the function {outer.name}, so it would never run"
                yield first_line(hook), f"{hook.name} {problem}. Unindent it."


def _is_hook(statement: ast.stmt) -> bool:
    if isinstance(statement, Function):
        marks = " ".join(map(ast.unparse, statement.decorator_list))
        return "hookimpl" in marks or (statement.name in specs.HOOK_NAMES and not marks)
    return (
        isinstance(statement, ast.Assign)
        and isinstance(statement.value, ast.Call)
        and ast.unparse(statement.value.func).partition("(")[0].endswith("hookimpl")
        and bool(_bound(statement))
    )


def _bound(statement: ast.stmt) -> list[str]:
    """The names that a statement is sure to set or delete."""
    match statement:
        case ast.FunctionDef() | ast.AsyncFunctionDef() | ast.ClassDef():
            return [statement.name]
        case ast.Import() | ast.ImportFrom():
            return [alias.asname or alias.name for alias in statement.names]
        case ast.Assign() | ast.Delete() | ast.AnnAssign(value=ast.expr()):
            names = [node for node in ast.walk(statement) if isinstance(node, ast.Name)]
            return [name.id for name in names if not isinstance(name.ctx, ast.Load)]
    return []


def _used(node: ast.AST) -> set[str]:
    names = [inner for inner in ast.walk(node) if isinstance(inner, ast.Name)]
    return {name.id for name in names if isinstance(name.ctx, ast.Load)}


def first_line(statement: ast.stmt) -> int:
    """Where a statement starts, counting its decorators as Python's code objects do."""
    return min(node.lineno for node in (statement, *getattr(statement, "decorator_list", ())))
