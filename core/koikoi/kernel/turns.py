"""The turn, as a state machine. Each step sets the next one, and may first wait for a move.

The common steps are all in this module, since a compiled call to another cannot be inlined.
"""

from typing import assert_never

from koikoi.kernel import (
    bits,
    calls,
    captures,
    codes,
    effects,
    hook_points,
    jokers,
    scoring,
    seats,
    settlement,
)
from koikoi.kernel.offers import ExtraFlip, ExtraPlay
from koikoi.kernel.state import State


def start(state: State, seat: int, step: codes.TurnStep) -> None:
    """Begin play with the turn of `seat`."""
    state.seat, state.side = seat, state.config.side_of[seat]
    state.step, state.phase = step, codes.PHASE_BUSY
    _go_on(state)


def apply(state: State, move: int) -> None:
    """Make a legal move, and go on to the next decision or the end of the deal."""
    kind, cards = move & codes.KIND_MASK, move >> codes.KIND_BITS
    state.phase, state.choices, state.may_pass = codes.PHASE_BUSY, 0, False
    if kind == codes.MOVE_PLAY:
        _play(state, cards)
    elif kind == codes.MOVE_TAKE:
        _take_chosen(state, cards)
    elif kind == codes.MOVE_STOP:
        calls.stop(state)
    elif kind == codes.MOVE_KOIKOI:
        calls.call_koikoi(state)
    else:
        _apply_house_move(state, kind, cards)
    _go_on(state)


def _apply_house_move(state: State, kind: int, mask: int) -> None:
    if kind == codes.MOVE_CHOOSE:
        calls.choose(state, mask)
    elif kind == codes.MOVE_PASS:
        _pass(state)
    else:
        assert kind in (codes.MOVE_OFFER, codes.MOVE_ANSWER)
        hook_points.make_move(state, state.offered[mask], kind == codes.MOVE_ANSWER)


def ask_again(state: State) -> None:
    """Work out the mover's choices again, after its hidden hand has been sampled.

    A plugin's question is secret, and so missing from a sampled state. It is skipped.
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
            _score(state)
        elif step == codes.STEP_END:
            _end(state)
        elif step == codes.STEP_BEGIN:
            _begin(state)
        else:
            _take_house_step(state, step)


def _take_house_step(state: State, step: codes.HouseStep) -> None:
    """The steps that only some rules have."""
    if step == codes.STEP_SECOND_CARD:
        state.step = state.config.closing_step
        _ask_for_card(state)
    elif step == codes.STEP_STOCK_ALONE:
        state.step = state.config.closing_step
        _flip(state)
    elif step == codes.STEP_FLIP_FIRST:
        _flip_first(state)
    elif step == codes.STEP_FLIPPED_CARD:
        state.step = state.config.closing_step
        _meet_if_lying(state, state.second_card)
    elif step == codes.STEP_AFTER_DEAL:
        state.step = codes.STEP_BEGIN
        hook_points.happen(state, codes.AFTER_DEAL)
    elif step == codes.STEP_FIRST_CARD:
        _first_card(state)
    elif step == codes.STEP_CARD_AGAIN:
        state.step = state.after_free_move
        _ask_for_card(state)
    elif step == codes.STEP_AFTER_TURN:
        state.step = codes.STEP_SCORE
        hook_points.happen(state, codes.AFTER_TURN)
    elif step == codes.STEP_AGENDA:
        _run_next_action(state)
    elif step == codes.STEP_BEFORE_SCORING:
        state.step = codes.STEP_SETTLE
        hook_points.happen(state, codes.BEFORE_SCORING)
    elif step == codes.STEP_SETTLE:
        settlement.settle_play(state)
    elif step == codes.STEP_DECREE:
        settlement.settle_decree(state)
    else:
        assert_never(step)


def _run_next_action(state: State) -> None:
    action = hook_points.run_next_action(state)
    if isinstance(action, ExtraFlip):
        _flip(state)
    elif isinstance(action, ExtraPlay) and state.hands[state.seat] & action.card:
        _play(state, action.card)
    effects.hold_for_agenda(state)


def _begin(state: State) -> None:
    state.turns += 1
    state.picked_up = state.last_played = state.last_turned = 0
    if state.is_logging:
        state.turn_start = len(state.log)
    if state.config.plugins_act:
        hook_points.open_turn(state)
        state.step = codes.STEP_FIRST_CARD
        hook_points.happen(state, codes.BEFORE_TURN)
    else:
        _first_card(state)


def _first_card(state: State) -> None:
    state.step = codes.STEP_DRAW
    draws_first = state.config.draw == codes.DRAW_FIRST
    if draws_first and state.cards_left[state.seat] and _has_stock(state):
        state.stock_top += 1
        _pick_up(state, state.stock[state.stock_top - 1], False)
    _ask_for_card(state)


def _ask_for_card(state: State) -> None:
    state.choices = state.hands[state.seat]
    if state.cards_left[state.seat]:
        state.phase = codes.PHASE_PLAY
    if state.config.plugins_offer:
        hook_points.offer_moves(state)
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
    if state.is_logging:
        state.note(codes.LOG_PLAY, card, 0)
    if card & state.config.jokers:
        jokers.lay_down(state, card)
        hook_points.happen(state, codes.AFTER_JOKER)
    else:
        _lay_on_field(state, card)


def _lay_on_field(state: State, card: int) -> None:
    state.last_played, state.is_from_hand, state.is_yet_to_play = card, True, False
    if state.config.captures_late and state.step == codes.STEP_DRAW:
        state.field |= card
        state.step = codes.STEP_FLIP_FIRST
    else:
        _meet_field(state, card)


def _draw(state: State) -> None:
    """The stock's part in a turn, after the hand card."""
    rule = state.config.draw
    state.step = state.config.closing_step
    if rule in (codes.DRAW_ALWAYS, codes.DRAW_FIRST):
        _flip(state)
    elif rule == codes.DRAW_AFTER_MISS:
        if not state.has_captured:
            _flip(state)
    elif rule == codes.DRAW_MISS_TO_HAND:
        _flip_or_pick_up(state)
    else:
        assert_never(rule)


def _has_stock(state: State) -> bool:
    return state.stock_top < state.config.deck_size


def _flip(state: State) -> None:
    """Turn the stock's next card, if any, onto the field. Jokers on top go to the mover."""
    if state.config.jokers:
        jokers.keep(state, jokers.turn_past(state))
    if _has_stock(state):
        _meet_field(state, _turn_stock(state))


def _flip_or_pick_up(state: State) -> None:
    jokers.keep(state, jokers.turn_past(state))
    if _has_stock(state):
        card = _turn_stock(state)
        if captures.can_capture(state, card, False):
            _meet_field(state, card)
        else:
            _pick_up(state, card, True)


def _flip_first(state: State) -> None:
    """Under `capture: after-flip`, turn the stock while the played card waits on the field."""
    played, aside = state.last_played & state.field, jokers.turn_past(state)
    turned = _turn_stock(state) if _has_stock(state) else 0
    state.field |= turned
    first, is_pair = played, turned != 0 and played & bits.same_month(turned) != 0
    # The rule for two cards of a month gives way to a plugin that lets one take something else.
    if is_pair and captures.is_unusual(state, played):
        is_pair = False
    elif is_pair and captures.is_unusual(state, turned):
        first, is_pair = turned, False
    if is_pair:
        state.field ^= played | turned
        state.step = state.config.closing_step
        _meet_together(state, played, turned, aside)
    else:
        jokers.keep(state, aside)
        state.last_turned, state.step = turned, codes.STEP_FLIPPED_CARD
        state.second_card = (played | turned) ^ first
        _meet_if_lying(state, first)


def _meet_if_lying(state: State, card: int) -> None:
    """Let a waiting card capture, unless a wild card or a plugin has taken it meanwhile."""
    state.is_from_hand = card != state.last_turned
    if state.field & card:
        state.field ^= card
        _meet_field(state, card)


def _meet_together(state: State, played: int, turned: int, aside: int) -> None:
    """The played and the turned card are of one month, and take its other two or each other.

    If just one other is on the field, all three stay there, except in the mover's last turn.
    Plugins may overrule that, and may say which jokers stay with them.
    """
    matches = state.field & bits.same_month(played)
    has_turns = state.cards_left[state.seat] + state.passes[state.seat] > 0
    first = bits.lowest(matches)
    second = matches ^ first if matches else played
    cards = matches | played | turned | aside if matches and not second else 0
    stack = cards if has_turns else 0
    if cards and state.config.stack_hook is not None:
        stack = state.config.stack_hook(state, cards, stack)
    if stack:  # Go-Stop calls this a ppeok
        first = 0
        jokers.keep(state, aside & ~stack)
        jokers.put_in_stack(state, stack & state.config.jokers, played)
        state.field |= played | turned
        state.has_captured = False
        state.note(codes.LOG_STACK, 0, stack)
    else:
        jokers.keep(state, aside)
        _capture(state, played, first)
        _capture(state, turned, second)
    state.is_from_hand = True
    _tell_plugins(state, played, first)
    state.is_from_hand = False
    _tell_plugins(state, turned, second)


def _turn_stock(state: State) -> int:
    """The stock's top card, face up."""
    card = state.stock[state.stock_top]
    state.stock_top += 1
    state.last_turned, state.is_from_hand = card, False
    if state.is_logging:
        state.note(codes.LOG_DRAW, card, 0)
    return card


def _meet_field(state: State, card: int) -> None:
    """Make the capture of a played or turned card, or wait for a choice of captures."""
    matches = state.field & bits.same_month(card)
    if (card | state.field) & state.config.watched_cards:
        _meet_slowly(state, card)
    elif bits.count(matches) == 2:
        state.phase, state.pending, state.choices = codes.PHASE_TAKE, card, matches
    else:
        _capture(state, card, matches)


def _meet_slowly(state: State, card: int) -> None:
    choices = captures.captures(state, state.seat, card, False)
    state.pending = card
    if len(choices) > 1:
        state.phase, state.wide_choices = codes.PHASE_TAKE, choices
    else:
        _take_chosen(state, choices[0])


def _take_chosen(state: State, taken: int) -> None:
    """Make the capture of the card that is pending."""
    card, state.pending, state.wide_choices = state.pending, 0, None
    _capture(state, card, taken)
    _tell_plugins(state, card, taken)


def _tell_plugins(state: State, card: int, taken: int) -> None:
    if state.config.card_hook is not None:
        hook_points.after_card(state, card, taken)


def _capture(state: State, card: int, taken: int) -> None:
    """`card` takes some field cards to the mover's pile, or with none stays on the field."""
    state.has_captured = taken != 0
    won = (taken | card) * state.has_captured  # a branch here would often be mispredicted
    state.field = (state.field | card) ^ won
    state.captured[state.side] |= won
    if state.is_logging:
        state.note(codes.LOG_CAPTURE if taken else codes.LOG_MISS, card, taken)


def _pick_up(state: State, card: int, is_face_up: bool) -> None:
    """The stock's card joins the mover's hand, and the mover must then play a second card."""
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


def _score(state: State) -> None:
    """Count the mover's yaku, and ask or settle whatever follows from them."""
    if state.captured[state.side] & state.config.either_or_card and calls.must_choose(state):
        # This step comes again after the choice.
        state.phase, state.choices = codes.PHASE_CHOOSE, state.config.readings
    else:
        state.step = codes.STEP_END
        if scoring.count_yaku(state, state.seat):
            calls.stop_or_call(state)


def _end(state: State) -> None:
    seat = state.config.next_seat[state.seat]
    if state.cards_left[seat] or seats.turns_to_come(state.config, state):
        if state.next_mover != codes.NOBODY:
            # The turns passed over still count, so that a turn's number tells whose it is.
            state.turns += (state.next_mover - seat + state.config.seats) % state.config.seats
            seat, state.next_mover = state.next_mover, codes.NOBODY
        state.seat, state.side = seat, state.config.side_of[seat]
        _begin(state)
    else:
        settlement.run_out(state)
