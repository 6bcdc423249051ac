"""What stopping would pay, found by stopping on a copy of the state."""

from __future__ import annotations

from koikoi.kernel import codes, turns
from koikoi.kernel.state import State
from koikoi.rules.result import by_seat
from koikoi.util.errors import PluginError, RuleError


def after_stopping(state: State) -> State | None:
    """The state once the mover has stopped, and all is paid.

    Everyone may be told of it. So it is None if a plugin would first read a hand, move a hidden
    card or ask a question, and also if a rule would fail.
    """
    ended = state.forecast_copy()
    try:
        turns.apply(ended, codes.MOVE_STOP)
    except (PluginError, RuleError):
        return None
    for seat in range(state.config.seats):
        if ended.hands[seat] != state.hands[seat]:
            return None
    is_over = ended.phase in (codes.PHASE_DEAL, codes.PHASE_OVER)
    return ended if is_over and ended.stock_top == state.stock_top else None


def gains_by_stopping(state: State) -> tuple[int, ...]:
    """What each seat's total would gain. It is empty if that cannot be told."""
    ended = after_stopping(state)
    return () if ended is None else gains_between(state, ended)


def gains_between(before: State, after: State) -> tuple[int, ...]:
    gains = [after.totals[side] - before.totals[side] for side in range(before.config.sides)]
    return by_seat(before.config, gains)
