"""Posts each opponent's share of a score to the ledger, as the rule `payment` says."""

from typing import assert_never

from koikoi.kernel import codes, ledger, payouts, scoring, seats
from koikoi.kernel.state import State


def post_score(state: State, scorer: int, is_handicap: bool) -> None:
    """Post the payments for one side's score, or for what its handicap adds to that."""
    has_shares = state.config.prices_payers and state.scorers[scorer] != codes.NOBODY
    rule = state.config.payment
    dearest, dearest_share, dearest_modifiers = codes.NOBODY, 0, None
    liable = _liable_caller(state, scorer) if rule == codes.PAY_CALLER else codes.NOBODY
    for side in range(state.config.sides):
        if side == scorer:
            continue
        modifiers: list[tuple[int, int]] | None = [] if has_shares and state.keeps_ledger else None
        share = _share(state, scorer, side, modifiers) if has_shares else state.scores[scorer]
        if rule == codes.PAY_BANK:
            if dearest == codes.NOBODY or share > dearest_share:
                dearest, dearest_share, dearest_modifiers = side, share, modifiers
        elif rule == codes.PAY_DEDUCT:
            _post(state, side, codes.BANK, share, scorer, side, modifiers, is_handicap)
        elif rule in (codes.PAY_TRANSFER, codes.PAY_CALLER):
            pays_own = liable == codes.NOBODY or state.winning_sides >> side & 1
            payer = side if pays_own else liable
            _post(state, payer, scorer, share, scorer, side, modifiers, is_handicap)
        else:
            assert_never(rule)
    if dearest != codes.NOBODY:  # the bank pays the largest share that any opponent would owe
        _post(
            state,
            codes.BANK,
            scorer,
            dearest_share,
            scorer,
            dearest,
            dearest_modifiers,
            is_handicap,
        )


def post_declared(state: State) -> None:
    """Post the payments for the deal checks that were shown and played on. No call affects them."""
    config = state.config
    for seat, check, points, _cards in state.declared:
        side, row = config.side_of[seat], config.checks[check]
        factors = payouts.common_factors(state, seat)
        amount, detail = payouts.multiplied(points, factors, row.rule), (check, factors)
        receiver = codes.BANK if config.payment == codes.PAY_DEDUCT else side
        payers = [codes.BANK] if config.payment == codes.PAY_BANK else range(config.sides)
        for payer in payers:
            if payer != side:
                ledger.post(
                    state, payer, receiver, amount, codes.FOR_DEAL_CHECK, side, codes.NOBODY, detail
                )


def handicap_on(state: State, scorer: int, payer: int, share: int) -> int:
    """What a winning side's handicap adds to one payer's share, or with NOBODY to its score."""
    seat, cut_off = state.scorers[scorer], 0
    if state.config.score_cap and seat != codes.NOBODY and payouts.count_paid_yaku(state, seat):
        doubled, capped, modified = state.doubled, state.capped, state.modified
        payouts.share_of(state, seat, payer, None)
        cut_off = state.cut_off
        state.doubled, state.capped, state.modified = doubled, capped, modified
    return payouts.with_handicap(state, scorer, share, cut_off) - share


def _liable_caller(state: State, scorer: int) -> int:
    """The side that pays every loser's share of a score (go-bak, in Korea), or NOBODY.

    A plugin's fixed score owes nothing to a call, so then each loser pays their own share.
    """
    is_fixed = state.won_by == codes.WON_BY_PLUGIN and state.decreed_score >= 0
    if is_fixed or not state.winning_sides >> scorer & 1:
        return codes.NOBODY
    rule = state.config.liable_caller
    latest = seats.latest_caller(state, state.winning_sides)
    if rule == codes.LIABLE_LATEST or latest == codes.NOBODY:
        return latest
    if rule == codes.LIABLE_FIRST:
        return seats.first_caller(state, state.winning_sides)
    if rule == codes.LIABLE_ONLY:
        is_alone = seats.latest_caller(state, state.winning_sides | 1 << latest) == codes.NOBODY
        return latest if is_alone and state.won_by == codes.WON_BY_STOP else codes.NOBODY
    if rule == codes.LIABLE_UNIMPROVED:
        is_last = latest == seats.latest_caller(state, 0)
        return latest if is_last and not scoring.has_bettered_call(state, latest) else codes.NOBODY
    assert_never(rule)


def _post(
    state: State,
    payer: int,
    receiver: int,
    amount: int,
    scorer: int,
    owner: int,
    modifiers: list[tuple[int, int]] | None,
    is_handicap: bool,
) -> None:
    """Post the share of the side `owner`, with the reason for which the score was given."""
    debtor = codes.NOBODY if payer in (owner, codes.BANK) else owner
    # Two sides that both win by a failed call would only pay its stake to each other.
    is_by_failed_call = state.loser != codes.NOBODY and state.winning_sides >> scorer & 1 != 0
    is_mutual = is_by_failed_call and receiver == scorer and payer != codes.BANK
    is_mutual = is_mutual and state.winning_sides >> payer & 1 != 0
    if is_handicap:
        extra = 0 if is_mutual else handicap_on(state, scorer, owner, amount)
        handicap = (state.handicap_add[scorer], state.handicap_times[scorer]), ()
        ledger.post(state, payer, receiver, extra, codes.FOR_HANDICAP, scorer, debtor, handicap)
        return
    if is_by_failed_call:
        stake = state.passed_up[state.config.side_of[state.loser]]
        amount -= stake
        if not is_mutual:
            ledger.post(
                state, payer, receiver, stake, codes.FOR_PASSED_UP, scorer, debtor, (None, ())
            )
    if not amount:
        return
    reason: int
    subject: object = None
    if state.scorers[scorer] != codes.NOBODY:
        reason = codes.FOR_YAKU
    elif state.won_by == codes.WON_BY_DEAL_CHECK:
        reason, subject = codes.FOR_DEAL_CHECK, state.check
    elif state.won_by == codes.WON_BY_DEALER_PRIVILEGE:
        reason = codes.FOR_DEALER_PRIVILEGE
    elif state.won_by == codes.WON_BY_PLUGIN:
        reason, subject = codes.FOR_PLUGIN, state.decree
    else:
        assert state.won_by == codes.WON_AS_SAVED
        reason = codes.FOR_SAVED
    detail = None
    if state.keeps_ledger:
        is_modified = reason not in (codes.FOR_YAKU, codes.FOR_SAVED)
        steps = payouts.common_modifiers(state, state.winner) if is_modified else modifiers
        detail = subject, tuple(steps or ())
    ledger.post(state, payer, receiver, amount, reason, scorer, debtor, detail)


def _share(state: State, scorer: int, payer: int, modifiers: list[tuple[int, int]] | None) -> int:
    """What one side owes for another's yaku.

    The row and amount of each `per_payer` modifier that makes a difference go into `modifiers`.
    """
    seat = state.scorers[scorer]
    if not payouts.count_paid_yaku(state, seat):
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
