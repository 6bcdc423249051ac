"""The turn, as a few steps. Each names the one to follow it, and may wait for a move first."""

from typing import assert_never

from koikoi.kernel import calling, capturing, codes, seats, settlement
from koikoi.kernel.state import State


def start(state: State, seat: int) -> None:
    """Begin play with the turn of `seat`."""
    state.seat, state.side = seat, state.tables.side_of[seat]
    state.step, state.phase = codes.STEP_BEGIN, codes.PHASE_BUSY
    _go_on(state)


def apply(state: State, move: int) -> None:
    """Make a legal move, and go on to the next decision or the end of the deal."""
    kind, cards = move & codes.KIND_MASK, move >> codes.KIND_BITS
    state.phase, state.choices = codes.PHASE_BUSY, 0
    if kind == codes.MOVE_PLAY:
        _play(state, cards)
    elif kind == codes.MOVE_TAKE:
        card, state.pending, state.wide_choices = state.pending, 0, None
        capturing.capture(state, card, cards)
    elif kind == codes.MOVE_CHOOSE:
        calling.choose(state, cards)
    elif kind == codes.MOVE_STOP:
        calling.stop(state)
    else:
        assert kind == codes.MOVE_KOIKOI
        calling.call_koikoi(state)
    _go_on(state)


def ask_again(state: State) -> None:
    """Work out the mover's choice of card afresh, after their hand has been imagined."""
    if state.phase == codes.PHASE_PLAY:
        _ask_for_card(state)


def _go_on(state: State) -> None:
    while state.phase == codes.PHASE_BUSY:
        step = state.step
        if step == codes.STEP_DRAW:
            _draw(state)
        elif step == codes.STEP_SCORE:
            calling.score_turn(state)
        elif step == codes.STEP_END:
            _end(state)
        elif step == codes.STEP_BEGIN:
            _begin(state)
        elif step == codes.STEP_SECOND_CARD:
            state.step = codes.STEP_SCORE
            _ask_for_card(state)
        elif step == codes.STEP_STOCK_ALONE:
            state.step = codes.STEP_SCORE
            if state.stock_top < codes.DECK_SIZE:
                capturing.meet_field(state, _turn_stock(state))
        else:
            assert_never(step)


def _begin(state: State) -> None:
    state.turns += 1
    state.picked_up = 0
    if state.cards_left[state.seat]:
        state.step = codes.STEP_DRAW
        if state.tables.draw == codes.DRAW_FIRST and state.stock_top < codes.DECK_SIZE:
            state.stock_top += 1
            _pick_up(state, state.stock[state.stock_top - 1], False)
        _ask_for_card(state)
    else:
        state.step = codes.STEP_STOCK_ALONE


def _ask_for_card(state: State) -> None:
    state.phase, state.choices = codes.PHASE_PLAY, state.hands[state.seat]
    if state.tables.playable_hook is not None:
        state.choices = capturing.playable(state, state.choices)


def _play(state: State, card: int) -> None:
    state.hands[state.seat] ^= card
    state.played[state.seat] |= card
    state.cards_left[state.seat] -= 1
    if state.log is not None:
        state.note(codes.LOG_PLAY, card, 0)
    capturing.meet_field(state, card)


def _draw(state: State) -> None:
    """The stock's part in a turn, after the hand card."""
    rule = state.tables.draw
    state.step = codes.STEP_SCORE
    if state.stock_top == codes.DECK_SIZE:
        pass  # only where the dealer's claim has shortened it
    elif rule in (codes.DRAW_ALWAYS, codes.DRAW_FIRST):
        capturing.meet_field(state, _turn_stock(state))
    elif rule == codes.DRAW_AFTER_MISS:
        if not state.has_captured:
            capturing.meet_field(state, _turn_stock(state))
    elif rule == codes.DRAW_MISS_TO_HAND:
        card = _turn_stock(state)
        if capturing.can_capture(state, card, False):
            capturing.meet_field(state, card)
        else:
            _pick_up(state, card, True)
    else:
        assert_never(rule)


def _turn_stock(state: State) -> int:
    card = state.stock[state.stock_top]
    state.stock_top += 1
    if state.log is not None:
        state.note(codes.LOG_DRAW, card, 0)
    return card


def _pick_up(state: State, card: int, is_face_up: bool) -> None:
    """The stock's card joins the hand, which then owes the turn a second card."""
    state.step = codes.STEP_SECOND_CARD
    state.picked_up = card
    state.hands[state.seat] |= card
    state.cards_left[state.seat] += 1
    if is_face_up:
        state.gained[state.seat] |= card
    else:
        state.secret_draws[state.seat] += 1
    if state.log is not None:
        state.note(codes.LOG_PICK_UP, card if is_face_up else 0, 0)


def _end(state: State) -> None:
    seat = state.tables.next_seat[state.seat]
    if state.cards_left[seat] or seats.turns_to_come(state):
        state.seat, state.side = seat, state.tables.side_of[seat]
        _begin(state)
    else:
        settlement.hands_ran_out(state)
