"""Fills the kernel's tables from a variant."""

from typing import cast

from koikoi.cards import BIT_OF, card_set
from koikoi.kernel import codes
from koikoi.kernel.tables import CheckRow, Clause, Formula, ModifierRow, Step, YakuRow
from koikoi.rules import formula
from koikoi.rules.appraisal import card_worth
from koikoi.rules.plugin_code import PluginCode
from koikoi.rules.position import RuleFunction
from koikoi.rules.rows import DealCheck, Modifier, Needs, Value, Yaku, conditions_of
from koikoi.rules.rulebook import Rulebook
from koikoi.rules.sets import Need
from koikoi.rules.variant import Variant
from koikoi.text import fold

_BOTH_LUCKY = {
    "play": codes.DEAL_PLAY,
    "redeal": codes.DEAL_REDEAL,
    "draw": codes.DEAL_DRAW,
    "dealer": codes.DEAL_WON,
}
_EXHAUSTED = {
    "replay": codes.EXHAUSTED_REPLAY,
    "draw": codes.EXHAUSTED_DRAW,
    "dealer-wins": codes.EXHAUSTED_DEALER_WINS,
}
_PAYMENT = {"bank": codes.PAY_BANK, "transfer": codes.PAY_TRANSFER, "deduct": codes.PAY_DEDUCT}
_NEXT_DEALER = {
    "winner": codes.NEXT_WINNER,
    "loser": codes.NEXT_LOSER,
    "alternate": codes.NEXT_ALTERNATE,
}


def fill_tables(variant: Variant, book: Rulebook) -> None:
    """Write every rule of `variant` into `book.tables`."""
    tables = book.tables
    tables.hand_size = variant.hand_size
    tables.dealt_size = 2 * variant.hand_size + variant.field_size
    tables.deal_order = _padded(_deal_order(variant), codes.DECK_SIZE)
    tables.checks = tuple(_check_row(check, book) for check in variant.deal_checks.values())
    tables.both_lucky = _BOTH_LUCKY[variant.both_lucky]

    tables.always_draw = variant.draw == "always"
    tables.stop_minimum = _formula(variant.stop_minimum, "stop_minimum", book)
    tables.may_call = _formula(variant.may_call, "may_call", book)
    tables.last_card_stops = variant.last_card == "stop"
    tables.needs_new_yaku = variant.after_call == "new-yaku"

    tables.yaku = tuple(_yaku_row(yaku, book) for yaku in variant.yaku.values())
    tables.set_gates([_gate(_needs(yaku.needs, book), book) for yaku in variant.yaku.values()])
    tables.modifiers = tuple(_modifier_row(row, book) for row in variant.modifiers.values())
    tables.doubling_threshold = variant.doubling_threshold or 0
    tables.score_cap = variant.score_cap or 0
    tables.worth = card_worth(variant.yaku.values(), book.sets)

    tables.exhausted = _EXHAUSTED[variant.exhausted]
    tables.dealer_privilege = variant.dealer_privilege
    tables.caller_collects = variant.unfinished_call == "collect"
    tables.dealer_after_win = _NEXT_DEALER[variant.dealer_after_win]
    tables.draw_passes_deal = variant.dealer_after_draw == "passes"
    tables.payment = _PAYMENT[variant.payment]
    tables.rounds = variant.rounds
    tables.starting_points = variant.starting_points
    tables.knockout = variant.knockout
    tables.target_score = variant.target_score or 0
    tables.tie_plays_on = variant.tie == "extra-round"

    tables.captures_hook = tables.playable_hook = tables.stop_hook = tables.call_hook = None
    tables.payment_hook = tables.dealer_hook = tables.match_over_hook = None


def _padded(values: list[int], size: int) -> list[int]:
    return values + [0] * (size - len(values))


def _deal_order(variant: Variant) -> list[int]:
    """The pile for each card from the top of the deck: two at a time, the dealer first."""
    wanted = {
        codes.PILE_DEALER: variant.hand_size,
        codes.PILE_OTHER: variant.hand_size,
        codes.PILE_FIELD: variant.field_size,
    }
    return [
        pile
        for dealt in range(0, max(wanted.values()), 2)
        for pile, size in wanted.items()
        for _ in range(min(2, size - dealt))
    ]


def _needs(needs: Needs, book: Rulebook) -> list[Need]:
    """The clauses, with those that ask for whole, fixed sets gathered into one to test at once."""
    clauses = [Need.read(clause) for clause in needs]
    fixed = [
        need
        for need in clauses
        if need.count is None and len(need.months) == 1 and book.sets.weights(need, 0)
    ]
    gathered = [Need(tuple(need.of[0] for need in fixed))] if fixed else []
    return gathered + [need for need in clauses if need not in fixed]


def _clauses(needs: Needs, book: Rulebook) -> tuple[Clause, ...]:
    sets = book.sets
    return tuple(
        Clause(sets.compile(need), sets.size(need), need.extra) for need in _needs(needs, book)
    )


def _gate(needs: list[Need], book: Rulebook) -> tuple[int, int]:
    """Some cards, and the fewest of them that could meet the clauses."""
    gates = [(0, 0)]
    for need in needs:
        weights = {c: w for month in need.months for c, w in book.sets.weights(need, month).items()}
        heaviest = 9 if len(need.months) > 1 and need.count else max(weights.values(), default=1)
        gates.append((sum(map(BIT_OF.__getitem__, weights)), -(-book.sets.size(need) // heaviest)))
    return max(gates, key=lambda gate: gate[1])


def _yaku_row(yaku: Yaku, book: Rulebook) -> YakuRow:
    rule = f"yaku.{yaku.id}"
    replaced = [book.yaku_rows[fold(other)] for other in yaku.replaces]
    return YakuRow(
        _clauses(yaku.needs, book),
        tuple(_formula(part, f"{rule}.when", book, True) for part in conditions_of(yaku)),
        _formula(yaku.points, f"{rule}.points", book, True),
        [row for row in replaced if row >= 0],
        yaku.alone,
    )


def _modifier_row(modifier: Modifier, book: Rulebook) -> ModifierRow:
    rule = f"modifiers.{modifier.id}"
    key = "add" if modifier.times is None else "times"
    return ModifierRow(
        tuple(_formula(part, f"{rule}.when", book) for part in conditions_of(modifier)),
        _formula(getattr(modifier, key), f"{rule}.{key}", book),
        key == "times",
    )


def _check_row(check: DealCheck, book: Rulebook) -> CheckRow:
    code = cast(PluginCode | None, check.when)
    book.calls_python |= code is not None
    return CheckRow(
        f"deal_checks.{check.id}",
        check.in_ == "field",
        check.months,
        _clauses(check.needs, book),
        (lambda cards: code.whole_number(code(card_set(cards))) != 0) if code else None,
        check.then == "redeal",
        check.points or 0,
    )


def _formula(value: Value, rule: str, book: Rulebook, inside_yaku: bool = False) -> Formula:
    if isinstance(value, int):
        return Formula(rule, constant=int(value))
    if isinstance(value, str):
        return Formula(rule, steps=tuple(_step(step, book) for step in formula.parse(value)))
    book.calls_python = True
    function = RuleFunction(cast(PluginCode, value), book, inside_yaku)
    return Formula(rule, function=function.answer)


def _step(step: formula.Instruction, book: Rulebook) -> Step:
    if step.op == codes.OP_YAKU:
        return Step(step.op, book.yaku_rows[fold(step.name)])
    if step.op in formula.LOOKUPS.values():
        return Step(step.op, cards=book.sets.compile_name(book.sets.find(step.name) or step.name))
    return Step(step.op, step.argument, step.target)
