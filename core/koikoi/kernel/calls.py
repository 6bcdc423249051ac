"""The end of a turn: the yaku are counted, and whoever has scored stops or calls koi-koi."""

from typing import assert_never

from koikoi.kernel import bits, codes, either_or, scoring, seats, settlement
from koikoi.kernel.state import Holding, State


def must_choose(state: State) -> bool:
    """Whether the either-or card is as it began, and its owner has a reason to change that."""
    undecided = state.config.first_reading
    if state.config.takes_best_reading or state.reading != undecided:
        return False
    if state.config.converts:
        return state.chosen_in != state.turns and _could_stop_by_converting(state)
    best = scoring.reading_with_most_points(state, state.seat)
    most = scoring.points_under(state, state.seat, best)
    return most > scoring.points_under(state, state.seat, undecided)


def _could_stop_by_converting(state: State) -> bool:
    printed, could = state.reading, False
    others = state.config.readings & ~printed
    for number in range(bits.count(others)):
        state.reading = bits.nth(others, number)
        if scoring.count_yaku(state, state.seat):
            could = could or _has_scored(state, state.holdings[state.side])
    state.reading = printed
    return could


def choose(state: State, reading: int) -> None:
    """Say what the either-or card counts as. Any change is for the rest of the round."""
    state.reading, state.chosen_in = reading, state.turns
    state.note(codes.LOG_CHOOSE, state.config.either_or_card, reading)


def stop_or_call(state: State) -> None:
    scored = not state.config.never_stops and _has_scored(state, state.holdings[state.side])
    may_stop = scored
    if state.config.stop_hook is not None:
        may_stop = state.config.stop_hook(state, state.seat, scored)
    may_call = (scored or may_stop) and _may_call(state)
    if may_call:
        state.offers += 1
    if may_stop and may_call:
        state.phase = codes.PHASE_CALL
    elif may_stop:
        settlement.stop(
            state, codes.CAUSE_NO_CALL if seats.turns_left(state) else codes.CAUSE_LAST_TURN
        )
    elif may_call:
        call_koikoi(state)


def _has_scored(state: State, holding: Holding) -> bool:
    return _has_improved(state, holding) and not scoring.bar_to_stopping(state, state.seat)


def bar_to_stopping(state: State, seat: int) -> codes.Bar:
    """Why a seat may not stop on its counted yaku, if they are new. Plugins have the last word."""
    bar = scoring.bar_to_stopping(state, seat)
    if state.config.stop_hook is None:
        return bar
    if state.config.stop_hook(state, seat, bar == codes.BAR_NONE):
        return codes.BAR_NONE
    return bar or codes.BAR_PLUGIN


def _has_improved(state: State, holding: Holding) -> bool:
    """Whether the side has more than at its latest call, or than nothing."""
    rule = state.config.after_call
    is_higher = holding.prompting_points > state.marks[state.side]
    if rule == codes.AGAIN_HIGHER or not state.called_in[state.side]:
        return is_higher
    return _has_improved_by_row(state, holding, is_higher)


def _has_improved_by_row(state: State, holding: Holding, is_higher: bool) -> bool:
    rule = state.config.after_call
    assert rule != codes.AGAIN_HIGHER
    before = state.called_on[state.side]
    has_new = has_better = False
    for number, value in holding.counted():
        row = state.config.yaku[number]
        if row.prompts:
            has_new = has_new or number not in before
            has_better = has_better or value > before.get(number, 0)
    if rule == codes.AGAIN_NEW:
        return is_higher and has_new
    if rule == codes.AGAIN_BETTER:
        return has_better
    assert_never(rule)


def _may_call(state: State) -> bool:
    config = state.config
    to_come = seats.turns_to_come(state.config, state)
    if not to_come:
        return False
    allowed = to_come >= config.sides or not config.last_card_stops
    allowed = allowed and scoring.value_of(config.may_call, state, state.seat) != 0
    if config.call_hook is not None:
        allowed = config.call_hook(state, state.seat, allowed)
    return allowed


def stop(state: State) -> None:
    """The mover chooses to stop."""
    state.note(codes.LOG_STOP, 0, 0)
    settlement.stop(state, codes.CAUSE_STOPPED)


def call_koikoi(state: State) -> None:
    """The mover calls, for their side."""
    if state.is_logging:
        state.note_detail(codes.LOG_KOIKOI, state.seat, state.facts(state.seat))
    if state.config.unfinished_call == codes.CALLER_LOSES:
        state.passed_up[state.side] = either_or.score_for_stopping(state, state.seat)
    state.calls[state.side] += 1
    mark_call(state, state.seat, state.turns)


def mark_call(state: State, seat: int, turn: int) -> None:
    """Note what a side must better. That includes whatever the call itself adds to a yaku."""
    side = state.config.side_of[seat]
    state.called_in[side], state.callers[side] = turn, seat
    state.first_called_in[side] = state.first_called_in[side] or turn
    scoring.count_yaku(state, seat)
    holding = state.holdings[side]
    state.marks[side] = holding.prompting_points
    if state.config.after_call != codes.AGAIN_HIGHER:
        state.called_on = state.called_on | {side: dict(holding.counted())}
