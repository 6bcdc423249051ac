"""Gives each side its score, and posts the payments for those scores to the ledger."""

from typing import assert_never

from koikoi.kernel import codes, formulas, ledger, payouts, scoring, seats
from koikoi.kernel.state import State


def score_round(state: State, winner: int) -> bool:
    """Score the winner's yaku, and the other sides' where everyone scores.

    With NOBODY, the highest score wins. Return whether anyone has scored.
    """
    config = state.config
    if winner == codes.NOBODY:
        any_scored = config.everyone_scores and score_all_but(state, codes.NOBODY)
        # With card values, the winner is known only once `pay` has posted those.
        if any_scored and not config.values_cards:
            _name_top_scorers(state)
        return any_scored
    if config.everyone_scores:
        score_all_but(state, config.side_of[winner])
    score_yaku(state, winner)
    name_winner(state, winner)
    return True


def pay(state: State) -> None:
    """Post the payments for the scores, move the totals and count the win. Plugins go last."""
    config = state.config
    start = len(state.ledger)
    for side in range(config.sides):
        if state.scores[side] or config.prices_payers:  # a payer may owe where the score is 0
            _post_score(state, side)
    if config.values_cards:
        _post_card_points(state)
    for side in range(config.sides):
        state.wins[side] += state.winning_sides >> side & 1
        state.totals[side] += state.payments[side]
    if config.payment_hook is not None:
        config.payment_hook(state, start)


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


def _post_card_points(state: State) -> None:
    """The bank pays each side that scores its card points, and takes par from it.

    If nobody stopped, whoever then gains the most is the winner.
    """
    config = state.config
    any_scored = False
    for side in range(config.sides):
        if state.scorers[side] != codes.NOBODY:
            points = formulas.card_points(config, state.captured[side])
            state.scores[side] += points
            ledger.post(
                state, codes.BANK, side, points, codes.FOR_CARD_POINTS, side, codes.NOBODY, None
            )
            ledger.post(
                state, side, codes.BANK, config.par, codes.FOR_PAR, side, codes.NOBODY, None
            )
            any_scored = True
    if any_scored and state.winner == codes.NOBODY:
        _name_top_scorers(state)


def _post_score(state: State, scorer: int) -> None:
    """Post the payments for one side's score, as the rule `payment` says."""
    has_shares = state.config.prices_payers and state.scorers[scorer] != codes.NOBODY
    rule = state.config.payment
    dearest, dearest_modifiers = 0, None
    liable = _liable_caller(state, scorer) if rule == codes.PAY_CALLER else codes.NOBODY
    for side in range(state.config.sides):
        if side == scorer:
            continue
        modifiers: list[tuple[int, int]] | None = [] if has_shares and state.keeps_ledger else None
        share = _share(state, scorer, side, modifiers) if has_shares else state.scores[scorer]
        if rule == codes.PAY_BANK:
            if share > dearest:
                dearest, dearest_modifiers = share, modifiers
        elif rule == codes.PAY_DEDUCT:
            _post_share(state, side, codes.BANK, share, scorer, codes.NOBODY, modifiers)
        elif rule in (codes.PAY_TRANSFER, codes.PAY_CALLER):
            if liable in (codes.NOBODY, side) or state.winning_sides >> side & 1:
                _post_share(state, side, scorer, share, scorer, codes.NOBODY, modifiers)
            else:
                _post_share(state, liable, scorer, share, scorer, side, modifiers)
        else:
            assert_never(rule)
    if dearest:  # the bank pays the largest share that any opponent would owe
        _post_share(state, codes.BANK, scorer, dearest, scorer, codes.NOBODY, dearest_modifiers)


def _liable_caller(state: State, scorer: int) -> int:
    """The side that pays every loser's share of a score (go-bak, in Korea), or NOBODY.

    A plugin's fixed score owes nothing to a call, so then each loser pays their own share.
    """
    is_fixed = state.won_by == codes.WON_BY_PLUGIN and state.decreed_score >= 0
    if is_fixed or not state.winning_sides >> scorer & 1:
        return codes.NOBODY
    return latest_caller(state, state.winning_sides)


def _post_share(
    state: State,
    payer: int,
    receiver: int,
    amount: int,
    scorer: int,
    debtor: int,
    modifiers: list[tuple[int, int]] | None,
) -> None:
    """Post one share of a score, with the reason for which that score was given."""
    if state.loser != codes.NOBODY and state.winning_sides >> scorer & 1:
        stake = state.passed_up[state.config.side_of[state.loser]]
        amount -= stake
        # Two sides that both win the stake would only pay it to each other.
        if codes.BANK in (payer, receiver) or not state.winning_sides >> payer & 1:
            ledger.post(state, payer, receiver, stake, codes.FOR_PASSED_UP, scorer, debtor, None)
    if not amount:
        return
    reason: int
    detail: object = None
    if state.scorers[scorer] != codes.NOBODY:
        reason, detail = codes.FOR_YAKU, tuple(modifiers) if modifiers else None
    elif state.won_by == codes.WON_BY_DEAL_CHECK:
        reason, detail = codes.FOR_DEAL_CHECK, state.check
    elif state.won_by == codes.WON_BY_DEALER_PRIVILEGE:
        reason = codes.FOR_DEALER_PRIVILEGE
    elif state.won_by == codes.WON_BY_PLUGIN:
        reason, detail = codes.FOR_PLUGIN, state.decree
    else:
        assert state.won_by == codes.WON_AS_SAVED
        reason = codes.FOR_SAVED
    ledger.post(state, payer, receiver, amount, reason, scorer, debtor, detail)


def _share(state: State, scorer: int, payer: int, modifiers: list[tuple[int, int]] | None) -> int:
    """What one side owes for another's yaku.

    The row and amount of each `per_payer` modifier that makes a difference go into `modifiers`.
    """
    seat = state.scorers[scorer]
    if not scoring.count_yaku(state, seat):
        return state.scores[scorer]
    # Pricing a share overwrites the flags that studies count, so they are put back afterwards.
    doubled, capped, modified = state.doubled, state.capped, state.modified
    applied: list[tuple[int, int]] | None = None if modifiers is None else []
    share = payouts.share_of(state, seat, payer, applied)
    if modifiers is not None and applied:
        for number, amount in applied:
            row = state.config.modifiers[number]
            if row.per_payer and amount != (1 if row.multiplies else 0):
                modifiers.append((number, amount))
    if state.winner != codes.NOBODY and scorer == state.config.side_of[state.winner]:
        modified |= state.modified  # a payer's own modifier has applied to the win too
    # Beside the yaku, a score may hold the stake of a failed call, which no modifier changes.
    stake = state.scores[scorer] - payouts.payout(state, seat, None)
    state.doubled, state.capped, state.modified = doubled, capped, modified
    return share + stake
