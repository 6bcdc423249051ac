"""Works out which expressions of a plugin's source stand for cards, and which for fixed words."""

import ast
from collections.abc import Iterator
from dataclasses import dataclass, replace

from koikoi.hooks.lost_hooks import Function


@dataclass(frozen=True)
class Value:
    """A card or one `facet` of it, inside `depth` collections. A CardSet `reads_names` loosely."""

    facet: str = "id"
    depth: int = 0
    reads_names: bool = False


_CARD, _PILE, _PILES = Value(), Value(depth=1, reads_names=True), Value(depth=2, reads_names=True)
_PILE_NAMES = (
    "captured opponent_captured field on_field dealt_to_field hand taken playable capturing"
)
# What an attribute, a parameter or an annotation of this name is
_BY_NAME = {
    **dict.fromkeys(("card", "Card"), _CARD),
    **dict.fromkeys((*_PILE_NAMES.split(), "cards", "CardSet", "Pile"), _PILE),
    "captures": _PILES,
    "DECK": Value(depth=1),
}
_COLLECTIONS = ("list", "tuple", "set", "frozenset", "sorted", "reversed", "iter")
_PASSES = 3  # enough for a card to be handed through a helper or two


class Inference:
    """What each name holds, for each statement at the top of a module."""

    def __init__(self, tree: ast.Module) -> None:
        self.scopes = {statement: list(ast.walk(statement)) for statement in tree.body}
        self._functions = {one.name: one for one in tree.body if isinstance(one, Function)}
        self._values: dict[tuple[ast.stmt, str], Value] = {}
        self._assigned: dict[tuple[ast.stmt | None, str], list[ast.expr]] = {}
        for scope, nodes in self.scopes.items():
            for target, value in (pair for node in nodes for pair in _assignments(node)):
                owner = scope if isinstance(scope, Function | ast.ClassDef) else None
                self._assigned.setdefault((owner, target), []).append(value)
        for _ in range(_PASSES):
            for scope, nodes in self.scopes.items():
                for node in nodes:
                    self._learn(node, scope)

    def value(self, node: ast.AST, scope: ast.stmt) -> Value | None:
        """What an expression is, if it comes from cards."""
        match node:
            case ast.Name(id=name):
                return _BY_NAME[name] if name == "DECK" else self._values.get((scope, name))
            case ast.Attribute(value=owner, attr="id" | "kind" | "flower" | "month" as facet):
                return Value(facet) if self.value(owner, scope) == _CARD else None
            case ast.Attribute(value=owner, attr=name) if getattr(owner, "id", "") != "self":
                return _BY_NAME.get(name)
            case ast.BinOp(left=cards):
                return found if (found := self.value(cards, scope)) and found.depth else None
            case ast.Call(func=ast.Name(id="str"), args=[card]):
                return _CARD if self.value(card, scope) == _CARD else None
            case ast.ListComp(elt=item) | ast.SetComp(elt=item) | ast.GeneratorExp(elt=item):
                found = self.value(item, scope)
                return found and replace(found, depth=found.depth + 1)
            case ast.Call(func=ast.Name(id=name), args=[cards]) if name in _COLLECTIONS:
                found = self.value(cards, scope)
                return found and replace(found, reads_names=found.reads_names and found.depth > 1)
            case ast.Call(func=ast.Name(id="next" | "min" | "max"), args=[cards, *_]):
                return _item_of(self.value(cards, scope))
            case ast.Subscript(value=cards, slice=index):
                found = self.value(cards, scope)
                return found if isinstance(index, ast.Slice) else _item_of(found)
        return None

    def words(self, node: ast.AST, scope: ast.stmt, follow: bool = True) -> Iterator[ast.Constant]:
        """The texts that an expression is, holds or has for keys, as far as the source says."""
        inner: list[ast.expr | None] = []
        match node:
            case ast.Constant(value=str()):
                yield node
            case ast.Tuple(elts=items) | ast.List(elts=items) | ast.Set(elts=items):
                inner += items
            case ast.Dict(keys=keys):
                inner += keys
            case ast.Call(func=ast.Name(id=name), args=[items]) if name in _COLLECTIONS:
                inner.append(items)
            case ast.Name(id=name) if follow:
                values = self._assigned.get((scope, name)) or self._assigned.get((None, name), [])
                if len(values) == 1:
                    yield from self.words(values[0], scope, follow=False)
        for one in filter(None, inner):
            yield from self.words(one, scope, follow)

    def _learn(self, node: ast.AST, scope: ast.stmt) -> None:
        for name, value in _assignments(node):
            self._note(scope, name, self.value(value, scope))
        match node:
            case ast.arg(arg=name, annotation=annotation):
                self._note(
                    scope, name, _BY_NAME.get(ast.unparse(annotation) if annotation else name)
                )
            case ast.For(target=ast.Name(id=name)) | ast.comprehension(target=ast.Name(id=name)):
                self._note(scope, name, _item_of(self.value(node.iter, scope)))
            case ast.Call(func=ast.Name(id="filter" | "map"), args=[function, cards]):
                self._pass(function, [_item_of(self.value(cards, scope))], scope)
            case ast.Call(func=function, keywords=words) if ast.unparse(function).endswith(
                "DealCheck"
            ):
                for test in (word.value for word in words if word.arg == "when"):
                    self._pass(test, [_PILE], scope)
            case ast.Call(func=function, args=arguments):
                self._pass(function, [self.value(one, scope) for one in arguments], scope)

    def _pass(self, function: ast.expr, values: list[Value | None], scope: ast.stmt) -> None:
        called: ast.AST = function
        if isinstance(function, ast.Name) and function.id in self._functions:
            called = scope = self._functions[function.id]
        if isinstance(called, Function | ast.Lambda):
            for parameter, value in zip(called.args.args, values, strict=False):
                self._note(scope, parameter.arg, value)

    def _note(self, scope: ast.stmt, name: str, value: Value | None) -> None:
        if value:
            self._values[scope, name] = value


def _assignments(node: ast.AST) -> Iterator[tuple[str, ast.expr]]:
    match node:
        case (
            ast.Assign(targets=[ast.Name(id=name)], value=value)
            | ast.AnnAssign(target=ast.Name(id=name), value=ast.expr() as value)
            | ast.NamedExpr(target=ast.Name(id=name), value=value)
        ):
            yield name, value


def _item_of(cards: Value | None) -> Value | None:
    if cards is None or not cards.depth:
        return None
    return Value(cards.facet, cards.depth - 1, cards.reads_names and cards.depth > 1)
