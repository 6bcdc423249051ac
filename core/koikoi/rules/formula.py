"""Parses a formula into a postfix program for the kernel. It uses `ast`, and never `eval`."""

import ast
import re
import unicodedata
import warnings
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import lru_cache

from koikoi.kernel import codes
from koikoi.rules.cards import MONTH_NAMES
from koikoi.util.errors import KoikoiError
from koikoi.util.messages import code, listed, msg
from koikoi.util.text import nearest, quote, suggest

MAX_LENGTH = 1000

VARIABLES = {
    "round": codes.OP_ROUND,
    "month": codes.OP_MONTH,
    "rounds": codes.OP_ROUNDS,
    "is_last_round": codes.OP_IS_LAST_ROUND,
    "wins_in_a_row": codes.OP_WINS_IN_A_ROW,
    "stopped": codes.OP_STOPPED,
    "is_dealer": codes.OP_IS_DEALER,
    "cards_left": codes.OP_CARDS_LEFT,
    "calls": codes.OP_CALLS,
    "opponent_calls": codes.OP_OPPONENT_CALLS,
    "total": codes.OP_TOTAL,
    "opponent_total": codes.OP_OPPONENT_TOTAL,
    "card_points": codes.OP_CARD_POINTS,
    "points": codes.OP_POINTS,
    "opponent_points": codes.OP_OPPONENT_POINTS,
}
LOOKUPS = {
    "captured": codes.OP_CAPTURED,
    "opponent_captured": codes.OP_OPPONENT_CAPTURED,
    "on_field": codes.OP_ON_FIELD,
    "dealt_to_field": codes.OP_DEALT_TO_FIELD,
    "yaku": codes.OP_YAKU,
    "counter": codes.OP_COUNTER,
    "opponent_counter": codes.OP_OPPONENT_COUNTER,
}
# A hook's `when` also has these. `same_month` takes the names of piles, as in `same_month(hand)`.
HOOK_VARIABLES = {"has_winner": codes.OP_HAS_WINNER}
HOOK_LOOKUPS = {
    "hand": codes.OP_HAND,
    "taken": codes.OP_TAKEN,
    "played": codes.OP_PLAYED,
    "turned": codes.OP_TURNED,
    "card": codes.OP_CARD,
}
SAME_MONTH = "same_month"
PILES = {
    name: op
    for name, op in (LOOKUPS | HOOK_LOOKUPS).items()
    if op not in (codes.OP_YAKU, codes.OP_COUNTER, codes.OP_OPPONENT_COUNTER)
}
OF_COUNTERS = (codes.OP_COUNTER, codes.OP_OPPONENT_COUNTER)
NOT_INSIDE_YAKU = (codes.OP_POINTS, codes.OP_OPPONENT_POINTS, codes.OP_YAKU)

_EXTREMES = {"min": codes.OP_MIN, "max": codes.OP_MAX}
TRUTHS = {"true": 1, "yes": 1, "on": 1, "false": 0, "no": 0, "off": 0}
_ARITHMETIC: dict[type, int] = {
    ast.Add: codes.OP_ADD,
    ast.Sub: codes.OP_SUBTRACT,
    ast.Mult: codes.OP_MULTIPLY,
    ast.FloorDiv: codes.OP_DIVIDE,
    ast.Mod: codes.OP_REMAINDER,
    ast.Pow: codes.OP_POWER,
}
_COMPARISONS: dict[type, int] = {
    ast.Lt: codes.LESS,
    ast.LtE: codes.LESS | codes.EQUAL,
    ast.Eq: codes.EQUAL,
    ast.NotEq: codes.LESS | codes.GREATER,
    ast.GtE: codes.GREATER | codes.EQUAL,
    ast.Gt: codes.GREATER,
}
# Common mistakes from other languages and from word processors: a pattern, a function that
# describes what it matched, and a hint. Quoted names are not searched.
_COMMON_MISTAKES: tuple[tuple[str, Callable[[str], str], str], ...] = (
    (r"[#\\;]", quote, msg("Take it out.")),
    (
        r"[‘’“”„「」]",
        lambda mark: msg("the curly quote {mark}", mark=quote(mark)),
        msg('Type straight quotes: on_field("willow").'),
    ),
    (r"=>|=<|<>", quote, msg("Compare with >=, <=, == or !=.")),
    (
        r"(?<![<>=!])=(?!=)",
        lambda mark: msg("a single {mark}", mark=quote(mark)),
        msg("Compare with == (two equals signs)."),
    ),
    (r"(?<!/)/(?!/)|÷", quote, msg("Divide with //, which rounds down.")),
    (r"(?<=\w )x(?= )|^x(?= ?\d)", quote, msg("Multiply with *, or give the number alone.")),
    (r"\^", quote, msg("For a power, write **, as in 2 ** calls.")),
    (
        r"[‐–—]",
        lambda mark: msg("the dash {mark}", mark=quote(mark)),
        msg("Type a plain hyphen for a minus."),
    ),
    (r"&&?|\|\|?|!(?!=)", quote, msg("Write the words: and, or, not.")),
    (
        r"\d*\.\d+",
        lambda number: msg("the fraction {number}", number=quote(number)),
        msg("Use whole numbers. For half as much again, make a modifier with add: points // 2."),
    ),
)
_QUOTED = re.compile(r"""'[^'\\]*'|"[^"\\]*\"""")
_SIGNS = {"≥": ">=", "≧": ">=", "≤": "<=", "≦": "<=", "≠": "!=", "×": "*", "−": "-", "、": ","}
# What `_for_python` normalises. Quoted names match first, so that their contents are left alone.
_LOOSELY_TYPED = re.compile(
    rf"{_QUOTED.pattern}|(?P<sign>[{''.join(_SIGNS)}])|(?P<word>\b(?i:and|or|not|if|else)\b)"
    r"|(?<![\w.])(?P<digits>[0-9]{1,3}(?:_[0-9]{3})+|[0-9]+)(?:\.00?)?(?![\w.])"
)
_WHAT_PARSES = msg(
    "Formulas have whole numbers, + - * // % **, comparisons, and, or, not, if/else."
)


class FormulaError(KoikoiError):
    """A formula does not parse. `offset` and `width` mark the spot in its text."""

    def __init__(
        self, message: str, hint: str, offset: int = 0, width: int = 1, code: str = "bad-formula"
    ) -> None:
        super().__init__(message)
        self.hint = hint
        self.offset = offset
        self.width = width
        self.code = code


@dataclass
class Instruction:
    """One step of a program.

    If it reads the game, `reads` is the variable or function, such as `calls` or `captured`. `name`
    is the function's argument as written: a set, a yaku or a counter.
    """

    op: int
    argument: int = 0
    target: int = 0
    name: str = ""
    offset: int = 0
    reads: str = ""


@lru_cache(maxsize=2048)
def parse(formula: str, of_hook: bool = False) -> tuple[Instruction, ...]:
    """The program for a formula, or for a hook's `when`. Raises FormulaError."""
    return _Parser(formula, of_hook).program()


def syntax_tree(formula: str) -> ast.expr:
    """The tree of a formula that is known to parse."""
    return _Parser(formula).tree()


def _for_python(found: re.Match[str]) -> str:
    """Rewrite `≧`, `AND` or `09` for Python's parser. A number keeps its width, for offsets."""
    if found["digits"]:
        return (found["digits"].replace("_", "").lstrip("0") or "0").ljust(len(found[0]))
    return found[0].lower() if found["word"] else _SIGNS.get(found[0], found[0])


class _Parser:
    def __init__(self, formula: str, of_hook: bool = False) -> None:
        self.of_hook = of_hook
        self.variables = VARIABLES | HOOK_VARIABLES if of_hook else VARIABLES
        self.lookups = LOOKUPS | HOOK_LOOKUPS if of_hook else LOOKUPS
        self.typed = re.sub(r"\s", " ", unicodedata.normalize("NFKC", formula)).strip()
        self.text = _LOOSELY_TYPED.sub(_for_python, self.typed)
        self.steps: list[Instruction] = []

    def tree(self) -> ast.expr:
        if len(self.text) > MAX_LENGTH:
            message = msg("this formula is over the limit of {n:,} characters", n=MAX_LENGTH)
            raise FormulaError(message, msg("Split it among several rows."), code="limit")
        bare = _QUOTED.sub(lambda name: "_" * len(name[0]), self.text)
        for pattern, what, hint in _COMMON_MISTAKES:
            if found := re.search(pattern, bare):
                message = msg("a formula cannot have {what}", what=what(found[0]))
                raise FormulaError(message, hint, found.start(), len(found[0]))
        try:
            with warnings.catch_warnings(action="ignore"):
                return ast.parse(self.text, mode="eval").body
        except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
            offset = max((getattr(error, "offset", None) or len(self.text)) - 1, 0)
            message = msg("cannot read {text} as a number or a formula", text=quote(self.typed))
            raise FormulaError(message, _syntax_hint(bare), offset) from None

    def program(self) -> tuple[Instruction, ...]:
        # Each generator yields the parts to emit first, so a long formula needs no recursion.
        unfinished = [self._emit(self.tree())]
        while unfinished:
            if (part := next(unfinished[-1], None)) is None:
                unfinished.pop()
            else:
                unfinished.append(self._emit(part))
        return tuple(self.steps)

    def _emit(self, node: ast.expr) -> Iterator[ast.expr]:
        match node:
            case ast.Constant(value=int()):
                self._add(codes.OP_NUMBER, self._number(node))
            case ast.Name():
                self._variable(node)
            case ast.UnaryOp(op=ast.USub()):
                yield node.operand
                self._add(codes.OP_NUMBER, -1)
                self._add(codes.OP_MULTIPLY)
            case ast.UnaryOp(op=ast.UAdd(), operand=ast.Constant()):
                yield node.operand
            case ast.UnaryOp(op=ast.Not()):
                yield node.operand
                self._compare_with_zero(ast.Eq)
            case ast.BinOp() if type(node.op) in _ARITHMETIC:
                yield from self._arithmetic(node)
            case ast.Compare() if all(type(op) in _COMPARISONS for op in node.ops):
                yield from self._comparison(node)
            case ast.BoolOp():
                yield from self._logic(node)
            case ast.IfExp():
                yield from self._choice(node)
            case ast.Call(func=ast.Name() as function, keywords=[]):
                yield from self._call(node, function)
            case _:
                part = quote(self._source(node))
                raise self._fault(node, msg("a formula cannot have {what}", what=part))

    def _number(self, node: ast.Constant) -> int:
        if not isinstance(node.value, int) or not re.fullmatch(
            r"\d+|True|False", self._source(node)
        ):
            raise self._fault(node, msg("numbers in a formula are written in plain digits"))
        if node.value > codes.MAX_VALUE:
            message = msg("this number is beyond the limit of {n:,}", n=codes.MAX_VALUE)
            raise self._fault(node, message, msg("Use a smaller number."), "limit")
        return int(node.value)

    def _variable(self, node: ast.Name) -> None:
        name = node.id.lower()
        if name in TRUTHS:
            self._add(codes.OP_NUMBER, TRUTHS[name])
        elif name in self.variables:
            op = self.variables[name]
            self.steps.append(Instruction(op, offset=self._offset(node), reads=name))
        elif name in self.lookups:
            raise self._needs_name(node, name)
        elif name == SAME_MONTH and self.of_hook:
            raise self._needs_piles(node)
        else:
            raise self._unknown(node)

    def _arithmetic(self, node: ast.BinOp) -> Iterator[ast.expr]:
        op = _ARITHMETIC[type(node.op)]
        divides = op in (codes.OP_DIVIDE, codes.OP_REMAINDER)
        if divides and not re.fullmatch(r"[1-9]\d*", self._source(node.right)):
            message = msg("// and % take only a plain number above 0 on their right")
            raise self._fault(node.right, message, msg("For example: points // 2."))
        yield node.left
        yield node.right
        self._add(op)

    def _comparison(self, node: ast.Compare) -> Iterator[ast.expr]:
        yield node.left
        links = []
        for op, right in zip(node.ops, node.comparators, strict=True):
            yield right
            links.append(self._add(codes.OP_CHAIN, _COMPARISONS[type(op)]))
        links[-1].op = codes.OP_COMPARE
        self._patch_jumps(*links)

    def _logic(self, node: ast.BoolOp) -> Iterator[ast.expr]:
        is_or = isinstance(node.op, ast.Or)
        decided = []
        for operand in node.values:
            yield operand
            if is_or:
                self._compare_with_zero(ast.Eq)
            decided.append(self._add(codes.OP_JUMP_UNLESS))
        self._add(codes.OP_NUMBER, int(not is_or))
        done = self._add(codes.OP_JUMP)
        self._patch_jumps(*decided)
        self._add(codes.OP_NUMBER, int(is_or))
        self._patch_jumps(done)

    def _choice(self, node: ast.IfExp) -> Iterator[ast.expr]:
        yield node.test
        otherwise = self._add(codes.OP_JUMP_UNLESS)
        yield node.body
        done = self._add(codes.OP_JUMP)
        self._patch_jumps(otherwise)
        yield node.orelse
        self._patch_jumps(done)

    def _call(self, node: ast.Call, function: ast.Name) -> Iterator[ast.expr]:
        name = function.id.lower()
        match node.args:
            case [first, *rest] if rest and name in _EXTREMES:
                yield first
                for other in rest:
                    yield other
                    self._add(_EXTREMES[name])
            case _ if name == SAME_MONTH and self.of_hook:
                self._same_month(node)
            case [ast.Constant(value=str(text)) as quoted] if name in self.lookups:
                if not _QUOTED.fullmatch(self._source(quoted)):
                    raise self._needs_name(node, name)
                op, offset = self.lookups[name], self._offset(quoted) + 1
                self.steps.append(Instruction(op, name=text, offset=offset, reads=name))
            case _ if name in self.lookups:
                raise self._needs_name(node, name)
            case _ if name in _EXTREMES:
                message = msg("{function} takes two values or more", function=code(name))
                raise self._fault(node, message, code(f"{name}(calls, 3)"))
            case _ if name in self.variables:
                message = msg("{name} takes no brackets", name=code(name))
                raise self._fault(node, message, msg("Write {name} alone.", name=code(name)))
            case _:
                raise self._unknown(function)

    def _same_month(self, node: ast.Call) -> None:
        names = [self._source(pile).lower() for pile in node.args]
        if not names or not PILES.keys() >= {*names}:
            raise self._needs_piles(node)
        piles = sum({1 << PILES[name] for name in names})
        step = Instruction(codes.OP_SAME_MONTH, piles, name=", ".join(names), reads=SAME_MONTH)
        self.steps.append(step)

    def _needs_piles(self, node: ast.expr) -> FormulaError:
        message = msg(
            "{function} takes one or more of {piles}, with no quotes",
            function=code(SAME_MONTH),
            piles=listed(map(code, PILES)),
        )
        hint = msg("Write it like this: {example}.", example=code("same_month(hand, on_field)"))
        return self._fault(node, message, hint)

    def _add(self, op: int, argument: int = 0) -> Instruction:
        self.steps.append(Instruction(op, argument))
        return self.steps[-1]

    def _compare_with_zero(self, comparison: type) -> None:
        self._add(codes.OP_NUMBER, 0)
        self._add(codes.OP_COMPARE, _COMPARISONS[comparison])

    def _patch_jumps(self, *jumps: Instruction) -> None:
        for jump in jumps:
            jump.target = len(self.steps)

    def _needs_name(self, node: ast.expr, function: str) -> FormulaError:
        example = "three-brights" if function == "yaku" else "willow"
        example = "sweeps" if self.lookups[function] in OF_COUNTERS else example
        if isinstance(node, ast.Call) and len(node.args) == 1:
            example = self._source(node.args[0]).strip("'\"")
        message = msg("{function} takes one name, in quotes", function=code(function))
        hint = msg("Write it like this: {example}.", example=code(f'{function}("{example}")'))
        return self._fault(node, message, hint)

    def _unknown(self, node: ast.Name) -> FormulaError:
        known = [*self.variables, *self.lookups, *_EXTREMES, *[SAME_MONTH] * self.of_hook]
        # `opponent-calls` parses as a subtraction, so look at the whole hyphenated word.
        whole = re.split(r"[^\w-]", self.text[self._offset(node) :])[0]
        hint = suggest(whole if nearest(whole, known) else node.id, known)
        if node.id.title() in MONTH_NAMES:
            hint = msg("Months go by number: {n}.", n=MONTH_NAMES.index(node.id.title()) + 1)
        elif node.id == self.text and not nearest(whole, known):
            hint = msg("Write a number in digits, or a test such as calls < 1.")
        message = msg("formulas have no name {name}", name=quote(node.id))
        return self._fault(node, message, hint, "unknown-name")

    def _fault(
        self, node: ast.expr, message: str, hint: str = _WHAT_PARSES, code: str = "bad-formula"
    ) -> FormulaError:
        return FormulaError(message, hint, self._offset(node), len(self._source(node)), code)

    # Python's parser counts columns in UTF-8 bytes.
    def _offset(self, node: ast.expr) -> int:
        return len(self.text.encode()[: node.col_offset].decode())

    def _source(self, node: ast.expr) -> str:
        return self.text.encode()[node.col_offset : node.end_col_offset].decode()


def _syntax_hint(bare: str) -> str:
    if bare.count("(") != bare.count(")"):
        return msg(
            "Its brackets do not pair up. Inside {{ }}, put a formula with a comma in 'quotes'."
        )
    if "'" in bare or '"' in bare:
        return msg("A quote is not closed.")
    if re.search(r"\bif\b", bare) and not re.search(r"\S +if\b.*\belse\b", bare):
        return msg("A choice is written like this: 3 if calls > 0 else 1.")
    if number := re.fullmatch(r"(\d+) *[a-zA-Z点文]+", bare):
        return msg("Give the number alone: {number}.", number=number[1])
    return _WHAT_PARSES
