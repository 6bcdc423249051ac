"""The planner's weights, in hundredths. tests/benchmarks/tuning.py found these by self-play."""

WEIGHTS: dict[str, tuple[int, ...]] = {
    # The bonus for a yaku that can end the round, and the share added of the points called on
    "win": (361, 81),
    # The chance of getting a given card: its ceiling, and the turns that give half of that
    "reach": (49, 250),
    # Added to the chance that a card decides a yaku that lacks one, two, or three or more
    "nearness": (69, 10, 2),
    # The weights of a rival's goals, of a card's value, and of a made yaku's next card
    "shares": (129, 132),
    "growth": (45, 50),
    "growth to a minimum": (150, 350),
    # The odds of scoring in a turn, for each card that would help a yaku lacking one, two, three
    "own odds": (46, 9, 10),
    "rival's odds": (143, 17, 8),
    # Added for a scoring card that I can take now, hold, or see on the field; then for a rival's
    "sure odds": (4349, 289, 223, 399),
    # In pricing a call: the weights of the score for stopping now, and of a rival's score
    "caution": (97, 61),
    "pace": (394, 71, 116),
    "places": (80, 40, 25),
    "waiting": (150, 1),
    "offers": (30, 2),
    # Keyed by how many of a month's cards are on the field, and unseen. The weights are of the card
    # played, what it takes, what it leaves, the month's other hand cards, and its unseen cards.
    "0 0": (-24, 0, 0, 26, 0),
    "0 1": (-103, 0, 0, 60, -70),
    "0 2": (-101, 0, 0, 14, -21),
    "0 3": (-137, 0, 0, 0, -79),
    "1 0": (21, 19, 0, -2, 0),
    "1 1": (44, 107, 0, -31, 70),
    "1 2": (127, 232, 0, 0, 15),
    "2 0": (-4, 34, 72, -24, 0),
    "2 1": (-1, 99, -79, 0, 16),
    "3 0": (3, 16, 0, 0, 0),
}
