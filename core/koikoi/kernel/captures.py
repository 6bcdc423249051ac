"""What a card may take from the field."""

from koikoi.kernel import bits, jokers
from koikoi.kernel.state import State


def usual_captures(state: State, card: int) -> tuple[int, ...]:
    """Each set of field cards that `card` may take by its month."""
    if card & state.config.jokers:
        return (0,)
    matches = state.field & bits.same_month(card)
    if bits.count(matches) == 2:
        return (bits.lowest(matches), matches ^ bits.lowest(matches))
    return (matches | jokers.lying_with(state, matches),)


def plugins_decide(state: State, card: int) -> bool:
    """Whether `koikoi_captures` must be asked what `card` may take."""
    return (card | state.field) & state.config.wild_cards != 0 and not card & state.config.jokers


def captures(state: State, seat: int, card: int, still_in_hand: bool) -> tuple[int, ...]:
    """Each set of field cards that `card` may take. An empty set leaves it on the field."""
    choices = usual_captures(state, card)
    if not plugins_decide(state, card):
        return choices
    # When a bot only considers a card, the plugin must still see it as played.
    state.cards_left[seat] -= still_in_hand
    try:
        offered: tuple[int, ...] = state.config.captures_hook(state, seat, card, choices)
    finally:
        state.cards_left[seat] += still_in_hand
    return offered


def is_unusual(state: State, card: int) -> bool:
    """Whether plugins change what a card would take, if it met the field that it is lying on."""
    if not plugins_decide(state, card):
        return False
    state.field ^= card
    is_changed = captures(state, state.seat, card, False) != usual_captures(state, card)
    state.field ^= card
    return is_changed


def can_capture(state: State, card: int, still_in_hand: bool) -> bool:
    """Whether the mover would capture anything with `card`."""
    if not plugins_decide(state, card):
        return (state.field & bits.same_month(card) | card & state.config.jokers) != 0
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
    allowed: int = state.config.playable_hook(state, hand, capturing)
    return allowed
