"""From a side's counted yaku to its score: doubling, modifiers and the cap."""

from koikoi.kernel import bits, codes, formulas, scoring
from koikoi.kernel.state import Holding, State


def best_slot(state: State, holding: Holding) -> int:
    """The slot of the most valuable yaku, in a holding that has any."""
    best = 0
    for slot in range(1, holding.size):
        row, rival = state.config.yaku[holding.rows[slot]], state.config.yaku[holding.rows[best]]
        lead = holding.values[slot] - holding.values[best]
        if lead > 0 or (lead == 0 and row.rank < rival.rank):
            best = slot
    return best


def paid_points(state: State, holding: Holding) -> int:
    """The points that are paid for, and tested for doubling."""
    if state.config.pays_best_yaku and holding.points:
        return holding.values[best_slot(state, holding)]
    return holding.points


def paid_yaku(state: State, holding: Holding) -> list[tuple[int, int]]:
    """The row number and value of each yaku that is paid for."""
    if state.config.pays_best_yaku and holding.points:
        slot = best_slot(state, holding)
        return [(holding.rows[slot], holding.values[slot])]
    return holding.counted()


def doubles(state: State, points: int) -> bool:
    """Whether yaku worth `points` reach the doubling threshold."""
    return 0 < state.config.doubling_threshold <= points


def payout(state: State, seat: int, applied: list[tuple[int, int]] | None) -> int:
    """The score for stopping now, for a seat whose yaku are counted and have some points.

    The row number and amount of each modifier that applies go into `applied`.
    """
    holding = state.holdings[state.config.side_of[seat]]
    return score_for(state, seat, paid_points(state, holding), applied)


def share_of(state: State, seat: int, payer: int, applied: list[tuple[int, int]] | None) -> int:
    """What one side owes of a `payout`, with the `per_payer` modifiers applied."""
    state.payer = payer
    share = payout(state, seat, applied)
    state.payer = codes.NOBODY
    return share


def score_for(state: State, seat: int, base: int, applied: list[tuple[int, int]] | None) -> int:
    """What yaku worth `base` would pay a seat."""
    config = state.config
    payer = state.payer
    state.doubled, state.modified = doubles(state, base), 0
    factor = 2 if state.doubled else 1
    # Only the result is held to the limit, so that the order of the modifiers does not matter.
    # An error names the modifier with the largest amount.
    blamed = "doubling_threshold"
    largest = 1
    for number in range(len(config.modifiers)):
        row = config.modifiers[number]
        if row.per_payer and payer == codes.NOBODY:
            continue
        state.payer = payer if row.per_payer else codes.NOBODY
        if scoring.all_true(row.conditions, state, seat):
            amount = scoring.value_of(row.amount, state, seat)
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
    state.payer = payer
    score = max(formulas.within_limit(_saturate(base) * factor, blamed), 0)
    state.capped = 0 < config.score_cap < score
    return config.score_cap if state.capped else score


def _saturate(value: int) -> int:
    """Keep a value that is past the limit small enough to multiply in 64 bits."""
    return max(-codes.MAX_VALUE - 1, min(value, codes.MAX_VALUE + 1))
