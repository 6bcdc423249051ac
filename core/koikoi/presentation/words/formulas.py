"""Words a formula or a condition in English, for rule sheets and explanations."""

import ast

from koikoi.rules import formula
from koikoi.rules.plugin_code import PluginCode, summary_of
from koikoi.rules.rows import Value, title_of
from koikoi.rules.variant import Variant, rulebook
from koikoi.util.text import fold, join_words

# A formula longer than this is shown as written, since English would be harder to follow.
_LONGEST = 160
_NAMES = {
    "round": "the round's number",
    "month": "the round's month",
    "is_dealer": "(1 if you dealt)",
    "cards_left": "the number of cards in your hand",
    "calls": "the number of your calls",
    "opponent_calls": "the number of your opponent's calls",
    "total": "your match total",
    "opponent_total": "your opponent's match total",
    "card_points": "your card points",
    "points": "your yaku total",
    "opponent_points": "your opponent's yaku total",
    **{word: str(value) for word, value in formula.TRUTHS.items()},
}
_PILES = {
    "captured": "among your captures",
    "opponent_captured": "among your opponent's captures",
    "on_field": "on the field",
    "dealt_to_field": "dealt to the field",
}
# What it means for a value to be above zero, and to be zero
_TRUTHS = {
    "calls": ("you have called {call}", "you have not called {call}"),
    "opponent_calls": ("your opponent has called {call}", "your opponent has not called {call}"),
    "calls + opponent_calls": ("{call} has been called", "nobody has called {call}"),
    "is_dealer": ("you dealt", "you did not deal"),
    "opponent_points": ("your opponent has a yaku", "your opponent has no yaku"),
}
# Replacements that adapt those phrases to teams, to several opponents, and to one payer
_FOR_TEAMS = {
    "your opponent's": "the other team's",
    "your opponent has": "the other team has",
    "your calls": "your team's calls",
    "your count of": "your team's count of",
    "you have called": "your team has called",
    "you have not called": "your team has not called",
}
_FOR_SEVERAL = {
    "your opponent's count of": "all your opponents' count of",
    "your opponent's calls": "all your opponents' calls",
    "your opponent's match total": "the highest match total of any opponent",
    "your opponent's yaku total": "the highest yaku total of any opponent",
    "your opponent's captures": "all your opponents' captures",
    "your opponent has not": "no opponent has",
    "your opponent has no yaku": "no opponent has a yaku",
    "your opponent has": "any opponent has",
}
_FOR_ONE_PAYER = {"your opponent": "that opponent"}
_SIGNS: dict[type, str] = {
    ast.Add: "+",
    ast.Sub: "-",
    ast.Mult: "x",
    ast.Pow: "to the power of",
    ast.Lt: "is under",
    ast.LtE: "is at most",
    ast.Eq: "is",
    ast.NotEq: "is not",
    ast.GtE: "is at least",
    ast.Gt: "is over",
}


class FormulaWords:
    """Words formulas for the player being scored. With `of_payer`, "opponent" is one payer."""

    def __init__(self, variant: Variant, of_payer: bool = False) -> None:
        self.variant = variant
        self._replacements: dict[str, str] = {}
        if variant.teams:
            self._replacements = _FOR_TEAMS
        elif variant.players > 2:
            self._replacements = _FOR_ONE_PAYER if of_payer else _FOR_SEVERAL

    def _adapted(self, words: str) -> str:
        """Adapt one of the fixed phrases above to the variant's players and its word for a call."""
        for plain, fitted in self._replacements.items():
            words = words.replace(plain, fitted)
        return words.format(call=self.variant.call)

    def amount(self, value: Value) -> str:
        """A number, formula or function as a noun phrase."""
        if isinstance(value, PluginCode):
            return f"a number set by the plugin {value.plugin}{_explanation(value)}"
        if isinstance(value, str):
            return value if len(value) > _LONGEST else self._noun(formula.syntax_tree(value))
        return str(value)

    def condition(self, value: Value) -> str:
        """A condition, to follow "if"."""
        if isinstance(value, PluginCode):
            return f"the plugin {value.plugin} agrees{_explanation(value)}"
        if isinstance(value, str):
            return value if len(value) > _LONGEST else self._clause(formula.syntax_tree(value))
        return "always" if value else "never"

    def _noun(self, node: ast.expr) -> str:
        match node:
            case ast.Constant(value=int(number)):
                return str(int(number))
            case ast.Name(id=name):
                return self._adapted(_NAMES[name.lower()])
            case ast.UnaryOp(op=ast.USub()):
                return f"-{self._part(node.operand)}"
            case ast.UnaryOp(op=ast.UAdd()):
                return self._noun(node.operand)
            case ast.BinOp(op=ast.FloorDiv()):
                return f"{self._part(node.left)} divided by {self._part(node.right)}, rounded down"
            case ast.BinOp(op=ast.Mod()):
                return (
                    f"the remainder of {self._part(node.left)} divided by {self._part(node.right)}"
                )
            case ast.BinOp():
                same = isinstance(node.left, ast.BinOp) and type(node.left.op) is type(node.op)
                same = same and not isinstance(node.op, ast.Pow)
                left = self._noun(node.left) if same else self._part(node.left)
                return f"{left} {_SIGNS[type(node.op)]} {self._part(node.right)}"
            case ast.IfExp():
                chosen, other = self._part(node.body), self._part(node.orelse)
                return f"{chosen} if {self._clause(node.test)}, otherwise {other}"
            case ast.Call(func=ast.Name(id=function), args=[ast.Constant(value=str(name))]):
                if function.lower() == "yaku":
                    return f"the value of {self._yaku(name)}"
                if _reads_counter(node):
                    return self._counter(name, is_own=function.lower() == "counter")
                pile = self._adapted(_PILES[function.lower()])
                return f"the number of {self._set(name)} cards {pile}"
            case ast.Call(func=ast.Name(id=function)):
                extreme = "least" if function.lower() == "min" else "greatest"
                return f"the {extreme} of {join_words(map(self._part, node.args))}"
        return f"1 if {self._clause(node)}, otherwise 0"

    def _part(self, node: ast.expr) -> str:
        if isinstance(node, ast.UnaryOp) and isinstance(node.op, ast.UAdd):
            node = node.operand
        simple = isinstance(node, ast.Constant | ast.Name) or (
            isinstance(node, ast.Call) and len(node.args) == 1
        )
        return self._noun(node) if simple else f"({self._noun(node)})"

    def _clause(self, node: ast.expr) -> str:
        match node:
            case ast.BoolOp():
                parts = [
                    f"({self._clause(v)})" if isinstance(v, ast.BoolOp) else self._clause(v)
                    for v in node.values
                ]
                return (" and " if isinstance(node.op, ast.And) else " or ").join(parts)
            case ast.UnaryOp(op=ast.Not()) if _reads_counter(node.operand):
                return f"{self._noun(node.operand)} is 0"
            case ast.UnaryOp(op=ast.Not()):
                return self._truth(node.operand, False) or f"not ({self._clause(node.operand)})"
            case ast.Compare(ops=[ast.LtE(), ast.LtE()], comparators=[middle, high]):
                return f"{self._part(middle)} is from {self._part(node.left)} to {self._part(high)}"
            case ast.Compare():
                links = zip(
                    [node.left, *node.comparators], node.ops, node.comparators, strict=False
                )
                return " and ".join(self._comparison(*link) for link in links)
        return self._truth(node, True) or f"{self._part(node)} is not 0"

    def _comparison(self, left: ast.expr, op: ast.cmpop, right: ast.expr) -> str:
        with_zero = isinstance(right, ast.Constant) and right.value == 0
        if (
            with_zero
            and isinstance(op, ast.Eq | ast.NotEq | ast.Gt)
            and (truth := self._truth(left, not isinstance(op, ast.Eq)))
        ):
            return truth
        return f"{self._part(left)} {_SIGNS[type(op)]} {self._part(right)}"

    def _truth(self, node: ast.expr, above_zero: bool) -> str:
        if _reads_counter(node):  # which may be under zero too
            return ""
        match node:
            case ast.Call(func=ast.Name(id=function), args=[ast.Constant(value=str(name))]):
                if function.lower() == "yaku":
                    return f"you {'have' if above_zero else 'lack'} {self._yaku(name)}"
                verb = "was" if function.lower() == "dealt_to_field" else "is"
                cards = f"{'any' if above_zero else 'no'} {self._set(name)} card"
                return f"{cards} {verb} {self._adapted(_PILES[function.lower()])}"
        return self._adapted(_TRUTHS.get(ast.unparse(node).lower(), ("", ""))[not above_zero])

    def _counter(self, name: str, is_own: bool) -> str:
        counters = rulebook(self.variant).counters
        counter = counters.row(name)
        if counter.per == "table":
            return f"the table's {counter.title}"
        whose = self._adapted("your count of" if is_own else "your opponent's count of")
        return f"{whose} {counter.title}"

    def _set(self, name: str) -> str:
        set_id = rulebook(self.variant).sets.find(name) or name
        return "single" if set_id == "any" else set_id

    def _yaku(self, name: str) -> str:
        return next(
            (title_of(y) for y in self.variant.yaku.values() if fold(y.id) == fold(name)), name
        )


def _reads_counter(node: ast.expr) -> bool:
    match node:
        case ast.Call(func=ast.Name(id=function)):
            return formula.LOOKUPS.get(function.lower()) in formula.OF_COUNTERS
    return False


def _explanation(code: PluginCode) -> str:
    summary = summary_of(code.function).removesuffix(".")
    return f" ({summary[:1].lower()}{summary[1:]})" if summary else ""
