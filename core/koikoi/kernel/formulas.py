"""Runs a formula for one seat."""

from koikoi.errors import RuleError
from koikoi.kernel import codes
from koikoi.kernel.state import Holding, State
from koikoi.kernel.tables import Formula, Step


def within_limit(value: int, rule: str) -> int:
    """Give `value` back, or stop the game if it is beyond what the format allows."""
    if value > codes.MAX_VALUE or value < -codes.MAX_VALUE:
        raise RuleError(rule, f"gives a value beyond the limit of ±{codes.MAX_VALUE:,}")
    return value


def evaluate(formula: Formula, state: State, seat: int) -> int:
    """The formula's value. Any yaku totals that it reads must be counted already."""
    if formula.function is not None:
        # Rule functions are pure, so an answer holds for as long as all that it read does.
        facts = formula.known[seat]
        if facts is None or facts.captured != state.captured[seat]:
            facts = state.facts(seat)
            formula.function(facts)
            if not facts.read_beyond_captured:
                formula.known[seat] = facts
        return facts.answer
    steps = formula.steps
    if steps is None:
        return formula.constant
    stack = state.stack
    top = -1
    place = 0
    while place < len(steps):
        step = steps[place]
        place += 1
        if step.op < codes.OP_JUMP:
            top += 1
            stack[top] = _operand(step, state, seat)
        elif step.op == codes.OP_JUMP:
            place = step.target
        elif step.op == codes.OP_JUMP_UNLESS:
            top -= 1
            if not stack[top + 1]:
                place = step.target
        else:
            top -= 1
            value = within_limit(_combine(step, stack[top], stack[top + 1]), formula.rule)
            if step.op == codes.OP_CHAIN:
                # In `a < b < c`, a true first link leaves b for the next one.
                if value:
                    value = stack[top + 1]
                else:
                    place = step.target
            stack[top] = value
    return stack[0]


def _operand(step: Step, state: State, seat: int) -> int:
    op = step.op
    if op == codes.OP_NUMBER:
        return step.argument
    if op == codes.OP_CALLS:
        return state.calls[seat]
    if op == codes.OP_OPPONENT_CALLS:
        return state.calls[1 - seat]
    if op == codes.OP_ROUND:
        return state.round
    if op == codes.OP_MONTH:
        return state.month + 1
    if op == codes.OP_IS_DEALER:
        return 1 if state.dealer == seat else 0
    if op == codes.OP_CARDS_LEFT:
        return state.cards_left[seat]
    if op == codes.OP_TOTAL:
        return state.totals[seat]
    if op == codes.OP_OPPONENT_TOTAL:
        return state.totals[1 - seat]
    if step.cards is not None:
        return step.cards.count(_pile(op, state, seat), state.month)
    holding = state.holdings[1 - seat if op == codes.OP_OPPONENT_POINTS else seat]
    return _yaku_value(holding, step.argument) if op == codes.OP_YAKU else holding.points


def _pile(op: int, state: State, seat: int) -> int:
    if op == codes.OP_CAPTURED:
        return state.captured[seat]
    if op == codes.OP_OPPONENT_CAPTURED:
        return state.captured[1 - seat]
    return state.field if op == codes.OP_ON_FIELD else state.dealt_field


def _yaku_value(holding: Holding, row: int) -> int:
    for slot in range(holding.size):
        if holding.rows[slot] == row:
            return holding.values[slot]
    return 0


def _combine(step: Step, left: int, right: int) -> int:
    op = step.op
    if op >= codes.OP_COMPARE:
        outcome = codes.LESS if left < right else codes.EQUAL if left == right else codes.GREATER
        return 1 if step.argument & outcome else 0
    if op == codes.OP_ADD:
        return left + right
    if op == codes.OP_SUBTRACT:
        return left - right
    if op == codes.OP_MULTIPLY:
        return left * right
    if op == codes.OP_DIVIDE:
        return left // right
    if op == codes.OP_REMAINDER:
        return left % right
    return min(left, right) if op == codes.OP_MIN else max(left, right)
