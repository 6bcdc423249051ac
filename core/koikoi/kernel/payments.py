"""Gives each side its score, and works out from those what each total changes by."""

from typing import assert_never

from koikoi.kernel import codes, formulas, payouts, scoring, seats
from koikoi.kernel.state import State


def score_round(state: State, winner: int) -> bool:
    """Score the winner's yaku, and the other sides' where everyone scores.

    With NOBODY, the highest score wins. Return whether anyone has scored.
    """
    config = state.config
    if winner == codes.NOBODY:
        any_scored = config.everyone_scores and score_all_but(state, codes.NOBODY)
        if any_scored and not config.values_cards:  # then it is known only once all is paid
            name_top_scorers(state)
        return any_scored
    if config.everyone_scores:
        score_all_but(state, config.side_of[winner])
    score_yaku(state, winner)
    name_winner(state, winner)
    return True


def pay(state: State) -> None:
    """Move the totals by the scores, or by what plugins make of those."""
    config = state.config
    if config.values_cards:
        _book_with_cards(state)
    else:
        for side in range(config.sides):
            book(state, side)
    for side in range(config.sides):
        state.wins[side] += state.winning_sides >> side & 1
        state.totals[side] += state.payments[side]
    if config.payment_hook is not None:
        changes = config.payment_hook(state)
        for side in range(config.sides):
            state.totals[side] += changes[side] - state.payments[side]
            state.payments[side] = changes[side]


def score_yaku(state: State, seat: int) -> bool:
    """Give a seat's side the score of its yaku, if it has any or its cards have values."""
    side = state.config.side_of[seat]
    if scoring.count_yaku(state, seat):
        state.scores[side] = payouts.payout(state, seat, None)
    elif not state.config.values_cards:
        return False
    state.scorers[side] = seat
    return True


def score_all_but(state: State, left_out: int) -> bool:
    any_scored = False
    for side in range(state.config.sides):
        if side != left_out and score_yaku(state, seats.first_seat(state.config, state, side)):
            any_scored = True
    return any_scored


def name_winner(state: State, seat: int) -> None:
    state.winner, state.winning_sides = seat, 1 << state.config.side_of[seat]


def name_top_scorers(state: State) -> None:
    """The highest scores win. Of equals, the earliest in turn order is the winner named."""
    seat, best = state.dealer, 0
    state.winner = codes.NOBODY
    for _turn in range(state.config.sides):
        side = state.config.side_of[seat]
        score = state.payments[side] if state.config.values_cards else state.scores[side]
        if state.scorers[side] != codes.NOBODY:
            if state.winner == codes.NOBODY or score > best:
                best = score
                name_winner(state, seat)
            elif score == best:
                state.winning_sides |= 1 << side
        seat = state.config.next_seat[seat]
    recount_winner(state)


def recount_winner(state: State) -> None:
    """Leave the winner's as the latest payout, for the tallies."""
    scorer = state.scorers[state.config.side_of[state.winner]]
    if scorer != codes.NOBODY and scoring.count_yaku(state, scorer):
        payouts.payout(state, scorer, None)


def latest_caller(state: State, sides_left_out: int) -> int:
    """The side that called last, or NOBODY."""
    latest: int = codes.NOBODY
    turn = 0
    for side in range(state.config.sides):
        if state.called_in[side] > turn and not sides_left_out >> side & 1:
            latest, turn = side, state.called_in[side]
    return latest


def _book_with_cards(state: State) -> None:
    """Yaku are paid as ever. Each side that scores also gets its card points, less par."""
    config = state.config
    for side in range(config.sides):
        before = state.payments[side]
        book(state, side)
        state.yaku_gains[side] = state.payments[side] - before
    any_scored = False
    for side in range(config.sides):
        state.yaku_costs[side] = state.yaku_gains[side] - state.payments[side]
        if state.scorers[side] != codes.NOBODY:
            points = formulas.card_points(config, state.captured[side])
            state.scores[side] += points
            state.payments[side] += points - config.par
            any_scored = True
    if any_scored and state.winner == codes.NOBODY:
        name_top_scorers(state)


def book(state: State, scorer: int) -> None:
    """Add the payments for one side's score."""
    has_shares = state.config.prices_payers and state.scorers[scorer] != codes.NOBODY
    if not (state.scores[scorer] or has_shares):
        return
    rule = state.config.payment
    dearest = 0
    scapegoat: int = codes.NOBODY
    if rule == codes.PAY_CALLER and state.winning_sides >> scorer & 1 and not _is_fixed(state):
        scapegoat = latest_caller(state, state.winning_sides)
    for side in range(state.config.sides):
        if side == scorer:
            continue
        share = _share(state, scorer, side) if state.config.prices_payers else state.scores[scorer]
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
    if state.winner != codes.NOBODY and scorer == state.config.side_of[state.winner]:
        modified |= state.modified
    more -= payouts.payout(state, seat, None)
    state.doubled, state.capped, state.modified = doubled, capped, modified
    return state.scores[scorer] + more
