"""Words a formula or a condition, for rule sheets and explanations.

A negation is pushed down to the comparisons, so that no language has to negate a whole clause.
"""

import ast
from collections.abc import Iterable

from koikoi.presentation.words.counts import CountWords
from koikoi.presentation.words.phrases import as_label
from koikoi.rules import formula
from koikoi.rules.formula_analysis import YES_OR_NO
from koikoi.rules.plugin_code import PluginCode, summary_of
from koikoi.rules.rows import Value
from koikoi.rules.variant import Variant
from koikoi.util.messages import all_of, code, joined, msg

# A formula longer than this is shown as written, since words would be harder to follow.
_LONGEST = 160
_DEEPEST = 2  # "and" within "or", or the reverse
_OPPOSITES: dict[type, type] = {ast.Lt: ast.GtE, ast.LtE: ast.Gt, ast.Eq: ast.NotEq}
_OPPOSITES |= {second: first for first, second in _OPPOSITES.items()}
_MIRRORED: dict[type, type] = {ast.Lt: ast.Gt, ast.LtE: ast.GtE, ast.Gt: ast.Lt, ast.GtE: ast.LtE}
# Translators: Every other message in the context "condition" is a clause that gets continued. In
# Japanese it ends in the plain form, which a following (て) or (なら) inflects. In Korean it is a
# bare stem that can take 고, 거나, 으면(면), 다 and 어야, such as 있, 없, 이 or 외쳤.
_AND = msg(" and ", context="condition")
_OR = msg(" or ", context="condition")
# Translators: The same two, between clauses that have an "and" or an "or" of their own.
_LONG_AND, _LONG_OR = msg(", and ", context="condition"), msg(", or ", context="condition")


class FormulaWords:
    """Words formulas for the player being scored. With `of_payer`, "opponent" is one payer."""

    def __init__(self, variant: Variant, of_payer: bool = False) -> None:
        self._counts = CountWords(variant, of_payer)

    def amount(self, value: Value, is_factor: bool = False) -> str:
        """A number, formula or function as a noun phrase.

        A factor is never "2 for each bright", which would seem to double for each.
        """
        if isinstance(value, PluginCode):
            number = msg("a number set by the plugin {plugin}", plugin=code(value.plugin))
            if summary := summary_of(value.function):
                return msg("{number} ({summary})", number=number, summary=as_label(summary))
            return number
        if not isinstance(value, str):
            return str(value)
        if len(value) > _LONGEST:
            return code(value)
        tree = formula.syntax_tree(value)
        return self._noun(tree) if is_factor else self._points(tree)

    def term(self, value: Value, is_factor: bool = False) -> str:
        """The same for the middle of a sentence, where some languages must set a sum apart."""
        amount = self.amount(value, is_factor)
        if isinstance(value, str) and not _is_simple(formula.syntax_tree(value)):
            return msg("{amount}", context="a sum within a sentence", amount=amount)
        return amount

    def multiplying(self, value: Value) -> str:
        """To multiply the score by a number, formula or function, as an order."""
        is_readable = isinstance(value, str) and len(value) <= _LONGEST
        match formula.syntax_tree(str(value)) if is_readable else value:
            case int(n):
                return msg("multiply by {n}", n=n)
            case ast.BinOp(ast.Constant(int(n)), ast.Pow(), count) if each := self._counts.each(
                count
            ):
                return msg("multiply by {n} for {each}", n=n, each=each)
        return msg("multiply by {amount}", amount=self.term(value, is_factor=True))

    def condition(self, *values: Value) -> str:
        """That all of some conditions hold, as a clause to follow "if"."""
        return both(self._condition(value, is_alone=len(values) == 1) for value in values)

    def _condition(self, value: Value, is_alone: bool) -> str:
        if isinstance(value, PluginCode):
            return msg("{test} is met", context="condition", test=plugins_test(value))
        if not isinstance(value, str):
            return msg("the rule is switched on", context="condition")
        tree = formula.syntax_tree(value)
        # Plain tests that are joined by "and" or "or" stay readable at any length.
        tests = _joined_tests(tree, _DEEPEST)
        if len(value) > _LONGEST and any(_length(test) > _LONGEST for test in tests):
            return msg("{formula}", context="condition", formula=code(value))
        return self._clause(tree, within=None if is_alone else ast.And)

    def _points(self, node: ast.expr) -> str:
        """A whole amount of points, in which "so much for each" can have words of its own."""
        match node:
            case ast.Call(ast.Name("min"), [inner, ast.Constant(int(most))]):
                return msg("{amount}, but at most {n}", amount=self._points(inner), n=most)
            case ast.BinOp(ast.Constant(int(n)), ast.Add(), more) if each := self._multiple(more):
                return msg("{n}, plus {amount}", n=n, amount=each)
            case ast.BinOp(ast.Constant(int(n)), ast.Sub(), less) if each := self._multiple(less):
                return msg("{n}, less {amount}", n=n, amount=each)
        return self._multiple(node) or self._noun(node)

    def _multiple(self, node: ast.expr) -> str:
        """A number times a count of things. Empty for anything else."""
        if isinstance(node, ast.BinOp) and isinstance(node.op, ast.Mult):
            for step, count in ((node.left, node.right), (node.right, node.left)):
                if (n := _number(step)) is not None and (each := self._counts.each(count)):
                    return msg("{n} for {each}", context="so many points", n=n, each=each)
        return ""

    def _noun(self, node: ast.expr) -> str:
        if words := self._counts.combined(node):
            return words
        match node:
            case ast.Constant(value=int(number)):
                return str(int(number))
            case ast.Name(id=name) if name.lower() not in YES_OR_NO:
                return self._counts.variable(name.lower())
            case ast.UnaryOp(op=ast.USub()):
                return msg("-{a}", context="arithmetic", a=self._part(node.operand))
            case ast.UnaryOp(op=ast.UAdd()):
                return self._noun(node.operand)
            case ast.BinOp():
                same = isinstance(node.left, ast.BinOp) and type(node.left.op) is type(node.op)
                same = same and isinstance(node.op, ast.Add | ast.Sub | ast.Mult)
                left = self._noun(node.left) if same else self._part(node.left)
                return _arithmetic(left, node.op, self._part(node.right))
            case ast.IfExp():
                return self._either(self._part(node.body), node.test, self._part(node.orelse))
            case ast.Call(func=ast.Name(id=function), args=[ast.Constant(value=str(name))]):
                return self._counts.lookup(function.lower(), name) or self._either("1", node, "0")
            case ast.Call(func=ast.Name(id=function)):
                values = all_of(map(self._part, node.args))
                if function.lower() == "min":
                    return msg("the least of {values}", values=values)
                return msg("the greatest of {values}", values=values)
        return self._either("1", node, "0")

    def _either(self, chosen: str, test: ast.expr, other: str) -> str:
        condition = self._clause(test)
        return msg("{a} if {condition}, otherwise {b}", a=chosen, condition=condition, b=other)

    def _part(self, node: ast.expr) -> str:
        while isinstance(node, ast.UnaryOp) and isinstance(node.op, ast.UAdd):
            node = node.operand
        if (_is_simple(node) and not self._counts.is_a_test(node)) or self._counts.combined(node):
            return self._noun(node)
        # Translators: Korean needs square brackets, since a particle passes over round ones.
        return msg("({amount})", context="arithmetic", amount=self._noun(node))

    def _clause(self, node: ast.expr, holds: bool = True, within: type | None = None) -> str:
        """That a test holds, or fails. `within` is the "and" or the "or" that it is a part of."""
        match node:
            case ast.UnaryOp(op=ast.Not()):
                return self._clause(node.operand, not holds, within)
            case ast.Compare(ops=[op], comparators=[right]):
                return self._comparison(
                    node.left, type(op) if holds else _OPPOSITES[type(op)], right
                )
            case ast.Compare(ops=[ast.LtE(), ast.LtE()], comparators=[middle, high]) if holds:
                return self._range(node.left, middle, high)
            case ast.Compare():
                pairs = zip(
                    [node.left, *node.comparators], node.ops, node.comparators, strict=False
                )
                links: list[ast.expr] = [ast.Compare(a, [op], [b]) for a, op, b in pairs]
                return self._clause(ast.BoolOp(ast.And(), links), holds, within)
            case ast.BoolOp():
                joint = ast.And if isinstance(node.op, ast.And) == holds else ast.Or
                parts = [self._clause(value, holds, joint) for value in node.values]
                both, either = (_LONG_AND, _LONG_OR) if _has_list(node) else (_AND, _OR)
                words = joined(parts, both if joint is ast.And else either)
                if within in (None, joint):
                    return words
                return msg("({condition})", context="condition", condition=words)
        return self._comparison(node, ast.NotEq if holds else ast.Eq, ast.Constant(0))

    def _comparison(self, left: ast.expr, op: type, right: ast.expr) -> str:
        if _number(left) is not None and _number(right) is None:
            left, op, right = right, _MIRRORED.get(op, op), left
        if (n := _number(right)) is not None:
            # These bounds are for a count, which is never under 0.
            bounds: dict[type, tuple[int, int | None]] = {
                ast.Lt: (0, n - 1),
                ast.LtE: (0, n),
                ast.Eq: (n, n),
                ast.GtE: (n, None),
                ast.Gt: (n + 1, None),
            } | ({} if n else {ast.NotEq: (1, None)})
            if op in bounds and (words := self._counts.within(left, *bounds[op])):
                return words
        return self._counts.rivalry(left, op, right) or _compared(
            self._part(left), op, self._part(right)
        )

    def _range(self, low: ast.expr, node: ast.expr, high: ast.expr) -> str:
        least, most = _number(low), _number(high)
        if (
            least is not None
            and most is not None
            and (words := self._counts.within(node, least, most))
        ):
            return words
        a, b, c = map(self._part, (node, low, high))
        return msg("{a} is from {low} to {high}", context="condition", a=a, low=b, high=c)


def both(clauses: Iterable[str]) -> str:
    """That all of some clauses hold. Empty if there are none."""
    return joined(clauses, _AND)


def plugins_test(test: PluginCode) -> str:
    """A condition that a plugin's function decides, in its author's words if there are any."""
    if summary := summary_of(test.function):
        return msg("the condition '{summary}'", summary=as_label(summary))
    return msg("the condition of the plugin {plugin}", plugin=code(test.plugin))


def _joined_tests(node: ast.expr, depth: int) -> list[ast.expr]:
    if not (depth and isinstance(node, ast.BoolOp)):
        return [node]
    return [test for part in node.values for test in _joined_tests(part, depth - 1)]


def _has_list(node: ast.expr) -> bool:
    """Whether it adds up several piles or cards, which are then told as a list."""
    sums = (one for one in ast.walk(node) if isinstance(one, ast.BinOp))
    return any(isinstance(one.op, ast.Add) and isinstance(one.right, ast.Call) for one in sums)


def _length(node: ast.expr) -> int:
    return (node.end_col_offset or 0) - node.col_offset


def _is_simple(node: ast.expr) -> bool:
    is_lookup = isinstance(node, ast.Call) and len(node.args) == 1
    return is_lookup or isinstance(node, ast.Constant | ast.Name)


def _number(node: ast.expr) -> int | None:
    return node.value if isinstance(node, ast.Constant) and type(node.value) is int else None


def _arithmetic(a: str, op: ast.operator, b: str) -> str:
    match op:
        case ast.Add():
            return msg("{a} + {b}", context="arithmetic", a=a, b=b)
        case ast.Sub():
            return msg("{a} - {b}", context="arithmetic", a=a, b=b)
        case ast.Mult():
            return msg("{a} x {b}", context="arithmetic", a=a, b=b)
        case ast.FloorDiv():
            return msg("{a} divided by {b}, rounded down", context="arithmetic", a=a, b=b)
        case ast.Mod():
            return msg("the remainder of {a} divided by {b}", context="arithmetic", a=a, b=b)
    return msg("{a} to the power of {b}", context="arithmetic", a=a, b=b)


def _compared(a: str, op: type, b: str) -> str:
    match op:
        case ast.Lt:
            return msg("{a} is under {b}", context="condition", a=a, b=b)
        case ast.LtE:
            return msg("{a} is at most {b}", context="condition", a=a, b=b)
        case ast.Eq:
            return msg("{a} is {b}", context="condition", a=a, b=b)
        case ast.NotEq:
            return msg("{a} is not {b}", context="condition", a=a, b=b)
        case ast.GtE:
            return msg("{a} is at least {b}", context="condition", a=a, b=b)
    return msg("{a} is over {b}", context="condition", a=a, b=b)
