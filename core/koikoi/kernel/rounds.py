"""Ends a deal: who is paid, who deals next, and whether the match is over."""

from koikoi.errors import RuleError
from koikoi.kernel import codes, formulas, scoring
from koikoi.kernel.state import State


def start_match(state: State, dealer: int) -> None:
    """Make the state ready for the first deal."""
    state.phase = codes.PHASE_DEAL
    state.next_round = 1
    state.next_dealer = state.first_dealer = dealer
    state.void_deals = 0
    for seat in range(codes.SEATS):
        state.totals[seat] = state.tables.starting_points
        state.wins[seat] = 0


def is_void(state: State) -> bool:
    """Whether the deal that just ended used up no round."""
    return state.void_deals > 0


def leader(state: State) -> int:
    """The seat with the higher total, or NOBODY."""
    if state.totals[0] == state.totals[1]:
        return codes.NOBODY
    return 0 if state.totals[0] > state.totals[1] else 1


def void_deal(state: State, ending: int, rule: str) -> None:
    """Nobody scores, and the same dealer deals the same round again."""
    state.ending = ending
    state.phase = codes.PHASE_DEAL
    # A majority vote (Boyer and Moore): the last void deal may be some other rule's by chance.
    if state.void_deals == 0 or state.void_rule_lead == 0:
        state.void_rule, state.void_rule_lead = rule, 0
    state.void_rule_lead += 1 if rule == state.void_rule else -1
    state.void_deals += 1
    if state.void_deals >= codes.MAX_VOID_DEALS:
        raise RuleError(state.void_rule, f"made {codes.MAX_VOID_DEALS:,} deals in a row void")


def win_by_yaku(state: State, ending: int, winner: int) -> None:
    """End the round by paying the winner's counted yaku."""
    holding = state.holdings[winner]
    state.by_yaku = True
    state.doubled = scoring.doubles(state, holding.points)
    payout = scoring.payout(state, winner, None)
    state.capped = scoring.capped(state, payout) < payout
    end_round(state, ending, winner, scoring.capped(state, payout))


def hands_ran_out(state: State) -> None:
    """End a deal in which nobody stopped."""
    tables = state.tables
    caller = state.last_caller
    if tables.caller_collects and caller != codes.NOBODY and scoring.count_yaku(state, caller):
        win_by_yaku(state, codes.END_EXHAUSTED, caller)
    elif tables.exhausted == codes.EXHAUSTED_REPLAY:
        void_deal(state, codes.END_EXHAUSTED, "exhausted")
    elif tables.exhausted == codes.EXHAUSTED_DRAW:
        end_round(state, codes.END_EXHAUSTED, codes.NOBODY, 0)
    else:
        end_round(state, codes.END_EXHAUSTED, state.dealer, tables.dealer_privilege)


def end_round(state: State, ending: int, winner: int, score: int) -> None:
    """Book a round that was won, or drawn if `winner` is NOBODY."""
    tables = state.tables
    state.ending = ending
    state.winner = winner
    state.score = score
    state.void_deals = 0
    state.next_round = state.round + 1
    _pay(state)
    state.next_dealer = _next_dealer(state)
    if tables.dealer_hook is not None:
        state.next_dealer = tables.dealer_hook(state)
    over = _match_is_over(state)
    if not over and tables.match_over_hook is not None:
        over = tables.match_over_hook(state)
    state.phase = codes.PHASE_OVER if over else codes.PHASE_DEAL


def _pay(state: State) -> None:
    tables = state.tables
    if state.winner != codes.NOBODY:
        state.wins[state.winner] += 1
        if tables.payment != codes.PAY_DEDUCT:
            state.payments[state.winner] = state.score
        if tables.payment != codes.PAY_BANK:
            state.payments[1 - state.winner] = -state.score
    for seat in range(codes.SEATS):
        state.totals[seat] += state.payments[seat]
    if tables.payment_hook is not None:
        payments = tables.payment_hook(state)
        for seat in range(codes.SEATS):
            state.totals[seat] += payments[seat] - state.payments[seat]
            state.payments[seat] = payments[seat]
    for seat in range(codes.SEATS):
        formulas.within_limit(state.totals[seat], "payment")


def _next_dealer(state: State) -> int:
    tables = state.tables
    if state.winner == codes.NOBODY:
        return 1 - state.dealer if tables.draw_passes_deal else state.dealer
    if tables.dealer_after_win == codes.NEXT_ALTERNATE:
        return 1 - state.dealer
    return state.winner if tables.dealer_after_win == codes.NEXT_WINNER else 1 - state.winner


def is_knockout(state: State) -> bool:
    """Whether a total has fallen far enough to end the match."""
    return state.tables.knockout and min(state.totals[0], state.totals[1]) <= 0


def reaches_target(state: State) -> bool:
    """Whether a total has risen far enough to end the match."""
    return 0 < state.tables.target_score <= max(state.totals[0], state.totals[1])


def _match_is_over(state: State) -> bool:
    tables = state.tables
    if is_knockout(state) or reaches_target(state):
        return True
    if tables.tie_plays_on and leader(state) == codes.NOBODY:
        return state.round >= tables.rounds + codes.MAX_EXTRA_ROUNDS
    return state.round >= tables.rounds
