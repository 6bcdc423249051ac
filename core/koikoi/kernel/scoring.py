"""Counts a seat's yaku, and works out what stopping pays."""

from koikoi.kernel import bits, codes, formulas
from koikoi.kernel.state import Holding, State
from koikoi.kernel.tables import Clause, Formula


def clause_extras(clauses: tuple[Clause, ...], cards: int, month: int) -> int:
    """The extra points that the cards earn, or -1 if a clause does not hold."""
    extras = 0
    for clause in clauses:
        beyond = clause.cards.count(cards, month) - clause.count
        if beyond < 0:
            return -1
        extras += beyond * clause.extra
    return extras


def count_yaku(state: State, seat: int) -> int:
    """Bring the seat's holding up to date, and return its points."""
    holding = state.holdings[seat]
    if holding.cards != state.captured[seat] or holding.month != state.month:
        _find_rows(state, holding, state.captured[seat])
    holding.points = _value_rows(state, holding, seat) if holding.size else 0
    return holding.points


def _find_rows(state: State, holding: Holding, cards: int) -> None:
    """List the rows whose clauses hold. Only those that are through their gates are tested."""
    tables = state.tables
    gates = holding.gates
    fresh = cards ^ holding.cards
    starts_again = (fresh & holding.cards) != 0 or not holding.cards
    holding.cards, holding.month, holding.size = cards, state.month, 0
    word = 0
    while word < tables.gate_words:  # `range` costs an interpreted kernel more than the loop
        rest, counters = fresh, gates[word]
        if starts_again:
            rest, counters = cards, tables.gate_starts[word]
        while rest:
            month = (bits.length(rest) - 1) & ~3  # where the last month's four bits start
            taken = rest >> month
            rest ^= taken << month
            counters += tables.gate_steps[word][month * 4 + taken]
        gates[word] = counters
        passed = counters & tables.gate_tops[word]
        while passed:
            top_bit = bits.lowest(passed)
            passed ^= top_bit
            number = tables.gate_rows[word][bits.index_of(top_bit)]
            row = tables.yaku[number]
            extras = clause_extras(row.clauses, cards, state.month)
            if extras >= 0:
                holding.rows[holding.size] = number
                holding.extras[holding.size] = extras
                holding.size += 1
        word += 1


def _value_rows(state: State, holding: Holding, seat: int) -> int:
    dropped = state.dropped_rows
    dropped[0] = dropped[1] = dropped[2] = dropped[3] = 0
    for slot in range(holding.size):
        row = state.tables.yaku[holding.rows[slot]]
        value = 0
        if not row.conditions or _all_true(row.conditions, state, seat):
            value = formulas.evaluate(row.points, state, seat)
            if holding.extras[slot]:
                value = formulas.within_limit(value + holding.extras[slot], row.points.rule)
        if row.replaces_any and value > 0:
            for word in range(codes.YAKU_WORDS):
                dropped[word] |= row.replaces[word]
        holding.values[slot] = value if value > 0 else 0

    points = 0
    stands = False
    for slot in range(holding.size):
        number = holding.rows[slot]
        if dropped[number >> 6] & bits.bit(number & 63):
            holding.values[slot] = 0
        elif holding.values[slot]:
            row = state.tables.yaku[number]
            points = formulas.within_limit(points + holding.values[slot], row.points.rule)
            stands = stands or row.alone
    if stands:
        return points
    for slot in range(holding.size):
        holding.values[slot] = 0
    return 0


def _all_true(conditions: tuple[Formula, ...], state: State, seat: int) -> bool:
    for condition in conditions:  # noqa: SIM110 - a generator would allocate
        if not value_of(condition, state, seat):
            return False
    return True


def value_of(formula: Formula, state: State, seat: int) -> int:
    """A formula's value, for a seat whose own yaku are counted."""
    if formula.is_constant:
        return formula.constant
    if formula.reads_opponent:
        count_yaku(state, 1 - seat)
    return formulas.evaluate(formula, state, seat)


def doubles(state: State, points: int) -> bool:
    """Whether yaku worth `points` reach the doubling threshold."""
    return 0 < state.tables.doubling_threshold <= points


def payout(state: State, seat: int, applied: list[tuple[int, int]] | None) -> int:
    """The score for stopping now, before the cap, for a seat whose yaku are counted.

    The row number and amount of each modifier that applies go into `applied`.
    """
    holding = state.holdings[seat]
    base = holding.points
    factor = 2 if doubles(state, base) else 1
    # Sums and products may leave the limit and come back, so only the result is judged.
    # That keeps the order of modifiers from mattering. The largest takes the blame.
    blamed = "doubling_threshold"
    largest = 1
    state.modified = 0
    for number in range(len(state.tables.modifiers)):
        row = state.tables.modifiers[number]
        if _all_true(row.conditions, state, seat):
            amount = value_of(row.amount, state, seat)
            if row.multiplies:
                factor = _saturate(factor * amount)
            else:
                base += amount
            if amount != (1 if row.multiplies else 0):
                state.modified |= bits.bit(number)
            if abs(amount) > largest:
                blamed, largest = row.amount.rule, abs(amount)
            if applied is not None:
                applied.append((number, amount))
    return max(formulas.within_limit(_saturate(base) * factor, blamed), 0)


def capped(state: State, score: int) -> int:
    """A payout, held to the variant's cap."""
    return min(score, state.tables.score_cap) if state.tables.score_cap else score


def _saturate(value: int) -> int:
    """Keep a value that is past the limit small enough to multiply in 64 bits."""
    return max(-codes.MAX_VALUE - 1, min(value, codes.MAX_VALUE + 1))
