"""Ends a round: first a score for each side, and from those the payments."""

from typing import assert_never

from koikoi.kernel import codes, formulas, moments, payouts, readings, rounds, scoring, seats
from koikoi.kernel.state import State


def end_play(state: State, ending: int, winner: int) -> None:
    """Someone has stopped, or with NOBODY the cards have run out. Plugins may have a last word."""
    state.ending, state.winner = ending, winner
    if state.tables.plugins_act:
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
    """The winner's yaku are paid, and where everyone scores, the other sides' too."""
    readings.settle(state, winner)
    if state.tables.everyone_scores:
        _score_all_but(state, state.tables.side_of[winner])
    _score_yaku(state, winner)
    _name_winner(state, winner)
    _settle(state, ending)


def takings(state: State) -> int:
    """What the mover's yaku would bring in from all the payers. Give it a copy of the state."""
    readings.settle(state, state.seat)
    _score_yaku(state, state.seat)
    _name_winner(state, state.seat)
    _book(state, state.side)
    return state.payments[state.side]


def win_exactly(state: State, ending: int, winner: int, score: int) -> None:
    """The winner is paid a fixed score, which nothing doubles or modifies."""
    state.scores[state.tables.side_of[winner]] = score
    _name_winner(state, winner)
    _settle(state, ending)


def draw_round(state: State, ending: int) -> None:
    """Nobody wins, and the round counts."""
    _settle(state, ending)


def _hands_ran_out(state: State) -> None:
    tables = state.tables
    if _settles_a_call(state):
        return
    if tables.everyone_scores and _score_all_but(state, codes.NOBODY):
        if not tables.values_cards:  # then it is known only once all is paid
            _name_top_scorers(state)
        _settle(state, codes.END_EXHAUSTED)
    elif tables.exhausted == codes.EXHAUSTED_REPLAY:
        rounds.void_deal(state, codes.END_EXHAUSTED, "exhausted")
    elif tables.exhausted == codes.EXHAUSTED_DRAW:
        draw_round(state, codes.END_EXHAUSTED)
    elif tables.exhausted == codes.EXHAUSTED_DEALER_WINS:
        win_exactly(state, codes.END_EXHAUSTED, state.dealer, tables.dealer_privilege)
    else:
        assert_never(tables.exhausted)


def _settles_a_call(state: State) -> bool:
    """End the round by `unfinished_call`, if that has anything to say."""
    rule = state.tables.unfinished_call
    if rule == codes.CALLER_FORFEITS:
        return False
    # Of the sides that called, the latest that has the most merit
    chosen: int = codes.NOBODY
    most = 1
    for side in range(state.tables.sides):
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
    rule = state.tables.unfinished_call
    points = scoring.count_yaku(state, state.callers[side])
    if rule == codes.CALLER_FORFEITS:
        return 0
    if rule == codes.CALLER_LAST_COLLECTS:
        return points if side == _latest_caller(state, 0) else 0
    if rule == codes.CALLER_HIGHEST_COLLECTS:
        return points
    if rule == codes.CALLER_LOSES:
        holding = state.holdings[side]
        return 1 if holding.prompting_points <= state.marks[side] else 0
    assert_never(rule)


def _latest_caller(state: State, sides_left_out: int) -> int:
    """The side that called last, or NOBODY."""
    latest: int = codes.NOBODY
    turn = 0
    for side in range(state.tables.sides):
        if state.called_in[side] > turn and not sides_left_out >> side & 1:
            latest, turn = side, state.called_in[side]
    return latest


def _lose_by_call(state: State, losing: int) -> None:
    """Every other side wins the score that the caller passed up."""
    tables = state.tables
    if tables.everyone_scores:
        _score_all_but(state, losing)
    state.loser = state.callers[losing]
    state.winner = tables.next_seat[state.loser]
    for side in range(tables.sides):
        if side != losing:
            state.scores[side] += state.passed_up[losing]
            state.winning_sides |= 1 << side
    _recount_winner(state)
    _settle(state, codes.END_EXHAUSTED)


def _score_yaku(state: State, seat: int) -> bool:
    """Give a seat's side the score of its yaku, if it has any or its cards have values."""
    side = state.tables.side_of[seat]
    if scoring.count_yaku(state, seat):
        state.scores[side] = payouts.payout(state, seat, None)
    elif not state.tables.values_cards:
        return False
    state.scorers[side] = seat
    return True


def _score_all_but(state: State, left_out: int) -> bool:
    readings.settle(state, codes.NOBODY)
    any_scored = False
    for side in range(state.tables.sides):
        if side != left_out and _score_yaku(state, seats.first_seat(state.tables, state, side)):
            any_scored = True
    return any_scored


def _name_winner(state: State, seat: int) -> None:
    state.winner, state.winning_sides = seat, 1 << state.tables.side_of[seat]


def _name_top_scorers(state: State) -> None:
    """The highest scores win. Of equals, the earliest in turn order is the winner named."""
    seat, best = state.dealer, 0
    state.winner = codes.NOBODY
    for _turn in range(state.tables.sides):
        side = state.tables.side_of[seat]
        score = state.payments[side] if state.tables.values_cards else state.scores[side]
        if state.scorers[side] != codes.NOBODY:
            if state.winner == codes.NOBODY or score > best:
                best = score
                _name_winner(state, seat)
            elif score == best:
                state.winning_sides |= 1 << side
        seat = state.tables.next_seat[seat]
    _recount_winner(state)


def _recount_winner(state: State) -> None:
    """Leave the winner's as the latest payout, for the tallies."""
    scorer = state.scorers[state.tables.side_of[state.winner]]
    if scorer != codes.NOBODY and scoring.count_yaku(state, scorer):
        payouts.payout(state, scorer, None)


def _settle(state: State, ending: int) -> None:
    tables = state.tables
    state.ending = ending
    state.void_deals = 0
    if state.is_refereed:
        state.scored = state.facts(state.seat)
    if tables.values_cards:
        _book_with_cards(state)
    else:
        for side in range(tables.sides):
            _book(state, side)
    for side in range(tables.sides):
        state.wins[side] += state.winning_sides >> side & 1
        state.totals[side] += state.payments[side]
    if tables.payment_hook is not None:
        payments = tables.payment_hook(state)
        for side in range(tables.sides):
            state.totals[side] += payments[side] - state.payments[side]
            state.payments[side] = payments[side]
    for side in range(tables.sides):
        formulas.within_limit(state.totals[side], "payment")
    if tables.plugins_act:
        moments.happen(state, codes.AFTER_ROUND)
    rounds.pay_as_saved(state)
    rounds.close_round(state)


def _book_with_cards(state: State) -> None:
    """Yaku are paid as ever. Each side that scores also gets its card points, less par."""
    tables = state.tables
    for side in range(tables.sides):
        before = state.payments[side]
        _book(state, side)
        state.yaku_gains[side] = state.payments[side] - before
    any_scored = False
    for side in range(tables.sides):
        state.yaku_costs[side] = state.yaku_gains[side] - state.payments[side]
        if state.scorers[side] != codes.NOBODY:
            points = formulas.card_points(tables, state.captured[side])
            state.scores[side] += points
            state.payments[side] += points - tables.par
            any_scored = True
    if any_scored and state.winner == codes.NOBODY:
        _name_top_scorers(state)


def _book(state: State, scorer: int) -> None:
    """Add the payments for one side's score."""
    has_shares = state.tables.prices_payers and state.scorers[scorer] != codes.NOBODY
    if not (state.scores[scorer] or has_shares):
        return
    rule = state.tables.payment
    dearest = 0
    scapegoat: int = codes.NOBODY
    if rule == codes.PAY_CALLER and state.winning_sides >> scorer & 1 and not _is_fixed(state):
        scapegoat = _latest_caller(state, state.winning_sides)
    for side in range(state.tables.sides):
        if side == scorer:
            continue
        share = _share(state, scorer, side) if state.tables.prices_payers else state.scores[scorer]
        if rule == codes.PAY_BANK:
            dearest = max(dearest, share)
        elif rule == codes.PAY_DEDUCT:
            state.payments[side] -= share
        elif rule in (codes.PAY_TRANSFER, codes.PAY_CALLER):
            pays_own_share = scapegoat == codes.NOBODY or state.winning_sides >> side & 1
            state.payments[side if pays_own_share else scapegoat] -= share
            state.payments[scorer] += share
        else:
            assert_never(rule)
    state.payments[scorer] += dearest  # the bank pays as the worst placed opponent would


def _is_fixed(state: State) -> bool:
    """Whether a plugin has named the score. No call brought that about, so each pays their own."""
    return state.step == codes.STEP_DECREE and state.decreed_score >= 0


def _share(state: State, scorer: int, payer: int) -> int:
    """What one side owes for another's score."""
    seat = state.scorers[scorer]
    if seat == codes.NOBODY or not scoring.count_yaku(state, seat):
        return state.scores[scorer]
    doubled, capped, modified = state.doubled, state.capped, state.modified
    more = payouts.share_of(state, seat, payer, None)
    if state.winner != codes.NOBODY and scorer == state.tables.side_of[state.winner]:
        modified |= state.modified
    more -= payouts.payout(state, seat, None)
    state.doubled, state.capped, state.modified = doubled, capped, modified
    return state.scores[scorer] + more
