"""Gives each side its score, and has all that a round pays posted to the ledger."""

from koikoi.kernel import codes, formulas, ledger, payouts, seats, shares
from koikoi.kernel.state import State


def score_round(state: State, winner: int) -> bool:
    """Score the winner's yaku, and the other sides' where everyone scores.

    With NOBODY, the highest score wins. Return whether anyone has scored.
    """
    config = state.config
    if winner == codes.NOBODY:
        all_score = config.everyone_scores or config.cards_need_exhaustion
        any_scored = all_score and score_all_but(state, codes.NOBODY)
        # With card values, the winner is known only once `pay` has posted those.
        if any_scored and not config.values_cards:
            _name_top_scorers(state)
        return any_scored
    if config.everyone_scores:
        score_all_but(state, config.side_of[winner])
    elif state.won_by == codes.WON_BY_FIRST_CALL:
        for side in range(config.sides):
            if state.called_in[side]:
                score_yaku(state, state.callers[side])
    score_yaku(state, winner)
    name_winner(state, winner)
    return True


def pay(state: State) -> None:
    """Post the payments for the scores, move the totals and count the win. Plugins go last."""
    config = state.config
    start = len(state.ledger)
    for side in range(config.sides):
        if state.scores[side] or config.prices_payers:  # a payer may owe where the score is 0
            shares.post_score(state, side, False)
    pays_cards = config.values_cards and payouts.pays_cards(state)
    if pays_cards:
        _post_card_points(state)
    # The winners are known only now. Neither a handicap nor a deal check may change who they are.
    for side in range(config.sides):
        has_any = state.handicap_add[side] != 0 or state.handicap_times[side] != 1
        if has_any and state.winning_sides >> side & 1 and payouts.has_handicap(state, side):
            shares.post_score(state, side, True)
            state.scores[side] += shares.handicap_on(state, side, codes.NOBODY, state.scores[side])
        if pays_cards and state.scorers[side] != codes.NOBODY:
            state.scores[side] += _card_points(state, side)
    if state.declared:
        shares.post_declared(state)
    for side in range(config.sides):
        state.wins[side] += state.winning_sides >> side & 1
        state.totals[side] += state.payments[side]
    if config.payment_hook is not None:
        config.payment_hook(state, start)


def score_yaku(state: State, seat: int) -> bool:
    """Give a seat's side the score of its yaku, if it has any or its cards have values."""
    side = state.config.side_of[seat]
    if payouts.count_paid_yaku(state, seat):
        state.scores[side] = payouts.payout(state, seat, None)
    elif not payouts.pays_cards(state):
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


def _name_top_scorers(state: State) -> None:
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
    """Leave the winner's flags in `state.doubled`, `capped` and `modified`, which studies count."""
    scorer = state.scorers[state.config.side_of[state.winner]]
    if scorer != codes.NOBODY and payouts.count_paid_yaku(state, scorer):
        payouts.payout(state, scorer, None)


def _post_card_points(state: State) -> None:
    """The bank pays each side that scores its card points, and takes par from it.

    If nobody stopped, whoever then gains the most is the winner.
    """
    config = state.config
    any_scored = False
    for side in range(config.sides):
        if state.scorers[side] != codes.NOBODY:
            factors = payouts.common_factors(state, state.scorers[side])
            points, detail = formulas.card_points(config, state.captured[side]), (None, factors)
            points = payouts.multiplied(points, factors, "card_values")
            par = payouts.multiplied(config.par, factors, "par")
            ledger.post(
                state, codes.BANK, side, points, codes.FOR_CARD_POINTS, side, codes.NOBODY, detail
            )
            ledger.post(state, side, codes.BANK, par, codes.FOR_PAR, side, codes.NOBODY, detail)
            any_scored = True
    if any_scored and state.winner == codes.NOBODY:
        _name_top_scorers(state)


def _card_points(state: State, side: int) -> int:
    points = formulas.card_points(state.config, state.captured[side])
    factors = payouts.common_factors(state, state.scorers[side])
    return payouts.multiplied(points, factors, "card_values")
