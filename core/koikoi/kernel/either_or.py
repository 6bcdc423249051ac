"""Chooses what the either-or card counts as (its reading) when a round is paid.

Each reading is paid out on a copy of the state, so every modifier and plugin is allowed for.
"""

from koikoi.kernel import bits, codes, payments, payouts, scoring
from koikoi.kernel.state import State


def settle(state: State, ending: int, winner: int) -> None:
    """Before a round is paid by yaku, choose the holder's best reading, if that is still open."""
    config = state.config
    if config.either_or_card and not state.reading_is_final:
        holder = scoring.either_or_holder(state, winner)
        # A winner has been offered the conversion already, if it would have let them stop.
        is_unchosen = state.reading == config.first_reading
        is_unchosen = is_unchosen and not (config.converts and holder == winner)
        if holder != codes.NOBODY and (config.takes_best_reading or is_unchosen):
            state.reading, state.reading_is_final = _best(state, holder, ending, winner), True


def reading_to_stop_on(state: State, seat: int) -> int:
    """The reading that a seat would have chosen before stopping, if a position gives none.

    A card in another's pile keeps its first reading, for `settle` to decide.
    """
    if scoring.either_or_holder(state, seat) != seat:
        return state.config.first_reading
    return _best(state, seat, codes.END_STOP, seat)


def score_for_stopping(state: State, seat: int) -> int:
    """What a seat would score by stopping now. The reading is left as it is."""
    reading, was_final = state.reading, state.reading_is_final
    settle(state, codes.END_STOP, seat)
    score = payouts.payout(state, seat, None) if scoring.count_yaku(state, seat) else 0
    state.reading, state.reading_is_final = reading, was_final
    return score


def _best(state: State, holder: int, ending: int, winner: int) -> int:
    """The reading by which the holder gains the most, or pays the least.

    Whoever stops avoids a reading with too few points to stop on. Ties go to the reading that
    gains the others least, then to the one with more points, and then to the higher kind.
    """
    config, side = state.config, state.config.side_of[holder]
    kinds = bits.count(config.readings)
    # An owner who was never asked may still have the card as no kind, so that is tried last.
    may_be_undecided = not (config.takes_best_reading or config.converts)
    best, best_merit, most_points = 0, None, 0
    trial = state.copy()
    trial.keeps_ledger = config.payment_hook is not None  # nothing else can read a trial's ledger
    for number in range(kinds + may_be_undecided):
        trial.copy_from(state)
        for other in range(config.sides):
            trial.scores[other] = trial.payments[other] = 0
            trial.scorers[other] = codes.NOBODY
        reading = bits.nth(config.readings, number) if number < kinds else config.first_reading
        trial.reading, trial.reading_is_final = reading, True
        trial.ending, trial.winner = ending, winner
        points = scoring.count_yaku(trial, holder)
        if number == kinds and points < most_points:
            break  # a reading with more points exists, so the owner would have been asked
        most_points = max(most_points, points)
        is_stopping = ending == codes.END_STOP and holder == winner
        is_allowed = not (is_stopping and scoring.bar_to_stopping(trial, holder))
        if payments.score_round(trial, winner):
            payments.pay(trial)
        merit = (is_allowed, trial.payments[side], -_most_of_others(trial, side), points)
        if best_merit is None or merit > best_merit:
            best, best_merit = reading, merit
    return best


def _most_of_others(state: State, side: int) -> int:
    most = 0
    for other in range(state.config.sides):
        if other != side:
            most = max(most, state.payments[other])
    return most
