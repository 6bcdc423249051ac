"""The turn, as a few steps. Each names the one to follow it, and may wait for a move first."""

from typing import assert_never

from koikoi.kernel import calling, capturing, codes, moments, seats, settlement
from koikoi.kernel.state import State


def start(state: State, seat: int, step: codes.TurnStep) -> None:
    """Begin play with the turn of `seat`."""
    state.seat, state.side = seat, state.tables.side_of[seat]
    state.step, state.phase = step, codes.PHASE_BUSY
    _go_on(state)


def apply(state: State, move: int) -> None:
    """Make a legal move, and go on to the next decision or the end of the deal."""
    kind, cards = move & codes.KIND_MASK, move >> codes.KIND_BITS
    state.phase, state.choices, state.may_pass = codes.PHASE_BUSY, 0, False
    if kind == codes.MOVE_PLAY:
        _play(state, cards)
    elif kind == codes.MOVE_TAKE:
        capturing.take_chosen(state, cards)
    elif kind == codes.MOVE_STOP:
        calling.stop(state)
    elif kind == codes.MOVE_KOIKOI:
        calling.call_koikoi(state)
    else:
        _apply_house_move(state, kind, cards)
    _go_on(state)


def _apply_house_move(state: State, kind: int, mask: int) -> None:
    if kind == codes.MOVE_CHOOSE:
        calling.choose(state, mask)
    elif kind == codes.MOVE_PASS:
        _pass(state)
    else:
        assert kind in (codes.MOVE_OFFER, codes.MOVE_ANSWER)
        moments.make_move(state, state.offered[mask], kind == codes.MOVE_ANSWER)


def ask_again(state: State) -> None:
    """Work out afresh what a seat is asked, after its hand has been imagined.

    A plugin's question was for that seat's eyes alone, so it is passed over.
    """
    if state.phase == codes.PHASE_PLAY and not state.choices:
        state.phase = codes.PHASE_BUSY
        _ask_for_card(state)
        _go_on(state)
    elif state.phase == codes.PHASE_ASK and not state.offered:
        start(state, state.held_seat, codes.STEP_AGENDA)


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
        else:
            _take_house_step(state, step)


def _take_house_step(state: State, step: codes.HouseStep) -> None:
    """The steps that only some rules have."""
    if step == codes.STEP_SECOND_CARD:
        state.step = state.tables.closing_step
        _ask_for_card(state)
    elif step == codes.STEP_STOCK_ALONE:
        state.step = state.tables.closing_step
        if state.stock_top < codes.DECK_SIZE:
            capturing.flip(state)
    elif step == codes.STEP_AFTER_DEAL:
        state.step = codes.STEP_BEGIN
        moments.happen(state, codes.AFTER_DEAL)
    elif step == codes.STEP_FIRST_CARD:
        _first_card(state)
    elif step == codes.STEP_CARD_AGAIN:
        state.step = state.after_free_move
        _ask_for_card(state)
    elif step == codes.STEP_AFTER_TURN:
        state.step = codes.STEP_SCORE
        moments.happen(state, codes.AFTER_TURN)
    elif step == codes.STEP_AGENDA:
        moments.take_up_business(state)
    elif step == codes.STEP_BEFORE_SCORING:
        state.step = codes.STEP_SETTLE
        moments.happen(state, codes.BEFORE_SCORING)
    elif step == codes.STEP_SETTLE:
        settlement.settle_play(state)
    elif step == codes.STEP_DECREE:
        settlement.settle_decree(state)
    else:
        assert_never(step)


def _begin(state: State) -> None:
    state.turns += 1
    state.picked_up = 0
    if state.is_logging:
        state.turn_start = len(state.log)
    if state.tables.plugins_act:
        moments.open_turn(state)
        state.step = codes.STEP_FIRST_CARD
        moments.happen(state, codes.BEFORE_TURN)
    else:
        _first_card(state)


def _first_card(state: State) -> None:
    state.step = codes.STEP_DRAW
    draws_first = state.tables.draw == codes.DRAW_FIRST
    if draws_first and state.cards_left[state.seat] and state.stock_top < codes.DECK_SIZE:
        state.stock_top += 1
        _pick_up(state, state.stock[state.stock_top - 1], False)
    _ask_for_card(state)


def _ask_for_card(state: State) -> None:
    state.choices = state.hands[state.seat]
    if state.cards_left[state.seat]:
        state.phase = codes.PHASE_PLAY
    if state.tables.plugins_offer:
        moments.offer_moves(state)
    if state.phase == codes.PHASE_BUSY:
        _pass(state)


def _pass(state: State) -> None:
    """Play no card, by spending a pass or for want of a card."""
    state.may_pass = state.is_yet_to_play = False
    if state.passes[state.seat]:
        state.passes[state.seat] -= 1
        state.note(codes.LOG_PASS, 0, 0)
    if state.step == codes.STEP_DRAW:
        state.step = codes.STEP_STOCK_ALONE


def _play(state: State, card: int) -> None:
    state.hands[state.seat] ^= card
    state.played[state.seat] |= card
    state.cards_left[state.seat] -= 1
    state.is_from_hand, state.is_yet_to_play = True, False
    if state.is_logging:
        state.note(codes.LOG_PLAY, card, 0)
    capturing.meet_field(state, card)


def _draw(state: State) -> None:
    """The stock's part in a turn, after the hand card."""
    rule = state.tables.draw
    state.step = state.tables.closing_step
    if state.stock_top == codes.DECK_SIZE:
        pass  # only where a house rule has shortened it
    elif rule in (codes.DRAW_ALWAYS, codes.DRAW_FIRST):
        capturing.flip(state)
    elif rule == codes.DRAW_AFTER_MISS:
        if not state.has_captured:
            capturing.flip(state)
    elif rule == codes.DRAW_MISS_TO_HAND:
        card = capturing.turn_stock(state)
        if capturing.can_capture(state, card, False):
            capturing.meet_field(state, card)
        else:
            _pick_up(state, card, True)
    else:
        assert_never(rule)


def _pick_up(state: State, card: int, is_face_up: bool) -> None:
    """The stock's card joins the hand, which then owes the turn a second card."""
    state.step = codes.STEP_SECOND_CARD
    state.picked_up = card
    state.hands[state.seat] |= card
    state.cards_left[state.seat] += 1
    if is_face_up:
        state.gained[state.seat] |= card
        state.shown[state.seat] |= card
    else:
        state.secret_draws[state.seat] += 1
    state.note(codes.LOG_PICK_UP, card if is_face_up else 0, 0)


def _end(state: State) -> None:
    seat = state.tables.next_seat[state.seat]
    if state.cards_left[seat] or seats.turns_to_come(state.tables, state):
        if state.next_mover != codes.NOBODY:
            # The turns passed over still count, so that a turn's number tells whose it is.
            state.turns += (state.next_mover - seat + state.tables.seats) % state.tables.seats
            seat, state.next_mover = state.next_mover, codes.NOBODY
        state.seat, state.side = seat, state.tables.side_of[seat]
        _begin(state)
    else:
        settlement.end_play(state, codes.END_EXHAUSTED, codes.NOBODY)
