"""What the either-or card counts as when a round is paid, if its owner has not said.

During play it counts as whatever gives the most points, since points decide who may stop.
"""

from koikoi.kernel import bits, codes, payouts, scoring
from koikoi.kernel.state import State


def settle(state: State, winner: int) -> None:
    """Before a round is paid, give an open reading to the kind that pays its holder the most."""
    tables = state.tables
    is_open = tables.takes_best_reading or state.reading == bits.bit(codes.UNDECIDED_BIT)
    if tables.either_or_card and is_open and not state.reading_is_final:
        holder = scoring.either_or_holder(state, winner)
        if _is_paid(state, holder, winner):
            state.reading, state.reading_is_final = _best_paid(state, holder), True


def better_reading(state: State, winner: int) -> int:
    """What the card's holder would have chosen, for a position that does not say."""
    holder, first = scoring.either_or_holder(state, winner), state.tables.first_reading
    if _is_paid(state, holder, winner):
        return _best_paid(state, holder)
    if holder == codes.NOBODY:
        return first
    # Play leaves a loser's card as it began, unless another kind gives them more points.
    best = scoring.reading_with_most_points(state, holder)
    most = scoring.points_under(state, holder, best)
    return best if most > scoring.points_under(state, holder, first) else first


def score_for_stopping(state: State, seat: int) -> int:
    """What a seat would score by stopping now. The reading is left as it is."""
    reading, was_final = state.reading, state.reading_is_final
    settle(state, seat)
    score = payouts.payout(state, seat, None) if scoring.count_yaku(state, seat) else 0
    state.reading, state.reading_is_final = reading, was_final
    return score


def _is_paid(state: State, holder: int, winner: int) -> bool:
    return holder != codes.NOBODY and (holder == winner or state.tables.everyone_scores)


def _best_paid(state: State, seat: int) -> int:
    """A reading with too few points to stop on is passed over, unless every one has too few.

    Of those that pay alike, it is the one with more points, and then the higher kind.
    """
    tables = state.tables
    reading, was_final = state.reading, state.reading_is_final
    kinds = bits.count(tables.readings)
    # An owner who was never asked may still have the card as no kind, so that is tried last.
    may_be_undecided = not (tables.takes_best_reading or tables.converts)
    best = 0
    best_stops, best_pay, best_points = False, -1, -1
    state.reading_is_final = True
    for number in range(kinds + may_be_undecided):
        state.reading = (
            bits.nth(tables.readings, number) if number < kinds else tables.first_reading
        )
        points = scoring.count_yaku(state, seat)
        holding = state.holdings[tables.side_of[seat]]
        stops = holding.prompting_points > 0 and scoring.is_enough_to_stop(state, seat)
        pay = _owed_by_all(state, seat) if points else 0
        pays_more = pay > best_pay or (pay == best_pay and points > best_points)
        if stops > best_stops or (stops == best_stops and pays_more):
            best, best_stops, best_pay, best_points = state.reading, stops, pay, points
    state.reading, state.reading_is_final = reading, was_final
    return best


def _owed_by_all(state: State, seat: int) -> int:
    """The payers' shares added up, or the dearest of them where the bank pays."""
    tables = state.tables
    if not tables.prices_payers:
        return payouts.payout(state, seat, None)
    owed = 0
    for side in range(tables.sides):
        if side != tables.side_of[seat]:
            share = payouts.share_of(state, seat, side, None)
            owed = max(owed, share) if tables.payment == codes.PAY_BANK else owed + share
    return owed
