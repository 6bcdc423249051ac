"""Ends a round: says who has won it and how, has it paid, and closes it."""

from typing import assert_never

from koikoi.kernel import (
    codes,
    either_or,
    formulas,
    hook_points,
    payments,
    payouts,
    rounds,
    scoring,
    seats,
    shortfall,
)
from koikoi.kernel.state import State
from koikoi.util.messages import msg


def stop(state: State, cause: int) -> None:
    """The mover stops, by choice or because the rules leave no other."""
    state.ending, state.cause, state.winner = codes.END_STOP, cause, state.seat
    _end_play(state)


def run_out(state: State) -> None:
    """The cards have run out, and nobody has stopped."""
    state.ending, state.winner, state.stopped = codes.END_EXHAUSTED, codes.NOBODY, False
    is_by_stock = state.config.plays_out_stock
    state.cause = codes.CAUSE_STOCK_EMPTY if is_by_stock else codes.CAUSE_HANDS_EMPTY
    _end_play(state)


def _end_play(state: State) -> None:
    """Plugins that act get a last word before the round is scored."""
    if state.config.plugins_act:
        state.step = codes.STEP_BEFORE_SCORING
    else:
        settle_play(state)


def settle_play(state: State) -> None:
    """Settle a round by the variant's own rules."""
    if state.winner == codes.NOBODY:
        _settle_without_stop(state)
    else:
        _win_by_yaku(state, codes.WON_BY_STOP, state.winner)


def settle_decree(state: State) -> None:
    """Settle a round as a plugin has said."""
    if state.is_decreed_void:
        if state.void_deals + 1 == codes.MAX_VOID_DEALS:
            problem = msg("has made {n:,} deals in a row void", n=codes.MAX_VOID_DEALS)
            raise state.prolonged_by.error(problem)
        rounds.void_deal(state, codes.END_PLUGIN, state.prolonged_by.plugin)
    elif state.winner == codes.NOBODY:
        settle(state)
    elif state.decreed_score < 0:
        _win_by_yaku(state, codes.WON_BY_PLUGIN, state.winner)
    else:
        win_exactly(state, codes.WON_BY_PLUGIN, state.winner, state.decreed_score)


def _win_by_yaku(state: State, won_by: int, winner: int) -> None:
    state.won_by = won_by
    if state.config.either_or_card:
        either_or.settle(state, state.ending, winner)
    payments.score_round(state, winner)
    settle(state)


def win_exactly(state: State, won_by: int, winner: int, score: int) -> None:
    """The winner is paid a fixed score. Of the modifiers, only those of `everything` change it."""
    state.won_by, state.decreed_score = won_by, score
    if state.config.modifies_everything and won_by != codes.WON_AS_SAVED:
        score = payouts.fixed_score(state, winner, score)
    state.scores[state.config.side_of[winner]] = score
    payments.name_winner(state, winner)
    settle(state)


def _settle_without_stop(state: State) -> None:
    config = state.config
    if _try_to_settle_call(state):
        return
    state.won_by = codes.WON_BY_TOP_SCORE
    if config.everyone_scores:
        either_or.settle(state, codes.END_EXHAUSTED, codes.NOBODY)
    if payments.score_round(state, codes.NOBODY):
        settle(state)
    elif config.exhausted == codes.EXHAUSTED_REPLAY:
        rounds.void_deal(state, codes.END_EXHAUSTED, "exhausted")
    elif config.exhausted == codes.EXHAUSTED_DRAW:
        settle(state)
    elif config.exhausted == codes.EXHAUSTED_DEALER_WINS:
        win_exactly(state, codes.WON_BY_DEALER_PRIVILEGE, state.dealer, config.dealer_privilege)
    else:
        assert_never(config.exhausted)


def _try_to_settle_call(state: State) -> bool:
    """End the round by the rule `unfinished_call`. Return False if that rule decides nothing."""
    rule = state.config.unfinished_call
    if rule == codes.CALLER_FORFEITS:
        return False
    # Of the sides that called, the latest that has the most merit
    chosen: int = codes.NOBODY
    most = 1
    for side in range(state.config.sides):
        if state.called_in[side]:
            merit = _merit(state, side)
            is_later = chosen == codes.NOBODY or state.called_in[side] > state.called_in[chosen]
            if merit > most or (merit == most and is_later):
                chosen, most = side, merit
    if chosen == codes.NOBODY:
        return False
    if rule == codes.CALLER_LOSES:
        _lose_by_call(state, chosen)
    elif rule == codes.CALLER_LAST_COLLECTS:
        _win_by_yaku(state, codes.WON_BY_LAST_CALL, state.callers[chosen])
    elif rule == codes.CALLERS_ALL_COLLECT:
        _win_by_yaku(state, codes.WON_BY_FIRST_CALL, state.callers[chosen])
    else:
        _win_by_yaku(state, codes.WON_BY_BEST_CALL, state.callers[chosen])
    return True


def _merit(state: State, side: int) -> int:
    """Ranks a side that called for `unfinished_call`, with 0 if that rule does not apply to it.

    One that may collect ranks by its points, or where all do, by how early it called. One that may
    lose, since it has no more than at its call, ranks 1.
    """
    rule = state.config.unfinished_call
    points = scoring.count_yaku(state, state.callers[side])
    if rule == codes.CALLER_FORFEITS:
        return 0
    if rule == codes.CALLER_LAST_COLLECTS:
        return points if side == seats.latest_caller(state, 0) else 0
    if rule == codes.CALLER_HIGHEST_COLLECTS:
        return points
    if rule == codes.CALLERS_ALL_COLLECT:
        return codes.MAX_VALUE - state.first_called_in[side] if points else 0
    if rule == codes.CALLER_LOSES:
        return 0 if scoring.has_bettered_call(state, side) else 1
    assert_never(rule)


def _lose_by_call(state: State, losing: int) -> None:
    """Every other side wins the score that the caller passed up."""
    config = state.config
    state.won_by = codes.WON_BY_FAILED_CALL
    if config.everyone_scores:
        either_or.settle(state, codes.END_EXHAUSTED, codes.NOBODY)
        payments.score_all_but(state, losing)
    state.loser = state.callers[losing]
    state.winner = config.next_seat[state.loser]
    for side in range(config.sides):
        if side != losing:
            state.scores[side] += state.passed_up[losing]
            state.winning_sides |= 1 << side
    payments.recount_winner(state)
    settle(state)


def settle(state: State) -> None:
    """Pay the scores that have been given, and close the round. With no winner, it is drawn."""
    config = state.config
    state.void_deals = 0
    if state.is_refereed or state.is_forecast:
        state.scored = state.facts(state.seat)
    payments.pay(state)
    for side in range(config.sides):
        if not -codes.MAX_VALUE <= state.totals[side] <= codes.MAX_VALUE:
            formulas.within_limit(state.totals[side], "payment")
    if state.forgives:
        shortfall.forgive_round(state)
    if config.plugins_act:
        hook_points.happen(state, codes.AFTER_ROUND)
        if state.forgives:
            shortfall.forgive_round(state)  # the plugins may have paid some more
    if state.saved_points is not None:
        rounds.pay_as_saved(state)
    rounds.close_round(state)
