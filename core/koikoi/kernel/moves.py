"""Lists the legal moves of the seat to move. A move is one integer: a card mask and a kind."""

from typing import assert_never

from koikoi.kernel import bits, codes
from koikoi.kernel.state import State


def move_count(state: State) -> int:
    """The number of legal moves."""
    if state.phase == codes.PHASE_CALL:
        return 2
    if state.wide_choices is not None:
        return len(state.wide_choices)
    if state.phase in (codes.PHASE_OFFER, codes.PHASE_ASK):
        return bits.count(state.choices) + state.may_pass + len(state.offered)
    return bits.count(state.choices)


def move_at(state: State, number: int) -> int:
    """The legal move at an index, counting from 0."""
    phase = state.phase
    if phase == codes.PHASE_PLAY:
        return bits.nth(state.choices, number) << codes.KIND_BITS | codes.MOVE_PLAY
    if phase == codes.PHASE_TAKE:
        if state.wide_choices is not None:
            return state.wide_choices[number] << codes.KIND_BITS | codes.MOVE_TAKE
        return bits.nth(state.choices, number) << codes.KIND_BITS | codes.MOVE_TAKE
    if phase == codes.PHASE_CALL:
        return codes.MOVE_KOIKOI if number else codes.MOVE_STOP
    if phase == codes.PHASE_CHOOSE:
        return bits.nth(state.choices, number) << codes.KIND_BITS | codes.MOVE_CHOOSE
    if phase == codes.PHASE_OFFER:
        return _offered_move(state, number)
    if phase == codes.PHASE_ASK:
        return number << codes.KIND_BITS | codes.MOVE_ANSWER
    if phase in (codes.PHASE_BUSY, codes.PHASE_DEAL, codes.PHASE_OVER):
        raise IndexError("nobody is to move")
    assert_never(phase)


def _offered_move(state: State, number: int) -> int:
    """The cards come first, then the pass, and then the plugins' moves."""
    beyond = number - bits.count(state.choices)
    if beyond < 0:
        return bits.nth(state.choices, number) << codes.KIND_BITS | codes.MOVE_PLAY
    if beyond < state.may_pass:
        return codes.MOVE_PASS
    return (beyond - state.may_pass) << codes.KIND_BITS | codes.MOVE_OFFER
