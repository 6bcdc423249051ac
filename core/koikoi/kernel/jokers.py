"""Jokers have no month. Whoever plays or turns one keeps it, and another card takes its place."""

from koikoi.kernel import bits, codes, effects
from koikoi.kernel.state import State


def keep(state: State, jokers: int) -> None:
    """Put jokers in the mover's pile."""
    if jokers:
        state.captured[state.side] |= jokers
        state.note(codes.LOG_KEEP, 0, jokers)


def lay_down(state: State, joker: int) -> None:
    """Play a joker. The mover draws a card in its place, and then must play again."""
    keep(state, joker)
    state.picked_up = effects.draw_cards(state, 1, codes.PLACE_HAND, state.seat)
    if state.picked_up:
        state.note(codes.LOG_PICK_UP, 0, 0)
    state.after_free_move, state.step = state.step, codes.STEP_CARD_AGAIN


def turn_past(state: State) -> int:
    """Turn the stock for as long as its top card is a joker, and return those."""
    turned = 0
    config = state.config
    while state.stock_top < config.deck_size and state.stock[state.stock_top] & config.jokers:
        turned |= state.stock[state.stock_top]
        state.note(codes.LOG_DRAW, state.stock[state.stock_top], 0)
        state.stock_top += 1
    return turned


def put_in_stack(state: State, jokers: int, card: int) -> None:
    """Leave jokers on the field, to be captured along with `card`."""
    state.field |= jokers
    state.captured[state.side] &= ~jokers
    for number in range(codes.MAX_JOKERS):
        if jokers & bits.bit(codes.DECK_SIZE + number):
            state.stacked_with[number] = card


def lying_with(state: State, cards: int) -> int:
    """The jokers that go to whoever takes these field cards."""
    jokers = 0
    for number in range(codes.MAX_JOKERS):
        if state.stacked_with[number] & cards:
            jokers |= bits.bit(codes.DECK_SIZE + number)
    return jokers & state.field
