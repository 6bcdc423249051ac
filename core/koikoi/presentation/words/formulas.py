"""Words a formula or a condition, for rule sheets and explanations.

A negation is pushed down to the comparisons, so that no language has to negate a whole clause.
"""

import ast
from collections.abc import Iterable

from koikoi.presentation.words.card_sets import set_noun, whole_set
from koikoi.presentation.words.parties import SEVERAL, YOU, Party, parties_of
from koikoi.presentation.words.phrases import as_label
from koikoi.rules import formula
from koikoi.rules.cards import BIT_OF
from koikoi.rules.formula_analysis import YES_OR_NO
from koikoi.rules.plugin_code import PluginCode, summary_of
from koikoi.rules.rows import Value, title_of
from koikoi.rules.variant import Variant, rulebook
from koikoi.util.messages import all_of, code, joined, msg
from koikoi.util.text import fold

# A formula longer than this is shown as written, since words would be harder to follow.
_LONGEST = 160
_DEEPEST = 2  # "and" within "or", or the reverse
_PILES = ("captured", "opponent_captured", "on_field", "dealt_to_field")
_OPPOSITES: dict[type, type] = {ast.Lt: ast.GtE, ast.LtE: ast.Gt, ast.Eq: ast.NotEq}
_OPPOSITES |= {second: first for first, second in _OPPOSITES.items()}
_MIRRORED: dict[type, type] = {ast.Lt: ast.Gt, ast.LtE: ast.GtE, ast.Gt: ast.Lt, ast.GtE: ast.LtE}
# Translators: Every other message in the context "condition" is a clause that gets continued. In
# Japanese it ends in the plain form, which a following (て) or (なら) inflects. In Korean it is a
# bare stem that can take 고, 거나, 으면(면), 다 and 어야, such as 있, 없, 이 or 외쳤.
_AND = msg(" and ", context="condition")
_OR = msg(" or ", context="condition")


class FormulaWords:
    """Words formulas for the player being scored. With `of_payer`, "opponent" is one payer."""

    def __init__(self, variant: Variant, of_payer: bool = False) -> None:
        self.variant = variant
        self._own, self._other = parties_of(variant, of_payer)

    def amount(self, value: Value) -> str:
        """A number, formula or function as a noun phrase."""
        if isinstance(value, PluginCode):
            number = msg("a number set by the plugin {plugin}", plugin=code(value.plugin))
            if summary := summary_of(value.function):
                return msg("{number} ({summary})", number=number, summary=as_label(summary))
            return number
        if isinstance(value, str):
            return code(value) if len(value) > _LONGEST else self._noun(formula.syntax_tree(value))
        return str(value)

    def term(self, value: Value) -> str:
        """The same for the middle of a sentence, where some languages must set a sum apart."""
        if isinstance(value, str) and not _is_simple(formula.syntax_tree(value)):
            return msg("{amount}", context="a sum within a sentence", amount=self.amount(value))
        return self.amount(value)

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

    def _noun(self, node: ast.expr) -> str:
        match node:
            case ast.Constant(value=int(number)):
                return str(int(number))
            case ast.Name(id=name) if name.lower() not in YES_OR_NO:
                return self._variable(name.lower())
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
                return self._lookup(function.lower(), name) or self._either("1", node, "0")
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
        function, name = _term(node)
        is_a_test = function in YES_OR_NO or (function in _PILES and self._set(name) in BIT_OF)
        if _is_simple(node) and not is_a_test:
            return self._noun(node)
        # Translators: Korean needs square brackets, since a particle passes over round ones.
        return msg("({amount})", context="arithmetic", amount=self._noun(node))

    def _party(self, name: str) -> Party:
        return self._other if name.startswith("opponent_") else self._own

    def _variable(self, name: str) -> str:
        party = self._party(name)
        match name.removeprefix("opponent_"):
            case "round":
                return msg("the round's number")
            case "rounds":
                return msg("the number of rounds in the match")
            case "wins_in_a_row":
                return msg("the number of rounds that {who} won running before this", who=party.who)
            case "month":
                return msg("the round's month")
            case "cards_left":
                return msg("the number of cards in your hand")
            case "calls":
                call = self.variant.call
                return msg("the number of times {who} called {call}", who=party.who, call=call)
            case "total" if party is SEVERAL:
                return msg("the highest match total of any opponent")
            case "total":
                return msg("{whose} match total", whose=party.whose)
            case "points" if party is SEVERAL:
                return msg("the highest yaku total of any opponent")
            case "points":
                return msg("{whose} yaku total", whose=party.whose)
            case "card_points":
                return msg("{whose} card points", whose=party.whose)
        return str(formula.TRUTHS[name])

    def _lookup(self, function: str, name: str) -> str:
        """Empty for a single card, which is there or not, and is never counted."""
        if function == "yaku":
            return msg("the value of {yaku}", yaku=self._yaku(name))
        if function not in _PILES:
            counter = rulebook(self.variant).counters.row(name)
            if counter.per == "table":
                return msg("the table's {counter}", counter=counter.title)
            whose = self._party(function).whose
            return msg("{whose} count of {counter}", whose=whose, counter=counter.title)
        if self._set(name) in BIT_OF:
            return ""
        cards = set_noun(self._set(name))
        if function == "on_field":
            return msg("the number of {cards} on the field", cards=cards)
        if function == "dealt_to_field":
            return msg("the number of {cards} dealt to the field", cards=cards)
        return msg("the number of {cards} in {pile}", cards=cards, pile=self._place(function))

    def _place(self, function: str) -> str:
        if function == "on_field":
            return msg("the field", context="where cards lie")
        if function == "dealt_to_field":
            return msg("the field as dealt", context="where cards lie")
        return self._party(function).pile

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
                words = joined(parts, _AND if joint is ast.And else _OR)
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
            if op in bounds and (words := self._count(left, *bounds[op])):
                return words
        return _compared(self._part(left), op, self._part(right))

    def _range(self, low: ast.expr, node: ast.expr, high: ast.expr) -> str:
        least, most = _number(low), _number(high)
        if least is not None and most is not None and (words := self._count(node, least, most)):
            return words
        a, b, c = map(self._part, (node, low, high))
        return msg("{a} is from {low} to {high}", context="condition", a=a, low=b, high=c)

    def _count(self, node: ast.expr, low: int, high: int | None) -> str:
        """That a count is within bounds, as a player would put it, or else nothing."""
        function, name = _term(node)
        if (low, high) in ((0, 0), (1, None)):
            return self._truth(function, name, holds=low == 1)
        n = low if high is None else high
        if n < max(low, 1):
            return ""
        if function in _PILES and self._set(name) not in BIT_OF:
            return msg(
                "{place} has {quantity} {cards}",
                context="condition",
                place=self._place(function),
                quantity=_quantity(low, high, msg("{n}", context="a number of cards", n=n)),
                cards=set_noun(self._set(name), n),
            )
        if function in ("calls", "opponent_calls"):
            return msg(
                "{who} called {call} {quantity}",
                context="condition",
                who=self._party(function).who,
                call=self.variant.call,
                quantity=_quantity(low, high, msg("{n} time", "{n} times", n=n)),
            )
        if function == "wins_in_a_row":
            return msg(
                "{who} won {quantity} running before this",
                context="condition",
                who=self._own.who,
                quantity=_quantity(low, high, msg("{n} round", "{n} rounds", n=n)),
            )
        return ""

    def _truth(self, function: str, name: str, holds: bool) -> str:
        """That a count is above zero, or is zero. Empty if it has no words of its own."""
        if function in _PILES:
            return self._has_cards(function, self._set(name), holds)
        party, call = self._party(function), self.variant.call
        match function:
            case "yaku":
                yes = msg("you have {yaku}", context="condition", yaku=self._yaku(name))
                no = msg("you lack {yaku}", context="condition", yaku=self._yaku(name))
            case "is_dealer":
                yes = msg("you dealt", context="condition")
                no = msg("you did not deal", context="condition")
            case "is_last_round":
                yes = msg("it is the last round", context="condition")
                no = msg("it is not the last round", context="condition")
            case "stopped":
                yes = msg("the round ends with a stop", context="condition")
                no = msg("the round ends with no stop", context="condition")
            case "wins_in_a_row":
                yes = msg("{who} won the round before", context="condition", who=party.who)
                no = msg("{who} did not win the round before", context="condition", who=party.who)
            case "calls + opponent_calls" | "opponent_calls + calls":
                yes = msg("{call} has been called", context="condition", call=call)
                no = msg("nobody has called {call}", context="condition", call=call)
            case "calls" if party is YOU:
                yes = msg("you have called {call}", context="condition", call=call)
                no = msg("you have not called {call}", context="condition", call=call)
            case "opponent_calls" if party is SEVERAL:
                yes = msg("any opponent has called {call}", context="condition", call=call)
                no = msg("no opponent has called {call}", context="condition", call=call)
            case "calls" | "opponent_calls":
                yes = msg("{who} has called {call}", context="condition", who=party.who, call=call)
                no = msg(
                    "{who} has not called {call}", context="condition", who=party.who, call=call
                )
            case "opponent_points" if party is SEVERAL:
                yes = msg("any opponent has a yaku", context="condition")
                no = msg("no opponent has a yaku", context="condition")
            case "opponent_points":
                yes = msg("{who} has a yaku", context="condition", who=party.who)
                no = msg("{who} has no yaku", context="condition", who=party.who)
            case _:
                return ""
        return yes if holds else no

    def _has_cards(self, function: str, set_id: str, holds: bool) -> str:
        place = self._place(function)
        if set_id not in BIT_OF:
            cards = set_noun(set_id)
            yes = msg("{place} has any {cards}", context="condition", place=place, cards=cards)
            no = msg("{place} has no {cards}", context="condition", place=place, cards=cards)
        elif function == "captured":
            yes = msg("you have captured {card}", context="condition", card=whole_set(set_id))
            no = msg("you have not captured {card}", context="condition", card=whole_set(set_id))
        else:
            card = whole_set(set_id)
            yes = msg("{place} has {card}", context="condition", place=place, card=card)
            no = msg("{place} lacks {card}", context="condition", place=place, card=card)
        return yes if holds else no

    def _set(self, name: str) -> str:
        return rulebook(self.variant).sets.find(name) or name

    def _yaku(self, name: str) -> str:
        rows = self.variant.yaku.values()
        return next((title_of(row) for row in rows if fold(row.id) == fold(name)), code(name))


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


def _length(node: ast.expr) -> int:
    return (node.end_col_offset or 0) - node.col_offset


def _is_simple(node: ast.expr) -> bool:
    is_lookup = isinstance(node, ast.Call) and len(node.args) == 1
    return is_lookup or isinstance(node, ast.Constant | ast.Name)


def _number(node: ast.expr) -> int | None:
    return node.value if isinstance(node, ast.Constant) and type(node.value) is int else None


def _term(node: ast.expr) -> tuple[str, str]:
    """A lookup's function and its argument, or else the node's text and ""."""
    match node:
        case ast.Call(func=ast.Name(id=function), args=[ast.Constant(value=str(name))]):
            return function.lower(), name
    return ast.unparse(node).lower(), ""


def _quantity(low: int, high: int | None, bound: str) -> str:
    """`bound` is the last number that is given, with its unit."""
    if high is None:
        return msg("at least {quantity}", quantity=bound)
    if low == high:
        return msg("exactly {quantity}", quantity=bound)
    if low == 0:
        return msg("at most {quantity}", quantity=bound)
    return msg("{low} to {quantity}", low=low, quantity=bound)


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
