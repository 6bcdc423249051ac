"""A card meets the field."""

from koikoi.kernel import bits, codes, effects
from koikoi.kernel.state import State


def usual_captures(state: State, card: int) -> tuple[int, ...]:
    """Each set of field cards that `card` may take by its month."""
    matches = state.field & bits.same_month(card)
    if bits.count(matches) == 2:
        return (bits.lowest(matches), matches ^ bits.lowest(matches))
    return (matches,)


def captures(state: State, seat: int, card: int, still_in_hand: bool) -> tuple[int, ...]:
    """Each set of field cards that `card` may take. An empty set leaves it on the field."""
    choices = usual_captures(state, card)
    if state.tables.captures_hook is None:
        return choices
    # A look ahead must show the plugin the position that playing the card would.
    facts = state.facts(seat)
    facts.cards_left[seat] -= still_in_hand
    offered: tuple[int, ...] = state.tables.captures_hook(facts, card, choices)
    return offered


def can_capture(state: State, card: int, still_in_hand: bool) -> bool:
    """Whether the mover could take anything with `card`."""
    if state.tables.captures_hook is None:
        return state.field & bits.same_month(card) != 0
    return any(captures(state, state.seat, card, still_in_hand))


def playable(state: State, hand: int) -> int:
    """The cards of `hand` that the plugins let the mover play."""
    capturing = 0
    rest = hand
    while rest:
        card = bits.lowest(rest)
        rest ^= card
        if can_capture(state, card, True):
            capturing |= card
    allowed: int = state.tables.playable_hook(state.facts(state.seat), hand, capturing)
    return allowed


def turn_stock(state: State) -> int:
    """The stock's top card, face up."""
    card = state.stock[state.stock_top]
    state.stock_top += 1
    state.is_from_hand = False
    if state.is_logging:
        state.note(codes.LOG_DRAW, card, 0)
    return card


def flip(state: State) -> None:
    """The stock's top card meets the field."""
    meet_field(state, turn_stock(state))


def meet_field(state: State, card: int) -> None:
    """Make the capture of a played or turned card, or wait for a choice of captures."""
    matches = state.field & bits.same_month(card)
    if state.tables.plugins_see_cards:
        _meet_by_plugins(state, card)
    elif bits.count(matches) == 2:
        state.phase, state.pending, state.choices = codes.PHASE_TAKE, card, matches
    else:
        capture(state, card, matches)


def _meet_by_plugins(state: State, card: int) -> None:
    choices = captures(state, state.seat, card, False)
    state.pending = card
    if len(choices) > 1:
        state.phase, state.wide_choices = codes.PHASE_TAKE, choices
    else:
        take_chosen(state, choices[0])


def take_chosen(state: State, taken: int) -> None:
    """Make the capture of the card that is pending."""
    card, state.pending, state.wide_choices = state.pending, 0, None
    capture(state, card, taken)
    if state.tables.card_hook is not None:
        state.tables.card_hook(state, card, taken)
        effects.hold_for_agenda(state)


def capture(state: State, card: int, taken: int) -> None:
    """`card` takes some field cards to the mover's pile, or with none stays on the field."""
    state.has_captured = taken != 0
    won = (taken | card) * state.has_captured  # no processor can guess a branch here
    state.field = (state.field | card) ^ won
    state.captured[state.side] |= won
    if state.is_logging:
        state.note(codes.LOG_CAPTURE if taken else codes.LOG_MISS, card, taken)
