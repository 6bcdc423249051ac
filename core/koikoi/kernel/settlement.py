"""Ends a round: says who has won it and how, has it paid, and closes it."""

from typing import assert_never

from koikoi.kernel import codes, either_or, formulas, hook_points, payments, rounds, scoring
from koikoi.kernel.state import State


def end_play(state: State, ending: int, winner: int) -> None:
    """Someone has stopped, or with NOBODY the cards have run out. Plugins may have a last word."""
    state.ending, state.winner = ending, winner
    if state.config.plugins_act:
        state.step = codes.STEP_BEFORE_SCORING
    else:
        settle_play(state)


def settle_play(state: State) -> None:
    """Settle a round by the variant's own rules."""
    if state.winner == codes.NOBODY:
        _hands_ran_out(state)
    else:
        _win_by_yaku(state, state.ending, state.winner)


def settle_decree(state: State) -> None:
    """Settle a round as a plugin has said."""
    if state.is_decreed_void:
        if state.void_deals + 1 == codes.MAX_VOID_DEALS:
            raise state.prolonged_by.error(f"has made {codes.MAX_VOID_DEALS:,} deals in a row void")
        rounds.void_deal(state, codes.END_PLUGIN, state.prolonged_by.plugin)
    elif state.winner == codes.NOBODY:
        draw_round(state, state.ending)
    elif state.decreed_score < 0:
        _win_by_yaku(state, state.ending, state.winner)
    else:
        win_exactly(state, state.ending, state.winner, state.decreed_score)


def _win_by_yaku(state: State, ending: int, winner: int) -> None:
    either_or.settle(state, ending, winner)
    payments.score_round(state, winner)
    _settle(state, ending)


def takings(state: State) -> int:
    """What the mover's yaku would bring in from all the payers. Give it a copy of the state."""
    either_or.settle(state, codes.END_STOP, state.seat)
    payments.score_yaku(state, state.seat)
    payments.name_winner(state, state.seat)
    payments.book(state, state.side)
    return state.payments[state.side]


def win_exactly(state: State, ending: int, winner: int, score: int) -> None:
    """The winner is paid a fixed score, which nothing doubles or modifies."""
    state.scores[state.config.side_of[winner]] = score
    payments.name_winner(state, winner)
    _settle(state, ending)


def draw_round(state: State, ending: int) -> None:
    """Nobody wins, and the round counts."""
    _settle(state, ending)


def _hands_ran_out(state: State) -> None:
    config = state.config
    if _settles_a_call(state):
        return
    if config.everyone_scores:
        either_or.settle(state, codes.END_EXHAUSTED, codes.NOBODY)
    if payments.score_round(state, codes.NOBODY):
        _settle(state, codes.END_EXHAUSTED)
    elif config.exhausted == codes.EXHAUSTED_REPLAY:
        rounds.void_deal(state, codes.END_EXHAUSTED, "exhausted")
    elif config.exhausted == codes.EXHAUSTED_DRAW:
        draw_round(state, codes.END_EXHAUSTED)
    elif config.exhausted == codes.EXHAUSTED_DEALER_WINS:
        win_exactly(state, codes.END_EXHAUSTED, state.dealer, config.dealer_privilege)
    else:
        assert_never(config.exhausted)


def _settles_a_call(state: State) -> bool:
    """End the round by `unfinished_call`, if that has anything to say."""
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
    else:
        _win_by_yaku(state, codes.END_EXHAUSTED, state.callers[chosen])
    return True


def _merit(state: State, side: int) -> int:
    """How well a side that called fits `unfinished_call`. Under 1, it does not."""
    rule = state.config.unfinished_call
    points = scoring.count_yaku(state, state.callers[side])
    if rule == codes.CALLER_FORFEITS:
        return 0
    if rule == codes.CALLER_LAST_COLLECTS:
        return points if side == payments.latest_caller(state, 0) else 0
    if rule == codes.CALLER_HIGHEST_COLLECTS:
        return points
    if rule == codes.CALLER_LOSES:
        holding = state.holdings[side]
        return 1 if holding.prompting_points <= state.marks[side] else 0
    assert_never(rule)


def _lose_by_call(state: State, losing: int) -> None:
    """Every other side wins the score that the caller passed up."""
    config = state.config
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
    _settle(state, codes.END_EXHAUSTED)


def _settle(state: State, ending: int) -> None:
    config = state.config
    state.ending = ending
    state.void_deals = 0
    if state.is_refereed:
        state.scored = state.facts(state.seat)
    payments.pay(state)
    for side in range(config.sides):
        formulas.within_limit(state.totals[side], "payment")
    if config.plugins_act:
        hook_points.happen(state, codes.AFTER_ROUND)
    rounds.pay_as_saved(state)
    rounds.close_round(state)
