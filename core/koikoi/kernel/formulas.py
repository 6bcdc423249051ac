"""Evaluates a formula for one seat."""

from koikoi.kernel import bits, codes, seats
from koikoi.kernel.config import Config, Formula, Step
from koikoi.kernel.facts import Facts
from koikoi.kernel.state import Holding, State
from koikoi.util.errors import RuleError
from koikoi.util.messages import msg

_TOO_LARGE = msg("gives a value beyond the limit of ±{limit:,}", limit=codes.MAX_VALUE)


def within_limit(value: int, rule: str) -> int:
    """Return `value`, or raise a RuleError that blames `rule` if it is beyond the limit."""
    if value > codes.MAX_VALUE or value < -codes.MAX_VALUE:
        raise RuleError(rule, _TOO_LARGE)
    return value


def as_counted(config: Config, facts: Facts, captured: int) -> int:
    """Captured cards, with the either-or card under its reading."""
    if captured & config.either_or_card:
        return captured ^ config.either_or_card | facts.reading
    return captured


def card_points(config: Config, cards: int) -> int:
    """The values of some cards, added up."""
    points = 0
    while cards:
        card = bits.lowest(cards)
        cards ^= card
        points += config.card_values[bits.index_of(card)]
    return points


def evaluate(formula: Formula, state: State, seat: int) -> int:
    """The formula's value. Any yaku totals that it reads must be counted already."""
    if formula.function is not None:
        if state.tracer is not None:
            answer: int = state.tracer.run(formula, state.facts(seat))
            return answer
        # Rule functions are pure, so one that read only its side's cards is cached by those.
        side = state.config.side_of[seat]
        facts = formula.known[side]
        if (
            facts is None
            or facts.captured[side] != state.captured[side]
            or facts.reading != state.reading
        ):
            facts = state.facts(seat)
            formula.function(facts)
            if not facts.read_beyond_captured:
                formula.known[side] = facts
        return facts.answer
    steps = formula.steps
    if steps is None:
        return formula.constant
    top = -1
    place = 0
    while place < len(steps):
        step = steps[place]
        place += 1
        if step.op < codes.OP_JUMP:
            if state.tracer is not None:
                state.tracer.note_steps(state.facts(seat), steps[place - 1 :])
            top += 1
            state.stack[top] = _operand(step, state, seat)
        elif step.op == codes.OP_JUMP:
            place = step.target
        elif step.op == codes.OP_JUMP_UNLESS:
            top -= 1
            if not state.stack[top + 1]:
                place = step.target
        else:
            top -= 1
            left, right = state.stack[top], state.stack[top + 1]
            value = within_limit(_combine(step, left, right), formula.rule)
            if step.op == codes.OP_CHAIN:
                # In `a < b < c`, a true first link leaves b for the next one.
                if value:
                    value = right
                else:
                    place = step.target
            state.stack[top] = value
    return state.stack[0]


def _operand(step: Step, state: State, seat: int) -> int:
    op, config = step.op, state.config
    side = config.side_of[seat]
    if op == codes.OP_NUMBER:
        return step.argument
    if op == codes.OP_CALLS:
        return state.calls[side]
    if op == codes.OP_OPPONENT_CALLS:
        return seats.rival_calls(config, state, side)
    if op == codes.OP_ROUND:
        return state.round
    if op == codes.OP_MONTH:
        return state.month + 1
    if op == codes.OP_IS_DEALER:
        return 1 if state.dealer == seat else 0
    if op == codes.OP_CARDS_LEFT:
        return state.cards_left[seat]
    if op == codes.OP_TOTAL:
        return state.totals[side]
    if op == codes.OP_OPPONENT_TOTAL:
        return seats.rival_total(config, state, side)
    if op == codes.OP_CARD_POINTS:
        return card_points(config, state.captured[side])
    if op == codes.OP_OPPONENT_POINTS:
        return _rival_points(state, side)
    if op in (codes.OP_COUNTER, codes.OP_OPPONENT_COUNTER):
        is_own = op == codes.OP_COUNTER
        return counter_value(config, state, state.counters, step.argument, side, is_own)
    if op == codes.OP_ROUNDS:
        return config.rounds
    if op == codes.OP_IS_LAST_ROUND:
        return 1 if is_last_round(config, state) else 0
    if op == codes.OP_WINS_IN_A_ROW:
        return state.streaks[side]
    if op == codes.OP_STOPPED:
        return 1 if state.stopped else 0
    holding = state.holdings[side]
    if op == codes.OP_POINTS:
        return holding.points
    if op == codes.OP_YAKU:
        return _yaku_value(holding, step.argument)
    assert step.cards is not None
    return step.cards.count(_pile(op, state, side), state.month)


def is_last_round(config: Config, facts: Facts) -> bool:
    """Whether this is the last of the rounds, or one that a tie has added."""
    return 0 < config.rounds <= facts.round


def counter_value(
    config: Config, facts: Facts, counters: tuple[int, ...], number: int, side: int, is_own: bool
) -> int:
    """A side's counter, or its opponents' added up. One for the whole table has the number ~n."""
    if number < 0:
        return counters[~number * codes.MAX_SEATS]
    if is_own:
        return counters[number * codes.MAX_SEATS + side]
    total = 0
    for other in range(config.sides):
        if seats.is_rival(facts, side, other):
            total += counters[number * codes.MAX_SEATS + other]
    return total


def _pile(op: int, state: State, side: int) -> int:
    if op == codes.OP_CAPTURED:
        return as_counted(state.config, state, state.captured[side])
    if op == codes.OP_OPPONENT_CAPTURED:
        return as_counted(state.config, state, seats.rival_cards(state.config, state, side))
    if op == codes.OP_ON_FIELD:
        return state.field
    assert op == codes.OP_DEALT_TO_FIELD
    return state.dealt_field


def _rival_points(state: State, side: int) -> int:
    points = 0
    for other in range(state.config.sides):
        if seats.is_rival(state, side, other):
            holding = state.holdings[other]
            points = max(points, holding.points)
    return points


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
    if op == codes.OP_POWER:
        return power(left, right)
    if op == codes.OP_MIN:
        return min(left, right)
    assert op == codes.OP_MAX
    return max(left, right)


def power(base: int, exponent: int) -> int:
    """A negative exponent counts as 0. Multiplying stops once the value is past the limit."""
    if -1 <= base <= 1 and exponent > 2:
        exponent = 2 - exponent % 2
    value = 1
    while exponent > 0 and -codes.MAX_VALUE <= value <= codes.MAX_VALUE:
        value *= base
        exponent -= 1
    return value
