"""What the kernel tells a plugin's rule."""


class Facts:
    """All that a formula may read, for one seat. `State.facts` fills it in."""

    # Masks of cards
    captured: int
    opponent_captured: int
    field: int
    dealt_to_field: int
    # Numbers
    calls: int
    opponent_calls: int
    cards_left: int
    opponent_cards_left: int
    total: int
    opponent_total: int
    round: int
    is_dealer: bool
    # Set by a rule function: its answer, and whether that rests on more than `captured`
    answer: int
    read_beyond_captured: bool
