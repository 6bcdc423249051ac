"""Ends the round of a position that was typed, so that the kernel says what it pays.

The seat to move is the one that is scored.
"""

from koikoi.kernel import codes, deal_checks, dealing, declarations, midway, rounds
from koikoi.kernel.state import State


def stopped(state: State, last_caller: int | None = None) -> State:
    """Sides that called did so in their order of play, unless the seat `last_caller` came last."""
    ended = _laid_out(state)
    if last_caller is not None:
        declarations.call(ended, last_caller, False)
        ended.calls, ended.seat, ended.side = state.calls, state.seat, state.side
    midway.end_round(ended, True)
    return ended


def ran_out(state: State) -> State:
    ended = _laid_out(state)
    midway.end_round(ended, False)
    return ended


def won_by_check(state: State, hand: int, check: int, points: int) -> State:
    """The hand wins at once. `points` are those of the deal check, with any for extra cards."""
    ended = _laid_out(state, hand)
    base = deal_checks.base_points(ended, state.config.checks[check], state.seat)
    declarations.end_by_check(ended, check, state.seat, points - base)
    return ended


def paid_for_checks(state: State) -> State:
    """Only the deal checks that have been shown are paid."""
    ended = _laid_out(state)
    midway.pay_declared(ended)
    return ended


def forgive(ended: State, of_unknown_means: list[int]) -> None:
    """Apply the limits on payments. A side whose total was not given can afford anything."""
    totals = enumerate(ended.totals)
    ended.totals = [codes.MAX_VALUE if side in of_unknown_means else n for side, n in totals]
    midway.forgive(ended)


def _laid_out(state: State, hand: int = 0) -> State:
    laid = State(state.config).refereed_copy()
    rounds.start_match(laid, state.dealer)
    hands = [hand * (seat == state.seat) for seat in range(state.config.seats)]
    # No turn begins, so no plugin acts on hands that are not known.
    dealing.lay_midway(laid, state.facts(state.seat), hands, [])
    laid.cards_left, laid.reading = state.cards_left, state.reading
    laid.forgives = False  # see `forgive`
    return laid
