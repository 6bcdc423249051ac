"""From a side's counted yaku to its score: doubling, modifiers, its handicap and the cap."""

from koikoi.kernel import bits, codes, formulas, scoring
from koikoi.kernel.state import Holding, State


def pays_cards(state: State) -> bool:
    """Whether card points are paid, as the round is ending."""
    if state.config.cards_need_exhaustion:
        return state.won_by == codes.WON_BY_TOP_SCORE
    return state.config.values_cards


def count_paid_yaku(state: State, seat: int) -> int:
    """As `scoring.count_yaku`, but 0 in a round that is paid by card points alone."""
    points = scoring.count_yaku(state, seat)
    if state.config.cards_need_exhaustion and not state.config.everyone_scores:
        return 0 if pays_cards(state) else points
    return points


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
    state.cut_off = score - config.score_cap if state.capped else 0
    return score - state.cut_off


def common_modifiers(state: State, seat: int) -> tuple[tuple[int, int], ...]:
    """The row number and amount of each modifier of `everything` that changes a seat's gains."""
    if not state.config.modifies_everything:
        return ()
    scoring.count_yaku(state, seat)  # the formulas may read the seat's yaku
    found = []
    for number in range(len(state.config.modifiers)):
        row = state.config.modifiers[number]
        if row.is_common and scoring.all_true(row.conditions, state, seat):
            amount = scoring.value_of(row.amount, state, seat)
            if amount != (1 if row.multiplies else 0):
                found.append((number, amount))
    return tuple(found)


def common_factors(state: State, seat: int) -> tuple[tuple[int, int], ...]:
    """Those of the `common_modifiers` that multiply. Only a win is added to."""
    steps, rows = common_modifiers(state, seat), state.config.modifiers
    return tuple([step for step in steps if rows[step[0]].multiplies]) if steps else ()


def multiplied(amount: int, factors: tuple[tuple[int, int], ...], rule: str) -> int:
    """An amount times some `common_factors`. Raises a RuleError that blames `rule`."""
    for _number, factor in factors:
        amount = _saturate(amount * max(factor, 0))
    return formulas.within_limit(amount, rule)


def common_factor(state: State, seat: int) -> int:
    """What the modifiers of `everything` multiply a seat's gains by."""
    return multiplied(1, common_factors(state, seat), "modifiers")


def fixed_score(state: State, seat: int, score: int) -> int:
    """What a win for a fixed score pays, after the modifiers of `everything`."""
    raised, factors = score, []
    for number, amount in common_modifiers(state, seat):
        if state.config.modifiers[number].multiplies:
            factors.append((number, amount))
        else:
            raised += amount
    raised = multiplied(max(raised, 0), tuple(factors), "modifiers")
    return _within_cap(state, score, raised)


def has_handicap(state: State, side: int) -> bool:
    """Whether a handicap changes a side's win. One that stands as it was saved has had that."""
    is_set = state.handicap_add[side] != 0 or state.handicap_times[side] != 1
    return is_set and state.won_by != codes.WON_AS_SAVED


def with_handicap(state: State, side: int, score: int, cut_off: int) -> int:
    """A winning score, after the side's handicap. The cap had taken `cut_off` from it."""
    raised = _saturate(score + cut_off + state.handicap_add[side]) * state.handicap_times[side]
    paid = formulas.within_limit(_within_cap(state, score, max(raised, 0)), "handicaps")
    state.capped = paid < raised
    return paid


def _within_cap(state: State, score: int, raised: int) -> int:
    """Nothing lifts a score past the cap. A fixed score that is past it already stays so."""
    cap = state.config.score_cap
    return min(raised, max(cap, score)) if cap else raised


def _saturate(value: int) -> int:
    """Keep a value that is past the limit small enough to multiply in 64 bits."""
    return max(-codes.MAX_VALUE - 1, min(value, codes.MAX_VALUE + 1))
