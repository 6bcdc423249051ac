"""Steps for a round that is described and not played: in an example, a test or `koikoi score`."""

from koikoi.kernel import calls, codes, declarations, shares, shortfall, turns
from koikoi.kernel.state import State


def skip_to_round(state: State, number: int) -> None:
    """Make this the round that is dealt next."""
    state.next_round = number


def keep_payments(state: State, opening: State) -> None:
    """Take on what had been paid in `opening`, an earlier state of the same deal."""
    state.ledger = opening.ledger
    for side in range(state.config.sides):
        state.paid[side] = opening.paid[side]


def order_calls(state: State, callers: list[int]) -> None:
    """The calls so far were made by these seats, in the first turns of the round."""
    for seat in callers:
        state.first_called_in[state.config.side_of[seat]] = 0
    for turn in range(len(callers)):
        calls.mark_call(state, callers[turn], turn + 1)


def begin_turn(state: State) -> None:
    """The seat to move begins its turn."""
    turns.start(state, state.seat, codes.STEP_BEGIN)


def end_round(state: State, is_stop: bool) -> None:
    """The seat to move stops, or else the cards run out."""
    state.phase, state.step = codes.PHASE_BUSY, codes.STEP_BEGIN
    if is_stop:
        declarations.stop(state)
    else:
        declarations.run_out(state)


def pay_declared(state: State) -> None:
    """Pay for the deal checks that have been shown, as the round's end would."""
    shares.post_declared(state)
    for side in range(state.config.sides):
        state.totals[side] += state.payments[side]


def forgive(state: State) -> None:
    """Apply the limits on payments to a round that was paid without them."""
    shortfall.forgive_round(state)
