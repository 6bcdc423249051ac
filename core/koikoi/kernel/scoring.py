"""Counts a side's yaku, and caches them in its Holding. Formulas are evaluated for one seat."""

from koikoi.kernel import bits, codes, formulas, seats
from koikoi.kernel.config import Formula
from koikoi.kernel.state import Holding, State


def count_yaku(state: State, seat: int) -> int:
    """Bring the holding of a seat's side up to date, and return its points."""
    if state.config.takes_best_reading and not state.reading_is_final:
        # Any side's rules may look at the either-or card, so it is read whoever has it.
        holder = either_or_holder(state, seat)
        if holder != codes.NOBODY:
            state.reading = reading_with_most_points(state, holder)
    return _count_as_read(state, seat)


def _count_as_read(state: State, seat: int) -> int:
    side = state.config.side_of[seat]
    cards = state.captured[side]
    if cards & state.config.either_or_card:
        cards = formulas.as_counted(state.config, state, cards)
    return _count(state, state.holdings[side], cards, seat)


def either_or_holder(state: State, seat: int) -> int:
    """A seat of the side that has the either-or card, which is `seat` if it can be, or NOBODY."""
    for side in range(state.config.sides):
        if state.captured[side] & state.config.either_or_card:
            if seat != codes.NOBODY and side == state.config.side_of[seat]:
                return seat
            return seats.first_seat(state.config, state, side)
    return codes.NOBODY


def points_under(state: State, seat: int, reading: int) -> int:
    """A side's points under one reading. Its holding is left stale, until `count_yaku`."""
    settled, state.reading = state.reading, reading
    points = _count_as_read(state, seat)
    state.reading = settled
    return points


def reading_with_most_points(state: State, seat: int) -> int:
    """Ties go to the higher kind. The side's holding is left stale, until `count_yaku`."""
    best, most = 0, -1
    for number in range(bits.count(state.config.readings)):
        reading = bits.nth(state.config.readings, number)
        points = points_under(state, seat, reading)
        if points > most:
            best, most = reading, points
    return best


def _count(state: State, holding: Holding, cards: int, seat: int) -> int:
    if holding.cards != cards or holding.month != state.month:
        _find_rows(state, holding, cards)
    if holding.may_change:
        has_formulas = _value_rows(state, holding, seat)
        _add_up(state, holding)
        holding.may_change = has_formulas
    return holding.points


def _find_rows(state: State, holding: Holding, cards: int) -> None:
    """List the rows whose patterns are met, testing only those that pass `Config.set_gates`."""
    config = state.config
    fresh = cards ^ holding.cards
    starts_again = (fresh & holding.cards) != 0 or not holding.cards
    holding.cards, holding.month, holding.size = cards, state.month, 0
    holding.points = holding.prompting_points = 0
    holding.may_change = False
    word = 0
    while word < config.gate_words:  # `range` costs an interpreted kernel more than the loop
        rest, counters = fresh, holding.gates[word]
        if starts_again:
            rest, counters = cards, config.gate_starts[word]
        while rest:
            # A turn captures from two months at most, so each pass adds the first and last month.
            first = bits.index_of(bits.lowest(rest)) & ~3  # where the month's four bits start
            last = (bits.length(rest) - 1) & ~3
            early = rest >> first & 15
            rest ^= early << first
            late = rest >> last
            rest ^= late << last
            counters += config.gate_steps[word][first * 4 + early]
            counters += config.gate_steps[word][last * 4 + late]
        holding.gates[word] = counters
        passed = counters & config.gate_tops[word]
        while passed:
            top_bit = bits.lowest(passed)
            passed ^= top_bit
            _try_row(state, holding, config.gate_rows[word][bits.index_of(top_bit)])
        word += 1


def _try_row(state: State, holding: Holding, number: int) -> None:
    row = state.config.yaku[number]
    extras = row.pattern.extras(holding.cards, state.month)
    times = 1
    if row.pattern.largest_group:
        # Under any reading, the either-or card is of its month.
        unread = state.config.either_or_card if holding.cards & ~state.config.deck else 0
        times = row.pattern.times_grouped(holding.cards | unread)
    if extras >= 0 and times:
        holding.rows[holding.size] = number
        holding.times[holding.size] = times if row.for_each else 1
        holding.extras[holding.size] = extras
        holding.size += 1
        holding.may_change = True


def _value_rows(state: State, holding: Holding, seat: int) -> bool:
    """Give each row that is met its own value, and note which rows those replace.

    Return whether a formula or a plugin gave a value, which then cannot be cached.
    """
    may_change = False
    for word in range(codes.YAKU_WORDS):
        state.dropped_rows[word] = 0
    for slot in range(holding.size):
        row = state.config.yaku[holding.rows[slot]]
        value = 0
        if row.conditions or not row.points.is_constant:
            may_change = True
        if not row.conditions or all_true(row.conditions, state, seat):
            value = value_of(row.points, state, seat) * holding.times[slot] + holding.extras[slot]
            if not -codes.MAX_VALUE <= value <= codes.MAX_VALUE:  # a call would cost more
                formulas.within_limit(value, row.points.rule)
        if row.replaces_any and value > 0:
            for word in range(codes.YAKU_WORDS):
                state.dropped_rows[word] |= row.replaces[word]
        holding.values[slot] = value if value > 0 else 0
    return may_change


def _add_up(state: State, holding: Holding) -> None:
    holding.points = holding.prompting_points = 0
    stands = False
    for slot in range(holding.size):
        number = holding.rows[slot]
        if state.dropped_rows[number >> 6] & bits.bit(number & 63):
            holding.values[slot] = 0
        elif value := holding.values[slot]:
            row = state.config.yaku[number]
            holding.points += value
            if holding.points > codes.MAX_VALUE:
                formulas.within_limit(holding.points, row.points.rule)
            if row.prompts:
                holding.prompting_points += value
            stands = stands or row.alone
    if not stands:
        holding.points = holding.prompting_points = 0
        for slot in range(holding.size):
            holding.values[slot] = 0


def has_bettered_call(state: State, side: int) -> bool:
    """Whether a side that has called has more points than it had then."""
    count_yaku(state, state.callers[side])
    holding = state.holdings[side]
    return holding.prompting_points > state.marks[side]


def bar_to_stopping(state: State, seat: int) -> codes.Bar:
    """Which of the variant's own rules keeps a seat from stopping on its counted yaku, if any."""
    config = state.config
    holding = state.holdings[config.side_of[seat]]
    if not holding.prompting_points:
        return codes.BAR_NO_PROMPTING_YAKU
    if holding.prompting_points < value_of(config.stop_minimum, state, seat):
        return codes.BAR_STOP_MINIMUM
    return codes.BAR_NONE if value_of(config.may_stop, state, seat) else codes.BAR_MAY_STOP


def all_true(conditions: tuple[Formula, ...], state: State, seat: int) -> bool:
    """Whether every condition holds, for a seat whose own yaku are counted."""
    for condition in conditions:  # noqa: SIM110 - a generator would allocate
        if not value_of(condition, state, seat):
            return False
    return True


def value_of(formula: Formula, state: State, seat: int) -> int:
    """A formula's value, for a seat whose own yaku are counted."""
    return formula.constant if formula.is_constant else _evaluate(formula, state, seat)


def _evaluate(formula: Formula, state: State, seat: int) -> int:
    if formula.reads_opponent:
        # An opponent's yaku are the same whichever payer's share is being priced.
        payer, state.payer = state.payer, codes.NOBODY
        for side in range(state.config.sides):
            if side != state.config.side_of[seat]:
                _count_as_read(state, seats.first_seat(state.config, state, side))
        state.payer = payer
    return formulas.evaluate(formula, state, seat)
