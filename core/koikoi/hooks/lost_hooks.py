"""Finds hooks that would never run, such as one that is defined twice.

Importing the plugin leaves no trace of them, so this reads its source.
"""

import ast
import warnings
from collections.abc import Collection, Iterator
from functools import lru_cache

from koikoi.hooks import specs
from koikoi.util.messages import code, msg, paragraph

Function = ast.FunctionDef | ast.AsyncFunctionDef
Lost = tuple[str, int, str]


@lru_cache(maxsize=32)
def syntax_tree(source: bytes) -> ast.Module:
    """A plugin's source, parsed. A compiled module has none, and its tree is empty."""
    with warnings.catch_warnings(action="ignore"):  # importing it has given them already
        try:
            return ast.parse(source)
        except (SyntaxError, ValueError):
            return ast.Module([], [])


def lost_hooks(source: bytes, marked: Collection[str] | None) -> Iterator[Lost]:
    """Each lost hook's name, line and problem. `marked` has the hooks found, if it is a module."""
    tree = syntax_tree(source)
    for node in ast.walk(tree):
        for field in ("body", "orelse", "finalbody"):
            if isinstance(block := getattr(node, field, None), list):
                yield from _replaced(block)
        if isinstance(node, Function):
            yield from _nested(node)
        elif isinstance(node, ast.If) and ast.unparse(node.test) == "__name__ == '__main__'":
            for hook in filter(_is_hook, node.body):
                problem = msg(
                    "is under the test for '__main__', so it would never run. Move it out."
                )
                yield _bound(hook)[0], first_line(hook), problem
    for hook in tree.body if marked is not None else ():
        if isinstance(hook, Function) and hook.name not in (marked or ()):
            decorators = [ast.unparse(one).partition("(")[0] for one in hook.decorator_list]
            if any(name.endswith("hookimpl") for name in decorators[1:]):
                outer = code(decorators[0])
                problem = msg("is hidden by @{name}. Put @hookimpl above that.", name=outer)
                yield hook.name, first_line(hook), problem


def _replaced(block: list[ast.stmt]) -> Iterator[Lost]:
    """Hooks whose name is rebound before anything has used it."""
    unused: dict[str, ast.stmt] = {}
    for statement in block:
        for name in _used(statement) if unused else ():
            unused.pop(name, None)
        for name in _bound(statement):
            if name in unused:
                yield name, first_line(statement), _loss(first_line(unused[name]), statement)
            if _is_hook(statement):
                unused[name] = statement


def _loss(line: int, later: ast.stmt) -> str:
    if _is_hook(later):
        loss = msg("is defined twice, so the one at line {line} would never run.", line=line)
    else:
        loss = msg("is replaced here, so the one at line {line} would never run.", line=line)
    return paragraph(loss, msg("Keep one, and put all its rules in it."))


def _nested(outer: Function) -> Iterator[Lost]:
    """Hooks defined inside a function that neither returns nor otherwise uses them."""
    for hook in ast.walk(outer):
        if isinstance(hook, ast.ClassDef):
            return  # a class may be returned with its hooks as methods
        if hook is not outer and isinstance(hook, Function) and _is_hook(hook):
            shared = [n for g in ast.walk(outer) if isinstance(g, ast.Global) for n in g.names]
            if hook.name not in {*_used(outer), *shared}:
                problem = msg(
                    "is inside the function {name}, so it would never run. Unindent it.",
                    name=code(outer.name),
                )
                yield hook.name, first_line(hook), problem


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
