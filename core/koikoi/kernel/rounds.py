"""From one deal to the next: who deals, and whether the match is over."""

from typing import assert_never

from koikoi.kernel import codes, ledger, seats, shortfall
from koikoi.kernel.state import State
from koikoi.util.errors import RuleError, VoidDealsError
from koikoi.util.messages import msg

_ALL_VOID = msg("made {n:,} deals in a row void", n=codes.MAX_VOID_DEALS)
_TOO_LONG = msg("let the match run past {n:,} rounds", n=codes.MAX_ROUNDS)


def start_match(state: State, dealer: int) -> None:
    """Make the state ready for the first deal."""
    state.phase = codes.PHASE_DEAL
    state.next_round = 1
    state.next_dealer = state.first_dealer = dealer
    state.void_deals = 0
    state.champion = codes.NOBODY
    state.counters, state.results = state.config.counter_starts, ()
    for side in range(state.config.sides):
        state.totals[side] = state.config.starting_totals[side]
        state.wins[side] = state.streaks[side] = 0


def is_void(state: State) -> bool:
    """Whether the deal that just ended used up no round."""
    return state.void_deals > 0


def pay_as_saved(state: State) -> None:
    """If the deal has saved points, make its payments come to those, whatever the rules gave."""
    if state.saved_points is None:
        return
    sides, due = state.config.sides, []
    for side in range(sides):
        due.append(state.payments[side] + state.paid[side])
    saved, state.saved_points = list(state.saved_points[:sides]), None
    if due != saved:
        state.points_due = tuple(due)
        # The saved points include what was paid in play, so they replace the whole ledger.
        for side in range(sides):
            state.payments[side], state.paid[side] = due[side], 0
        ledger.resettle(state, 0, ledger.itemise(state, saved, codes.FOR_SAVED, None))


def go_on_as_saved(state: State, dealer: int) -> None:
    """A stored match has a deal by `dealer` after this one, or with NOBODY it ends here."""
    if dealer != codes.NOBODY:
        state.phase, state.champion, state.next_dealer = codes.PHASE_DEAL, codes.NOBODY, dealer
    elif state.phase != codes.PHASE_OVER:
        state.phase, state.champion = codes.PHASE_OVER, seats.leader(state)


def void_deal(state: State, ending: int, rule: str) -> None:
    """Nobody scores, and the same round is dealt again."""
    if state.forgives:
        shortfall.forgive_round(state)
    pay_as_saved(state)
    state.ending = ending
    state.phase = codes.PHASE_DEAL
    if ending == codes.END_REDEAL and state.config.redeal_passes_deal:
        state.next_dealer = state.config.next_seat[state.dealer]
    # A majority vote (Boyer and Moore): the last void deal may be some other rule's by chance.
    if state.void_deals == 0 or state.void_rule_lead == 0:
        state.void_rule, state.void_rule_lead = rule, 0
    state.void_rule_lead += 1 if rule == state.void_rule else -1
    state.void_deals += 1
    _remember_result(state)
    if state.void_deals >= codes.MAX_VOID_DEALS:
        raise VoidDealsError(state.void_rule, _ALL_VOID)


def close_round(state: State) -> None:
    """Go on from a round that has been paid."""
    config = state.config
    state.next_round = state.round + 1
    state.next_dealer = _next_dealer(state)
    if config.dealer_hook is not None:
        state.next_dealer = config.dealer_hook(state)
    is_tied = config.extra_rounds > 0 and seats.leader(state) == codes.NOBODY
    if judge_match(state, is_knockout(state) or reaches_target(state), is_tied):
        state.champion = seats.leader(state)
    for side in range(config.sides):
        state.streaks[side] = state.streaks[side] + 1 if state.winning_sides >> side & 1 else 0
    _remember_result(state)


def judge_match(state: State, is_decided: bool, is_tied: bool) -> bool:
    """End the match or go on, and return whether the highest total has won it.

    It `is_decided` by a knockout or the target, and `is_tied` if nobody leads. The caller knows
    the totals, since in a scorebook some have no seat. A plugin may set `state.champion` instead.
    """
    config = state.config
    state.phase, state.champion = codes.PHASE_OVER, codes.NOBODY
    if config.champion_hook is not None:
        state.champion = config.champion_hook(state)
    if state.champion != codes.NOBODY:
        return False
    if is_decided:
        return True
    if state.round >= codes.MAX_ROUNDS:
        raise RuleError("rounds", _TOO_LONG)
    is_last = config.rounds > 0 and state.round >= config.rounds + is_tied * config.extra_rounds
    if is_last and not config.limit_draws:
        return True
    if config.match_over_hook is not None and config.match_over_hook(state):
        return True
    if not is_last:
        state.phase = codes.PHASE_DEAL
    return False


def _remember_result(state: State) -> None:
    if state.config.keeps_history:
        state.results = (*state.results, state.config.result_hook(state))


def _next_dealer(state: State) -> int:
    config = state.config
    if state.winner == codes.NOBODY:
        return config.next_seat[state.dealer] if config.draw_passes_deal else state.dealer
    rule = config.dealer_after_win
    if rule == codes.NEXT_WINNER:
        return state.winner
    if rule == codes.NEXT_LOSER:
        return config.next_seat[state.winner] if state.loser == codes.NOBODY else state.loser
    if rule == codes.NEXT_ALTERNATE:
        return config.next_seat[state.dealer]
    assert_never(rule)


def is_knockout(state: State) -> bool:
    """Whether a total has fallen far enough to end the match."""
    if state.config.knockout:
        for side in range(state.config.sides):
            if state.totals[side] <= 0:
                return True
    return False


def reaches_target(state: State) -> bool:
    """Whether a total has risen far enough to end the match."""
    if state.config.target_score:
        for side in range(state.config.sides):
            if state.totals[side] >= state.config.target_score:
                return True
    return False
