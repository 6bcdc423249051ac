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
    step = formula.first
    if step is None:
        return formula.constant if formula.function is None else _answer(formula, state, seat)
    top = -1
    while step is not None:
        if step.op < codes.OP_JUMP:
            if state.tracer is not None:
                _trace(formula, step, state, seat)
            value = _operand(step, state, seat)
            if step.comparison:
                value = _compare(step.comparison, value, step.bound)
            if not step.target:
                top += 1
                state.stack[top] = value
        elif step.op == codes.OP_JUMP_UNLESS:
            value = state.stack[top]
            top -= 1
        else:
            top -= 1
            left, right = state.stack[top], state.stack[top + 1]
            value = within_limit(_combine(step, left, right), formula.rule)
            # In `a < b < c`, a true first link leaves b for the next one.
            state.stack[top] = right if step.op == codes.OP_CHAIN and value else value
        step = step.following if value else step.landing
    return state.stack[0]


def _answer(formula: Formula, state: State, seat: int) -> int:
    """The value of a plugin's function."""
    assert formula.function is not None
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
        if facts.read_beyond_captured:
            state.plugin_work += 1  # a call that might have been cached would not count alike
        else:
            formula.known[side] = facts
    return facts.answer


def _trace(formula: Formula, step: Step, state: State, seat: int) -> None:
    assert formula.steps is not None
    state.tracer.note_steps(state.facts(seat), formula.steps[step.place :])


def holds_for_hook(formula: Formula, state: State, seat: int, card: int) -> bool:
    """Whether a hook's `when` is true. `card` is the one that the hook is given, if any.

    It is not tested in a traced state, which lacks facts, or in a forecast, which must not tell of
    a hand. Nor is it once a plugin has ended the round, since the hook's `winner` may then differ.
    """
    if state.tracer is not None or state.is_forecast or state.step == codes.STEP_DECREE:
        return True
    state.hook_card = card
    return evaluate(formula, state, seat) != 0


def _operand(step: Step, state: State, seat: int) -> int:
    if step.op == codes.OP_NUMBER:
        return step.argument
    if step.op == codes.OP_SAME_MONTH:
        return _most_of_a_month(step.argument, state, seat)
    if step.cards is None:
        return _variable(step, state, seat)
    cards = _pile(step.op, state, seat)
    if step.op in (codes.OP_CAPTURED, codes.OP_OPPONENT_CAPTURED, codes.OP_TAKEN):
        cards = as_counted(state.config, state, cards)
    return step.cards.count(cards, state.month)


def _variable(step: Step, state: State, seat: int) -> int:
    op, config = step.op, state.config
    side = config.side_of[seat]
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
    if op == codes.OP_HAS_WINNER:
        return 0 if state.winner == codes.NOBODY else 1
    holding = state.holdings[side]
    if op == codes.OP_POINTS:
        return holding.points
    assert op == codes.OP_YAKU
    return _yaku_value(holding, step.argument)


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


def _pile(op: int, state: State, seat: int) -> int:
    side = state.config.side_of[seat]
    if op == codes.OP_CAPTURED:
        cards = state.captured[side]
    elif op == codes.OP_OPPONENT_CAPTURED:
        cards = seats.rival_cards(state.config, state, side)
    elif op == codes.OP_ON_FIELD:
        cards = state.field
    elif op == codes.OP_DEALT_TO_FIELD:
        cards = state.dealt_field
    elif op == codes.OP_HAND:
        cards = state.hands[seat]
    elif op == codes.OP_TAKEN:
        cards = taken_in_turn(state, side) if seat == state.seat else 0
    elif op == codes.OP_PLAYED:
        cards = state.last_played
    elif op == codes.OP_TURNED:
        cards = state.last_turned
    else:
        cards = state.hook_card
    return cards


def taken_in_turn(facts: Facts, side: int) -> int:
    """What the mover's side has captured in this turn."""
    return facts.captured[side] & ~facts.held_before if facts.turns else 0


def _most_of_a_month(piles: int, state: State, seat: int) -> int:
    """The most cards of one month that some piles have between them."""
    cards = 0
    while piles:
        cards |= _pile(bits.index_of(bits.lowest(piles)), state, seat)
        piles &= piles - 1
    if not bits.months_with(cards, 2):
        return 1 if bits.months_with(cards, 1) else 0
    return 2 if not bits.months_with(cards, 3) else 4 if bits.months_with(cards, 4) else 3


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
        return _compare(step.argument, left, right)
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


def _compare(comparison: int, left: int, right: int) -> int:
    outcome = codes.LESS if left < right else codes.EQUAL if left == right else codes.GREATER
    return 1 if comparison & outcome else 0


def power(base: int, exponent: int) -> int:
    """A negative exponent counts as 0. Multiplying stops once the value is past the limit."""
    if -1 <= base <= 1 and exponent > 2:
        exponent = 2 - exponent % 2
    value = 1
    while exponent > 0 and -codes.MAX_VALUE <= value <= codes.MAX_VALUE:
        value *= base
        exponent -= 1
    return value
